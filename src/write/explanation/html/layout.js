// Where cells and candidates lie in the drawing. See data.rs for how they are numbered.

const CELL = 60;
/** The least room round the grid, for the names of sets. */
const MARGIN = 7;

/** @typedef {{x: number, y: number}} Point */

class Layout {
  /** @param {number} size The number of digits. @param {Geometry} grid @param {Signs} signs */
  constructor(size, { rows, columns }, { reach, clearing }) {
    const [left, top, width, height] = clearing ?? [2, 2, CELL - 4, CELL - 4];
    this.size = size;
    this.columns = columns;
    this.boardRows = rows;
    this.slots = Math.ceil(Math.sqrt(size));
    this.rows = Math.ceil(size / this.slots);
    /** The middle of a cell's candidates, and the steps across and down between them. */
    this.middle = { x: left + width / 2, y: top + height / 2 };
    this.slot = width / this.slots;
    this.slotDown = Math.min(this.slot, height / this.rows);
    this.radius = Math.min((this.slot + this.slotDown) * 0.24, clearing ? 7.5 : 11);
    /** The size of a candidate's type. */
    this.type = this.radius * (clearing ? 2.05 : this.slots > 3 ? 1.95 : 1.8);
    this.margin = Math.max(MARGIN, reach + 3);
    /** The width of the drawing. */
    this.side = columns * CELL + 2 * this.margin;
    this.height = rows * CELL + 2 * this.margin;
  }

  /** @param {number} candidate @returns {number} */
  cellOf(candidate) {
    return Math.floor(candidate / this.size);
  }

  /** @param {number} cell @returns {Point} */
  corner(cell) {
    return { x: (cell % this.columns) * CELL, y: Math.floor(cell / this.columns) * CELL };
  }

  /** @param {number} candidate @returns {Point} */
  centre(candidate) {
    const { x, y } = this.corner(this.cellOf(candidate));
    const digit = candidate % this.size;
    return {
      x: x + this.middle.x + ((digit % this.slots) - (this.slots - 1) / 2) * this.slot,
      y: y + this.middle.y + (Math.floor(digit / this.slots) - (this.rows - 1) / 2) * this.slotDown,
    };
  }

  /** A path that fills `cells`. @param {number[]} cells @returns {string} */
  fill(cells) {
    return cells.map((cell) => this.corner(cell)).map(({ x, y }) => `M${x} ${y}h${CELL}v${CELL}H${x}z`).join("");
  }

  /** A path that runs `inset` inside the edge of `cells`. @param {number[]} cells @param {number} inset @returns {string} */
  edge(cells, inset) {
    const corners = cells.map((cell) => this.corner(cell));
    let path = "";
    for (const { x, y } of corners) {
      /** @type {(right: number, down: number) => boolean} */
      const has = (right, down) => corners.some((it) => it.x === x + right * CELL && it.y === y + down * CELL);
      for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
        if (has(right, down)) continue;
        const ends = [[down, right], [-down, -right]].map(([dx, dy]) => {
          // The edge stops short at an outer corner, and runs on at an inner one.
          const along = CELL / 2 + (!has(dx, dy) ? -inset : has(dx + right, dy + down) ? inset : 0);
          const out = CELL / 2 - inset;
          return [x + CELL / 2 + right * out + dx * along, y + CELL / 2 + down * out + dy * along];
        });
        path += `M${ends[0]}L${ends[1]}`;
      }
    }
    return path;
  }

  /** The parts of `cells` that hang together. @param {number[]} cells @returns {number[][]} */
  pieces(cells) {
    const left = new Set(cells);
    const pieces = [];
    for (const first of left) {
      const piece = [first];
      left.delete(first);
      for (const cell of piece) {
        const a = this.corner(cell);
        for (const other of left) {
          const b = this.corner(other);
          if (Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === CELL && left.delete(other)) piece.push(other);
        }
      }
      pieces.push(piece);
    }
    return pieces;
  }
}
