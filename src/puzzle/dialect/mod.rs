//! What the readers and the writers of other programs' formats share.
//!
//! [`NAMES`] says what Interactive Sudoku Solver (ISS) and f-puzzles call each of our rules, and in
//! which form they state it. [`packing`] is how their links hold text.

pub(crate) mod nfa;
pub(crate) mod packing;
pub(crate) mod wording;

use std::sync::LazyLock;

use super::Rule;
use crate::grid::{Cell, Shape};

/// One of our rules, with its type in ISS and its key in f-puzzles.
pub(crate) struct Naming {
    pub rule: &'static str,
    /// The type has any argument that is the same for every such rule, as in `Diagonal~1`.
    pub iss: Option<(&'static str, IssForm)>,
    pub fpuzzles: Option<(&'static str, FpuzzlesForm)>,
}

/// The arguments of an ISS item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IssForm {
    Nothing,
    /// Cells, of which one alone says nothing.
    Cells,
    /// Cells, of which even one says something.
    Set,
    /// Cells, of which every two that share an edge are bound.
    Edges,
    /// A number, then cells.
    Numbered,
    /// A length, then a pill that counts in reading order, then a shaft.
    Pill,
    /// A total, then the cell at one end of a diagonal.
    Diagonal,
    /// Digits joined by `_`, then cells.
    Digits,
    /// A table of pairs of digits, then lines.
    Relation,
    /// A total, then a row or a column.
    Across,
    /// A row or a column, then the clue at each of its ends.
    Ends,
}

/// The value under an f-puzzles key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FpuzzlesForm {
    /// `true`.
    Switch,
    /// The key is a word in the list `negative`.
    Negative,
    /// `[{cell}]`.
    Marked,
    /// `[{cells, value?}]`.
    Group,
    /// `[{cells, value}]`, with this letter as the value.
    Letter(&'static str),
    /// `[{lines, value?}]`.
    Lines,
    /// `[{cells, lines}]`, where each line starts in the bulb.
    Arrow,
    /// `[{cell, direction, value}]`, where the cell is outside the grid.
    Diagonal,
    /// `[{cell, value}]`, where the cell is outside the grid.
    Outside,
    /// `[{cells, values}]`.
    Digits,
    /// `[{cells, cloneCells}]`.
    Clones,
}

/// A reader takes the first row that fits. A rule with no name in a format is left to its writer.
#[rustfmt::skip]
pub(crate) static NAMES: &[Naming] = {
    use {FpuzzlesForm as F, IssForm as I};
    const fn row(
        rule: &'static str,
        iss: Option<(&'static str, I)>,
        fpuzzles: Option<(&'static str, F)>,
    ) -> Naming {
        Naming { rule, iss, fpuzzles }
    }
    &[
        row("diagonal",        Some(("Diagonal~-1", I::Nothing)),     Some(("diagonal-", F::Switch))),
        row("anti-diagonal",   Some(("Diagonal~1", I::Nothing)),      Some(("diagonal+", F::Switch))),
        row("windoku",         Some(("Windoku", I::Nothing)),         None),
        row("disjoint-groups", Some(("DisjointSets", I::Nothing)),    Some(("disjointgroups", F::Switch))),
        row("anti-knight",     Some(("AntiKnight", I::Nothing)),      Some(("antiknight", F::Switch))),
        row("anti-king",       Some(("AntiKing", I::Nothing)),        Some(("antiking", F::Switch))),
        row("non-consecutive", Some(("AntiConsecutive", I::Nothing)), None),
        row("no-white-dots",   None,                                  Some(("nonconsecutive", F::Switch))),
        row("no-black-dots",   None,                                  Some(("ratio", F::Negative))),
        row("no-xv",           Some(("StrictXV", I::Nothing)),        Some(("xv", F::Negative))),
        row("different",       Some(("AllDifferent", I::Cells)),      Some(("extraregion", F::Group))),
        row("cage",            Some(("Cage", I::Numbered)),           Some(("killercage", F::Group))),
        row("sum",             Some(("Sum", I::Numbered)),            None),
        row("pairs",           Some(("Pair", I::Relation)),           None),
        row("all-pairs",       Some(("PairX", I::Relation)),          None),
        row("white-dot",       Some(("WhiteDot", I::Edges)),          Some(("difference", F::Group))),
        row("black-dot",       Some(("BlackDot", I::Edges)),          Some(("ratio", F::Group))),
        row("x",               Some(("X", I::Edges)),                 Some(("xv", F::Letter("X")))),
        row("v",               Some(("V", I::Edges)),                 Some(("xv", F::Letter("V")))),
        row("greater",         Some(("GreaterThan", I::Edges)),       None),
        row("whisper",         Some(("Whisper", I::Numbered)),        Some(("whispers", F::Lines))),
        row("arrow",           Some(("Arrow", I::Cells)),             Some(("arrow", F::Arrow))),
        row("pill-arrow",      Some(("PillArrow", I::Pill)),          Some(("arrow", F::Arrow))),
        row("double-arrow",    Some(("DoubleArrow", I::Cells)),       Some(("doublearrow", F::Lines))),
        row("renban",          Some(("Renban", I::Cells)),            Some(("renban", F::Lines))),
        row("region-sum",      Some(("RegionSumLine", I::Cells)),     Some(("regionsumline", F::Lines))),
        row("thermo",          Some(("Thermo", I::Cells)),            Some(("thermometer", F::Lines))),
        row("slow-thermo",     None,                                  Some(("slowthermometer", F::Lines))),
        row("palindrome",      Some(("Palindrome", I::Cells)),        Some(("palindrome", F::Lines))),
        row("between",         Some(("Between", I::Cells)),           Some(("betweenline", F::Lines))),
        row("lockout",         Some(("Lockout", I::Numbered)),        Some(("lockout", F::Lines))),
        row("zipper",          Some(("Zipper", I::Cells)),            Some(("zipperline", F::Lines))),
        row("entropic",        Some(("Entropic", I::Cells)),          Some(("entropicline", F::Lines))),
        row("parity",          Some(("Modular~2", I::Cells)),         None),
        row("modular",         Some(("Modular", I::Numbered)),        Some(("modularline", F::Lines))),
        row("nabner",          None,                                  Some(("nabner", F::Lines))),
        row("little-killer",   Some(("LittleKiller", I::Diagonal)),   Some(("littlekillersum", F::Diagonal))),
        row("odd",             None,                                  Some(("odd", F::Marked))),
        row("even",            None,                                  Some(("even", F::Marked))),
        row("quadruple",       Some(("ContainAtLeast", I::Digits)),   Some(("quadruple", F::Digits))),
        row("clone",           None,                                  Some(("clone", F::Clones))),
        row("maximum",         None,                                  Some(("maximum", F::Marked))),
        row("minimum",         None,                                  Some(("minimum", F::Marked))),
        row("row-indexer",     Some(("Indexing~R", I::Set)),        Some(("rowindexer", F::Group))),
        row("column-indexer",  Some(("Indexing~C", I::Set)),        Some(("columnindexer", F::Group))),
        row("box-indexer",     None,                                  Some(("boxindexer", F::Group))),
        row("sandwich",        Some(("Sandwich", I::Across)),         Some(("sandwichsum", F::Outside))),
        row("x-sum",           Some(("XSum", I::Ends)),               Some(("xsum", F::Outside))),
        row("skyscraper",      Some(("Skyscraper", I::Ends)),         Some(("skyscraper", F::Outside))),
        row("full-rank",       Some(("FullRank", I::Ends)),           None),
        row("numbered-room",   Some(("NumberedRoom", I::Ends)),       None),
        row("hidden-skyscraper", Some(("HiddenSkyscraper", I::Ends)),   None),
        row("lunchbox",        Some(("Lunchbox", I::Numbered)),       None),
        row("rellik",          Some(("RellikCage", I::Numbered)),     None),
        row("equality-cage",   Some(("EqualityCage", I::Set)),        None),
        row("counting-circles", Some(("CountingCircles", I::Set)),     None),
        row("contain-exactly", Some(("ContainExact", I::Digits)),     None),
        row("count-distinct",  Some(("CountDistinct", I::Set)),       None),
        row("value-indexer",   Some(("ValueIndexing", I::Set)),       None),
        row("same-values",     Some(("SameValues", I::Numbered)),     None),
        row("sum-line",        Some(("SumLine", I::Numbered)),        None),
        row("global-entropy",  Some(("GlobalEntropy", I::Nothing)),   None),
        row("global-mod",      Some(("GlobalMod", I::Nothing)),       None),
        row("anti-taxicab",    Some(("AntiTaxicab", I::Nothing)),     None),
        row("dutch-flatmates", Some(("DutchFlatmates", I::Nothing)),  None),
    ]
};

/// The keys that userscripts have added to f-puzzles, each with the tag of its drawing.
/// SudokuPad shows only the drawing.
pub(crate) const DRAWN: [(&str, &str); 15] = [
    ("renban", "Renban"),
    ("whispers", "Whispers"),
    ("regionsumline", "Region Sum Line"),
    ("entropicline", "Entropic Line"),
    ("modularline", "Modular Line"),
    ("nabner", "Nabner"),
    ("doublearrow", "Double Arrow"),
    ("zipperline", "Zipper Line"),
    ("slowthermometer", "Slow Thermometer"),
    ("lockout", "Lockout"),
    ("rowindexer", "Row Indexer"),
    ("columnindexer", "Column Indexer"),
    ("boxindexer", "Box Indexer"),
    ("xsum", "X Sum"),
    ("skyscraper", "Skyscraper"),
];

/// The keys of f-puzzles that only draw.
pub(crate) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys with which userscripts mark the drawing of a rule that is also stated.
pub(crate) const TAGS: [&str; 3] = ["fromConstraint", "isLLConstraint", "isNewConstraint"];

/// Our own key, which lists the rules that f-puzzles has no key for. It also tags their drawings.
pub(crate) const OWN_KEY: &str = "xsolve";

/// The tag of the letters that we draw on clones.
pub(crate) const CLONE_TAG: &str = "Clone Letter";

/// SudokuPad ignores `givenPencilMarks`, so they are also drawn, with this tag.
pub(crate) const LIMITS_TAG: &str = "Given Pencil Marks";

/// What the prose says of the drawings with [`LIMITS_TAG`].
pub(crate) const LIMITS_IN_WORDS: &str = "A cell with small digits in it holds one of them.";

/// What other programs call a variant, where that is not the name of our rule.
const ALIASES: [(&str, &str); 8] = [
    ("x", "diagonals"),
    ("diag", "diagonals"),
    ("diagonal", "diagonals"),
    ("hyper", "windoku"),
    ("hyperdoku", "windoku"),
    ("nrc", "windoku"),
    ("disjoint", "disjoint-groups"),
    ("disjointset", "disjoint-groups"),
];

/// The rule without arguments that a variant is named for. `word` is in lower case, and has no
/// hyphens and no final `s`.
pub(crate) fn rule_of_variant(word: &str) -> Option<&'static str> {
    static OWN_NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let bare = Rule::names().filter(|name| name.parse::<Rule>().is_ok());
        bare.map(|name| (name.trim_end_matches('s').replace('-', ""), name)).collect()
    });
    let own_names = OWN_NAMES.iter().map(|(word, rule)| (word.as_str(), *rule));
    ALIASES.into_iter().chain(own_names).find(|&(own, _)| own == word).map(|(_, rule)| rule)
}

/// The rules in which ISS would compare a cell with itself, if it were named twice.
pub(crate) const ISS_NEEDS_DISTINCT_CELLS: [&str; 4] = ["renban", "entropic", "modular", "parity"];

/// The largest grid that either program has.
pub(crate) const MAX_SIZE: usize = 16;

/// A row and a column, from 0, that may lie outside the grid. It also serves as a step.
pub(crate) type Point = (isize, isize);

/// What f-puzzles calls each diagonal step.
pub(crate) const DIRECTIONS: [(&str, Point); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(crate) fn point(cell: Cell) -> Point {
    (cell.row() as isize, cell.column() as isize)
}

pub(crate) fn cell_at(shape: Shape, (row, column): Point) -> Option<Cell> {
    shape.grid_cell(row.try_into().ok()?, column.try_into().ok()?)
}

/// The cells from `start`, step by step, as far as the edge of the grid.
pub(crate) fn ray(shape: Shape, start: Point, step: Point) -> Vec<Cell> {
    (0..).map_while(|n| cell_at(shape, (start.0 + n * step.0, start.1 + n * step.1))).collect()
}

pub(crate) fn share_an_edge(one: Cell, other: Cell) -> bool {
    one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1
}

/// The diagonal that ISS names by the cell `end`, if it names one. It has none of one cell.
pub(crate) fn iss_diagonal(shape: Shape, end: Cell) -> Option<Vec<Cell>> {
    let (last_row, last_column) = (shape.grid_rows() - 1, shape.grid_columns() - 1);
    let step = match (end.row(), end.column()) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column == last_column => (-1, -1),
        (row, _) if row == last_row => (-1, 1),
        _ => return None,
    };
    Some(ray(shape, point(end), step)).filter(|cells| cells.len() > 1)
}

/// The region of each cell, row by row, where the regions are the boxes of `shape`.
pub(crate) fn boxes(shape: Shape) -> Vec<usize> {
    let (rows, columns) = (shape.box_rows(), shape.box_columns());
    shape.grid_cells().map(|cell| cell.row() / rows * rows + cell.column() / columns).collect()
}

/// The most cells that a board has in ISS, with the extra ones.
pub(crate) const ISS_CELLS: usize = 1000;

/// The cells of the grid, or of the block of extra cells, that `cell` is in, in reading order.
pub(crate) fn iss_area(shape: Shape, cell: Cell) -> Vec<Cell> {
    let mut blocks = (0..shape.plan().extras.len()).map(|block| shape.extra_block(block));
    blocks.find(|block| block.contains(&cell)).unwrap_or_else(|| shape.grid_cells().collect())
}

/// The cells of each of the rectangles of this height and width that tile the grid.
pub(crate) fn tiles(shape: Shape, (height, width): (usize, usize)) -> Vec<Vec<Cell>> {
    let tile = |cell: &Cell| (cell.row() / height, cell.column() / width);
    let mut cells = Vec::from_iter(shape.grid_cells());
    cells.sort_by_key(tile);
    cells.chunk_by(|one, next| tile(one) == tile(next)).map(<[Cell]>::to_vec).collect()
}
