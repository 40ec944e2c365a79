//! The local search for puzzles that sampling seldom finds.
//!
//! A climb is a greedy best-first search. It takes the puzzle that is nearest to the [`Goal`], asks
//! [`moves`] for the puzzles that are a few clues away, and measures the [`Distance`] of the most
//! promising. It never takes up a puzzle that is equivalent to an earlier one, so it walks across
//! level ground and out of dead ends by itself. It counts its work and uses one thread, so a seed
//! always gives the same result.
//!
//! Near the top of the scale a rating takes as long as a thousand probings, and seldom changes from
//! one puzzle to the next. So there a 9×9 is ranked by its [resistance](fast9::resistance) to trial
//! and error, and only a few of the best are rated.

mod moves;
mod stem;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use rand::Rng;
use rand::seq::SliceRandom;

pub(super) use moves::Moves;
use moves::Neighbour;

use super::demand::Demand;
use super::distance::Distance;
use super::givens::clue_count;
use super::overlaps;
use super::question::pay;
use crate::base::budget::Stop;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::Grid;
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::puzzle::canon::Canonical;
use crate::solve::{Run, fast9};

/// How many neighbours of a puzzle are kept.
const SHORTLIST: usize = 64;
/// While probing leads the way, one in this many puzzles is rated, besides each new record.
const RATING_INTERVAL: u64 = 16;

/// What it costs to probe a 9×9, in steps.
const PROBING_STEPS: u64 = 50_000;
/// The logic counts coarser steps than the solver. Each takes about this many nanoseconds.
const LOGIC_STEPS: u64 = 50;

/// What a climb is after.
pub(super) struct Goal {
    pub clues: RangeInclusive<usize>,
    pub demand: Demand,
    /// Whether no overlapping grid may be solved alone.
    pub needs_overlaps: bool,
}

impl Goal {
    /// How far `givens` are from having the right number of clues.
    fn clues_off(&self, givens: &Grid) -> usize {
        let count = clue_count(givens);
        count.abs_diff(count.clamp(*self.clues.start(), *self.clues.end()))
    }

    /// How well `neighbour` resists probing, if that is the guide to this goal.
    fn resistance(&self, run: &mut Run, neighbour: &Neighbour) -> Result<Option<u32>, Stop> {
        let Neighbour { puzzle, solutions } = neighbour;
        let lacks_only_difficulty = *solutions == 1 && self.clues_off(puzzle.givens()) == 0;
        if !(lacks_only_difficulty && self.demand.is_for_hardest() && fast9::accepts(puzzle)) {
            return Ok(None);
        }
        pay(&mut run.budget, PROBING_STEPS)?;
        Ok(Some(fast9::resistance(puzzle)))
    }
}

/// A puzzle that was tried.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub puzzle: Puzzle,
    pub distance: Distance,
}

/// The nearest attempt of any climb, which another thread can show. Its clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct BestSoFar(Arc<Mutex<Option<Attempt>>>);

impl BestSoFar {
    pub(super) fn offer(&self, attempt: &Attempt) {
        keep_nearer(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), attempt);
    }

    pub fn read(&self) -> Option<Attempt> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub(super) fn keep_nearer(nearest: &mut Option<Attempt>, attempt: &Attempt) {
    if nearest.as_ref().is_none_or(|nearest| attempt.distance < nearest.distance) {
        *nearest = Some(attempt.clone());
    }
}

/// Where a puzzle stands in the queue. The least is taken up first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    distance: Distance,
    /// A puzzle that has this was probed in place of a rating.
    resistance: Reverse<Option<u32>>,
}

/// The search for one puzzle, from any number of starts.
pub(super) struct Climb<'a> {
    goal: &'a Goal,
    moves: &'a Moves,
    /// A fingerprint for each class of equivalent puzzles that has been measured.
    met: HashSet<u64>,
    /// The nearest puzzle so far, which meets the goal if the climb has succeeded.
    pub nearest: Option<Attempt>,
    shown: &'a BestSoFar,
}

impl<'a> Climb<'a> {
    pub fn new(goal: &'a Goal, moves: &'a Moves, shown: &'a BestSoFar) -> Self {
        Self { goal, moves, met: HashSet::new(), nearest: None, shown }
    }

    /// Climbs from `start`, which has a solution, and returns whether it has met the goal. It gives
    /// up once `patience` puzzles in a row have led no nearer, or if there is no way on.
    pub fn climb_from(
        &mut self,
        run: &mut Run,
        start: Puzzle,
        patience: u64,
        rng: &mut impl Rng,
    ) -> Result<bool, Stop> {
        // Those of one rank are taken up in the order of a random lot.
        let mut frontier: BTreeMap<(Rank, u64), Puzzle> = BTreeMap::new();
        let start = self.moves.start(run, start)?;
        let mut shortlist = vec![(self.goal.resistance(run, &start)?, start)];
        let (mut record, mut misses) = (None, 0);
        while misses < patience {
            for (resistance, Neighbour { puzzle, solutions }) in shortlist {
                let distance = match resistance {
                    Some(_) => Distance::Below(Reverse(Difficulty::default())),
                    None => self.measure(run, &puzzle, solutions)?,
                };
                if distance.is_met() {
                    return Ok(true);
                }
                let rank = Rank { distance, resistance: Reverse(resistance) };
                frontier.insert((rank, rng.next_u64()), puzzle);
                if frontier.len() > limits::CLIMB_FRONTIER {
                    frontier.pop_last();
                }
            }
            let Some(((rank, _), puzzle)) = frontier.pop_first() else { break };
            if record.is_none_or(|record| rank < record) {
                (record, misses) = (Some(rank), 0);
            }
            let mut distance = rank.distance;
            if rank.resistance.0.is_some() && misses % RATING_INTERVAL == 0 {
                distance = self.measure(run, &puzzle, 1)?;
            }
            if distance.is_met() {
                return Ok(true);
            }
            shortlist = self.shortlist(run, &Attempt { puzzle, distance }, rng)?;
            misses += 1;
        }
        Ok(false)
    }

    /// How far `puzzle` is from the goal, given its number of `solutions`.
    pub fn measure(
        &mut self,
        run: &mut Run,
        puzzle: &Puzzle,
        solutions: usize,
    ) -> Result<Distance, Stop> {
        let grids_alone =
            if self.goal.needs_overlaps { overlaps::solved_alone(run, puzzle)?.len() } else { 0 };
        let before = run.budget.spent();
        let distance = match self.goal.clues_off(puzzle.givens()) {
            _ if solutions > 1 => Distance::Solutions(solutions),
            0 if grids_alone > 0 => Distance::GridsAlone(grids_alone),
            0 => self.goal.demand.distance(puzzle, &mut run.budget)?,
            off => Distance::Clues(off),
        };
        let attempt = Attempt { puzzle: puzzle.clone(), distance };
        keep_nearer(&mut self.nearest, &attempt);
        self.shown.offer(&attempt);
        let logic_steps = (run.budget.spent() - before).in_steps();
        pay(&mut run.budget, LOGIC_STEPS * logic_steps)?;
        Ok(distance)
    }

    /// The most promising of the new neighbours of `attempt`, each with any resistance.
    fn shortlist(
        &mut self,
        run: &mut Run,
        attempt: &Attempt,
        rng: &mut impl Rng,
    ) -> Result<Vec<(Option<u32>, Neighbour)>, Stop> {
        let mut neighbours = self.moves.neighbours(run, attempt, &self.goal.clues, rng)?;
        neighbours.shuffle(rng);
        // Resistance ranks puzzles by how hard they are, which is no help if this one is too hard.
        let may_probe = !attempt.distance.is_too_hard();
        let mut ranked = Vec::with_capacity(neighbours.len());
        for neighbour in neighbours {
            let resistance = if may_probe { self.goal.resistance(run, &neighbour)? } else { None };
            ranked.push((resistance, neighbour));
        }
        ranked.cold_sort_by_key(|(resistance, Neighbour { puzzle, solutions })| {
            (*solutions, self.goal.clues_off(puzzle.givens()), Reverse(*resistance))
        });
        let new = ranked.into_iter().filter(|(_, neighbour)| self.is_new(&neighbour.puzzle));
        Ok(new.take(SHORTLIST).collect())
    }

    /// Whether no equivalent of `puzzle` has been met. Under rules, or above 9×9, a puzzle is
    /// equivalent only to itself.
    fn is_new(&mut self, puzzle: &Puzzle) -> bool {
        if self.met.len() >= limits::CLIMB_MEMORY {
            self.met.clear();
        }
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let canonical = puzzle.is_classic().then(|| Canonical::of(puzzle.givens()));
        self.met.insert(match canonical {
            Some(Ok(Canonical { form, .. })) => hasher.hash_one(form),
            _ => hasher.hash_one(puzzle),
        })
    }
}
