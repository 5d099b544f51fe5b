// Gamepads as the joystick, by the buttons and axes of the standard layout.

import { KEY } from "./controls.js";

const LEAST_TILT = 0.5;

const PAD = { up: 12, down: 13, left: 14, right: 15 };
const BUTTONS = [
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
    const isDown = (/** @type {number} */ button) => pads.some((pad) => pad.buttons[button]?.pressed);
    const tilted = pads.find(({ axes }) => Math.hypot(axes[0], axes[1]) > LEAST_TILT)?.axes ?? [0, 0];
    const x = tilted[0] + Number(isDown(PAD.right)) - Number(isDown(PAD.left));
    const y = tilted[1] + Number(isDown(PAD.down)) - Number(isDown(PAD.up));
    controls.tilt("gamepad", x, y);
    for (const control of BUTTONS) controls.set(control, control.key, control.buttons.some(isDown));
  };
}
