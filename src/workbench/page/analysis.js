// What the library says of a draft: after each edit by itself, and more when the setter asks.

import { addOverlay } from "./board.js";
import { edit, editsMade } from "./draft.js";
import { button, control, element, inWords, make, onClick, paragraphs } from "./elements.js";
import { explain } from "./help.js";
import { ask } from "./library.js";
import { chosenTool, isClue } from "./palette.js";
import { nameOf } from "./selection.js";
import { task } from "./tasks.js";
import { listen, now } from "./work.js";

/** Up to this many solutions are counted before an estimate is sought. */
const COUNTED = 1000;
const SOLVING = "Solving\u2026";

/** @param {Part} given @returns {number} */
const cellOf = ({ row, column }) => (row - 1) * now.board.picture.grid.columns + column - 1;
/** @param {number} cell @param {number} value @returns {number} */
const candidate = (cell, value) => cell * now.board.picture.symbols.length + value - now.board.lowest_value;
/** @param {Part} given @returns {string} */
const givenText = (given) => `${nameOf(cellOf(given))}=${now.board.picture.symbols[given.digit - now.board.lowest_value]}`;

/** @param {number | string | bigint} count @returns {string} */
function inFigures(count) {
  return Number(count) < 1e9 ? Math.round(Number(count)).toLocaleString("en-GB") : Number(count).toExponential(1).replace("e+", " \u00d7 10^");
}

/** @param {"" | "good" | "bad" | "waiting"} tone @param {string} text */
function showVerdict(tone, text) {
  Object.assign(element("verdict"), { className: tone, textContent: text });
}

/** @param {...HTMLElement} nodes */
function showFindings(...nodes) {
  element("findings").replaceChildren(...nodes);
  element("findings").scrollIntoView({ block: "nearest" });
}

/** Points out some givens and rules on the grid. @param {Part[]} givens @param {string[]} rules */
function pointOut(givens, rules) {
  const lit = now.board.rules.flatMap(({ text }, index) => (rules.includes(text) ? [index] : []));
  addOverlay({ wrong: givens.map(cellOf), lit, area: lit.flatMap((index) => now.board.rules[index].cells) });
}

/** @param {Work} work @param {AbortSignal} signal */
async function analyse(work, signal) {
  const { status, remaining } = await ask("candidates", work, {}, signal);
  if (status === "no-solution") {
    showVerdict("bad", "No solution.");
    const { conflict = [], conflict_rules: rules = [] } = await ask("check", work, {}, signal);
    const clues = [...conflict.map(givenText), ...rules];
    if (clues.length) showVerdict("bad", `No solution. These clash: ${clues.slice(0, 6).join("; ")}${clues.length > 6 ? `, and ${clues.length - 6} more` : ""}.`);
    return pointOut(conflict, rules);
  }
  if (status !== "done") return showVerdict("waiting", "The search ran out of time.");
  const marks = now.board.cells.flatMap((cell, at) => remaining[at].map((/** @type {number} */ value) => candidate(cell, value)));
  if (control("show-true").checked) addOverlay({ remaining: marks });
  if (marks.length === now.board.cells.length) return showVerdict("good", "One solution.");
  showVerdict("", "Several solutions.");
  const { count, complete } = await ask("count", work, { limit: COUNTED }, signal);
  showVerdict("", `${complete ? "" : "At least "}${inFigures(count)} solutions.`);
  if (complete) return;
  const more = await ask("count", work, { estimate: true }, signal);
  if (more.estimate) showVerdict("", `${more.complete ? "" : "About "}${inFigures(more.estimate)} solutions.`);
}

/** How many analyses have begun. One that gives way to the next has not been stopped. */
let turns = 0;

async function reanalyse() {
  const { work } = now;
  if (work.mode !== "set") return;
  showVerdict("waiting", SOLVING);
  const turn = ++turns;
  await task("Counting solutions", (signal) => analyse(work, signal), "analysis");
  if (now.work === work && turn === turns && element("verdict").textContent === SOLVING) showVerdict("waiting", "The search was stopped.");
}

/** What to say if a question has no answer for a draft with this status. @type {Record<string, string>} */
const OBSTACLES = {
  multiple: "The draft needs one solution first, and has several.",
  "no-solution": "The draft has no solution.",
  timeout: "The search ran out of time.",
};

/**
 * @param {string} doing
 * @param {string} command
 * @param {Options} options
 * @param {(report: any) => void} show
 */
async function inquire(doing, command, options, show) {
  await editsMade();
  task(doing, async (signal) => {
    const report = await ask(command, now.work, options, signal);
    if (report.status in OBSTACLES) showFindings(...paragraphs([OBSTACLES[report.status]]));
    else show(report);
  });
}

/** The clue in hand, or else the kinds that the draft has. @returns {Options} */
const kinds = () => (isClue(chosenTool()) && chosenTool().gesture ? { with: chosenTool().name } : {});

/** @param {string} text @param {string} note @param {string} verb @param {Edit} changes @returns {HTMLElement} */
function offer(text, note, verb, changes) {
  const act = button(verb, () => edit(changes), { label: `${verb} ${text}` });
  return make("li", "", make("span", "", make("code", "", text), make("span", "faint", note)), act);
}

/** @param {Part} given @returns {number} */
const candidateOf = (given) => candidate(cellOf(given), given.digit);

onClick("suggest", () => inquire("Trying clues", "suggest", kinds(), ({ status, suggestions = [] }) => {
  const offers = suggestions.map((/** @type {any} */ { rule, given, count, accuracy }) => {
    const leaves = `leaves ${accuracy === "exact" ? "" : accuracy === "estimated" ? "about " : "at least "}${inFigures(count)}`;
    return offer(rule, leaves, "Add", given ? { give: [candidateOf(given)] } : { add: [rule] });
  });
  const none = status === "unique" ? "The draft has one solution already." : "No clue of this kind was found that helps.";
  showFindings(offers.length ? make("ul", "list", offers) : make("p", "", none));
}));

onClick("finish", () => inquire("Adding clues", "suggest", { ...kinds(), finish: true }, ({ added = [], added_rules: add = [] }) => {
  if (added.length + add.length) edit({ give: added.map(candidateOf), add });
  else showFindings(make("p", "", "The draft has one solution already."));
}));

onClick("needless", () => inquire("Testing each clue", "check", { minimal: true }, ({ redundant = [], redundant_rules: rules = [] }) => {
  pointOut(redundant, rules);
  const offers = [
    ...redundant.map((/** @type {Part} */ it) => offer(givenText(it), "", "Remove", { blank: [cellOf(it)] })),
    ...rules.map((/** @type {string} */ it) => offer(it, "", "Remove", { remove: [it] })),
  ];
  showFindings(make("p", "", offers.length ? "Any one of these could go." : "Every clue is needed."), make("ul", "list", offers));
}));

onClick("rate", () => inquire("Rating", "rate", {}, ({ status, rating, level, hardest, stars, minutes }) => {
  const told = status === "stuck"
    ? ["The techniques cannot finish it."]
    : [`Rated ${rating.toFixed(1)}, ${level}. ${"\u2605".repeat(stars ?? 0)}, about ${Math.max(1, Math.round(minutes))} min.`, ...(hardest ? [`The hardest technique: ${inWords(hardest)}.`] : [])];
  showFindings(...paragraphs(told), button("Show the way in", () => explain(true)));
}));

element("show-true").addEventListener("change", () => {
  addOverlay({ remaining: [] });
  reanalyse();
});
listen("work", () => {
  element("findings").replaceChildren();
  showVerdict("waiting", SOLVING);
});
listen("board", reanalyse);
