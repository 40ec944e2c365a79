//! The words for a step that assumes one solution.

use super::names::{Names, or_list};
use crate::grid::{Cell, DigitSet, Item};
use crate::logic::finders::Position;
use crate::logic::step::{Deadly, Escape, Step, Technique};
use crate::write::words::{and_list, in_order};

/// Why the conclusions of `step` hold.
pub(super) fn cause(step: &Step, deadly: &Deadly, position: &Position, names: Names) -> String {
    let lead = match step.technique {
        Technique::GeneralRectangle => {
            format!("This is type {}. {}", type_of(deadly), lost(deadly, position, names))
        }
        Technique::HiddenRectangle => lost(deadly, position, names),
        Technique::AvoidableRectangle => placed(deadly, position),
        _ => String::new(),
    };
    format!("{lead}{}. {}", threat(deadly, names), escape(step, deadly, names))
}

/// The number by which players know a kind of rectangle.
fn type_of(deadly: &Deadly) -> u8 {
    let is_aligned = |line: fn(Cell) -> usize| {
        deadly.extras.iter().all(|extra| line(extra.cell) == line(deadly.extras[0].cell))
    };
    match deadly.escape {
        Escape::OneCell(_) => 1,
        Escape::OneDigit if is_aligned(Cell::row) || is_aligned(Cell::column) => 2,
        Escape::NakedSubset { .. } | Escape::HiddenSubset { .. } => 3,
        Escape::Locked(_) => 4,
        Escape::OneDigit => 5,
        Escape::Crossed(_) | Escape::Hidden { .. } => 6,
    }
}

/// A sentence on the corners that have lost a digit of the pattern, if any has.
fn lost(deadly: &Deadly, position: &Position, names: Names) -> String {
    let lost = deadly.cells.iter().flat_map(|&cell| {
        let digits = names.each(deadly.digits - position.marks()[cell]);
        digits.map(move |digit| format!("{digit} in {cell}"))
    });
    match Vec::from_iter(lost) {
        lost if lost.is_empty() => String::new(),
        lost => format!("No given rules out {}. ", or_list(lost)),
    }
}

fn placed(deadly: &Deadly, position: &Position) -> String {
    let cells = deadly.cells.iter().filter(|&&cell| position.placed()[cell].is_some());
    let cells = Vec::from_iter(cells);
    let verb = if cells.len() == 1 { "was" } else { "were" };
    format!("{} {verb} placed, not given. ", and_list(cells))
}

/// What would go wrong without the extra candidates.
fn threat(deadly: &Deadly, names: Names) -> String {
    if deadly.digits.is_empty() {
        return format!(
            "Without {}, every open cell would have two candidates, and every digit two places in \
             each house, which never gives exactly one solution",
            and_list(deadly.extras.iter().map(|&extra| names.candidate(extra)))
        );
    }
    format!(
        "If {} held only {}, those could be swapped to give a second solution",
        and_list(&deadly.cells),
        and_list(names.each(deadly.digits))
    )
}

fn escape(step: &Step, deadly: &Deadly, names: Names) -> String {
    let lead = format!("The puzzle has only one, so {}", names.one_of(&deadly.extras));
    let ends = and_list(in_order(deadly.extras.iter().map(|extra| extra.cell)));
    let confined = |sides: &[Item; 2]| {
        let [first, second] = sides.map(|side| names.item(side));
        format!("The {first} and the {second} can go only in those cells")
    };
    let victim = step.eliminations[0];
    let [own, other] = [DigitSet::of(victim.digit), deadly.digits - DigitSet::of(victim.digit)]
        .map(|digit| names.marks(digit));
    match &deadly.escape {
        Escape::OneCell(_) | Escape::OneDigit => lead,
        Escape::NakedSubset { house, cells, digits } => {
            let digits = and_list(names.each(*digits));
            format!("{lead}. With {}, that uses up {digits} in {house}", and_list(cells))
        }
        Escape::HiddenSubset { house, cells, digits } => format!(
            "{lead}. In {house}, the digits {} must then fill the other of {ends}, and also {}",
            and_list(names.each(*digits)),
            and_list(cells),
        ),
        Escape::Locked(item) => {
            format!("{lead}. The other of {ends} must be the {}", names.item(*item))
        }
        Escape::Crossed(sides) => format!(
            "{}. If one of {ends} were {own}, both would be, and the other two corners would be \
             {other}",
            confined(sides),
        ),
        Escape::Hidden { opposite, sides } => format!(
            "{}. If {} were {own}, the corners next to it would be {other}, and {opposite} would \
             be {own}",
            confined(sides),
            victim.cell,
        ),
    }
}
