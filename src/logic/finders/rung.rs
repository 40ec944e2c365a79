//! The searches of a ladder, each with its finder.

use super::finds::Finds;
use super::open::{Moment, OpenCandidates};
use super::unique::{bug, loops, rectangles};
use super::{
    Ladder, Position, Proved, alternating, chains, colouring, exclusion, fish, forcing, singles,
    subsets, sue_de_coq, wings,
};
use crate::base::budget::{Budget, Stop};
use crate::logic::step::{Finder, Technique};
use crate::puzzle::Puzzle;

/// One search of the ladder.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub finder: Finder,
    /// The simplest of the ladder's techniques that have this finder.
    pub technique: Technique,
    /// When it last found nothing.
    pub searched: Moment,
}

impl Rung {
    /// Offers `finds` the steps of its finder.
    pub fn offer(
        self,
        open: &OpenCandidates,
        position: &Position,
        with_matrix: bool,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.poll()?;
        let technique = self.technique;
        match self.finder {
            Finder::Contradiction | Finder::Rules(_) => {}
            Finder::Alternating(weave) => alternating::offer(open, weave, finds, budget)?,
            Finder::FullHouse | Finder::HiddenSingle | Finder::NakedSingle => {
                singles::offer(open, technique, finds)
            }
            Finder::Direct(family) => subsets::offer_direct(open, technique, family, finds),
            Finder::Subsets(family) => subsets::offer(open, technique, family, finds),
            Finder::Wing(size) => wings::offer(open, technique, size, finds),
            Finder::Loops => loops::offer(open, finds),
            Finder::Rectangles => rectangles::offer(open, position, finds, budget)?,
            Finder::Bug => bug::offer(open, finds),
            Finder::FinnedFish => fish::offer_finned(open, finds, budget)?,
            Finder::FrankenFish => fish::offer_franken(open, finds, budget)?,
            Finder::SueDeCoq => sue_de_coq::offer(open, finds, budget)?,
            Finder::Exclusion(count) => exclusion::offer(open, technique, count, finds),
            Finder::Colouring => colouring::offer(open, with_matrix, finds, budget)?,
            Finder::Chains => chains::offer(open, finds, budget)?,
            Finder::Forcing => forcing::offer(open, position, finds, budget)?,
        }
        Ok(())
    }
}

/// The searches of `ladder` that are sound for `puzzle`, in order.
pub(super) fn rungs(puzzle: &Puzzle, ladder: Ladder, proved: Proved) -> Vec<Rung> {
    let is_unique = proved == Proved::OneSolution;
    let first = (!is_unique).then_some(Technique::Contradiction);
    let mut rungs: Vec<Rung> = Vec::with_capacity(Technique::ALL.len());
    for technique in first.into_iter().chain(ladder.techniques()) {
        let finder = technique.finder();
        let is_sound = is_unique || !technique.assumes_uniqueness();
        let can_apply = !puzzle.is_classic() || !technique.needs_rules();
        if is_sound && can_apply && rungs.iter().all(|rung| rung.finder != finder) {
            rungs.push(Rung { finder, technique, searched: Moment::default() });
        }
    }
    rungs
}
