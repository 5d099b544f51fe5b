// The tapes that SAVE and LOAD use, in the browser's storage.

import { fromBase64, toBase64 } from "./document.js";
import { Shelves, UNOWNED_SHELF, attempt, storedUnder } from "./shelves.js";

/**
 * @param {string} shelf
 * @param {string} name
 */
function storedTape(shelf, name) {
  return attempt(() => {
    const text = localStorage.getItem(`${shelf}/${name}`);
    return text === null ? null : fromBase64(text);
  });
}

export class Tapes {
  #shelves;
  /**
   * Those that storage refused, which last until the page closes.
   * @type {Map<string, Uint8Array<ArrayBuffer>>}
   */
  #unstored = new Map();

  /** @param {import("./source.js").Source} source */
  constructor(source) {
    this.#shelves = new Shelves(source);
  }

  names() {
    return [...new Set([...this.#stored().keys(), ...this.#unstored.keys()])].sort();
  }

  /** @param {string} name */
  read(name) {
    const shelf = this.#stored().get(name);
    return this.#unstored.get(name) ?? (shelf ? storedTape(shelf, name) : null);
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    this.#unstored.set(name, bytes.slice());
    attempt(() => {
      localStorage.setItem(`${this.#shelves.claim()}/${name}`, toBase64(bytes));
      this.#unstored.delete(name);
    });
  }

  /**
   * Whether the tape will outlast the page.
   * @param {string} name
   */
  willLast(name) {
    return !this.#unstored.has(name);
  }

  /** @param {string} name */
  remove(name) {
    this.#unstored.delete(name);
    const own = this.#shelves.own();
    if (own) attempt(() => localStorage.removeItem(`${own.key}/${name}`));
    if (this.#stored().has(name)) attempt(() => this.#shelves.claim([name]));
  }

  /** Those of other programs with this name, of which one may be this program before a rewrite. */
  ofNamesakes() {
    const own = this.#shelves.own();
    return this.#shelves.all().flatMap(({ key, label }) =>
      (key === own?.key ? [] : storedUnder(`${key}/`)).flatMap((name) => {
        const bytes = storedTape(key, name);
        return bytes ? [{ name, bytes, path: String(label.paths.at(-1)) }] : [];
      }),
    );
  }

  /** The shelf of each stored tape. */
  #stored() {
    const own = this.#shelves.own();
    const unowned = storedUnder(`${UNOWNED_SHELF}/`).filter((name) => !own?.label.deleted.includes(name));
    const shelves = new Map(unowned.map((name) => [name, UNOWNED_SHELF]));
    if (own) for (const name of storedUnder(`${own.key}/`)) shelves.set(name, own.key);
    return shelves;
  }
}
