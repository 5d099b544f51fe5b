// Connects the game to the page.

import { Controls, characterKey } from "./controls.js";
import { download, element, notify, programName, unpack } from "./document.js";
import { Files } from "./files.js";
import { Game } from "./game.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Television } from "./screen.js";
import { showSource } from "./source.js";
import { Speaker } from "./speaker.js";
import { Tapes } from "./tapes.js";
import { OnScreenKeys } from "./touch.js";

const VIEWS = ["play", "source", "files"];
const STATE_NAMES = {
  running: "Running",
  waiting: "Waiting",
  stopped: "Stopped",
  ended: "Finished",
  failed: "Failed",
};

const settings = new URLSearchParams(location.hash.slice(1));
const controls = new Controls();
const television = new Television();
const speaker = new Speaker();
if (!window.DecompressionStream || !window.WebAssembly) {
  notify("This browser is too old, or has WebAssembly turned off", { isFailure: true });
}
/** @type {import("./source.js").Source} */
const source = await unpack("packed-source").json();
const files = new Files(new Tapes(source));

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Game | undefined} */
let game;
/** @type {keyof typeof STATE_NAMES | undefined} */
let state;
let recording = "";

/** @param {string} id */
function isOn(id) {
  return element(id).getAttribute("aria-pressed") === "true";
}

/**
 * @param {string} id
 * @param {boolean} on
 */
function setOn(id, on) {
  if (isOn(id) !== on) element(id).setAttribute("aria-pressed", String(on));
}

function isPlaying() {
  return !element("play").hidden && !isOn("pause") && !document.hidden;
}

function updatePause() {
  controls.releaseAll();
  game?.setPaused(!isPlaying());
  element("resume").hidden = !isOn("pause");
}

/** @param {keyof typeof STATE_NAMES} next */
function setState(next) {
  if (next === state) return;
  state = next;
  element("state").dataset.state = next;
  element("state").textContent = STATE_NAMES[next];
  element("continue").hidden = next !== "stopped";
  element("again").hidden = next === "running" || next === "waiting";
}

/** @param {unknown} why */
function fail(why) {
  // A panic tells its cause, and then traps.
  if (state !== "failed") notify(`The program cannot go on: ${why}`, { isFailure: true });
  setState("failed");
}

/** @type {import("./game.js").Surroundings} */
const surroundings = {
  beforeTurn: listenToGamepads(controls),
  nextEvent: () => controls.take(),
  showState(activity, isAtFullSpeed) {
    setState(activity);
    setOn("speed", isAtFullSpeed);
  },
  draw: (picture, border) => television.draw(picture, border),
  play: (samples) => speaker.play(samples),
  store: (name, bytes) => files.save(name, bytes),
  tell: {
    screenText: (text) => television.describe(text),
    printerRow: (row) => files.print(row),
    warning: (text) => notify(text),
    failure: fail,
    recording: (text) => (recording += text),
  },
  ask: {
    setting: (name) => settings.get(name),
    tape: (name) => files.tapes.read(name),
    tapeNames: () => files.tapes.names().join("\n"),
  },
  finished() {
    if (state !== "failed") setState("ended");
  },
};

async function start() {
  try {
    compiled ??= unpack("packed-module").arrayBuffer().then(WebAssembly.compile);
    const loaded = await Game.load(await compiled, surroundings);
    game?.abandon();
    game = loaded;
    recording = "";
    controls.forget();
    setState("running");
    setOn("pause", false);
    updatePause();
  } catch (error) {
    fail(error instanceof Error ? error.message : error);
  }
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
  setOn("pause", isPaused);
  updatePause();
}

/** @param {boolean} isMuted */
function setMute(isMuted) {
  setOn("mute", isMuted);
  speaker.isMuted = isMuted;
}

/** @param {boolean} areShown */
function showKeys(areShown) {
  setOn("show-keys", areShown);
  element("deck").hidden = !areShown;
  element("play").classList.toggle("with-keys", areShown);
}

/**
 * An action that the game must be running to see.
 * @param {() => void} action
 */
function resuming(action) {
  return () => {
    if (isOn("pause")) setPause(false);
    action();
  };
}

/** @type {Record<string, () => void>} */
const actions = {
  "play-tab": () => showView("play"),
  "source-tab": () => showView("source"),
  "files-tab": () => showView("files"),
  pause: () => setPause(!isOn("pause")),
  resume: () => setPause(false),
  speed: resuming(() => controls.send("toggleSpeed")),
  mute: () => setMute(!isOn("mute")),
  break: resuming(() => controls.send("interrupt")),
  restart: start,
  "show-keys": () => showKeys(!isOn("show-keys")),
  continue: resuming(() => controls.tap(characterKey("c"))),
  again: resuming(() => (game && !game.isOver ? controls.tap(characterKey("r")) : start())),
  "download-recording"() {
    controls.send("quit");
    game?.runOut();
    download(`${programName}.log`, recording);
  },
};

for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", action);
}
// Enter and Space are the game's again once a button has done its work.
addEventListener("click", () => isPlaying() && element("screen").focus({ preventScroll: true }));
document.addEventListener("visibilitychange", updatePause);
addEventListener("hashchange", () => location.reload());
listenToKeyboard(controls, isPlaying);
new OnScreenKeys(controls);
showKeys(matchMedia("(pointer: coarse)").matches);
setMute(settings.has("mute"));
element("recorder").hidden = !settings.has("record");
start();
