//! The setter's question: with these clues gone, is the known solution still the only one?

use super::Run;
use crate::grid::{Cell, DigitSet, Grid, Puzzle};
use crate::search::Stop;

impl Run {
    /// A solution of `puzzle` that differs from its solution `known` in one of `cells`.
    ///
    /// If `puzzle` had no other solution while `cells` were given, `None` proves it unique. This
    /// is far cheaper than a count, which would have to find `known` again.
    pub fn rival(
        &mut self,
        puzzle: &Puzzle,
        known: &Grid,
        cells: &[Cell],
    ) -> Result<Option<Grid>, Stop> {
        let mut agreeing = puzzle.candidates();
        for &cell in cells {
            let digit = DigitSet::from_iter(known[cell]);
            let mut differing = agreeing.clone();
            *differing.at_mut(cell) -= digit;
            if !differing[cell].is_empty()
                && let Some(rival) = self.first(&Puzzle::from(differing))?
            {
                return Ok(Some(rival));
            }
            *agreeing.at_mut(cell) = digit;
        }
        Ok(None)
    }
}
