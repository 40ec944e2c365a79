// Builds the lists that stand beside the grid.

/**
 * A chain as a list, or a tree whose branches fold.
 * @param {Step} step
 * @param {(position: number) => void} choose Called when a line is picked.
 * @returns {HTMLElement}
 */
function argument({ lines, eureka }, choose) {
  const hasBranches = isTree(lines);
  const branches = [make("div", "")];
  lines.forEach(({ depth, assumed, statement, reason }, position) => {
    const number = hasBranches ? [make("span", "number", `#${position + 1}`)] : [];
    const row = make("div", "line", ...number, make("span", "statement", statement), make("span", "reason", reason));
    row.addEventListener("click", (event) => {
      event.preventDefault();
      choose(position);
    });
    if (hasBranches && assumed) {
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
    hasBranches ? "Proof" : "Chain",
    make("p", "faint", "Pick a line, or use the up and down keys, to follow it on the grid."),
    branches[0],
    ...(eureka ? [make("p", "", make("span", "faint", "Eureka: "), make("code", "", eureka))] : []),
  );
}

/** @type {(changes: string[][]) => HTMLElement} */
function changeList(changes) {
  const item = ([cell, before, after]) => make("li", "", `${cell}: ${before} \u2192 `, make("b", "", after));
  return section("Changes", make("ul", "changes", ...changes.map(item)));
}

/** The key to the marks that `step` puts on the grid. @type {(step: Step) => HTMLElement} */
function gridKey({ lines, placements, eliminations, colours }) {
  const hasLines = lines.length > 0;
  return section("Key", key({
    struck: eliminations.length > 0 && "ruled out",
    settled: placements.length > 0 && "gets its digit",
    supposed: hasLines && "supposed",
    true: hasLines && !colours.length && "then true",
    false: hasLines && !colours.length && "then false",
    strong: hasLines && "so this is true",
    weak: hasLines && "so this is false",
    band: lines.some(({ links }) => links.flat().some(([candidates]) => candidates.length > 1)) && "taken together: one is true, or all are false",
  }));
}

/**
 * One button for each step, or run of singles, with its rating.
 * @param {Step[]} steps
 * @param {(view: number) => void} go Called when one is picked.
 * @returns {{from: number, to: number, button: HTMLElement}[]}
 */
function stepButtons(steps, go) {
  const entries = [];
  for (let from = 1, to = 1; from <= steps.length; from = ++to) {
    while (steps[to - 1].single && steps[to]?.single) to++;
    const run = steps.slice(from - 1, to);
    const ratings = run.map((step) => step.rating).filter(Boolean).sort((a, b) => b - a);
    const button = make(
      "button",
      "",
      make("span", "number", from < to ? `${from}\u2013${to}` : `${from}`),
      make("span", "title", from < to ? "Singles" : run[0].title),
      ...(run.some((step) => step.hardest) ? [make("span", "hardest", "hardest")] : []),
      make("span", "rating", ratings[0] ?? ""),
    );
    const view = from;
    button.addEventListener("click", () => go(view));
    entries.push({ from, to, button });
  }
  return entries;
}

/** @type {(tally: [string, number, ?string][]) => HTMLElement} */
function tallyTable(tally) {
  const row = ([title, count, rating]) =>
    make("tr", "", make("td", "", `${count}`), make("td", "", title), make("td", "faint", rating ?? ""));
  return section("Techniques", make("table", "tally", ...tally.map(row)));
}
