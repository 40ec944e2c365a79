//! Makes a puzzle harder, by a [climb](super::climb) that starts from it.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::climb::{Attempt, BestSoFar, Climb, Goal, Moves};
use super::demand::Demand;
use super::givens::with;
use super::overlaps;
use super::symmetry::{Orbit, Symmetry};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::solve::{Run, Verdict};

/// How a puzzle is to be made harder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hardening {
    /// With no rating, the climb goes as far as a fixed amount of work allows.
    pub rating: Option<RangeInclusive<Difficulty>>,
    /// With no symmetry, the climb keeps each symmetry that the draft has.
    pub symmetry: Option<Symmetry>,
    pub seed: u64,
    pub best_so_far: BestSoFar,
}

pub(crate) enum Hardened {
    Done(Attempt),
    /// The rating was not reached, or the time ran out.
    Short(Option<Attempt>),
    /// The draft does not have one solution.
    Unfit(Verdict),
}

impl Hardening {
    /// `draft` must have no pencil marks.
    pub fn apply(&self, run: &mut Run, draft: &Puzzle) -> Hardened {
        let Ok(solutions) = run.solutions(draft, 2) else { return Hardened::Short(None) };
        let [solution] = &solutions[..] else {
            return Hardened::Unfit(Verdict::of_count(solutions.len() as u64));
        };
        let shape = draft.shape();
        let symmetries =
            self.symmetry.map_or_else(|| Symmetry::all_of(draft.givens()), |asked| vec![asked]);
        let mut orbits = Orbit::all(shape, &symmetries);
        orbits.retain(|orbit| !orbit.is_blank_in(draft.givens()));
        let is_in_pattern = |cell| orbits.iter().any(|orbit| orbit.contains(&cell));
        let start = with(draft, solution.filled().filter(|clue| is_in_pattern(clue.cell)));

        let beyond_reach = Difficulty::BEYOND_SCALE..=Difficulty::BEYOND_SCALE;
        let rating = self.rating.clone().unwrap_or(beyond_reach);
        let demand =
            Demand::new(Some(rating), None, !draft.rules().is_empty() || !shape.is_single_grid());
        let Ok(alone) = overlaps::solved_alone(run, &start) else { return Hardened::Short(None) };
        let goal = Goal { clues: 0..=shape.cell_count(), demand, needs_overlaps: alone.is_empty() };
        let moves = Moves::keeping(shape, &symmetries);
        let mut climb = Climb::new(&goal, &moves, &self.best_so_far);
        match (self.climb(run, &mut climb, start), climb.nearest) {
            (Ok(true), Some(nearest)) => Hardened::Done(nearest),
            (_, nearest) => Hardened::Short(nearest),
        }
    }

    /// Returns whether the climb has done what was asked.
    fn climb(&self, run: &mut Run, climb: &mut Climb, start: Puzzle) -> Result<bool, Stop> {
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        if self.rating.is_some() {
            return climb.climb_from(run, start, u64::MAX, rng);
        }
        // The draft is rated whatever that takes, so that there is always a result.
        climb.measure(run, &start, 1)?;
        run.within(limits::HARDEN, |run| climb.climb_from(run, start, u64::MAX, rng))?;
        Ok(true)
    }
}
