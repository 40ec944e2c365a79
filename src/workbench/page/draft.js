// The setter's edits. The library makes each one, and refuses any that does not fit.

import { addOverlay } from "./board.js";
import { button, cause, control, element, make, notify, onSubmit } from "./elements.js";
import { boardOf } from "./library.js";
import { chosenTool, isClue, listenToChoice } from "./palette.js";
import { select, selected, showOrder } from "./selection.js";
import { amend, change, listen, now } from "./work.js";

/** @type {Promise<unknown>} */
let lastEdit = Promise.resolve();

export const editsMade = () => lastEdit;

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
    const isPainted = changes.add?.includes(regionsRule(now.work.painting ?? []));
    const painting = isPainted ? null : now.work.painting;
    const edited = { ...now.work, record: board.record, practice: null, painting };
    // The user may have switched to play while the library worked.
    if (isPainted) amend(edited, board);
    else change(edited, board, "set");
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
  const { picture } = now.board;
  const tool = chosenTool();
  if (!selected().length) return;
  if (tool.is_numbered) {
    control("numbers").value += String(now.board.lowest_value + digit);
  } else if (tool.name === "regions") {
    paint(digit + 1);
  } else {
    edit({ give: selected().map((cell) => cell * picture.symbols.length + digit) });
  }
}

/** @param {number[]} labels @returns {string} */
const regionsRule = (labels) => `regions ${labels.join(" ")}`;

/** Puts the selected cells in a region, or with 0 in none. @param {number} label */
function paint(label) {
  if (!selected().length) return;
  const { cells, blocks } = now.board;
  const painting = (now.work.painting ?? blocks).map((old, at) => (selected().includes(cells[at]) ? label : old));
  change({ ...now.work, painting });
  if (!painting.includes(0)) edit({ add: [regionsRule(painting)] }, (text) => (element("gesture").textContent = `Not yet: ${text.replace("regions: ", "")}.`));
}

/** Erases the givens of the selected cells, or else the newest clue on them. */
export function eraseInDraft() {
  const { picture, rules } = now.board;
  const cells = selected();
  if (chosenTool().name === "regions") return paint(0);
  if (control("numbers").value) return void (control("numbers").value = "");
  if (picture.givens.some((it) => cells.includes(Math.floor(it / picture.symbols.length)))) return void edit({ blank: cells });
  const rule = rules.findLast((it) => it.cells.some((cell) => cells.includes(cell)));
  if (rule) edit({ remove: [rule.text] });
}

/** Draws the clue in hand over the selected cells. */
export async function addClue() {
  const [tool, cells, numbers] = [chosenTool(), selected(), control("numbers").value];
  if (!isClue(tool)) return;
  if (!tool.gesture) return void edit({ add: [tool.name] });
  if (!cells.length) return notify(tool.gesture);
  if (!(await edit({ draw: [tool.name, numbers, cells] }))) return;
  if (control("numbers").value === numbers) control("numbers").value = "";
  if (selected() === cells) select(cells.slice(-1));
  if (document.activeElement === element("numbers")) element("cells").focus({ preventScroll: true });
}

function showTool() {
  const isSetting = now.work.mode === "set";
  const isPainting = isSetting && chosenTool().name === "regions";
  showOrder(isSetting && isClue(chosenTool()));
  addOverlay({ regions: isPainting ? (now.work.painting ?? now.board.blocks) : undefined });
  if (isPainting) element("gesture").textContent = chosenTool().gesture;
}

listenToChoice(showTool);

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
