// The page of a crate that bas2rs 0.1.0 exported finds the tapes that its earlier page saved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { forOldRuntime } from "../../transpiler/src/web/page/old-runtime.js";

test("an old runtime's tapes are those of the shelf at its address", () => {
  const tapes = new Map([
    ["bas2rs-2/game/1/best.tap", "a namesake's"],
    ["bas2rs-2/game/2/best.tap", "its own"],
  ]);
  /** @type {Record<string, string>} */
  const answers = {
    name: "game",
    path: "/game.html",
    "bas2rs-2/game": "1\n2",
    "bas2rs-2/game/2": "best.tap",
    "paths bas2rs-2/game/1": "/other.html",
    "paths bas2rs-2/game/2": "/game.html",
  };
  const answer = (/** @type {string} */ question) => answers[question] ?? "";
  /** @type {any} */
  const usual = {
    ask: { page: answer, keysUnder: answer, storedArray: answer, stored: tapes.get.bind(tapes) },
    tell: { saved() {} },
    store: tapes.set.bind(tapes),
  };
  const old = forOldRuntime(usual);
  assert.deepEqual([old.ask.errand(""), old.ask.page("best.tap")], ["best.tap", "its own"]);
  old.store("new.tap", new Uint8Array([1]));
  assert.ok(tapes.has("bas2rs-2/game/2/new.tap"));
});
