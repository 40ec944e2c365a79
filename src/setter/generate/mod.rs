//! Makes new puzzles: digs into random solutions until one of them meets the [`request`].
//!
//! Each try has a random [`solution`], and is held to the [`Demand`] for how hard it must be. Tries
//! at plain sudoku go through the solver together. A [`variant`], or any other board, takes its
//! tries one by one, and may first draw the [`regions`] of a [`jigsaw`] and the [`cages`] of a
//! killer. Each of those is a [`patchwork`]. If that sampling fails, or the request has a pattern, a
//! [`search`] takes over. A puzzle with [`drawn`] clues is always searched for.
//! Every random choice follows from the seed and the request's [`fingerprint`].

mod cages;
mod drawn;
mod fingerprint;
mod jigsaw;
mod patchwork;
mod regions;
mod request;
mod search;
mod solution;
mod variant;

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use request::{GenerateError, Generator};

use super::climb::Attempt;
use super::demand::Demand;
use super::dig::{Dig, is_large};
use super::distance::Distance;
use super::givens::clue_count;
use super::overlaps;
use super::symmetry::Orbit;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::engine::Engine;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Grid, Shape};
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::solve::{Run, Solver};

/// How many 9×9 digs it takes to keep the kernel's lanes full.
const DIGS_IN_STEP: usize = 128;

/// The 9×9 puzzles that are best made together. A choosy request fills the lanes with its many
/// tries.
const BATCH: usize = 256;
const CHOOSY_BATCH: usize = 8;

/// Up to 9×9, this many tries are thrown away if too hard, in the hope of one that is minimal.
/// Later ones, and all on larger grids, get clues back until they are easy enough.
const TRIES_BEFORE_EASING: u64 = 200;
/// The same for stars and minutes, which make no promise of a minimal puzzle.
const FELT_TRIES_BEFORE_EASING: u64 = 20;

#[derive(Clone, Debug)]
pub(crate) struct Generated {
    pub puzzle: Puzzle,
    /// Known if a rating was asked for.
    pub rating: Option<Difficulty>,
}

impl From<Attempt> for Generated {
    fn from(Attempt { puzzle, distance }: Attempt) -> Self {
        Self { puzzle, rating: distance.rating() }
    }
}

/// The end of a search that was stopped before it found a puzzle.
pub(crate) struct GaveUp {
    /// The nearest puzzle that a climb found, if one had begun.
    pub nearest: Option<Box<Attempt>>,
}

impl From<Stop> for GaveUp {
    fn from(_: Stop) -> Self {
        Self { nearest: None }
    }
}

/// How long to look for a puzzle of this shape that may not exist.
pub(crate) fn patience(shape: Shape) -> Duration {
    limits::GENERATE_PATIENCE * (shape.cell_count() / 128).max(1) as u32
}

/// Why a try was thrown away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Miss {
    /// The cages left several solutions.
    Ambiguous,
    Clues,
    /// One of the overlapping grids could be solved alone.
    GridAlone,
    TooEasy,
    TooHard,
}

impl Generator {
    /// Whether a try can fail.
    fn is_choosy(&self) -> bool {
        let has_demand = self.rating.is_some() || self.needs.is_some() || self.feel.is_stated();
        !self.is_classic() || self.clues.is_some() || self.pattern.is_some() || has_demand
    }

    /// How many tries are sampled before a climb takes over. Samples favour no kind of puzzle, so
    /// they come first for as long as they are cheap. A killer has no clues for a climb to move.
    fn samples(&self) -> u64 {
        match self.shape.digit_count() {
            _ if self.pattern.is_some() => 0,
            _ if self.is_killer => u64::MAX,
            _ if is_large(self.shape) => 20,
            _ if self.is_classic() => 2 * TRIES_BEFORE_EASING,
            _ => 100,
        }
    }

    fn demand(&self) -> Demand {
        Demand::new(self.rating.clone(), self.needs, !self.is_classic())
            .with_feel(self.feel.clone())
    }

    /// The time for a trial of the request. It needs none if it has a timeout, or cannot fail.
    pub(crate) fn patience(&self) -> Option<Duration> {
        (self.timeout.is_none() && self.is_choosy()).then(|| patience(self.shape))
    }

    /// How many puzzles to ask [`generate_each`](Self::generate_each) for at once. They share one
    /// clock, so with a timeout it is 1.
    pub(crate) fn batch_size(&self) -> usize {
        if self.shape != Shape::classic() || !self.is_classic() || self.timeout.is_some() {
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

    /// Puzzle number `index`, for the tests of the layers below `report`.
    #[cfg(test)]
    pub(crate) fn generate(&self, index: u64) -> Result<Puzzle, GenerateError> {
        self.check()?;
        let mut run = self.start_clock(true);
        let example = self.example(&mut run)?;
        let made = self.generate_each(&mut run, example.as_ref(), &[index]);
        Ok(made.map_err(|_| Stop::Timeout)?.remove(0).puzzle)
    }

    /// The puzzles with these indices, for a request that passed [`check`](Self::check) and has
    /// this [`example`](Self::example).
    ///
    /// Each index seeds its own series of tries, and takes the first that meets the request. So a
    /// puzzle does not depend on the other indices.
    pub(crate) fn generate_each(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        indices: &[u64],
    ) -> Result<Vec<Generated>, GaveUp> {
        if !self.kinds.is_empty() {
            return indices.iter().map(|&index| self.drawn(run, example, index)).collect();
        }
        let demand = self.demand();
        let sampled = if self.is_classic() {
            self.classics(run, &demand, indices)?
        } else {
            let sample = |&index: &u64| self.variant(run, example, &demand, index);
            indices.iter().map(sample).collect::<Result<_, _>>()?
        };
        let or_search = |(made, &index): (Option<Generated>, &u64)| match made {
            Some(made) => Ok(made),
            None => self.search(run, example, index),
        };
        sampled.into_iter().zip(indices).map(or_search).collect()
    }

    /// Those of the puzzles that sampling finds.
    fn classics(
        &self,
        run: &mut Run,
        demand: &Demand,
        indices: &[u64],
    ) -> Result<Vec<Option<Generated>>, Stop> {
        let orbits = Orbit::all(self.shape, &[self.symmetry]);
        let mut made: Vec<Option<Generated>> = indices.iter().map(|_| None).collect();
        let mut tried = 0;
        let before_easing =
            if self.feel.is_stated() { FELT_TRIES_BEFORE_EASING } else { TRIES_BEFORE_EASING };
        loop {
            let wanted: Vec<_> = (0..made.len()).filter(|&place| made[place].is_none()).collect();
            if wanted.is_empty() || tried == self.samples() {
                return Ok(made);
            }
            let in_step = self.shape == Shape::classic();
            // Spare lanes take further tries, but never many more than have proved necessary.
            let room = if in_step { DIGS_IN_STEP.div_ceil(wanted.len()) as u64 } else { 1 };
            let each = room.min(tried + 1).min(self.samples() - tried);
            let tries: Vec<_> = wanted
                .iter()
                .flat_map(|&place| (tried..tried + each).map(move |nth| (place, nth)))
                .collect();
            tried += each;

            let start = |&(place, nth): &(usize, u64)| {
                let rng = &mut self.rng(indices[place], nth);
                self.dig(solution::random(self.shape, rng).into(), &orbits, &[], rng)
            };
            let mut digs: Vec<_> = tries.iter().map(start).collect();
            let effort = self.effort_per_clue(digs[0].solved());
            Dig::finish_all(run, &mut digs, effort)?;
            for ((place, nth), dig) in tries.into_iter().zip(digs) {
                if made[place].is_none() {
                    let may_ease = is_large(self.shape) || nth >= before_easing;
                    made[place] = self.accept(run, demand, dig, may_ease)?.ok();
                }
            }
        }
    }

    /// Above 9×9, the effort for showing that one clue is needless. Above 16×16 it is tiny, since
    /// [`keep_checkable`] would put back the clues that more effort removed.
    fn effort_per_clue(&self, puzzle: &Puzzle) -> Effort {
        if !puzzle.rules().is_exact_cover() {
            return limits::GENERATE_PER_CLUE;
        }
        Effort::nodes(if self.shape.digit_count() <= 16 { 2_000 } else { 10 })
    }

    fn rng(&self, index: u64, nth_try: u64) -> ChaCha8Rng {
        let mut key = [0; 32];
        let words = [self.seed, index, nth_try, self.fingerprint()];
        key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        ChaCha8Rng::from_seed(key)
    }

    /// A dig in random order, but for the tenth grid of a clueless sudoku and then the cells of
    /// `swaps`, which go first.
    fn dig(&self, solved: Puzzle, orbits: &[Orbit], swaps: &[Cell], rng: &mut impl Rng) -> Dig {
        let mut orbits = orbits.to_vec();
        orbits.shuffle(rng);
        if !self.shape.has_one_grid() {
            orbits.cold_sort_by_key(|orbit| {
                let is_in_swap = orbit.iter().any(|cell| swaps.contains(cell));
                (self.shape.is_linked(orbit[0]), is_in_swap)
            });
        }
        // Digging stops anywhere in the range, so that a batch spreads over it.
        let floor = self.clue_range().or(self.feel.usual_givens(&solved)).map_or(0, |clues| {
            rng.random_range(*clues.start()..=self.shape.cell_count().min(*clues.end()))
        });
        Dig::new(solved.givens().clone(), solved, orbits).down_to(floor)
    }

    fn accept(
        &self,
        run: &mut Run,
        demand: &Demand,
        mut dig: Dig,
        may_ease: bool,
    ) -> Result<Result<Generated, Miss>, Stop> {
        run.budget.poll()?;
        if self.shape.digit_count() > 9 && dig.solved().rules().is_exact_cover() {
            keep_checkable(&mut dig, &run.budget)?;
        }
        let has_room = |givens: &Grid| {
            self.clue_range().is_none_or(|clues| clues.contains(&clue_count(givens)))
        };
        if !has_room(&dig.givens) {
            return Ok(Err(Miss::Clues));
        }
        let mut puzzle = dig.puzzle();
        let mut distance = demand.distance(&puzzle, &mut run.budget)?;
        if may_ease && (distance.is_too_hard() || matches!(distance, Distance::NeedsOther { .. })) {
            puzzle = demand.ease(&dig, &mut run.budget)?;
            distance = demand.distance(&puzzle, &mut run.budget)?;
        }
        if distance.is_met() && !overlaps::solved_alone(run, &puzzle)?.is_empty() {
            return Ok(Err(Miss::GridAlone));
        }
        Ok(match distance {
            Distance::Met(rating) if has_room(puzzle.givens()) => Ok(Generated { puzzle, rating }),
            _ if distance.is_too_easy() => Err(Miss::TooEasy),
            _ => Err(Miss::TooHard),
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
    plain.budget = budget.clone();
    let mut step = 1;
    while plain.within(effort, |run| run.verdict(&dig.puzzle()))?.is_none() {
        budget.poll()?;
        (0..dig.removed.len().min(step)).for_each(|_| dig.undo());
        step *= 2;
    }
    Ok(())
}
