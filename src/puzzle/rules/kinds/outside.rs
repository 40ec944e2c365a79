//! Clues that stand outside the grid, and speak of a whole row or column.

use super::Holds::If;
use super::{Fit, Kind};
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::puzzle::rules::drawable::{Draw, Figure};
use crate::puzzle::rules::look::{Look, Sign, Surround};
use crate::puzzle::rules::partial::PartialGrid;
use crate::puzzle::rules::syntax::{Arguments, Numbers, Places, Syntax};
use crate::puzzle::rules::{Constraint, Primitives};

pub(super) static KINDS: &[Kind] = &[
    Kind {
        name: "sandwich",
        syntax: Syntax(Numbers::One("a total"), Places::Line),
        look: Look::Drawn(
            Sign::Clue(Surround::Nothing),
            "A sandwich clue is the sum of the digits between the lowest and the highest in its \
             row or column.",
        ),
        draw: Draw::Numbered(Figure::Beside),
        words: "In {line}, the digits between the lowest and the highest add up to {number}.",
        holds: If(is_sandwich),
        compile: |rule, primitives| {
            let shape = primitives.shape;
            if is_short(rule, shape) {
                return Err(format!("a line of {} may lack a digit", shape.in_words()));
            }
            let most = (shape.lowest_value() + 1..shape.highest_value()).sum();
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
        draw: Draw::Numbered(Figure::Outside),
        words: "In {line} from the {side}, the first digit says how many digits, itself included, \
                add up to {number}.",
        holds: If(is_x_sum),
        compile: |rule, primitives| {
            if is_short(rule, primitives.shape) {
                return add_short_x_sum(rule, primitives);
            }
            let most = (1..=primitives.shape.highest_value()).sum();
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
        draw: Draw::Numbered(Figure::Outside),
        words: "In {line} from the {side}, the count of digits that are larger than all before \
                them is {number}.",
        holds: If(is_skyscraper),
        compile: |rule, primitives| {
            if is_short(rule, primitives.shape) {
                return add_short_skyscraper(rule, primitives);
            }
            let most = primitives.shape.highest_value();
            add_clue(rule, 1, most, primitives, |line, count| Constraint::Skyscraper {
                line,
                count,
            })
        },
    },
];

/// Whether the clue's line has fewer cells than there are digits.
fn is_short(rule: &Arguments, shape: Shape) -> bool {
    rule.line.is_some_and(|line| line.length(shape) < shape.digit_count())
}

/// What each cell of the clue's line may hold, from the clue's side.
fn line_of(rule: &Arguments, grid: &PartialGrid) -> Vec<DigitSet> {
    grid.digits_of(&rule.cells_of_line(grid.shape()))
}

fn is_sandwich(rule: &Arguments, grid: &PartialGrid) -> bool {
    let line = line_of(rule, grid);
    let crusts = [0, line.len() - 1].map(Digit::from_index);
    let others = grid.shape().digits() - DigitSet::from_iter(crusts);
    let places = |crust| (0..line.len()).filter(|&at| line[at].contains(crust)).collect::<Vec<_>>();
    let [lowest, highest] = crusts.map(places);
    lowest.iter().any(|&one| {
        highest.iter().filter(|&&other| other != one).any(|&other| {
            let (start, end) = (one.min(other), one.max(other));
            let outside = [&line[..start], &line[end + 1..]].concat();
            may_share_out(grid, others, &line[start + 1..end], rule.numbers[0], &outside)
        })
    })
}

fn is_x_sum(rule: &Arguments, grid: &PartialGrid) -> bool {
    let line = line_of(rule, grid);
    line[0].into_iter().any(|first| {
        let value = grid.shape().value(first);
        // The first digit counts itself, so it cannot be 0.
        let Ok(further) = usize::try_from(value - 1) else { return false };
        let Some((counted, rest)) = line[1..].split_at_checked(further) else { return false };
        let others = grid.shape().digits() - DigitSet::of(first);
        may_share_out(grid, others, counted, rule.numbers[0] - value, rest)
    })
}

/// Whether `digits` may go one to a cell, so that those in `counted` add up to `total`.
fn may_share_out(
    grid: &PartialGrid,
    digits: DigitSet,
    counted: &[DigitSet],
    total: i32,
    rest: &[DigitSet],
) -> bool {
    let left = grid.values(digits).sum::<i32>() - total;
    let are_all_used = counted.len() + rest.len() == digits.len();
    may_add_up(grid, counted, digits, total)
        && (!are_all_used || may_add_up(grid, rest, digits, left))
}

/// Whether `total` is within the bounds of what different `digits` in `cells` add up to.
fn may_add_up(grid: &PartialGrid, cells: &[DigitSet], digits: DigitSet, total: i32) -> bool {
    let settled: DigitSet = cells.iter().filter_map(|cell| cell.single()).collect();
    let open = cells.iter().filter(|cell| cell.len() != 1);
    let (count, left) = (open.clone().count(), total - grid.values(settled).sum::<i32>());
    let spare = open.fold(DigitSet::EMPTY, |all, &cell| all | cell) & (digits - settled);
    let Some(unused) = spare.len().checked_sub(count) else { return false };
    let (least, most) =
        (grid.values(spare).take(count).sum(), grid.values(spare).skip(unused).sum());
    settled.is_subset(digits) && (least..=most).contains(&left)
}

fn is_skyscraper(rule: &Arguments, grid: &PartialGrid) -> bool {
    let line = line_of(rule, grid);
    // For each height of the tallest so far, a bit for each count of digits that may be in view.
    let mut counts = vec![0_u128; grid.shape().digit_count() + 1];
    counts[0] = 1;
    for (passed, &digits) in line.iter().enumerate() {
        let mut with_lower = std::mem::take(&mut counts[0]);
        for (tallest, counts) in counts.iter_mut().enumerate().skip(1) {
            let digit = Digit::from_index(tallest - 1);
            let hidden = if digits.first().is_some_and(|it| it < digit) { *counts } else { 0 };
            // A 0 is no skyscraper.
            let height_counts = grid.shape().value(digit) > 0;
            let in_view =
                if digits.contains(digit) { with_lower << u32::from(height_counts) } else { 0 };
            with_lower |= *counts;
            // The digits differ, so the tallest is at least as high as they are many.
            *counts = if tallest > passed { hidden | in_view } else { 0 };
        }
    }
    let at_end = counts[line.len()..].iter().fold(0, |all, bits| all | bits);
    at_end.checked_shr(rule.numbers[0] as u32).is_some_and(|bits| bits & 1 == 1)
}

/// Adds the `constraint` of a clue, which can be kept only if it is from `least` to `most`.
fn add_clue(
    rule: &Arguments,
    least: i32,
    most: i32,
    primitives: &mut Primitives,
    constraint: fn(Vec<Cell>, usize) -> Constraint,
) -> Fit {
    primitives.grid_with_lines()?;
    let clue = rule.numbers[0];
    if !(least..=most).contains(&clue) {
        return primitives.impossible();
    }
    primitives.push(constraint(rule.cells_of_line(primitives.shape), clue as usize));
    Ok(())
}

/// The state is how many digits are still to be counted, and what they must add up to.
fn add_short_x_sum(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    primitives.grid_with_lines()?;
    let step = |state: &Option<(i32, i32)>, value| {
        let (count, left) = match *state {
            Some((0, left)) => (0, left),
            Some((count, left)) => (count - 1, left - value),
            None => (value - 1, rule.numbers[0].saturating_sub(value)),
        };
        (count >= 0 && left >= 0).then_some(Some((count, left)))
    };
    primitives
        .automaton(&rule.cells_of_line(primitives.shape), None, step, |&it| it == Some((0, 0)))
}

/// The state is the height of the tallest so far, and how many are in view.
fn add_short_skyscraper(rule: &Arguments, primitives: &mut Primitives) -> Fit {
    primitives.grid_with_lines()?;
    let (line, clue) = (rule.cells_of_line(primitives.shape), rule.numbers[0]);
    let step = |&(tallest, seen): &(i32, i32), value: i32| {
        Some((tallest.max(value), seen + i32::from(value > tallest))).filter(|it| it.1 <= clue)
    };
    primitives.automaton(&line, (0, 0), step, |&(_, seen)| seen == clue)
}
