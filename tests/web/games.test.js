// Both games give the pixels of a native headless run.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertSamePixels, downloaded, eventually, open, pixels, reaches, shows, tap } from "./harness.js";
import { ROOT, SNICKERS, buildPage, nativeScreen, write } from "./tools.js";

const MUNCHER = join(ROOT, "programs", "muncher2.bas");

test("a whole game of SNICKERS ends on the native pixels", async (t) => {
  const recorded = readFileSync(join(ROOT, "tests", "recordings", "snickers-win.json"), "utf8");
  /** @type {{ keys: string, seed: number }} */
  const { keys, seed } = JSON.parse(recorded);
  const page = await open(t, buildPage(SNICKERS), { settings: `speed=max&seed=${seed}` });
  const native = (/** @type {string} */ typed) =>
    nativeScreen(SNICKERS, "--keys", write("keys", typed), "--seed", String(seed));

  await assertSamePixels(page, native(""));
  // A key that is typed ahead would end a PAUSE, so each line waits for its turn.
  let typed = "";
  for (const line of [keys[0], ...keys.slice(1).split(/(?<=\n)/)]) {
    await page.keyboard.type(line);
    typed += line;
    await page.waitForTimeout(100);
    await assertSamePixels(page, native(typed));
  }
  await shows(page, /[09] (OK|STOP)/);
});

test("Muncher II, played live, ends on the pixels of its native replay", async (t) => {
  const page = await open(t, buildPage(MUNCHER), { settings: "speed=40&record" });
  const title = nativeScreen(MUNCHER);
  await assertSamePixels(page, title);
  await page.keyboard.down("1");
  await eventually(async () => !(await pixels(page)).equals(title.data), "the game did not begin");
  await page.keyboard.up("1");
  for (const key of ["ArrowLeft", "ArrowUp", "8", "6", "ArrowLeft", "ArrowRight"]) {
    await page.keyboard.press(key, { delay: 500 });
  }
  await page.keyboard.press("Escape");
  await shows(page, /D\/\d+/);

  await page.click("#files-tab");
  const { bytes } = await downloaded(page, "#download-recording");
  assert.match(String(bytes), /^inkey 5[3-6]\b/m);
  await assertSamePixels(page, nativeScreen(MUNCHER, "--replay", write("muncher.log", bytes)));
});

test("Muncher II has its own speed, and when it ends a phone shows Run again and the status", async (t) => {
  const page = await open(t, buildPage(MUNCHER), { device: PHONE });
  assert.equal(await page.textContent("#speed-shown"), "12×");
  for (const first of [() => page.keyboard.press("F2"), () => page.selectOption("#speed", "max")]) {
    await first();
    await page.waitForSelector("#speed-shown:text('Max')");
    await page.keyboard.press("F2");
    await page.waitForSelector("#speed-shown:text('12×')");
  }
  await page.selectOption("#speed", "32");
  await eventually(async () => {
    await tap(page, "5,N");
    return page.isVisible("#again");
  }, "the game did not end");
  await shows(page, "9/9160");
  assert.ok(await page.isVisible("#state"));
  await tap(page, "Run again");
  await reaches(page, "running");
});
