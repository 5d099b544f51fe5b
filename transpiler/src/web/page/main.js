// Connects the game to the page.

import { Controls, KEY } from "./controls.js";
import { askWhether, download, element, notify, programName, unpack, withdraw } from "./document.js";
import { Files } from "./files.js";
import { Game } from "./game.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Television } from "./screen.js";
import { settings } from "./settings.js";
import { showSource } from "./source.js";
import { Speaker } from "./speaker.js";
import { Steering } from "./steering.js";
import { Store } from "./storage.js";
import { Tapes } from "./tapes.js";
import { isOn, setOn, showKeys, showSpeed, showState, speedMenu, toggleFullScreen, whenTapped } from "./toolbar.js";
import { OnScreenKeys, listenToPicture } from "./touch.js";

const VIEWS = ["play", "source", "files"];
const STOPPING = "BREAK takes effect when the sound has ended";
/** Where the keys that the player chose for the stick are stored. */
const STICK_KEY = `bas2rs-stick/${encodeURIComponent(programName)}/${encodeURIComponent(location.pathname)}`;

if (!window.DecompressionStream || !window.WebAssembly) {
  notify("This browser is too old, or has WebAssembly turned off", { isFailure: true });
}
/** @type {import("./source.js").Source} */
const source = await unpack("packed-source").json();
const controls = new Controls((key) => key !== KEY.capsShift && key !== KEY.symbolShift && begin());
const television = new Television();
const speaker = new Speaker();
const store = new Store();
const steering = new Steering();
const onScreenKeys = new OnScreenKeys(controls);
const files = new Files(new Tapes(compile, () => surroundings), store);
/** @type {Record<string, () => string>} */
const aboutPage = {
  name: () => encodeURIComponent(programName),
  path: () => location.pathname,
  listing: () => source.basic.flatMap(([, lines]) => lines).join("\n"),
};

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Game | undefined} */
let game;
/** @type {import("./toolbar.js").State} */
let activity = "loading";
let hasBegun = settings.has("autostart");
/** INPUT is waiting. */
let isEditing = false;
/** BREAK has cut the game short, and Continue would go on with it. */
let isInterrupted = false;
let recording = "";
/**
 * What this run has warned of.
 * @type {Set<string>}
 */
const warnings = new Set();

function compile() {
  compiled ??= unpack("packed-module").arrayBuffer().then(WebAssembly.compile);
  return compiled;
}

function isInView() {
  return !element("play").hidden && !document.hidden && !element("question").hasAttribute("open");
}

function showActivity() {
  if (activity === "loading" || activity === "failed") showState(activity);
  else showState(!hasBegun ? "ready" : isOn("pause") ? "paused" : activity);
}

/** The game's own keys take the keyboard's place, except in INPUT. */
function showDeck() {
  const hasOwn = steering.keys.length > 0;
  const showsOwn = hasOwn && !isEditing && !isOn("all-keys");
  element("own-keys").hidden = !showsOwn;
  element("keys").hidden = showsOwn;
  element("delete").hidden = showsOwn;
  element("all-keys").hidden = !hasOwn || isEditing;
}

function showSteering() {
  steering.show();
  onScreenKeys.showOwn(steering.keys);
  showDeck();
}

function offersLetters() {
  if (!steering.takesLetters || isEditing) return false;
  showKeys(true);
  setOn("all-keys", true);
  showDeck();
  return true;
}

async function chooseStick() {
  const choice = steering.choose();
  updatePause();
  const keys = await choice;
  updatePause();
  if (keys === undefined) return;
  settings.set("joystick", keys);
  store.write(STICK_KEY, new TextEncoder().encode(keys));
  if (hasBegun) controls.send("joystick");
  else await loadAfresh();
}

function updatePause() {
  controls.releaseAll();
  controls.isHeeded = hasBegun && isInView() && !isOn("pause");
  game?.setPaused(!controls.isHeeded);
  showActivity();
}

function begin() {
  if (hasBegun || !isInView()) return;
  hasBegun = true;
  setPause(false);
}

/**
 * @param {string} text
 * @param {boolean} isFailure
 */
function warn(text, isFailure = false) {
  warnings.add(text);
  notify(text, { isFailure });
}

/** @param {unknown} why */
function fail(why) {
  // A panic tells its cause, and then traps.
  if (activity !== "failed") warn(`The program cannot go on: ${why}`, true);
  activity = "failed";
  showActivity();
}

/** @type {import("./game.js").Surroundings} */
const surroundings = {
  beforeTurn: listenToGamepads(controls),
  nextEvent: () => controls.take(),
  showActivity(next) {
    if (next === "breaking" && activity !== next) notify(STOPPING);
    if (next !== "breaking" && activity === "breaking") withdraw(STOPPING);
    activity = next === "editing" ? "waiting" : next === "interrupted" ? "stopped" : next;
    isInterrupted = next === "interrupted";
    if (isEditing !== (next === "editing")) {
      isEditing = !isEditing;
      showDeck();
    }
    showActivity();
  },
  showSpeed,
  draw: (picture, border) => television.draw(picture, border),
  play: (samples) => speaker.play(samples),
  store: (key, bytes) => store.write(key, bytes),
  discard: (key) => store.remove(key),
  tell: {
    screenText: (text) => television.describe(text),
    printerRow: (row) => files.print(row),
    warning: warn,
    withdrawal: withdraw,
    failure: fail,
    recording: (text) => (recording += text),
    joystick(message) {
      steering.setStick(message);
      showSteering();
    },
    keys(message) {
      steering.setTested(message);
      setOn("all-keys", steering.takesLetters);
    },
    saved: (key) => files.announce(key),
    answer() {},
  },
  ask: {
    setting: (name) => settings.get(name),
    page: (what) => aboutPage[what](),
    command: () => null,
    stored: (key) => store.read(key),
    keysUnder: (key) => store.namesUnder(key).join("\n"),
    storedArray(fieldAndKey) {
      const [field, key] = fieldAndKey.split(" ");
      return store.readArray(key, field).join("\n");
    },
  },
  finished() {
    if (activity !== "failed") activity = "ended";
    showActivity();
  },
};

async function loadAfresh() {
  try {
    const loaded = await Game.load(await compile(), surroundings);
    game?.abandon();
    warnings.forEach(withdraw);
    warnings.clear();
    controls.forget();
    [game, recording, activity] = [loaded, "", "running"];
    game.setUp();
    setPause(false);
  } catch (error) {
    fail(error instanceof Error ? error.message : error);
  }
}

/**
 * Whether no game is under way, or the player agrees to lose it.
 * @param {string} action
 */
async function mayLoseGame(action) {
  if (!hasBegun || activity === "ended" || activity === "failed") return true;
  const answer = askWhether(`${action}, and lose this game?`, { yes: action, no: "Keep playing" });
  updatePause();
  const agrees = await answer;
  updatePause();
  return agrees;
}

async function runAgain() {
  if (isInterrupted && !(await mayLoseGame("Run again"))) return;
  if (game && !game.isOver) sendNow("run");
  else await loadAfresh();
}

/** @param {string} chosen */
function showView(chosen) {
  for (const view of VIEWS) {
    element(view).hidden = view !== chosen;
    element(`${view}-tab`).setAttribute("aria-selected", String(view === chosen));
  }
  if (chosen === "source" && !element("basic").hasChildNodes()) showSource(source);
  if (chosen === "files") files.show();
  updatePause();
}

/** @param {boolean} isPaused */
function setPause(isPaused) {
  setOn("pause", isPaused && hasBegun);
  updatePause();
}

/** @param {boolean} isMuted */
function setMute(isMuted) {
  setOn("mute", isMuted);
  speaker.isMuted = isMuted;
}

/**
 * A command that the game must be running to see.
 * @param {import("./controls.js").Command} command
 */
function sendNow(command) {
  if (!hasBegun) return begin();
  setPause(false);
  controls.send(command);
}

/** @type {Record<string, () => void>} */
const actions = {
  "play-tab": () => showView("play"),
  "source-tab": () => showView("source"),
  "files-tab": () => showView("files"),
  start: begin,
  pause: () => setPause(!isOn("pause")),
  resume: () => setPause(false),
  mute: () => setMute(!isOn("mute")),
  break: () => sendNow("interrupt"),
  restart: async () => (await mayLoseGame("Restart")) && loadAfresh(),
  "set-stick": chooseStick,
  "set-arrows": chooseStick,
  "all-keys"() {
    setOn("all-keys", !isOn("all-keys"));
    showDeck();
  },
  "show-keys": () => showKeys(!isOn("show-keys")),
  "full-screen": toggleFullScreen,
  continue: () => sendNow("continue"),
  again: runAgain,
  "download-recording"() {
    controls.send("quit");
    game?.runOut();
    download(`${programName}.log`, recording);
  },
};

/** Enter and Space are the game's again once a control has done its work. */
function focusScreen() {
  if (isInView() && !isOn("pause")) element("screen").focus({ preventScroll: true });
}

for (const [id, action] of Object.entries(actions)) {
  whenTapped(element(id), async () => {
    await action();
    focusScreen();
  });
}
// The arrow keys step through a menu, so only a pointer's choice is final.
speedMenu.addEventListener("pointerdown", () => (speedMenu.dataset.pointedAt = ""));
speedMenu.addEventListener("blur", () => delete speedMenu.dataset.pointedAt);
speedMenu.addEventListener("keyup", ({ key }) => key === "Escape" && focusScreen());
speedMenu.addEventListener("keydown", (event) => {
  // It closes the menu, and is no BREAK.
  if (event.key === "Escape") event.stopPropagation();
});
speedMenu.addEventListener("change", () => {
  settings.set("speed", speedMenu.value);
  controls.send("speed");
  showSpeed(Number(speedMenu.value) || Infinity);
  if ("pointedAt" in speedMenu.dataset) focusScreen();
});
const home = document.getElementById("home");
if (home instanceof HTMLAnchorElement) {
  // The index passes its search on in the query.
  home.hash = location.search.slice(1);
  home.addEventListener("click", async (event) => {
    event.preventDefault();
    if (await mayLoseGame("Leave")) location.assign(home.href);
  });
}
document.addEventListener("visibilitychange", updatePause);
listenToKeyboard(controls, isInView, {
  Escape: () => controls.isHeeded && controls.send("interrupt"),
  F2: () => controls.send("toggleSpeed"),
  F4: actions.pause,
  Pause: actions.pause,
});
listenToPicture(controls, offersLetters);
document.body.classList.toggle("embedded", settings.has("embed"));
showKeys(settings.has("keys") || matchMedia("(pointer: coarse)").matches);
setMute(settings.has("mute"));
element("recorder").hidden = !settings.has("record");
if (settings.has("source")) showView("source");
if (settings.has("tape")) document.getElementById("own-tape")?.click();
const chosenStick = store.read(STICK_KEY);
if (chosenStick && !settings.has("joystick")) settings.set("joystick", new TextDecoder().decode(chosenStick));
loadAfresh();
