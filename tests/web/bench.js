// Measures a page: its size, how soon it plays, and its speed against the native binary's.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, SNICKERS, buildNative, buildPage, startChromium } from "./tools.js";

const RUNS = 5;
/** What each benchmark is told at its INPUT. */
const SIZES = { sieve: 10000, hanoi: 24, cipher: 1000000, mandelbrot: 1000 };

const browser = await startChromium();

/**
 * Opens a page at full speed, and types once it waits for a key. Gives the milliseconds from the
 * start of loading until the keys, and until the screen comes to rest with the text on it.
 * @param {string} path
 * @param {string[]} keys
 * @param {string} text
 */
async function play(path, keys, text) {
  const page = await browser.newPage();
  // Watching from inside the page leaves the driver's delays out.
  await page.addInitScript(
    ({ strokes, awaited }) => {
      let typed = 0;
      new MutationObserver(() => {
        const screen = document.getElementById("screen-text")?.textContent;
        if (screen && !typed) {
          typed = performance.now();
          for (const key of strokes) {
            for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key }));
          }
        }
        if (screen?.includes(awaited)) console.log(typed, performance.now());
      }).observe(document, { childList: true, subtree: true });
    },
    { strokes: keys, awaited: text },
  );
  const told = page.waitForEvent("console", { predicate: (m) => m.type() === "log", timeout: 0 });
  await page.goto(`${pathToFileURL(path)}#speed=max&mute`);
  const [typed, shown] = (await told).text().split(" ").map(Number);
  await page.close();
  return { typed, shown };
}

/** @param {() => number | Promise<number>} measure */
async function least(measure) {
  const times = [];
  while (times.length < RUNS) times.push(await measure());
  return Math.round(Math.min(...times));
}

const snickers = buildPage(SNICKERS);
const board = await least(async () => (await play(snickers, [" "], "Your move")).shown);
console.log(`SNICKERS: ${statSync(snickers).size} bytes, and its board after ${board} ms`);

for (const [name, size] of Object.entries(SIZES)) {
  const program = join(ROOT, "programs", "benchmarks", `${name}.bas`);
  const [binary, page] = [buildNative(program), buildPage(program)];
  const native = await least(() => {
    const start = performance.now();
    execFileSync(binary, ["--headless"], { input: `${size}\n` });
    return performance.now() - start;
  });
  const web = await least(async () => {
    const { typed, shown } = await play(page, [...String(size), "Enter"], "0 OK");
    return shown - typed;
  });
  console.log(`${name}: ${web} ms against ${native} ms, or ${(web / native).toFixed(1)} times`);
}
await browser.close();
