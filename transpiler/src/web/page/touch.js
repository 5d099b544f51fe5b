// The on-screen keyboard and joystick.

import { DIRECTIONS, KEY, characterKey } from "./controls.js";
import { create, element, isZx81 } from "./document.js";
import { EDITING_KEYS, LAYOUT, signOf, typingKey } from "./layout.js";

/** In milliseconds, as on the Spectrum. */
const REPEAT = { delay: 700, period: 100 };
/** A click this soon after the window got the focus was only meant to give it. */
const FOCUSING_TIME = 200;
/** The share of the joystick's radius in which a thumb is at rest. */
const DEAD_ZONE = 0.2;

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

/**
 * A touch on the picture answers "Press any key".
 * @param {import("./controls.js").Controls} controls
 * @param {() => boolean} offersLetters Shows the keyboard in its place, if the game would take ENTER for a letter.
 */
export function listenToPicture(controls, offersLetters) {
  let focusedAt = -Infinity;
  addEventListener("focus", () => (focusedAt = performance.now()));
  const landed = (/** @type {PointerEvent} */ { button, pointerType }) => {
    const isFocusing = !document.hasFocus() || performance.now() - focusedAt < FOCUSING_TIME;
    if (button !== 0 || (pointerType === "mouse" && isFocusing)) return;
    if (!offersLetters()) controls.press(picture, KEY.any);
  };
  const picture = element("picture");
  followFinger(picture, landed, () => controls.release(picture));
}

export class OnScreenKeys {
  #controls;
  /**
   * The shift that is held, or that was tapped and lasts for one key.
   * @type {HTMLElement | undefined}
   */
  #shift;
  #isShiftUsed = false;

  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    const made = [...LAYOUT.keys].map((key) => ("⇧◇".includes(key) ? this.#shiftKey(key === "◇") : this.#key(key)));
    for (const key of made) key.tabIndex = -1;
    element("keys").append(...made);
    this.#hold(element("delete"), () => KEY.delete, { repeats: true });
    this.#hold(element("fire"), () => KEY.fire);
    this.#connectStick();
    // The focus stays on the screen, and a long press opens no menu.
    for (const type of ["mousedown", "contextmenu"]) {
      element("deck").addEventListener(type, (event) => event.preventDefault());
    }
  }

  /**
   * Makes a large button of each key that the game tests.
   * @param {import("./steering.js").GameKey[]} keys
   */
  showOwn(keys) {
    const made = keys.map(({ key, name, role }) => {
      const button = create("button", name, name.length > 1 ? "key own word" : "key own");
      button.tabIndex = -1;
      button.setAttribute("aria-label", name);
      if (role) button.dataset.role = role;
      this.#hold(button, () => key);
      return button;
    });
    element("own-keys").replaceChildren(...made);
  }

  /** @param {string} character */
  #key(character) {
    const word = { "\r": "ENTER", " ": "SPACE" }[character];
    const key = create("button", word ?? character.toUpperCase(), word ? "key word" : "key");
    key.setAttribute("aria-label", key.textContent ?? "");
    const [sign, editing] = [signOf(character), EDITING_KEYS.get(character)];
    if (sign) key.dataset.symbol = sign;
    if (editing) key.dataset[isZx81 ? "symbol" : "editing"] = editing.legend;
    const chooseKey = () => {
      const shift = this.#shift;
      if (!shift) return characterKey(character);
      this.#isShiftUsed = true;
      if (!shift.classList.contains("down")) this.#setShift(undefined);
      const isForSigns = shift.classList.contains("symbol-shift");
      if (editing && (isZx81 || !isForSigns)) return editing.key;
      return typingKey(isForSigns ? sign || character : character.toUpperCase());
    };
    this.#hold(key, chooseKey, { repeats: true });
    return key;
  }

  /** @param {boolean} isForSigns */
  #shiftKey(isForSigns) {
    const label = isZx81 ? "SHIFT" : isForSigns ? "SYM SHIFT" : "CAPS SHIFT";
    const key = create("button", label, isForSigns ? "key word symbol-shift" : "key word");
    const chooseKey = () => {
      this.#setShift(this.#shift === key ? undefined : key);
      return isForSigns && !isZx81 ? KEY.symbolShift : KEY.capsShift;
    };
    this.#hold(key, chooseKey, { lifted: () => this.#isShiftUsed && this.#setShift(undefined) });
    return key;
  }

  /** @param {HTMLElement | undefined} shift */
  #setShift(shift) {
    this.#shift?.setAttribute("aria-pressed", "false");
    shift?.setAttribute("aria-pressed", "true");
    element("keys").dataset.shift = !shift ? "" : shift.classList.contains("symbol-shift") ? "symbol" : "caps";
    [this.#shift, this.#isShiftUsed] = [shift, false];
  }

  /**
   * @param {HTMLElement} target
   * @param {() => number} chooseKey
   * @param {{ repeats?: boolean, lifted?: () => void }} [options]
   */
  #hold(target, chooseKey, { repeats = false, lifted } = {}) {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @type {(key: number, wait: number) => void} */
    const press = (key, wait) => {
      clearTimeout(timer);
      if (repeats && this.#controls.isHeeded) timer = setTimeout(() => press(key, REPEAT.period), wait);
      this.#controls.press(target, key);
    };
    const down = () => {
      target.classList.add("down");
      press(chooseKey(), REPEAT.delay);
    };
    const up = () => {
      clearTimeout(timer);
      target.classList.remove("down");
      this.#controls.release(target);
      lifted?.();
    };
    followFinger(target, down, up);
  }

  /** A thumb can slide from one direction to another. */
  #connectStick() {
    const stick = element("stick");
    /** @type {(x: number, y: number) => void} */
    const tilt = (x, y) => {
      const isAtRest = Math.hypot(x, y) <= DEAD_ZONE;
      const down = isAtRest ? this.#controls.tilt("thumb", 0, 0) : this.#controls.tilt("thumb", x, y);
      for (const way of DIRECTIONS) element(way.id).classList.toggle("down", down.includes(way));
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
