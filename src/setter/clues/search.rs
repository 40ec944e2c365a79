//! The local search among drafts with drawn clues.
//!
//! Each round rubs out a few clues of the best draft, grows it again and prunes it. The new draft is
//! kept if it is no further from the aim. So every draft that is compared has one solution, and no
//! clue to spare. Only if such drafts stay too hard for a stated rating does one keep the clues that
//! make it easier. Work is counted and not timed, so a seed always gives the same result.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::grow::{Draft, Easel, Manner};
use super::{Clue, puzzle_with};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::setter::climb::{Attempt, BestSoFar};
use crate::setter::demand::Demand;
use crate::setter::distance::Distance;
use crate::setter::overlaps;
use crate::solve::Run;

/// How many clues are compared at each step. More give fewer and stronger clues, at more cost.
const CHOICES: usize = 16;
/// The same for a draft that is too easy, which weak clues make harder.
const FEW_CHOICES: usize = 2;

/// The clues that a draft gets after it has one solution, so that pruning has a choice.
const SPARE_CLUES: usize = 2;

/// A round rubs out one clue, and up to one more in so many. The rest keep what the search has gained.
const CLUES_PER_RUBBING: usize = 4;
const MOST_RUBBED: usize = 8;

/// Givens are a last resort, so they wait for this many rounds that are too hard.
const ROUNDS_BEFORE_GIVENS: usize = 10;
/// A 9×9 may then have one more after each so many rounds.
const ROUNDS_PER_GIVEN: usize = 2;

/// Once the aim is met, the search for fewer givens or clues ends after so many misses in a row.
const POLISHING_ROUNDS: usize = 6;

/// After each so many rounds that ran out of effort, a round gets its first allowance once more.
/// So large boards and slow rules still get their answer.
const OVERRUNS_PER_RISE: u64 = 4;

/// After so many rounds that are too hard for a stated rating, a draft may keep clues that only help.
const ROUNDS_BEFORE_EASING: usize = 4;

/// What a search is after.
pub(crate) struct Aim {
    pub demand: Demand,
    pub needs_every_kind: bool,
    /// Whether no overlapping grid may be solved alone.
    pub needs_overlaps: bool,
    /// Whether fewer clues are better.
    pub is_sparing: bool,
}

/// How good a draft is. The lesser of two is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Score {
    Met {
        givens: usize,
        clues: usize,
    },
    /// Most changes leave the distance as it was. The `slope` is finer: how open the puzzle is
    /// before any search, or the negative of that if it should be harder.
    Short {
        distance: Distance,
        slope: i64,
    },
}

struct Best {
    draft: Draft,
    attempt: Attempt,
    score: Score,
}

pub(crate) struct Search<'a> {
    easel: &'a Easel<'a>,
    aim: &'a Aim,
    shown: &'a BestSoFar,
    /// A solution of the base.
    first_solution: Grid,
    best: Option<Best>,
    /// The rounds since the best draft became better.
    misses: usize,
    /// The rounds after which there was no draft that is easy enough.
    too_hard: usize,
    /// The rounds that ran out of effort.
    overruns: u64,
}

impl<'a> Search<'a> {
    /// `solution` is one of the base.
    pub fn new(easel: &'a Easel, aim: &'a Aim, solution: Grid, shown: &'a BestSoFar) -> Self {
        let (misses, too_hard, overruns) = (0, 0, 0);
        Self { easel, aim, shown, first_solution: solution, best: None, misses, too_hard, overruns }
    }

    /// The best puzzle so far.
    pub fn nearest(&self) -> Option<&Attempt> {
        self.best.as_ref().map(|best| &best.attempt)
    }

    /// Starts from `draft`, which states `puzzle` and has one solution, however long that takes to rate.
    pub fn start_from(&mut self, run: &mut Run, draft: Draft, puzzle: &Puzzle) -> Result<(), Stop> {
        let distance = self.distance(run, &draft, puzzle)?;
        self.offer(draft, Attempt { puzzle: puzzle.clone(), distance }, None);
        Ok(())
    }

    /// Goes on until the aim is met, or `patience` rounds in a row have led no nearer.
    pub fn run(&mut self, run: &mut Run, patience: usize, rng: &mut dyn Rng) -> Result<(), Stop> {
        loop {
            let patience = match self.best.as_ref().map(|best| best.score) {
                Some(Score::Met { givens: 0, clues: 0 | 1 }) => 0,
                Some(Score::Met { .. }) => POLISHING_ROUNDS,
                _ => patience,
            };
            if self.misses >= patience {
                return Ok(());
            }
            run.budget.poll()?;
            self.misses += 1;
            self.round(run, rng)?;
            let is_too_hard = self.nearest().is_none_or(|it| it.distance.is_too_hard());
            self.too_hard += usize::from(is_too_hard);
            if is_too_hard && self.aim.demand.is_stated() && self.too_hard >= ROUNDS_BEFORE_EASING {
                self.ease(run, rng)?;
            }
        }
    }

    fn round(&mut self, run: &mut Run, rng: &mut dyn Rng) -> Result<(), Stop> {
        let (easel, manner) = (self.easel, self.manner());
        let start = match &self.best {
            Some(best) => self.rubbed_out(best.draft.clone(), manner, rng),
            None => Draft { clues: Vec::new(), solution: self.first_solution.clone() },
        };
        let Some(grown) = easel.grow(start, manner, &mut run.budget, rng)? else { return Ok(()) };
        let [proof, logic] = [limits::DRAWING_PROOF, limits::DRAWING_LOGIC].map(|effort| {
            Effort::steps(effort.in_steps() * (1 + self.overruns / OVERRUNS_PER_RISE))
        });
        let Some(draft) = easel.prune(grown, manner, proof, &|_, _| Ok(true), &mut run.budget)?
        else {
            self.overruns += 1;
            return Ok(());
        };
        let Some(trial) = easel.trial(draft.clues.clone(), &mut run.budget)? else { return Ok(()) };
        let distance = run.within(logic, |run| self.distance(run, &draft, &trial.puzzle))?;
        self.overruns += u64::from(distance.is_none());
        // A draft that takes too long to measure is taken to be far too hard.
        let open_cells = easel.base.shape().cell_count();
        let distance = distance.unwrap_or(Distance::FarAbove { open_cells });
        self.offer(draft, Attempt { puzzle: trial.puzzle, distance }, Some(trial.openness));
        Ok(())
    }

    /// Adds clues to the best draft until it is no longer too hard, and keeps those that this takes.
    fn ease(&mut self, run: &mut Run, rng: &mut dyn Rng) -> Result<(), Stop> {
        let Some(mut draft) = self.best.as_ref().map(|best| best.draft.clone()) else {
            return Ok(());
        };
        let (easel, demand) = (self.easel, &self.aim.demand);
        let manner = Manner { choices: CHOICES, givens: 0, spare: 1 };
        let is_fit = |puzzle: &Puzzle, budget: &mut Budget| {
            let distance =
                budget.within(limits::DRAWING_LOGIC, |it| demand.distance(puzzle, it))?;
            Ok(distance.is_some_and(|distance| !distance.is_too_hard()))
        };
        loop {
            let grown = easel.grow(draft.clone(), manner, &mut run.budget, rng)?;
            let Some(grown) = grown.filter(|it| it.clues != draft.clues) else { return Ok(()) };
            draft = grown;
            let Some(puzzle) = puzzle_with(easel.base, &draft.clues) else { return Ok(()) };
            if is_fit(&puzzle, &mut run.budget)? {
                break;
            }
        }
        let pruned = easel.prune(draft, manner, limits::DRAWING_PROOF, &is_fit, &mut run.budget)?;
        let Some(draft) = pruned else { return Ok(()) };
        let Some(trial) = easel.trial(draft.clues.clone(), &mut run.budget)? else { return Ok(()) };
        let distance = self.distance(run, &draft, &trial.puzzle)?;
        self.offer(draft, Attempt { puzzle: trial.puzzle, distance }, Some(trial.openness));
        Ok(())
    }

    fn manner(&self) -> Manner {
        let cells = self.easel.base.shape().cell_count();
        match self.best.as_ref().map(|best| best.score) {
            Some(Score::Met { givens, .. }) => {
                Manner { choices: CHOICES, givens: givens.saturating_sub(1), spare: SPARE_CLUES }
            }
            Some(Score::Short { distance, .. }) if distance.is_too_easy() => {
                Manner { choices: FEW_CHOICES, givens: 0, spare: 0 }
            }
            _ => {
                let late = self.too_hard.saturating_sub(ROUNDS_BEFORE_GIVENS);
                let givens = if self.easel.may_give {
                    late * cells.div_ceil(81) / ROUNDS_PER_GIVEN
                } else {
                    0
                };
                Manner { choices: CHOICES, givens, spare: SPARE_CLUES }
            }
        }
    }

    /// `draft` without a few clues. One is a given, if it has too many, and some are near that one.
    fn rubbed_out(&self, mut draft: Draft, manner: Manner, rng: &mut dyn Rng) -> Draft {
        let (shape, clues) = (self.easel.base.shape(), &mut draft.clues);
        let givens =
            Vec::from_iter((0..clues.len()).filter(|&it| self.easel.is_makeshift(&clues[it])));
        let first = givens.choose(rng).copied().filter(|_| givens.len() > manner.givens);
        let Some(first) = first.or_else(|| (0..clues.len()).choose(rng)) else { return draft };
        let focus = clues.remove(first).cells(shape).choose(rng).copied();
        let gap = |clue: &Clue| {
            let gaps = clue.cells(shape).into_iter().zip(focus.into_iter().cycle());
            gaps.map(|(a, b)| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())).min()
        };
        for _ in 0..rng.random_range(0..=(clues.len() / CLUES_PER_RUBBING).clamp(1, MOST_RUBBED)) {
            let places = 0..clues.len();
            let place = if rng.random() {
                places.min_by_key(|&it| gap(&clues[it]))
            } else {
                places.choose(rng)
            };
            _ = place.map(|place| clues.remove(place));
        }
        draft
    }

    fn distance(&self, run: &mut Run, draft: &Draft, puzzle: &Puzzle) -> Result<Distance, Stop> {
        let is_missing = |&&kind: &&_| draft.clues.iter().all(|clue| clue.kind != kind);
        let missing = self.easel.kinds.iter().filter(is_missing).count();
        if self.aim.needs_every_kind && missing > 0 {
            return Ok(Distance::Lacks(missing));
        }
        if self.aim.needs_overlaps
            && let alone @ 1.. = overlaps::solved_alone(run, puzzle)?.len()
        {
            return Ok(Distance::GridsAlone(alone));
        }
        self.aim.demand.distance(puzzle, &mut run.budget)
    }

    /// Keeps `draft` if it is no worse than the best.
    fn offer(&mut self, draft: Draft, attempt: Attempt, openness: Option<u32>) {
        let (distance, openness) = (attempt.distance, openness.map(i64::from));
        let score = if distance.is_met() {
            let givens = draft.clues.iter().filter(|clue| self.easel.is_makeshift(clue)).count();
            // One given is the least that such a draft can have, so it does not count against it.
            let is_unavoidable = givens == 1 && {
                let bare = attempt.puzzle.with_givens(self.easel.base.givens().clone());
                self.easel.needs_a_given(&draft.clues, &draft.solution, &bare)
            };
            let givens = givens - usize::from(is_unavoidable);
            Score::Met { givens, clues: if self.aim.is_sparing { draft.clues.len() } else { 0 } }
        } else {
            let slope = if distance.is_too_easy() { openness.map(|it| -it) } else { openness };
            Score::Short { distance, slope: slope.unwrap_or(i64::MAX) }
        };
        if self.best.as_ref().is_none_or(|best| score < best.score) {
            self.misses = 0;
        }
        if self.best.as_ref().is_none_or(|best| score <= best.score) {
            self.shown.offer(&attempt);
            self.best = Some(Best { draft, attempt, score });
        }
    }
}
