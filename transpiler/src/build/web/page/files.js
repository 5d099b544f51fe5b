// The Files tab: tapes and the printer's paper.

import { button, create, download, element, notify, programName } from "./document.js";

const NOTICE_TIME = 6000;
const LARGEST_TAPE = 1 << 20;
const MOST_PRINTED_ROWS = 10_000;

export class Files {
  /** @type {string[]} */
  #paper = [];

  /** @param {import("./tapes.js").Tapes} tapes */
  constructor(tapes) {
    this.tapes = tapes;
    const chooser = /** @type {HTMLInputElement} */ (element("tape-chooser"));
    element("add-tape").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      for (const file of [...(chooser.files ?? [])]) await this.#add(file);
      chooser.value = "";
      this.show();
    });
    element("download-paper").addEventListener("click", () => {
      download(`${programName}.txt`, this.#printout());
    });
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  save(name, bytes) {
    const action = this.#downloadButton(name);
    if (this.tapes.write(name, bytes)) {
      notify(`Saved ${name}`, { action, lasts: NOTICE_TIME });
    } else {
      const text = `This browser will not store ${name}. Download it before you leave the page.`;
      notify(text, { action, isFailure: true });
    }
  }

  /** @param {string} row */
  print(row) {
    if (this.#paper.length === 0) notify("The printout is under Files", { lasts: NOTICE_TIME });
    this.#paper.push(row);
    if (this.#paper.length >= 2 * MOST_PRINTED_ROWS) this.#paper.splice(0, MOST_PRINTED_ROWS);
  }

  show() {
    element("tapes").replaceChildren(...this.tapes.names().map((name) => this.#entry(name)));
    const others = this.tapes.ofNamesakes().map(({ name, bytes, path }) => {
      const entry = create("li");
      entry.append(create("b", name), create("small", path), button("Download", () => download(name, bytes)));
      return entry;
    });
    element("namesakes").hidden = others.length === 0;
    element("other-tapes").replaceChildren(...others);
    element("printer").hidden = this.#paper.length === 0;
    element("paper").textContent = this.#printout();
  }

  #printout() {
    return this.#paper.slice(-MOST_PRINTED_ROWS).join("\n") + "\n";
  }

  /** @param {File} file */
  async #add(file) {
    const { name, size } = file;
    const refuse = (/** @type {string} */ why) => notify(`${name} ${why}`, { isFailure: true });
    if (!/^.*\.(tap|p)$/i.test(name)) return refuse("is not a .tap or .p file");
    if (size > LARGEST_TAPE) return refuse("is larger than 1 MB");
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return refuse("cannot be read");
    if (!this.tapes.read(name) || confirm(`Replace ${name}?`)) this.save(name, new Uint8Array(bytes));
  }

  /** @param {string} name */
  #entry(name) {
    const remove = () => {
      if (confirm(`Delete ${name}?`)) this.tapes.remove(name);
      this.show();
    };
    const entry = create("li");
    const size = create("small", `${this.tapes.read(name)?.length ?? 0} bytes`);
    entry.append(create("b", name), size, this.#downloadButton(name), button("Delete", remove));
    return entry;
  }

  /** @param {string} name */
  #downloadButton(name) {
    return button("Download", () => download(name, this.tapes.read(name) ?? ""));
  }
}
