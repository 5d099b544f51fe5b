// Whose the tapes in the browser's storage are, and those that each release stored.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { answer, downloaded, open, shows, visit } from "./harness.js";
import { ROOT, buildPage, buildSite, folder, write } from "./tools.js";

/** @typedef {import("./harness.js").Page} Page */

const LISTING = `10 INPUT "Score? ";s
20 IF s=0 THEN LOAD "best" DATA h(): PRINT "best ";h(1): STOP
30 DIM h(1): LET h(1)=s: SAVE "best" DATA h(): PRINT "kept"
`;
const first = readFileSync(buildPage(write("first/game.bas", LISTING)));
const edited = readFileSync(buildPage(write("edited/game.bas", LISTING.replace("best ", "top "))));

/**
 * Serves a folder as a static host does, and gives its address.
 * @param {import("node:test").TestContext} t
 * @param {string} root
 */
async function serve(t, root) {
  const server = createServer(({ url = "" }, response) => {
    response.setHeader("content-type", "text/html");
    response.end(readFileSync(join(root, url.endsWith("/") ? `${url}index.html` : url)));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}`;
}

/**
 * @param {Page} page
 * @param {string} address Or a file's path.
 */
async function go(page, address) {
  await page.goto("about:blank");
  await page.goto(`${address.startsWith("http:") ? address : pathToFileURL(address)}#autostart`);
}

/** @type {(page: Page, address: string, score: number) => Promise<void>} */
async function saves(page, address, score) {
  await go(page, address);
  await shows(page, "Score?");
  await page.keyboard.type(`${score}\n`);
  await shows(page, "Start tape");
  await page.keyboard.press("x");
  await shows(page, "kept");
}

/** @type {(page: Page, address: string, result: string) => Promise<void>} */
async function loads(page, address, result) {
  await go(page, address);
  await shows(page, "Score?");
  await page.keyboard.type("0\n");
  await shows(page, result);
}

test("namesakes never meet, and a page that is edited or moved keeps its tapes", async (t) => {
  const here = write("a/game.html", first);
  const page = await open(t, here);
  await saves(page, here, 1234);
  await loads(page, write("b/game.html", edited), "Tape loading error");
  await page.click("#files-tab");
  assert.equal(await page.textContent("#other-tapes b"), "best.tap");
  await loads(page, write("moved.html", first), "best 1234");
  await loads(page, write("a/game.html", edited), "top 1234");
  copyFileSync(buildPage(write("c/game.bas", `10 INPUT "Score? ";n\n20 LOAD "best" DATA b()`)), here);
  await loads(page, here, "Tape loading error");
});

test("two pages that began as copies keep their own scores", async (t) => {
  const [one, other] = [write("one.html", first), write("other.html", first)];
  const page = await open(t, one);
  await saves(page, one, 11);
  await loads(page, other, "best 11");
  await saves(page, write("other.html", edited), 22);
  await loads(page, one, "best 11");
  await saves(page, one, 33);
  await loads(page, other, "top 22");
});

test("after an edit, what was saved at X/index.html is found at X/", async (t) => {
  write("served/x/index.html", first);
  const host = await serve(t, join(folder, "served"));
  const page = await visit(t, `${host}/x/index.html`);
  await saves(page, `${host}/x/index.html`, 44);
  write("served/x/index.html", edited);
  await loads(page, `${host}/x/`, "top 44");
});

test("the tapes that release 187bcd2 stored are found whole, and stay as they were", async (t) => {
  const released = join(ROOT, "tests", "released", "187bcd2");
  const stored = JSON.parse(readFileSync(join(released, "local-storage.json"), "utf8"));
  const page = await open(t, buildPage(write("old/scores.bas", readFileSync(join(released, "scores.bas")))));
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await page.reload();
  await shows(page, "2 loads");
  await page.keyboard.type("2\n");
  await shows(page, "0 OK");
  const screen = readFileSync(join(released, "scores.screen"), "utf8");
  assert.equal(await page.textContent("#screen-text"), screen);

  await page.click("#files-tab");
  for (const name of ["hi%2Fscore.tap", "names.tap"]) {
    const { bytes } = await downloaded(page, `#tapes li:has-text('${name}') :text('Download')`);
    assert.deepEqual(bytes, readFileSync(join(released, "tapes", name)));
  }
  await page.click("#tapes :text('Delete')");
  await answer(page, "Delete");
  await page.waitForSelector("#tapes li:only-child");
  assert.deepEqual(await page.locator("#tapes b").allTextContents(), ["names.tap"]);
  const kept = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual({ ...kept, ...stored }, kept);
});

test("the site of release 770656b, built again, finds the score that it stored and leaves it as it was", async (t) => {
  const released = join(folder, "770656b");
  cpSync(join(ROOT, "tests", "released", "770656b"), released, { recursive: true });
  buildSite(join(released, "archive"), join(released, "site"));
  const stored = JSON.parse(readFileSync(join(released, "local-storage.json"), "utf8"));
  const address = `${await serve(t, join(released, "site"))}/programs/climb-72e31eff/`;
  const page = await visit(t, `${address}index.html`, { settings: "autostart" });
  await shows(page, "best 5");
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await page.reload();
  await shows(page, "best 88");

  await page.keyboard.type("99\n");
  await shows(page, "Start tape");
  await page.keyboard.press("x");
  await shows(page, "done");
  await go(page, address);
  await shows(page, "best 99");
  await page.click("#files-tab");
  const { bytes } = await downloaded(page, "#backup-tapes :text('Download')");
  assert.equal(bytes.toString("base64"), stored["bas2rs-2/best/1585332010/best.tap"]);
  const kept = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual({ ...kept, ...stored }, kept);
});
