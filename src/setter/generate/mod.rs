//! Makes new puzzles: digs into random solutions until one of them meets the request.

mod demand;
mod request;
mod solution;

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use demand::{Demand, Hardness};
pub use request::{GenerateError, Generator};

use super::dig::Dig;
use super::givens::clue_count;
use super::symmetry::Orbit;
use crate::engine::Engine;
use crate::grid::{Grid, Puzzle, Shape};
use crate::limits;
use crate::search::{Budget, Effort, Stop};
use crate::solve::{Run, Solver};
use crate::step::Difficulty;

/// How many 9×9 digs it takes to keep the kernel's lanes full.
const DIGS_IN_STEP: usize = 128;

/// The 9×9 puzzles that are best made together. A choosy request fills the lanes with its many
/// tries.
const BATCH: usize = 256;
const CHOOSY_BATCH: usize = 8;

/// Up to 9×9, this many tries are thrown away if too hard, in the hope of one that is minimal.
/// Later ones, and all on larger grids, get clues back until they are easy enough.
const TRIES_BEFORE_EASING: u64 = 200;

#[derive(Clone, Debug)]
pub(crate) struct Generated {
    pub puzzle: Puzzle,
    /// Known if a rating was asked for.
    pub rating: Option<Difficulty>,
}

impl Generator {
    /// Whether a try can fail.
    fn is_choosy(&self) -> bool {
        self.clues.is_some() || self.rating.is_some() || self.needs.is_some()
    }

    /// The time for a trial of the request. It needs none if it has a timeout, or cannot fail.
    pub(crate) fn patience(&self) -> Option<Duration> {
        let scale = (self.shape.cell_count() / 128).max(1);
        (self.timeout.is_none() && self.is_choosy())
            .then(|| limits::GENERATE_PATIENCE * scale as u32)
    }

    /// How many puzzles to ask [`generate_each`](Self::generate_each) for at once. They share one
    /// clock, so with a timeout it is 1.
    pub(crate) fn batch_size(&self) -> usize {
        if self.shape != Shape::classic() || self.timeout.is_some() {
            1
        } else if self.is_choosy() {
            CHOOSY_BATCH
        } else {
            BATCH
        }
    }

    pub(crate) fn start_clock(&self, is_trial: bool) -> Run {
        let timeout = if is_trial { self.timeout.or(self.patience()) } else { self.timeout };
        let mut run = Solver::new().start();
        run.budget = Budget::new(timeout, self.cancel.clone());
        run
    }

    /// Puzzle number `index`. The command `xsolve generate` counts from 1. For many puzzles,
    /// [`Generate`](crate::report::Generate) is quicker.
    pub fn generate(&self, index: u64) -> Result<Puzzle, GenerateError> {
        self.check()?;
        Ok(self.generate_each(&mut self.start_clock(true), &[index])?.remove(0).puzzle)
    }

    /// The puzzles with these indices, for a request that passed [`check`](Self::check).
    ///
    /// Each is the first of its own series of tries to fit, so it is the same in any company.
    pub(crate) fn generate_each(
        &self,
        run: &mut Run,
        indices: &[u64],
    ) -> Result<Vec<Generated>, Stop> {
        let orbits = Orbit::all(self.shape, &[self.symmetry]);
        let demand = Demand::new(self.rating.clone(), self.needs);
        let mut made: Vec<Option<Generated>> = indices.iter().map(|_| None).collect();
        let mut tried = 0;
        loop {
            let wanted: Vec<_> = (0..made.len()).filter(|&place| made[place].is_none()).collect();
            if wanted.is_empty() {
                return Ok(made.into_iter().flatten().collect());
            }
            let in_step = self.shape == Shape::classic();
            // Spare lanes take further tries, but never many more than have proved necessary.
            let room = if in_step { DIGS_IN_STEP.div_ceil(wanted.len()) as u64 } else { 1 };
            let each = room.min(tried + 1);
            let tries: Vec<_> = wanted
                .iter()
                .flat_map(|&place| (tried..tried + each).map(move |nth| (place, nth)))
                .collect();
            tried += each;

            let mut digs: Vec<_> = tries
                .iter()
                .map(|&(place, nth)| self.start(indices[place], nth, &orbits))
                .collect();
            Dig::finish_all(run, &mut digs, self.effort_per_clue())?;
            for ((place, nth), dig) in tries.into_iter().zip(digs) {
                if made[place].is_none() {
                    let may_ease = self.shape.size() > 9 || nth >= TRIES_BEFORE_EASING;
                    made[place] = self.accept(run, &demand, dig, may_ease)?;
                }
            }
        }
    }

    /// Above 9×9, what may go into showing that one clue is needless. Above 16×16, what
    /// more would remove could not stay out: see [`keep_checkable`].
    fn effort_per_clue(&self) -> Effort {
        Effort::nodes(if self.shape.size() <= 16 { 2_000 } else { 10 })
    }

    fn start(&self, index: u64, nth_try: u64, orbits: &[Orbit]) -> Dig {
        let mut key = [0; 32];
        key[..24].copy_from_slice([self.seed, index, nth_try].map(u64::to_le_bytes).as_flattened());
        let mut rng = ChaCha8Rng::from_seed(key);
        let solution = solution::random(self.shape, &mut rng);
        let mut orbits = orbits.to_vec();
        orbits.shuffle(&mut rng);
        // Digging stops anywhere in the range, so that a batch spreads over it.
        let floor = self.clues.as_ref().map_or(0, |clues| {
            rng.random_range(*clues.start()..=self.shape.cell_count().min(*clues.end()))
        });
        Dig::new(solution.clone(), Puzzle::from(solution), orbits).down_to(floor)
    }

    fn accept(
        &self,
        run: &mut Run,
        demand: &Demand,
        mut dig: Dig,
        may_ease: bool,
    ) -> Result<Option<Generated>, Stop> {
        run.budget.poll()?;
        if self.shape.size() > 9 {
            keep_checkable(&mut dig, &run.budget)?;
        }
        let has_room = |givens: &Grid| {
            self.clues.as_ref().is_none_or(|clues| clues.contains(&clue_count(givens)))
        };
        if !has_room(&dig.givens) {
            return Ok(None);
        }
        let mut puzzle = dig.puzzle();
        let mut fit = demand.fit(&puzzle, &mut run.budget)?;
        if fit == Hardness::TooHard && may_ease {
            puzzle = demand.ease(&dig, &mut run.budget)?;
            fit = demand.fit(&puzzle, &mut run.budget)?;
        }
        Ok(match fit {
            Hardness::Right(rating) if has_room(puzzle.givens()) => {
                Some(Generated { puzzle, rating })
            }
            _ => None,
        })
    }
}

/// Gives a large puzzle its last clues back until plain backtracking can prove it unique. Clause
/// learning digs so deep that nobody without it could check the result.
fn keep_checkable(dig: &mut Dig, budget: &Budget) -> Result<(), Stop> {
    let effort = Effort::nodes(
        limits::PLAIN_PROOF_NODES_TIMES_CELLS / dig.givens.shape().cell_count() as u64,
    );
    let mut plain = Solver::new().engine(Engine::Dict).start();
    let mut step = 1;
    while plain.within(effort, |run| run.verdict(&dig.puzzle()))?.is_none() {
        budget.poll()?;
        (0..dig.removed.len().min(step)).for_each(|_| dig.undo());
        step *= 2;
    }
    Ok(())
}
