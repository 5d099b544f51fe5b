// Plays each frame's samples straight after the last one's.

import { notify } from "./document.js";

const SAMPLE_RATE = 44_100;
/** In samples: a sound starts this late, so that a late frame leaves no gap in it. */
const LEAD = 0.06 * SAMPLE_RATE;
const LONGEST_QUEUE = 0.4 * SAMPLE_RATE;
const HINT_TIME = 4000;

export class Speaker {
  isMuted = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** The sample at which all that is queued has been played. */
  #end = 0;
  /** @type {HTMLElement | undefined} */
  #hint;

  /** Browsers allow sound only after a key or a touch. */
  constructor() {
    const unlock = () => {
      this.#hint?.remove();
      if (this.isMuted || !window.AudioContext) return;
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    };
    for (const type of ["keydown", "pointerup", "click"]) addEventListener(type, unlock);
  }

  /** @param {Int16Array} samples */
  play(samples) {
    const context = this.#context;
    if (this.isMuted || samples.length === 0) return;
    if (!context) this.#hint ??= notify("Tap or press a key for sound", { lasts: HINT_TIME });
    if (context?.state !== "running") return;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.#end <= now) this.#end = now + LEAD;
    if (this.#end - now > LONGEST_QUEUE) return;

    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += samples.length;
  }
}
