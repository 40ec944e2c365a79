// Makes elements. Text is only ever added as text.

const HUES = 8;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/** A list may be longer than a call can have arguments. @type {(node: Element, children: (Node|string)[]) => Element} */
function refill(node, children) {
  node.replaceChildren();
  for (const child of children) node.append(child);
  return node;
}

/** @type {(name: string, className: string, ...children: (Node|string|Node[])[]) => HTMLElement} */
function make(name, className, ...children) {
  const node = document.createElement(name);
  node.className = className;
  return refill(node, children.flat());
}

/** @type {(parent: Element, name: string, attributes: Object<string, *>, text?: string) => SVGElement} */
function draw(parent, name, attributes, text = "") {
  const node = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "style") node.style.cssText = value;
    else node.setAttribute(key, value);
  }
  node.textContent = text;
  return parent.appendChild(node);
}

/** @type {(heading: string, ...children: (Node|Node[])[]) => HTMLElement} */
function section(heading, ...children) {
  return make("section", "", make("h3", "", heading), ...children);
}

/** What each of some kinds of mark means. @type {(meanings: Object<string, string|false>) => HTMLElement} */
function key(meanings) {
  const entries = Object.entries(meanings).filter(([, text]) => text);
  return make("p", "key faint", ...entries.map(([kind, text]) => make("span", `is-${kind}`, text)));
}

/** The hue of the colour at `place` in a list. @type {(place: number) => string} */
function hueStyle(place) {
  return `--hue: var(--hue${place % HUES})`;
}
