// The setter's edits. The library makes each one, and refuses any that does not fit.

import { addOverlay } from "./board.js";
import { button, cause, control, element, make, notify, onSubmit } from "./elements.js";
import { boardOf } from "./library.js";
import { chosenTool, isClue, listenToChoice } from "./palette.js";
import { select, selected, showOrder } from "./selection.js";
import { NO_GAME, change, listen, now } from "./work.js";

/** @type {Promise<unknown>} */
let lastEdit = Promise.resolve();

/** The region of each cell while they are painted, when they need not yet be of one size. @type {number[]} */
let regions = [];

/**
 * Makes an edit once the earlier ones are done, since each starts from the last.
 * @param {Edit} changes
 * @param {(text: string) => void} [refuse]
 * @returns {Promise<boolean>} Whether it was made.
 */
export function edit(changes, refuse = notify) {
  const made = lastEdit.then(async () => {
    const { work } = now;
    const board = await boardOf(work.record, { edit: changes });
    if (now.work.record !== work.record) return false;
    // A new title leaves a game as it is.
    const isSamePuzzle = "title" in changes || "author" in changes;
    change({ ...now.work, record: board.record, ...(isSamePuzzle ? {} : { game: NO_GAME, practice: null }) }, board);
    return true;
  }).catch((error) => {
    refuse(cause(error));
    return false;
  });
  lastEdit = made;
  return made;
}

/** @param {number} digit From 0. */
export function enterInDraft(digit) {
  const { picture, cells } = now.board;
  const tool = chosenTool();
  if (!selected().length) return;
  if (tool.is_numbered) {
    control("numbers").value += String(now.board.lowest_value + digit);
  } else if (tool.name === "regions") {
    regions = regions.map((label, at) => (selected().includes(cells[at]) ? digit + 1 : label));
    addOverlay({ regions });
    edit({ add: [`regions ${regions.join(" ")}`] }, (text) => (element("gesture").textContent = `Not yet: ${text}.`));
  } else {
    edit({ give: selected().map((cell) => cell * picture.symbols.length + digit) });
  }
}

/** Erases the givens of the selected cells, or else the newest clue on them. */
export function eraseInDraft() {
  const { picture, rules } = now.board;
  const cells = selected();
  if (control("numbers").value) return void (control("numbers").value = "");
  if (picture.givens.some((it) => cells.includes(Math.floor(it / picture.symbols.length)))) return void edit({ blank: cells });
  const rule = rules.findLast((it) => it.cells.some((cell) => cells.includes(cell)));
  if (rule) edit({ remove: [rule.text] });
}

/** Draws the clue in hand over the selected cells. */
export async function addClue() {
  const [tool, cells, numbers] = [chosenTool(), selected(), control("numbers").value];
  if (!isClue(tool)) return;
  if (!cells.length) return notify(tool.gesture);
  if (!(await edit({ draw: [tool.name, numbers, cells] }))) return;
  if (control("numbers").value === numbers) control("numbers").value = "";
  if (selected() === cells) select(cells.slice(-1));
  if (document.activeElement === element("numbers")) element("cells").focus({ preventScroll: true });
}

function showTool() {
  const isSetting = now.work.mode === "set";
  const isPainting = isSetting && chosenTool().name === "regions";
  regions = now.board.blocks;
  showOrder(isSetting && isClue(chosenTool()));
  addOverlay({ regions: isPainting ? regions : undefined });
  if (isPainting) element("gesture").textContent = chosenTool().gesture;
}

listenToChoice((tool) => (tool.gesture ? showTool() : edit({ add: [tool.name] })));

listen("stroke", () => {
  const tool = chosenTool();
  if (now.work.mode !== "set" || !isClue(tool) || !tool.fewest || selected().length < tool.fewest) return;
  if (!tool.is_numbered) addClue();
  // On a phone the keypad is nearer than a keyboard.
  else if (matchMedia("(pointer: fine)").matches) element("numbers").focus({ preventScroll: true });
});

listen("work", () => {
  showTool();
  const { title, author, rules } = now.board;
  for (const [id, text] of [["name", title], ["author", author]]) {
    if (document.activeElement !== element(id)) control(id).value = text;
  }
  element("stated").replaceChildren(...(now.work.mode === "set" ? rules : []).map(({ text }) => {
    const remove = button("\u00d7", () => edit({ remove: [text] }), { kind: "quiet", label: `Remove ${text}` });
    return make("li", "", make("code", "", text), remove);
  }));
});

onSubmit("clue", addClue);
onSubmit("typed", async () => {
  const { value } = control("rule");
  if (value.trim() && (await edit({ add: [value] })) && control("rule").value === value) control("rule").value = "";
});
element("name").addEventListener("change", () => edit({ title: control("name").value }));
element("author").addEventListener("change", () => edit({ author: control("author").value }));
// The keypad has no 0, but a number may.
addEventListener("keydown", ({ key, target }) => {
  const isOnGrid = target === element("cells") && now.work.mode === "set";
  if (key === "0" && isOnGrid && chosenTool().is_numbered && now.board.lowest_value > 0) control("numbers").value += key;
});
