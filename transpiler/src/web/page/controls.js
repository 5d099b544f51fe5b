// What the player does, queued for the game. The numbers are those of the runtime's `web`.

export const KEY = {
  fire: 1,
  capsShift: 2,
  symbolShift: 3,
  /** ENTER, except in INPUT. */
  any: 4,
  zx81Quote: 5,
  capsLock: 6,
  edit: 7,
  left: 8,
  right: 9,
  down: 10,
  up: 11,
  delete: 12,
  enter: 13,
  cursorLeft: 24,
  cursorRight: 25,
  cursorDown: 26,
  cursorUp: 27,
};

const EVENT = { press: 1, release: 2 };
/** `speed` and `joystick` say that the setting of that name has changed. */
const COMMAND = { interrupt: 3, toggleSpeed: 4, quit: 5, continue: 6, run: 7, speed: 8, joystick: 9 };

/** @typedef {keyof typeof COMMAND} Command */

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
  #ignored;
  /** The game is playing. At other times keys are not kept for it. */
  isHeeded = false;

  /** @param {(key: number) => void} ignored Told of each key that is not heeded. */
  constructor(ignored) {
    this.#ignored = ignored;
  }

  /**
   * Pressing a key again types it again, as auto-repeat does.
   * @param {unknown} holder
   * @param {number} key
   */
  press(holder, key) {
    if (!this.isHeeded) return this.#ignored(key);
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

  /** @param {Command} command */
  send(command) {
    this.#add(COMMAND[command], 0);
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
