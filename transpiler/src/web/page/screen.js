// The picture, as large as there is room for.

import { element } from "./document.js";

const PICTURE = { width: 256, height: 192 };
/** On each side, in the machine's pixels. */
const BORDER = { least: 4, across: 32, down: 24 };
/** In CSS pixels. A smaller picture fills its room, since small text is worse than uneven pixels. */
const ROOMY_SCALE = 2;
/** In the device's pixels. Below this, uneven pixels look better smoothed. */
const CRISP_SCALE = 3;

export class Television {
  #canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
  #context = this.#canvas.getContext("2d");
  #frame = element("screen");
  #stage = element("stage");

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    this.#followDensity();
  }

  /**
   * @param {ImageData} picture
   * @param {number} border As 0xRRGGBB.
   */
  draw(picture, border) {
    if (this.#canvas.width !== picture.width) {
      this.#canvas.width = picture.width;
      this.#fit();
    }
    this.#context?.putImageData(picture, 0, 0);
    this.#frame.style.setProperty("--border", `#${border.toString(16).padStart(6, "0")}`);
  }

  /** @param {string} text */
  describe(text) {
    const description = element("screen-text");
    if (description.textContent !== text) description.textContent = text;
  }

  /** A window that moves to another monitor may keep its size. */
  #followDensity() {
    const changed = () => {
      this.#fit();
      this.#followDensity();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true });
  }

  #fit() {
    const room = this.#stage.getBoundingClientRect();
    if (room.width === 0) return;
    const [roomAcross, roomDown] = [room.width * devicePixelRatio, room.height * devicePixelRatio];
    const most = Math.min(
      roomAcross / (PICTURE.width + 2 * BORDER.least),
      roomDown / (PICTURE.height + 2 * BORDER.least),
    );
    // The wide mode's pixels are half as wide.
    const step = most < 2 ? 1 : this.#canvas.width / PICTURE.width;
    const whole = Math.floor(most / step) * step;
    const scale = whole >= ROOMY_SCALE * devicePixelRatio ? whole : most;
    const [width, height] = [PICTURE.width * scale, PICTURE.height * scale];
    const across = Math.floor(Math.min(BORDER.across * scale, (roomAcross - width) / 2));
    const down = Math.floor(Math.min(BORDER.down * scale, (roomDown - height) / 2));

    const length = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
    Object.assign(this.#canvas.style, {
      width: length(width),
      height: length(height),
      imageRendering: scale === whole || scale > CRISP_SCALE ? "pixelated" : "auto",
    });
    Object.assign(this.#frame.style, {
      padding: `${length(down)} ${length(across)}`,
      left: length(Math.floor((roomAcross - width) / 2) - across),
      top: length(Math.floor((roomDown - height) / 2) - down),
    });
  }
}
