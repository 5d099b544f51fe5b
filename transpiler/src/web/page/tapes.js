// Asks the WebAssembly about the tapes. Its other half is the runtime's `web/commands.rs`.

import { Game } from "./game.js";

/**
 * @typedef {object} Tape
 * @property {string} list "own", "backup" or "namesake".
 * @property {string} key Where it is in the storage.
 * @property {string} name
 * @property {string} file The name to download or add it by.
 * @property {string} description
 * @property {string} address That of a namesake's page.
 */

export class Tapes {
  #module;
  #surroundings;

  /**
   * @param {() => Promise<WebAssembly.Module>} module
   * @param {() => import("./game.js").Surroundings} surroundings
   */
  constructor(module, surroundings) {
    this.#module = module;
    this.#surroundings = surroundings;
  }

  /** @returns {Promise<Tape[]>} */
  async list() {
    const rows = await this.#command({ action: "list" });
    return rows.map(([list, key, name, file, description, address]) => ({ list, key, name, file, description, address }));
  }

  /**
   * Gives why it is refused, or what it would replace. With neither, it has been added.
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {boolean} mayReplace
   */
  async add(name, bytes, mayReplace) {
    const rows = await this.#command({ action: mayReplace ? "replace" : "add", name, bytes });
    const texts = (/** @type {string} */ wanted) => rows.filter(([kind]) => kind === wanted).map(([, text]) => text);
    return { refusal: texts("refused").at(0), rivals: texts("rival") };
  }

  /** @param {string} name */
  async remove(name) {
    await this.#command({ action: "delete", name });
  }

  /**
   * A fresh instance of the module runs it in place of the game, and gives rows of fields.
   * @param {Record<string, string | Uint8Array>} command
   */
  async #command(command) {
    /** @type {string[][]} */
    const rows = [];
    const usual = this.#surroundings();
    const instance = await Game.load(await this.#module(), {
      ...usual,
      beforeTurn() {},
      tell: { ...usual.tell, answer: (row) => rows.push(row.split("\t")) },
      ask: { ...usual.ask, command: (part) => command[part] ?? null },
      finished() {},
    });
    instance.runOut();
    return rows;
  }
}
