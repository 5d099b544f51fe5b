// Waiting, pace, sound and failure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, assertSamePixels, eventually, open, pixels, reaches, shows } from "./harness.js";
import { buildPage, nativeScreen, write } from "./tools.js";

const menu = buildPage(
  write(
    "menu.bas",
    `10 INPUT "Line? ";n: GO TO n
100 GO TO 100
200 LET n=n+1: PRINT AT 0,0;n: GO TO 200
300 FOR i=1 TO 20: PAUSE 60000: NEXT i: PRINT "woke": STOP: PRINT "went on": GO TO 9999
400 BEEP .5,9: STOP
450 SOUND 0,251;7,62;8,15: PAUSE 60: SOUND 8,0: STOP
500 RANDOMIZE USR 4700
600 DEF FN f(x)=1+FN f(x+1)
610 PRINT FN f(0)
700 FOR i=1 TO 30: PRINT "row ";i: NEXT i: STOP
`,
  ),
  "--machine=ts2068",
);

for (const settings of ["", "speed=max"]) {
  test(`an endless loop leaves the page alive, and goes on after BREAK (#${settings})`, async (t) => {
    const page = await open(t, menu, { settings });
    await page.keyboard.type("100\n");
    await reaches(page, "running");
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
    await page.click("#break");
    await shows(page, "BREAK into program, 100:1");
    await page.click("#continue");
    await reaches(page, "running");
    await page.keyboard.press("Escape");
    await page.click("#again");
    await answer(page, "Run again");
    await shows(page, "Line?");
  });
}

test("the break at `scroll?` goes on, and a last STOP offers no Continue", async (t) => {
  const page = await open(t, menu, { settings: "speed=max" });
  await page.keyboard.type("700\n");
  await shows(page, "scroll?");
  await page.keyboard.press("n");
  await shows(page, "CONT repeats");
  await page.click("#continue");
  await shows(page, /row 30[^]*STOP/);
  await reaches(page, "ended");
  assert.ok(await page.isHidden("#continue"));
});

test("Pause holds the program still until it is resumed", async (t) => {
  const page = await open(t, menu, { settings: "speed=max" });
  await page.keyboard.type("200\n");
  await reaches(page, "running");
  await page.click("#pause");
  const held = await pixels(page);
  await page.waitForTimeout(200);
  assert.ok((await pixels(page)).equals(held));
  await page.click("#resume");
  await eventually(async () => !(await pixels(page)).equals(held), "it did not resume");
});

test("the speed can be chosen, and outlasts a restart", async (t) => {
  const page = await open(t, menu, { settings: "speed=3" });
  assert.equal(await page.textContent("#speed-shown"), "3×");
  await page.keyboard.type("300\n");
  await reaches(page, "running");
  await page.selectOption("#speed", "max");
  await shows(page, "woke");
  await page.click("#restart");
  await answer(page, "Restart");
  await shows(page, "Line?");
  assert.equal(await page.textContent("#speed-shown"), "Max");
});

test("a word that is typed on over a report leaves it there, and R by itself does not", async (t) => {
  const page = await open(t, menu);
  await shows(page, "Line?");
  await page.keyboard.type("9999\n");
  await reaches(page, "ended");
  await page.keyboard.type("wrong");
  await page.waitForTimeout(700);
  assert.equal(await page.textContent("#state"), "Finished");
  await page.keyboard.press("r");
  await shows(page, "Line?");
});

test("F2 cuts hours of PAUSE short, and Continue goes on after STOP", async (t) => {
  const page = await open(t, menu);
  await page.keyboard.type("300\n");
  await reaches(page, "running");
  await page.waitForTimeout(500);
  assert.equal(await page.textContent("#state"), "Running");
  await page.keyboard.press("F2");
  await shows(page, "woke");
  assert.equal(await page.inputValue("#speed"), "max");
  await page.click("#continue");
  await shows(page, "went on");
});

/** Runs in the page, and keeps every sample that is played. */
function keepSamples() {
  /** @type {number[]} */
  const heard = [];
  Object.assign(window, { heard });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    heard.push(...(this.buffer?.getChannelData(0) ?? []));
    start.call(this, when);
  };
}

/**
 * Runs a line of the menu, and gives the cycles of sound that the page has played in all.
 * @param {import("./harness.js").Page} page
 * @param {number} line
 */
async function cyclesAfter(page, line) {
  await shows(page, "Line?");
  await page.keyboard.type(String(line), { delay: 150 });
  await page.keyboard.press("Enter");
  await shows(page, "STOP");
  /** @type {number[]} */
  const heard = await page.evaluate("heard");
  return heard.filter((sample, index) => sample > 0 && heard[index - 1] <= 0).length;
}

test("BEEP reaches Web Audio at its pitch and length, unless muted", async (t) => {
  const page = await open(t, menu, { prepare: keepSamples });
  const cycles = await cyclesAfter(page, 400);
  assert.ok(Math.abs(cycles - 220) <= 3, `half a second at 440 Hz had ${cycles} cycles`);
  await page.click("#mute");
  await page.click("#again");
  assert.equal(await cyclesAfter(page, 400), cycles);
});

test("SOUND reaches Web Audio at its pitch and length", async (t) => {
  const cycles = await cyclesAfter(await open(t, menu, { prepare: keepSamples }), 450);
  assert.ok(Math.abs(cycles - 440) <= 20, `a second at 440 Hz had ${cycles} cycles`);
});

test("what cannot be reproduced is explained, and the page can start again", async (t) => {
  const page = await open(t, menu, { settings: "speed=fast" });
  await page.waitForSelector(".notice:has-text('not a possible speed')");
  await page.keyboard.type("500\n");
  await page.waitForSelector(".failure:has-text('line 500')");
  await page.click("#again");
  await reaches(page, "waiting");
});

test("endless recursion runs out of the machine's memory, not the browser's", async (t) => {
  const page = await open(t, menu, { settings: "speed=max" });
  await page.keyboard.type("610\n");
  await shows(page, "Out of memory");
});

test("work that is suspended at every frame gives the native pixels", async (t) => {
  const program = write(
    "work.bas",
    `10 DEF FN s(n)=VAL (("n+"+CHR$ 168+"s(n-1)" AND n>0)+("0" AND n=0))
20 DIM a(30): LET t$="": LET x=.1
30 FOR i=1 TO 30: FOR j=1 TO i: LET x=3.9*x*(1-x): LET a(j)=a(j)+x: NEXT j: GO SUB 100+10*(x>.5): NEXT i
40 PRINT x'a(1)'t$'FN s(30): CIRCLE 180,60,40
50 POKE 40000,11: POKE 40001,120: POKE 40002,177: POKE 40003,32: POKE 40004,251: POKE 40005,201
60 PRINT USR 40000: OUT 255,6: STOP
100 LET t$=t$+CHR$ (64+i): RETURN
110 PLOT i*8,SQR a(i)*50: DRAW 0,9: RETURN
`,
  );
  const page = await open(t, buildPage(program), { settings: "speed=3" });
  await reaches(page, "stopped");
  await assertSamePixels(page, nativeScreen(program));
});
