// Says what the colours of a step are, and draws their matrix.

const WHAT_A_COLOUR_IS =
  "A colour is a set of candidates that are all true or all false together. Where exactly one of two candidates " +
  "must be true, such as the only two places for a digit in a house, they get opposite colours. So of each pair " +
  "of colours, one is true and the other is false. One is drawn round, and its opposite square.";

/**
 * The name and the candidates of the colour at `place`.
 * @type {(colours: Colour[], place: number, style: string) => HTMLElement}
 */
function definition(colours, place, style) {
  const { name, text, refuted } = colours[place];
  const badge = make("span", place % 2 ? "badge second" : "badge", name);
  badge.style.cssText = style;
  const meaning = text || `no candidate: it is true if ${colours[place ^ 1].name} is false`;
  return make("span", "definition", badge, make("span", "", meaning, make("span", "refuted", refuted ? " (false)" : "")));
}

/** @type {(colours: Colour[]) => HTMLElement} */
function colourLegend(colours) {
  const items = colours.map((_, place) => make("li", "", definition(colours, place, hueStyle(place))));
  return section("Colours", make("p", "faint", WHAT_A_COLOUR_IS), make("ul", "legend", ...items));
}

/**
 * @param {Matrix} matrix
 * @param {(pair: Colour[], button: HTMLElement) => void} show Called when a pair of colours is picked.
 * @returns {HTMLElement}
 */
function matrixSection({ summary, colours, rows }, show) {
  const pairs = [];
  for (let place = 0; place < colours.length; place += 2) {
    const button = make("button", "", ...[0, 1].map((half) => definition(colours, place + half, hueStyle(half))));
    button.addEventListener("click", () => show(colours.slice(place, place + 2), button));
    pairs.push(button);
  }
  return section(
    "Implication matrix",
    make("p", "", `If a row's colour is true, so is each colour that is marked in that row. ${summary}`),
    key({
      direct: "direct",
      added: "added by closure, which follows one implication after another",
      area: colours.some(({ refuted }) => refuted) && "the row of a false colour",
    }),
    matrixTable(colours, rows),
    make("p", "faint", "These are the colours of the matrix. Pick a pair to see it on the grid, and pick it again to go back to the step."),
    make("div", "pairs", ...pairs),
  );
}

/** The names are drawn apart from the entries, so that they stay as those scroll. @type {(colours: Colour[], rows: string[]) => HTMLElement} */
function matrixTable(colours, rows) {
  const [unit, margin] = [14, 32];
  const side = colours.length * unit;
  const table = make("div", "scroller", make("div", "corner"));
  Object.assign(table, { id: "matrix", role: "img", ariaLabel: "The implication matrix", tabIndex: 0 });
  const [top, left, svg] = [["columns", side, margin], ["rows", margin, side], ["entries", side, side]].map(
    ([kind, width, height]) => table.appendChild(draw(byId("board"), "svg", { class: kind, width, height })),
  );
  draw(svg, "rect", { class: "paper", width: side, height: side });

  colours.forEach(({ name, refuted }, row) => {
    const [middle, kind] = [(row + 0.5) * unit, refuted ? "name refuted" : "name"];
    if (refuted) draw(svg, "rect", { class: "area", y: row * unit, width: side, height: unit });
    draw(left, "text", { class: kind, x: margin - 3, y: middle }, name);
    draw(top, "text", { class: `${kind} top`, transform: `translate(${middle} ${margin - 3}) rotate(-90)` }, name);
    [...rows[row]].forEach((sign, column) => {
      if (sign === ".") return;
      const [x, y] = [(column + 0.5) * unit, middle];
      const entry = sign === "+"
        ? draw(svg, "circle", { class: "added", cx: x, cy: y, r: 3.4 })
        : draw(svg, "rect", { class: "direct", x: x - 4, y: y - 4, width: 8, height: 8 });
      draw(entry, "title", {}, `${name} implies ${colours[column].name}`);
    });
  });
  let d = "";
  for (let at = 0; at <= side; at += 2 * unit) d += `M0 ${at}h${side}M${at} 0v${side}`;
  draw(svg, "path", { class: "rule", d });
  return table;
}
