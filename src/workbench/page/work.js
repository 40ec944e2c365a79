// The one store: the work in hand, its board, and its history. Neither is ever changed in place.

import { cause, dismiss, notify } from "./elements.js";
import { boardOf, played } from "./library.js";
import { save } from "./saves.js";

const MOST_UNDONE = 1000;

/** @type {Game} */
export const NO_GAME = { digits: [], corner: [], centre: [], colours: [] };

/** @typedef {{work: Work, board: Board}} State */

/**
 * It is filled before any control shows. The board's picture is always that of the work, but its
 * clashes, candidates and fog follow a move by a moment.
 */
export const now = /** @type {State} */ ({});

/** Play and setting each have a history, so that undo in one never changes the other. @typedef {Record<Work["mode"], State[]>} History */

/** @type {History} */
const past = { play: [], set: [] };
/** @type {History} */
const future = { play: [], set: [] };

const events = new EventTarget();

/**
 * `opened` is told of other work, `work` at once of any change, `board` once the library has answered for it, `selection`
 * of any move of the cursor, and `stroke` when a pointer has finished picking cells.
 * @typedef {"opened" | "work" | "board" | "selection" | "stroke"} Topic
 */

/** @param {Topic} topic @param {() => unknown} listener */
export function listen(topic, listener) {
  events.addEventListener(topic, () => listener());
}

/** @param {Topic} topic */
export function tell(topic) {
  events.dispatchEvent(new Event(topic));
}

/** Takes up other work, whose board this is. @param {State} state */
export function begin(state) {
  for (const history of [past, future]) Object.assign(history, { play: [], set: [] });
  show(state);
  tell("opened");
}

/**
 * Makes a change that can be undone.
 * @param {Work} work
 * @param {Board} board The board of its record.
 * @param {Work["mode"]} mode Whose history it joins.
 */
export function change(work, board = now.board, mode = now.work.mode) {
  const earlier = past[mode];
  earlier.push({ ...now });
  if (earlier.length > MOST_UNDONE) earlier.shift();
  future[mode] = [];
  showAndSave({ work, board });
}

/** Completes the last change, with which it is undone. @param {Work} work @param {Board} board */
export function amend(work, board) {
  showAndSave({ work, board });
}

/** @param {Work["mode"]} mode */
export function switchTo(mode) {
  if (mode !== now.work.mode) showAndSave({ ...now, work: { ...now.work, mode } });
}

export const canUndo = () => past[now.work.mode].length > 0;
export const canRedo = () => future[now.work.mode].length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @param {History} from @param {History} to */
function travel(from, to) {
  const { mode } = now.work;
  const state = from[mode].pop();
  if (!state) return;
  to[mode].push({ ...now });
  const { game, record, painting } = state.work;
  // A practice holds only for the puzzle that it was made on.
  const isSamePuzzle = record === now.work.record;
  const practice = mode === "play" ? (isSamePuzzle ? state.work.practice : null) : (isSamePuzzle ? now.work : state.work).practice;
  if (mode === "play") showAndSave({ board: now.board, work: { ...now.work, game, practice } });
  else showAndSave({ board: state.board, work: { ...now.work, record, painting, practice } });
}

/** @param {State} state */
function showAndSave(state) {
  show(state);
  saveNow();
}

export function saveNow() {
  try {
    save(now.work, now.board.title);
  } catch (error) {
    notify(`Your work could not be saved in this browser: ${cause(error)}`);
  }
}

/** @param {State} state */
function show({ work, board }) {
  Object.assign(now, { work, board: { ...board, is_full: false, is_solved: false } });
  dismiss();
  tell("work");
  boardOf(work.record, { game: played(work.mode === "play" ? work.game : NO_GAME) }).then(
    (fresh) => {
      if (now.work !== work) return;
      now.board = fresh;
      tell("board");
    },
    (error) => now.work === work && notify(cause(error)),
  );
}
