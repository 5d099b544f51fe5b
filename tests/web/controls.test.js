// The keyboard, the gamepad and the on-screen keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, open, reaches, shows } from "./harness.js";
import { buildPage, write } from "./tools.js";

const built = buildPage(
  write(
    "controls.bas",
    `10 INPUT "Say? "; LINE a$: PRINT "said ";a$: IF a$<>"" THEN GO TO 10
20 IF STICK(1,1)=0 OR STICK(2,1)=0 THEN GO TO 20
30 LET d=STICK(1,1): BORDER 0
40 IF STICK(1,1) OR STICK(2,1) THEN GO TO 40
50 PRINT "stick ";d;" let go"
`,
  ),
);

/** @param {import("./harness.js").Page} page */
async function goToJoystick(page) {
  await page.keyboard.press("Enter");
  await reaches(page, "running");
}

/**
 * Waits until the program has seen what is held down.
 * @param {import("./harness.js").Page} page
 */
const hold = (page) => page.waitForSelector("#screen[style*='--border: #000000']");

test("typing reaches INPUT, and the browser keeps its shortcuts", async (t) => {
  const page = await open(t, built);
  await page.click("#mute");
  await page.keyboard.type("A /x");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+c");
  await page.keyboard.type("z\n");
  await shows(page, "said A /z");
  assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.locator("#screen:focus").count(), 0);
});

test("arrows and Tab are the joystick, and come up when the window loses focus", async (t) => {
  const page = await open(t, built);
  await goToJoystick(page);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("Tab");
  await hold(page);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await shows(page, "stick 4 let go");
});

test("a gamepad is the joystick", async (t) => {
  const page = await open(t, built);
  await goToJoystick(page);
  await page.evaluate(() => {
    const pad = { axes: [0.9, -0.8], buttons: [{ pressed: true }] };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
    dispatchEvent(new Event("gamepadconnected"));
  });
  await hold(page);
  await page.evaluate(() => void Object.assign(navigator, { getGamepads: () => [null, null] }));
  await shows(page, "stick 9 let go");
});

test("a phone's keys type, and two thumbs work its joystick", async (t) => {
  const page = await open(t, built, { device: PHONE });
  for (const name of "CAPS SHIFT,H,I,X,DELETE,SYM SHIFT,1,2,ENTER".split(",")) {
    await page.getByRole("button", { name, exact: true }).tap();
  }
  await shows(page, "said Hi!2");

  await goToJoystick(page);
  const thumb = async (/** @type {string} */ selector) => {
    const box = (await page.locator(selector).boundingBox()) ?? assert.fail();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const touchPoints = [
    { id: 0, ...(await thumb("#down")) },
    { id: 1, ...(await thumb("#fire")) },
  ];
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await hold(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(page, "stick 2 let go");
});

for (const [width, height] of [
  [375, 553],
  [360, 640],
  [390, 664],
  [844, 340],
]) {
  test(`on a phone of ${width} by ${height} all is in view, in whole pixels`, async (t) => {
    const page = await open(t, built, { device: { ...PHONE, viewport: { width, height } } });
    await shows(page, "Say?");
    const boxes = await page
      .locator("#picture, button:visible")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const isOutside = (/** @type {DOMRect} */ box) =>
      box.left < 0 || box.top < 0 || box.right > width || box.bottom > height;
    assert.deepEqual(boxes.filter(isOutside), []);
    const thumbs = await page.locator("#deck button").evaluateAll((all) => all.map((one) => one.clientHeight));
    assert.ok(Math.min(...thumbs) >= 24, "a key is too small to touch");
    const picture = (await page.locator("#picture").boundingBox()) ?? assert.fail();
    assert.equal(Math.round(picture.width * PHONE.deviceScaleFactor) % 256, 0);
  });
}
