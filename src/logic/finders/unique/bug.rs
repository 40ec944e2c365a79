//! The bivalue universal grave, or BUG: a grid in which every open item has two candidates.
//!
//! If half of them make a solution, so does the other half.

use std::ops::ControlFlow::{self, Continue};

use super::{Threat, candidates};
use crate::grid::DigitSet;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Technique;

/// The difficulties, in tenths, of type 1 and of the other types.
const ONE_CELL: usize = 56;
const OTHER_TYPES: usize = 57;

/// The largest subset of type 3 that the scale has.
const LARGEST_SUBSET: usize = 6;

/// Offers each step from a grave, the easiest first.
pub(in crate::logic::finders) fn search(
    open: &OpenCandidates,
    finds: &mut Finds,
) -> ControlFlow<()> {
    let (incidence, shape) = (&*open.incidence, open.incidence.shape);
    let model = &*incidence.model;
    let is_crowded = |cell| open.digits(cell).len() > 2;
    // The guards must all see one cell, and no more than this can hold one digit.
    if shape.cells().filter(|&cell| is_crowded(cell)).nth(shape.digit_count()).is_some() {
        return Continue(());
    }

    // An extra shows as the only candidate from a crowded cell among three or more in a house.
    let is_extra = |cell, digit| {
        model.houses_of(cell).iter().any(|&house| {
            let places = open.places(house, digit);
            let crowded =
                places.into_iter().filter(|&slot| is_crowded(model.cells_of(house)[slot]));
            places.len() > 2 && crowded.count() == 1
        })
    };
    let extras_of =
        |cell| open.digits(cell).into_iter().filter(|&digit| is_extra(cell, digit)).collect();
    let guards = shape.cells().filter(|&cell| is_crowded(cell)).map(|cell| (cell, extras_of(cell)));
    let guards: Vec<_> = guards.collect();

    let mut grave = open.clone();
    for extra in guards.iter().flat_map(|&(cell, extras)| candidates(cell, extras)) {
        grave.remove(incidence.candidate_index(extra));
    }
    let is_grave = open.items().all(|(item, slots)| slots.is_empty() || grave.pair(item).is_some());
    if guards.is_empty() || !is_grave {
        return Continue(());
    }

    let cells: Vec<_> = shape.cells().filter(|&cell| !open.digits(cell).is_empty()).collect();
    let digits = DigitSet::EMPTY;
    let threat = Threat { open, technique: Technique::Bug, cells: &cells, digits, guards };
    let steps =
        [threat.one_cell(ONE_CELL), threat.one_digit(OTHER_TYPES), threat.locked(OTHER_TYPES)];
    steps.into_iter().flatten().try_for_each(|step| finds.visit(step))?;
    if threat.extra_digits().len() >= 2 {
        for size in 2..=LARGEST_SUBSET {
            for house in threat.houses() {
                threat
                    .naked_subsets(OTHER_TYPES, house, size, digits, &mut |it| finds.visit(it))?;
            }
        }
    }
    Continue(())
}
