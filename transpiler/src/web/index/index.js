// Searches and filters a site's index. The choice is kept in the address, so Back and links keep it.

const form = /** @type {HTMLFormElement} */ (document.getElementById("filter"));
const found = /** @type {HTMLElement} */ (document.getElementById("found"));

/**
 * Without case, accents or punctuation, so that "pac man" finds "Pac-Man" and "PACMAN".
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

const rows = [...document.querySelectorAll("li")].map((row) => {
  const texts = [...row.querySelectorAll("h2, .remark, .origin")].map((part) => part.textContent ?? "");
  const { machine = "", short = "" } = row.dataset;
  const machineWords = [...machine.split(" "), machine, short].map(plain);
  return { row, text: texts.join(" "), words: texts.map(plain).join(" "), machineWords };
});

/**
 * A machine is found only by whole words, or "time" would find every Timex.
 * @param {(typeof rows)[number]} card
 * @param {string} typed
 */
function hasWord({ text, words, machineWords }, typed) {
  const word = plain(typed);
  return word === "" ? text.includes(typed) : words.includes(word) || machineWords.includes(word);
}

function choice() {
  const chosen = ["search", "machine"].map((name) => [name, form[name].value]).filter(([, value]) => value);
  return String(new URLSearchParams(chosen));
}

function show() {
  const [search, machine] = [form.search.value, form.machine.value];
  for (const card of rows) {
    const isFound = search.split(/\s+/).every((/** @type {string} */ word) => hasWord(card, word));
    card.row.hidden = !isFound || (machine !== "" && machine !== card.row.dataset.machine);
  }
  // A game's arrow leads back to this search.
  for (const link of document.querySelectorAll("a")) {
    if (link.hasAttribute("download")) continue;
    const [, page, view] = /^([^?#]*)[^#]*(.*)$/.exec(link.getAttribute("href") ?? "") ?? [];
    link.setAttribute("href", page + (choice() && `?${choice()}`) + view);
  }
  const count = document.querySelectorAll("#programs li:not([hidden])").length;
  found.textContent = `${count || "No"} program${count === 1 ? "" : "s"}${search ? " found" : ""}`;
}

function followAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  form.search.value = chosen.get("search") ?? "";
  form.machine.value = chosen.get("machine") ?? "";
  show();
}

form.addEventListener("input", () => {
  show();
  history.replaceState(null, "", `#${choice()}`);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.search.blur();
});
// On `file://` a browser shows a linked file and will not download it, so the game's page does that.
for (const link of location.protocol === "file:" ? document.querySelectorAll("a[download]") : []) {
  link.removeAttribute("download");
  link.setAttribute("href", `${link.closest("li")?.querySelector(".play")?.getAttribute("href")}#tape`);
}
addEventListener("hashchange", followAddress);
followAddress();
