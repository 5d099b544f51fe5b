// The Source tab: the BASIC beside its Rust, whose rows `web/source.rs` has paired with the lines.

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

/** @typedef {[name: string, lines: string[]]} Listing */
/** @typedef {[text: string, line: string | null]} RustRow */
/** @typedef {{ basic: Listing[], rust: RustRow[], keywords: string[] }} Source */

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
 * @param {string | null} line The BASIC line that it is or came from, as PROGRAM:NUMBER.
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
 * Marks a line in both panes, and brings it level in the one where it was not chosen.
 * @param {HTMLElement} chosen
 * @param {HTMLElement} pane
 * @param {HTMLElement} other
 */
function chooseLine(chosen, pane, other) {
  const source = element("source");
  const sameLine = `[data-line="${chosen.dataset.line}"]`;
  for (const row of source.querySelectorAll(".chosen")) row.classList.remove("chosen");
  for (const row of source.querySelectorAll(sameLine)) row.classList.add("chosen");
  showChosen(other, Math.min(chosen.offsetTop - pane.scrollTop, other.clientHeight * 0.6));
}

/**
 * @param {HTMLElement} pane
 * @param {number} level How far below the pane's top.
 */
function showChosen(pane, level) {
  const row = pane.querySelector(".chosen");
  if (row instanceof HTMLElement) pane.scrollTop = row.offsetTop - Math.max(level, 0);
}

/**
 * A line is chosen by a click or the arrow keys, and stays in view when the pane changes shape.
 * @param {HTMLElement} pane
 * @param {HTMLElement} other
 */
function listenToPane(pane, other) {
  const rows = /** @type {HTMLElement[]} */ ([...pane.querySelectorAll("[data-line]")]);
  /** @type {HTMLElement | undefined} */
  let latest;
  pane.addEventListener("click", ({ target }) => {
    const row = target instanceof Element && target.closest("[data-line]");
    if (row instanceof HTMLElement) chooseLine((latest = row), pane, other);
  });
  pane.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const isChosen = (/** @type {HTMLElement | undefined} */ row) => row?.classList.contains("chosen");
    const isInSight = (/** @type {HTMLElement} */ row) =>
      row.offsetTop + row.offsetHeight > pane.scrollTop && row.offsetTop < pane.scrollTop + pane.clientHeight;
    const from = [latest, ...rows].find((row) => row && isChosen(row) && isInSight(row));
    const onward = event.key === "ArrowDown" ? rows : [...rows].reverse();
    latest = from ? onward.slice(onward.indexOf(from)).find((row) => !isChosen(row)) : rows.find(isInSight);
    latest?.scrollIntoView({ block: "nearest" });
    if (latest) chooseLine(latest, pane, other);
  });
  new ResizeObserver(() => showChosen(pane, pane.clientHeight / 4)).observe(pane);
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

/** @param {RustRow[]} rows */
function* rustRows(rows) {
  for (const [text, line] of rows) {
    const indent = text.search(/\S|$/);
    const row = codeRow(text.slice(indent), RUST_TOKENS, line);
    row.prepend(create("span", text.slice(0, indent), "indent"));
    row.style.setProperty("--indent", String(indent));
    yield row;
  }
}

/** @param {Source} source */
export function showSource({ basic, rust, keywords }) {
  const [basicPane, rustPane] = [element("basic"), element("rust")];
  for (const row of basicRows(basic, basicTokens(keywords))) basicPane.append(row);
  for (const row of rustRows(rust)) rustPane.append(row);
  listenToPane(basicPane, rustPane);
  listenToPane(rustPane, basicPane);
}
