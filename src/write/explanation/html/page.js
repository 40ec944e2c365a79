// Moves through the views of a puzzle: 0 is the start, then each step, then the end.

const NO_STEP = { placements: [], eliminations: [], used: [], area: [], colours: [], lines: [], changes: [] };
const IMPLIES = "\u00a0\u21d2\u00a0";
const HELP = "Use the buttons or the left and right keys to go through the steps. With Shift, they skip singles.";

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

class Viewer {
  /** @param {Object} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = new GridView(byId("board"), puzzle);
    this.last = puzzle.steps.length + 1;
    this.first = puzzle.steps.length ? 0 : this.last;
    document.title = byId("title").textContent = puzzle.title ?? "Sudoku, step by step";
    Object.assign(byId("slider"), { min: this.first, max: this.last });
    byId("contents").hidden = !puzzle.steps.length;
    byId("variant").hidden = !puzzle.rules.length;
    byId("rules").replaceChildren(...puzzle.rules.map((rule) => make("p", "", rule)));
    this.buildOutline();
  }

  /** One button for each step, or run of singles. */
  buildOutline() {
    const { steps } = this.puzzle;
    this.entries = [];
    for (let from = 1, to = 1; from <= steps.length; from = ++to) {
      while (steps[to - 1].single && steps[to]?.single) to++;
      const label = from < to ? `${from}\u2013${to} Singles` : `${from} ${steps[from - 1].title}`;
      const [view, button] = [from, make("button", "", label)];
      button.addEventListener("click", () => this.go(view));
      this.entries.push({ from, to, button });
    }
    byId("outline").replaceChildren(...this.entries.map((entry) => entry.button));
  }

  /** @param {number} view */
  go(view) {
    this.view = Math.max(this.first, Math.min(this.last, view));
    this.step = this.puzzle.steps[this.view - 1] ?? NO_STEP;
    byId("slider").value = this.view;
    byId("back").disabled = byId("skip-back").disabled = this.view === this.first;
    byId("next").disabled = byId("skip").disabled = this.view === this.last;
    for (const { from, to, button } of this.entries) {
      button.ariaCurrent = from <= this.view && this.view <= to ? "step" : null;
    }
    this.describe();
    this.choose(-1);
  }

  /** Goes one view on or back, or past all singles. @param {number} way @param {boolean} skips */
  move(way, skips) {
    let view = this.view + way;
    while (skips && this.puzzle.steps[view - 1]?.single) view += way;
    this.go(view);
  }

  describe() {
    const { puzzle, step, view } = this;
    const rating = step.rating ? `, rated ${step.rating}` : "";
    const [counter, heading, sentences] =
      view === this.last ? ["The end", puzzle.verdict, puzzle.ending]
      : view === 0 ? ["The start", `${puzzle.givens.length} givens`, [HELP]]
      : [`Step ${view} of ${puzzle.steps.length}${rating}`, step.title, [step.text.replaceAll(" => ", IMPLIES)]];
    byId("counter").textContent = counter;
    byId("heading").textContent = heading;
    byId("sentences").replaceChildren(...sentences.map((text) => make("p", "", text)));
    const parts = [
      step.changes.length && !step.single && changeList(step.changes),
      step.colours.length && legend(step.colours),
      step.lines.length && argument(step, (line) => this.choose(line === this.line ? -1 : line)),
      step.matrix && matrixTable(step.matrix),
      view === this.last && puzzle.tally.length && tallyTable(puzzle.tally),
    ];
    byId("details").replaceChildren(...parts.filter(Boolean));
  }

  /** Picks a line of the argument, or none with -1. @param {number} position */
  choose(position) {
    this.line = Math.max(-1, Math.min(this.step.lines.length - 1, position));
    const line = this.step.lines[this.line];
    const rows = byId("details").querySelectorAll(".line");
    rows.forEach((row, at) => {
      row.classList.toggle("chosen", at === this.line);
      row.classList.toggle("cited", Boolean(line?.parents.includes(at)));
    });
    for (let node = rows[this.line]; node; node = node.parentElement) {
      if (node.matches("details")) node.open = true;
    }
    rows[this.line]?.scrollIntoView({ block: "nearest" });
    this.board.show(Math.max(0, this.view - 1), this.step, line);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const hasLines = this.step.lines.length > 0;
    const action = {
      ArrowLeft: () => this.move(-1, event.shiftKey),
      ArrowRight: () => this.move(1, event.shiftKey),
      ArrowUp: hasLines && (() => this.choose(this.line - 1)),
      ArrowDown: hasLines && (() => this.choose(this.line + 1)),
      Home: () => this.go(this.first),
      End: () => this.go(this.last),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target === byId("puzzles")) return;
    event.preventDefault();
    action();
  }
}

function start() {
  const puzzles = Array.from(document.querySelectorAll("script.puzzle"), (block) => JSON.parse(block.textContent));
  if (!puzzles.length) {
    byId("title").textContent = "There is no puzzle to explain";
    return;
  }
  let viewer = new Viewer(puzzles[0]);
  // A link such as page.html#17 opens at that step.
  const followLink = () => viewer.go(parseInt(location.hash.slice(1), 10) || 0);
  followLink();
  addEventListener("hashchange", followLink);

  const menu = byId("puzzles");
  puzzles.forEach((puzzle, at) => menu.add(new Option(puzzle.title ?? `Puzzle ${at + 1}`)));
  menu.hidden = puzzles.length === 1;
  menu.addEventListener("change", () => {
    viewer = new Viewer(puzzles[menu.selectedIndex]);
    viewer.go(0);
  });
  const moves = { "skip-back": [-1, true], back: [-1, false], next: [1, false], skip: [1, true] };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => viewer.move(...move));
  byId("slider").addEventListener("input", (event) => viewer.go(event.target.valueAsNumber));
  addEventListener("keydown", (event) => viewer.press(event));
  byId("main").hidden = false;
}

start();
