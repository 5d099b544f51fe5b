// What the controls around the screen show.

import { element } from "./document.js";

const STATE_NAMES = {
  loading: "Loading",
  ready: "Ready",
  paused: "Paused",
  running: "Running",
  waiting: "Waiting for a key",
  breaking: "Stopping…",
  stopped: "Stopped",
  ended: "Finished",
  failed: "Failed",
};

/** For this many milliseconds after the buttons change places, a tap is the second of a double tap. */
const SETTLING_TIME = 450;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let settling;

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
  const { classList } = element("bar");
  if (classList.contains("after-report") === element("again").hidden) {
    classList.toggle("after-report");
    classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => classList.remove("settling"), SETTLING_TIME);
  }
}

/**
 * A browser makes no click of a tap while another finger holds the stick.
 * @param {HTMLElement} control
 * @param {() => void} action
 */
export function whenTapped(control, action) {
  let isDone = false;
  control.addEventListener("pointerdown", () => (isDone = false));
  control.addEventListener("pointerup", ({ isPrimary, pointerType }) => {
    isDone = pointerType === "touch" && !isPrimary;
    if (isDone) action();
  });
  control.addEventListener("click", ({ detail }) => {
    // A click that a key makes has no count.
    if (!isDone || detail === 0) action();
  });
}

export const speedMenu = /** @type {HTMLSelectElement} */ (element("speed"));

/**
 * Shows a speed, and adds it to the menu if that lacks it.
 * @param {number} speed
 */
export function showSpeed(speed) {
  const value = speed === Infinity ? "max" : String(speed);
  const { options } = speedMenu;
  if (![...options].some((option) => option.value === value)) {
    options.add(new Option(`${value}×`, value), [...options].find((option) => !(Number(option.value) < speed)));
  }
  speedMenu.value = value;
  element("speed-shown").textContent = speed === Infinity ? "Max" : `${value}×`;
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
