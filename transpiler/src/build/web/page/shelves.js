// Which part of the browser's storage is this program's. Pages may share one storage, and a name.

import { programName } from "./document.js";

/**
 * Whose a shelf of tapes is. It is kept as JSON under the shelf's key, and each tape under KEY/FILE.
 * @typedef {object} Label
 * @property {string[]} paths Where its page has been opened.
 * @property {number} checksum Of the whole program.
 * @property {number[]} sample The checksums of some of its statements.
 * @property {string[]} deleted Unowned tapes that it no longer wants.
 */

/** A file's name has no `/`, and nor has this form of a program's. */
const NAME_IN_KEYS = encodeURIComponent(programName);
const SHELVES = `bas2rs-2/${NAME_IN_KEYS}/`;
/** Release 187bcd2 kept tapes by name alone. They are read, and never changed. */
export const UNOWNED_SHELF = `bas2rs/${NAME_IN_KEYS}`;
const SAMPLE_SIZE = 64;

/**
 * Storage may be forbidden, full or damaged.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * What follows `prefix` in the keys that have it, one level deep.
 * @param {string} prefix
 */
export function storedUnder(prefix) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const rests = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return rests.filter((rest) => !rest.includes("/"));
}

/**
 * FNV-1a.
 * @param {string} text
 */
function checksum(text) {
  const bytes = new TextEncoder().encode(text);
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0;
}

export class Shelves {
  #checksum;
  #statements;

  /** @param {import("./source.js").Source} source */
  constructor({ basic, rust }) {
    // Two loaders may differ only in their later blocks, which the Rust holds.
    this.#checksum = checksum(rust);
    const statements = basic.flatMap(([, lines]) => lines).flatMap((line) => line.replace(/^ *\d+/, "").split(":"));
    this.#statements = new Set(statements.map((statement) => checksum(statement.trim())));
    // The label follows each edit, so that many small ones never add up to another program.
    if (this.own()) attempt(() => this.claim());
  }

  /** Those of every program with this name. */
  all() {
    return storedUnder(SHELVES).flatMap((id) => {
      /** @type {Label | null} */
      const label = attempt(() => JSON.parse(localStorage.getItem(SHELVES + id) ?? ""));
      const isWhole = label && [label.paths, label.sample, label.deleted].every(Array.isArray);
      return isWhole ? [{ key: SHELVES + id, label }] : [];
    });
  }

  /** That of an earlier version at this address, or else of the very same program anywhere. */
  own() {
    const isHere = (/** @type {Label} */ { paths }) => paths.includes(location.pathname);
    const isSame = (/** @type {Label} */ label) => label.checksum === this.#checksum;
    const isAlike = (/** @type {Label} */ { sample }) =>
      2 * sample.filter((statement) => this.#statements.has(statement)).length >= sample.length;
    const shelves = this.all();
    return (
      shelves.find(({ label }) => isHere(label) && isSame(label)) ??
      shelves.find(({ label }) => isHere(label) && isAlike(label)) ??
      shelves.find(({ label }) => isSame(label))
    );
  }

  /**
   * Labels the program's shelf, which may be a new one, and gives its key. Storage may throw.
   * @param {string[]} deleted
   */
  claim(deleted = []) {
    const { key = SHELVES + crypto.getRandomValues(new Uint32Array(1))[0], label } = this.own() ?? {};
    /** @type {Label} */
    const fresh = {
      paths: [...new Set([...(label?.paths ?? []), location.pathname])],
      checksum: this.#checksum,
      sample: [...this.#statements].sort((a, b) => a - b).slice(0, SAMPLE_SIZE),
      deleted: [...new Set([...(label?.deleted ?? []), ...deleted])],
    };
    localStorage.setItem(key, JSON.stringify(fresh));
    return key;
  }
}
