//! SK loops and multi-sector locked sets: cells that have only as many digits to take as there are
//! cells, if a digit counts once for each house that is needed to hold all its places among them.
//!
//! The cells are a base, and those digits in houses are its cover. The two techniques differ only in
//! where they look for the cells: `loops` and `crossings` propose them, and `count` does the rest.

mod count;
mod crossings;
mod loops;

use super::finds::Finds;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::logic::step::Technique;

/// Offers each SK loop, and then each multi-sector locked set.
pub(super) fn search(
    open: &OpenCandidates,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.within(limits::LOCKED_SETS, |budget| {
        for [rows, columns] in open.incidence.model.crossing_lines() {
            if finds.allows(Technique::SkLoop) {
                loops::search(open, rows, finds, budget)?;
            }
            if finds.allows(Technique::Msls) {
                crossings::search(open, [rows, columns], finds, budget)?;
            }
        }
        Ok(())
    })?;
    Ok(())
}
