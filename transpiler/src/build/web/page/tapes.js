// The tapes that SAVE and LOAD use, in the browser's storage.

import { fromBase64, programName, toBase64 } from "./document.js";

/** Pages may share one storage. A file's name has no `/`, and nor has this form of a program's. */
const STORAGE_PREFIX = `bas2rs/${encodeURIComponent(programName)}/`;

/**
 * Storage may be forbidden, full or damaged.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export class Tapes {
  /**
   * Those that storage refused, which last until the page closes.
   * @type {Map<string, Uint8Array<ArrayBuffer>>}
   */
  #unstored = new Map();

  names() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const own = keys.filter((key) => key.startsWith(STORAGE_PREFIX));
    const stored = own.map((key) => key.slice(STORAGE_PREFIX.length));
    return [...new Set([...stored, ...this.#unstored.keys()])].sort();
  }

  /** @param {string} name */
  read(name) {
    const fromStorage = () => {
      const text = localStorage.getItem(STORAGE_PREFIX + name);
      return text === null ? null : fromBase64(text);
    };
    return this.#unstored.get(name) ?? attempt(fromStorage);
  }

  /**
   * Says whether the tape will outlast the page.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    this.#unstored.set(name, bytes.slice());
    attempt(() => {
      localStorage.setItem(STORAGE_PREFIX + name, toBase64(bytes));
      this.#unstored.delete(name);
    });
    return !this.#unstored.has(name);
  }

  /** @param {string} name */
  remove(name) {
    this.#unstored.delete(name);
    attempt(() => localStorage.removeItem(STORAGE_PREFIX + name));
  }
}
