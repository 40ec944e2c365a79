// Finds and makes the page's elements. Text is only ever added as text.

import shared from "./shared.js";

export const { make, draw } = shared;

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** An input, a menu or a button. @param {string} id @returns {HTMLInputElement} */
export function control(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {string} id @returns {HTMLDialogElement} */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/** @param {string} id @param {() => unknown} act */
export function onClick(id, act) {
  element(id).addEventListener("click", () => act());
}

/** @param {string} id @param {() => unknown} act */
export function onSubmit(id, act) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * @param {string | Node[]} content
 * @param {() => unknown} act
 * @param {{kind?: string, label?: string}} [looks] Its class, and what a screen reader calls it.
 * @returns {HTMLElement}
 */
export function button(content, act, { kind = "", label } = {}) {
  const node = make("button", kind, content);
  node.addEventListener("click", () => act());
  if (label) node.setAttribute("aria-label", label);
  return node;
}

/** @param {Element} node @param {boolean} isPressed */
export function press(node, isPressed) {
  node.setAttribute("aria-pressed", String(isPressed));
}

/** @param {string[]} sentences @returns {HTMLElement[]} */
export function paragraphs(sentences) {
  return sentences.map((sentence) => make("p", "", sentence));
}

/** `white-dot` as `White dot`. @param {string} name @returns {string} */
export function inWords(name) {
  return name[0].toUpperCase() + name.slice(1).replace(/^x-/, "-").replaceAll(/(?<=..)-/g, " ");
}

/**
 * Shows an error, or something that needs the user's decision.
 * @param {string} text
 * @param {{label: string, act: () => void}} [remedy]
 */
export function notify(text, remedy) {
  element("notice").hidden = false;
  element("notice-text").textContent = text[0].toUpperCase() + text.slice(1);
  Object.assign(element("remedy"), { hidden: !remedy, textContent: remedy?.label, onclick: remedy?.act });
  element("notice").scrollIntoView({ block: "nearest" });
}

export function dismiss() {
  element("notice").hidden = true;
}

/** @param {unknown} error @returns {string} */
export function cause(error) {
  return error instanceof Error ? error.message : String(error);
}

onClick("dismiss", dismiss);
