//! The law of leftovers in words.

use super::conclusions;
use crate::grid::Cell;
use crate::logic::finders::Position;
use crate::logic::step::{Leftovers, Step};
use crate::write::explanation::names::{Names, house_list, or_list};
use crate::write::words::{and_list, capitalized};

pub(in crate::write::explanation) fn sentences(
    step: &Step,
    law: &Leftovers,
    position: &Position,
    names: Names,
) -> String {
    let [own, other] = &law.sides;
    let mut text = format!(
        "{} hold the same digits as {}. Take away the cells that they share, and {} must match {}.",
        capitalized(&house_list(&law.houses[0])),
        house_list(&law.houses[1]),
        and_list(own),
        and_list(other),
    );
    if !law.absent.is_empty() {
        let is_held =
            |&cell: &Cell| position.placed()[cell].is_some_and(|it| law.absent.contains(it));
        let further = if own.iter().any(is_held) { "another " } else { "" };
        let digits = or_list(names.each(law.absent));
        text += &format!(" There is no place for {further}{digits} in {}.", or_list(own));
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
