// Sizes the grid. One that is too large to read whole is enlarged, and scrolls under its labels.

/** The size of a candidate's type in pixels: the least that is legible, and that of an enlarged grid. */
const [LEAST_TYPE, ENLARGED_TYPE] = [8.5, 11];
/** The least that enlarging does, and the most columns of a grid that may go without it. */
const [LEAST_ZOOM, MOST_PLAIN_COLUMNS] = [1.4, 9];

class Viewport {
  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    /** Whether the reader has asked for the grid enlarged, or whole. @type {boolean|undefined} */
    this.wantsEnlarged = undefined;
    /** What was last brought into view. @type {number[][]} */
    this.wishes = [];
    for (const [id, letter, length] of [["rows", "r", layout.boardRows], ["columns", "c", layout.columns]]) {
      byId(id).replaceChildren(...Array.from({ length }, (_, at) => make("span", "", letter + (at + 1))));
    }
    this.fit();
  }

  fit() {
    const { side, height, type, margin } = this.layout;
    const { offsetWidth, offsetHeight } = byId("viewport");
    const whole = Math.min((offsetWidth - byId("rows").offsetWidth - 1) / side, (offsetHeight - byId("columns").offsetHeight - 1) / height);
    const isLegible = whole * type >= LEAST_TYPE;
    const canZoom = !isLegible || Math.max(this.layout.columns, this.layout.boardRows) > MOST_PLAIN_COLUMNS;
    this.isEnlarged = canZoom && (this.wantsEnlarged ?? !isLegible);
    /** Pixels for each unit of the drawing. */
    this.scale = this.isEnlarged ? Math.max(ENLARGED_TYPE / type, whole * LEAST_ZOOM) : whole;
    byId("viewport").style.cssText = `--side: ${side * this.scale}px; --height: ${height * this.scale}px; --margin: ${margin * this.scale}px`;
    byId("viewport").classList.toggle("small", !isLegible && !this.isEnlarged);
    byId("zoom").hidden = !canZoom;
    byId("zoom").textContent = this.isEnlarged ? "Whole grid" : "Enlarge";
    this.reveal(...this.wishes);
  }

  toggle() {
    this.wantsEnlarged = !this.isEnlarged;
    this.fit();
  }

  /**
   * Brings into view the first list of cells that fits there, or else the first cell of the last.
   * @param {...number[]} wishes
   */
  reveal(...wishes) {
    this.wishes = wishes.filter((cells) => cells.length).map((cells) => [...new Set(cells)]);
    if (!this.wishes.length) return;
    const viewport = byId("viewport");
    const room = { x: viewport.clientWidth - byId("rows").offsetWidth, y: viewport.clientHeight - byId("columns").offsetHeight };
    /** @type {(cells: number[], axis: "x"|"y") => [number, number]} */
    const span = (cells, axis) => {
      const starts = cells.map((cell) => this.layout.margin + this.layout.corner(cell)[axis]);
      return [Math.min(...starts) * this.scale, (Math.max(...starts) + CELL) * this.scale];
    };
    for (const [axis, scroll] of [["x", "scrollLeft"], ["y", "scrollTop"]]) {
      const spans = [...this.wishes, this.wishes.at(-1).slice(0, 1)].map((cells) => span(cells, axis));
      const [from, to] = spans.find(([start, end]) => end - start <= room[axis]) ?? spans.at(-1);
      if (from < viewport[scroll] || to > viewport[scroll] + room[axis]) viewport[scroll] = (from + to - room[axis]) / 2;
    }
  }
}
