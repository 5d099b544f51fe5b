// The file that `build --web` writes, and the command when it cannot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { SNICKERS, bas2rs, buildPage, folder, write } from "./tools.js";

test("SNICKERS is a page of at most 500 KB", () => {
  assert.ok(statSync(buildPage(SNICKERS)).size <= 500_000);
});

test("a page names no folder of its author's", () => {
  const page = readFileSync(buildPage(SNICKERS), "utf8");
  const packed = [...page.matchAll(/"application\/gzip">([^<]*)/g)];
  assert.equal(packed.length, 2);
  const parts = packed.map(([, text]) => gunzipSync(Buffer.from(text, "base64")).toString("latin1"));
  assert.ok([page, ...parts].every((text) => !text.includes(join(homedir(), "/"))));
});

test("without the target, the message has the command that adds it, and an old page stays", () => {
  const sysroot = String(execFileSync("rustc", ["--print=sysroot"])).trim();
  const rustc = `#!/bin/sh\nexec "${sysroot}/bin/rustc" --sysroot "${folder}" "$@"\n`;
  chmodSync(write("rustc", rustc), 0o755);
  const [program, page] = [write("new.bas", "10 REM never built"), write("old.html", "old")];
  assert.throws(
    () => bas2rs(["build", program, "--web", "-o", page], folder + delimiter + process.env.PATH),
    { message: /`rustup target add wasm32-unknown-unknown`/ },
  );
  assert.equal(readFileSync(page, "utf8"), "old");
});
