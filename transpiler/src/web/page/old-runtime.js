// Plays a crate that bas2rs 0.1.0 exported. Its runtime asks for tapes by name, and runs no errands.

/** @param {WebAssembly.Module} module */
export function hasOldRuntime(module) {
  return !WebAssembly.Module.imports(module).some(({ name }) => name === "discard");
}

/**
 * The tapes stay in version 2 of the storage, where that release's page kept them.
 * @param {import("./game.js").Surroundings} usual
 * @returns {import("./game.js").Surroundings}
 */
export function forOldRuntime(usual) {
  const rows = (/** @type {unknown} */ text) => String(text).split("\n").filter(Boolean);
  const [name, path] = [usual.ask.page("name"), String(usual.ask.page("path"))];
  const shelves = rows(usual.ask.keysUnder(`bas2rs-2/${name}`)).map((id) => `bas2rs-2/${name}/${id}`);
  const found = shelves.find((key) => rows(usual.ask.storedArray(`paths ${key}`)).includes(path));
  const shelf = found ?? `bas2rs-2/${name}/${Date.now()}`;
  const deleted = rows(usual.ask.storedArray(`deleted ${shelf}`));
  const unowned = rows(usual.ask.keysUnder(`bas2rs/${name}`)).filter((tape) => !deleted.includes(tape));
  return {
    ...usual,
    store(tape, bytes) {
      try {
        if (!found) localStorage.setItem(shelf, JSON.stringify({ paths: [path], sample: [], deleted: [] }));
      } catch {
        // The tape is refused as well, and the player is told of that.
      }
      usual.store(`${shelf}/${tape}`, bytes);
      usual.tell.saved(`${shelf}/${tape}`);
    },
    // Its second question is for a tape, and its third for their names.
    ask: {
      ...usual.ask,
      page: (tape) => usual.ask.stored(`${shelf}/${tape}`) ?? usual.ask.stored(`bas2rs/${name}/${tape}`),
      errand: () => [...new Set([...unowned, ...rows(usual.ask.keysUnder(shelf))])].sort().join("\n"),
    },
  };
}
