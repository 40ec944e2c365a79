//! Items with one candidate left, or with none.

use std::ops::Range;

use super::Position;
use super::open::OpenCandidates;
use crate::step::{Difficulty, Reason, Step, Technique};

/// A hidden single is harder to see outside a box or a region.
const HIDDEN_IN_LINE: Difficulty = Difficulty::from_tenths(15);

/// An item that nothing covers and nothing can.
pub(super) fn contradiction(open: &OpenCandidates, position: &Position) -> Option<Step> {
    let mut covered = vec![false; open.incidence.item_count()];
    for placed in position.placed().filled() {
        for spot in open.incidence.spots(open.incidence.candidate_index(placed)).all() {
            covered[spot.item.index()] = true;
        }
    }
    let (item, _) =
        open.items().find(|(item, slots)| slots.is_empty() && !covered[item.index()])?;
    let item = open.incidence.item(item);
    Some(Step::new(Technique::Contradiction, vec![item], Reason::Empty(item)))
}

/// The last open cell of a house.
pub(super) fn full_house(open: &OpenCandidates) -> Option<Step> {
    let items_of = |house| open.incidence.house_items(house..house + 1);
    open.nearly_full().find_map(|house| single(open, Technique::FullHouse, items_of(house)))
}

/// The last place for a digit in a house, with boxes or regions first.
pub(super) fn hidden(open: &OpenCandidates) -> Option<Step> {
    let among = |houses| single(open, Technique::HiddenSingle, open.incidence.house_items(houses));
    among(open.incidence.blocks()).or_else(|| {
        let step = open.incidence.other_houses().into_iter().find_map(among)?;
        Some(Step { difficulty: Some(HIDDEN_IN_LINE), ..step })
    })
}

/// The last candidate of a cell.
pub(super) fn naked(open: &OpenCandidates) -> Option<Step> {
    single(open, Technique::NakedSingle, 0..open.incidence.shape.cell_count())
}

/// The step of the first item at these `positions` that has one candidate.
fn single(open: &OpenCandidates, technique: Technique, positions: Range<usize>) -> Option<Step> {
    let item = open.first_single(positions)?;
    let last = open.incidence.candidate(open.candidates(item).next()?);
    let item = open.incidence.item(item);
    Some(Step { placements: vec![last], ..Step::new(technique, vec![item], Reason::Single(item)) })
}
