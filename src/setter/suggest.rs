//! Which clues a draft should get next, and a few that finish it.
//!
//! Many clues are drawn to fit the draft's solutions, and each is tested on all of those. If there are
//! too many solutions to list, a sample of them picks the most promising clues, and what each of
//! these leaves is then counted or estimated by itself.

use std::cmp::Reverse;
use std::ops::{ControlFlow, RangeInclusive};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::climb::{Attempt, BestSoFar};
use super::clues::{Aim, Clue, ClueKind, ClueKinds, Easel, Pen, Room, Search, puzzle_with, solves};
use super::demand::Demand;
use super::distance::Distance;
use crate::base::budget::Stop;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Grid};
use crate::logic::step::Difficulty;
use crate::puzzle::rules::drawable::Canvas;
use crate::puzzle::{Puzzle, Rule};
use crate::solve::propagate::Propagation;
use crate::solve::{Interval, Run};

/// How many clues are suggested.
const SUGGESTED: usize = 10;
/// How many different clues are compared, and the tries at drawing them.
const COMPARED: usize = 400;
const DRAWS: usize = 4_000;

/// With more solutions than this, a sample stands for them.
const MOST_LISTED: usize = 500;
const SAMPLED: usize = 100;

/// Finishing ends after this many rounds in a row that lead no nearer to the rating.
const PATIENCE: usize = 30;

/// A draft, and what may be added to it.
pub(crate) struct Suggesting<'a> {
    draft: &'a Puzzle,
    kinds: Vec<ClueKind>,
    /// The solution that each clue must fit.
    kept: Option<&'a Grid>,
    seed: u64,
}

/// One more clue, which is a rule or a given, and the solutions that it leaves.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub kind: &'static str,
    /// The draft with the clue.
    puzzle: Puzzle,
    pub rule: Option<Rule>,
    pub given: Option<Candidate>,
    pub solutions: Interval,
}

/// Some of a draft's solutions. There are at least two, unless they are all.
pub(crate) struct Solutions {
    pub grids: Vec<Grid>,
    pub are_all: bool,
}

impl<'a> Suggesting<'a> {
    /// With no `kinds`, they are those of the draft, or else givens. `draft` must have no pencil
    /// marks. An error says why nothing can be suggested.
    pub fn new(
        draft: &'a Puzzle,
        kinds: Option<&ClueKinds>,
        kept: Option<&'a Grid>,
        seed: u64,
    ) -> Result<Self, String> {
        if let Some(name) = kinds.and_then(|kinds| kinds.unsuited_to(draft.shape())) {
            return Err(format!("{name} clues cannot be drawn on this board"));
        }
        if kept.is_some_and(|solution| !solves(solution, draft)) {
            return Err(
                "the stored solution does not fit the draft; mend it or remove it".to_owned()
            );
        }
        let mut kinds = kinds.cloned().unwrap_or_else(|| ClueKinds::of(draft)).0;
        if kinds.is_empty() {
            kinds.push(ClueKind::Given);
        }
        Ok(Self { draft, kinds, kept, seed })
    }

    /// All the solutions if they are few, and otherwise a sample.
    pub fn solutions(&self, run: &mut Run) -> Result<Solutions, Stop> {
        let (marks, mut grids) = (self.draft.candidates(), Vec::new());
        let mut search = Propagation::new(self.draft, &mut run.budget)?;
        let list = &mut |grid: &Grid| {
            grids.push(grid.clone());
            if grids.len() > MOST_LISTED {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let listed =
            run.budget.within(limits::SUGGEST_SOLUTIONS, |it| search.visit(&marks, it, list))?;
        if listed.is_some() && grids.len() <= MOST_LISTED {
            return Ok(Solutions { grids, are_all: true });
        }
        if grids.len() < 2 {
            grids = run.solutions(self.draft, 2)?;
            return Ok(Solutions { are_all: grids.len() < 2, grids });
        }
        // Solutions that are listed together are much alike.
        grids.drain(1..grids.len() - 1);
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        run.budget.within(limits::SUGGEST_SOLUTIONS, |budget| {
            for _ in 0..SAMPLED {
                let found = search.any(&marks, rng, budget)?;
                grids.extend(found.filter(|grid| !grids.contains(grid)));
            }
            Ok(())
        })?;
        Ok(Solutions { grids, are_all: false })
    }

    /// The best clues that were found, best first. Each rules out some of the several `solutions`.
    pub fn rank(&self, run: &mut Run, solutions: &Solutions) -> Result<Vec<Advice>, Stop> {
        let (shape, rng) = (self.draft.shape(), &mut ChaCha8Rng::seed_from_u64(self.seed));
        let canvas = |grid| Canvas::of_solution(self.draft.rules(), grid);
        let canvases = Vec::from_iter(solutions.grids.iter().map(canvas));
        let kept = self.kept.map(canvas);
        let targets = if kept.is_some() { kept.as_slice() } else { &canvases };
        let mut ranked = Vec::new();
        for clue in self.clues(run, solutions, targets, rng)? {
            run.budget.poll()?;
            let left = canvases.iter().filter(|canvas| clue.fits(canvas)).count();
            if left < canvases.len() {
                ranked.push((left, clue));
            }
        }
        // Of two clues that do as much, the smaller is the neater. But where a sample cannot tell
        // them apart, the larger is likely to do more.
        ranked.cold_sort_by_key(|(left, clue)| {
            let size = clue.cells(shape).len();
            (*left, if solutions.are_all { size } else { 0 }, Reverse(size))
        });
        // A new dot lifts a negative rule from its edge, and so can bring solutions back.
        let is_negative = |rule: &Rule| rule.name().starts_with("no-");
        let are_counted = solutions.are_all && !self.draft.rules().iter().any(is_negative);
        let mut advice = Vec::new();
        for (left, clue) in ranked {
            if advice.len() == SUGGESTED {
                break;
            }
            let (rule, given) = (clue.rules.first().cloned(), clue.givens.first().copied());
            let kind = clue.kind.name();
            let Some(puzzle) = puzzle_with(self.draft, &[clue]) else { continue };
            let solutions = if are_counted {
                Interval::exactly(left as u64)
            } else {
                Interval::within(run, &puzzle, limits::SUGGEST_COUNT)?
                    .with_at_least(left.max(1) as u64)
            };
            advice.push(Advice { kind, puzzle, rule, given, solutions });
        }
        // A bare lower bound may stand for any number, so it comes last.
        let size =
            |it: &Interval| (it.estimate.is_none(), it.estimate.unwrap_or(it.low).ln().to_bits());
        advice.cold_sort_by_key(|advice| size(&advice.solutions));
        Ok(advice)
    }

    /// Different clues, each of which fits one of `targets` where the `solutions` differ.
    fn clues(
        &self,
        run: &Run,
        solutions: &Solutions,
        targets: &[Canvas],
        rng: &mut dyn Rng,
    ) -> Result<Vec<Clue>, Stop> {
        let grids = &solutions.grids;
        let differs = |&cell: &Cell| grids.iter().any(|grid| grid[cell] != grids[0][cell]);
        let cells = Vec::from_iter(self.draft.shape().cells().filter(differs));
        let (room, mut clues) = (&Room::new(self.draft, &[]), Vec::new());
        for &kind in self.kinds.iter().cycle().take(DRAWS) {
            run.budget.poll()?;
            let (Some(&cell), Some(canvas)) = (cells.choose(rng), targets.choose(rng)) else {
                break;
            };
            let clue = Pen { kind, canvas, room, lifted: None, symmetries: &[] }.draw(cell, rng);
            let mut place =
                clue.as_ref().map(|clue| clue.cells(self.draft.shape())).unwrap_or_default();
            place.cold_sort();
            // A dot or a line is the same clue from either end.
            let is_same = |(cells, other): &(Vec<Cell>, Clue)| {
                *cells == place && other.kind == kind && other.fits(canvas)
            };
            if let Some(clue) = clue.filter(|_| !clues.iter().any(is_same)) {
                clues.push((place, clue));
            }
            if clues.len() == COMPARED {
                break;
            }
        }
        Ok(clues.into_iter().map(|(_, clue)| clue).collect())
    }

    /// The draft with a few more clues, which leave one of its `solutions`. It is as near to `rating`
    /// as the search came before it gave up or was stopped.
    pub fn finish(
        &self,
        run: &mut Run,
        solutions: &Solutions,
        rating: Option<RangeInclusive<Difficulty>>,
    ) -> Result<Attempt, Stop> {
        if rating.is_none() && solutions.grids.len() > 1 {
            let first = self.rank(run, solutions)?.into_iter().next();
            if let Some(Advice { puzzle, .. }) = first.filter(|it| it.solutions.exact() == Some(1))
            {
                return Ok(Attempt { puzzle, distance: Distance::Met(None) });
            }
        }
        let demand = Demand::new(rating, None, true);
        if solutions.grids.len() == 1 {
            let distance = demand.distance(self.draft, &mut run.budget)?;
            if !distance.is_too_hard() {
                return Ok(Attempt { puzzle: self.draft.clone(), distance });
            }
        }
        let easel = Easel {
            base: self.draft,
            kinds: &self.kinds,
            symmetries: &[],
            keeps_solution: self.kept.is_some(),
            may_give: true,
        };
        let aim = Aim { demand, needs_every_kind: false, needs_overlaps: false, is_sparing: true };
        let (solution, shown) = (self.kept.unwrap_or(&solutions.grids[0]), BestSoFar::default());
        let mut search = Search::new(&easel, &aim, solution.clone(), &shown);
        let rng = &mut ChaCha8Rng::seed_from_u64(self.seed);
        let (mut ended, mut patience) = (Ok(()), 0);
        while ended.is_ok() && search.nearest().is_none() {
            patience += PATIENCE;
            ended = search.run(run, patience, rng);
        }
        search.nearest().cloned().ok_or_else(|| ended.expect_err("only a stop leaves no puzzle"))
    }
}
