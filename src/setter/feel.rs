//! How hard a new puzzle must feel: its stars and its minutes.

use std::mem;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::distance::Distance;
use crate::base::budget::{Budget, Stop};
use crate::grid::{Cell, House, Shape};
use crate::logic::rate::{Grade, TENTH_MS};
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// What is asked of a puzzle's [`Grade`].
#[derive(Clone, Debug, Default)]
pub(super) struct Feel {
    pub stars: Option<u8>,
    /// In tenths of a minute.
    pub tenths: Option<RangeInclusive<u32>>,
}

/// The whole tenths of a minute that lie in `time`.
pub(super) fn tenths_within(time: &RangeInclusive<Duration>) -> RangeInclusive<u32> {
    let tenth = u128::from(TENTH_MS);
    let ends = [time.start().as_millis().div_ceil(tenth), time.end().as_millis() / tenth];
    let [low, high] = ends.map(|end| u32::try_from(end).unwrap_or(u32::MAX));
    low..=high
}

impl Feel {
    pub fn is_stated(&self) -> bool {
        self.stars.is_some() || self.tenths.is_some()
    }

    /// The givens of a beginner's puzzle, if one is asked for. A 9×9 has 36 to 45. A larger grid
    /// needs a larger share before its boxes alone give each move.
    pub fn required_givens(&self, shape: Shape) -> Option<RangeInclusive<usize>> {
        let shares = if shape.digit_count() <= 9 { 36..=45 } else { 45..=60 };
        (self.stars == Some(1)).then(|| share_of(shape, shares))
    }

    /// Where to stop digging into `solved`, so that a gentle puzzle looks gentle too.
    pub fn usual_givens(&self, solved: &Puzzle) -> Option<RangeInclusive<usize>> {
        let has_only_givens = solved.model().constraints().is_empty();
        (self.stars == Some(2) && has_only_givens).then(|| share_of(solved.shape(), 28..=35))
    }

    /// How `puzzle` falls short, if it does. It has one solution, and a `rating` that the stars allow.
    pub fn distance(
        &self,
        puzzle: &Puzzle,
        rating: Difficulty,
        budget: &mut Budget,
    ) -> Result<Option<Distance>, Stop> {
        if !self.is_stated() {
            return Ok(None);
        }
        if self.stars == Some(1)
            && let count @ 1.. = empty_houses(puzzle)
        {
            return Ok(Some(Distance::EmptyHouses(count)));
        }
        let mut run = Solver::new().start();
        mem::swap(&mut run.budget, budget);
        let grade = Grade::of(puzzle, rating, &mut run);
        mem::swap(&mut run.budget, budget);
        let grade = grade?;

        let (mut low, mut high) = self.tenths.clone().unwrap_or(0..=u32::MAX).into_inner();
        if let Some(stars) = self.stars {
            high = Grade::time_limit(stars, puzzle).map_or(high, |limit| high.min(limit - 1));
            // A hard step earns its stars in any time.
            if grade.stars() < stars {
                low = Grade::time_limit(stars - 1, puzzle).map_or(low, |limit| low.max(limit));
            }
        }
        let (over, under) = (grade.tenths.saturating_sub(high), low.saturating_sub(grade.tenths));
        let tenths = over.max(under);
        Ok((tenths > 0).then_some(Distance::Mistimed { tenths, is_too_slow: over > 0, grade }))
    }
}

/// So many of each 81 cells of the board.
fn share_of(shape: Shape, shares: RangeInclusive<usize>) -> RangeInclusive<usize> {
    let cells = shape.grid_cells().len();
    (cells * shares.start() / 81)..=(cells * shares.end()).div_ceil(81)
}

/// How many houses have no given. Those of a clueless grid are meant to have none.
fn empty_houses(puzzle: &Puzzle) -> usize {
    let model = puzzle.model();
    let is_empty = |&&house: &&House| {
        let cells = model.cells_of(house);
        let is_linked = |&cell: &Cell| puzzle.shape().is_linked(cell);
        cells.iter().all(|&cell| puzzle.givens()[cell].is_none()) && !cells.iter().all(is_linked)
    };
    model.houses().iter().filter(is_empty).count()
}
