// The ways to take up other work: a paste, a file, a link, a save or a new puzzle. The work in hand
// stays among the saves, and is left as it is if the other cannot be opened.

import { button, cause, control, dialog, element, make, notify, onClick, press } from "./elements.js";
import { firstInput } from "./host.js";
import { boardOf, checkSize, generate, played } from "./library.js";
import { workIn } from "./links.js";
import { adopt, discard, lastKey, listings, load } from "./saves.js";
import { task } from "./tasks.js";
import { NO_GAME, begin, saveNow } from "./work.js";

/** The options of `generate` for each kind of puzzle. @type {Record<string, Options>} */
const KINDS = {
  Classic: { symmetry: "rotate180" },
  "Small, 6\u00d76": { size: 6 },
  Killer: { killer: true },
  Jigsaw: { jigsaw: true },
  Diagonals: { rule: "diagonals" },
  Windoku: { rule: "windoku" },
  Thermometers: { with: "thermo" },
  Arrows: { with: "arrow" },
  Dots: { with: "dots" },
  "Whispers and renbans": { with: "whisper,renban" },
  Sandwich: { with: "sandwich" },
  "Large, 16\u00d716": { size: 16 },
  Samurai: { layout: "samurai" },
};

/** The boxes of each empty grid. @type {Record<string, [number, number]>} */
const SHAPES = { "9\u00d79": [3, 3], "4\u00d74": [2, 2], "6\u00d76": [2, 3], "8\u00d78": [2, 4], "12\u00d712": [3, 4], "16\u00d716": [4, 4] };

let stars = 2;

/** @param {string} record @returns {Work} */
export function freshWork(record) {
  return { mode: "play", record, game: NO_GAME, practice: null, painting: null, onlyStatedRules: false };
}

/**
 * @param {Work} work
 * @param {AbortSignal} [signal]
 * @param {string} [key] The save that it comes from.
 */
export async function takeUp(work, signal, key) {
  const board = await boardOf(work.record, { game: played(work.mode === "play" ? work.game : NO_GAME) });
  signal?.throwIfAborted();
  for (const open of document.querySelectorAll("dialog")) open.close();
  begin({ work: { ...work, record: board.record }, board });
  adopt(key);
  if (!key) saveNow();
}

/** Opens anything that xsolve reads, or a link to a workbench. @param {Input} input @param {number} nth */
async function open(input, nth = 0) {
  const linked = typeof input === "string" && (await workIn(input));
  if (linked) return takeUp(linked);
  const { record, game, count, fault } = await boardOf(input, { nth });
  await takeUp({ ...freshWork(record), game: { ...NO_GAME, digits: game.placed, centre: game.marks } });
  if (count === 1 && !fault) return;
  const act = () => attempt(() => open(input, (nth + 1) % count));
  const told = [count > 1 && `This is puzzle ${nth + 1} of several in that input.`, fault && `Whatever could not be read was left out, starting at ${fault}.`];
  notify(told.filter(Boolean).join(" "), count > 1 ? { label: "Open the next", act } : undefined);
}

/** @param {File} file */
async function openFile(file) {
  checkSize(file.size);
  await open(await file.arrayBuffer());
}

/** Shows a failure where the user is looking. @param {() => Promise<unknown>} act @returns {Promise<boolean>} */
async function attempt(act) {
  try {
    await act();
    return true;
  } catch (error) {
    if (dialog("open-dialog").open) Object.assign(element("open-fault"), { hidden: false, textContent: cause(error) });
    else notify(cause(error));
    return false;
  }
}

/** @param {string} kind @returns {Promise<boolean>} */
function playNew(kind) {
  dialog("new-dialog").close();
  return task("Making a puzzle", async (signal) => {
    const made = await generate({ ...KINDS[kind], stars }, signal);
    const { record } = await boardOf(made, { edit: { title: `${kind} ${"\u2605".repeat(stars)}` } });
    await takeUp(freshWork(record), signal);
  });
}

/** @param {string} shape @returns {Promise<boolean>} */
function setNew(shape) {
  const box = SHAPES[shape];
  const record = JSON.stringify({ box, puzzle: ".".repeat((box[0] * box[1]) ** 2) });
  return attempt(() => takeUp({ ...freshWork(record), mode: "set" }));
}

function listSaves() {
  element("recent").replaceChildren(...listings().map(({ key, title, mode, time }) => {
    const name = title || (mode === "set" ? "A draft" : "A puzzle");
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const resume = button([make("span", "", name), make("span", "faint", when)], () => attempt(() => takeUp(load(key), undefined, key)), { kind: "quiet" });
    const remove = () => {
      if (confirm(`Delete "${name}"?`)) discard(key);
      listSaves();
    };
    return make("li", "", resume, button("\u00d7", remove, { kind: "quiet", label: `Delete ${name}` }));
  }));
}

/** Opens the work in the address, and takes it out of there so that a reload keeps the later moves. @returns {Promise<boolean>} */
async function openAddress() {
  const work = await workIn(location.hash);
  if (!work) return false;
  await takeUp(work);
  history.replaceState(null, "", location.pathname);
  return true;
}

/** Shows the first that there is of a link, the program's input, the last work and a new puzzle. */
export async function start() {
  const sources = [
    openAddress,
    async () => {
      const input = await firstInput();
      return input !== undefined && open(input).then(() => true);
    },
    async () => {
      const key = lastKey();
      return key !== undefined && takeUp(load(key), undefined, key).then(() => true);
    },
    () => playNew("Classic"),
  ];
  let fault = "";
  for (const source of sources) {
    const isOpen = await source().catch((error) => void (fault ||= cause(error)));
    if (isOpen) break;
  }
  if (fault) notify(fault);
}

/** @param {number} count */
function chooseStars(count) {
  stars = count;
  [...element("stars").children].forEach((each, at) => press(each, at + 1 === stars));
}

element("stars").append(...[1, 2, 3, 4, 5].map((count) => button(`${count} \u2605`, () => chooseStars(count), { label: `${count} of 5 stars` })));
chooseStars(stars);
element("kind").append(...Object.keys(KINDS).map((kind) => new Option(kind)));
element("shape").append(...Object.keys(SHAPES).map((shape) => new Option(shape)));

onClick("new", () => dialog("new-dialog").showModal());
onClick("generate", () => playNew(control("kind").value));
onClick("blank", () => setNew(control("shape").value));
onClick("open", () => {
  element("open-fault").hidden = true;
  listSaves();
  dialog("open-dialog").showModal();
  element("pasted").focus();
});
onClick("read", async () => (await attempt(() => open(control("pasted").value))) && (control("pasted").value = ""));
onClick("choose", () => element("file").click());
element("file").addEventListener("change", async () => {
  const file = control("file").files?.[0];
  if (file) await attempt(() => openFile(file));
  control("file").value = "";
});

/** @param {Event} event @param {DataTransfer | null} data */
function receive(event, data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  const isInField = event.target instanceof Element && event.target.matches("input:not([type]), textarea");
  if (isInField && !file) return;
  event.preventDefault();
  // A spreadsheet offers a picture of its cells beside their text.
  if (text && (!file || file.type.startsWith("image/"))) attempt(() => open(text));
  else if (file) attempt(() => openFile(file));
}
addEventListener("paste", (event) => receive(event, /** @type {ClipboardEvent} */ (event).clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("hashchange", () => attempt(openAddress));
