// `bas2rs site`: the index, playing from it, and building again.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, answer, downloaded, reaches, shows, tap, visit } from "./harness.js";
import { bas2rs, buildSite, folder, write } from "./tools.js";

const HOSTILE = `<img src=x onerror='window.ran=1'> "{{script}}" #?%41&amp;`;
const SAVER = `INPUT "Save? ";s: DIM h(1): IF s THEN SAVE "best" DATA h(): PRINT "kept": STOP\n30 LOAD "best" DATA h()`;

write("archive/one/game.bas", `10 REM The first saver\n20 ${SAVER}`);
write("archive/two/game.bas", `# machine: ts2068\n10 REM The other saver\n20 ${SAVER}`);
write("archive/Star_Field (1982)(Nobody).bas", '# machine: zx81\n10 INPUT N\n20 PRINT "STARS ";N');
write(`archive/${HOSTILE}.bas`, '10 REM a remark that ends the page <i>\n20 PRINT "hostile"');
write("archive/<i>broken.bas", "10 PRINT (1");
write("archive/notes.txt", "These are only notes.");
const [archive, site] = [join(folder, "archive"), join(folder, "archive", "site")];
const build = () => buildSite(archive, site, "--title", "<i>Ours");
const summary = build();
const index = pathToFileURL(join(site, "index.html")).href;

/** @param {import("./harness.js").Page} page */
const titles = (page) => page.locator("#programs h2:visible").allTextContents();

test("the index has each program with its picture, and no failure", async (t) => {
  assert.match(summary, /^4 programs to play .*; 1 failed; 0 unchanged/);
  const page = await visit(t, index);
  assert.deepEqual(await titles(page), [HOSTILE, "game", "game", "Star Field"]);
  await page.waitForFunction(() => [...document.images].filter((one) => one.naturalWidth === 320).length === 4);
  assert.doesNotMatch(await page.content(), /broken/);
  assert.ok(!(await page.content()).includes(folder));
});

test("a search and a machine narrow it, and are still there after Back", async (t) => {
  const page = await visit(t, index);
  await page.fill("#search", "SAVER other");
  assert.deepEqual(await page.locator(".origin:visible").allTextContents(), ["game.bas"]);
  await page.click("label:has-text('ZX81')");
  assert.equal(await page.textContent("#found"), "No programs found");
  await page.fill("#search", "star-field");
  await page.click("#programs li:visible :text('Source')");
  await page.waitForSelector("#rust div");
  await page.goBack();
  assert.deepEqual(await titles(page), ["Star Field"]);
});

test("a machine is found by its short name, and not by a part of its long one", async (t) => {
  const page = await visit(t, index);
  for (const [search, found] of [["ts2068", "1 program"], ["time", "No programs"], ["???", "No programs"], ["#?", "1 program"]]) {
    await page.fill("#search", search);
    assert.equal(await page.textContent("#found"), `${found} found`);
  }
});

test("a phone shows whole titles, and links that a finger can hit", async (t) => {
  const page = await visit(t, index, { device: PHONE });
  assert.ok(await page.locator("#programs h2").evaluateAll((all) => all.every((one) => one.scrollWidth <= one.clientWidth)));
  for (const link of await page.locator(".links a").all()) {
    const { width, height } = (await link.boundingBox()) ?? assert.fail();
    assert.ok(Math.min(width, height) >= 44);
  }
});

test("a game's arrow asks before it leaves, and leads back to the same search", async (t) => {
  const page = await visit(t, index);
  await page.fill("#search", "star");
  await page.click("li:visible .play");
  await page.click("#start");
  await reaches(page, "waiting");
  await page.click("#home");
  await answer(page, "Keep playing");
  await page.click("#home");
  await answer(page, "Leave");
  await page.waitForSelector("#found:text('1 program found')");
  assert.equal(await page.inputValue("#search"), "star");
});

test("on file:// a ZX81's Tape link is a download", async (t) => {
  const page = await visit(t, index);
  const { name, bytes } = await downloaded(page, "li:has-text('Star Field') .tape");
  assert.match(String(bas2rs(["list", write(name, bytes)])), /20 PRINT "STARS ";N/);
});

test("a hostile name and remark stay text, and their links work", async (t) => {
  const page = await visit(t, index);
  assert.deepEqual([await page.title(), await page.locator("i, img[src=x]").count()], ["<i>Ours", 0]);
  assert.equal(await page.textContent(".remark"), "a remark that ends the page <i>");
  await page.click(".play");
  await page.click("#start");
  await shows(page, "hostile");
  assert.deepEqual([await page.title(), await page.evaluate(() => "ran" in window)], [HOSTILE, false]);
});

test("from a static host at any path, a phone plays a program and downloads its tape", async (t) => {
  const server = createServer(({ url = "" }, response) => {
    const file = join(site, url.replace("/far/down/", "").split("?")[0]);
    response.setHeader("content-type", file.endsWith(".html") ? "text/html" : "application/octet-stream");
    response.end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const page = await visit(t, `http://127.0.0.1:${port}/far/down/index.html`, { device: PHONE });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await page.tap(".play:has-text('Star Field')");
  await page.tap("#start");
  await reaches(page, "waiting");
  await tap(page, "7,ENTER");
  await shows(page, "STARS 7");
  await page.tap("#home");
  const { name, bytes } = await downloaded(page, "li:has-text('Star Field') :text('Tape')");
  assert.match(String(bas2rs(["list", write(name, bytes)])), /20 PRINT "STARS ";N/);
});

test("one program's saves never reach another", async (t) => {
  const page = await visit(t, index);
  for (const [remark, keys, result] of [["first", "1\n", "Start tape"], ["other", "0\n", "Tape loading error"], ["first", "0\n", "0 OK"]]) {
    await page.click(`li:has-text('${remark} saver') .play`);
    await page.click("#start");
    await shows(page, "Save?");
    await page.keyboard.type(keys);
    await shows(page, result);
    await page.keyboard.press("x");
    await shows(page, /\d:\d/);
    await page.click("#home");
    if (await page.isVisible("dialog")) await answer(page, "Leave");
  }
});

test("a second run builds only what changed, and removes only its own", () => {
  const folderOf = (/** @type {string} */ name) =>
    join(site, "programs", readdirSync(join(site, "programs")).find((one) => one.startsWith(name)) ?? "");
  const [stars, game] = [folderOf("star"), folderOf("game")];
  const built = statSync(join(game, "index.html")).mtimeMs;
  assert.match(build(), /1 failed; 4 unchanged/);

  const kept = write("archive/site/CNAME", "the owner's");
  rmSync(join(archive, "Star_Field (1982)(Nobody).bas"));
  write("archive/<i>broken.bas", "10 REM");
  assert.match(build(), /^4 programs .*; 0 failed; 3 unchanged/);
  assert.deepEqual([existsSync(stars), existsSync(kept)], [false, true]);
  assert.equal(statSync(join(game, "index.html")).mtimeMs, built);
});
