// `bas2rs site`: what its files give away, and what a rebuild keeps.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, gunzipSync } from "node:zlib";
import { COMMAND, ROOT, WASM_PATH, buildSite, folder, write } from "./tools.js";

const RELEASE = join(ROOT, "tests", "released", "770656b");
const OPTIONS = { cwd: folder, env: { ...process.env, PATH: WASM_PATH } };

/** @param {string} name The test's own folder, which has `archive` and `site`. */
const build = (name) => buildSite(join(folder, name, "archive"), join(folder, name, "site"));

/** @param {string} name */
const programs = (name) => readdirSync(join(folder, name, "site", "programs")).sort();

/**
 * The path and content of each file of a site, hidden or not.
 * @param {string} name
 */
function files(name) {
  const site = join(folder, name, "site");
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).sort();
  const inFiles = paths.filter((path) => statSync(join(site, path)).isFile());
  return Object.fromEntries(inFiles.map((path) => [path, readFileSync(join(site, path), "latin1")]));
}

/**
 * All that a visitor could read, with what the pages pack unpacked.
 * @param {string} name
 */
function everything(name) {
  const text = JSON.stringify([programs(name), files(name)]);
  const packed = text.match(/H4sI[\w+/=]{100,}/g) ?? [];
  return text + packed.map((one) => gunzipSync(Buffer.from(one, "base64")).toString("latin1")).join();
}

/**
 * A zip whose members are stored.
 * @param {Record<string, string>} members
 */
function zip(members) {
  /** @param {number} length @param {number} value */
  const field = (length, value) => Buffer.from(Array.from({ length }, (_, i) => Math.floor(value / 256 ** i) % 256));
  let [body, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, text] of Object.entries(members)) {
    const sizes = [field(4, crc32(text)), field(4, text.length), field(4, text.length), field(4, name.length)];
    const head = Buffer.concat([field(10, 20), ...sizes]);
    const place = [field(10, 0), field(4, body.length), Buffer.from(name)];
    directory = Buffer.concat([directory, Buffer.from("PK\x01\x02\x14\x00"), head, ...place]);
    body = Buffer.concat([body, Buffer.from("PK\x03\x04"), head, Buffer.from(name + text)]);
  }
  const count = field(2, Object.keys(members).length);
  const end = [field(4, 0), count, count, field(4, directory.length), field(6, body.length)];
  return Buffer.concat([body, directory, Buffer.from("PK\x05\x06"), ...end]);
}

test("a site holds the programs and their files' names, and only the owner hears of the rest", () => {
  write("leaks/quokka-archive/quokka-folder/game.bas", '# from /home/quokka\n10 PRINT "wombat"');
  write("leaks/quokka-archive/quokka-folder/game.bas~", '10 PRINT "quokka"');
  write("leaks/quokka-archive/page.txt", '# Quokka\nAsk the quokka.\n\n10 PRINT "wombat"\n');
  write("leaks/quokka-archive/quokka-broken.bas", "10 PRINT quokka(");
  write("leaks/quokka-archive/todo.txt", "10 print quokka\n20 go to the quokka");
  const members = { "quokka/game.bas": '10 PRINT "wombat"', "backup/game.bas": '10 PRINT "quokka"' };
  write("leaks/quokka-archive/pack.zip", zip(members));
  const run = spawnSync(COMMAND, ["site", "leaks/quokka-archive", "-o", "leaks/site"], OPTIONS);
  assert.match(String(run.stdout), /^3 programs .*; 1 failed/, String(run.stderr));
  assert.match(String(run.stderr), /quokka-broken.bas: line 10: /);
  assert.match(String(run.stderr), /pack.zip, program 2: left out/);
  const published = everything("leaks");
  assert.ok(published.includes('PRINT \\"wombat'));
  assert.deepEqual(published.match(/.{0,40}(quokka|todo\.txt).{0,40}/gi), null);
});

test("a picture is taken without the owner's ROM", () => {
  write("rom/archive/game.bas", '# machine: spectrum\n10 PRINT "wombat"');
  write("rom/roms/48.rom", Buffer.alloc(16384, 0x55));
  const pictures = ["", join(folder, "rom", "roms")].map((roms) => {
    rmSync(join(folder, "rom", "site"), { recursive: true, force: true });
    spawnSync(COMMAND, ["site", "rom/archive", "-o", "rom/site"], { ...OPTIONS, env: { ...OPTIONS.env, BAS2RS_ROMS: roms } });
    return readFileSync(join(folder, "rom", "site", "programs", programs("rom")[0], "picture.png"));
  });
  assert.deepEqual(pictures[0], pictures[1]);
});

test("a rebuild on a full disk leaves the old site", () => {
  write("full/archive/game.bas", '10 PRINT "wombat"');
  build("full");
  const before = files("full");
  // With another flag the page cannot be written. With another listing the compiler fails first.
  for (const [listing, flag] of [['10 PRINT "wombat"', "--lenient"], [`10 PRINT ${Date.now()}`, ""]]) {
    write("full/archive/game.bas", listing);
    const script = `trap '' XFSZ; ulimit -f 100; exec "$0" site full/archive -o full/site ${flag}`;
    const run = spawnSync("sh", ["-c", script, COMMAND], OPTIONS);
    assert.equal(run.status, 1, String(run.stderr));
    assert.match(String(run.stderr), flag ? /cannot write .*index.html/ : /keeps the earlier version of 1 program/);
    assert.deepEqual(files("full"), before);
  }
});

test("a removed program's page goes even after a killed build, and the owner's folders stay", async () => {
  write("killed/archive/quokka.bas", '10 PRINT "wombat"');
  write("killed/archive/second.bas", '10 PRINT "wombat"');
  build("killed");
  const inSite = (/** @type {string[]} */ ...path) => join(folder, "killed", "site", "programs", ...path);
  const [first, second] = programs("killed");
  cpSync(inSite(second), inSite("mine"), { recursive: true });
  // As a run leaves it that is killed between the page and its entry.
  rmSync(inSite(first, ".entry.json"));
  rmSync(join(folder, "killed", "archive", "quokka.bas"));

  for (const name of ["a", "b", "c", "d"]) write(`killed/archive/new/${name}.bas`, '10 PRINT "wombat"');
  const run = spawn(COMMAND, ["site", "killed/archive", "-o", "killed/site"], OPTIONS);
  run.stderr.on("data", (said) => String(said).includes("/4 new/") && run.kill("SIGKILL"));
  await once(run, "exit");
  assert.ok(!everything("killed").includes("quokka"));

  rmSync(join(folder, "killed", "archive", "new"), { recursive: true });
  build("killed");
  assert.deepEqual(programs("killed"), ["mine", second]);
  assert.deepEqual(readdirSync(inSite("mine")), readdirSync(inSite(second)));
  const top = [".bas2rs-archive", ".bas2rs-site", "index.html", "programs"];
  assert.deepEqual(readdirSync(inSite("..")).sort(), top);
});

test("the site of release 770656b is taken for our own, and its program keeps its address", () => {
  cpSync(RELEASE, join(folder, "released"), { recursive: true });
  const inSite = (/** @type {string[]} */ ...path) => join(folder, "released", "site", "programs", ...path);
  // The owner's copy, a killed run's page, and a failure, each as that release left them.
  for (const name of ["mine", "climb-00000000"]) cpSync(inSite("climb-72e31eff"), inSite(name), { recursive: true });
  rmSync(inSite("climb-00000000", ".entry.json"));
  const failure = { digest: 1, programs_in_file: 1, origin: "quokka/todo.txt", outcome: { Refused: "quokka" } };
  const code = crc32(failure.origin).toString(16).padStart(8, "0");
  write(`released/site/programs/todo-${code}/.entry.json`, JSON.stringify(failure));

  assert.match(build("released"), /^1 program to play .*; 0 failed; 0 unchanged/);
  assert.deepEqual(programs("released"), ["climb-72e31eff", "mine"]);
  assert.ok(existsSync(inSite("mine", "index.html")));
  assert.ok(files("released")["index.html"].includes('href="programs/climb-72e31eff/index.html"'));
  assert.match(build("released"), /1 unchanged/);
});

test("a page's default name replaces our own pages of any release, but not an edited one", () => {
  write("named/game.bas", '10 PRINT "wombat"');
  const [page, options] = [join(folder, "named", "game.html"), { ...OPTIONS, cwd: join(folder, "named") }];
  const status = () => spawnSync(COMMAND, ["build", "game.bas", "--web"], options).status;
  cpSync(join(RELEASE, "site", "programs", "climb-72e31eff", "index.html"), page);
  assert.deepEqual([status(), status()], [0, 0]);
  write("named/game.html", readFileSync(page, "utf8").replace("</body>", "<p>Mine</p></body>"));
  assert.equal(status(), 1);
});
