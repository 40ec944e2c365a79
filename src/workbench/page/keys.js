// The keypad and the keyboard, whose keys are those of SudokuPad.

import { hueOf, COLOURS } from "./board.js";
import { addClue, enterInDraft, eraseInDraft } from "./draft.js";
import { button, cause, control, element, notify, onClick, press } from "./elements.js";
import { enter, erase, fillCandidates, finishedDigits } from "./entry.js";
import { move, roam, select, toggleCursor } from "./selection.js";
import { pressInSteps } from "./steps.js";
import { canRedo, canUndo, listen, now, redo, undo } from "./work.js";

/** @type {Pen[]} */
const PENS = ["digits", "corner", "centre", "colours"];
const PEN_KEYS = "zxcv";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Pen} */
let chosenPen = "digits";

/** Windows reports Shift with a digit of the number pad as a key such as End. @param {KeyboardEvent} event @returns {boolean} */
function isShiftedPad(event) {
  return /^Numpad\d$/.test(event.code) && !/^\d$/.test(event.key) && event.getModifierState("NumLock");
}

/** The pen, which Shift and Ctrl change while they are held. @param {KeyboardEvent} [event] @returns {Pen} */
function penFor(event) {
  const held = Number(Boolean(event && (event.shiftKey || isShiftedPad(event)))) + 2 * Number(Boolean(event?.ctrlKey || event?.metaKey));
  return held ? PENS[held] : chosenPen;
}

/** @param {Pen} pen */
function showPen(pen) {
  element("digits").dataset.pen = pen;
  for (const each of element("pens").children) press(each, each.getAttribute("data-pen") === pen);
}

/** @param {Pen} pen */
function choosePen(pen) {
  showPen((chosenPen = pen));
}

/** @param {number} digit @param {Pen} pen */
function pressDigit(digit, pen) {
  if (now.work.mode === "set") enterInDraft(digit);
  else enter(pen, digit);
}

/** @param {Pen} pen */
function pressErase(pen) {
  if (now.work.mode === "set") eraseInDraft();
  else erase(pen);
}

/** The digit that a key stands for, from 0, or else -1. A is 10, unless it is a symbol. @param {KeyboardEvent} event @returns {number} */
function digitOf({ code, key }) {
  const { symbols } = now.board.picture;
  // With Shift, and on some keyboards without it, only the key's place says which digit it is.
  const typed = (/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? key).toUpperCase();
  const own = symbols.findIndex((symbol) => symbol.toUpperCase() === typed);
  return own >= 0 || typed.length > 1 ? own : symbols.indexOf(String(parseInt(typed, 36)));
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOf(event) {
  const { key, shiftKey, altKey } = event;
  const hasCtrl = event.ctrlKey || event.metaKey;
  const letter = key.toLowerCase();
  // Enter and the space bar belong to a button that has the focus.
  const isOnGrid = !(event.target instanceof HTMLElement) || event.target === document.body;
  if (key in ARROWS && !isShiftedPad(event)) return altKey ? () => roam(...ARROWS[key]) : () => move(...ARROWS[key], shiftKey || hasCtrl);
  if (altKey) return key === "Enter" ? toggleCursor : undefined;
  if (hasCtrl && letter === "z") return shiftKey ? redo : undo;
  if (hasCtrl && letter === "y") return redo;
  if (hasCtrl && letter === "a") return () => select(shiftKey ? [] : now.board.cells);
  const digit = hasCtrl && /^[a-z]$/.test(letter) ? -1 : digitOf(event);
  if (digit >= 0) return () => pressDigit(digit, penFor(event));
  if (key === "Delete" || key === "Backspace") return () => pressErase(penFor(event));
  if (key === "Escape") return () => select([]);
  if (key === "Enter" && isOnGrid && now.work.mode === "set") return addClue;
  if (key === " " && isOnGrid) return () => choosePen(PENS[(PENS.indexOf(chosenPen) + 1) % PENS.length]);
  if (!hasCtrl && key.length === 1 && PEN_KEYS.includes(letter)) return () => choosePen(PENS[PEN_KEYS.indexOf(letter)]);
  return undefined;
}

addEventListener("keydown", (event) => {
  const { view } = document.body.dataset;
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type]), textarea, select");
  if (isTyping || document.querySelector("dialog[open]") || view === "loading") return;
  showPen(penFor(event));
  const action = view === "steps" ? pressInSteps(event) : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("keyup", (event) => showPen(penFor(event)));
addEventListener("blur", () => showPen(chosenPen));

[...element("pens").children].forEach((each, at) => each.addEventListener("click", () => choosePen(PENS[at])));
onClick("undo", undo);
onClick("redo", redo);
onClick("erase", () => pressErase(chosenPen));
onClick("fill", () => fillCandidates().catch((error) => notify(cause(error))));
showPen(chosenPen);

listen("opened", () => choosePen(now.work.practice ? "centre" : "digits"));
listen("work", () => {
  const { symbols } = now.board.picture;
  const pad = element("digits");
  if (pad.textContent !== symbols.join("")) {
    pad.replaceChildren(...symbols.map((symbol, digit) => {
      const key = button(symbol, () => pressDigit(digit, /** @type {Pen} */ (pad.dataset.pen)));
      if (digit < COLOURS) key.style.cssText = hueOf(digit);
      return key;
    }));
    pad.classList.toggle("few", symbols.length <= 9);
    element("pad").style.setProperty("--across", String(Math.ceil(symbols.length / Math.ceil(symbols.length / 9))));
  }
  const finished = now.work.mode === "play" ? finishedDigits() : [];
  [...pad.children].forEach((key, digit) => key.classList.toggle("done", finished.includes(digit)));
  control("undo").disabled = !canUndo();
  control("redo").disabled = !canRedo();
});
