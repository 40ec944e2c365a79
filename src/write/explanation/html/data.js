// The types of what data.rs tells the page, and the questions that are asked of them.
"use strict";

/**
 * @typedef {[number[], boolean]} Fact Some candidates, and whether one is true or all are false.
 * @typedef {{fact: Fact, depth: number, assumed: boolean, statement: string, reason: string,
 *   parents: number[], links: [Fact, Fact][]}} Line
 * @typedef {{role: string, name: string, text: string, cells: number[], candidates: number[]}} MarkedSet
 * @typedef {{name: string, letters: string, refuted: boolean, text: string, candidates: number[]}} Colour
 * @typedef {{summary: string, colours: Colour[], rows: string[]}} Matrix
 * @typedef {{title?: string, rating?: ?string, hardest?: boolean, single?: boolean, text?: string,
 *   placements: number[], eliminations: number[], used: number[], area: number[], rules: number[], sets: MarkedSet[],
 *   colours: Colour[], lines: Line[], eureka?: ?string, changes: string[][], matrix?: ?Matrix}} Step
 * @typedef {{groups: number[][], walls: number[][], columns: number, gaps: number[]}} Geometry
 * @typedef {{name: string, attributes: string[][], style: string[][], text: string}} SvgNode
 * @typedef {{words: string, sample: SvgNode[], rules: number[]}} KeyEntry
 * @typedef {{parts: {rule: number, level: string, node: SvgNode}[], key: KeyEntry[], sample: number[],
 *   reach: number, clearing: ?number[]}} Signs
 * @typedef {{title: ?string, grid: Geometry, signs: Signs, symbols: string[], givens: number[],
 *   placed: number[], candidates: number[], steps: Step[], mistakes: number[], verdict: string,
 *   ending: string[], tally: [string, number, ?string][]}} Puzzle
 */

/** What the first and the last view show. @type {Step} */
const NO_STEP = { placements: [], eliminations: [], used: [], area: [], rules: [], sets: [], colours: [], lines: [], changes: [] };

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
  for (const line of lines.slice(0, lines.indexOf(chosen) + 1)) {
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
