// The machine's 40 keys, and what each gives with a shift.

import { KEY, characterKey } from "./controls.js";
import { isZx81 } from "./document.js";

// ⇧ is CAPS SHIFT, and ◇ the shift for signs. A space in `signs` marks a key that has none.
const COLOUR_LAYOUT = {
  keys: "1234567890" + "qwertyuiop" + "asdfghjkl\r" + "⇧zxcvbnm◇ ",
  signs: "!@#$%&'()_" + '   <>[] ;"' + "~|\\{}^-+= " + " :£?/*,.  ",
};
const ZX81_LAYOUT = {
  keys: "1234567890" + "qwertyuiop" + "asdfghjkl\r" + "◇zxcvbnm. ",
  signs: "          " + '      $()"' + "      -+= " + " :;?/*<>,£",
};
export const LAYOUT = isZx81 ? ZX81_LAYOUT : COLOUR_LAYOUT;

/** What CAPS SHIFT, or the ZX81's SHIFT, makes of a digit. */
export const EDITING_KEYS = new Map([
  ["1", { key: KEY.edit, legend: "EDIT" }],
  ["5", { key: KEY.cursorLeft, legend: "←" }],
  ["6", { key: KEY.cursorDown, legend: "↓" }],
  ["7", { key: KEY.cursorUp, legend: "↑" }],
  ["8", { key: KEY.cursorRight, legend: "→" }],
  ["0", { key: KEY.delete, legend: "DEL" }],
]);
if (!isZx81) EDITING_KEYS.set("2", { key: KEY.capsLock, legend: "LOCK" });

/**
 * The sign on a key, or "".
 * @param {string} character
 */
export function signOf(character) {
  return LAYOUT.signs[LAYOUT.keys.indexOf(character)]?.trim() ?? "";
}

/**
 * The key that types a character. A ZX81's answer can hold a quote only as a code of its own.
 * @param {string} character
 */
export function typingKey(character) {
  return isZx81 && character === '"' ? KEY.zx81Quote : characterKey(character);
}
