// The setter's choice of what to draw. The library says which clues the board can have.

import { button, cause, control, draw, element, inWords, make, notify, press } from "./elements.js";
import { boardOf } from "./library.js";
import shared from "./shared.js";
import { listen, now } from "./work.js";

/** @type {Tool} */
const GIVEN = { name: "given", gesture: "Pick a cell, and press a digit.", fewest: 0, is_numbered: false, words: "", sample: [] };
/** @type {Tool} */
const REGIONS = { ...GIVEN, name: "regions", gesture: "Pick cells, and press the number of their region. The regions take effect once all are of one size." };

/** The tools that have a button. The rest are in a menu. */
const COMMON = ["given", "regions", "cage", "thermo", "arrow", "whisper", "renban", "white-dot", "black-dot", "x", "v", "sandwich"];
/** What stands on a button whose tool has no sign. @type {Record<string, string>} */
const GLYPHS = { given: "5", regions: "\u259a", sandwich: "12" };

/** @type {Tool[]} */
let tools = [];
let chosen = GIVEN;
/** The board that the tools are for. */
let boardKey = "";
/** @type {() => void} */
let onChoice = () => {};

export const chosenTool = () => chosen;
/** @param {Tool} tool @returns {boolean} */
export const isClue = (tool) => tool !== GIVEN && tool !== REGIONS;

/** @param {() => void} listener */
export function listenToChoice(listener) {
  onChoice = listener;
}

/** @param {Tool} tool */
function choose(tool) {
  chosen = tool;
  for (const each of element("palette").children) press(each, each.getAttribute("data-tool") === chosen.name);
  control("more").value = COMMON.includes(chosen.name) ? "" : chosen.name;
  element("add").hidden = !isClue(chosen);
  element("numbers").hidden = !isClue(chosen) || !chosen.gesture;
  Object.assign(control("numbers"), { value: "", placeholder: chosen.is_numbered ? "Number" : "No number" });
  element("gesture").textContent = `${chosen.gesture} ${chosen.words}`;
  onChoice();
}

/** @param {Tool} tool @returns {HTMLElement} */
function toolButton(tool) {
  let sign = /** @type {Element} */ (make("b", "", GLYPHS[tool.name] ?? ""));
  if (tool.sample.length) {
    sign = draw(element("board"), "svg", { class: "sign", viewBox: now.board.picture.signs.sample.join(" ") });
    for (const node of tool.sample) shared.drawNode(sign, node);
  }
  sign.setAttribute("aria-hidden", "true");
  const node = button([sign, make("span", "", inWords(tool.name))], () => choose(tool));
  node.dataset.tool = tool.name;
  return node;
}

/** @param {string} label @param {Tool[]} members @returns {HTMLElement} */
function group(label, members) {
  const sorted = [...members].sort((a, b) => a.name.localeCompare(b.name));
  return Object.assign(make("optgroup", "", sorted.map((tool) => new Option(inWords(tool.name), tool.name))), { label });
}

async function refill() {
  const key = `${now.board.cells} ${now.board.picture.symbols}`;
  if (now.work.mode !== "set" || key === boardKey) return;
  boardKey = key;
  tools = [GIVEN, REGIONS, ...((await boardOf(now.work.record, { tools: true })).tools ?? [])];
  element("palette").replaceChildren(...COMMON.flatMap((name) => tools.filter((tool) => tool.name === name)).map(toolButton));
  const others = tools.filter((tool) => !COMMON.includes(tool.name));
  const groups = [group("Clues", others.filter((tool) => tool.gesture)), group("The whole grid", others.filter((tool) => !tool.gesture))];
  element("more").replaceChildren(new Option("More clues and rules", ""), ...groups);
  choose(GIVEN);
}

element("more").addEventListener("change", () => choose(tools.find((tool) => tool.name === control("more").value) ?? GIVEN));
listen("work", () => refill().catch((error) => notify(cause(error))));
