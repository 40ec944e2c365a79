// Builds what stands beside the grid. Text is only ever added as text.

/** @type {(name: string, className: string, ...children: (Node|string)[]) => HTMLElement} */
function make(name, className, ...children) {
  const node = document.createElement(name);
  node.className = className;
  node.append(...children);
  return node;
}

/** @type {(heading: string, ...children: Node[]) => HTMLElement} */
function section(heading, ...children) {
  return make("section", "", make("h3", "", heading), ...children);
}

/** What each of some kinds of mark means. @type {(meanings: Object<string, string>) => HTMLElement} */
function key(meanings) {
  return make("p", "key faint", ...Object.entries(meanings).map(([kind, text]) => make("span", kind, text)));
}

/** @type {(colours: Object[]) => HTMLElement} */
function legend(colours) {
  const items = colours.map(({ name, text, refuted }, place) => {
    const badge = make("span", place % 2 ? "badge second" : "badge", name);
    badge.style.cssText = hueStyle(place);
    const item = make("li", "", badge, make("span", "", text, make("span", "refuted", refuted ? " (false)" : "")));
    item.hidden = !text;
    return item;
  });
  return section("Colours", make("ul", "legend", ...items));
}

/**
 * A chain as a list, or a tree whose branches fold.
 * @param {Object} step
 * @param {(position: number) => void} choose Called when a line is picked.
 * @returns {HTMLElement}
 */
function argument({ lines, eureka }, choose) {
  const isTree = lines.some((line) => line.depth > 0);
  const branches = [make("div", "")];
  lines.forEach(({ depth, assumed, statement, reason }, position) => {
    const number = isTree ? [make("span", "number", `#${position + 1}`)] : [];
    const row = make("div", "line", ...number, make("span", "statement", statement), make("span", "reason", reason));
    row.addEventListener("click", (event) => {
      event.preventDefault();
      choose(position);
    });
    if (isTree && assumed) {
      branches.length = depth;
      const branch = make("details", "branch", make("summary", "", row));
      branch.open = depth === 1;
      branches.push(branches.at(-1).appendChild(branch));
    } else {
      branches.length = depth + 1;
      branches.at(-1).append(row);
    }
  });
  return section(
    isTree ? "Proof" : "Chain",
    branches[0],
    key({ strong: "so this is true", weak: "so this is false" }),
    make("p", "faint", "Pick a line, or use the up and down keys, to follow it on the grid."),
    ...(eureka ? [make("p", "", make("span", "faint", "Eureka: "), make("code", "", eureka))] : []),
  );
}

/** @type {(changes: string[][]) => HTMLElement} */
function changeList(changes) {
  const item = ([cell, before, after]) => make("li", "", `${cell}: ${before} \u2192 `, make("b", "", after));
  return section("Changes", make("ul", "changes", ...changes.map(item)));
}

/** @type {(matrix: Object) => HTMLElement} */
function matrixTable({ summary, colours, rows }) {
  const [unit, margin] = [13, 30];
  const side = colours.length * unit;
  const svg = document.getElementById("board").cloneNode(false);
  svg.id = "matrix";
  svg.setAttribute("aria-label", "The implication matrix");
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${side + margin + 1} ${side + margin + 1}`);
  svg.style.cssText = `min-width: ${(side + margin) * 0.72}px; max-width: ${(side + margin) * 1.3}px`;
  draw(svg, "rect", { class: "paper", width: side, height: side });

  colours.forEach(({ name, refuted }, row) => {
    const [middle, kind] = [(row + 0.5) * unit, refuted ? "name refuted" : "name"];
    if (refuted) draw(svg, "rect", { class: "area", y: row * unit, width: side, height: unit });
    draw(svg, "text", { class: kind, x: -3, y: middle }, name);
    draw(svg, "text", { class: `${kind} top`, transform: `translate(${middle} -3) rotate(-90)` }, name);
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

  return section(
    "Implication matrix",
    make("p", "", `Each row's colour implies those marked. ${summary}`),
    key({ direct: "direct", added: "added by closure" }),
    make("div", "scroller", svg),
  );
}

/** @type {(tally: [string, number, ?string][]) => HTMLElement} */
function tallyTable(tally) {
  const row = ([title, count, rating]) =>
    make("tr", "", make("td", "", `${count}`), make("td", "", title), make("td", "faint", rating ?? ""));
  return section("Techniques", make("table", "tally", ...tally.map(row)));
}
