// Builds the lists that stand beside the grid.

/** A chain as a list, or a tree whose branches fold. A branch gets its rows when it is first opened. */
class ArgumentView {
  /** @param {Step} step @param {(position: number) => void} choose Called when a line is picked. */
  constructor({ lines, eureka }, choose) {
    this.lines = lines;
    this.choose = choose;
    this.hasBranches = isTree(lines);
    /** The rows that have been made, by position. @type {Map<number, HTMLElement>} */
    this.rows = new Map();
    this.section = section(
      this.hasBranches ? "Proof" : "Chain",
      make("p", "faint", "Pick a line, or use the up and down keys, to follow it on the grid."),
      make("div", "", this.contents(0, 0)),
      eureka ? [make("p", "", make("span", "faint", "Eureka: "), make("code", "", eureka))] : [],
    );
  }

  /** The rows and branches at `depth`, from `start` to the end of that branch. @param {number} start @param {number} depth */
  contents(start, depth) {
    const nodes = [];
    for (let at = start; at < this.lines.length; at++) {
      const line = this.lines[at];
      const opens = this.hasBranches && line.assumed;
      const level = opens ? line.depth - 1 : line.depth;
      if (level < depth) break;
      if (level === depth) nodes.push(opens ? this.branch(line) : this.row(line));
    }
    return nodes;
  }

  /** @param {Line} line @returns {HTMLElement} */
  row({ position, statement, reason }) {
    const number = this.hasBranches ? [make("span", "number", `#${position + 1}`)] : [];
    const row = make("div", "line", number, make("span", "statement", statement), make("span", "reason", reason));
    row.addEventListener("click", (event) => {
      event.preventDefault();
      this.choose(position);
    });
    this.rows.set(position, row);
    return row;
  }

  /** @param {Line} supposition @returns {HTMLElement} */
  branch(supposition) {
    const branch = make("details", "branch", make("summary", "", this.row(supposition)));
    branch.addEventListener("toggle", () => {
      if (branch.open && this.unfold(supposition)) this.mark();
    });
    if (supposition.depth === 1) this.unfold(supposition);
    return branch;
  }

  /** @param {Line} supposition @returns {boolean} Whether its rows had to be made. */
  unfold({ position, depth }) {
    const branch = this.rows.get(position).closest("details");
    branch.open = true;
    if (branch.children.length > 1) return false;
    branch.append(make("div", "", this.contents(position + 1, depth)));
    return true;
  }

  /** Opens the branches round `line`, and brings it into view. @param {Line} [line] */
  show(line) {
    this.chosen = line;
    if (line && this.hasBranches) suppositions(this.lines, line).forEach((it) => this.unfold(it));
    this.mark();
    this.rows.get(line?.position)?.scrollIntoView({ block: "nearest" });
  }

  mark() {
    const cited = new Set(this.chosen?.parents);
    this.rows.forEach((row, position) => {
      row.classList.toggle("chosen", position === this.chosen?.position);
      row.classList.toggle("cited", cited.has(position));
    });
  }
}

/** @type {(changes: string[][]) => HTMLElement} */
function changeList(changes) {
  const item = ([cell, before, after]) => make("li", "", `${cell}: ${before} \u2192 `, make("b", "", after));
  return section("Changes", make("ul", "changes", changes.map(item)));
}

/** The key to the marks that are on `board` now. @type {(board: Element) => HTMLElement} */
function gridKey(board) {
  const has = (/** @type {string} */ selector) => board.querySelector(selector) !== null;
  return key({
    given: has(".given") && "a given",
    placed: has(".placed") && "already filled in",
    settled: has(".settled") && "gets the green digit",
    found: has(".chip.found") && "the candidate that is placed",
    struck: has(".strike") && "ruled out by this step",
    wrong: has(".wrong") && "where the fault may lie",
    area: has(".area:not([d=''])") && "where the step looks",
    fog: has(".fog") && "under fog: no step uses the clues there",
    lit: has(".lit") && "a rule that the step relies on",
    used: has(".chip.used") && "a candidate that the step relies on",
    supposed: has(".supposed") && "supposed to be true, or false",
    true: has(".chip.true") && "true in the argument",
    false: has(".chip.false") && "false in the argument",
    halo: has(".halo") && "what the picked line is about",
    strong: has(".strong") && "so this is true",
    weak: has(".weak") && "so this is false",
    band: has(".band") && "taken together: one is true, or all are false",
  });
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
