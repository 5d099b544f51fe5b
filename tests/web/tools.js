// Runs bas2rs, the programs that it builds, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const { PATH = "", CARGO_TARGET_DIR = "target", BAS2RS, CHROMIUM, WASM_RUST } = process.env;
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SNICKERS = join(ROOT, "programs", "snickers.bas");
export const WASM_PATH = WASM_RUST ? WASM_RUST + delimiter + PATH : PATH;
export const COMMAND = BAS2RS ?? resolve(ROOT, CARGO_TARGET_DIR, "release", "bas2rs");

export const folder = mkdtempSync(join(tmpdir(), "bas2rs-web-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => PATH.split(delimiter).map((place) => join(place, name)));
  return CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM");
}

export function startChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Gives the new file's path.
 * @param {string} name
 * @param {string | Buffer} content
 */
export function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/**
 * @param {string[]} words
 * @param {string} [path]
 */
export function bas2rs(words, path = PATH) {
  return execFileSync(COMMAND, words, { env: { ...process.env, PATH: path }, stdio: "pipe" });
}

/**
 * Gives the page's path.
 * @param {string} program
 * @param {string[]} flags
 */
export function buildPage(program, ...flags) {
  const output = join(program.startsWith(folder) ? dirname(program) : folder, `${basename(program)}.html`);
  bas2rs(["build", program, "--web", "-o", output, ...flags], WASM_PATH);
  return output;
}

/**
 * Gives the summary that it prints.
 * @param {string} archive
 * @param {string} site
 * @param {string[]} flags
 */
export function buildSite(archive, site, ...flags) {
  return String(bas2rs(["site", archive, "-o", site, ...flags], WASM_PATH));
}

/**
 * Gives the binary's path.
 * @param {string} program
 */
export function buildNative(program) {
  const output = join(folder, `${basename(program)}.native`);
  if (!existsSync(output)) bas2rs(["build", program, "-o", output]);
  return output;
}

/**
 * The last screen of a native headless run, with its border.
 * @param {string} program
 * @param {string[]} flags
 */
export function nativeScreen(program, ...flags) {
  const [binary, picture] = [buildNative(program), join(folder, "native.png")];
  const run = spawnSync(binary, ["--headless", "--screenshot", picture, ...flags], { input: "" });
  assert.doesNotMatch(String(run.stderr), /^error/m);
  return PNG.sync.read(readFileSync(picture));
}
