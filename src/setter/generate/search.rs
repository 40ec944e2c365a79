//! The climbs towards one puzzle that sampling has not found, each from a new try.

use rand::Rng;

use super::cages::{Cages, Grain, uncaged_cells};
use super::{GaveUp, Generated, Generator};
use crate::base::budget::Stop;
use crate::puzzle::Puzzle;
use crate::setter::climb::{Climb, Goal, Moves};
use crate::setter::givens::without;
use crate::solve::Run;

/// The first climb gives up after this many puzzles in a row that lead no nearer. Each later one
/// bears as many more, since a hard goal is more often reached by one long climb.
const PATIENCE: u64 = 100;

impl Generator {
    /// Puzzle number `index`, from the tries that sampling has not used.
    pub(super) fn search(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        index: u64,
    ) -> Result<Generated, GaveUp> {
        let clues = self.clue_range().unwrap_or(0..=self.shape.cell_count());
        let goal = Goal { clues, demand: self.demand(), needs_overlaps: true };
        let moves = match &self.pattern {
            Some(pattern) => Moves::InPlace(pattern.clone()),
            None => Moves::keeping(self.shape, &[self.symmetry]),
        };
        let mut climb = Climb::new(&goal, &moves, &self.best_so_far);
        let mut climb_to_goal = || -> Result<(), Stop> {
            for round in 1.. {
                let rng = &mut self.rng(index, self.samples() + round);
                let start = self.start(run, example, rng)?;
                if climb.climb_from(run, start, PATIENCE * round, rng)? {
                    break;
                }
            }
            Ok(())
        };
        match climb_to_goal() {
            Ok(()) => Ok(climb.nearest.expect("the nearest is at the goal").into()),
            Err(_) => Err(GaveUp { nearest: climb.nearest.map(Box::new) }),
        }
    }

    /// A new puzzle with a solution. Only on a pattern can it have several.
    fn start(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        rng: &mut impl Rng,
    ) -> Result<Puzzle, Stop> {
        let mut solved = self.solved(run, example, rng)?;
        let Some(pattern) = &self.pattern else {
            return Ok(self.dug(run, solved, false, rng)?.puzzle());
        };
        if self.is_killer {
            let uncaged = uncaged_cells(&solved);
            let mut cages = Cages::new(
                &solved,
                &uncaged,
                self.symmetry,
                Grain::usual_plus(0),
                &mut run.budget,
                rng,
            )?;
            cages.make_unique(run, rng)?;
            solved = cages.solved();
        }
        Ok(without(&solved, self.shape.cells().filter(|&cell| !pattern.contains(cell))))
    }
}
