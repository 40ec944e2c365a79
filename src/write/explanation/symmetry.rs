//! The words for a symmetry of the puzzle.

use super::names::{Names, or_list};
use crate::grid::{Digit, DigitSet};
use crate::logic::step::{Automorphism, Step};
use crate::write::words::{and_list, joined};

/// Why the conclusions of `step` follow from `map`.
pub(super) fn cause(step: &Step, map: &Automorphism, names: Names) -> String {
    let motion = match familiar_motion(map) {
        Some(motion) => format!("{motion}, in which"),
        None => {
            let clauses = moved_lines(map).map(|(old, new, numbers)| {
                format!("{old}s 1 to {} become {new}s {}", numbers.len(), and_list(numbers))
            });
            format!("{}, while", joined(clauses, ", and "))
        }
    };
    let renaming = match &cycles(map)[..] {
        [] => "no digit changes".to_owned(),
        cycles => and_list(cycles.iter().map(|cycle| change(cycle, names))),
    };
    let mut reasons = Vec::new();
    if step.eliminations.iter().any(|it| map.fixes(it.cell)) {
        let digits = names.shape.digits().into_iter();
        let kept = DigitSet::from_iter(digits.filter(|&it| map.digits[it.index()] == it));
        reasons.push(format!(
            "A cell that stays put must hold a digit that does not change: {}",
            or_list(names.each(kept))
        ));
    }
    if let Some(own) = step.eliminations.iter().find(|it| !map.fixes(it.cell)) {
        let (digit, cell, image) = (names.digit(own.digit), own.cell, map.cell(own.cell));
        reasons.push(format!(
            "If {cell} were {digit}, its image {image} would be {digit} too, but they see each other. \
             That goes for any unchanged digit in a cell that sees its image"
        ));
    }
    format!(
        "The puzzle as it was given has a symmetry: {motion} {renaming}. There is only one solution, \
         so it has that symmetry too. {}",
        joined(reasons, ". ")
    )
}

/// The motion and the cycles of digits: `a half turn (12)(34)`.
pub(super) fn notation(map: &Automorphism, names: Names) -> String {
    let lines =
        moved_lines(map).map(|(old, new, to)| format!("{old}s to {new}s {}", joined(to, ",")));
    let motion = familiar_motion(map).map_or_else(|| joined(lines, ", "), str::to_owned);
    let cycle = |cycle: Vec<Digit>| {
        format!(" ({})", joined(cycle.into_iter().map(|digit| names.digit(digit)), " "))
    };
    motion + &String::from_iter(cycles(map).into_iter().map(cycle))
}

/// What the map does to the cells, if that has a name.
fn familiar_motion(map: &Automorphism) -> Option<&'static str> {
    let is_reversed = |lines: &[usize]| match lines.is_sorted() {
        true => Some(false),
        false => lines.iter().rev().is_sorted().then_some(true),
    };
    match (map.transposes, is_reversed(&map.rows)?, is_reversed(&map.columns)?) {
        (true, false, false) => Some("a reflection in the diagonal from the top left"),
        (true, true, true) => Some("a reflection in the diagonal from the top right"),
        (true, true, false) => Some("a quarter turn clockwise"),
        (true, false, true) => Some("a quarter turn anticlockwise"),
        (false, true, true) => Some("a half turn"),
        (false, ..) => None,
    }
}

/// For the rows and for the columns, if they move: their name before and after, and their new numbers.
fn moved_lines(map: &Automorphism) -> impl Iterator<Item = (&str, &str, Vec<usize>)> {
    let both = [("row", "column", &map.rows), ("column", "row", &map.columns)];
    let moved = both.into_iter().filter(|(.., lines)| map.transposes || !lines.is_sorted());
    moved.map(|(own, other, lines)| {
        let numbers = lines.iter().map(|line| line + 1).collect();
        (own, if map.transposes { other } else { own }, numbers)
    })
}

/// The digits that change. In each cycle a digit becomes the next, and the last becomes the first.
fn cycles(map: &Automorphism) -> Vec<Vec<Digit>> {
    let (mut cycles, mut seen) = (Vec::new(), DigitSet::EMPTY);
    for mut digit in (0..map.digits.len()).map(Digit::from_index) {
        let mut cycle = Vec::new();
        while !seen.contains(digit) {
            seen.insert(digit);
            cycle.push(digit);
            digit = map.digits[digit.index()];
        }
        cycles.extend((cycle.len() > 1).then_some(cycle));
    }
    cycles
}

/// `1 swaps with 9`, or `1 goes to 2 to 3 to 1`.
fn change(cycle: &[Digit], names: Names) -> String {
    let (first, rest) = (names.digit(cycle[0]), cycle[1..].iter().map(|&it| names.digit(it)));
    match cycle.len() {
        2 => format!("{first} swaps with {}", and_list(rest)),
        _ => format!("{first} goes to {} to {first}", joined(rest, " to ")),
    }
}
