// The player's digits, marks and colours.

import { COLOURS, byCell, givensInSight, viewOf } from "./board.js";
import { element } from "./elements.js";
import { boardOf, played } from "./library.js";
import { selected } from "./selection.js";
import { change, now } from "./work.js";

const size = () => now.board.picture.symbols.length;
/** @param {number} candidate @returns {number} */
const cellOf = (candidate) => Math.floor(candidate / size());

/** @param {Partial<Game>} changes */
export function play(changes) {
  const game = { ...now.work.game, ...changes };
  if (JSON.stringify(game) !== JSON.stringify(now.work.game)) change({ ...now.work, game });
}

/** Adds `digit` to the selected cells, or takes it out if all have it. @param {Pen} pen @param {number} digit From 0. */
export function enter(pen, digit) {
  const { game } = now.work;
  if (pen === "colours") {
    if (digit < COLOURS) play({ colours: toggled(game.colours, selected().map((cell) => cell * COLOURS + digit)) });
    return;
  }
  const taken = new Set([...givensInSight(), ...(pen === "digits" ? [] : game.digits)].map(cellOf));
  const cells = selected().filter((cell) => !taken.has(cell));
  const entries = cells.map((cell) => cell * size() + digit);
  if (pen !== "digits") return play({ [pen]: toggled(game[pen], entries) });
  if (entries.every((it) => game.digits.includes(it))) return play({ digits: toggled(game.digits, entries) });

  // The digit is rubbed out of the cells that see it. Under fog that would give hidden cages away.
  const { peers } = viewOf(element("board"), now.board.picture);
  const seeing = now.board.dark.length ? [] : cells.flatMap((cell) => peers[cell].filter((peer) => peer !== cell));
  const stays = (/** @type {number} */ mark) => mark % size() !== digit || !seeing.includes(cellOf(mark));
  const digits = [...game.digits.filter((it) => !cells.includes(cellOf(it))), ...entries];
  play({ digits, corner: game.corner.filter(stays), centre: game.centre.filter(stays) });
}

/** @param {number[]} list @param {number[]} entries @returns {number[]} */
function toggled(list, entries) {
  const others = list.filter((it) => !entries.includes(it));
  return entries.every((it) => list.includes(it)) ? others : [...others, ...entries];
}

/** Empties what `pen` wrote in the selected cells, or else the topmost thing that they have. @param {Pen} pen */
export function erase(pen) {
  for (const layer of /** @type {Pen[]} */ ([pen, "digits", "centre", "corner", "colours"])) {
    const perCell = layer === "colours" ? COLOURS : size();
    const kept = now.work.game[layer].filter((it) => !selected().includes(Math.floor(it / perCell)));
    if (kept.length < now.work.game[layer].length) return play({ [layer]: kept });
  }
}

/** Gives each blank cell its candidates as centre marks, but for those that the player has ruled out. */
export async function fillCandidates() {
  const { work } = now;
  const { candidates, dark } = await boardOf(work.record, { game: played(work.game) });
  if (now.work !== work) return;
  const marked = byCell(work.game.centre, size());
  const isKept = (/** @type {number} */ it) => marked.get(cellOf(it))?.includes(it) ?? !dark.includes(cellOf(it));
  play({ centre: candidates.filter(isKept) });
}

/** The digits that stand in as many cells as they can. @returns {number[]} */
export function finishedDigits() {
  const filled = [...givensInSight(), ...now.work.game.digits];
  const count = (/** @type {number} */ digit) => filled.filter((it) => it % size() === digit).length;
  return now.board.picture.symbols.map((_, digit) => digit).filter((digit) => count(digit) * size() >= now.board.cells.length);
}
