//! Items with one candidate left, or with none.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::Position;
use super::finds::Finds;
use super::index::ItemIndex;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Stop};
use crate::logic::step::{Difficulty, Reason, Step, Technique};

/// A hidden single is harder to see outside a box or a region.
pub(super) const HIDDEN_IN_LINE: Difficulty = Difficulty::from_tenths(15);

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

/// Places hidden and naked singles that are no harder than `ceiling`, until there are none.
pub(super) fn place_up_to(
    ceiling: Difficulty,
    open: &mut OpenCandidates,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let incidence = &*open.incidence;
    let items = if Some(ceiling) >= Technique::NakedSingle.difficulty() {
        0..incidence.item_count()
    } else if ceiling >= HIDDEN_IN_LINE {
        incidence.house_items(incidence.houses())
    } else if Some(ceiling) >= Technique::HiddenSingle.difficulty() {
        incidence.house_items(incidence.blocks())
    } else {
        return Ok(());
    };
    // The scan goes round, on from the last single.
    let mut next = items.start;
    while let Some(item) =
        open.first_single(next..items.end).or_else(|| open.first_single(items.start..next))
    {
        budget.spend_node()?;
        open.place_single(item);
        next = item.index();
    }
    Ok(())
}

/// Offers each single of `technique`, which is one of the three kinds.
#[inline]
pub(super) fn search(
    open: &OpenCandidates,
    technique: Technique,
    finds: &mut Finds,
) -> ControlFlow<()> {
    let incidence = &*open.incidence;
    let mut among = |mut items: Range<usize>, difficulty| {
        while let Some(item) = open.first_single(items.clone()) {
            items.start = item.index() + 1;
            finds.visit(Step { difficulty, ..single(open, technique, item) })?;
        }
        Continue(())
    };
    let usual = technique.difficulty();
    match technique {
        Technique::FullHouse => open
            .nearly_full()
            .try_for_each(|house| among(incidence.house_items(house..house + 1), usual)),
        Technique::HiddenSingle => {
            among(incidence.house_items(incidence.blocks()), usual)?;
            let mut others = incidence.other_houses().into_iter();
            others.try_for_each(|houses| among(incidence.house_items(houses), Some(HIDDEN_IN_LINE)))
        }
        _ => among(0..incidence.cell_count, usual),
    }
}

/// The step that places the last candidate of `item`.
fn single(open: &OpenCandidates, technique: Technique, item: ItemIndex) -> Step {
    let placements = open.candidates(item).map(|last| open.incidence.candidate(last)).collect();
    let item = open.incidence.item(item);
    Step { placements, ..Step::new(technique, vec![item], Reason::Single(item)) }
}
