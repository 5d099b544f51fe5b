// The settings that follow `#` in the page's address.

import { notify } from "./document.js";

const SWITCHES = ["autostart", "embed", "keys", "mute", "record", "source", "tape"];
/** The game reads and checks these. */
const VALUES = ["joystick", "seed", "speed"];
const SWITCH_WORDS = { on: ["", "1", "true", "yes", "on"], off: ["0", "false", "no", "off"] };

export const settings = new URLSearchParams(location.hash.slice(1));

// Afterwards a switch is on if it is there.
for (const [name, value] of [...settings]) {
  const word = value.toLowerCase();
  if (VALUES.includes(name) || (SWITCHES.includes(name) && SWITCH_WORDS.on.includes(word))) continue;
  settings.delete(name);
  if (!SWITCHES.includes(name)) {
    notify(`"${name}" in the address is not a setting. They are ${[...VALUES, ...SWITCHES].join(", ")}.`);
  } else if (!SWITCH_WORDS.off.includes(word)) {
    notify(`"${value}" in the address is not a possible ${name}. Give 1 or 0.`);
  }
}
addEventListener("hashchange", () => location.reload());
