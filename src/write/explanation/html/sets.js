// Outlines and names the sets of a step, and says what they are. See figure.rs for the roles.

/**
 * A role with no hue gives each of its sets another. The insets keep apart outlines that share an edge.
 * @type {Object<string, {hue?: number, inset: number, meaning: string, isUnnamed?: boolean}>}
 */
const ROLES = {
  base: { hue: 0, inset: 1.5, meaning: "Each of these must be placed." },
  cover: { hue: 1, inset: 4, meaning: "The base uses these up, which leaves no room for others." },
  fin: { hue: 3, inset: 4, meaning: "Candidates of the base outside the cover. Either one is true, or the fish holds." },
  stem: { hue: 0, inset: 1.5, meaning: "At least one of these candidates must be true." },
  partner: { inset: 3, meaning: "" },
  group: { hue: 7, inset: 4, meaning: "A group is true if any one of its candidates is." },
  "almost-locked": {
    inset: 2,
    meaning: "An almost-locked set has one more digit than cells. If it loses one digit, it must hold all the others.",
  },
  pattern: { hue: 5, inset: 1.5, meaning: "With only these digits, the cells could be filled in two ways." },
  impossible: { hue: 5, inset: 1.5, meaning: "With only these digits, the cells cannot be filled." },
  guardian: { hue: 3, inset: 4, meaning: "One of these must be true, or the cells cannot be filled." },
  // A name would hide the totals of cages.
  relation: { hue: 0, inset: 1.5, meaning: "", isUnnamed: true },
};

/** @type {(set: MarkedSet, sets: MarkedSet[]) => string} */
function setStyle({ role, name }, sets) {
  const names = new Set(sets.filter((set) => ROLES[set.role].hue === undefined).map((set) => set.name));
  return hueStyle(ROLES[role].hue ?? 2 + [...names].indexOf(name));
}

/** @type {(svg: SVGElement, layout: Layout, sets: MarkedSet[]) => void} */
function outlineSets(svg, layout, sets) {
  for (const set of sets) {
    const group = draw(svg, "g", { class: `set ${set.role}`, style: setStyle(set, sets) });
    draw(group, "path", { class: "inside", d: layout.fill(set.cells) });
    draw(group, "path", { class: "edge", d: layout.edge(set.cells, ROLES[set.role].inset) });
  }
}

/**
 * Names each piece of each set, at the place on its top or foot where the name hides least.
 * @type {(svg: SVGElement, layout: Layout, sets: MarkedSet[], open: Set<number>) => void}
 */
function nameSets(svg, layout, sets, open) {
  const marks = sets.length ? [...open].map((it) => layout.centre(it)) : [];
  /** @type {Point[]} */
  const taken = [];
  const named = sets.filter((set) => !ROLES[set.role].isUnnamed);
  const pieces = named.flatMap((set) => layout.pieces(set.cells).map((cells) => ({ set, cells })));
  // A small piece has the fewest places for its name, so it chooses first.
  for (const { set, cells } of pieces.sort((a, b) => a.cells.length - b.cells.length)) {
    const width = Math.min(8 + 7.5 * set.name.length, CELL - 4);
    const places = cells.flatMap((cell) => [-1, 1].filter((way) => !cells.includes(cell + way * layout.columns)).map((way) => {
      const corner = layout.corner(cell);
      const [x, y] = [corner.x + CELL / 2, corner.y + (way > 0 ? CELL : 0)];
      const touches = (/** @type {Point} */ it) => Math.abs(it.x - x) < width / 2 + 4 && Math.abs(it.y - y) < layout.slot;
      // In a cell of several sets, it would be unclear which one is meant.
      const owners = sets.filter((other) => other.cells.includes(cell)).length;
      return { x, y, cost: 100 * taken.filter(touches).length + 4 * owners + marks.filter(touches).length };
    }));
    const { x, y } = places.reduce((best, place) => (place.cost < best.cost ? place : best));
    taken.push({ x, y });
    const label = draw(svg, "g", { class: "set-name", style: setStyle(set, sets), transform: `translate(${x} ${y})` });
    draw(label, "rect", { x: -width / 2, y: -6.5, width, height: 13, rx: 3 });
    const fit = set.name.length > 5 ? { textLength: width - 4, lengthAdjust: "spacingAndGlyphs" } : {};
    draw(label, "text", { "font-size": 12.5, ...fit }, set.name);
  }
}

/** @type {(sets: MarkedSet[]) => HTMLElement} */
function setLegend(sets) {
  const items = [];
  for (const role of new Set(sets.map((set) => set.role))) {
    const ofRole = sets.filter((set) => set.role === role);
    for (const name of new Set(ofRole.map((set) => set.name))) {
      const badge = make("span", `badge set ${role}`, name);
      badge.style.cssText = setStyle({ role, name }, sets);
      const texts = ofRole.filter((set) => set.name === name).map((set) => set.text);
      items.push(make("li", "", badge, make("span", "", texts.join("; "))));
    }
    if (ROLES[role].meaning) items.push(make("li", "faint", ROLES[role].meaning));
  }
  return section("On the grid", make("ul", "legend", ...items));
}
