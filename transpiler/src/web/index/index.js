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
  const parts = [...row.querySelectorAll("h2, .remark, .origin, .machine")];
  return { row, words: parts.map((part) => plain(part.textContent ?? "")).join(" ") };
});

function show() {
  const [search, machine] = [form.search.value, form.machine.value];
  const wanted = search.split(/\s+/).map(plain);
  for (const { row, words } of rows) {
    const isFound = wanted.every((/** @type {string} */ word) => words.includes(word));
    row.hidden = !isFound || (machine !== "" && machine !== row.dataset.machine);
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
  const chosen = ["search", "machine"].map((name) => [name, form[name].value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.search.blur();
});
addEventListener("hashchange", followAddress);
followAddress();
