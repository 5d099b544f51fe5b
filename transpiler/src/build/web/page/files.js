// The Files tab: tapes and the printer's paper.

import { askWhether, button, create, download, element, notify, programName } from "./document.js";
import { contentsOf, faultOf } from "./tape-contents.js";

const NOTICE_TIME = 6000;
const LARGEST_TAPE = 1 << 20;
const MOST_PRINTED_ROWS = 10_000;
/** What a browser adds to the name of a second download. */
const COPY_NUMBER = / ?\(\d+\)(?=\.\w+$)/;

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function describeTape(name, bytes) {
  return `${contentsOf(name, bytes).join(", ") || "Damaged"} (${bytes.length} bytes)`;
}

/**
 * A row of a list of tapes, with a button to download it.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {HTMLElement[]} remarks
 */
function tapeRow(name, bytes, ...remarks) {
  const [row, words] = [create("li"), create("div")];
  words.append(create("b", name), create("small", describeTape(name, bytes)), ...remarks);
  row.append(words, button("Download", () => download(name, bytes)));
  return row;
}

export class Files {
  /** @type {string[]} */
  #paper = [];
  #rowsPrinted = 0;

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
    addEventListener("beforeunload", (event) => {
      if (tapes.names().some((name) => !tapes.willLast(name))) event.preventDefault();
    });
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  save(name, bytes) {
    this.tapes.write(name, bytes);
    const action = button("Download", () => download(name, this.tapes.read(name) ?? ""));
    if (this.tapes.willLast(name)) {
      notify(`Saved ${name}`, { action, lasts: NOTICE_TIME });
    } else {
      const text = `This browser will not store ${name}. Download it before you leave the page.`;
      notify(text, { action, isFailure: true });
    }
  }

  /** @param {string} row */
  print(row) {
    if (this.#rowsPrinted++ === 0) {
      notify("The printout is under Files, until you leave the page", { lasts: NOTICE_TIME });
    }
    this.#paper.push(row);
    if (this.#paper.length >= 2 * MOST_PRINTED_ROWS) this.#paper.splice(0, MOST_PRINTED_ROWS);
  }

  show() {
    element("tapes").replaceChildren(...this.tapes.names().map((name) => this.#ownRow(name)));
    const others = this.tapes.ofNamesakes();
    element("namesakes").hidden = others.length === 0;
    element("other-tapes").replaceChildren(
      ...others.map(({ name, bytes, path }) => tapeRow(name, bytes, create("small", `Saved by ${path}`))),
    );
    const lost = this.#rowsPrinted - MOST_PRINTED_ROWS;
    element("printer").hidden = this.#rowsPrinted === 0;
    element("lost-rows").hidden = lost <= 0;
    element("lost-rows").textContent = `The first ${lost} rows are gone: only the last ${MOST_PRINTED_ROWS} are held.`;
    element("paper").textContent = this.#printout();
  }

  #printout() {
    return this.#paper.slice(-MOST_PRINTED_ROWS).join("\n") + "\n";
  }

  /** @param {string} name */
  #bytesOf(name) {
    return this.tapes.read(name) ?? new Uint8Array();
  }

  /** @param {File} file */
  async #add(file) {
    const refuse = (/** @type {string} */ why) => notify(`${file.name} ${why}`, { isFailure: true });
    if (file.size > LARGEST_TAPE) return refuse("is larger than 1 MB");
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return refuse("cannot be read");
    const [name, bytes] = [file.name.replace(COPY_NUMBER, ""), new Uint8Array(buffer)];
    const fault = faultOf(name, bytes);
    if (fault) return refuse(fault);

    // LOAD would find only one of two files with the same name, whatever their tapes are called.
    const contents = contentsOf(name, bytes);
    const isRival = (/** @type {string} */ other) =>
      other === name || contentsOf(other, this.#bytesOf(other)).some((one) => contents.includes(one));
    const rivals = this.tapes.names().filter(isRival);
    if (rivals.length > 0) {
      const details = [
        ...rivals.map((rival) => `Stored: ${rival}, with ${describeTape(rival, this.#bytesOf(rival))}`),
        `New: ${file.name}, with ${describeTape(name, bytes)}`,
      ];
      const answers = { yes: "Use the new one", no: "Keep what is stored" };
      if (!(await askWhether("Which should LOAD find? The other is dropped.", answers, details))) return;
    }
    const [place = name, ...spare] = rivals;
    this.save(place, bytes);
    if (this.tapes.willLast(place)) for (const rival of spare) this.tapes.remove(rival);
  }

  /** @param {string} name */
  #ownRow(name) {
    const remove = async () => {
      if (await askWhether(`Delete ${name}?`, { yes: "Delete", no: "Keep" })) this.tapes.remove(name);
      this.show();
    };
    const caution = create("small", "Not stored: it will be lost when you leave the page", "caution");
    const row = tapeRow(name, this.#bytesOf(name), ...(this.tapes.willLast(name) ? [] : [caution]));
    row.append(button("Delete", remove));
    return row;
  }
}
