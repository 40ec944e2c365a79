// Written by `SNAPSHOTS=overwrite cargo test bindings`. Do not edit.

/** Any text that the program reads, the bytes of a file, rows of numbers, or a report. */
export type PuzzleLike = string | ArrayBuffer | ArrayLike<number> | ArrayLike<ArrayLike<number>> | PuzzleReport;

/** Bad input or a bad option. The message is the program's. */
export class InputError extends Error {
  line?: number;
  column?: number;
}

/** What a command returns for these options: its report, a list of them, or text in a format. */
export type Result<Name extends keyof Commands, Options> =
  Options extends { format: string } ? string
  : Name extends "generate" ? Commands[Name]["report"][]
  : Options extends { count: true } ? Commands[Name]["report"]
  : [Name, Options] extends ["solve" | "cover", { all: true } | { limit: number } | { cheapest: number }] ? Commands[Name]["report"][]
  : Commands[Name]["report"];

/** The report on each puzzle of a text. A bad record gets one whose status is `invalid`. */
export function reports<Name extends keyof Commands>(name: Name, puzzles: PuzzleLike, options?: Commands[Name]["options"]): Commands[Name]["report"][];

/** A cell, a candidate, a house, a digit in a house, or a rule. All count from 1. */
export interface Part {
  /** The row of a cell. */
  row?: number;
  /** The column of a cell. */
  column?: number;
  /** The value of a digit. */
  digit?: number;
  /** The kind of a house, such as `row` or `box`. */
  house?: string;
  /** The number of a house. */
  number?: number;
  /** The grid of a house, where grids overlap. */
  grid?: number;
  /** The number of a rule. */
  rule?: number;
  /** The number of a sum within its rule. */
  sum?: number;
  /** Its weight in a balance. */
  weight?: number;
}

/** A part of a record that was not read. */
export interface Unread {
  /** What the input calls it. */
  name: string;
  /** The part as it was written. */
  text: string;
}

/** A clue that a draft could get next. */
export interface Suggestion {
  /** The rule, or a given such as `r1c1=5`. */
  rule: string;
  /** The name of the rule, or `given`. */
  kind: string;
  /** The cell and the digit of a given. */
  given?: Part;
  /** How many solutions the draft has with it. */
  count: number | string;
  /** Whether the count is `exact`, `estimated` or `at-least`. */
  accuracy: string;
}

/** A wrong digit, or a candidate that was wrongly removed. */
export interface Mistake {
  /** The row of its cell. */
  row: number;
  /** The column of its cell. */
  column: number;
  /** The wrong digit. */
  digit?: number;
  /** `wrong-digit` or `missing-candidate`. */
  kind: string;
  /** The mistake in words. */
  text: string;
}

/** Some candidates that play one part in a step. */
export interface Role {
  /** How the page draws them, such as `base`, `cover`, `fin` or `stem`. */
  role: string;
  /** What a player calls them, such as `pivot` or `pincer`. */
  name: string;
  /** The candidates. */
  candidates: Part[];
  /** The kind of the house that is outlined. */
  house?: string;
  /** The number of that house. */
  number?: number;
  /** The grid of that house. */
  grid?: number;
}

/** One line of a chain or a tree. */
export interface Line {
  /** The candidate that it speaks of. */
  candidate?: Part;
  /** Or the set of candidates. */
  candidates?: Part[];
  /** Whether the candidate, or one of the set, is true. */
  holds: boolean;
  /** Its depth in the tree. */
  depth: number;
  /** The numbers of the lines from which it follows. */
  from: number[];
  /** The rule by which it follows. */
  rule?: number;
  /** The balance by which it follows. */
  balance?: number;
  /** The empty cells of that rule or balance. */
  cells?: Part[];
  /** The line in words. */
  text: string;
}

/** An equation that is drawn from houses and sums. */
export interface Balance {
  /** The houses, with their weights. */
  houses: Part[];
  /** The sums, with their weights. */
  rules: Part[];
  /** The cells that are left, with their weights. */
  cells: Part[];
  /** What those cells add up to. */
  total: number;
}

/** The implication matrix of a colouring step. */
export interface Colouring {
  /** The candidates of each colour. */
  colours: Record<string, Part[]>;
  /** The direct implications. */
  direct: string[][];
  /** All the implications. */
  closure: string[][];
  /** The colours that are false. */
  false: string[];
}

/** A map that leaves a puzzle as it was. */
export interface StepSymmetry {
  /** Whether rows become columns, and columns rows. */
  transposes: boolean;
  /** The line that each row becomes. */
  rows: number[];
  /** The line that each column becomes. */
  columns: number[];
  /** What each digit becomes, from the lowest up. */
  digits: number[];
}

/** One deduction. */
export interface Step {
  /** The name of its technique. */
  technique: string;
  /** The sentence that explains it. */
  text: string;
  /** The digits that it places. */
  placements: Part[];
  /** The candidates that it removes. */
  eliminations: Part[];
  /** The items and rules that it relies on. */
  premises: Part[];
  /** Its parts, as the page draws them. */
  parts?: Role[];
  /** The equations that it draws. */
  balances?: Balance[];
  /** The cells of a step that assumes one solution. */
  pattern?: Part[];
  /** The symmetry of the puzzle that it argues from. */
  symmetry?: StepSymmetry;
  /** Its difficulty. */
  rating?: number;
  /** Its chain in Eureka notation. */
  eureka?: string;
  /** Its chain or tree. */
  argument?: Line[];
  /** Its implication matrix, if that was asked for. */
  colouring?: Colouring;
}

/** What every report on a puzzle has. */
export interface PuzzleReport {
  /** The record's place in the input, from 1. */
  index: number;
  /** How the work ended, such as `solved`, `no-solution` or `timeout`. */
  status: string;
  /** Why the record is `invalid`. */
  error?: string;
  /** The name of the input. */
  source?: string;
  /** The line on which the record starts. */
  line?: number;
  /** The puzzle's name. */
  name?: string;
  /** The rows and columns of a box. */
  box?: number[];
  /** The layout of a board that is not one square grid. */
  layout?: string;
  /** The values of the digits, where they are not the usual ones. */
  digits?: string;
  /** The digits in order, unless they are plain numbers. */
  symbols?: string;
  /** The givens on one line. */
  puzzle?: string;
  /** The pencil marks of each cell. */
  candidates?: number[][];
  /** The rules of a variant. */
  rules?: string[];
  /** What was not read, and may stand for a rule. */
  unread?: Unread[];
  /** The rating on the scale of Sudoku Explainer. */
  rating?: number;
}

/** What `solve` found. */
export interface SolveReport extends PuzzleReport {
  /** The solution on one line. */
  solution?: string;
}

export interface SolveOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Print every solution. */
  all?: boolean;
  /** Print at most N solutions of each puzzle; implies --all. */
  limit?: number;
  /** The search engine. */
  engine?: "auto" | "dict" | "simd" | "links" | "cells" | "bits" | "learning" | "propagation";
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Print a solution, or all of them. */
export function solve<const Options extends SolveOptions = SolveOptions>(puzzle: PuzzleLike, options?: Options): Result<"solve", Options>;

/** What `check` found. */
export interface CheckReport extends PuzzleReport {
  /** The cells that differ between solutions. */
  differences?: Part[];
  /** Cells in which two solutions differ, while all others agree. */
  swap?: Part[];
  /** Givens that cannot stand together. */
  conflict?: Part[];
  /** The rules that are part of that conflict. */
  conflict_rules?: string[];
  /** The givens that are not needed. */
  redundant?: Part[];
  /** The rules that are not needed. */
  redundant_rules?: string[];
  /** Whether the search was carried to its end. */
  complete?: boolean;
}

export interface CheckOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Also ask whether every clue and rule is needed. */
  minimal?: boolean;
  /** The search engine. */
  engine?: "auto" | "dict" | "simd" | "links" | "cells" | "bits" | "learning" | "propagation";
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
  /** Return text in this format. */
  format?: "text";
}

/** Say whether there is exactly one solution, without showing it. */
export function check<const Options extends CheckOptions = CheckOptions>(puzzle: PuzzleLike, options?: Options): Result<"check", Options>;

/** What `count` found. */
export interface CountReport extends PuzzleReport {
  /** How many solutions were counted. */
  count?: number | bigint;
  /** Whether the search was carried to its end. */
  complete?: boolean;
  /** The estimated number of solutions. */
  estimate?: number | string;
  /** The low end of its 95% interval. */
  low?: number | string;
  /** The high end of its 95% interval. */
  high?: number | string;
}

export interface CountOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Stop at N solutions, and print N+. */
  limit?: number;
  /** If there are too many to count, estimate them, with a 95% interval. */
  estimate?: boolean;
  /** The search engine. */
  engine?: "auto" | "dict" | "simd" | "links" | "cells" | "bits" | "learning" | "propagation";
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Count the solutions. */
export function count<const Options extends CountOptions = CountOptions>(puzzle: PuzzleLike, options?: Options): Result<"count", Options>;

/** What `candidates` found. */
export interface CandidatesReport extends PuzzleReport {
  /** The candidates that are left in each cell. */
  remaining?: number[][];
  /** How many solutions have each candidate of `remaining`. */
  counts?: number[][];
  /** The number at which each of the counts stopped. */
  limit?: number;
  /** Whether the search was carried to its end. */
  complete?: boolean;
  /** After a timeout, the candidates that are known to be true. */
  confirmed?: number[][];
}

export interface CandidatesOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Also count the solutions that have each candidate. */
  counts?: boolean;
  /** Count up to N solutions for each candidate [default: 1000, with --counts]. */
  limit?: number;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Show the digits that some solution has in each cell. */
export function candidates<const Options extends CandidatesOptions = CandidatesOptions>(puzzle: PuzzleLike, options?: Options): Result<"candidates", Options>;

/** What `explain` found. */
export interface ExplainReport extends PuzzleReport {
  /** The version of the proof's format. */
  version?: number;
  /** The steps in order. */
  steps?: Step[];
  /** The candidates that are left in each cell. */
  remaining?: number[][];
  /** The solution on one line. */
  solution?: string;
  /** The player's grid, from which the steps start. */
  placed?: string;
  /** Pencil marks that are part of the puzzle itself. */
  puzzle_candidates?: number[][];
  /** The player's mistakes. */
  mistakes?: Mistake[];
  /** The givens whose removal alone would mend the puzzle. */
  typos?: Part[];
}

export interface ExplainOptions {
  /** Give the next step, and nothing more. */
  next?: boolean;
  /** Search for a solution with few and short advanced steps, from all techniques. */
  shortest?: boolean;
  /** Give a short proof for one cell or candidate, such as r4c8, r4c8=3 or 'r4c8<>3'. */
  why?: string;
  /** Add the colour map to each colouring step, and the matrix before and after closure. */
  matrix?: boolean;
  /** In the text, give one line for each advanced step, in the notation of the forums. */
  brief?: boolean;
  /** Use only these techniques, such as basics,x-wing or all,-forcing-chains. */
  techniques?: string;
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
  /** Return text in this format. */
  format?: "text" | "html";
}

/** Solve by logic, and give the reason for each step. */
export function explain<const Options extends ExplainOptions = ExplainOptions>(puzzle: PuzzleLike, options?: Options): Result<"explain", Options>;

/** What `hint` found. */
export interface HintReport extends PuzzleReport {
  /** The version of the proof's format. */
  version?: number;
  /** The steps in order. */
  steps?: Step[];
  /** The candidates that are left in each cell. */
  remaining?: number[][];
  /** The solution on one line. */
  solution?: string;
  /** The player's grid, from which the steps start. */
  placed?: string;
  /** Pencil marks that are part of the puzzle itself. */
  puzzle_candidates?: number[][];
  /** The player's mistakes. */
  mistakes?: Mistake[];
  /** The givens whose removal alone would mend the puzzle. */
  typos?: Part[];
  /** Each step that is open now. */
  available?: Step[];
  /** The technique that a nudge names. */
  technique?: string;
  /** The nudge in words. */
  text?: string;
  /** The houses, the digit or the rules to which a nudge points. */
  look?: Part[];
}

export interface HintOptions {
  /** Name only the technique, and where to look. */
  nudge?: boolean;
  /** List each step that is open now, simplest first. */
  all?: boolean;
  /** The digits that you have filled in, with or without the givens: a line, a file, or moves such as r1c1=1. */
  played?: PuzzleLike;
  /** Use only these techniques, such as basics,x-wing; explain --help names them [default: all]. */
  techniques?: string;
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
  /** Return text in this format. */
  format?: "text";
}

/** Show the way to the next digit, and the position to go on from. */
export function hint<const Options extends HintOptions = HintOptions>(puzzle: PuzzleLike, options?: Options): Result<"hint", Options>;

/** What `verify` found. */
export interface VerifyReport extends PuzzleReport {
  /** Whether the proof takes a position on trust. */
  relies_on_marks?: boolean;
  /** The number of the first wrong step. */
  step?: number;
  /** What is wrong. */
  reason?: string;
  /** The steps whose technique is unknown. */
  unknown_steps?: number[];
}

export interface VerifyOptions {
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Check each step of the JSON that explain or hint wrote. */
export function verify<const Options extends VerifyOptions = VerifyOptions>(puzzle: PuzzleLike, options?: Options): Result<"verify", Options>;

/** What `score` found. */
export interface ScoreReport extends PuzzleReport {
  /** The open cells with the right digit. */
  right?: number;
  /** The open cells with a wrong digit. */
  wrong?: number;
  /** The open cells with no digit. */
  blank?: number;
  /** What is wrong with the answer, beside its digits. */
  reason?: string;
}

export interface ScoreOptions {
  /** The answer, with or without the givens: a line or a file [default: the one beside the puzzle]. */
  played?: PuzzleLike;
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Mark an answer against its puzzle. */
export function score<const Options extends ScoreOptions = ScoreOptions>(puzzle: PuzzleLike, options?: Options): Result<"score", Options>;

/** What `rate` found. */
export interface RateReport extends PuzzleReport {
  /** The rating of the hardest step. */
  rating?: number;
  /** The rating of the hardest step up to the first digit. */
  pearl?: number;
  /** The rating of the first step. */
  diamond?: number;
  /** From `easy` to `extreme`. */
  level?: string;
  /** The hardest technique. */
  hardest?: string;
  /** How long an ordinary player needs. */
  minutes?: number;
  /** How hard it feels, from 1 to 5. */
  stars?: number;
  /** The name of the scale, for a puzzle with rules. */
  scale?: string;
}

export interface RateOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** The search engine. */
  engine?: "auto" | "dict" | "simd" | "links" | "cells" | "bits" | "learning" | "propagation";
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Rate the difficulty on the Sudoku Explainer scale. */
export function rate<const Options extends RateOptions = RateOptions>(puzzle: PuzzleLike, options?: Options): Result<"rate", Options>;

/** What `generate` found. */
export interface GenerateReport extends PuzzleReport {
  /** The new puzzle on one line. */
  result?: string;
  /** The solution on one line. */
  solution?: string;
  /** The seed that makes it again. */
  seed?: number | bigint;
}

export interface GenerateOptions {
  /** Boxes of R rows and C columns [default: 3x3]. */
  box?: string;
  /** The number of rows, with the usual boxes; a jigsaw can have any, such as 7. */
  size?: number;
  /** The board, such as samurai, 6x8, or corners such as '0,0 6,6' [default: one square grid]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1]. */
  digits?: string | number;
  /** The digits in order, such as 0123456789ABCDEF or WORD [default: numbers]. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Draw clues of these kinds, such as thermo,arrow,white-dot. */
  with?: string;
  /** Cover each puzzle with cages, and give no clues unless it needs them. */
  killer?: boolean;
  /** Draw irregular regions in place of the boxes. */
  jigsaw?: boolean;
  /** The same seed gives the same puzzles [default: random]. */
  seed?: number | bigint;
  /** The symmetry of the pattern of clues, and of new cages and regions. */
  symmetry?: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "anti-diagonal" | "dihedral";
  /** Put the clues where FILE has x, #, * or a digit; it has . for a blank. */
  pattern?: PuzzleLike;
  /** A number of clues, or a range such as 26-30. */
  clues?: string | number;
  /** A rating, a level such as hard, or a range such as 3-4.5 or 9-. */
  rating?: string | number;
  /** How hard it feels, from 1 for a beginner to 5. */
  stars?: number;
  /** How long an ordinary player needs, such as 5-10 or 20-. */
  minutes?: string | number;
  /** A technique, or a group of them, that each puzzle calls for. */
  needs?: string;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Make new puzzles. */
export function generate<const Options extends GenerateOptions = GenerateOptions>(count?: number, options?: Options): Result<"generate", Options>;

/** What `suggest` found. */
export interface SuggestReport extends PuzzleReport {
  /** The clues to add next, best first. */
  suggestions?: Suggestion[];
  /** The new puzzle on one line. */
  result?: string;
  /** The givens that were added. */
  added?: Part[];
  /** The givens that were removed. */
  removed?: Part[];
  /** The puzzle's author. */
  author?: string;
  /** The rules in the setter's own words. */
  wording?: string;
  /** One rule of each kind that the wording explains. */
  wording_covers?: string[];
  /** What else a link shows, as the JSON of f-puzzles. */
  drawings?: string;
  /** The rules that were added, which `rules` then has. */
  added_rules?: string[];
  /** The rules that were removed, which `rules` then lacks. */
  removed_rules?: string[];
  /** The rating of the result. */
  rating?: number;
}

export interface SuggestOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** The kinds of clue, such as thermo,arrow [default: those of the draft, or else given]. */
  with?: string;
  /** Add a few clues that leave one solution, and print the puzzle. */
  finish?: boolean;
  /** With --finish, the rating to aim for, such as 3-4.5 or hard. */
  rating?: string | number;
  /** Another seed gives other clues. */
  seed?: number | bigint;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Rank the clues that a draft could get next, or finish it. */
export function suggest<const Options extends SuggestOptions = SuggestOptions>(puzzle: PuzzleLike, options?: Options): Result<"suggest", Options>;

/** What `harden` found. */
export interface HardenReport extends PuzzleReport {
  /** The new puzzle on one line. */
  result?: string;
  /** The givens that were added. */
  added?: Part[];
  /** The givens that were removed. */
  removed?: Part[];
  /** The puzzle's author. */
  author?: string;
  /** The rules in the setter's own words. */
  wording?: string;
  /** One rule of each kind that the wording explains. */
  wording_covers?: string[];
  /** What else a link shows, as the JSON of f-puzzles. */
  drawings?: string;
  /** The rules that were added, which `rules` then has. */
  added_rules?: string[];
  /** The rules that were removed, which `rules` then lacks. */
  removed_rules?: string[];
  /** The rating of the result. */
  rating?: number;
}

export interface HardenOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** The rating to reach, such as 8-, 3-4.5 or expert [default: the highest in a few seconds]. */
  rating?: string | number;
  /** The symmetry of the pattern of clues [default: whatever the puzzle has]. */
  symmetry?: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "anti-diagonal" | "dihedral";
  /** Another seed gives another result. */
  seed?: number | bigint;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Move clues to make a puzzle harder. */
export function harden<const Options extends HardenOptions = HardenOptions>(puzzle: PuzzleLike, options?: Options): Result<"harden", Options>;

/** What `repair` found. */
export interface RepairReport extends PuzzleReport {
  /** The new puzzle on one line. */
  result?: string;
  /** The givens that were added. */
  added?: Part[];
  /** The givens that were removed. */
  removed?: Part[];
  /** The puzzle's author. */
  author?: string;
  /** The rules in the setter's own words. */
  wording?: string;
  /** One rule of each kind that the wording explains. */
  wording_covers?: string[];
  /** What else a link shows, as the JSON of f-puzzles. */
  drawings?: string;
  /** Whether no repair has fewer changes. */
  fewest?: boolean;
}

export interface RepairOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** The symmetry of the pattern of clues [default: whatever the draft has]. */
  symmetry?: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "anti-diagonal" | "dihedral";
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Make the fewest changes that leave one solution. */
export function repair<const Options extends RepairOptions = RepairOptions>(puzzle: PuzzleLike, options?: Options): Result<"repair", Options>;

/** What `minimize` found. */
export interface MinimizeReport extends PuzzleReport {
  /** The new puzzle on one line. */
  result?: string;
  /** The givens that were added. */
  added?: Part[];
  /** The givens that were removed. */
  removed?: Part[];
  /** The puzzle's author. */
  author?: string;
  /** The rules in the setter's own words. */
  wording?: string;
  /** One rule of each kind that the wording explains. */
  wording_covers?: string[];
  /** What else a link shows, as the JSON of f-puzzles. */
  drawings?: string;
  /** The rules that were removed, which `rules` then lacks. */
  removed_rules?: string[];
  /** Whether no more clues can go. */
  minimal?: boolean;
}

export interface MinimizeOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Remove clues so that their pattern has this symmetry. */
  symmetry?: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "anti-diagonal" | "dihedral";
  /** Remove the rules that are not needed too. */
  dropRules?: boolean;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Remove the clues that are not needed. */
export function minimize<const Options extends MinimizeOptions = MinimizeOptions>(puzzle: PuzzleLike, options?: Options): Result<"minimize", Options>;

/** What `canon` found. */
export interface CanonReport extends PuzzleReport {
  /** The new puzzle on one line. */
  result?: string;
}

export interface CanonOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
}

/** Print the minimal lexicographic form, or drop equivalent puzzles. */
export function canon<const Options extends CanonOptions = CanonOptions>(puzzle: PuzzleLike, options?: Options): Result<"canon", Options>;

/** What `convert` found. */
export interface ConvertReport extends PuzzleReport {
  /** The puzzle's author. */
  author?: string;
  /** The rules in the setter's own words. */
  wording?: string;
  /** One rule of each kind that the wording explains. */
  wording_covers?: string[];
  /** What else a link shows, as the JSON of f-puzzles. */
  drawings?: string;
  /** The solution on one line. */
  solution?: string;
  /** The new puzzle on one line. */
  result?: string;
}

export interface ConvertOptions {
  /** The format of the input [default: as its content shows]. */
  from?: "line" | "grid" | "table" | "link" | "hodoku" | "json" | "xml" | "fpuzzles" | "iss" | "killer" | "jigsaw";
  /** Boxes of R rows and C columns [default: as drawn, else the squarest]. */
  box?: string;
  /** The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]. */
  size?: number;
  /** The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8 [default: as the picture shows]. */
  layout?: string;
  /** The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]. */
  digits?: string | number;
  /** The digits in order, where the guess is wrong: 0123456789ABCDEF. */
  symbols?: string;
  /** A rule for every puzzle, such as diagonals; it can be repeated. */
  rules?: string | readonly string[];
  /** Answer for the rules that were read, even if a drawing or some prose may state more. */
  onlyStatedRules?: boolean;
  /** Write a random equivalent of each puzzle, with other digits, rows and columns. */
  shuffle?: boolean;
  /** The same seed gives the same shuffles [default: random]. */
  seed?: number | bigint;
  /** The title to write [default: the input's]. */
  title?: string;
  /** The author to write [default: the input's]. */
  author?: string;
  /** Give up on a puzzle after this long, and go on to the next. */
  timeout?: number;
  /** Do only share I of N, so that N machines can split the work. */
  shard?: string;
  /** Return text in this format. */
  format?: "line" | "numbers" | "grid" | "pencil" | "dlx" | "cnf" | "iss" | "fpuzzles";
}

/** Write puzzles in another format. */
export function convert<const Options extends ConvertOptions = ConvertOptions>(puzzle: PuzzleLike, options?: Options): Result<"convert", Options>;

/** What `cover` found. */
export interface CoverReport {
  /** How the work ended. A solution has none. */
  status?: string;
  /** The options of a solution, numbered from 1. */
  options?: number[];
  /** The names of those options, if the problem names any. */
  names?: string[];
  /** The cost of a solution. */
  cost?: number | bigint;
  /** After a timeout, the least that any other solution can cost. */
  bound?: number | bigint;
  /** How many solutions were counted. */
  count?: number | bigint;
  /** Whether the search was carried to its end. */
  complete?: boolean;
  /** The simplified problem. */
  problem?: string;
}

export interface CoverOptions {
  /** Print every solution. */
  all?: boolean;
  /** Print the number of solutions. */
  count?: boolean;
  /** Stop at N solutions; implies --all, unless with --count. */
  limit?: number;
  /** Print the K cheapest solutions, or the one. */
  cheapest?: number;
  /** Print the simplified problem; with any other of these options, simplify and then search. */
  simplify?: boolean;
  /** The search engine. */
  engine?: "auto" | "dict" | "simd" | "links" | "cells" | "bits" | "learning" | "propagation";
  /** Give up after this long. */
  timeout?: number;
  /** Count only share I of N; the N counts add up. */
  shard?: string;
}

/** Solve an exact-cover problem in DLX format. */
export function cover<const Options extends CoverOptions = CoverOptions>(dlx: string, options?: Options): Result<"cover", Options>;

export interface Commands {
  solve: { input: PuzzleLike; options: SolveOptions; report: SolveReport };
  check: { input: PuzzleLike; options: CheckOptions; report: CheckReport };
  count: { input: PuzzleLike; options: CountOptions; report: CountReport };
  candidates: { input: PuzzleLike; options: CandidatesOptions; report: CandidatesReport };
  explain: { input: PuzzleLike; options: ExplainOptions; report: ExplainReport };
  hint: { input: PuzzleLike; options: HintOptions; report: HintReport };
  verify: { input: PuzzleLike; options: VerifyOptions; report: VerifyReport };
  score: { input: PuzzleLike; options: ScoreOptions; report: ScoreReport };
  rate: { input: PuzzleLike; options: RateOptions; report: RateReport };
  generate: { input: number; options: GenerateOptions; report: GenerateReport };
  suggest: { input: PuzzleLike; options: SuggestOptions; report: SuggestReport };
  harden: { input: PuzzleLike; options: HardenOptions; report: HardenReport };
  repair: { input: PuzzleLike; options: RepairOptions; report: RepairReport };
  minimize: { input: PuzzleLike; options: MinimizeOptions; report: MinimizeReport };
  canon: { input: PuzzleLike; options: CanonOptions; report: CanonReport };
  convert: { input: PuzzleLike; options: ConvertOptions; report: ConvertReport };
  cover: { input: string; options: CoverOptions; report: CoverReport };
}
