//! Questions about a puzzle of which one solution is known. Any other is likely to be near it.

use std::ops::ControlFlow;

use super::handover::reduce;
use super::{Engine, Run, Verdict};
use crate::cover::learning::Leads;
use crate::grid::{Cell, DigitSet, Grid, Marks, Puzzle, Shape};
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
            let rival = if differing[cell].is_empty() {
                None
            } else if self.can_use_lead(known.shape()) {
                self.other_than(known, differing)?
            } else {
                self.first(&Puzzle::from(differing))?
            };
            if rival.is_some() {
                return Ok(rival);
            }
            *agreeing.at_mut(cell) = digit;
        }
        Ok(None)
    }

    /// Whether `puzzle` has any solution besides `known`.
    pub fn has_rival(&mut self, puzzle: &Puzzle, known: &Grid) -> Result<bool, Stop> {
        if self.can_use_lead(known.shape()) {
            Ok(self.other_than(known, puzzle.candidates())?.is_some())
        } else {
            Ok(self.verdict(puzzle)? == Verdict::Multiple)
        }
    }

    /// Only `learning` can, and up to 9×9 it does not pay.
    fn can_use_lead(&self, shape: Shape) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Learning)
            && shape.size() > Shape::classic().size()
    }

    /// A solution within `marks` that is not `known`.
    fn other_than(&mut self, known: &Grid, marks: Marks) -> Result<Option<Grid>, Stop> {
        let Some(encoding) = reduce(marks) else { return Ok(None) };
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
