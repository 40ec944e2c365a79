//! Where logic must stop on a puzzle with several solutions.
//!
//! A *true candidate* is one that some solution has, so no step can rule it out. Once only those
//! are left, the search for a step is sure to fail, and forcing chains would take long to find
//! that out.

use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::grid::{Marks, Shape};
use crate::logic::finders::Position;
use crate::puzzle::Puzzle;
use crate::solve::{Run, TrueCandidates};

/// What one search beside the logic may spend on a grid of `shape`. Logic can do without its answer.
pub(super) fn search_limit(shape: Shape) -> Effort {
    let options = (shape.cell_count() * shape.digit_count()) as u64;
    Effort::nodes((limits::EXPLAIN_NODES_TIMES_OPTIONS / options).max(limits::EXPLAIN_FEWEST_NODES))
}

/// The true candidates of a puzzle, which are looked for once few enough candidates are left.
pub(super) enum StoppingPoint {
    NotSought,
    Found(Marks),
    TooHard,
}

impl StoppingPoint {
    /// Whether the true candidates are known to be all that is left in `position`, a position of `puzzle`.
    pub fn are_all_that_is_left(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        run: &mut Run,
    ) -> Result<bool, Stop> {
        let (shape, marks) = (position.shape(), position.marks());
        let mut open = 0;
        for cell in shape.cells().filter(|&cell| position.placed()[cell].is_none()) {
            match marks[cell].len() {
                // That digit is still to be placed.
                1 => return Ok(false),
                count => open += count as u64,
            }
        }
        // Each open candidate may need a search, which starts by going through the houses of all.
        let setting_up = Effort::steps(open * open * shape.digit_count() as u64);
        if matches!(self, Self::NotSought) && setting_up <= search_limit(shape) {
            *self = find(puzzle, marks, run)?.map_or(Self::TooHard, Self::Found);
        }
        Ok(matches!(self, Self::Found(found) if found == marks))
    }
}

/// Those of `open` that are in some solution under the rules of `puzzle`, unless that takes too long.
pub(super) fn find(puzzle: &Puzzle, open: &Marks, run: &mut Run) -> Result<Option<Marks>, Stop> {
    let position = puzzle.with_marks(open.clone());
    let mut found = TrueCandidates::new(&position);
    let settled = run.within(search_limit(puzzle.shape()), |run| found.settle(run))?;
    Ok(settled.map(|_| found.seen().clone()))
}
