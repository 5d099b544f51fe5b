// The Files tab: tapes and the printer's paper.

import { askWhether, button, create, download, element, notify, programName } from "./document.js";
import { zip } from "./zip.js";

const NOTICE_TIME = 6000;
const LARGEST_TAPE = 1 << 20;
const MOST_PRINTED_ROWS = 10_000;
/** What a browser adds to the name of a second download. */
const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

/** @typedef {import("./tapes.js").Tape} Tape */

export class Files {
  #tapes;
  #store;
  /**
   * The keys of the tapes that have been saved or added since the page was opened.
   * @type {Set<string>}
   */
  #saved = new Set();
  /** @type {string[]} */
  #paper = [];
  #rowsPrinted = 0;

  /**
   * @param {import("./tapes.js").Tapes} tapes
   * @param {import("./storage.js").Store} store
   */
  constructor(tapes, store) {
    this.#tapes = tapes;
    this.#store = store;
    const chooser = /** @type {HTMLInputElement} */ (element("tape-chooser"));
    element("add-tape").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      for (const file of [...(chooser.files ?? [])]) await this.#addFile(file);
      chooser.value = "";
      this.show();
    });
    element("download-saves").addEventListener("click", () => this.#downloadAll());
    for (const id of ["download-paper", "printout"]) {
      element(id).addEventListener("click", () => download(`${programName}.txt`, this.#printout()));
    }
    addEventListener("beforeunload", (event) => {
      if ([...this.#saved].some((key) => store.read(key) && !store.willLast(key))) event.preventDefault();
    });
  }

  /**
   * Says that a tape has been stored.
   * @param {string} key
   */
  announce(key) {
    this.#saved.add(key);
    const name = key.slice(key.lastIndexOf("/") + 1);
    const action = button("Download", () => download(name, this.#bytesOf(key)));
    if (this.#store.willLast(key)) {
      notify(`Saved ${name}`, { action, lasts: NOTICE_TIME });
    } else {
      const text = `This browser will not store ${name}. Download it before you leave the page.`;
      notify(text, { action, isFailure: true });
    }
  }

  /** @param {string} row */
  print(row) {
    if (this.#rowsPrinted++ === 0) {
      // An embedded game has no Files tab.
      if (document.body.classList.contains("embedded")) element("printout").hidden = false;
      else notify("The printout is under Files, until you leave the page", { lasts: NOTICE_TIME });
    }
    this.#paper.push(row);
    if (this.#paper.length >= 2 * MOST_PRINTED_ROWS) this.#paper.splice(0, MOST_PRINTED_ROWS);
  }

  async show() {
    const lost = this.#rowsPrinted - MOST_PRINTED_ROWS;
    element("printer").hidden = this.#rowsPrinted === 0;
    element("lost-rows").hidden = lost <= 0;
    element("lost-rows").textContent = `The first ${lost} rows are gone: only the last ${MOST_PRINTED_ROWS} are held.`;
    element("paper").textContent = this.#printout();

    const tapes = await this.#tapes.list();
    const rows = (/** @type {string} */ list) => tapes.filter((tape) => tape.list === list).map((tape) => this.#row(tape));
    element("tapes").replaceChildren(...rows("own"));
    element("backup-tapes").replaceChildren(...rows("backup"));
    element("other-tapes").replaceChildren(...rows("namesake"));
    element("download-saves").hidden = tapes.length === 0;
    element("backups").hidden = !element("backup-tapes").hasChildNodes();
    element("namesakes").hidden = !element("other-tapes").hasChildNodes();
  }

  async #downloadAll() {
    const tapes = await this.#tapes.list();
    /** @type {(tape: Tape, index: number) => string} */
    const path = ({ list, file }, index) => {
      const name = file.replace(/[\\/]/g, "_");
      return list === "own" ? name : `${list}-${index}/${name}`;
    };
    download(`${programName} saves.zip`, zip(tapes.map((tape, index) => [path(tape, index), this.#bytesOf(tape.key)])));
  }

  #printout() {
    return this.#paper.slice(-MOST_PRINTED_ROWS).join("\n") + "\n";
  }

  /** @param {string} key */
  #bytesOf(key) {
    return this.#store.read(key) ?? new Uint8Array();
  }

  /** @param {File} file */
  async #addFile(file) {
    const refuse = (/** @type {string} */ why) => notify(`${file.name} ${why}`, { isFailure: true });
    if (file.size > LARGEST_TAPE) return refuse("is larger than 1 MB");
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return refuse("cannot be read");
    await this.#add(file.name.replace(COPY_NUMBER, ""), new Uint8Array(buffer));
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  async #add(name, bytes) {
    const { refusal, rivals } = await this.#tapes.add(name, bytes, false);
    if (refusal) notify(`${name} ${refusal}`, { isFailure: true });
    if (rivals.length === 0) return;
    const answers = { yes: "Use the new one", no: "Keep what is stored" };
    if (await askWhether("Which should LOAD find?", answers, rivals)) await this.#tapes.add(name, bytes, true);
  }

  /** @param {Tape} tape */
  #row({ list, key, name, file, description, address }) {
    const use = async () => {
      await this.#add(file, this.#bytesOf(key));
      this.show();
    };
    const remove = async () => {
      if (await askWhether(`Delete ${name}?`, { yes: "Delete", no: "Keep" })) await this.#tapes.remove(name);
      this.show();
    };
    const [row, words] = [create("li"), create("div")];
    words.append(create("b", name), create("small", description));
    if (address) words.append(create("small", `Saved by ${address}`));
    if (!this.#store.willLast(key)) {
      words.append(create("small", "Not stored: it will be lost when you leave the page", "caution"));
    }
    row.append(words, button("Download", () => download(file, this.#bytesOf(key))));
    if (list !== "own") row.append(button("Use", use));
    if (list !== "namesake") row.append(button("Delete", remove));
    return row;
  }
}
