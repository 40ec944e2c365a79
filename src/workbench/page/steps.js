// Shows the steps of a hint or an explanation on the grid, as the explanation page does.

import { byCell, redraw, viewOf } from "./board.js";
import { control, element, make, onClick, paragraphs } from "./elements.js";
import { play } from "./entry.js";
import shared from "./shared.js";
import { now } from "./work.js";

/**
 * @typedef {object} Showing
 * @property {boolean} [canApply]
 * @property {boolean} [isWhole] Whether it has a start at -1, an end, and a list of its steps.
 * @property {number} [from] The first step to show.
 * @property {string[]} [closing] What to say after the last step.
 */

/** @type {{page: StepsPage, view: GridView, opener: Element | null} & Showing} */
let shown;
let index = 0;
/** The line of the step's argument that is picked, or -1, and the way to pick another. */
let line = -1;
/** @type {((position: number) => void) | undefined} */
let pickLine;

/** @param {Steps} steps @param {Showing} showing */
export function showSteps({ page }, showing) {
  shown = { page, view: viewOf(element("board"), page), opener: document.activeElement, ...showing };
  document.body.dataset.view = "steps";
  document.body.classList.remove("solved");
  const [min, max] = showing.isWhole ? [-1, page.steps.length] : [0, page.steps.length - 1];
  Object.assign(control("slider"), { min, max });
  for (const id of ["back", "slider", "next"]) element(id).hidden = min === max;
  element("apply").hidden = !showing.canApply;
  const entries = showing.isWhole ? shared.stepButtons(page.steps, (number) => go(number - 1)) : [];
  element("outline").replaceChildren(...entries.map(({ button }) => button));
  go(showing.from ?? 0);
  element(showing.canApply ? "apply" : min === max ? "close-steps" : "next").focus();
}

/** @param {number} wanted */
function go(wanted) {
  const { page, view, isWhole, closing = [] } = shown;
  const slider = control("slider");
  index = Math.max(Number(slider.min), Math.min(Number(slider.max), wanted));
  slider.value = String(index);
  const step = page.steps[index] ? shared.unpack(page.steps[index], page.tables) : shared.NO_STEP;
  const told = [step.text?.replaceAll(" => ", "\u00a0\u21d2\u00a0"), ...(index === page.steps.length - 1 ? closing : [])];
  const [title, counter, sentences] =
    index < 0 ? ["The start", `${page.steps.length} steps`, [page.notice, page.story, "Go through the steps with the arrows."]]
    : index === page.steps.length ? [page.verdict, "The end", page.ending]
    : [step.title, page.steps.length > 1 ? `Step ${index + 1} of ${page.steps.length}` : "", told];
  const headline = make("div", "headline", make("h2", "", title), make("p", "faint", counter));
  element("step").replaceChildren(headline, ...paragraphs(sentences.filter((it) => typeof it === "string")));

  const argument = step.lines.length > 0 && new shared.ArgumentView(step, (position) => pickLine?.(position === line ? -1 : position));
  line = -1;
  pickLine = !argument ? undefined : (position) => {
    line = Math.max(-1, Math.min(step.lines.length - 1, position));
    argument.show(step.lines[line]);
    view.show(index, step, step.lines[line]);
  };
  view.show(Math.max(0, index), step);
  // A player who keeps no marks needs none to see a single.
  element("board").setAttribute("class", step.single && !isWhole && !now.work.game.centre.length ? "unmarked" : "");
  const parts = [
    step.rules.length > 0 && shared.rulesUsed(page.signs, step.rules),
    step.sets.length > 0 && shared.setLegend(step.sets),
    step.colours.length > 0 && shared.colourLegend(step.colours),
    argument && argument.section,
    shared.gridKey(element("board")),
  ];
  element("details").replaceChildren(...parts.filter((part) => part !== false));
  element("side").scrollTop = 0;
}

function close() {
  document.body.dataset.view = now.work.mode;
  redraw();
  refocus();
}

function refocus() {
  if (shown.opener instanceof HTMLElement || shown.opener instanceof SVGElement) shown.opener.focus({ preventScroll: true });
}

/** Plays all the steps. A cell that loses a candidate gets its marks, so that the loss shows. */
function apply() {
  const { page, view } = shown;
  const { size } = view.layout;
  const { game } = now.work;
  const { placed, open } = view.position(page.steps.length);
  const marked = byCell([...game.centre, ...page.steps.flatMap((step) => step.eliminations)], size);
  close();
  play({
    digits: [...new Set([...game.digits, ...placed.filter((it) => !page.givens.includes(it))])],
    centre: [...open].filter((it) => marked.has(view.layout.cellOf(it))),
    corner: game.corner.filter((it) => open.has(it)),
  });
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
export function pressInSteps({ key, target }) {
  if (key === "Escape") return close;
  if (pickLine && (key === "ArrowUp" || key === "ArrowDown")) return () => pickLine?.(line + (key === "ArrowUp" ? -1 : 1));
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  return way && target !== element("slider") ? () => go(index + way) : undefined;
}

onClick("back", () => go(index - 1));
onClick("next", () => go(index + 1));
onClick("close-steps", close);
onClick("apply", apply);
element("slider").addEventListener("input", () => go(control("slider").valueAsNumber));
