// The real keyboard.

import { KEY, characterKey } from "./controls.js";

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
 * Whether the key is a shortcut, moves the focus or works a button.
 * @param {KeyboardEvent} event
 */
function isForTheBrowser(event) {
  const isCharacter = [...event.key].length === 1;
  // AltGr comes as Ctrl and Alt, and a Mac's Option types characters.
  const isChord = isCharacter ? event.ctrlKey && !event.altKey : event.altKey;
  if (event.metaKey || isChord) return true;
  const isOnButton = event.target instanceof HTMLButtonElement;
  if (event.key === "Tab") return event.shiftKey || event.ctrlKey || isOnButton;
  return isOnButton && (event.key === "Enter" || event.key === " ");
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {() => boolean} isPlaying
 */
export function listenToKeyboard(controls, isPlaying) {
  addEventListener("keydown", (event) => {
    if (!isPlaying() || isForTheBrowser(event)) return;
    if (event.key === "Escape" || event.key === "F2") {
      if (!event.repeat) controls.send(event.key === "F2" ? "toggleSpeed" : "interrupt");
    } else {
      const key = [...event.key].length === 1 ? characterKey(event.key) : NAMED_KEYS.get(event.key);
      if (key === undefined) return;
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
