// Gamepads as the joystick, by the buttons and axes of the standard layout.

import { KEY } from "./controls.js";

const LEAST_TILT = 0.5;

/** @type {{ key: number, buttons: number[], axis?: number, towards?: number }[]} */
const GAMEPAD_KEYS = [
  { key: KEY.up, buttons: [12], axis: 1, towards: -1 },
  { key: KEY.down, buttons: [13], axis: 1, towards: 1 },
  { key: KEY.left, buttons: [14], axis: 0, towards: -1 },
  { key: KEY.right, buttons: [15], axis: 0, towards: 1 },
  { key: KEY.fire, buttons: [0, 1, 2, 3] },
  { key: KEY.enter, buttons: [9] },
];

/**
 * Gives the function that polls them.
 * @param {import("./controls.js").Controls} controls
 */
export function listenToGamepads(controls) {
  // Asking sooner throws in a frame that may not use gamepads.
  let hasSeenOne = false;
  addEventListener("gamepadconnected", () => (hasSeenOne = true));
  return () => {
    if (!hasSeenOne) return;
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const control of GAMEPAD_KEYS) {
      const { key, buttons, axis = 0, towards = 0 } = control;
      const isDown = pads.some(
        (pad) =>
          buttons.some((index) => pad.buttons[index]?.pressed) ||
          pad.axes[axis] * towards > LEAST_TILT,
      );
      controls.set(control, key, isDown);
    }
  };
}
