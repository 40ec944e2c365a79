// Draws a position, and what a step makes of it. See data.rs for how candidates are numbered.
"use strict";

const CELL = 60;
const MARGIN = 20;
/** How far inside its cells the edge of a tinted house runs. */
const INSET = 2;
const HUES = 8;
/** With more links than this, only those of the chosen line are drawn. */
const MAX_ARROWS = 48;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[number, boolean]} Fact A candidate, and whether it is true. */

/** @type {(parent: Element, name: string, attributes: Object, text?: string) => SVGElement} */
function draw(parent, name, attributes, text = "") {
  const node = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return parent.appendChild(node);
}

/** The hue of the colour at `place` in a list. @type {(place: number) => string} */
function hueStyle(place) {
  return `--hue: var(--hue${place % HUES})`;
}

class GridView {
  /** @param {SVGElement} svg @param {Object} puzzle */
  constructor(svg, puzzle) {
    this.svg = svg;
    this.puzzle = puzzle;
    this.size = puzzle.symbols.length;
    /** For each cell, the cells of its houses and distinct sets. @type {number[][]} */
    this.peers = Array.from({ length: this.size ** 2 }, () => []);
    for (const group of puzzle.grid.groups) for (const cell of group) this.peers[cell].push(...group);
    this.slots = Math.ceil(Math.sqrt(this.size));
    this.slot = (CELL - 3) / this.slots;
    this.radius = Math.min(this.slot * 0.46, 11);
    const side = this.size * CELL + MARGIN + 2;
    svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side} ${side}`);
    // A large grid scrolls before its marks get too small to read.
    svg.style.minWidth = `${this.size * this.slots * 9}px`;
  }

  /** @param {number} candidate @returns {number} */
  cellOf(candidate) {
    return Math.floor(candidate / this.size);
  }

  /** @param {number} cell @returns {Point} */
  corner(cell) {
    return { x: (cell % this.size) * CELL, y: Math.floor(cell / this.size) * CELL };
  }

  /** @param {number} candidate @returns {Point} */
  centre(candidate) {
    const { x, y } = this.corner(this.cellOf(candidate));
    const digit = candidate % this.size;
    const rows = Math.ceil(this.size / this.slots);
    return {
      x: x + CELL / 2 + ((digit % this.slots) - (this.slots - 1) / 2) * this.slot,
      y: y + CELL / 2 + (Math.floor(digit / this.slots) - (rows - 1) / 2) * this.slot,
    };
  }

  /** The placed and the open candidates after `count` steps. @param {number} count */
  position(count) {
    const { size } = this;
    const open = new Set(this.puzzle.candidates);
    const placed = [];
    const place = (/** @type {number} */ candidate) => {
      const [cell, digit] = [this.cellOf(candidate), candidate % size];
      for (const peer of this.peers[cell]) open.delete(peer * size + digit);
      for (let other = 0; other < size; other++) open.delete(cell * size + other);
      placed.push(candidate);
    };
    this.puzzle.placed.forEach(place);
    for (const step of this.puzzle.steps.slice(0, count)) {
      step.eliminations.forEach((candidate) => open.delete(candidate));
      step.placements.forEach(place);
    }
    return { placed, open };
  }

  /**
   * Draws the position after `count` steps.
   * @param {number} count
   * @param {Object} step The next step, or as much of one as should be shown.
   * @param {Object} [line] The chosen line of its argument.
   */
  show(count, step, line) {
    const { placed, open } = this.position(count);
    this.svg.replaceChildren();
    this.drawFrame(step.area);
    const givens = new Set(this.puzzle.givens);
    for (const it of placed) this.drawDigit(it, givens.has(it) ? "given" : "placed");
    for (const cell of this.puzzle.mistakes) this.outline(cell, "wrong");
    for (const it of step.placements) this.outline(this.cellOf(it), "settled");

    const links = step.lines.flatMap((each) => each.links);
    const isCrowded = links.length > MAX_ARROWS;
    if (!isCrowded) links.forEach((link) => this.drawArrow(link, line ? "faded" : ""));
    line?.links.forEach((link) => this.drawArrow(link, ""));

    const chips = this.chips(step, isCrowded ? [] : step.lines, line);
    const filling = step.single ? this.cellOf(step.placements[0]) : -1;
    if (step.single) this.drawDigit(step.placements[0], "fresh");
    for (const it of open) if (this.cellOf(it) !== filling) this.drawMark(it, chips.get(it));
    step.eliminations.forEach((it) => this.strike(it));
    if (line) {
      const { x, y } = this.centre(line.fact[0]);
      draw(this.svg, "circle", { class: "halo", cx: x, cy: y, r: this.radius * 1.4 });
    }
  }

  /**
   * How each candidate that matters stands out. A colour wins over a part in the argument.
   * @param {Object} step @param {Object[]} lines @param {Object} [line]
   * @returns {Map<number, Object>}
   */
  chips(step, lines, line) {
    const chips = new Map();
    for (const it of [...step.used, ...step.placements]) chips.set(it, {});
    for (const it of step.eliminations) chips.set(it, { isOff: true });
    for (const { fact, links } of line ? [...lines, line] : lines) {
      for (const [it, holds] of [...links.flat(), fact]) chips.set(it, { isOff: !holds });
    }
    step.colours.forEach(({ candidates, letters, name }, place) => {
      for (const it of candidates) {
        const label = name === this.symbol(it) + letters ? { letters } : { name };
        chips.set(it, { style: hueStyle(place), isSquare: place % 2 === 1, ...label });
      }
    });
    return chips;
  }

  /** @param {number} candidate @returns {string} */
  symbol(candidate) {
    return this.puzzle.symbols[candidate % this.size];
  }

  /** @param {number[]} area The cells to shade. */
  drawFrame(area) {
    const { svg, size } = this;
    const side = size * CELL;
    draw(svg, "rect", { class: "paper", width: side, height: side });
    for (const cell of area) draw(svg, "rect", { class: "area", ...this.corner(cell), width: CELL, height: CELL });
    const { walls, diagonals, tinted } = this.puzzle.grid;
    tinted.forEach((house) => this.drawTint(house));
    for (const ends of diagonals) {
      const [a, b] = ends.map((cell) => this.corner(cell));
      const [from, to] = a.x < b.x ? [a.x, b.x + CELL] : [a.x + CELL, b.x];
      draw(svg, "path", { class: "diagonal", d: `M${from} ${a.y}L${to} ${b.y + CELL}` });
    }
    let thin = "";
    for (let k = 1; k < size; k++) thin += `M0 ${k * CELL}h${side}M${k * CELL} 0v${side}`;
    draw(svg, "path", { class: "rule", d: thin });
    let thick = `M0 0h${side}v${side}H0z`;
    for (const [first, second] of walls) {
      const { x, y } = this.corner(second);
      thick += `M${x} ${y}${second === first + 1 ? "v" : "h"}${CELL}`;
    }
    draw(svg, "path", { class: "border", d: thick });
    for (let k = 0; k < size; k++) {
      const [along, off, label] = [(k + 0.5) * CELL, -MARGIN / 2 - 1, { class: "label", "font-size": 11 }];
      draw(svg, "text", { ...label, x: along, y: off }, `c${k + 1}`);
      draw(svg, "text", { ...label, x: off, y: along }, `r${k + 1}`);
    }
  }

  /**
   * Tints a house and dashes its edge, which keeps it apart from any that it touches.
   * @param {{name: string, cells: number[]}} house
   */
  drawTint({ name, cells }) {
    const corners = cells.map((cell) => this.corner(cell));
    const isInside = (/** @type {number} */ x, /** @type {number} */ y) => corners.some((it) => it.x === x && it.y === y);
    let [fill, edge] = ["", ""];
    for (const { x, y } of corners) {
      fill += `M${x} ${y}h${CELL}v${CELL}H${x}z`;
      if (!isInside(x, y - CELL)) edge += `M${x} ${y + INSET}h${CELL}`;
      if (!isInside(x, y + CELL)) edge += `M${x} ${y + CELL - INSET}h${CELL}`;
      if (!isInside(x - CELL, y)) edge += `M${x + INSET} ${y}v${CELL}`;
      if (!isInside(x + CELL, y)) edge += `M${x + CELL - INSET} ${y}v${CELL}`;
    }
    draw(draw(this.svg, "path", { class: "tint", d: fill }), "title", {}, name);
    draw(this.svg, "path", { class: "tint-edge", d: edge });
  }

  /** @param {number} candidate @param {string} kind */
  drawDigit(candidate, kind) {
    const { x, y } = this.corner(this.cellOf(candidate));
    const place = { x: x + CELL / 2, y: y + CELL / 2 };
    draw(this.svg, "text", { class: kind, ...place, "font-size": 32 }, this.symbol(candidate));
  }

  /** @param {number} cell @param {string} kind */
  outline(cell, kind) {
    const { x, y } = this.corner(cell);
    draw(this.svg, "rect", { class: kind, x: x + 1.5, y: y + 1.5, width: CELL - 3, height: CELL - 3, rx: 3 });
  }

  /** @param {number} candidate @param {Object} [chip] */
  drawMark(candidate, chip) {
    const { svg, radius } = this;
    const { x, y } = this.centre(candidate);
    if (chip) {
      const half = chip.isSquare ? radius * 0.92 : radius;
      const shape = { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: chip.isSquare ? 0 : half };
      draw(svg, "rect", { class: chip.isOff ? "chip off" : "chip", style: chip.style ?? "", ...shape });
    }
    const kind = !chip ? "mark" : chip.isOff ? "bold" : "on-chip";
    const text = draw(svg, "text", { class: kind, x, y, "font-size": radius * 1.5 }, this.symbol(candidate));
    if (chip?.letters) {
      text.setAttribute("font-size", radius * 1.3);
      draw(text, "tspan", { "font-size": radius * 0.95 }, chip.letters);
    } else if (chip?.name) {
      // Its colour goes under another digit, so the whole name is needed.
      draw(svg, "text", { class: "tag", x, y: y + radius * 1.15, "font-size": radius * 0.9 }, chip.name);
    }
  }

  /** @param {number} candidate */
  strike(candidate) {
    const { x, y } = this.centre(candidate);
    const reach = this.radius * 1.05;
    draw(this.svg, "path", { class: "strike", d: `M${x - reach} ${y + reach}L${x + reach} ${y - reach}` });
  }

  /**
   * A link bends, so that those along one row or column do not lie on each other.
   * @param {[Fact, Fact]} link @param {string} kind
   */
  drawArrow([[from], [to, holds]], kind) {
    const [a, b] = [this.centre(from), this.centre(to)];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    if (length === 0) return;
    const bend = (length < 3.5 * this.radius ? 3 * this.radius : Math.min(10 + length / 10, 36)) / length;
    const middle = { x: (a.x + b.x) / 2 + (b.y - a.y) * bend, y: (a.y + b.y) / 2 - (b.x - a.x) * bend };
    const towards = (/** @type {Point} */ end, /** @type {number} */ by) => {
      const scale = by / Math.hypot(middle.x - end.x, middle.y - end.y);
      return { x: end.x + (middle.x - end.x) * scale, y: end.y + (middle.y - end.y) * scale };
    };
    const head = this.radius * 0.8;
    const [start, tip, base] = [towards(a, this.radius), towards(b, this.radius), towards(b, this.radius + head)];
    const wing = { x: (tip.y - base.y) * 0.45, y: (base.x - tip.x) * 0.45 };
    const arrow = draw(this.svg, "g", { class: `arrow ${holds ? "strong" : "weak"} ${kind}` });
    draw(arrow, "path", { d: `M${start.x} ${start.y}Q${middle.x} ${middle.y} ${base.x} ${base.y}` });
    draw(arrow, "polygon", { points: [tip.x, tip.y, base.x + wing.x, base.y + wing.y, base.x - wing.x, base.y - wing.y] });
  }
}
