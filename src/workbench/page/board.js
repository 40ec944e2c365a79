// Draws the work on the grid of the explanation page.

import { draw, element } from "./elements.js";
import { selected } from "./selection.js";
import shared from "./shared.js";
import { listen, now } from "./work.js";

const { CELL } = shared;

/** How many colours there are. */
export const COLOURS = 9;

/** Where corner marks go, in turn, as shares of a cell. */
const CORNERS = [[0.2, 0.22], [0.8, 0.22], [0.2, 0.8], [0.8, 0.8], [0.5, 0.22], [0.5, 0.8], [0.2, 0.5], [0.8, 0.5], [0.5, 0.5]];

/** The pixels for a cell of a zoomed grid. */
const ZOOMED_CELL = 52;

/**
 * What an answer adds to the picture, until the work changes.
 * @typedef {object} Overlay
 * @property {number[]} [wrong] Cells to frame.
 * @property {number[]} [lit] Rules to light up.
 * @property {number[]} [area] Cells to shade.
 * @property {number[]} [remaining] The true candidates.
 * @property {number[]} [regions] The label of each cell, while regions are painted.
 */
/** @type {Overlay} */
let overlay = {};

/** @param {Overlay} more */
export function addOverlay(more) {
  overlay = { ...overlay, ...more };
  redraw();
}

/** @param {Element} svg @param {Picture} picture @returns {GridView} */
export function viewOf(svg, picture) {
  return new shared.GridView(svg, picture, new shared.Layout(picture.symbols.length, picture.grid, picture.signs));
}

/** Some numbers by their cell, in order. @param {number[]} numbers @param {number} perCell @returns {Map<number, number[]>} */
export function byCell(numbers, perCell) {
  const cells = new Map();
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const cell = Math.floor(number / perCell);
    cells.set(cell, [...(cells.get(cell) ?? []), number]);
  }
  return cells;
}

/** @param {number} colour @returns {string} */
export function hueOf(colour) {
  return `--hue: ${colour < 8 ? `var(--hue${colour})` : "#8a9096"}`;
}

/** The givens that can be seen. @returns {number[]} */
export function givensInSight() {
  const { picture, dark } = now.board;
  return picture.givens.filter((it) => now.work.mode === "set" || !dark.includes(Math.floor(it / picture.symbols.length)));
}

/** Draws the puzzle alone, as far as it can be seen. @param {Element} svg */
export function drawPuzzle(svg) {
  const view = viewOf(svg, now.board.picture);
  view.drawFrame([], []);
  if (now.work.mode === "play") draw(svg, "path", { fill: "#999", d: view.layout.fill(now.board.dark) });
  for (const given of givensInSight()) view.drawDigit(given, "given");
}

export function redraw() {
  if (document.body.dataset.view === "steps") return;
  const { work, board } = now;
  const svg = element("board");
  const view = viewOf(svg, board.picture);
  const { layout } = view;
  element("sheet").style.cssText = `--aspect: ${layout.side / layout.height}; --zoomed: ${layout.columns * ZOOMED_CELL}px`;
  document.body.classList.toggle("solved", board.is_solved && work.mode === "play");
  svg.replaceChildren();
  view.drawFrame(overlay.area ?? [], overlay.lit ?? []);
  if (board.dark.length) draw(svg, "path", { class: "fog", d: layout.fill(board.dark) });

  // A given may have come, from the setter or out of the fog, where the player has a digit.
  const givenCells = new Set(givensInSight().map((it) => layout.cellOf(it)));
  const digits = work.mode === "play" ? work.game.digits.filter((it) => !givenCells.has(layout.cellOf(it))) : [];
  const shown = [...givensInSight(), ...digits];
  const filled = new Set(shown.map((it) => layout.cellOf(it)));
  if (work.mode === "play") drawColours(svg, layout, work.game.colours);
  const picked = shown.find((it) => selected().length === 1 && layout.cellOf(it) === selected()[0]);
  const alike = shown.filter((it) => picked !== undefined && it % layout.size === picked % layout.size);
  draw(svg, "path", { class: "same", d: layout.fill(alike.map((it) => layout.cellOf(it))) });
  draw(svg, "path", { class: "clash", d: layout.fill(board.clashes) });
  svg.setAttribute("class", work.mode === "set" ? "true-marks" : "");
  if (overlay.regions) return drawRegions(svg, view, overlay.regions);

  for (const given of givensInSight()) view.drawDigit(given, "given");
  for (const it of digits) view.drawDigit(it, board.clashes.includes(layout.cellOf(it)) ? "placed repeated" : "placed");
  const isOpen = (/** @type {number} */ candidate) => !filled.has(layout.cellOf(candidate));
  if (work.mode === "play") drawMarks(svg, view, work.game.corner.filter(isOpen), work.game.centre.filter(isOpen));
  for (const marks of byCell((overlay.remaining ?? []).filter(isOpen), layout.size).values()) {
    if (marks.length === 1) view.drawDigit(marks[0], "implied");
    else marks.forEach((it) => view.drawMark(it));
  }
  for (const cell of overlay.wrong ?? []) view.outline(cell, "wrong");
}

/** The colours of a cell stand side by side. @param {Element} svg @param {Layout} layout @param {number[]} colours */
function drawColours(svg, layout, colours) {
  for (const [cell, own] of byCell(colours, COLOURS)) {
    const { x, y } = layout.corner(cell);
    const width = CELL / own.length;
    own.forEach((it, at) => draw(svg, "rect", { class: "tint", style: hueOf(it % COLOURS), x: x + at * width, y, width, height: CELL }));
  }
}

/** @param {Element} svg @param {GridView} view @param {number[]} labels */
function drawRegions(svg, view, labels) {
  const { cells } = now.board;
  drawColours(svg, view.layout, cells.flatMap((cell, at) => (labels[at] ? [cell * COLOURS + ((labels[at] - 1) % COLOURS)] : [])));
  cells.forEach((cell, at) => labels[at] && view.drawDigit(cell * view.layout.size + ((labels[at] - 1) % view.layout.size), "label"));
}

/** @param {Element} svg @param {GridView} view @param {number[]} corner @param {number[]} centre */
function drawMarks(svg, view, corner, centre) {
  const { layout } = view;
  const possible = new Set(now.board.candidates);
  const kind = (/** @type {number} */ mark) => (possible.has(mark) ? "pencilled" : "ruled-out");
  // Where cages have totals, the top left corner is theirs.
  const corners = (now.board.picture.signs.clearing?.[1] ?? 0) > CELL / 5 ? [...CORNERS.slice(1), CORNERS[0]] : CORNERS;
  for (const [cell, marks] of byCell(corner, layout.size)) {
    const { x, y } = layout.corner(cell);
    marks.forEach((mark, at) => {
      const [across, down] = corners[at % corners.length];
      draw(svg, "text", { class: kind(mark), x: x + across * CELL, y: y + down * CELL, "font-size": 15 }, view.symbol(mark));
    });
  }
  const gap = now.board.picture.symbols.some((symbol) => symbol.length > 1) ? " " : "";
  for (const [cell, marks] of byCell(centre, layout.size)) {
    const { x, y } = layout.corner(cell);
    // Many marks take several lines, and so stay large enough to read.
    const lines = Math.ceil(Math.sqrt(marks.length / (gap ? 2 : 5)));
    const perLine = Math.ceil(marks.length / lines);
    const size = Math.min(17, 78 / (perLine * (gap ? 2.4 : 1)), 46 / lines);
    for (let line = 0; line < lines; line++) {
      const text = draw(svg, "text", { x: x + CELL / 2, y: y + CELL / 2 + (line - (lines - 1) / 2) * size, "font-size": size });
      for (const mark of marks.slice(line * perLine, (line + 1) * perLine)) draw(text, "tspan", { class: kind(mark) }, view.symbol(mark) + gap);
    }
  }
}

/** What a screen reader says of each cell beside its place. @returns {(cell: number) => string[]} */
export function describer() {
  const { work, board } = now;
  const { symbols } = board.picture;
  const game = work.mode === "play" ? work.game : { digits: [], corner: [], centre: [], colours: [] };
  /** @type {[string, number[]][]} */
  const lists = [["given", givensInSight()], ["digit", game.digits], ["corner marks", game.corner], ["centre marks", game.centre], ["true candidates", overlay.remaining ?? []]];
  const grouped = lists.map(([name, list]) => ({ name, cells: byCell(list, symbols.length) }));
  const colours = byCell(game.colours, COLOURS);
  const isLit = (/** @type {number} */ cell) => work.mode === "set" || !board.dark.includes(cell);
  const inSight = (/** @type {Board["rules"][number]} */ { text, words, cells }) => (cells.every(isLit) ? words : `part of a ${text.split(" ")[0]} that runs under fog`);
  return (cell) => {
    const contents = grouped.flatMap(({ name, cells }) => {
      const own = cells.get(cell);
      return own ? [`${name} ${own.map((it) => symbols[it % symbols.length]).join(" ")}`] : [];
    });
    return [
      ...(contents.length ? contents : ["empty"]),
      ...(colours.get(cell) ?? []).map((it) => `colour ${(it % COLOURS) + 1}`),
      ...(board.clashes.includes(cell) ? ["repeated"] : []),
      ...(!isLit(cell) ? ["under fog"] : board.rules.filter((rule) => rule.cells.includes(cell)).map(inSight)),
    ];
  };
}

listen("work", () => {
  overlay = {};
  document.body.dataset.view = now.work.mode;
  redraw();
});
listen("board", redraw);
listen("selection", redraw);
