// Practice of one technique: a position that needs it, and a verdict on what the player rubs out.

import { viewOf } from "./board.js";
import { button } from "./elements.js";
import { say } from "./help.js";
import { generate, played, stepsOf } from "./library.js";
import { freshWork, takeUp } from "./opening.js";
import { nameOf } from "./selection.js";
import { task } from "./tasks.js";
import { NO_GAME, change, listen, now } from "./work.js";

/** The techniques for which a puzzle is soon found. */
export const TECHNIQUES = {
  pointing: "Pointing", claiming: "Claiming", "naked-pair": "Naked pair", "hidden-pair": "Hidden pair",
  "naked-triple": "Naked triple", "hidden-triple": "Hidden triple", "x-wing": "X-Wing", swordfish: "Swordfish",
  skyscraper: "Skyscraper", "two-string-kite": "Two-string kite", "empty-rectangle": "Empty rectangle",
  "xy-wing": "XY-Wing", "xyz-wing": "XYZ-Wing", "w-wing": "W-Wing", "unique-rectangle": "Unique rectangle",
  "finned-x-wing": "Finned X-Wing", "simple-colouring": "Simple colouring", "multi-colouring": "Multi-colouring",
  "xy-chain": "XY-Chain", "als-xz": "ALS-XZ", "sue-de-coq": "Sue de Coq",
};

/** @param {string} technique */
export function practise(technique) {
  task("Finding a position", async (signal) => {
    const work = freshWork(await generate({ needs: technique }, signal));
    const { page, techniques } = await stepsOf("explain", work, { techniques: `basics,${technique}` }, signal);
    const first = techniques.indexOf(technique);
    if (first < 0) return practise(technique);
    const view = viewOf(document.createElementNS("http://www.w3.org/2000/svg", "svg"), page);
    const { placed, open } = view.position(first);
    const game = { ...NO_GAME, digits: placed.filter((it) => !page.givens.includes(it)), centre: [...open] };
    const { removable } = await stepsOf("hint", work, { all: true, techniques: technique, game: played(game) }, signal);
    const { title, eliminations } = page.steps[first];
    const solution = view.position(page.steps.length).placed;
    await takeUp({ ...work, game, practice: { technique, title, marks: game.centre, removable: [...removable, ...eliminations], solution } }, signal);
  });
}

listen("work", () => {
  const { practice, game, mode } = now.work;
  if (!practice || mode !== "play") return;
  const { symbols } = now.board.picture;
  const name = (/** @type {number} */ it) => `${symbols[it % symbols.length]} in ${nameOf(Math.floor(it / symbols.length))}`;
  const gone = practice.marks.filter((it) => !game.centre.includes(it));
  const wrong = practice.solution.find((it) => gone.includes(it));
  const unproved = gone.find((it) => !practice.removable.includes(it));
  const playOn = button("Play on", () => change({ ...now.work, practice: null }));
  if (game.digits.some((it) => practice.marks.includes(it) || !practice.solution.includes(it))) {
    say("", ["This practice asks for a candidate to rub out, and not for a digit. Undo, or play on."], playOn);
  } else if (wrong !== undefined) {
    say("bad", [`No: the ${name(wrong)} cannot go. Undo, and look again.`]);
  } else if (unproved !== undefined) {
    say("bad", [`${practice.title} does not rule out the ${name(unproved)} here. Undo, or play on.`], playOn);
  } else if (gone.length) {
    const another = button("Another", () => practise(practice.technique), { kind: "primary" });
    say("good", [`Right: ${practice.title} rules out the ${gone.map(name).join(" and the ")}.`], another, playOn);
  } else {
    say("", [`${practice.title} is needed here. Pick a cell, and press a candidate that it rules out.`]);
  }
});
