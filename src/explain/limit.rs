//! Where logic must stop on a puzzle with several solutions.
//!
//! No step can rule out a candidate that is in some solution. Once only those are left, the search
//! for a step is sure to fail, and forcing chains would take long to find that out.

use crate::grid::{DigitSet, Marks, Puzzle, Shape};
use crate::logic::Position;
use crate::search::Stop;
use crate::solve::Run;

/// The candidates that are in some solution.
pub(super) struct Limit(Marks);

impl Limit {
    /// It takes a search for each candidate, so a large grid has none.
    pub fn of(puzzle: &Puzzle, run: &mut Run) -> Result<Option<Self>, Stop> {
        if puzzle.shape().size() > Shape::classic().size() {
            return Ok(None);
        }
        let open = puzzle.candidates();
        let mut possible = Marks::from_fn(puzzle.shape(), |_| DigitSet::EMPTY);
        for candidate in open.candidates() {
            if possible[candidate.cell].contains(candidate.digit) {
                continue;
            }
            let mut trial = open.clone();
            *trial.at_mut(candidate.cell) = DigitSet::of(candidate.digit);
            if let Some(solution) = run.first(&Puzzle::from(trial))? {
                solution.filled().for_each(|it| possible.at_mut(it.cell).insert(it.digit));
            }
        }
        Ok(Some(Self(possible)))
    }

    /// Whether nothing is left to rule out or to place.
    pub fn is_reached(&self, position: &Position) -> bool {
        let is_settled = |cell| position.placed()[cell].is_some() || self.0[cell].len() > 1;
        *position.marks() == self.0 && position.shape().cells().all(is_settled)
    }
}
