// Taking saved games in and out in other forms than a single tape.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { downloaded, open } from "./harness.js";
import { bas2rs, buildPage, folder, write } from "./tools.js";

for (const [machine, ending] of [["spectrum", "tap"], ["zx81", "p"]]) {
  test(`a .tzx is taken on the ${machine}, and all the saves download as one zip`, async (t) => {
    const program = write(`${machine}.bas`, `# machine: ${machine}\n10 PRINT "KEPT"`);
    const tzx = join(folder, `${machine}.tzx`);
    bas2rs(["list", program, "-o", tzx]);
    const page = await open(t, buildPage(program));
    await page.click("#files-tab");
    await page.setInputFiles("#tape-chooser", tzx);
    await page.waitForSelector(`#tapes b:text('${machine}.${ending}')`);
    const { name, bytes } = await downloaded(page, "#download-saves");
    assert.match(String(bas2rs(["list", write(name, bytes)])), /10 PRINT "KEPT"/);
  });
}
