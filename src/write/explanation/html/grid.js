// Draws a position, and what a step makes of it.

/** With more links than this, only those of the chosen line are drawn. */
const MAX_ARROWS = 48;

/**
 * How a candidate stands out.
 * @typedef {{kind?: string, isOff?: boolean, shape?: "square"|"diamond", style?: string, letters?: string}} Chip
 */

class GridView {
  /** @param {SVGElement} svg @param {Puzzle} puzzle @param {Layout} layout */
  constructor(svg, puzzle, layout) {
    this.svg = svg;
    this.puzzle = puzzle;
    this.layout = layout;
    /** For each cell, the cells of its houses and distinct sets. @type {number[][]} */
    this.peers = Array.from({ length: layout.columns * layout.boardRows }, () => []);
    for (const group of puzzle.grid.groups) for (const cell of group) this.peers[cell].push(...group);
    svg.setAttribute("viewBox", `${-layout.margin} ${-layout.margin} ${layout.side} ${layout.height}`);
  }

  /**
   * The placed and the open candidates after `count` steps.
   * @param {number} count @returns {{placed: number[], open: Set<number>, dark: number[]}}
   */
  position(count) {
    const { size } = this.layout;
    const sight = this.puzzle.sights.findLast(({ steps }) => steps <= count);
    const open = new Set((sight ?? this.puzzle).candidates);
    const placed = [...(sight?.placed ?? [])];
    const place = (/** @type {number} */ candidate) => {
      const [cell, digit] = [this.layout.cellOf(candidate), candidate % size];
      for (const peer of this.peers[cell]) open.delete(peer * size + digit);
      for (let other = 0; other < size; other++) open.delete(cell * size + other);
      placed.push(candidate);
    };
    if (!sight) this.puzzle.placed.forEach(place);
    for (const step of this.puzzle.steps.slice(sight?.steps ?? 0, count)) {
      step.eliminations.forEach((candidate) => open.delete(candidate));
      step.placements.forEach(place);
    }
    return { placed, open, dark: sight?.dark ?? [] };
  }

  /**
   * Draws the position after `count` steps.
   * @param {number} count
   * @param {Step} step The next step, or as much of one as should be shown.
   * @param {Line} [line] The chosen line of its argument.
   */
  show(count, step, line) {
    const { svg, layout } = this;
    const { placed, open, dark } = this.position(count);
    svg.replaceChildren();
    // Outlines show the houses of a pattern, but not those that a sum is taken over.
    this.drawFrame(step.sets.length && !step.rules.length ? [] : step.area, step.rules);
    if (dark.length) draw(svg, "path", { class: "fog", d: layout.fill(dark) });
    outlineSets(svg, layout, step.sets);
    const givens = new Set(this.puzzle.givens);
    for (const it of placed) this.drawDigit(it, givens.has(it) ? "given" : "placed");
    for (const cell of this.puzzle.mistakes) this.outline(cell, "wrong");
    for (const it of step.placements) this.outline(layout.cellOf(it), "settled");
    // Only a single can do without the candidates of its cell, so other digits go behind them.
    for (const it of step.placements) this.drawDigit(it, step.single ? "fresh" : "fresh behind");

    // What another branch has shown does not hold in this one.
    const lines = line && isTree(step.lines) ? linesInForce(step.lines, line) : step.lines;
    let arrows = 0;
    const isCrowded = lines.some((each) => (arrows += each.links.length) > MAX_ARROWS);
    const linked = !isCrowded ? lines : line ? [line] : [];
    drawLinks(svg, layout, linked, line);
    nameSets(svg, layout, step.sets, open);

    const supposed = suppositions(step.lines, line);
    const stated = line ? [...lines, line] : [...linked, ...supposed];
    const chips = this.chips(step, [...linked.flatMap((it) => it.links.flat()), ...stated.map((it) => it.fact)]);
    const filling = step.single ? layout.cellOf(step.placements[0]) : -1;
    for (const it of open) if (layout.cellOf(it) !== filling) this.drawMark(it, chips.get(it));
    step.eliminations.forEach((it) => this.strike(it));
    for (const it of supposed.flatMap(({ fact }) => fact[0])) this.ring(it, "supposed", 1.3);
    for (const it of line?.fact[0] ?? []) this.ring(it, "halo", line.assumed ? 1.7 : 1.35);
  }

  /**
   * The chip of each candidate that matters. A colour wins over a part in the argument.
   * @param {Step} step @param {Fact[]} facts @returns {Map<number, Chip>}
   */
  chips(step, facts) {
    const chips = new Map();
    for (const it of step.used) chips.set(it, { kind: "used" });
    for (const set of step.lines.length ? [] : step.sets.filter(({ role }) => role !== "cover")) {
      const chip = { style: setStyle(set, step.sets), shape: set.role === "fin" ? "diamond" : undefined };
      for (const it of set.candidates) if (chips.get(it)?.shape !== "diamond") chips.set(it, chip);
    }
    for (const it of step.eliminations) chips.set(it, { isOff: true });
    for (const [candidates, holds] of facts) for (const it of candidates) chips.set(it, { kind: `${holds}`, isOff: !holds, style: hueStyle(1) });
    step.colours.forEach(({ candidates, letters }, place) => {
      const chip = { style: hueStyle(place), shape: place % 2 ? "square" : undefined, letters };
      for (const it of candidates) chips.set(it, chip);
    });
    // An argument may suppose that the digit is false, and its chip must then say so.
    for (const it of step.placements) if (!step.lines.length && !step.colours.length) chips.set(it, { kind: "found" });
    return chips;
  }

  /** @param {number} candidate @returns {string} */
  symbol(candidate) {
    return this.puzzle.symbols[candidate % this.layout.size];
  }

  /** @param {number[]} area The cells to shade. @param {number[]} lit The rules to light up. */
  drawFrame(area, lit) {
    const { svg, layout } = this;
    const [side, height] = [layout.columns * CELL, layout.boardRows * CELL];
    draw(svg, "rect", { class: "paper", width: side, height });
    draw(svg, "path", { class: "area", d: layout.fill(area) });
    const { grid, signs } = this.puzzle;
    drawSigns(svg, signs, "ground", lit);
    drawSigns(svg, signs, "under", lit);
    let thin = "";
    for (let k = 1; k < layout.boardRows; k++) thin += `M0 ${k * CELL}h${side}`;
    for (let k = 1; k < layout.columns; k++) thin += `M${k * CELL} 0v${height}`;
    draw(svg, "path", { class: "rule", d: thin });
    if (grid.gaps.length) draw(svg, "path", { class: "gap", d: layout.fill(grid.gaps) });
    let thick = grid.edge.map((loop) => `M${loop.map(([x, y]) => [x * CELL, y * CELL]).join("L")}z`).join("");
    for (const [first, second] of grid.walls) {
      const { x, y } = layout.corner(second);
      thick += `M${x} ${y}${second !== first + layout.columns ? "v" : "h"}${CELL}`;
    }
    draw(svg, "path", { class: "border", d: thick });
    for (const frame of grid.frames) {
      const [x, y, width, height] = frame.map((length) => length * CELL);
      draw(svg, "rect", { class: "border frame", x, y, width, height });
    }
    drawSigns(svg, signs, "over", lit);
  }

  /** @param {number} candidate @param {string} kind */
  drawDigit(candidate, kind) {
    const { x, y } = this.layout.corner(this.layout.cellOf(candidate));
    const place = { x: x + CELL / 2, y: y + CELL / 2 };
    draw(this.svg, "text", { class: kind, ...place, "font-size": 32 }, this.symbol(candidate));
  }

  /** @param {number} cell @param {string} kind */
  outline(cell, kind) {
    const { x, y } = this.layout.corner(cell);
    draw(this.svg, "rect", { class: kind, x: x + 1.5, y: y + 1.5, width: CELL - 3, height: CELL - 3, rx: 3 });
  }

  /** @param {number} candidate @param {Chip} [chip] */
  drawMark(candidate, chip) {
    const { svg } = this;
    const { radius, type } = this.layout;
    const { x, y } = this.layout.centre(candidate);
    if (chip) {
      const half = chip.shape ? radius * 0.92 : radius;
      const shape = { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: chip.shape ? 0 : half };
      if (chip.shape === "diamond") shape.transform = `rotate(45 ${x} ${y})`;
      draw(svg, "rect", { class: `chip ${chip.isOff ? "off" : ""} ${chip.kind ?? ""}`, style: chip.style ?? "", ...shape });
    }
    const kind = !chip ? "mark" : chip.isOff ? "bold" : "on-chip";
    const label = this.symbol(candidate) + (chip?.letters ?? "");
    // A wide label is condensed, which keeps it as tall as the rest.
    const fit = [...label].length > 1 ? { textLength: radius * 1.7, lengthAdjust: "spacingAndGlyphs" } : {};
    draw(svg, "text", { class: kind, x, y, "font-size": chip ? type * 0.92 : type, ...fit }, label);
  }

  /** @param {number} candidate */
  strike(candidate) {
    const { x, y } = this.layout.centre(candidate);
    const reach = this.layout.radius * 1.05;
    draw(this.svg, "path", { class: "strike", d: `M${x - reach} ${y + reach}L${x + reach} ${y - reach}` });
  }

  /** @param {number} candidate @param {string} kind @param {number} scale */
  ring(candidate, kind, scale) {
    const { x, y } = this.layout.centre(candidate);
    draw(this.svg, "circle", { class: kind, cx: x, cy: y, r: this.layout.radius * scale });
  }
}
