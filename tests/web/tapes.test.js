// SAVE, LOAD and the printer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answer, downloaded, open, shows } from "./harness.js";
import { ROOT, bas2rs, buildNative, buildPage, folder, nativeScreen, write } from "./tools.js";

const program = write(
  "scores.bas",
  `10 INPUT "Score? ";s
20 IF s=0 THEN LOAD "best" DATA h(): PRINT "best ";h(1): LPRINT "<b>";h(1): STOP
30 DIM h(1): LET h(1)=s: SAVE "best" DATA h(): PRINT "kept"
`,
);
const built = buildPage(program);

/** @param {import("./harness.js").Page} page */
async function save(page, score = 1234) {
  await page.keyboard.type(`${score}\n`);
  await shows(page, "Start tape");
  await page.keyboard.press("x");
  await shows(page, "kept");
}

/** @param {import("./harness.js").Page} page */
async function load(page) {
  await shows(page, "Score?");
  await page.keyboard.type("0\n");
}

test("a saved file is the native one, and LOAD finds it after a reload", async (t) => {
  const page = await open(t, built);
  await save(page);
  const { name, bytes } = await downloaded(page, ".notice :text('Download')");
  nativeScreen(program, "--keys", write("keys", "1234\n"), "--tapes", folder);
  assert.deepEqual([name, bytes], ["best.tap", readFileSync(join(folder, "best.tap"))]);

  await page.reload();
  await load(page);
  await shows(page, "best 1234");
  await page.click("#files-tab");
  assert.deepEqual((await downloaded(page, "#tapes :text('Download')")).bytes, bytes);
  assert.equal(await page.textContent("#paper"), "<b>1234\n");
});

test("a tape can be added and deleted, and a missing one is explained", async (t) => {
  nativeScreen(program, "--keys", write("keys", "77\n"), "--tapes", folder);
  const page = await open(t, built);
  await page.click("#files-tab");
  await page.setInputFiles("#tape-chooser", [join(folder, "best.tap"), program]);
  await page.waitForSelector(".notice:has-text('scores.bas is not a .tap or .tzx file')");
  await page.click("#play-tab");
  await load(page);
  await shows(page, "best 77");

  await page.click("#files-tab");
  await page.click("#tapes :text('Delete')");
  await answer(page, "Delete");
  await page.waitForSelector("#tapes:empty");
  await page.reload();
  await load(page);
  await shows(page, "Tape loading error");
  await page.waitForSelector(".notice:has-text('is not on best.tap')");
});

test("where storage is forbidden, a tape lasts as long as the page", async (t) => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  };
  const page = await open(t, built, { prepare });
  await save(page);
  await page.waitForSelector(".notice:has-text('will not store best.tap')");
  await page.click("#files-tab");
  await page.waitForSelector("#tapes .caution:has-text('Not stored')");
  await page.click("#play-tab");
  await page.click("#restart");
  await load(page);
  await shows(page, "best 1234");
});

/**
 * The tape that a native game saves for this score.
 * @param {number} score
 */
function savedTape(score) {
  const tapes = join(folder, `tapes-${score}`);
  nativeScreen(program, "--keys", write("keys", `${score}\n`), "--tapes", tapes);
  return readFileSync(join(tapes, "best.tap"));
}

test("a second copy of a tape shows what each holds, and asks which to keep", async (t) => {
  const page = await open(t, built);
  await save(page);
  for (const [choice, found] of [["Keep what is stored", "best 1234"], ["Use the new one", "best 55"]]) {
    await page.click("#files-tab");
    await page.setInputFiles("#tape-chooser", write("old scores (1).tap", savedTape(55)));
    await page.waitForSelector("dialog:has-text('Stored: best.tap, with Number array: best')");
    await answer(page, choice);
    if (choice.startsWith("Use")) await page.waitForSelector("#backup-tapes li");
    assert.match((await page.textContent("#tapes")) ?? "", /^best.tapNumber array: best/);
    await page.click("#play-tab");
    await page.click("#again");
    await load(page);
    await shows(page, found);
  }
});

test("an empty, damaged or foreign file is refused with the reason", async (t) => {
  const page = await open(t, built);
  await page.click("#files-tab");
  bas2rs(["list", write("zx.bas", "10 CLS"), "--machine=zx81", "-o", join(folder, "zx.p")]);
  for (const [file, reason] of [
    [write("empty.tap", ""), "empty.tap is empty"],
    [write("junk.tap", "not a tape"), "junk.tap is not a .tap or .tzx file"],
    [write("cut.tap", savedTape(55).subarray(0, -1)), "cut.tap is not a .tap or .tzx file that LOAD can read, or is damaged"],
    [write("header.tap", savedTape(55).subarray(0, 21)), "header.tap is not a .tap or .tzx file that LOAD can read, or is damaged"],
    [join(folder, "zx.p"), "zx.p is a ZX81"],
  ]) {
    await page.setInputFiles("#tape-chooser", file);
    await page.waitForSelector(`.failure:has-text('${reason}')`);
  }
  assert.equal(await page.locator("#tapes li").count(), 0);
});

const retrying = buildPage(
  write(
    "retrying.bas",
    `10 INPUT "Score? ";s: IF s<0 THEN FOR i=1 TO 10005: LPRINT i: NEXT i: GO TO 9999
20 IF s THEN DIM h(1): SAVE "best" DATA h(): PRINT "kept": GO TO 10
30 ON ERR GO TO 40: LOAD "best" DATA h(): PRINT "loaded": LET h(1)=h(1)+1: SAVE "best" DATA h()
40 ON ERR RESET: GO TO 10`,
  ),
);

test("the notice of a failed LOAD goes with a good one, and with a restart", async (t) => {
  const page = await open(t, retrying);
  const notice = page.locator(".notice:has-text('is not on best.tap')");
  await load(page);
  await notice.waitFor();
  await page.click("#restart");
  await answer(page, "Restart");
  await notice.waitFor({ state: "detached" });
  await load(page);
  await notice.waitFor();
  await save(page);
  await load(page);
  await shows(page, "loaded");
  assert.equal(await notice.count(), 0);
});

test("Files says that a printout will not last, and how much of it has gone", async (t) => {
  const page = await open(t, retrying, { settings: "speed=max" });
  await page.keyboard.type("-1\n");
  await shows(page, "0 OK");
  await page.click("#files-tab");
  assert.match((await page.locator("#printer .caution").allInnerTexts()).join(), /reload.*first 5 rows/);
});

test("a recording that LOADs and then SAVEs replays with a warning, unless the tapes are as they were", async (t) => {
  const page = await open(t, retrying, { settings: "record" });
  await page.click("#files-tab");
  await page.setInputFiles("#tape-chooser", write("replay/best.tap", savedTape(55)));
  await page.waitForSelector("#tapes li");
  await page.click("#play-tab");
  await load(page);
  await shows(page, "Start tape");
  await page.keyboard.press("x");
  await shows(page, "Score?");
  await page.click("#files-tab");
  const log = write("retrying.log", (await downloaded(page, "#download-recording")).bytes);
  const flags = ["--replay", log, "--tapes", join(folder, "replay")];
  const replay = () => String(spawnSync(buildNative(join(folder, "retrying.bas")), flags).stderr);
  assert.equal(replay(), "");
  assert.match(replay(), /warning: line 30: LOAD has not found what it found/);
});

test("SAVE keeps the last three earlier saves, and Files brings one back", async (t) => {
  const page = await open(t, built);
  for (const score of [1, 2, 3, 4, 5]) {
    await shows(page, "Score?");
    await save(page, score);
    await page.reload();
  }
  await page.click("#files-tab");
  await page.waitForSelector("#backup-tapes li");
  const names = await page.locator("#backup-tapes b").allTextContents();
  assert.deepEqual(names, ["best.tap.4.bak", "best.tap.3.bak", "best.tap.2.bak"]);
  await page.click("#backup-tapes li:last-child :text('Use')");
  await answer(page, "Use the new one");
  await page.waitForSelector("#backup-tapes :text('best.tap.5.bak')");
  await page.click("#play-tab");
  await load(page);
  await shows(page, "best 2");
});

/**
 * A tape of one byte at 50000.
 * @param {string} name
 * @param {number} byte
 */
function codeTape(name, byte) {
  const block = (/** @type {number[]} */ bytes) => [bytes.length + 1, 0, ...bytes, bytes.reduce((sum, one) => sum ^ one)];
  const header = [0, 3, ...Buffer.from(name.padEnd(10)), 1, 0, 0x50, 0xc3, 0, 0x80];
  return Buffer.from([...block(header), ...block([255, byte])]);
}

test("an added tape of any name replaces a built-in block, and leaves a stored tape's other files", async (t) => {
  const climb = readFileSync(join(ROOT, "tests", "released", "770656b", "archive", "climb.tap"));
  const page = await open(t, buildPage(write("climb.tap", climb)));
  await shows(page, "best 5");
  await page.click("#files-tab");
  await page.setInputFiles("#tape-chooser", write("both.tap", Buffer.concat([codeTape("map", 1), codeTape("best", 61)])));
  await page.waitForSelector("#tapes li");
  await page.reload();
  await shows(page, "best 61");

  await page.click("#files-tab");
  await page.setInputFiles("#tape-chooser", write("mine.tap", codeTape("best", 62)));
  await answer(page, "Use the new one");
  await page.waitForSelector("#tapes :text('mine.tap')");
  const held = await page.locator("#tapes small").allTextContents();
  assert.deepEqual(held, ["Bytes: map (26 bytes)", "Bytes: best (26 bytes)"]);
  await page.reload();
  await shows(page, "best 62");
});

test("a ZX81 finds an added save whatever its file is called", async (t) => {
  const released = join(ROOT, "tests", "released", "187bcd2");
  const listing = readFileSync(join(released, "game.bas"), "utf8").replace("SCORE", "POINTS");
  const page = await open(t, buildPage(write("zx/game.bas", listing)));
  await page.click("#files-tab");
  await page.setInputFiles("#tape-chooser", write("monday.p", readFileSync(join(released, "tapes", "GAME.p"))));
  await page.waitForSelector("#tapes :text('GAME.p')");
  await page.click("#play-tab");
  await page.keyboard.type("2\n");
  await shows(page, "POINTS 777");
});
