// One run of the WebAssembly. Its other half is the runtime's `web/page.rs`.
//
// The program is blocking code. A call of `wait` sets the flag `suspended`, which makes `main`
// return. The next call of `main` finds its way back to that `wait`, which clears the flag.

const ACTIVITIES = /** @type {const} */ (["running", "running", "waiting", "stopped", "ended", "editing", "breaking", "interrupted"]);
const TOPICS = /** @type {const} */ ([
  "screenText",
  "printerRow",
  "warning",
  "withdrawal",
  "failure",
  "recording",
  "joystick",
  "keys",
  "saved",
  "answer",
]);
const QUESTIONS = /** @type {const} */ (["setting", "page", "command", "stored", "keysUnder", "storedArray"]);

/** @typedef {(typeof ACTIVITIES)[number]} Activity */

/**
 * The arrays that these are given are the module's own memory, and good only during the call.
 * @typedef {object} Surroundings
 * @property {() => void} beforeTurn
 * @property {() => number} nextEvent
 * @property {(activity: Activity) => void} showActivity
 * @property {(speed: number) => void} showSpeed
 * @property {(picture: ImageData, border: number) => void} draw
 * @property {(samples: Int16Array) => void} play
 * @property {(key: string, bytes: Uint8Array) => void} store
 * @property {(key: string) => void} discard
 * @property {Record<(typeof TOPICS)[number], (text: string) => void>} tell
 * @property {Record<(typeof QUESTIONS)[number], (name: string) => Uint8Array | string | null>} ask
 * @property {() => void} finished
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} suspended
 * @property {(count: number, words: number) => number} main
 */

export class Game {
  /** @type {Exports | undefined} */
  #exports;
  #surroundings;
  isOver = false;
  /** How long the program asked to wait, in milliseconds. */
  #delay = 0;
  #isScheduled = false;
  /** @type {number | undefined} */
  #pausedAt = performance.now();
  #timeSpentPaused = this.#pausedAt ?? 0;
  /** A message comes back sooner than the shortest timer. */
  #channel = new MessageChannel();

  /** @param {Surroundings} surroundings */
  constructor(surroundings) {
    this.#surroundings = surroundings;
    this.#channel.port1.onmessage = () => this.#wake();
  }

  /**
   * Gives a game that is paused at its start.
   * @param {WebAssembly.Module} module
   * @param {Surroundings} surroundings
   */
  static async load(module, surroundings) {
    const game = new Game(surroundings);
    const instance = await WebAssembly.instantiate(module, { page: game.#imports() });
    game.#exports = /** @type {Exports} */ (instance.exports);
    return game;
  }

  /** Lets the game read its settings. It waits again before its first statement. */
  setUp() {
    this.#takeTurn();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused) {
      this.#pausedAt ??= performance.now();
    } else if (this.#pausedAt !== undefined) {
      this.#timeSpentPaused += performance.now() - this.#pausedAt;
      this.#pausedAt = undefined;
      this.#schedule();
    }
  }

  /** Runs a command, or a program that has been told to quit, to its end without waiting. */
  runOut() {
    while (!this.isOver) this.#takeTurn();
  }

  abandon() {
    this.isOver = true;
    this.#channel.port1.close();
  }

  get #program() {
    if (!this.#exports) throw new Error("the program is not loaded");
    return this.#exports;
  }

  #schedule() {
    if (this.#isScheduled || this.isOver) return;
    this.#isScheduled = true;
    if (this.#delay > 0) setTimeout(() => this.#wake(), Math.ceil(this.#delay));
    else this.#channel.port2.postMessage(null);
  }

  #wake() {
    this.#isScheduled = false;
    if (this.#pausedAt !== undefined || this.isOver) return;
    this.#takeTurn();
    this.#schedule();
  }

  #takeTurn() {
    try {
      this.#surroundings.beforeTurn();
      this.#program.main(0, 0);
      if (this.#program.suspended.value) return;
    } catch (error) {
      this.#surroundings.tell.failure(String(error));
    }
    this.abandon();
    this.#surroundings.finished();
  }

  /** @returns {Record<string, (...values: number[]) => number | void>} */
  #imports() {
    const { nextEvent, showActivity, showSpeed, draw, play, store, discard, tell, ask } = this.#surroundings;
    const memory = () => this.#program.memory.buffer;
    /** @type {(at: number, length: number) => Uint8Array} */
    const bytes = (at, length) => new Uint8Array(memory(), at, length);
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => new TextDecoder().decode(bytes(at, length));
    /** @type {Uint8Array | null} */
    let answer = null;
    return {
      now: () => Math.max(0, (this.#pausedAt ?? performance.now()) - this.#timeSpentPaused),
      wait: (milliseconds) => {
        this.#program.suspended.value ^= 1;
        this.#delay = milliseconds;
      },
      next_event: nextEvent,
      show_activity: (activity) => showActivity(ACTIVITIES[activity]),
      show_speed: showSpeed,
      draw: (at, width, height, border) => {
        const pixels = new Uint8ClampedArray(memory(), at, width * height * 4);
        draw(new ImageData(pixels, width, height), border);
      },
      play: (at, count) => play(new Int16Array(memory(), at, count)),
      tell: (topic, at, length) => tell[TOPICS[topic]](text(at, length)),
      store: (key, keyLength, at, length) => store(text(key, keyLength), bytes(at, length)),
      discard: (at, length) => discard(text(at, length)),
      ask: (question, at, length) => {
        const given = ask[QUESTIONS[question]](text(at, length));
        answer = typeof given === "string" ? new TextEncoder().encode(given) : given;
        return answer?.length ?? -1;
      },
      take_answer: (at) => new Uint8Array(memory()).set(answer ?? [], at),
    };
  }
}
