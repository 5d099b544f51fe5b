// Measures a page: its size, how soon it plays, and its speed against the native binary's.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, SNICKERS, buildNative, buildPage, startChromium } from "./tools.js";

const RUNS = 3;
const PATIENCE = 120_000;
/** What each benchmark is told at its INPUT. */
const SIZES = { sieve: 500, hanoi: 19, mandelbrot: 200 };
const REPORT = /0 OK|9 STOP/;

const browser = await startChromium();

/**
 * Opens a page at full speed, and types once it waits for a key. Gives the milliseconds from the
 * start of loading until the screen comes to rest with the text on it, and the processor time of
 * the page's whole process and of its script.
 * @param {string} path
 * @param {string[]} keys
 * @param {RegExp} text
 */
async function play(path, keys, text) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  // Watching from inside the page leaves the driver's delays out.
  await page.addInitScript(
    ({ strokes, awaited }) => {
      let hasTyped = false;
      new MutationObserver(() => {
        const screen = document.getElementById("screen-text")?.textContent;
        if (screen && !hasTyped) {
          hasTyped = true;
          for (const key of strokes) {
            for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key }));
          }
        }
        if (screen?.match(awaited)) console.log(performance.now());
      }).observe(document, { childList: true, subtree: true });
    },
    { strokes: keys, awaited: text.source },
  );
  const told = page.waitForEvent("console", { predicate: (m) => m.type() === "log" });
  await page.goto(`${pathToFileURL(path)}#speed=max&mute&autostart`);
  const elapsed = Number((await told).text());
  const { metrics } = await tools.send("Performance.getMetrics");
  await page.close();
  const seconds = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  return { elapsed, process: seconds.ProcessTime * 1000, script: seconds.ScriptDuration * 1000 };
}

/**
 * The milliseconds of processor time that a headless run takes.
 * @param {string} binary
 * @param {string} input
 */
function runNative(binary, input) {
  const timed = 'TIMEFORMAT="%U %S"; time "$0" --headless';
  const { stderr } = spawnSync("bash", ["-c", timed, binary], { input, encoding: "utf8" });
  const [user, system] = stderr.split(" ").map(Number);
  return (user + system) * 1000;
}

/** @param {() => number | Promise<number>} measure */
async function least(measure) {
  const times = [];
  while (times.length < RUNS) times.push(await measure());
  return Math.round(Math.min(...times));
}

const snickers = buildPage(SNICKERS);
const reachBoard = () => play(snickers, [" "], /Your move/);
const elapsed = await least(async () => (await reachBoard()).elapsed);
const busy = await least(async () => (await reachBoard()).process);
console.log(`SNICKERS: ${statSync(snickers).size} bytes`);
console.log(`Its board: after ${elapsed} ms, and ${busy} ms of processor time`);

for (const [name, size] of Object.entries(SIZES)) {
  const program = join(ROOT, "programs", "benchmarks", `${name}.bas`);
  const [binary, page] = [buildNative(program), buildPage(program)];
  const native = await least(() => runNative(binary, `${size}\n`));
  const web = await least(async () => (await play(page, [...String(size), "Enter"], REPORT)).script);
  console.log(`${name}: ${web} ms against ${native} ms, or ${(web / native).toFixed(0)} times`);
}
await browser.close();
