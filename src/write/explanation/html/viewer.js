// Moves through the views of a puzzle: 0 is the start, then each step, then the end.

const IMPLIES = "\u00a0\u21d2\u00a0";
const HELP = "Use the buttons or the left and right keys to go through the steps. With Shift, they skip singles.";

class Viewer {
  /** @param {Puzzle} puzzle @param {() => void} moved Called when the reader picks a step from the list. */
  constructor(puzzle, moved) {
    this.puzzle = puzzle;
    this.layout = new Layout(puzzle.symbols.length, puzzle.grid.columns, puzzle.signs);
    this.board = new GridView(byId("board"), puzzle, this.layout);
    this.viewport = new Viewport(this.layout);
    this.last = puzzle.steps.length + 1;
    this.first = puzzle.steps.length ? 0 : this.last;
    document.title = byId("title").textContent = puzzle.title ?? "Sudoku, step by step";
    Object.assign(byId("slider"), { min: this.first, max: this.last });
    byId("contents").hidden = byId("list").hidden = !puzzle.steps.length;
    byId("variant").hidden = !puzzle.signs.key.length;
    byId("rules").replaceChildren(...ruleKey(puzzle.signs, puzzle.signs.key));
    this.entries = stepButtons(puzzle.steps, (view) => {
      this.go(view);
      moved();
    });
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
    byId("panel").scrollTop = 0;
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
      step.rules.length && puzzle.signs.key.length > 1 && rulesUsed(puzzle.signs, step.rules),
      step.sets.length && setLegend(step.sets),
      step.colours.length && colourLegend(step.colours),
      step.lines.length && argument(step, (line) => this.choose(line === this.line ? -1 : line)),
      step.changes.length && !step.single && changeList(step.changes),
      step.changes.length && !step.single && gridKey(step),
      step.matrix && matrixSection(step.matrix, (colours) => this.draw({ ...NO_STEP, colours })),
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
    const supposed = line ? suppositions(this.step.lines, line) : [];
    byId("in-force").hidden = !line;
    byId("in-force").textContent = supposed.map((it) => it.statement).join(" \u203a ") || "Nothing is supposed here";
    rows[this.line]?.scrollIntoView({ block: "nearest" });
    this.draw(this.step, line);
  }

  /** Draws `step` on this view's position, and moves to its cells. @param {Step} step @param {Line} [line] */
  draw(step, line) {
    this.board.show(Math.max(0, this.view - 1), step, line);
    const coloured = step.colours.flatMap((colour) => colour.candidates);
    const results = [...step.placements, ...step.eliminations];
    const wishes = line
      ? [candidatesOf(line), line.fact[0]]
      : [[...results, ...step.used, ...coloured, ...step.lines.flatMap(candidatesOf)], results];
    const cells = wishes.map((candidates) => candidates.map((it) => this.layout.cellOf(it)));
    this.viewport.reveal(...cells, this.puzzle.mistakes);
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key is one of ours. */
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
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target === byId("puzzles")) return false;
    event.preventDefault();
    action();
    return true;
  }
}
