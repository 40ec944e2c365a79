// The types of what data.rs tells the page, and the questions that are asked of them.
"use strict";

/**
 * @typedef {[number[], boolean]} Fact Some candidates, and whether one is true or all are false.
 * @typedef {{facts: Fact[], phrases: string[], reasons: number[][], routes: (?number)[][],
 *   bundles: number[][], claims: number[][]}} Tables
 * @typedef {{role: string, name: string, text: string, cells: number[], candidates: number[]}} MarkedSet
 * @typedef {{name: string, letters: string, refuted: boolean, text: string, candidates: number[]}} Colour
 * @typedef {{summary: string, colours: Colour[], rows: string[]}} Matrix
 * @typedef {{title?: string, rating?: ?string, hardest?: boolean, single?: boolean, text?: string,
 *   placements: number[], eliminations: number[], used: number[], area: number[], rules: number[], sets: MarkedSet[],
 *   colours: Colour[], lines: Line[], eureka?: ?string, changes: string[][], matrix?: ?Matrix}} Step
 * @typedef {Omit<Step, "lines"> & {lines: number[][]}} PackedStep
 * @typedef {{groups: number[][], walls: number[][], edge: number[][][], frames: number[][], rows: number,
 *   columns: number, gaps: number[]}} Geometry
 * @typedef {{name: string, attributes: string[][], style: string[][], text: string}} SvgNode
 * @typedef {{words: string, sample: SvgNode[], rules: number[]}} KeyEntry
 * @typedef {{parts: {rule: ?number, level: string, node: SvgNode}[], key: KeyEntry[], sample: number[],
 *   reach: number, clearing: ?number[]}} Signs
 * @typedef {{steps: number, placed: number[], candidates: number[], dark: number[]}} Sight
 * @typedef {{title: ?string, grid: Geometry, signs: Signs, symbols: string[], givens: number[],
 *   placed: number[], candidates: number[], sights: Sight[], steps: PackedStep[], tables: Tables, mistakes: number[],
 *   notice: ?string, story: ?string, verdict: string, ending: string[], tally: [string, number, ?string][]}} Puzzle
 */

/** What the first and the last view show. @type {Step} */
const NO_STEP = { placements: [], eliminations: [], used: [], area: [], rules: [], sets: [], colours: [], lines: [], changes: [] };

/** A line of an argument. Its words and links are put together only when asked for. See lines.rs. */
class Line {
  /** @param {Tables} tables @param {number[]} packed @param {number} position */
  constructor(tables, packed, position) {
    this.tables = tables;
    this.packed = packed;
    this.position = position;
    this.depth = packed[0];
    this.claim = tables.claims[packed[1]];
    this.assumed = this.claim[0] === 1;
    this.fact = tables.facts[this.claim[1]];
    this.statement = tables.phrases[this.claim[2]];
  }

  /** @returns {number[]} */
  get parents() {
    return this.packed.slice(2).map((distance) => this.position - distance);
  }

  /** @returns {string} */
  get reason() {
    const { tables, parents } = this;
    return tables.reasons[this.claim[3]].map((it, at) => (at ? `#${parents[at - 1] + 1}` : "") + tables.phrases[it]).join("");
  }

  /** @returns {[Fact, Fact][]} */
  get links() {
    const { facts, routes, bundles } = this.tables;
    return bundles[this.claim[4]].flatMap((route) => {
      const stops = routes[route].map((it) => (it === null ? this.fact : facts[it]));
      return stops.slice(1).map((end, before) => [stops[before], end]);
    });
  }
}

/** @type {(step: PackedStep, tables: Tables) => Step} */
function unpack(step, tables) {
  return { ...step, lines: step.lines.map((packed, position) => new Line(tables, packed, position)) };
}

/** @type {(lines: Line[]) => boolean} */
function isTree(lines) {
  return lines.some((line) => line.depth > 0);
}

/**
 * The lines up to `chosen`, without those of branches that have ended.
 * @type {(lines: Line[], chosen: Line) => Line[]}
 */
function linesInForce(lines, chosen) {
  const stack = [];
  for (const line of lines.slice(0, chosen.position + 1)) {
    const outer = line.assumed ? line.depth - 1 : line.depth;
    while (stack.at(-1)?.depth > outer) stack.pop();
    stack.push(line);
  }
  return stack;
}

/**
 * The suppositions in force at `chosen`. With no line chosen, they are the outermost ones.
 * @type {(lines: Line[], chosen?: Line) => Line[]}
 */
function suppositions(lines, chosen) {
  return (chosen ? linesInForce(lines, chosen) : lines.filter((line) => line.depth <= 1)).filter((line) => line.assumed);
}

/** Every candidate that a line is about. @type {(line: Line) => number[]} */
function candidatesOf({ fact, links }) {
  return [fact, ...links.flat()].flatMap(([candidates]) => candidates);
}
