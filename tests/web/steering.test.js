// A game's own keys, the stick that gives them, and what must not happen in the heat of play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, answer, fingers, open, reaches, shows, tap } from "./harness.js";
import { buildPage, write } from "./tools.js";

const built = buildPage(
  write(
    "steer.bas",
    `10 LET x=9: LET y=9: PRINT "ready": PAUSE 0
20 LET k$=INKEY$: IF k$<>"m" AND k$<>"z" AND k$<>"a" AND k$<>"q" AND k$<>"b" AND k$<>"l" THEN GO TO 20
30 LET x=x+(k$="m")-(k$="z"): LET y=y+(k$="a")-(k$="q")
40 IF k$="b" THEN BEEP 2,0: INPUT "Name? ";n$: PRINT "[";n$;"]": STOP
50 IF k$="l" THEN BEEP 10,0
60 PRINT AT y,x;"*";AT 0,0;"key ";k$;" ": PAUSE 0: GO TO 20
`,
  ),
);

/**
 * @param {import("node:test").TestContext} t
 * @param {object} [device]
 */
async function start(t, device) {
  const page = await open(t, built, { device });
  await shows(page, "ready");
  return page;
}

test("the page names the game's keys, and the arrows give them with no flag", async (t) => {
  const page = await start(t);
  assert.deepEqual(await page.locator("#game-keys kbd").allTextContents(), ["Z ←", "A ↓", "Q ↑", "M →", "L ●", "B"]);
  await page.keyboard.down("ArrowLeft");
  await shows(page, "key z");
});

test("a phone has them as large buttons, and the whole keyboard in INPUT", async (t) => {
  const page = await start(t, PHONE);
  assert.ok(await page.isHidden("#keys"));
  for (const target of await page.locator("#own-keys button, #bar > :visible, nav button, #extras > :visible").all()) {
    const { width, height } = (await target.boundingBox()) ?? assert.fail();
    const size = await target.evaluate((one) => parseFloat(getComputedStyle(one).fontSize));
    assert.ok(Math.min(width, height) >= 44 && size >= 12, `${await target.textContent()} is too small`);
  }
  await tap(page, "B");
  await shows(page, "Name?");
  await tap(page, "J,ENTER");
  await shows(page, "[j]");
});

test("on a phone's side the stick is under the left thumb", async (t) => {
  const page = await start(t, { ...PHONE, viewport: { width: 844, height: 340 } });
  const [stick, picture] = await Promise.all(["#stick", "#picture"].map((id) => page.locator(id).boundingBox()));
  assert.ok(stick && picture && stick.x < 20 && stick.x + stick.width <= picture.x);
});

test("a diagonal gives the nearer direction", async (t) => {
  const page = await start(t, { ...PHONE, isMobile: false });
  const { x, y, width } = (await page.locator("#stick").boundingBox()) ?? assert.fail();
  for (const [across, down, key] of /** @type {const} */ ([[0.95, 0.15, "m"], [0.85, 0.05, "q"]])) {
    await page.mouse.move(x + across * width, y + down * width);
    await page.mouse.down();
    await shows(page, `key ${key}`);
    await page.mouse.up();
  }
});

test("Pause can be tapped while the stick is held", async (t) => {
  const page = await start(t, PHONE);
  const touch = await fingers(page);
  await touch("#left");
  await touch("#left", "#pause");
  await touch("#left");
  await reaches(page, "paused");
});

test("a double tap is one action, and Run again asks before it loses a game", async (t) => {
  const page = await start(t, PHONE);
  for (const [id, state] of [["#break", "stopped"], ["#continue", "waiting"]]) {
    await page.waitForSelector("#bar:not(.settling)");
    const { x, y } = (await page.locator(id).boundingBox()) ?? assert.fail();
    await page.touchscreen.tap(x + 20, y + 20);
    await reaches(page, state);
    await page.touchscreen.tap(x + 20, y + 20);
    await page.waitForSelector("#bar:not(.settling)");
    assert.equal(await page.getAttribute("#state", "data-state"), state);
  }
  await tap(page, "Break,Run again");
  await answer(page, "Keep playing");
  await reaches(page, "stopped");
});

test("after the Speed menu is closed the keys are the game's", async (t) => {
  const page = await start(t);
  await page.click("#speed");
  await page.keyboard.press("Escape");
  await page.keyboard.down("ArrowDown");
  await shows(page, "key a");
  assert.equal(await page.inputValue("#speed"), "1");
});

test("steering during a BEEP is not typed into INPUT, and a lone quote is explained", async (t) => {
  const page = await start(t);
  await page.keyboard.press("b", { delay: 300 });
  await page.keyboard.type("zmzm", { delay: 50 });
  await shows(page, 'Name? "L"');
  await page.keyboard.type('a"\n');
  await page.waitForSelector(".notice:has-text('typed twice')");
  await page.keyboard.type('"b\n');
  await shows(page, '[a"b]');
  assert.equal(await page.locator(".notice").count(), 0);
});

test("Break is acknowledged during a long BEEP", async (t) => {
  const page = await start(t);
  await page.keyboard.press("l", { delay: 300 });
  await page.click("#break");
  await page.waitForSelector(".notice:has-text('BREAK takes effect')");
  await page.keyboard.press("F2");
  await reaches(page, "stopped");
});

test("after Continue, PAUSE 0 goes on waiting", async (t) => {
  const page = await start(t);
  await page.click("#break");
  await page.click("#continue");
  await page.waitForSelector("#bar:not(.settling, .after-report)");
  assert.equal(await page.getAttribute("#state", "data-state"), "waiting");
});

test("a tap on the picture is not a letter for a game that wants one", async (t) => {
  const listing = '10 DIM a(26): PRINT "letter?": PAUSE 0: LET a(CODE INKEY$-96)=1: PRINT "taken"';
  const page = await open(t, buildPage(write("letter.bas", listing)), { device: PHONE });
  await shows(page, "letter?");
  await page.tap("#show-keys");
  await page.tap("#picture");
  await tap(page, "C");
  await shows(page, "taken");
});
