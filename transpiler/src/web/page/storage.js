// The browser's storage, as bytes under keys. What they mean is for the runtime's `web/shelf.rs`.

import { fromBase64, toBase64 } from "./document.js";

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

export class Store {
  /**
   * What storage refused, which lasts until the page closes.
   * @type {Map<string, Uint8Array<ArrayBuffer>>}
   */
  #unstored = new Map();

  /** @param {string} key */
  read(key) {
    const stored = () => {
      const text = localStorage.getItem(key);
      return text === null ? null : fromBase64(text);
    };
    return this.#unstored.get(key) ?? attempt(stored);
  }

  /**
   * An array in a JSON object, as version 2 of the storage has them.
   * @param {string} key
   * @param {string} field
   * @returns {unknown[]}
   */
  readArray(key, field) {
    const array = attempt(() => JSON.parse(localStorage.getItem(key) ?? "")[field]);
    return Array.isArray(array) ? array : [];
  }

  /**
   * The names that are one level below a key.
   * @param {string} parent
   */
  namesUnder(parent) {
    const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...this.#unstored.keys()]);
    const below = [...keys].filter((key) => key.startsWith(`${parent}/`));
    return below.map((key) => key.slice(parent.length + 1)).filter((name) => !name.includes("/"));
  }

  /**
   * @param {string} key
   * @param {Uint8Array} bytes
   */
  write(key, bytes) {
    this.#unstored.set(key, bytes.slice());
    attempt(() => {
      localStorage.setItem(key, toBase64(bytes));
      this.#unstored.delete(key);
    });
  }

  /** @param {string} key */
  remove(key) {
    this.#unstored.delete(key);
    attempt(() => localStorage.removeItem(key));
  }

  /**
   * Whether it will outlast the page. It is found through the key above it, which must last too.
   * @param {string} key
   */
  willLast(key) {
    return !this.#unstored.has(key) && !this.#unstored.has(key.slice(0, key.lastIndexOf("/")));
  }
}
