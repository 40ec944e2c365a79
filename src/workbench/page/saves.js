// Keeps each piece of work in the browser's storage, under a key of its own.

/** The version of saves and links. Every later release must open this one. */
const VERSION = 1;

const PREFIX = "xsolve-work-";
const OWN_KEY = "xsolve-key";

/** @typedef {{key: string, title: string, mode: string, time: number}} Listing */

/** The key of this tab's work, and what it held when this tab last read or wrote it. */
let own = { key: "", text: "" };

/**
 * A browser may refuse all storage. Only a failure to save is then worth a message.
 * @template T @param {() => T} use @param {T} otherwise @returns {T}
 */
export function ifStored(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** `work` as it is stored. @param {Work} work @returns {Work & {version: number}} */
export function stored(work) {
  return { version: VERSION, ...work };
}

/** The work in a save or a link, which anyone may have written. @param {any} value @returns {Work} */
export function restored(value) {
  if (value?.version > VERSION) throw new Error("This work is from a later version of xsolve.");
  const isList = (/** @type {unknown} */ list) => Array.isArray(list) && list.every((it) => Number.isInteger(it) && it >= 0);
  const { record, game, practice } = value ?? {};
  const { digits, corner, centre, colours } = game ?? {};
  const isPractice = [practice?.technique, practice?.title].every((it) => typeof it === "string")
    && [practice.marks, practice.removable, practice.solution].every(isList);
  if (value?.version !== VERSION || typeof record !== "string" || ![digits, corner, centre, colours].every(isList)) {
    throw new Error("This is no work of xsolve's, or it is damaged.");
  }
  return {
    mode: value.mode === "set" ? "set" : "play",
    record,
    game: { digits, corner, centre, colours },
    practice: isPractice ? practice : null,
    painting: isList(value.painting) ? value.painting : null,
    onlyStatedRules: value.onlyStatedRules === true,
  };
}

/** @param {Work} work @param {string} title */
export function save(work, title) {
  // If another tab has written here since, this work goes on as a copy.
  const isOurs = localStorage.getItem(own.key) === own.text;
  const key = isOurs ? own.key : `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const text = JSON.stringify({ ...stored(work), title, time: Date.now() });
  localStorage.setItem(key, text);
  adopt(key);
}

/** Has the next save go under `key`, or under a new one. @param {string} key */
export function adopt(key = "") {
  own = { key, text: ifStored(() => localStorage.getItem(key), null) ?? "" };
  ifStored(() => sessionStorage.setItem(OWN_KEY, key), undefined);
}

/** @param {string} key @returns {Work} */
export function load(key) {
  return restored(JSON.parse(localStorage.getItem(key) ?? "null"));
}

/** @param {string} key */
export function discard(key) {
  localStorage.removeItem(key);
}

/** The saves, the latest first. @returns {Listing[]} */
export function listings() {
  const listing = (/** @type {string} */ key) => {
    const { title = "A damaged save", mode, time = 0 } = ifStored(() => JSON.parse(localStorage[key]), null) ?? {};
    return { key, title: String(title), mode, time: Number(time) };
  };
  const keys = ifStored(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  return keys.map(listing).sort((a, b) => b.time - a.time);
}

/** The key of what this tab had before it was reloaded, or else of the latest work. @returns {string | undefined} */
export function lastKey() {
  const keys = listings().map(({ key }) => key);
  return keys.find((key) => key === sessionStorage.getItem(OWN_KEY)) ?? keys[0];
}
