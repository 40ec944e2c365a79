//! Clues that stand outside the grid, and speak of a whole row or column.

use super::{Fit, FullGrid, Kind};
use crate::grid::Cell;
use crate::grid::rules::look::{Look, Sign, Surround};
use crate::grid::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::grid::rules::{Constraint, Primitives};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "sandwich",
        syntax: Syntax(Numbers::One("a total"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Nothing),
            "A sandwich clue is the sum of the digits between the lowest and the highest in its \
             row or column.",
        ),
        words: "In {line}, the digits between the lowest and the highest add up to {number}.",
        holds: |rule, full| {
            let digits = digits_seen(rule, full);
            let mut parts = digits.split(|&digit| digit == 1 || digit == full.size());
            parts.nth(1).is_some_and(|filling| filling.iter().sum::<i32>() == rule.numbers[0])
        },
        compile: |rule, primitives| {
            let most = (2..primitives.shape.size()).sum();
            add_clue(rule, 0, most, primitives, |line, total| Constraint::Sandwich { line, total })
        },
    },
    Kind {
        name: "x-sum",
        syntax: Syntax(Numbers::One("a total"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Circle),
            "An X-sum clue is the sum of the first X digits from its side, where X is the first \
             digit.",
        ),
        words: "In {line} from the {side}, the first digit says how many digits, itself included, \
                add up to {number}.",
        holds: |rule, full| {
            let digits = digits_seen(rule, full);
            digits[..digits[0] as usize].iter().sum::<i32>() == rule.numbers[0]
        },
        compile: |rule, primitives| {
            let most = (1..=primitives.shape.size()).sum();
            add_clue(rule, 1, most, primitives, |line, total| Constraint::XSum { line, total })
        },
    },
    Kind {
        name: "skyscraper",
        syntax: Syntax(Numbers::One("a count"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Square),
            "A skyscraper clue counts the digits, from its side, that are larger than all \
             before them.",
        ),
        words: "In {line} from the {side}, the count of digits that are larger than all before \
                them is {number}.",
        holds: |rule, full| {
            let digits = digits_seen(rule, full);
            let is_seen = |&at: &usize| digits[..at].iter().all(|&before| before < digits[at]);
            (0..digits.len()).filter(is_seen).count() == rule.numbers[0] as usize
        },
        compile: |rule, primitives| {
            let most = primitives.shape.size();
            add_clue(rule, 1, most, primitives, |line, count| Constraint::Skyscraper {
                line,
                count,
            })
        },
    },
];

fn digits_seen(rule: &Arguments, full: &FullGrid) -> Vec<i32> {
    full.digits(&rule.cells_of_line(full.grid.shape()))
}

/// Adds the `constraint` of a clue, which can be kept only if it is from `least` to `most`.
fn add_clue(
    rule: &Arguments,
    least: usize,
    most: usize,
    primitives: &mut Primitives,
    constraint: fn(Vec<Cell>, usize) -> Constraint,
) -> Fit {
    let clue = rule.numbers[0] as usize;
    if !(least..=most).contains(&clue) {
        return primitives.impossible();
    }
    primitives.push(constraint(rule.cells_of_line(primitives.shape), clue));
    Ok(())
}
