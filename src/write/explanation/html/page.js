// Starts the page, and ties its controls and its address to the viewer of one puzzle.

function start() {
  const blocks = [...document.querySelectorAll("script.puzzle")];
  /** @type {Puzzle[]} */
  const puzzles = blocks.map((block) => JSON.parse(block.textContent));
  if (!puzzles.length) {
    byId("title").textContent = "There is no puzzle to explain";
    return;
  }
  const menu = byId("puzzles");
  puzzles.forEach((puzzle, at) => menu.add(new Option(puzzle.title ?? `Puzzle ${at + 1}`)));
  menu.hidden = puzzles.length === 1;
  byId("main").hidden = false;

  /** @type {Viewer} */
  let viewer;
  const record = () => address.write({ puzzle: menu.selectedIndex, view: viewer.view });
  /** @type {(place: Place) => void} */
  const open = ({ puzzle, view }) => {
    menu.selectedIndex = puzzles[puzzle] ? puzzle : 0;
    if (viewer?.puzzle !== puzzles[menu.selectedIndex]) viewer = new Viewer(puzzles[menu.selectedIndex], record);
    viewer.go(view);
  };
  const address = new Address(open);

  menu.addEventListener("change", () => {
    open({ puzzle: menu.selectedIndex, view: 0 });
    record();
  });
  const moves = { "skip-back": [-1, true], back: [-1, false], next: [1, false], skip: [1, true] };
  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", () => {
      viewer.move(...move);
      record();
    });
  }
  // A drag or a held key is recorded when it ends, as browsers limit how fast history may grow.
  byId("slider").addEventListener("input", (event) => viewer.go(event.target.valueAsNumber));
  byId("slider").addEventListener("change", record);
  let isHeld = false;
  addEventListener("keydown", (event) => {
    if (!viewer.press(event)) return;
    isHeld = event.repeat;
    if (!isHeld) record();
  });
  addEventListener("keyup", () => {
    if (isHeld) record();
    isHeld = false;
  });

  byId("zoom").addEventListener("click", () => viewer.viewport.toggle());
  byId("list").addEventListener("click", () => viewer.showList());
  addEventListener("resize", () => viewer.viewport.fit());
  open(address.read());
  // Page Down and the space bar then scroll the text.
  byId("panel").focus();
}

start();
