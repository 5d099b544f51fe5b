// The Source tab: the BASIC beside its Rust, linked by the comments that quote each line.

import { create, element } from "./document.js";

// The name of a group is the class of what it matches.
const RUST_TOKENS = new RegExp(
  [
    String.raw`(?<comment>//.*)`,
    String.raw`(?<string>b?"(?:\\.|[^"\\])*"|b?'(?:\\.[^']*|[^'\\])')`,
    String.raw`(?<keyword>\b(?:as|break|const|continue|else|false|fn|for|if|impl|in|let|loop|match|mod|mut|pub|return|static|struct|true|use|while)\b)`,
    String.raw`(?<number>\b\d\w*(?:\.\d\w*)?)`,
    String.raw`(?<call>\b[a-z_]\w*!?(?=\())`,
  ].join("|"),
  "g",
);
const QUOTED_LINE = /^\s*\/\/\/? +(\d+)(?: |$)/;
/** Each later program of a tape is a module. */
const NEXT_PROGRAM = /^mod program_\d+ /;

/** @typedef {[name: string, lines: string[]]} Listing */
/** @typedef {{ basic: Listing[], rust: string, keywords: string[] }} Source */

/** @param {string[]} keywords */
function basicTokens(keywords) {
  const words = keywords.filter((word) => /^[A-Z]/.test(word)).sort((a, b) => b.length - a.length);
  const patterns = words.map((word) => word.replace("$", "\\$").replace(/\w$/, "$&\\b"));
  return new RegExp(
    [
      String.raw`(?<label>^ *\d+)`,
      String.raw`(?<comment>\bREM\b.*)`,
      String.raw`(?<string>"[^"]*"?)`,
      String.raw`(?<keyword>\b(?:${patterns.join("|")}))`,
      String.raw`(?<number>\b\d[\d.]*|\.\d+)`,
    ].join("|"),
    "g",
  );
}

/**
 * @param {string} text
 * @param {RegExp} tokens
 * @param {string | undefined} line The BASIC line that it is or came from, as PROGRAM:NUMBER.
 */
function codeRow(text, tokens, line) {
  const row = create("div");
  let done = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(tokens)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    row.append(text.slice(done, index), create("span", token, kind));
    done = index + token.length;
  }
  row.append(text.slice(done));
  if (line) row.dataset.line = line;
  return row;
}

/**
 * Marks a line in both panes, and brings it level in the one that was not clicked.
 * @param {HTMLElement} clicked
 * @param {HTMLElement} pane
 * @param {HTMLElement} other
 */
function chooseLine(clicked, pane, other) {
  const source = element("source");
  const sameLine = `[data-line="${clicked.dataset.line}"]`;
  for (const row of source.querySelectorAll(".chosen")) row.classList.remove("chosen");
  for (const row of source.querySelectorAll(sameLine)) row.classList.add("chosen");
  const match = other.querySelector(sameLine);
  if (!(match instanceof HTMLElement)) return;
  const level = Math.min(clicked.offsetTop - pane.scrollTop, other.clientHeight * 0.6);
  other.scrollTop = match.offsetTop - Math.max(level, 0);
}

/**
 * @param {Listing[]} programs
 * @param {RegExp} tokens
 */
function* basicRows(programs, tokens) {
  for (const [program, [name, lines]] of programs.entries()) {
    if (programs.length > 1) yield create("h3", name);
    for (const text of lines) {
      const number = String(parseInt(text));
      const aligned = number.padStart(4) + text.trimStart().slice(number.length);
      yield codeRow(aligned, tokens, `${program}:${number}`);
    }
  }
}

/** @param {string} rust */
function* rustRows(rust) {
  /** @type {string | undefined} */
  let line;
  let [program, depth] = [0, 0];
  for (const text of rust.trimEnd().split("\n")) {
    const [quoted, indent] = [QUOTED_LINE.exec(text), text.search(/\S|$/)];
    if (NEXT_PROGRAM.test(text)) program += 1;
    if (quoted) [line, depth] = [`${program}:${quoted[1]}`, indent];
    else if (indent < depth || text === "") line = undefined;
    const row = codeRow(text, RUST_TOKENS, line);
    row.style.setProperty("--indent", String(indent));
    yield row;
  }
}

/** @param {Source} source */
export function showSource({ basic, rust, keywords }) {
  const [basicPane, rustPane] = [element("basic"), element("rust")];
  for (const row of basicRows(basic, basicTokens(keywords))) basicPane.append(row);
  for (const row of rustRows(rust)) rustPane.append(row);
  for (const [pane, other] of [
    [basicPane, rustPane],
    [rustPane, basicPane],
  ]) {
    pane.addEventListener("click", ({ target }) => {
      const row = target instanceof Element && target.closest("[data-line]");
      if (row instanceof HTMLElement) chooseLine(row, pane, other);
    });
  }
}
