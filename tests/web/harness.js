// Builds programs with the release bas2rs, and opens their pages in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
const { PATH = "", CARGO_TARGET_DIR = "target", BAS2RS, CHROMIUM, WASM_RUST } = process.env;
const COMMAND = BAS2RS ?? resolve(ROOT, CARGO_TARGET_DIR, "release", "bas2rs");
const PATIENCE = 30_000;

export const folder = mkdtempSync(join(tmpdir(), "bas2rs-web-"));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => PATH.split(delimiter).map((place) => join(place, name)));
  return CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM");
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Gives the new file's path.
 * @param {string} name
 * @param {string | Buffer} content
 */
export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/**
 * @param {string[]} words
 * @param {string} [path]
 */
export function bas2rs(words, path = PATH) {
  return execFileSync(COMMAND, words, { env: { ...process.env, PATH: path }, stdio: "pipe" });
}

/**
 * Gives the page's path.
 * @param {string} program
 * @param {string[]} flags
 */
export function buildPage(program, ...flags) {
  const output = join(folder, `${basename(program)}.html`);
  const path = WASM_RUST ? WASM_RUST + delimiter + PATH : PATH;
  bas2rs(["build", program, "--web", "-o", output, ...flags], path);
  return output;
}

/**
 * The last screen of a native headless run, with its border.
 * @param {string} program
 * @param {string[]} flags
 */
export function nativeScreen(program, ...flags) {
  const [binary, picture] = [join(folder, "native"), join(folder, "native.png")];
  bas2rs(["build", program, "-o", binary]);
  const run = spawnSync(binary, ["--headless", "--screenshot", picture, ...flags], { input: "" });
  assert.doesNotMatch(String(run.stderr), /^error/m);
  return PNG.sync.read(readFileSync(picture));
}

/**
 * Opens a page from `file://`. The test fails if the page has an error or makes a request.
 * @param {import("node:test").TestContext} test
 * @param {string} path
 * @param {{ settings?: string, device?: object, prepare?: () => void }} [options]
 */
export async function open(test, path, { settings = "", device = {}, prepare } = {}) {
  const context = await browser.newContext({ offline: true, ...device });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const address = pathToFileURL(path).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${address}#${settings}`);
  await page.waitForSelector("#state:not([data-state=loading])", { state: "attached" });
  return page;
}

/**
 * @param {Page} page
 * @param {string} state
 */
export function reaches(page, state) {
  return page.waitForSelector(`#state[data-state=${state}]`, { state: "attached" });
}

/**
 * Waits for the screen to come to rest with this text on it.
 * @param {Page} page
 * @param {string | RegExp} hasText
 */
export function shows(page, hasText) {
  return page.locator("#screen-text", { hasText }).waitFor({ state: "attached" });
}

/**
 * The canvas in its border, framed as `--screenshot` frames it.
 * @param {Page} page
 */
export async function pixels(page) {
  const address = await page.locator("#picture").evaluate((picture) => {
    const canvas = /** @type {HTMLCanvasElement} */ (picture);
    const scale = canvas.width / 256;
    const framed = document.createElement("canvas");
    [framed.width, framed.height] = [320 * scale, 240 * scale];
    const context = /** @type {CanvasRenderingContext2D} */ (framed.getContext("2d"));
    context.fillStyle = getComputedStyle(canvas.parentElement ?? canvas).backgroundColor;
    context.fillRect(0, 0, framed.width, framed.height);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 32 * scale, 24 * scale, 256 * scale, 192 * scale);
    return framed.toDataURL();
  });
  return PNG.sync.read(Buffer.from(address.split(",")[1], "base64")).data;
}

/**
 * @param {() => Promise<boolean>} holds
 * @param {string} complaint
 */
export async function eventually(holds, complaint) {
  const deadline = Date.now() + PATIENCE;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, complaint);
    await sleep(50);
  }
}

/**
 * It waits, since FLASH shows two pictures in turn.
 * @param {Page} page
 * @param {PNG} native
 */
export function assertSamePixels(page, native) {
  const isSame = async () => (await pixels(page)).equals(native.data);
  return eventually(isSame, "the page never showed the native run's pixels");
}

/**
 * Clicks a button, and gives what it downloads.
 * @param {Page} page
 * @param {string} selector
 */
export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
