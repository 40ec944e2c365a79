// Moves through the views of a puzzle: 0 is the start, then each step, then the end.

const IMPLIES = "\u00a0\u21d2\u00a0";
const HELP = "Use the buttons or the left and right keys to go through the steps. With Shift, they skip singles.";
const FAILURE = "This step could not be shown in full. The other steps still work, and xsolve explain prints this one as text.";

class Viewer {
  /** @param {Puzzle} puzzle @param {() => void} moved Called when the reader picks a step from the list. */
  constructor(puzzle, moved) {
    this.puzzle = puzzle;
    this.layout = new Layout(puzzle.symbols.length, puzzle.grid, puzzle.signs);
    this.board = new GridView(byId("board"), puzzle, this.layout);
    this.viewport = new Viewport(this.layout);
    this.last = puzzle.steps.length + 1;
    this.first = puzzle.steps.length ? 0 : this.last;
    document.title = byId("title").textContent = puzzle.title ?? "Sudoku, step by step";
    Object.assign(byId("slider"), { min: this.first, max: this.last });
    byId("contents").hidden = byId("list").hidden = !puzzle.steps.length;
    byId("variant").hidden = !puzzle.signs.key.length;
    refill(byId("rules"), ruleKey(puzzle.signs, puzzle.signs.key));
    byId("notice").hidden = !puzzle.notice;
    byId("notice").textContent = puzzle.notice;
    this.entries = stepButtons(puzzle.steps, (view) => {
      this.go(view);
      moved();
    });
    refill(byId("outline"), this.entries.map((entry) => entry.button));
  }

  /** @param {number} view */
  go(view) {
    this.view = Math.max(this.first, Math.min(this.last, view));
    byId("slider").value = this.view;
    byId("back").disabled = byId("skip-back").disabled = this.view === this.first;
    byId("next").disabled = byId("skip").disabled = this.view === this.last;
    for (const { from, to, button } of this.entries) {
      button.ariaCurrent = from <= this.view && this.view <= to ? "step" : null;
    }
    [this.step, this.argument] = [NO_STEP, undefined];
    byId("failure").hidden = byId("in-force").hidden = true;
    for (const id of ["board", "details", "key"]) byId(id).replaceChildren();
    this.attempt(() => {
      const packed = this.puzzle.steps[this.view - 1] ?? NO_STEP;
      this.introduce(packed);
      this.step = unpack(packed, this.puzzle.tables);
      this.describe();
      this.choose(-1);
    });
    byId("panel").scrollTop = 0;
  }

  /** Says so if `show` fails, which leaves the controls working. @param {() => void} show */
  attempt(show) {
    try {
      show();
    } catch (error) {
      console.error(error);
      Object.assign(byId("failure"), { hidden: false, textContent: FAILURE });
    }
  }

  /** Scrolls to the list of steps, at the current one. */
  showList() {
    const entry = this.entries.find(({ to }) => this.view <= to) ?? this.entries.at(-1);
    entry.button.scrollIntoView({ block: "center" });
  }

  /** Goes one view on or back, or past all singles. @param {number} way @param {boolean} skips */
  move(way, skips) {
    let view = this.view + way;
    while (skips && this.puzzle.steps[view - 1]?.single) view += way;
    this.go(view);
  }

  /** @param {PackedStep} step */
  introduce(step) {
    const { puzzle, view } = this;
    const rating = step.rating ? `, rated ${step.rating}` : "";
    const [counter, heading, sentences] =
      view === this.last ? ["The end", puzzle.verdict, puzzle.ending]
      : view === 0 ? ["The start", `${puzzle.givens.length} givens`, [puzzle.story, HELP].filter(Boolean)]
      : [`Step ${view} of ${puzzle.steps.length}${rating}`, step.title, [step.text.replaceAll(" => ", IMPLIES)]];
    byId("counter").textContent = counter;
    byId("heading").textContent = heading;
    refill(byId("sentences"), sentences.map((text) => make("p", "", text)));
  }

  describe() {
    const { puzzle, step, view } = this;
    if (step.lines.length) this.argument = new ArgumentView(step, (line) => this.choose(line === this.line ? -1 : line));
    const parts = [
      step.rules.length && puzzle.signs.key.length > 1 && rulesUsed(puzzle.signs, step.rules),
      step.sets.length && setLegend(step.sets),
      step.colours.length && colourLegend(step.colours),
      this.argument?.section,
      step.changes.length && !step.single && changeList(step.changes),
      step.matrix && matrixSection(step.matrix, (colours, button) => this.pickPair(colours, button)),
      view === this.last && puzzle.tally.length && tallyTable(puzzle.tally),
    ];
    byId("details").replaceChildren(...parts.filter(Boolean));
  }

  /** Shows a pair of colours in place of the step, or the step again. @param {Colour[]} colours @param {HTMLElement} button */
  pickPair(colours, button) {
    const wasPicked = button.ariaPressed === "true";
    this.choose(-1);
    if (wasPicked) return;
    button.ariaPressed = "true";
    this.draw({ ...NO_STEP, colours });
  }

  /** Picks a line of the argument, or none with -1. @param {number} position */
  choose(position) {
    this.line = Math.max(-1, Math.min(this.step.lines.length - 1, position));
    const line = this.step.lines[this.line];
    for (const button of byId("details").querySelectorAll(".pairs button")) button.ariaPressed = "false";
    const supposed = line ? suppositions(this.step.lines, line) : [];
    byId("in-force").hidden = !line;
    byId("in-force").textContent = supposed.map((it) => it.statement).join(" \u203a ") || "Nothing is supposed here";
    this.attempt(() => {
      this.argument?.show(line);
      this.draw(this.step, line);
    });
  }

  /** Draws `step` on this view's position, and moves to its cells. @param {Step} step @param {Line} [line] */
  draw(step, line) {
    this.board.show(Math.max(0, this.view - 1), step, line);
    byId("key").replaceChildren(gridKey(byId("board")));
    const outerLines = step.lines.filter(({ depth }) => depth <= 1);
    const coloured = step.colours.flatMap((colour) => colour.candidates);
    const results = [...step.placements, ...step.eliminations];
    const wishes = line
      ? [candidatesOf(line), line.fact[0]]
      : [[...results, ...step.used, ...coloured, ...outerLines.flatMap(candidatesOf)], results];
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
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return false;
    if (event.target === byId("puzzles")) {
      // The menu keeps its other keys until the reader starts on the steps.
      if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return false;
      byId("panel").focus();
    }
    event.preventDefault();
    action();
    return true;
  }
}
