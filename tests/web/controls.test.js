// The keyboard, the gamepad and the on-screen keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, answer, fingers, open, reaches, shows, tap } from "./harness.js";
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

test("typing reaches INPUT, Ctrl is SYMBOL SHIFT, and the browser keeps its other shortcuts", async (t) => {
  const page = await open(t, built);
  await page.click("#mute");
  await page.keyboard.type("A /x");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Meta+c");
  await page.keyboard.press("Control+p");
  await page.keyboard.type("z\n");
  await shows(page, 'said A /"z');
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
  await tap(page, "CAPS SHIFT,H,I,X,DELETE,SYM SHIFT,1,2,ENTER");
  await shows(page, "said Hi!2");

  await goToJoystick(page);
  const touch = await fingers(page);
  await touch("#down", "#fire");
  await hold(page);
  await touch();
  await shows(page, "stick 2 let go");
});

test("a held CAPS SHIFT ends when it is let go", async (t) => {
  const page = await open(t, built, { device: PHONE });
  const [touch, shift] = [await fingers(page), ".key:text('CAPS SHIFT')"];
  await touch(shift);
  for (const letter of "ABB") {
    await touch(shift, `.key[aria-label=${letter}]`);
    await touch(shift);
  }
  await touch();
  await tap(page, "D,ENTER");
  await shows(page, "said ABBd");
});

test("on screen, CAPS SHIFT makes digits edit, and a held DELETE repeats", async (t) => {
  const page = await open(t, built, { device: PHONE });
  await tap(page, "A,C,X,CAPS SHIFT,0,CAPS SHIFT,5,B,ENTER");
  await shows(page, "said abc");
  await page.keyboard.type("wrong");
  await shows(page, "wrong");
  const touch = await fingers(page);
  await touch("#delete");
  await shows(page, "Say? L");
  await touch();
});

test("a ZX81's answer can hold a quote, and SHIFT with 0 rubs out", async (t) => {
  const zx81 = buildPage(write("quote.bas", '10 INPUT A$\n20 PRINT "SAID ";A$'), "--machine=zx81");
  const page = await open(t, zx81, { device: PHONE });
  await reaches(page, "waiting");
  await tap(page, "A,SHIFT,P,X,SHIFT,0,B,ENTER");
  await shows(page, 'SAID A"B');
});

test("keys are ignored while it is paused, and the status says so", async (t) => {
  const page = await open(t, built, { device: PHONE });
  await shows(page, "Say?");
  await tap(page, "A,Pause,X,ENTER");
  await page.keyboard.type("y");
  assert.equal(await page.textContent("#state"), "Paused");
  await tap(page, "Paused,B,ENTER");
  await shows(page, "said ab");
});

test("the keyboard alone reaches the toolbar, Pause and the lines of the source", async (t) => {
  const page = await open(t, built);
  const goBackTo = async (/** @type {string} */ id) => {
    for (let presses = 0; (await page.locator(`#${id}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 12, `#${id} cannot be reached`);
      await page.keyboard.press("Shift+Tab");
    }
    await page.keyboard.press("Enter");
  };
  await page.focus("#screen");
  await page.keyboard.press("F4");
  await reaches(page, "paused");
  await goBackTo("pause");
  await reaches(page, "waiting");
  await goBackTo("source-tab");
  for (const key of ["Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await page.getAttribute("#basic .chosen", "data-line"), "0:20");
  assert.ok((await page.locator("#rust .chosen").count()) > 0);
});

test("the joystick gives the keys that the build, the address or the player names", async (t) => {
  const listing = '10 PRINT "ready": PAUSE 0\n20 PRINT INKEY$;IN 31: PAUSE 0: GO TO 20';
  const letters = buildPage(write("letters.bas", listing), "--joystick=QAOPM");
  const page = await open(t, letters, { settings: "keys" });
  await shows(page, "ready");
  await page.keyboard.down("ArrowUp");
  await shows(page, "q8");
  await page.keyboard.up("ArrowUp");
  await page.click("#set-stick");
  await page.getByRole("combobox", { name: "Left" }).selectOption("Z");
  await page.getByRole("combobox", { name: "Fire" }).selectOption("SPACE");
  await answer(page, "Use these");
  await page.waitForSelector("#fire-key:text('SPACE')", { state: "attached" });
  await page.keyboard.down("ArrowLeft");
  await shows(page, "z2");
  await page.reload();
  await page.waitForSelector("#arrow-keys:text('Z A Q P')", { state: "attached" });

  const other = await open(t, letters, { settings: "joystick=IKJLZ" });
  await shows(other, "ready");
  await other.keyboard.down("Tab");
  await shows(other, "z16");
});
