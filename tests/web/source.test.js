// The Source tab, and text that tries to be markup.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, eventually, open, shows } from "./harness.js";
import { SNICKERS, bas2rs, buildPage, folder, write } from "./tools.js";

const MARKUP = "</script><script>window.ran=1</script><img src=x onerror='window.ran=1'><!--";
/** As much as a tape's ten letters allow. */
const NAME = "</title><i";

const listing = write("hostile.bas", `10 REM ${MARKUP}\n20 PRINT "${MARKUP}"\n30 LET a=7: PRINT a\n`);

/** The listing as a tape, whose name can hold what a file's cannot. */
function namedTape() {
  bas2rs(["list", listing, "-o", `${folder}/plain.tap`]);
  const tape = readFileSync(`${folder}/plain.tap`);
  tape.write(NAME, 4);
  tape[20] = tape.subarray(2, 20).reduce((parity, byte) => parity ^ byte);
  return write("hostile.tap", tape);
}
const tape = namedTape();
const built = buildPage(tape);

test("a hostile name, REM and string stay text", async (t) => {
  const page = await open(t, built);
  await shows(page, "</script><script>");
  assert.deepEqual([await page.title(), await page.textContent("h1")], [NAME, NAME]);
  await page.click("#source-tab");
  assert.equal(await page.textContent("#basic [data-line='0:10']"), `  10 REM ${MARKUP}`);
  assert.ok((await page.textContent("#rust"))?.includes(`20 PRINT "${MARKUP}"`));
  assert.equal(await page.locator("img, i").count(), 0);
  assert.equal(await page.locator("script").count(), 3);
  assert.equal(await page.evaluate(() => "ran" in window), false);
});

test("the Rust is the game that `emit` gives, and a BASIC line leads to its part", async (t) => {
  const page = await open(t, built);
  await page.click("#source-tab");
  await page.click("#basic [data-line='0:30']");
  const code = (/** @type {string[]} */ rows) => rows.filter((row) => !/^(\/\/ To generate|$)/.test(row));
  const emitted = String(bas2rs(["emit", tape])).split(/^.*\nmod support /m)[0].split("\n");
  assert.deepEqual(code(await page.locator("#rust div").allTextContents()), code(emitted));
  const chosen = await page.locator("#rust .chosen").allTextContents();
  assert.match(chosen[0], /\/\/ 30 LET a=7/);
  assert.ok(chosen.length > 1 && !chosen.join().includes("script"));
});

test("each program of a tape is listed, and leads to its own Rust", async (t) => {
  const parts = [`10 LOAD ""`, `10 PRINT "second part"`].map((line, index) => {
    bas2rs(["list", write(`part${index}.bas`, line), "-o", `${folder}/part${index}.tap`]);
    return readFileSync(`${folder}/part${index}.tap`);
  });
  const page = await open(t, buildPage(write("parts.tap", Buffer.concat(parts))));
  await page.click("#source-tab");
  await page.click("#basic div:has-text('second part')");
  assert.deepEqual(await page.locator("#basic h3").allTextContents(), ["part0", "part1"]);
  const chosen = (await page.locator("#rust .chosen").allTextContents()).join();
  assert.ok(chosen.includes("second part") && !chosen.includes("LOAD"), chosen);
});

test("at 320 px every row has room to be read, and the chosen line outlasts a turn of the phone", async (t) => {
  const device = { ...PHONE, viewport: { width: 320, height: 568 } };
  const page = await open(t, buildPage(SNICKERS), { device, settings: "source" });
  await page.tap("#basic div:nth-child(120)");
  for (const viewport of [{ width: 568, height: 320 }, device.viewport]) {
    await page.setViewportSize(viewport);
    const room = await page.locator("#rust div").evaluateAll((rows) =>
      rows.map((row) => row.clientWidth - parseFloat(getComputedStyle(row).paddingLeft)),
    );
    assert.ok(Math.min(...room) >= 180, `a row has only ${Math.min(...room)} px`);
    const isInView = (/** @type {HTMLElement} */ pane) => {
      const top = /** @type {HTMLElement} */ (pane.querySelector(".chosen")).offsetTop - pane.scrollTop;
      return top >= 0 && top < pane.clientHeight;
    };
    for (const pane of ["#basic", "#rust"]) {
      await eventually(() => page.locator(pane).evaluate(isInView), `${pane} has lost the line`);
    }
  }
});
