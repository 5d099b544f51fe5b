// The on-screen keyboard and joystick.

import { KEY, characterKey } from "./controls.js";
import { create, element } from "./document.js";

// The machines' 40 keys, and the sign that each gives when shifted. ⇧ and ◇ are the shifts.
const COLOUR_LAYOUT = {
  keys: "1234567890" + "qwertyuiop" + "asdfghjkl\r" + "⇧zxcvbnm◇ ",
  signs: "!@#$%&'()_" + '   <>[] ;"' + "~|\\{}^-+= " + " :£?/*,.  ",
};
const ZX81_LAYOUT = {
  keys: "1234567890" + "qwertyuiop" + "asdfghjkl\r" + "◇zxcvbnm. ",
  signs: "          " + '      $()"' + "      -+= " + " :;?/*<>,£",
};

/** The share of the joystick's radius in which a thumb is at rest. */
const DEAD_ZONE = 0.2;
/** A direction counts within 60° of it, so diagonals are narrower than straight moves. */
const LEAST_COSINE = 0.5;
const DIRECTIONS = [
  { id: "up", key: KEY.up, x: 0, y: -1 },
  { id: "down", key: KEY.down, x: 0, y: 1 },
  { id: "left", key: KEY.left, x: -1, y: 0 },
  { id: "right", key: KEY.right, x: 1, y: 0 },
];

/**
 * Follows a finger from when it lands on `target`.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent) => void} landed
 * @param {() => void} lifted
 */
function followFinger(target, landed, lifted) {
  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    landed(event);
  });
  target.addEventListener("pointerup", lifted);
  target.addEventListener("pointercancel", lifted);
}

export class OnScreenKeys {
  #controls;
  /**
   * The shift that was tapped, which lasts for one key.
   * @type {HTMLElement | undefined}
   */
  #shift;

  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    const isZx81 = document.documentElement.dataset.model === "zx81";
    const { keys, signs } = isZx81 ? ZX81_LAYOUT : COLOUR_LAYOUT;
    const made = [...keys].map((key, index) =>
      "⇧◇".includes(key) ? this.#shiftKey(key === "◇", isZx81) : this.#key(key, signs[index].trim()),
    );
    for (const key of made) key.tabIndex = -1;
    element("keys").append(...made);
    this.#hold(element("delete"), () => KEY.delete);
    this.#hold(element("fire"), () => KEY.fire);
    this.#connectStick();
    // The focus stays on the screen, and a long press opens no menu.
    for (const type of ["mousedown", "contextmenu"]) {
      element("deck").addEventListener(type, (event) => event.preventDefault());
    }
  }

  /**
   * @param {string} character
   * @param {string} sign
   */
  #key(character, sign) {
    const word = { "\r": "ENTER", " ": "SPACE" }[character];
    const key = create("button", word ?? character.toUpperCase(), word ? "key word" : "key");
    key.setAttribute("aria-label", key.textContent ?? "");
    if (sign) key.dataset.symbol = sign;
    this.#hold(key, () => {
      const shift = this.#shift;
      if (!shift?.classList.contains("down")) this.#setShift(undefined);
      if (!shift) return characterKey(character);
      const isForSigns = shift.classList.contains("symbol-shift");
      return characterKey(isForSigns ? sign || character : character.toUpperCase());
    });
    return key;
  }

  /**
   * @param {boolean} isForSigns
   * @param {boolean} isOnlyShift
   */
  #shiftKey(isForSigns, isOnlyShift) {
    const label = isOnlyShift ? "SHIFT" : isForSigns ? "SYM SHIFT" : "CAPS SHIFT";
    const key = create("button", label, isForSigns ? "key word symbol-shift" : "key word");
    this.#hold(key, () => {
      this.#setShift(this.#shift === key ? undefined : key);
      return isForSigns && !isOnlyShift ? KEY.symbolShift : KEY.capsShift;
    });
    return key;
  }

  /** @param {HTMLElement | undefined} shift */
  #setShift(shift) {
    this.#shift?.setAttribute("aria-pressed", "false");
    shift?.setAttribute("aria-pressed", "true");
    const showsSigns = shift?.classList.contains("symbol-shift") ?? false;
    element("keys").classList.toggle("shows-symbols", showsSigns);
    this.#shift = shift;
  }

  /**
   * @param {HTMLElement} target
   * @param {() => number} chooseKey
   */
  #hold(target, chooseKey) {
    const landed = () => {
      target.classList.add("down");
      this.#controls.press(target, chooseKey());
    };
    const lifted = () => {
      target.classList.remove("down");
      this.#controls.release(target);
    };
    followFinger(target, landed, lifted);
  }

  /** A thumb can slide from one direction to another. */
  #connectStick() {
    const stick = element("stick");
    /** @type {(x: number, y: number) => void} */
    const tilt = (x, y) => {
      const distance = Math.hypot(x, y);
      for (const direction of DIRECTIONS) {
        const along = x * direction.x + y * direction.y;
        const isDown = distance > DEAD_ZONE && along / distance > LEAST_COSINE;
        element(direction.id).classList.toggle("down", isDown);
        this.#controls.set(direction, direction.key, isDown);
      }
    };
    /** @param {PointerEvent} event */
    const moved = (event) => {
      if (!stick.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = stick.getBoundingClientRect();
      tilt(((event.clientX - left) / width) * 2 - 1, ((event.clientY - top) / height) * 2 - 1);
    };
    followFinger(stick, moved, () => tilt(0, 0));
    stick.addEventListener("pointermove", moved);
  }
}
