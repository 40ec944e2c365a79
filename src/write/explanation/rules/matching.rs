//! Two sets of cells that hold the same digits, in words.

use super::conclusions;
use crate::grid::Cell;
use crate::logic::finders::Position;
use crate::logic::step::{Matching, Step};
use crate::write::explanation::names::{Names, equivalence, or_list};
use crate::write::words::and_list;

/// More cells than this are written in short, as `r12c12`.
const MOST_LISTED: usize = 9;

pub(in crate::write::explanation) fn sentences(
    step: &Step,
    law: &Matching,
    position: &Position,
    names: Names,
) -> String {
    let [own, other] = &law.sides;
    let listed = |cells: &[Cell], in_full: String| {
        if cells.len() > MOST_LISTED { names.cells(cells) } else { in_full }
    };
    let mut text = format!(
        "{}. Take away the cells that they share, and {} must match {}.",
        equivalence(&law.houses),
        listed(own, and_list(own)),
        listed(other, and_list(other)),
    );
    if law.is_full {
        let count = |cells: &[Cell], digit| {
            cells.iter().filter(|&&cell| position.placed()[cell] == Some(digit)).count()
        };
        let owed = law.wanted.into_iter().flat_map(|digit| {
            std::iter::repeat_n(names.digit(digit), count(other, digit) - count(own, digit))
        });
        let mut takers = own.clone();
        takers.retain(|&cell| {
            position.placed()[cell].is_none() && !(position.marks()[cell] & law.wanted).is_empty()
        });
        return format!(
            "{text} The first set still needs {} to match, which just fill{} {}. So {}.",
            and_list(owed),
            if takers.len() == 1 { "s" } else { "" },
            listed(&takers, and_list(&takers)),
            conclusions::all(step, &takers, position, names),
        );
    }
    if !law.absent.is_empty() {
        let is_held =
            |&cell: &Cell| position.placed()[cell].is_some_and(|it| law.absent.contains(it));
        let further = if own.iter().any(is_held) { "another " } else { "" };
        let digits = or_list(names.each(law.absent));
        text +=
            &format!(" There is no place for {further}{digits} in {}.", listed(own, or_list(own)));
    }
    for digit in law.wanted {
        let holds = |cell: &&Cell| position.placed()[**cell] == Some(digit);
        let can_take = |cell: &&Cell| position.marks()[**cell].contains(digit) && !holds(cell);
        let (holders, places) = (other.iter().filter(holds), own.iter().filter(can_take));
        let digit = names.digit(digit);
        text += &format!(
            " The {digit} in {} needs its match in {}.",
            and_list(holders),
            or_list(places)
        );
    }
    format!("{text} So {}.", conclusions::all(step, &[], position, names))
}
