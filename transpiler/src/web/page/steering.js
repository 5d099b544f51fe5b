// The keys that the game tests and that the stick gives: how they are shown, chosen and remembered.

import { KEY, characterKey } from "./controls.js";
import { askWhether, create, element, isZx81 } from "./document.js";

/** In the order of the setting `joystick`, each with its mark. */
const ROLES = [["Up", "↑"], ["Down", "↓"], ["Left", "←"], ["Right", "→"], ["Fire", "●"]];
const CURSOR_KEYS = "76580";
const NO_KEY = "-";
/** The keys that the setting spells otherwise than as themselves. */
const SPELLED_KEYS = [
  { typed: " ", spelling: "_", name: "SPACE", key: characterKey(" ") },
  { typed: "\r", spelling: "~", name: "ENTER", key: KEY.enter },
  { typed: "\b", spelling: "←", name: "⇧5", key: KEY.cursorLeft },
  { typed: "\n", spelling: "↓", name: "⇧6", key: KEY.cursorDown },
  { typed: "\v", spelling: "↑", name: "⇧7", key: KEY.cursorUp },
  { typed: "\t", spelling: "→", name: "⇧8", key: KEY.cursorRight },
];

/** @typedef {{ key: number, name: string, role: string }} GameKey */

/** @param {string} spelling */
function keyName(spelling) {
  if (spelling === NO_KEY) return "none";
  return SPELLED_KEYS.find((known) => known.spelling === spelling)?.name ?? spelling;
}

export class Steering {
  /** As the setting spells them. */
  #stick = [...CURSOR_KEYS];
  #givesArrows = true;
  /** @type {string[]} */
  #tested = [];
  /** The game takes any key as a letter or a number. */
  takesLetters = false;

  /** @param {string} message A digit that says whether the game takes letters, and then its keys. */
  setTested(message) {
    [this.takesLetters, this.#tested] = [message[0] === "1", [...message.slice(1)]];
  }

  /** @param {string} message A digit that says whether the arrows give them, and then the stick's keys. */
  setStick(message) {
    [this.#givesArrows, this.#stick] = [message[0] === "1", [...(message.slice(1) || CURSOR_KEYS)]];
  }

  /**
   * Those that steer come first.
   * @returns {GameKey[]}
   */
  get keys() {
    const keys = this.#tested.map((typed) => {
      const plain = { spelling: typed.toUpperCase(), name: typed.toUpperCase(), key: characterKey(typed) };
      const { spelling, name, key } = SPELLED_KEYS.find((known) => known.typed === typed) ?? plain;
      return { key, name, role: ROLES[this.#stick.indexOf(spelling)]?.[1] ?? "" };
    });
    const place = (/** @type {GameKey} */ { role }) => (role ? "←↓↑→●".indexOf(role) : ROLES.length);
    return keys.sort((a, b) => place(a) - place(b));
  }

  /** Fills in the hints under the picture. */
  show() {
    const [up, down, left, right, fire] = this.#stick.map(keyName);
    element("arrow-keys").textContent = this.#givesArrows ? [left, down, up, right].join(" ") : "5 6 7 8";
    element("fire-key").textContent = fire;
    const named = this.keys.map(({ name, role }) => create("kbd", role ? `${name} ${role}` : name));
    element("game-keys").replaceChildren("The game's keys ", ...named);
    element("game-keys").hidden = named.length === 0;
  }

  /** Asks for the stick's keys. Gives them as the setting, or nothing if the player keeps the old ones. */
  async choose() {
    const others = isZx81 ? ["~"] : SPELLED_KEYS.map((known) => known.spelling);
    const spellings = [NO_KEY, ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890.", ...others];
    const menus = this.#stick.map((chosen) => {
      const menu = document.createElement("select");
      menu.append(...spellings.map((spelling) => new Option(keyName(spelling), spelling)));
      menu.value = chosen;
      return menu;
    });
    const form = create("section");
    for (const [index, menu] of menus.entries()) {
      const label = create("label", ROLES[index][0]);
      menu.setAttribute("aria-label", ROLES[index][0]);
      label.append(menu);
      form.append(label);
    }
    const isChosen = await askWhether("The stick, the arrows and Tab give", { yes: "Use these", no: "Cancel" }, [form]);
    return isChosen ? menus.map((menu) => menu.value).join("") : undefined;
  }
}
