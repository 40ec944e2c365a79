// The cells that are picked, in the order of picking. They lie in a layer above the drawing, which is
// also the grid that a screen reader sees.

import { draw, element, onClick, press } from "./elements.js";
import shared from "./shared.js";
import { listen, now, tell } from "./work.js";

const { CELL } = shared;

/** A drag enters a cell only this near its middle, so that it can cut a corner. */
const REACH = 0.44 * CELL;

const layer = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (element("cells")));

/** @type {number[]} */
let picked = [];
let cursor = 0;
let addsCells = false;
let showsOrder = false;
/** @type {Layout} */
let layout;
/** What the layer was built for. */
let builtFor = "";

export const selected = () => picked;

/** @param {number[]} cells */
export function select(cells) {
  picked = cells;
  cursor = cells.at(-1) ?? cursor;
  showSelection();
  tell("selection");
}

/** Whether a line joins the cells, as it should while a clue is drawn. @param {boolean} isShown */
export function showOrder(isShown) {
  showsOrder = isShown;
  showSelection();
}

/** Moves the cursor, round the edge and over any gap. @param {number} down @param {number} right @param {boolean} extending */
export function move(down, right, extending) {
  const { columns, boardRows } = layout;
  let cell = cursor;
  while (picked.length || !now.board.cells.includes(cell)) {
    cell = ((Math.floor(cell / columns) + down + boardRows) % boardRows) * columns + (((cell % columns) + right + columns) % columns);
    if (now.board.cells.includes(cell) || cell === cursor) break;
  }
  if (!now.board.cells.includes(cell)) cell = now.board.cells[0];
  select(extending || addsCells ? extended(cell) : [cell]);
  layer.focus({ preventScroll: true });
  document.getElementById(`cell-${cell}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Moves the cursor and leaves the selection, so that the keys can pick cells that do not touch. @param {number} down @param {number} right */
export function roam(down, right) {
  const kept = picked;
  picked = [cursor];
  move(down, right, false);
  picked = kept;
  showSelection();
  tell("selection");
}

/** Adds the cursor's cell, or takes it out. */
export function toggleCursor() {
  select(picked.includes(cursor) ? picked.filter((it) => it !== cursor) : [...picked, cursor]);
}

/** The selection with `cell`. To go back along a line shortens it. @param {number} cell @returns {number[]} */
function extended(cell) {
  if (showsOrder && cell === picked.at(-2)) return picked.slice(0, -1);
  return showsOrder && picked.includes(cell) ? picked : [...picked.filter((it) => it !== cell), cell];
}

/** `r4c8`. @param {number} cell @returns {string} */
export function nameOf(cell) {
  const { columns } = now.board.picture.grid;
  return `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}`;
}

/** @param {(cell: number) => string[]} describe */
export function label(describe) {
  for (const cell of now.board.cells) {
    const place = `Row ${Math.floor(cell / layout.columns) + 1}, column ${(cell % layout.columns) + 1}`;
    element(`cell-${cell}`).setAttribute("aria-label", `${place}: ${describe(cell).join(", ")}`);
  }
}

function build() {
  const { picture, cells } = now.board;
  layout = new shared.Layout(picture.symbols.length, picture.grid, picture.signs);
  const margin = (layout.side - layout.columns * CELL) / 2;
  layer.setAttribute("viewBox", `${-margin} ${-margin} ${layout.side} ${layout.height}`);
  if (builtFor === `${layout.columns} ${cells}`) return;
  [builtFor, picked, cursor] = [`${layout.columns} ${cells}`, [], cells[0]];
  layer.replaceChildren();
  const rows = Array.from({ length: layout.boardRows }, () => draw(layer, "g", { role: "row" }));
  for (const cell of cells) {
    const place = { ...layout.corner(cell), width: CELL, height: CELL };
    draw(rows[Math.floor(cell / layout.columns)], "rect", { id: `cell-${cell}`, role: "gridcell", "aria-selected": false, ...place });
  }
  for (const kind of ["stroke", "selection"]) draw(layer, "path", { class: kind, "aria-hidden": true });
}

function showSelection() {
  for (const cell of now.board.cells) {
    element(`cell-${cell}`).setAttribute("aria-selected", String(picked.includes(cell)));
    element(`cell-${cell}`).classList.toggle("cursor", cell === cursor);
  }
  layer.setAttribute("aria-activedescendant", `cell-${cursor}`);
  layer.querySelector(".selection")?.setAttribute("d", layout.edge(picked, 3));
  const middles = picked.map((cell) => layout.corner(cell)).map(({ x, y }) => `${x + CELL / 2} ${y + CELL / 2}`);
  layer.querySelector(".stroke")?.setAttribute("d", showsOrder && picked.length > 1 ? `M${middles.join("L")}` : "");
}

/** The cell under the pointer, if it is within `reach` of its middle. @param {PointerEvent} event @param {number} reach @returns {number | undefined} */
function cellAt({ clientX, clientY }, reach) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(layer.getScreenCTM()?.inverse());
  const [row, column] = [Math.floor(y / CELL), Math.floor(x / CELL)];
  const cell = row * layout.columns + column;
  const isNear = Math.hypot(x - (column + 0.5) * CELL, y - (row + 0.5) * CELL) <= reach;
  return isNear && column >= 0 && column < layout.columns && now.board.cells.includes(cell) ? cell : undefined;
}

/** Whether a pointer is picking cells, and whether it adds them to an earlier selection. @type {{isAdding: boolean} | undefined} */
let drag;

layer.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  const cell = cellAt(event, CELL);
  const isAdding = addsCells || event.shiftKey || event.ctrlKey || event.metaKey;
  if (cell === undefined) return select([]);
  if (isAdding && picked.includes(cell)) return select(picked.filter((it) => it !== cell));
  drag = { isAdding };
  layer.setPointerCapture(event.pointerId);
  select(isAdding ? [...picked, cell] : [cell]);
});
layer.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  // A quick stroke has many points between two events.
  const points = event.getCoalescedEvents?.() ?? [];
  for (const point of points.length ? points : [event]) {
    const cell = cellAt(point, REACH);
    if (cell !== undefined && cell !== picked.at(-1)) select(extended(cell));
  }
});
layer.addEventListener("pointerup", () => {
  if (drag && !drag.isAdding) tell("stroke");
  drag = undefined;
});
layer.addEventListener("pointercancel", () => (drag = undefined));

onClick("several", () => press(element("several"), (addsCells = !addsCells)));
onClick("zoom", () => press(element("zoom"), document.body.classList.toggle("zoomed")));

listen("opened", () => select([]));
listen("work", () => {
  build();
  showSelection();
  element("zoom").hidden = layout.columns <= 9;
  if (element("zoom").hidden) document.body.classList.remove("zoomed");
});
