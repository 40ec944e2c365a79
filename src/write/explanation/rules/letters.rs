//! Unknown digits in words. The one that the step is about gets a letter, and the others go by
//! their cells.

use super::conclusions;
use crate::base::sort::ColdSort;
use crate::grid::Cell;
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
    let mut told = vec![format!("Call the digit of {} {letter}.", last.cell)];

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
        let is_lettered = alike.len() == 1
            && Sighting::twins_of(last.cell, &sightings[..at]).contains(&alike[0].cell);
        at += alike.len();
        let first @ Sighting { witness: Witness::House(house), barred, .. } = &alike[0] else {
            continue;
        };
        let (subject, object) = match alike {
            _ if is_lettered => (letter.to_string(), letter.to_string()),
            [_] => (format!("the digit of {}", first.cell), first.cell.to_string()),
            _ => (
                format!("the digits of {}", and_list(alike.iter().map(|it| it.cell))),
                "them".into(),
            ),
        };
        let places: Vec<Cell> = in_order(alike.iter().flat_map(|it| it.places.iter().copied()));
        let sighted = format!("In {house}, {subject} can go only in {}", or_list(&places));
        told.push(match barred.len() {
            0 if places.len() > 1 => {
                let marks = position.marks();
                let lost = places.iter().fold(marks[last.cell], |rest, &place| rest - marks[place]);
                format!(
                    "In {house}, each place for {} differs from {letter}.",
                    or_list(names.each(lost))
                )
            }
            0 => format!("{sighted}."),
            1 => format!("{sighted}, so {} differs from {object}.", barred[0]),
            _ => format!("{sighted}, so {} differ from {object}.", and_list(barred)),
        });
    }
    let twins = Sighting::twins_of(last.cell, &sightings);
    format!("{} So {}.", told.join(" "), conclusions::all(step, &twins, position, names))
}
