//! Makes a puzzle harder, by a [climb](super::climb) that starts from it. If it has no givens,
//! a [search](super::clues) changes its drawn clues instead.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::climb::{Attempt, BestSoFar, Climb, Goal, Moves};
use super::clues::{Aim, Clue, ClueKind, ClueKinds, Draft, Easel, Search, symmetries_of};
use super::demand::Demand;
use super::givens::with;
use super::overlaps;
use super::symmetry::{Orbit, Symmetry};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::Grid;
use crate::logic::step::Difficulty;
use crate::puzzle::{Puzzle, Rules};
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
        if draft.givens().filled().next().is_none() && !ClueKinds::of(draft).0.is_empty() {
            return self.redraw(run, draft, solution);
        }
        let shape = draft.shape();
        let symmetries =
            self.symmetry.map_or_else(|| Symmetry::all_of(draft.givens()), |asked| vec![asked]);
        let mut orbits = Orbit::all(shape, &symmetries);
        orbits.retain(|orbit| !orbit.is_blank_in(draft.givens()));
        let is_in_pattern = |cell| orbits.iter().any(|orbit| orbit.contains(&cell));
        let start = with(draft, solution.filled().filter(|clue| is_in_pattern(clue.cell)));

        let demand = self.demand(draft);
        let Ok(alone) = overlaps::solved_alone(run, &start) else { return Hardened::Short(None) };
        let goal = Goal { clues: 0..=shape.cell_count(), demand, needs_overlaps: alone.is_empty() };
        let moves = Moves::keeping(shape, &symmetries);
        let mut climb = Climb::new(&goal, &moves, &self.best_so_far);
        match (self.climb(run, &mut climb, start), climb.nearest) {
            (Ok(true), Some(nearest)) => Hardened::Done(nearest),
            (_, nearest) => Hardened::Short(nearest),
        }
    }

    fn demand(&self, draft: &Puzzle) -> Demand {
        let beyond_reach = Difficulty::BEYOND_SCALE..=Difficulty::BEYOND_SCALE;
        let has_rules = !draft.rules().is_empty() || !draft.shape().is_single_grid();
        Demand::new(Some(self.rating.clone().unwrap_or(beyond_reach)), None, has_rules)
    }

    /// Changes the drawn clues of a draft that has no givens. It keeps some of each kind.
    fn redraw(&self, run: &mut Run, draft: &Puzzle, solution: &Grid) -> Hardened {
        let own = symmetries_of(draft);
        let symmetries = self.symmetry.map_or_else(|| own.clone(), |asked| vec![asked]);
        let staying = draft.rules().iter().filter(|rule| ClueKind::of(rule).is_none()).cloned();
        let base = Rules::new(draft.shape(), staying.collect())
            .and_then(|rules| draft.clone().with_rules(rules))
            .expect("they fitted before");
        let easel = Easel {
            base: &base,
            kinds: &ClueKinds::of(draft).0,
            symmetries: &symmetries,
            keeps_solution: false,
            may_give: false,
        };
        let Ok(alone) = overlaps::solved_alone(run, draft) else { return Hardened::Short(None) };
        let (demand, needs_overlaps) = (self.demand(draft), alone.is_empty());
        let aim = Aim { demand, needs_every_kind: true, needs_overlaps, is_sparing: false };
        let mut search = Search::new(&easel, &aim, solution.clone(), &self.best_so_far);
        let start = Draft { clues: Clue::all_of(draft, &symmetries), solution: solution.clone() };
        let effort = if self.rating.is_some() { None } else { Some(limits::HARDEN_DRAWN) };
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        // A draft that lacks the symmetry which was asked for is drawn afresh.
        let is_fit = symmetries.iter().all(|it| *it == Symmetry::None || own.contains(it));
        let started = if is_fit { search.start_from(run, start, draft) } else { Ok(()) };
        let ended = started.and_then(|()| match effort {
            Some(effort) => run.within(effort, |run| search.run(run, usize::MAX, rng)).map(drop),
            None => search.run(run, usize::MAX, rng),
        });
        match (ended, search.nearest().cloned()) {
            (Ok(()), Some(nearest)) => Hardened::Done(nearest),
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
