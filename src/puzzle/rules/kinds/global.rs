//! Rules for the whole grid that speak of more than two neighbours.

use std::iter::successors;

use super::Holds::If;
use super::counts::variety;
use super::{Fit, Kind};
use crate::grid::{Cell, DigitSet, Shape};
use crate::puzzle::rules::drawable::Draw;
use crate::puzzle::rules::look::Look;
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Numbers, Places, Syntax};
use crate::puzzle::rules::{Markings, Primitives};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "global-entropy",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Every 2×2 square holds a low, a middle and a high digit.",
        holds: If(|_, grid| {
            let digits = Vec::from_iter(grid.values(grid.shape().digits()));
            let outer = (digits.len() as f64 / 3.0).round() as usize;
            let (low, rest) = digits.split_at(outer);
            let (middle, high) = rest.split_at(rest.len() - outer);
            squares_have(&[low, middle, high], grid)
        }),
        compile: |_, primitives| {
            let (shape, outer) = (primitives.shape, (primitives.digit_count() + 1) / 3);
            add_squares(3, primitives, |digit| {
                1 << (u8::from(digit - shape.lowest_value() >= outer)
                    + u8::from(shape.highest_value() - digit < outer))
            })
        },
    },
    Kind {
        name: "global-mod",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "The digits of every 2×2 square leave all three remainders when divided by 3.",
        holds: If(|_, grid| {
            let digits = grid.values(grid.shape().digits());
            let sets =
                [0, 1, 2].map(|skipped| Vec::from_iter(digits.clone().skip(skipped).step_by(3)));
            squares_have(&sets.each_ref().map(Vec::as_slice), grid)
        }),
        compile: |_, primitives| add_squares(3, primitives, |digit| 1 << (digit % 3)),
    },
    Kind {
        name: "global-sets",
        syntax: Syntax(Numbers::Sets, Places::None),
        look: Look::Words,
        draw: Draw::Never,
        words: "Every 2×2 square holds a digit from each of these sets: {list}.",
        holds: If(|rule, grid| squares_have(&Vec::from_iter(rule.sets()), grid)),
        compile: |rule, primitives| {
            primitives.digits(&Vec::from_iter(rule.sets().flatten().copied()))?;
            // More sets than a square has cells must overlap, and would only multiply the states.
            Vec::from_iter(rule.sets()).chunks(4).try_for_each(|sets| {
                add_squares(sets.len(), primitives, |digit| {
                    sets.iter().fold(0, |bits, set| bits << 1 | u8::from(set.contains(&digit)))
                })
            })
        },
    },
    Kind {
        name: "anti-taxicab",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "No two cells with the digit X are exactly X steps apart, along rows and columns.",
        holds: If(|_, grid| {
            let settled = |cell| Some((cell, grid.settled(cell)?));
            let placed = Vec::from_iter(grid.shape().grid_cells().filter_map(settled));
            placed.iter().enumerate().all(|(at, &(cell, digit))| {
                placed[..at].iter().filter(|it| it.1 == digit).all(|&(other, _)| {
                    cell.row().abs_diff(other.row()) + cell.column().abs_diff(other.column())
                        != digit as usize
                })
            })
        }),
        compile: |_, primitives| {
            let shape = primitives.shape;
            (1..=shape.highest_value()).try_for_each(|digit| {
                let far = digit as isize;
                let pairs = shape.grid_cells().flat_map(|cell| {
                    let others = (1 - far..=far).map(move |right| (far - right.abs(), right));
                    others.filter_map(move |step| Some([cell, moved(shape, cell, step)?]))
                });
                primitives.pairs(pairs, |a, b| a != digit || b != digit)
            })
        },
    },
    Kind {
        name: "dutch-flatmates",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "Wherever the middle digit is, the lowest digit is just above it or the highest \
                just below.",
        holds: If(|_, grid| {
            let shape = grid.shape();
            let digits = Vec::from_iter(grid.values(shape.digits()));
            let has = |cell, down, digit| {
                moved(shape, cell, (down, 0))
                    .is_some_and(|it| grid.may_hold(it, |own| own == digit))
            };
            shape.grid_cells().all(|cell| {
                grid.settled(cell) != Some(digits[(digits.len() - 1) / 2])
                    || has(cell, -1, digits[0])
                    || has(cell, 1, digits[digits.len() - 1])
            })
        }),
        compile: |_, primitives| add_flatmates(primitives),
    },
    Kind {
        name: "same-digits",
        syntax: Syntax::NOTHING,
        look: Look::Words,
        draw: Draw::Never,
        words: "The longest rows, columns and regions all hold the same set of digits.",
        holds: If(|_, grid| {
            let cells = Vec::from_iter(grid.shape().grid_cells());
            *variety(&cells, grid).start() <= longest_house(grid.shape(), grid.markings)
        }),
        compile: |_, primitives| {
            // Those houses cover the grid, so it has no more different digits than one of them.
            let shape = primitives.shape;
            let most = longest_house(shape, primitives.markings);
            if most >= shape.digit_count() {
                return Ok(());
            }
            let step = |&seen: &DigitSet, value| {
                let seen = seen | DigitSet::from_iter(shape.digit_of_value(value));
                (seen.len() <= most).then_some(seen)
            };
            let cells = Vec::from_iter(shape.grid_cells());
            primitives.automaton(&cells, DigitSet::EMPTY, step, |_| true)
        },
    },
];

/// The cell of the grid that lies so far down and right of `cell`.
fn moved(shape: Shape, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let (row, column) =
        (cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?);
    shape.cell(row, column).filter(|&cell| !shape.is_extra(cell))
}

fn squares(shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    shape.grid_cells().filter_map(move |cell| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| moved(shape, cell, step)).collect()
    })
}

/// The most cells in a row, a column or a region. With no houses, it is the number of digits.
fn longest_house(shape: Shape, markings: &Markings) -> usize {
    let line = shape.plan().has_lines.then(|| shape.grid_rows().max(shape.grid_columns()));
    let first = shape.grid_cells().next().filter(|_| markings.has_blocks());
    let block = first.map(|first| {
        shape.grid_cells().filter(|&cell| markings.block(cell) == markings.block(first)).count()
    });
    line.max(block).unwrap_or(shape.digit_count())
}

fn squares_have(sets: &[&[i32]], grid: &PartialGrid) -> bool {
    squares(grid.shape()).all(|square| {
        sets.iter().all(|set| square.iter().any(|&it| grid.may_hold(it, |own| set.contains(&own))))
    })
}

/// Gives each 2×2 square a digit of each of `count` sets. `sets_of` has a bit for each set that a
/// digit is in.
fn add_squares(count: usize, primitives: &mut Primitives, sets_of: impl Fn(i32) -> u8) -> Fit {
    squares(primitives.shape).try_for_each(|square| {
        let step = |seen: &u8, digit| Some(seen | sets_of(digit));
        primitives.automaton(&square, 0, step, |seen| seen.count_ones() as usize == count)
    })
}

fn add_flatmates(primitives: &mut Primitives) -> Fit {
    let shape = primitives.shape;
    let (lowest, highest) = (shape.lowest_value(), shape.highest_value());
    // A state says whether the last digit was the lowest, and whether the next must be the highest.
    let step = |&(is_below_lowest, needs_highest): &(bool, bool), digit| {
        let is_alone = digit == (lowest + highest) / 2 && !is_below_lowest;
        (!needs_highest || digit == highest).then_some((digit == lowest, is_alone))
    };
    let mut tops = shape.grid_cells().filter(|&cell| moved(shape, cell, (-1, 0)).is_none());
    tops.try_for_each(|top| {
        let column = Vec::from_iter(successors(Some(top), |&cell| moved(shape, cell, (1, 0))));
        primitives.automaton(&column, (false, false), step, |state| !state.1)
    })
}
