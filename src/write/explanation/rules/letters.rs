//! Unknown digits in words. The one that the step is about gets a letter, and the others go by
//! their cells.

use super::conclusions;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, House};
use crate::logic::finders::Position;
use crate::logic::step::{Sighting, Step, Witness};
use crate::write::explanation::names::{Names, clause_list, grouped, or_list};
use crate::write::words::{and_list, in_order};

pub(in crate::write::explanation) fn sentences(
    step: &Step,
    sightings: &[Sighting],
    position: &Position,
    names: Names,
) -> String {
    // What the rules make equal needs nothing else, so it can all be told first.
    let mut sightings = sightings.to_vec();
    let last = sightings[sightings.len() - 1].clone();
    sightings.cold_sort_by_key(|it| matches!(it.witness, Witness::House(_)));
    let is_free = |letter: &char| names.each(names.shape.digits()).all(|it| !it.contains(*letter));
    let letter = ('A'..='Z').find(is_free).unwrap_or('?');
    let mut told = vec![format!("Let {letter} be the digit of {}.", last.cell)];

    let copies = grouped(sightings.iter().filter_map(|it| match it.witness {
        Witness::Rule(rule) => Some((rule, format!("{} is the same as {}", it.places[0], it.cell))),
        Witness::House(_) => None,
    }));
    let by_rule = |(rule, pairs)| format!("By {}, {}.", names.rule(rule), clause_list(pairs));
    told.extend(copies.into_iter().map(by_rule));

    let mut at = 0;
    let is_alike = |one: &Sighting, other: &Sighting| {
        !one.barred.is_empty()
            && (one.witness, &one.barred) == (other.witness, &other.barred)
            && last.cell != one.cell
            && last.cell != other.cell
    };
    for alike in sightings.chunk_by(is_alike) {
        let lettered = Sighting::twins_of(last.cell, &sightings[..at]);
        at += alike.len();
        let first @ Sighting { witness: Witness::House(house), barred, .. } = &alike[0] else {
            continue;
        };
        let is_lettered = alike.len() == 1 && lettered.contains(&first.cell);
        let cells = and_list(alike.iter().map(|it| it.cell));
        let subject = match alike {
            _ if is_lettered => letter.to_string(),
            [_] => format!("the digit of {cells}"),
            _ => format!("the digits of {cells}"),
        };
        let places: Vec<Cell> = in_order(alike.iter().flat_map(|it| it.places.iter().copied()));
        let sighted = format!("In {house}, {subject} can go only in {}", or_list(&places));
        let (they_are, they_differ) =
            if barred.len() == 1 { ("it is", "it differs") } else { ("they are", "they differ") };
        told.push(match barred[..] {
            [] if places.len() > 1 => without_place(first, *house, letter, position, names),
            [] if is_lettered => format!("{sighted}."),
            [] => format!("{sighted}, so those two cells are the same."),
            _ if barred.iter().all(|it| lettered.contains(it)) => {
                let verb = if alike.len() == 1 { "is" } else { "are" };
                format!("{sighted}. None of those is {letter}, so {cells} {verb} not {letter}.")
            }
            _ => {
                let result = match is_lettered {
                    true => format!("{they_are} not {letter}"),
                    false => format!("{they_differ} from {cells}"),
                };
                format!("{sighted}. None of those can match {}, so {result}.", or_list(barred))
            }
        });
    }
    let twins = Sighting::twins_of(last.cell, &sightings);
    format!("{} So {}.", told.join(" "), conclusions::all(step, &twins, position, names))
}

/// Why the letter is none of the digits that the places of `sighting` lack.
fn without_place(
    sighting: &Sighting,
    house: House,
    letter: char,
    position: &Position,
    names: Names,
) -> String {
    let marks = position.marks();
    let lost = sighting.places.iter().fold(marks[sighting.cell], |rest, &it| rest - marks[it]);
    let mut holders = names.model.cells_of(house).to_vec();
    holders.retain(|&cell| !(marks[cell] & lost).is_empty());
    let digits = or_list(names.each(lost));
    let denial = match holders.len() {
        0 => return format!("No cell of {house} can be {digits}."),
        1 => "it is not",
        2 => "neither is",
        _ => "none of them is",
    };
    format!("In {house}, only {} can be {digits}, and {denial} {letter}.", and_list(holders))
}
