// Starting, the toolbar, the settings, and the layout on phones and in a frame.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, answer, open, reaches, shows, tap, visit } from "./harness.js";
import { ROOT, buildPage, write } from "./tools.js";

const TITLE = 'Any <b>key</b> & "more"';
const built = buildPage(
  write("keys.bas", `10 PRINT "Press any key": PAUSE 0\n20 INPUT "Say? "; LINE a$: PRINT "said ";a$;".": STOP\n30 GO TO 20`),
  `--title=${TITLE}`,
);
const address = pathToFileURL(built).href;

test("the game waits for a key or a click, which it is not given", async (t) => {
  for (const usesKey of [true, false]) {
    const page = await visit(t, address);
    await reaches(page, "ready");
    assert.deepEqual([await page.title(), await page.textContent("h1")], [TITLE, TITLE]);
    assert.equal(await page.textContent("#screen-text"), "");
    await (usesKey ? page.keyboard.press("x") : page.click("#start"));
    await shows(page, "Press any key");
    await page.waitForTimeout(200);
    assert.doesNotMatch((await page.textContent("#screen-text")) ?? "", /Say/);
  }
});

test("on a phone the picture fills the width, and a tap on it is a key but no answer", async (t) => {
  const page = await open(t, built, { device: PHONE });
  await shows(page, "Press any key");
  const picture = (await page.locator("#picture").boundingBox()) ?? assert.fail();
  assert.ok(picture.width >= 0.95 * PHONE.viewport.width, `it is ${picture.width} px wide`);
  await page.tap("#picture");
  await shows(page, "Say?");
  await page.tap("#picture");
  await tap(page, "A,ENTER");
  await shows(page, "said a.");
});

test("on a phone Break and Restart are labelled, and lose no game without a question", async (t) => {
  const page = await open(t, built, { device: PHONE });
  for (const label of await page.locator("#break span, #restart span").all()) {
    assert.ok(((await label.boundingBox())?.width ?? 0) > 20);
  }
  await tap(page, "X");
  await shows(page, "Say?");
  await tap(page, "A,Restart");
  await answer(page, "Keep playing");
  await tap(page, "Break,Continue");
  await reaches(page, "waiting");
  await tap(page, "B,ENTER");
  await shows(page, "said ab.");
  await tap(page, "Continue");
  await shows(page, "Say?");
  await tap(page, "Restart");
  await answer(page, "Restart");
  await shows(page, "Press any key");
});

for (const [width, height] of [
  [320, 568],
  [375, 553],
  [390, 664],
  [667, 270],
  [844, 340],
]) {
  test(`on a phone of ${width} by ${height} every control can be touched`, async (t) => {
    const page = await open(t, built, { device: { ...PHONE, viewport: { width, height } } });
    const isUnreachable = (/** @type {Element[]} */ all) =>
      all
        .filter((one) => {
          const { x, y, width: across, height: down, right, bottom } = one.getBoundingClientRect();
          const isOnTop = one.contains(document.elementFromPoint(x + across / 2, y + down / 2));
          const fits = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
          return !isOnTop || !fits || Math.min(across, down) < 24 || (one.matches("#bar > *") && one.scrollWidth > across + 1);
        })
        .map((one) => one.id || one.textContent);
    const controls = page.locator("#picture, button:visible, select:visible");
    await shows(page, "Press any key");
    assert.deepEqual(await controls.evaluateAll(isUnreachable), []);
    await tap(page, "Break");
    await reaches(page, "stopped");
    await page.waitForSelector("#bar:not(.settling)");
    assert.deepEqual(await controls.evaluateAll(isUnreachable), []);
  });
}

test("a switch in the address can be off, and a wrong setting gets a notice", async (t) => {
  const page = await open(t, built, { settings: "mute=0&recrod&keys=perhaps" });
  assert.equal(await page.getAttribute("#mute", "aria-pressed"), "false");
  assert.match((await page.textContent("#notices")) ?? "", /"recrod".* not a setting.*"perhaps"/);
  const muted = await open(t, built, { settings: "mute=1" });
  assert.equal(await muted.getAttribute("#mute", "aria-pressed"), "true");
});

test("the full-screen button goes there and back", async (t) => {
  const page = await open(t, built);
  await page.click("#full-screen");
  await page.waitForSelector("header", { state: "hidden" });
  await page.click("#full-screen[aria-pressed=true]");
  await page.waitForSelector("header");
});

test("in a frame, the embed setting shows the screen alone", async (t) => {
  const host = write("host.html", `<iframe src="${address}#embed" width="640" height="480"></iframe>`);
  const page = await visit(t, pathToFileURL(host).href);
  const frame = page.frameLocator("iframe");
  await frame.locator("#start").click();
  await frame.locator("#screen-text", { hasText: "Press any key" }).waitFor({ state: "attached" });
  assert.equal(await frame.locator("button:visible, h1:visible, kbd:visible").count(), 0);
  assert.equal((await frame.locator("#picture").boundingBox())?.width, 512);
  await page.keyboard.press("Escape");
  await frame.locator("#continue").waitFor();
});

test("the manual's frame is playable on a phone, and gives its printout", async (t) => {
  const snippet = readFileSync(join(ROOT, "docs", "web.md"), "utf8").match(/<iframe[^]*?<\/iframe>/)?.[0] ?? assert.fail();
  const game = pathToFileURL(buildPage(write("paper.bas", "10 INPUT n: LPRINT n*6"))).href;
  const head = '<meta name="viewport" content="width=device-width">';
  const host = write("phone.html", head + snippet.replace("snickers.html", game));
  const page = await visit(t, pathToFileURL(host).href, { device: PHONE });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  const frame = page.frameLocator("iframe");
  await frame.locator("#start").tap();
  for (const name of ["7", "ENTER"]) await frame.getByRole("button", { name, exact: true }).tap();
  const [download] = await Promise.all([page.waitForEvent("download"), frame.locator("#printout").tap()]);
  assert.equal(readFileSync(await download.path(), "utf8"), "42\n");
});
