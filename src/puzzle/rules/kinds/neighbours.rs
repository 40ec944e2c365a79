//! Rules on two cells that share a side: dots and other marks, and their absence.

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::Cell;
use crate::puzzle::rules::Primitives;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Numbers, Places, Syntax};

/// A dot of either colour exempts its edge from the negative rules of both.
const DOTS: &[&str] = &["white-dot", "black-dot"];
const X_AND_V: &[&str] = &["x", "v"];

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "white-dot",
        syntax: Syntax(Numbers::Optional("1"), Places::Edge),
        look: Look::Drawn(
            Sign::WhiteDot,
            "Digits with a white dot between them differ by {number}.",
        ),
        draw: Draw::Plain(Figure::Edge),
        words: "The digits in {first} and {rest} differ by {number}.",
        holds: If(|rule, grid| {
            grid.each_step(&rule.cells, |a, b| (a - b).abs() == rule.number_or(1))
        }),
        compile: |rule, primitives| {
            let gap = rule.number_or(1);
            primitives.steps(&rule.cells, |a, b| a + gap == b || b + gap == a)
        },
    },
    Kind {
        name: "black-dot",
        syntax: Syntax(Numbers::Optional("2"), Places::Edge),
        look: Look::Drawn(
            Sign::BlackDot,
            "Digits with a black dot between them are in the ratio 1 to {number}.",
        ),
        draw: Draw::Plain(Figure::Edge),
        words: "Of the digits in {first} and {rest}, one is {number} times the other.",
        holds: If(|rule, grid| {
            grid.each_step(&rule.cells, |a, b| {
                let ratio = rule.number_or(2);
                a.max(b) == a.min(b) * ratio || ratio == 0 && a.min(b) == 0
            })
        }),
        compile: |rule, primitives| {
            let ratio = rule.number_or(2);
            primitives.steps(&rule.cells, |a, b| a * ratio == b || b * ratio == a)
        },
    },
    Kind {
        name: "x",
        syntax: Syntax(Numbers::None, Places::Edge),
        look: Look::Drawn(Sign::Letter('X'), "Digits with an X between them add up to 10."),
        draw: Draw::Plain(Figure::Edge),
        words: "The digits in {first} and {rest} add up to 10.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| a == 10 - b)),
        compile: |rule, primitives| primitives.steps(&rule.cells, |a, b| a + b == 10),
    },
    Kind {
        name: "v",
        syntax: Syntax(Numbers::None, Places::Edge),
        look: Look::Drawn(Sign::Letter('V'), "Digits with a V between them add up to 5."),
        draw: Draw::Plain(Figure::Edge),
        words: "The digits in {first} and {rest} add up to 5.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| a == 5 - b)),
        compile: |rule, primitives| primitives.steps(&rule.cells, |a, b| a + b == 5),
    },
    Kind {
        name: "greater",
        syntax: Syntax(Numbers::None, Places::Edge),
        look: Look::Drawn(Sign::Chevron, "A chevron between two digits points to the smaller."),
        draw: Draw::Plain(Figure::Edge),
        words: "The digit in {first} is greater than that in {rest}.",
        holds: If(|rule, grid| grid.each_step(&rule.cells, |a, b| b < a)),
        compile: |rule, primitives| primitives.steps(&rule.cells, |a, b| a > b),
    },
    Kind {
        name: "no-white-dots",
        syntax: Syntax(Numbers::Optional("1"), Places::None),
        look: Look::Words,
        draw: Draw::Never,
        words: "Neighbours with no dot between them do not differ by {number}.",
        holds: If(|rule, grid| only_at(DOTS, grid, |a, b| a - b == rule.number_or(1))),
        compile: |rule, primitives| {
            let gap = rule.number_or(1);
            add_unmarked(DOTS, primitives, |a, b| (a - b).abs() != gap)
        },
    },
    Kind {
        name: "no-black-dots",
        syntax: Syntax(Numbers::Optional("2"), Places::None),
        look: Look::Words,
        draw: Draw::Never,
        words: "Of two neighbours with no dot between them, neither is {number} times the other.",
        holds: If(|rule, grid| only_at(DOTS, grid, |a, b| a == b * rule.number_or(2))),
        compile: |rule, primitives| {
            let ratio = rule.number_or(2);
            add_unmarked(DOTS, primitives, |a, b| a * ratio != b && b * ratio != a)
        },
    },
    Kind {
        name: "no-xv",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Neighbours with no X or V between them add up to neither 10 nor 5.",
        holds: If(|_, grid| only_at(X_AND_V, grid, |a, b| matches!(a + b, 5 | 10))),
        compile: |_, primitives| {
            add_unmarked(X_AND_V, primitives, |a, b| a + b != 5 && a + b != 10)
        },
    },
    Kind {
        name: "non-consecutive",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Cells that share a side do not hold consecutive digits.",
        holds: If(|_, grid| only_at(&[], grid, |a, b| a + 1 == b)),
        compile: |_, primitives| add_unmarked(&[], primitives, |a, b| (a - b).abs() != 1),
    },
    Kind {
        name: "maximum",
        syntax: Syntax(Numbers::None, Places::Each),
        look: Look::Drawn(
            Sign::Fortress { outwards: true },
            "A cell is greater than each neighbour that its chevrons point to.",
        ),
        draw: Draw::Plain(Figure::Summit),
        words: "A maximum is greater than each neighbour that is not one too: {cells}.",
        holds: If(|rule, grid| stand_out("maximum", &rule.cells, grid, |own, other| own > other)),
        compile: |rule, primitives| add_extremes("maximum", &rule.cells, primitives, |a, b| a > b),
    },
    Kind {
        name: "minimum",
        syntax: Syntax(Numbers::None, Places::Each),
        look: Look::Drawn(
            Sign::Fortress { outwards: false },
            "A cell is less than each neighbour that its chevrons point away from.",
        ),
        draw: Draw::Plain(Figure::Summit),
        words: "A minimum is less than each neighbour that is not one too: {cells}.",
        holds: If(|rule, grid| stand_out("minimum", &rule.cells, grid, |own, other| own < other)),
        compile: |rule, primitives| add_extremes("minimum", &rule.cells, primitives, |a, b| a < b),
    },
];

/// Whether neighbours need be `related`, in either order, only with one of `marks` between them.
fn only_at(marks: &[&'static str], grid: &PartialGrid, related: impl Fn(i32, i32) -> bool) -> bool {
    grid.shape().grid_cells().all(|cell| {
        grid.neighbours(cell).filter(|&other| cell < other).all(|other| {
            grid.may_pair([cell, other], |a, b| !related(a, b) && !related(b, a))
                || grid.markings.is_between(marks, [cell, other])
        })
    })
}

fn stand_out(
    mark: &'static str,
    cells: &[Cell],
    grid: &PartialGrid,
    beats: fn(i32, i32) -> bool,
) -> bool {
    cells.iter().all(|&cell| {
        grid.neighbours(cell).all(|other| {
            grid.may_pair([cell, other], beats)
                || grid.markings.is_on(mark, other)
                || cells.contains(&other)
        })
    })
}

/// Relates each two neighbours that have none of `marks` between them.
fn add_unmarked(
    marks: &[&'static str],
    primitives: &mut Primitives,
    allows: impl Fn(i32, i32) -> bool,
) -> Fit {
    let (shape, markings) = (primitives.shape, primitives.markings);
    let edges = shape.grid_cells().flat_map(|cell| {
        let later = [(cell.row(), cell.column() + 1), (cell.row() + 1, cell.column())];
        later.into_iter().filter_map(move |(row, column)| Some([cell, shape.cell(row, column)?]))
    });
    primitives.pairs(edges.filter(|&edge| !markings.is_between(marks, edge)), allows)
}

/// Relates each of `cells` to its neighbours that lack the same `mark`.
fn add_extremes(
    mark: &'static str,
    cells: &[Cell],
    primitives: &mut Primitives,
    allows: fn(i32, i32) -> bool,
) -> Fit {
    let (shape, markings) = (primitives.shape, primitives.markings);
    let edges = cells.iter().flat_map(|&cell| {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| {
            let row = cell.row().checked_add_signed(down)?;
            Some([cell, shape.cell(row, cell.column().checked_add_signed(right)?)?])
        })
    });
    let is_marked = |cell| markings.is_on(mark, cell) || cells.contains(&cell);
    primitives.pairs(edges.filter(|&[_, other]| !is_marked(other)), allows)
}
