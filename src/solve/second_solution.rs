//! Questions about a puzzle of which one solution is known. Any other is likely to be near it.

use std::ops::ControlFlow;

use super::handover::reduce;
use super::{Engine, Run, Verdict};
use crate::base::budget::Stop;
use crate::cover::learning::Leads;
use crate::grid::{Cell, DigitSet, Grid, Marks, Shape};
use crate::puzzle::Puzzle;

impl Run {
    /// A solution of `puzzle` that differs from its solution `known` in one of `cells`.
    ///
    /// If `puzzle` had no other solution while `cells` were given, `None` proves it unique. This
    /// is far cheaper than a count, which would have to find `known` again.
    pub fn second_solution(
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
            let second = if differing[cell].is_empty() {
                None
            } else if self.starts_from_known(puzzle) {
                self.other_than(puzzle, known, differing)?
            } else {
                self.first(&puzzle.with_marks(differing))?
            };
            if second.is_some() {
                return Ok(second);
            }
            *agreeing.at_mut(cell) = digit;
        }
        Ok(None)
    }

    /// Whether `puzzle` has any solution besides `known`.
    pub fn has_second_solution(&mut self, puzzle: &Puzzle, known: &Grid) -> Result<bool, Stop> {
        if self.starts_from_known(puzzle) {
            Ok(self.other_than(puzzle, known, puzzle.candidates())?.is_some())
        } else {
            Ok(self.verdict(puzzle)? == Verdict::Multiple)
        }
    }

    /// Whether the search should try the digits of the known solution first. Only `learning` can be
    /// told to, and up to 9×9 the usual engine is done before `learning` would have set up.
    fn starts_from_known(&self, puzzle: &Puzzle) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Learning)
            && puzzle.shape().digit_count() > Shape::classic().digit_count()
            && !self.must_propagate(puzzle)
    }

    /// A solution under the rules of `puzzle`, and within `marks`, that is not `known`.
    fn other_than(
        &mut self,
        puzzle: &Puzzle,
        known: &Grid,
        marks: Marks,
    ) -> Result<Option<Grid>, Stop> {
        let Some(encoding) = reduce(puzzle.rules(), puzzle.model(), marks, &mut self.budget)?
        else {
            return Ok(None);
        };
        let likely = encoding.options_in(known);
        let mut other = None;
        let searched =
            self.learn(Leads { found: &[], likely: &likely }, &encoding, &mut |encoding, cover| {
                other = Some(encoding.decode(cover)).filter(|solution| solution != known);
                if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        searched.map(|()| other)
    }
}
