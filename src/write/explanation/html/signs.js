// Draws the signs of a variant's rules, and their key. See signs.rs for what it is told.

/** @type {(parent: Element, node: SvgNode) => SVGElement} */
function drawNode(parent, { name, attributes, style, text }) {
  const node = draw(parent, name, Object.fromEntries(attributes), text);
  for (const [property, value] of style) node.style.setProperty(property, value);
  return node;
}

/**
 * Draws one level of the signs. Those of the `lit` rules stand out.
 * @type {(svg: SVGElement, signs: Signs, level: string, lit: number[]) => void}
 */
function drawSigns(svg, { parts }, level, lit) {
  const hasLit = parts.some(({ rule }) => lit.includes(rule));
  let group, groupRule;
  for (const { rule, node } of parts.filter((part) => part.level === level)) {
    if (rule !== groupRule) {
      const state = lit.includes(rule) ? "lit" : hasLit ? "unlit" : "";
      [group, groupRule] = [draw(svg, "g", { class: `sign ${level} ${state}`, "data-rule": rule }), rule];
    }
    drawNode(group, node);
  }
}

/** Each of `entries` beside its sample. @type {(signs: Signs, entries: KeyEntry[]) => HTMLElement[]} */
function ruleKey(signs, entries) {
  const hasSamples = entries.some(({ sample }) => sample.length);
  return entries.map(({ words, sample }) => {
    const row = make("p", "meaning", words);
    if (!hasSamples) return row;
    const picture = draw(byId("board"), "svg", { class: "sign", viewBox: signs.sample.join(" "), "aria-hidden": true });
    sample.forEach((node) => drawNode(picture, node));
    row.prepend(picture);
    return row;
  });
}

/** The part of the key that a step relies on. @type {(signs: Signs, rules: number[]) => HTMLElement} */
function rulesUsed(signs, rules) {
  const entries = signs.key.filter((entry) => entry.rules.some((rule) => rules.includes(rule)));
  return section("Rules used", ruleKey(signs, entries));
}
