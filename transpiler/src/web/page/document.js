// Small dealings with the document. Text only ever enters it as text.

const MOST_NOTICES = 3;
const DOWNLOAD_TIME = 60_000;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} [text]
 * @param {string} [className]
 */
export function create(tag, text = "", className = "") {
  const created = document.createElement(tag);
  created.textContent = text;
  if (className) created.className = className;
  return created;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const created = create("button", label);
  created.addEventListener("click", action);
  return created;
}

/**
 * Shows a message until it is closed, in place of one that says the same, and gives its element.
 * @param {string} text
 * @param {{ isFailure?: boolean, action?: HTMLElement, lasts?: number }} [options]
 */
export function notify(text, { isFailure = false, action, lasts } = {}) {
  const notices = element("notices");
  const notice = create("p", "", isFailure ? "notice failure" : "notice");
  notice.append(create("span", text), ...(action ? [action] : []));
  notice.append(button("Close", () => notice.remove()));
  withdraw(text);
  notices.replaceChildren(...[...notices.children].slice(1 - MOST_NOTICES), notice);
  if (lasts) setTimeout(() => notice.remove(), lasts);
  return notice;
}

/**
 * Takes away the notice that says this.
 * @param {string} text
 */
export function withdraw(text) {
  [...element("notices").children].find((notice) => notice.firstChild?.textContent === text)?.remove();
}

/**
 * Unlike `confirm`, it names its answers, and works in a sandboxed frame.
 * @param {string} question
 * @param {{ yes: string, no: string }} answers
 * @param {(string | HTMLElement)[]} details
 * @returns {Promise<boolean>}
 */
export function askWhether(question, { yes, no }, details = []) {
  const dialog = /** @type {HTMLDialogElement} */ (element("question"));
  const buttons = create("div");
  buttons.append(button(no, () => dialog.close()), button(yes, () => dialog.close("yes")));
  const rows = details.map((detail) => (typeof detail === "string" ? create("p", detail) : detail));
  dialog.replaceChildren(create("h2", question), ...rows, buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * What bas2rs packed into an element.
 * @param {string} id
 */
export function unpack(id) {
  const packed = new Response(fromBase64(element(id).textContent ?? "")).body;
  return new Response(packed?.pipeThrough(new DecompressionStream("gzip")));
}

export const programName = document.documentElement.dataset.name ?? "";
export const isZx81 = document.documentElement.dataset.model === "zx81";
