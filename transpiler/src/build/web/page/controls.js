// What the player does, queued for the game. The numbers are those of the runtime's `web`.

export const KEY = {
  fire: 1,
  capsShift: 2,
  symbolShift: 3,
  left: 8,
  right: 9,
  down: 10,
  up: 11,
  delete: 12,
  enter: 13,
};

const EVENT = { press: 1, release: 2, tap: 3, interrupt: 4, toggleSpeed: 5, quit: 6 };

/** @param {string} character */
export function characterKey(character) {
  return character.codePointAt(0) ?? 0;
}

export class Controls {
  /** @type {number[]} */
  #events = [];
  /**
   * The key that each finger or button holds down.
   * @type {Map<unknown, number>}
   */
  #held = new Map();

  /**
   * Pressing a key again types it again, as auto-repeat does.
   * @param {unknown} holder
   * @param {number} key
   */
  press(holder, key) {
    if (this.#held.get(holder) !== key) this.release(holder);
    this.#held.set(holder, key);
    this.#add(EVENT.press, key);
  }

  /** @param {unknown} holder */
  release(holder) {
    const key = this.#held.get(holder);
    if (key === undefined) return;
    this.#held.delete(holder);
    if (![...this.#held.values()].includes(key)) this.#add(EVENT.release, key);
  }

  /**
   * For what is polled: only a change is an event.
   * @param {unknown} holder
   * @param {number} key
   * @param {boolean} isDown
   */
  set(holder, key, isDown) {
    if (!isDown) this.release(holder);
    else if (!this.#held.has(holder)) this.press(holder, key);
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.release(holder);
  }

  /** @param {number} key */
  tap(key) {
    this.#add(EVENT.tap, key);
  }

  /** @param {"interrupt" | "toggleSpeed" | "quit"} command */
  send(command) {
    this.#add(EVENT[command], 0);
  }

  /** The oldest event, or 0. */
  take() {
    return this.#events.shift() ?? 0;
  }

  forget() {
    this.#events = [];
    this.#held.clear();
  }

  /**
   * @param {number} kind
   * @param {number} key
   */
  #add(kind, key) {
    this.#events.push((kind << 24) | key);
  }
}
