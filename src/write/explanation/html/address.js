// Keeps the reader's place in the address: #22 is step 22, and #3/22 is that step of puzzle 3.

/** @typedef {{puzzle: number, view: number}} Place Both count from 0, and view 0 is the start. */

class Address {
  /** @param {(place: Place) => void} follow Called when the reader changes the address or goes back. */
  constructor(follow) {
    this.known = location.hash;
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => {
      if (location.hash === this.known) return;
      this.known = location.hash;
      follow(this.read());
    });
  }

  /** @returns {Place} */
  read() {
    const [, puzzle = 1, view = 0] = /^#(?:(\d+)\/)?(\d+)?/.exec(location.hash) ?? [];
    return { puzzle: Number(puzzle) - 1, view: Number(view) };
  }

  /** Adds `place` to the browser's history, unless the address has it. @param {Place} place */
  write({ puzzle, view }) {
    const now = this.read();
    if (now.puzzle === puzzle && now.view === view) return;
    location.hash = this.known = puzzle ? `#${puzzle + 1}/${view}` : `#${view}`;
  }
}
