// Opens pages in headless Chromium, and waits for what they show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { startChromium } from "./tools.js";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
const PATIENCE = 30_000;

const browser = await startChromium();
after(() => browser.close());

/** @typedef {{ settings?: string, device?: object, prepare?: () => void }} Visit */

/**
 * Goes to an address. The test fails if the page has an error, or asks for more than its own folder's pictures.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {Visit} [options]
 */
export async function visit(test, address, { settings = "", device = {}, prepare } = {}) {
  const context = await browser.newContext({ offline: address.startsWith("file:"), ...device });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const isPicture = request.url().startsWith(new URL(".", address).href) && request.url().endsWith(".png");
    if (!isPicture && !request.isNavigationRequest()) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${address}#${settings}`);
  return page;
}

/**
 * Opens a game's page from `file://`, already started.
 * @param {import("node:test").TestContext} test
 * @param {string} path
 * @param {Visit} [options]
 */
export async function open(test, path, options = {}) {
  const page = await visit(test, pathToFileURL(path).href, { ...options, settings: `autostart&${options.settings ?? ""}` });
  await page.waitForSelector("#state:not([data-state=loading])", { state: "attached" });
  return page;
}

/**
 * Taps on-screen keys, and other buttons.
 * @param {Page} page
 * @param {string} names With commas between them.
 */
export async function tap(page, names) {
  for (const name of names.split(",")) await page.getByRole("button", { name, exact: true }).tap();
}

/**
 * Answers the page's question.
 * @param {Page} page
 * @param {string} name
 */
export function answer(page, name) {
  return page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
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

/**
 * Gives a function that leaves a finger on each of these, and lifts all others.
 * @param {Page} page
 */
export async function fingers(page) {
  const device = await page.context().newCDPSession(page);
  /** @type {{ id: number, x: number, y: number }[]} */
  let down = [];
  return async (/** @type {string[]} */ ...selectors) => {
    const boxes = await Promise.all(selectors.map((selector) => page.locator(selector).boundingBox()));
    const points = boxes.flatMap((box, id) => (box ? { id, x: box.x + box.width / 2, y: box.y + box.height / 2 } : []));
    const lifted = points.length > 0 ? down.slice(points.length) : [];
    const lifts = points.length < down.length;
    await device.send("Input.dispatchTouchEvent", { type: lifts ? "touchEnd" : "touchStart", touchPoints: lifts ? lifted : points });
    down = points;
  };
}
