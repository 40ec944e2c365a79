// What the page keeps, and what the library tells it. `report/scene` says how cells are numbered.

/** Each list holds candidates, except that a colour is `cell * 9 + colour`. */
interface Game { digits: number[]; corner: number[]; centre: number[]; colours: number[] }
type Pen = keyof Game;

/** The marks with which the practice opens, those of them that its technique removes, and the solution. */
interface Practice { technique: string; title: string; marks: number[]; removable: number[]; solution: number[] }

/** All that is saved. The puzzle is a JSON record. */
interface Work {
  mode: "play" | "set";
  record: string;
  game: Game;
  practice: Practice | null;
  /** The region of each cell while they are being painted, when they need not be of one size. */
  painting: number[] | null;
  /** Whether the user has chosen to go by the rules that were read, whatever else the input had. */
  onlyStatedRules: boolean;
}

interface Tool { name: string; gesture: string; fewest: number; is_numbered: boolean; words: string; sample: SvgNode[] }

interface Edit {
  blank?: number[];
  give?: number[];
  remove?: string[];
  add?: string[];
  draw?: [kind: string, numbers: string, cells: number[]];
  title?: string;
  author?: string;
}

interface Board {
  record: string;
  count: number;
  fault: string | null;
  title: string;
  author: string;
  wording: string;
  unread: string[];
  picture: Picture;
  cells: number[];
  lowest_value: number;
  blocks: number[];
  rules: { text: string; words: string; cells: number[] }[];
  game: { placed: number[]; marks: number[] };
  candidates: number[];
  clashes: number[];
  dark: number[];
  is_full: boolean;
  is_solved: boolean;
  tools: Tool[] | null;
}

interface Steps {
  status: string;
  page: StepsPage;
  nudge: string;
  techniques: string[];
  way_in: number | null;
  removable: number[];
}

/** A given in a command's JSON. */
interface Part { row: number; column: number; digit: number }
type Input = string | ArrayBuffer;
type Options = Record<string, unknown>;

// What the page uses of the explanation page's data and scripts.

interface SvgNode { name: string }
interface Signs { key: KeyEntry[]; sample: number[]; clearing: number[] | null }
interface KeyEntry { words: string }
interface Picture { grid: { rows: number; columns: number }; signs: Signs; symbols: string[]; givens: number[] }
interface Step {
  title: string;
  text: string;
  single: boolean;
  eliminations: number[];
  rules: number[];
  sets: unknown[];
  colours: unknown[];
  lines: unknown[];
}
interface StepsPage extends Picture {
  steps: Step[];
  tables: unknown;
  mistakes: number[];
  notice: string | null;
  story: string | null;
  verdict: string;
  ending: string[];
}
interface Point { x: number; y: number }

declare const CELL: number;
declare const NO_STEP: Step;
declare class Layout {
  constructor(size: number, grid: Picture["grid"], signs: Signs);
  size: number;
  columns: number;
  boardRows: number;
  side: number;
  height: number;
  cellOf(candidate: number): number;
  corner(cell: number): Point;
  fill(cells: number[]): string;
  edge(cells: number[], inset: number): string;
}
declare class GridView {
  constructor(svg: Element, puzzle: Picture, layout: Layout);
  layout: Layout;
  peers: number[][];
  position(count: number): { placed: number[]; open: Set<number> };
  show(count: number, step: Step, line?: unknown): void;
  symbol(candidate: number): string;
  drawFrame(area: number[], lit: number[]): void;
  drawDigit(candidate: number, kind: string): void;
  drawMark(candidate: number): void;
  outline(cell: number, kind: string): void;
}
declare class ArgumentView {
  constructor(step: Step, choose: (position: number) => void);
  section: HTMLElement;
  show(line?: unknown): void;
}
declare function make(name: string, className: string, ...children: (Node | string | Node[])[]): HTMLElement;
declare function draw(parent: Element, name: string, attributes: Record<string, unknown>, text?: string): SVGElement;
declare function drawNode(parent: Element, node: SvgNode): SVGElement;
declare function unpack(step: Step, tables: unknown): Step;
declare function ruleKey(signs: Signs, entries: KeyEntry[]): HTMLElement[];
declare function rulesUsed(signs: Signs, rules: number[]): HTMLElement;
declare function setLegend(sets: unknown[]): HTMLElement;
declare function colourLegend(colours: unknown[]): HTMLElement;
declare function gridKey(board: Element): HTMLElement;
declare function stepButtons(steps: Step[], go: (view: number) => void): { button: HTMLElement }[];
