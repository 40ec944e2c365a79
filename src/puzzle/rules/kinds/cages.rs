//! Cages whose digits differ, with some other clue than their sum.

use std::collections::BTreeSet;

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::Cell;
use crate::puzzle::rules::Primitives;
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign, Texture};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "lunchbox",
        syntax: Syntax(Numbers::One("a total"), Places::Sequence(2)),
        look: Look::Drawn(
            Sign::Cage(Texture::Solid),
            "The digits in a lunchbox differ. Those that stand between its smallest and its \
             largest add up to its clue.",
        ),
        draw: Draw::Numbered(Figure::Strip(3, 6)),
        words: "The digits in {cells} differ. Those that stand between the smallest and the \
                largest add up to {number}.",
        holds: If(is_lunchbox),
        compile: add_lunchbox,
    },
    Kind {
        name: "rellik",
        syntax: Syntax(Numbers::One("a total"), Places::Set(1)),
        look: Look::Drawn(
            Sign::Cage(Texture::DashDot),
            "The digits in a rellik cage differ, and no one or more of them add up to its clue.",
        ),
        draw: Draw::Numbered(Figure::Patch(2, 4)),
        words: "The digits in the cage {cells} differ, and no one or more of them add up to \
                {number}.",
        holds: If(|rule, grid| {
            let mut sums = BTreeSet::new();
            for digit in rule.cells.iter().filter_map(|&cell| grid.settled(cell)) {
                sums.extend(Vec::from_iter(sums.iter().map(|sum| sum + digit).chain([digit])));
            }
            grid.may_differ(&rule.cells) && !sums.contains(&rule.numbers[0])
        }),
        compile: add_rellik,
    },
    Kind {
        name: "equality-cage",
        syntax: Syntax(Numbers::None, Places::Set(2)),
        look: Look::Drawn(
            Sign::Cage(Texture::DashDot),
            "The digits in an equality cage differ. Half are odd and half even; half are low and \
             half high.",
        ),
        draw: Draw::Plain(Figure::Patch(2, 6)),
        words: "The digits in the cage {cells} differ. Half are odd and half even; half are low \
                and half high.",
        holds: If(|rule, grid| {
            let middle = f64::from(grid.shape().lowest_value() + grid.shape().highest_value()) / 2.;
            let may_be_half = |test: &dyn Fn(i32) -> bool| {
                let places = rule.cells.iter().filter(|&&cell| grid.may_hold(cell, test));
                2 * places.count() >= rule.cells.len()
            };
            grid.may_differ(&rule.cells)
                && may_be_half(&|digit| digit % 2 == 0)
                && may_be_half(&|digit| digit % 2 == 1)
                && may_be_half(&|digit| f64::from(digit) < middle)
                && may_be_half(&|digit| f64::from(digit) > middle)
        }),
        compile: |rule, primitives| {
            let (shape, half) = (primitives.shape, rule.cells.len() as i32 / 2);
            let height = |digit: i32| 2 * digit - shape.lowest_value() - shape.highest_value();
            // How many more digits have been odd than even, and high than low.
            let step = |&leads: &[i32; 2], digit: i32| {
                let leads = [leads[0] + digit % 2 * 2 - 1, leads[1] + height(digit).signum()];
                (height(digit) != 0 && leads.iter().all(|it| it.abs() <= half)).then_some(leads)
            };
            if rule.cells.len() > shape.digit_count() {
                return primitives.impossible();
            }
            primitives.distinct(rule.cells.to_vec());
            primitives.automaton(&rule.cells, [0, 0], step, |&leads| leads == [0, 0])
        },
    },
];

fn is_lunchbox(rule: &Arguments, grid: &PartialGrid) -> bool {
    let cells = &rule.cells;
    let may_be_crusts = |start: usize, end: usize| {
        grid.may_pair([cells[start], cells[end]], |a, b| {
            let is_filling = |digit: i32| a.min(b) < digit && digit < a.max(b);
            let fillings =
                |&cell: &Cell| grid.values(grid.digits(cell)).filter(|&it| is_filling(it));
            let inner = cells[start + 1..end].iter().map(fillings);
            let least = inner.clone().map(Iterator::min).sum::<Option<i32>>();
            let most = inner.map(Iterator::max).sum::<Option<i32>>();
            let mut outer = cells[..start].iter().chain(&cells[end + 1..]);
            least.zip(most).is_some_and(|(least, most)| (least..=most).contains(&rule.numbers[0]))
                && outer.all(|&cell| grid.may_hold(cell, is_filling))
        })
    };
    grid.may_differ(cells)
        && (1..cells.len()).any(|end| (0..end).any(|start| may_be_crusts(start, end)))
}

/// How far a lunchbox has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lunch {
    Before,
    /// The crust that is still to come, and what the filling still lacks.
    Inside(i32, i32),
    After,
}

fn add_lunchbox(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let (shape, total, length) = (primitives.shape, rule.numbers[0], rule.cells.len() as i32);
    let highest = shape.highest_value();
    let crusts = (shape.lowest_value()..highest)
        .flat_map(|low| (low + length - 1..=highest).map(move |high| (low, high)));
    let crusts =
        Vec::from_iter(crusts.filter(|&(low, high)| (low + 1..high).sum::<i32>() >= total));
    if crusts.is_empty() {
        return primitives.impossible();
    }
    let advance = |(low, high): (i32, i32), lunch: Lunch, digit: i32| {
        let is_filling = low < digit && digit < high;
        let lunch = match lunch {
            Lunch::Before if digit == low => Lunch::Inside(high, total),
            Lunch::Before if digit == high => Lunch::Inside(low, total),
            Lunch::Inside(crust, 0) if digit == crust => Lunch::After,
            Lunch::Inside(crust, left) if is_filling && digit <= left => {
                Lunch::Inside(crust, left - digit)
            }
            Lunch::Before | Lunch::After if is_filling => lunch,
            _ => return None,
        };
        Some((Some((low, high)), lunch))
    };
    // The smallest and the largest digit are guessed at the first cell.
    let step = |&(guess, lunch): &(Option<(i32, i32)>, Lunch), digit| {
        let guesses = if guess.is_some() { guess.as_slice() } else { &crusts };
        Vec::from_iter(guesses.iter().filter_map(|&guess| advance(guess, lunch, digit)))
    };
    primitives.distinct(rule.cells.to_vec());
    primitives.automaton(&rule.cells, (None, Lunch::Before), step, |it| it.1 == Lunch::After)
}

fn add_rellik(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    let total = rule.numbers[0];
    // A state is the digits so far, in order. One above the total is part of no such sum.
    let step = |held: &Vec<i32>, digit: i32| {
        if digit > total {
            return Some(held.clone());
        }
        let at = held.binary_search(&digit).err()?;
        (held.len() < rule.cells.len() && !some_make(held, total - digit))
            .then(|| [&held[..at], &[digit], &held[at..]].concat())
    };
    primitives.distinct(rule.cells.to_vec());
    primitives.automaton(&rule.cells, Vec::new(), step, |_| true)
}

/// Whether none, some or all of `digits` add up to `total`.
fn some_make(digits: &[i32], total: i32) -> bool {
    let [first, rest @ ..] = digits else { return total == 0 };
    (0..=digits.iter().sum()).contains(&total)
        && (some_make(rest, total - first) || some_make(rest, total))
}
