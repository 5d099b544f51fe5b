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

/** `tilt` is a press that comes from a stick or a gamepad. */
const EVENT = { press: 1, release: 2, tilt: 10 };
/** A direction counts within 60° of it, so diagonals are narrower than straight moves. */
const LEAST_COSINE = 0.5;
export const DIRECTIONS = [
  { id: "up", key: KEY.up, x: 0, y: -1 },
  { id: "down", key: KEY.down, x: 0, y: 1 },
  { id: "left", key: KEY.left, x: -1, y: 0 },
  { id: "right", key: KEY.right, x: 1, y: 0 },
];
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
  /**
   * The direction that each stick was nearest to.
   * @type {Map<string, string | undefined>}
   */
  #nearest = new Map();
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
   * @param {boolean} isOfStick
   */
  press(holder, key, isOfStick = false) {
    if (!this.isHeeded) return this.#ignored(key);
    if (this.#held.get(holder) !== key) this.release(holder);
    this.#held.set(holder, key);
    this.#add(isOfStick ? EVENT.tilt : EVENT.press, key);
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

  /**
   * Moves a stick, which is at rest at 0, 0. Gives the directions that are now down.
   * @param {string} stick
   * @param {number} x
   * @param {number} y
   */
  tilt(stick, x, y) {
    const along = (/** @type {{ x: number, y: number }} */ way) => (x * way.x + y * way.y) / Math.hypot(x, y);
    const down = DIRECTIONS.filter((way) => along(way) > LEAST_COSINE).sort((a, b) => along(a) - along(b));
    for (const way of DIRECTIONS) {
      if (!down.includes(way)) this.release(`${stick} ${way.id}`);
    }
    // A game that reads one key gets the latest, so the nearer direction is pressed last.
    let hasChanged = this.#nearest.get(stick) !== down.at(-1)?.id;
    for (const way of down) {
      const isNew = !this.#held.has(`${stick} ${way.id}`);
      hasChanged ||= isNew;
      if (isNew || (hasChanged && way === down.at(-1))) this.press(`${stick} ${way.id}`, way.key, true);
    }
    this.#nearest.set(stick, down.at(-1)?.id);
    return down;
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
