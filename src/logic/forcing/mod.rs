//! Forcing chains, from Nishio to nested ones.
//!
//! An assumption that leads to a contradiction is wrong. And a fact holds if it follows from each
//! candidate of an item, or from both the truth and the falsity of one candidate.

mod effort;
mod level;
mod measure;
mod proof;
mod search;
mod trace;
mod tracer;

use effort::Effort;
use level::{Level, Rules};
use tracer::Tracer;

use super::Ladder;
use super::board::{Board, Moment};
use super::graph;
use super::table::{CandidateId, FactId, ItemId};
use crate::search::{Budget, Stop};
use crate::step::{Difficulty, Step};

/// Which assumptions a proof makes.
#[derive(Clone, Copy, Debug)]
enum Split {
    /// The opposite of its conclusion.
    Opposite,
    /// That this candidate is true, and that it is false.
    Candidate(CandidateId),
    /// Each candidate of this item.
    Item(ItemId),
}

/// A conclusion, and how to prove it again.
#[derive(Clone, Copy, Debug)]
struct Lead {
    split: Split,
    conclusion: FactId,
    /// The nodes that its proof had.
    size: u32,
}

/// Finds forcing chains, one step after another.
///
/// A search is costly, and finds many conclusions. Those that are no harder than a step already
/// taken cannot change the rating, so they are kept, and tried before that level is searched again.
pub(super) struct Forcing {
    /// Each level, with its leads and the last moment at which it had no conclusion.
    levels: Vec<(Level, Vec<Lead>, Moment)>,
    tracer: Tracer,
    hardest: Difficulty,
    work_left: u64,
}

impl Forcing {
    /// It finds nothing more once it has done this much `work`.
    pub fn new(board: &Board, ladder: Ladder, work: u64) -> Self {
        let levels =
            Level::all(ladder).map(|level| (level, Vec::new(), Moment::default())).collect();
        Self { levels, tracer: Tracer::new(board), hardest: Difficulty::default(), work_left: work }
    }

    /// `now` is a moment after the last change to `board`.
    pub fn find(
        &mut self,
        board: &Board,
        now: Moment,
        budget: &Budget,
    ) -> Result<Option<Step>, Stop> {
        match self.climb(board, now, budget) {
            Err(Stop::OutOfNodes) => Ok(None),
            found => found,
        }
    }

    fn climb(&mut self, board: &Board, now: Moment, budget: &Budget) -> Result<Option<Step>, Stop> {
        let Self { levels, tracer, hardest, work_left } = self;
        let effort = &mut Effort::new(budget, work_left);
        // The techniques below have been tried too.
        effort.spend(16 * board.table.shape.item_count())?;
        for (level, leads, searched) in levels {
            let mut step = follow_leads(board, *level, leads, *hardest, tracer, effort)?;
            if step.is_none() {
                *leads = search::leads(board, *level, *searched, *hardest, tracer, effort)?;
                let Some(shortest) = leads.last() else {
                    *searched = now;
                    continue;
                };
                *hardest = graph::difficulty(level.base(), shortest.size as usize).max(*hardest);
                step = follow_leads(board, *level, leads, *hardest, tracer, effort)?;
            }
            if step.is_some() {
                return Ok(step);
            }
        }
        Ok(None)
    }
}

/// The step of the shortest lead that still gives one.
fn follow_leads(
    board: &Board,
    level: Level,
    leads: &mut Vec<Lead>,
    ceiling: Difficulty,
    tracer: &mut Tracer,
    effort: &mut Effort,
) -> Result<Option<Step>, Stop> {
    while let Some(lead) = leads.pop() {
        if let Some(step) = proof::step(board, level, lead, ceiling, tracer, effort)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
