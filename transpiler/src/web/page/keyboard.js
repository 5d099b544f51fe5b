// The real keyboard.

import { KEY } from "./controls.js";
import { signOf, typingKey } from "./layout.js";

const NAMED_KEYS = new Map([
  ["Enter", KEY.enter],
  ["Backspace", KEY.delete],
  ["Delete", KEY.delete],
  ["ArrowLeft", KEY.left],
  ["ArrowRight", KEY.right],
  ["ArrowDown", KEY.down],
  ["ArrowUp", KEY.up],
  ["Tab", KEY.fire],
  ["Shift", KEY.capsShift],
  ["Control", KEY.symbolShift],
]);

/**
 * AltGr comes as Ctrl and Alt, and a Mac's Option types characters.
 * @param {KeyboardEvent} event
 */
function hasControl(event) {
  return event.ctrlKey && !event.altKey;
}

/**
 * Whether the key is a shortcut, moves the focus or works a control.
 * @param {KeyboardEvent} event
 */
function isForTheBrowser(event) {
  const { key, target } = event;
  const isCharacter = [...key].length === 1;
  const isSymbolShifted = /^[a-z]$/i.test(key) && !event.shiftKey;
  if (event.metaKey || (isCharacter ? hasControl(event) && !isSymbolShifted : event.altKey)) return true;
  // An open menu keeps its keys to itself, so one that was opened by a pointer has since been closed.
  if (target instanceof HTMLSelectElement) return !/^F\d/.test(key) && !("pointedAt" in target.dataset);
  const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  if (key === "Tab") return event.shiftKey || event.ctrlKey || isOnControl;
  return isOnControl && (key === "Enter" || key === " ");
}

/** @param {KeyboardEvent} event */
function machineKey(event) {
  if ([...event.key].length > 1) return NAMED_KEYS.get(event.key);
  return typingKey((hasControl(event) && signOf(event.key.toLowerCase())) || event.key);
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {() => boolean} isInView Whether the screen is what the player is looking at.
 * @param {Record<string, () => void>} shortcuts What the keys that are not the machine's do.
 */
export function listenToKeyboard(controls, isInView, shortcuts) {
  addEventListener("keydown", (event) => {
    if (!isInView() || isForTheBrowser(event)) return;
    const key = machineKey(event);
    if (Object.hasOwn(shortcuts, event.key)) {
      if (!event.repeat) shortcuts[event.key]();
    } else if (key === undefined) {
      return;
    } else if (controls.isHeeded || !event.repeat) {
      // By its place, since shift may change what it types before it comes up.
      controls.press(event.code, key);
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    // A Mac does not report the keys that come up while Command is down.
    if (event.key === "Meta") controls.releaseAll();
    else controls.release(event.code);
  });
  addEventListener("blur", () => controls.releaseAll());
}
