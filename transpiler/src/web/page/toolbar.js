// What the controls around the screen show.

import { element } from "./document.js";

const STATE_NAMES = {
  loading: "Loading",
  ready: "Ready",
  paused: "Paused",
  running: "Running",
  waiting: "Waiting for a key",
  stopped: "Stopped",
  ended: "Finished",
  failed: "Failed",
};

/** @typedef {keyof typeof STATE_NAMES} State */

/** @param {string} id */
export function isOn(id) {
  return element(id).getAttribute("aria-pressed") === "true";
}

/**
 * @param {string} id
 * @param {boolean} on
 */
export function setOn(id, on) {
  element(id).setAttribute("aria-pressed", String(on));
}

/** @param {State} state */
export function showState(state) {
  const status = element("state");
  if (status.dataset.state === state) return;
  status.dataset.state = state;
  status.textContent = STATE_NAMES[state];
  element("start").hidden = state !== "ready";
  element("resume").hidden = state !== "paused";
  element("continue").hidden = state !== "stopped";
  element("again").hidden = !["stopped", "ended", "failed"].includes(state);
  element("bar").classList.toggle("after-report", !element("again").hidden);
}

/** @param {string} id */
export function menu(id) {
  return /** @type {HTMLSelectElement} */ (element(id));
}

/**
 * Shows a value in a menu, and adds it if the menu lacks it.
 * @param {string} id
 * @param {string} value
 * @param {string} label
 */
function showChoice(id, value, label) {
  const { options } = menu(id);
  if (![...options].some((option) => option.value === value)) {
    const later = [...options].find((option) => !(Number(option.value) < Number(value)));
    options.add(new Option(label, value), id === "speed" ? later : null);
  }
  menu(id).value = value;
}

/** @param {number} speed */
export function showSpeed(speed) {
  const value = speed === Infinity ? "max" : String(speed);
  showChoice("speed", value, `${value}×`);
  element("speed-shown").textContent = speed === Infinity ? "Max" : `${value}×`;
}

/** @param {string} keys For up, down, left, right and fire, or "" for the cursor keys. */
export function showJoystick(keys) {
  showChoice("joystick", keys, keys);
  const [up, down, left, right, fire] = [...(keys || "76580")].map((key) => key.replace("_", "SPACE"));
  element("arrow-keys").textContent = [left, down, up, right].join(" ");
  element("fire-key").textContent = fire;
}

/** @param {boolean} areShown */
export function showKeys(areShown) {
  setOn("show-keys", areShown);
  element("deck").hidden = !areShown;
  element("play").classList.toggle("with-keys", areShown);
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}

// An iPhone has no full screen, and nor has a frame that was not allowed it.
element("full-screen").hidden = !document.fullscreenEnabled;
document.addEventListener("fullscreenchange", () => setOn("full-screen", document.fullscreenElement !== null));
