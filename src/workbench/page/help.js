// Help by degrees: whether anything is wrong, a nudge, the step itself, and why a digit cannot stand.

import { addOverlay, givensInSight } from "./board.js";
import { button, element, onClick, paragraphs } from "./elements.js";
import { played, stepsOf } from "./library.js";
import { nameOf, selected } from "./selection.js";
import { showSteps } from "./steps.js";
import { task } from "./tasks.js";
import { listen, now } from "./work.js";

/** @param {"" | "good" | "bad"} tone @param {string[]} sentences @param {...HTMLElement} buttons */
export function say(tone, sentences, ...buttons) {
  element("message").className = tone;
  element("message").replaceChildren(...paragraphs(sentences), ...buttons);
  if (sentences.length) element("message").scrollIntoView({ block: "nearest" });
}

/**
 * Hands `use` the steps from the player's position, unless that has a fault, which is shown instead.
 * @param {"hint" | "explain"} command
 * @param {Options} options
 * @param {(steps: Steps) => void} use
 */
function advise(command, options, use) {
  task("Thinking", async (signal) => {
    const steps = await stepsOf(command, now.work, { game: played(now.work.game), ...options }, signal);
    addOverlay({ wrong: steps.page.mistakes });
    if (steps.status === "mistake" || steps.status === "no-solution") say("bad", steps.page.ending);
    else if (steps.status === "timeout") say("", ["The search ran out of time."]);
    else use(steps);
  });
}

/** The next digit, or in a practice the next use of its technique. @param {(steps: Steps) => void} use */
function adviseNext(use) {
  const { practice } = now.work;
  const useAny = (/** @type {Steps} */ steps) => (steps.page.steps.length ? use(steps) : say("", steps.page.ending));
  if (practice) advise("explain", { next: true, techniques: practice.technique }, useAny);
  else advise("hint", {}, useAny);
}

function check() {
  advise("hint", { techniques: "singles" }, ({ page }) => {
    say("good", [now.board.is_solved ? "It is solved." : "Nothing is wrong so far.", ...(page.notice ? [page.notice] : [])]);
  });
}

/** @param {number} cell @param {number} digit */
function whyNot(cell, digit) {
  const { digits, centre } = now.work.game;
  const { symbols } = now.board.picture;
  // The player's own entries in this cell are no reason.
  const isElsewhere = (/** @type {number} */ it) => Math.floor(it / symbols.length) !== cell;
  const game = { placed: digits.filter(isElsewhere), marks: centre.filter(isElsewhere) };
  advise("explain", { why: `${nameOf(cell)}=${symbols[digit]}`, game }, (steps) => {
    if (steps.page.steps.length) showSteps(steps, { closing: steps.page.ending });
    else say("", steps.page.ending);
  });
}

function offerWhyNot() {
  const { symbols } = now.board.picture;
  const [cell, other] = selected();
  const isGiven = givensInSight().some((it) => Math.floor(it / symbols.length) === cell);
  element("why").hidden = cell === undefined || other !== undefined || isGiven;
  if (element("why").hidden) return;
  element("why-label").textContent = `Why can ${nameOf(cell)} not be…`;
  const ask = (/** @type {string} */ symbol, /** @type {number} */ digit) => button(symbol, () => whyNot(cell, digit), { label: `Why not ${symbol}?` });
  element("why-digits").replaceChildren(...symbols.map(ask));
}

/** Shows the whole solution, from its start or from its way in. @param {boolean} atWayIn */
export function explain(atWayIn) {
  task("Explaining", async (signal) => {
    const steps = await stepsOf("explain", now.work, {}, signal);
    showSteps(steps, { isWhole: true, from: atWayIn ? (steps.way_in ?? 0) : -1 });
  });
}

onClick("check", check);
onClick("nudge", () => adviseNext((steps) => say("", [steps.nudge])));
onClick("hint", () => adviseNext((steps) => showSteps(steps, { canApply: true })));
onClick("explain", () => explain(false));

listen("selection", offerWhyNot);
listen("work", () => {
  say("", []);
  offerWhyNot();
});
listen("board", () => {
  if (now.work.mode !== "play" || !now.board.is_full) return;
  if (now.board.is_solved) say("good", ["Solved. Well done!"], button("Play another", () => element("new").click(), { kind: "primary" }));
  else say("bad", ["The grid is full, but something is wrong. Check will show where."]);
});
