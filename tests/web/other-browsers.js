// Plays, saves and reloads a page in Firefox and in WebKitGTK, through WebDriver. It needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { buildPage, write } from "./tools.js";

const ENTER = "\uE007";
const TRIES = 300;
const BROWSERS = [
  { name: "Firefox", driver: process.env.GECKODRIVER ?? "geckodriver", wanted: { "moz:firefoxOptions": { args: ["-headless"] } } },
  { name: "WebKitGTK", driver: "WebKitWebDriver", wanted: {} },
];
const listing = `10 DIM h(1): INPUT "Score? ";h(1): IF h(1) THEN SAVE "best" DATA h(): PRINT "kept": STOP
20 LOAD "best" DATA h(): PRINT "best ";h(1)`;
const page = `${pathToFileURL(buildPage(write("best.bas", listing))).href}#autostart&mute&speed=max`;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {() => Promise<unknown>} holds
 * @param {string} complaint
 */
async function until(holds, complaint) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < TRIES, complaint);
    await sleep(100);
  }
}

for (const { name, driver, wanted } of BROWSERS) {
  test(`${name} plays a page, saves, and loads after a reload`, async (t) => {
    const port = await freePort();
    const server = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    let address = `http://127.0.0.1:${port}`;
    t.after(async () => {
      await fetch(address, { method: "DELETE" }).catch(() => {});
      server.kill();
    });
    /** @type {(path: string, body: object) => Promise<any>} */
    const post = async (path, body) => {
      const response = await fetch(address + path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
      const { value } = await response.json();
      assert.ok(response.ok, value?.message);
      return value;
    };
    const shows = (/** @type {string} */ text) => {
      const script = "return document.getElementById('screen-text').textContent";
      return until(async () => (await post("/execute/sync", { script, args: [] })).includes(text), `no "${text}"`);
    };
    const type = (/** @type {string} */ keys) => {
      const actions = [...keys].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
      return post("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    };

    await until(() => fetch(`${address}/status`).catch(() => false), `${driver} did not start`);
    address += `/session/${(await post("/session", { capabilities: { alwaysMatch: wanted } })).sessionId}`;
    await post("/url", { url: page });
    await shows("Score?");
    await type(`42${ENTER}`);
    await shows("Start tape");
    await type("x");
    await shows("kept");
    await post("/refresh", {});
    await shows("Score?");
    await type(`0${ENTER}`);
    await shows("best 42");
  });
}
