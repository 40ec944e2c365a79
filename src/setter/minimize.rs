//! The clues and rules that a puzzle does not need.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::dig::{Dig, is_large};
use super::givens::{Revision, without};
use super::spare_rules::{can_go, drop_rules, spared};
use super::symmetry::{Orbit, Symmetry};
use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::base::progress::Progress;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Grid};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::{Run, Verdict, fast9};

/// What could each go alone from a puzzle with one solution, and leave it that solution alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Redundancy {
    pub givens: Vec<Candidate>,
    /// The regions and the fog are never among them.
    pub rules: Vec<Rule>,
}

impl Redundancy {
    pub fn of(run: &mut Run, puzzle: &Puzzle) -> Result<Self, Stop> {
        let solution = run.first(puzzle)?.expect("the puzzle has a solution");
        let mut redundancy = Self::default();
        for given in puzzle.givens().filled() {
            run.budget.poll()?;
            let rest = without(puzzle, [given.cell]);
            if run.second_solution(&rest, &solution, &[given.cell])?.is_none() {
                redundancy.givens.push(given);
            }
        }
        for rule in puzzle.rules().iter().filter(|rule| can_go(rule)) {
            if spared(run, puzzle, &solution, &[rule])?.is_some() {
                redundancy.rules.push(rule.clone());
            }
        }
        Ok(redundancy)
    }

    /// The needless givens of a puzzle that batches can take. Such a puzzle has no rules.
    pub fn in_batch(run: &mut Run, puzzle: &Puzzle) -> Self {
        let givens = puzzle.givens();
        let rests: Vec<_> = givens.filled().map(|given| without(puzzle, [given.cell])).collect();
        let counts = run.count_each(&Vec::from_iter(&rests), 2);
        let spare = givens.filled().zip(counts).filter(|&(_, count)| count == 1);
        Self { givens: spare.map(|(given, _)| given).collect(), rules: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.givens.is_empty() && self.rules.is_empty()
    }
}

/// Each draft with no orbit to spare, or its verdict if it is not unique. Marks are not allowed.
///
/// This fails only if the time runs out before the verdicts are known. The clues of a large grid are
/// added to `progress` as they are tested.
pub(crate) fn minimize_each(
    run: &mut Run,
    drafts: &[&Puzzle],
    symmetry: Symmetry,
    progress: &Progress,
) -> Result<Vec<Result<Revision, Verdict>>, Stop> {
    let solved = solve_each(run, drafts)?;
    let start = |(draft, solution): (&&Puzzle, &Result<Grid, Verdict>)| {
        Some(start(draft, solution.as_ref().ok()?, symmetry))
    };
    let mut digs: Vec<_> = drafts.iter().zip(&solved).filter_map(start).collect();
    let is_timed_out = finish(run, &mut digs, progress).is_err();

    let mut done = digs.into_iter().map(|dig| Revision {
        is_proved: dig.is_minimal && !is_timed_out,
        result: dig.givens,
        is_timed_out,
    });
    let mut next = || done.next().expect("each unique draft has a dig");
    Ok(solved.into_iter().map(|solution| solution.map(|_| next())).collect())
}

/// Like [`minimize_each`] for one draft, which loses its needless rules too. Returns the rules
/// that are left, and the new givens.
///
/// The givens go first, or a full grid would lose every rule. Under a negative rule a deletion can
/// make the puzzle tighter, so both are tried again until no rule goes.
pub(crate) fn minimize_with_rules(
    run: &mut Run,
    draft: &Puzzle,
    symmetry: Symmetry,
    progress: &Progress,
) -> Result<Result<(Rules, Revision), Verdict>, Stop> {
    let solution = match solve_each(run, &[draft])?.remove(0) {
        Ok(solution) => solution,
        Err(verdict) => return Ok(Err(verdict)),
    };
    let (mut puzzle, mut progress) = (draft.clone(), progress.clone());
    let proved = loop {
        let mut digs = [start(&puzzle, &solution, symmetry)];
        // Only the first round tests clues that have not been tested.
        let dug = finish(run, &mut digs, &std::mem::take(&mut progress));
        puzzle = digs[0].puzzle();
        let before = puzzle.rules().iter().len();
        match dug.and_then(|()| drop_rules(run, &mut puzzle, &solution, symmetry)) {
            Ok(_) if puzzle.rules().iter().len() < before => {}
            outcome => break outcome.map(|are_needed| are_needed && digs[0].is_minimal),
        }
    };
    let (is_proved, is_timed_out) = (proved == Ok(true), proved.is_err());
    let result = puzzle.givens().clone();
    Ok(Ok((puzzle.rules().clone(), Revision { result, is_proved, is_timed_out })))
}

/// A large grid comes alone, and the work on it is bounded. Small ones are dug to the end.
fn finish(run: &mut Run, digs: &mut [Dig], progress: &Progress) -> Result<(), Stop> {
    match digs {
        [dig] if is_large(dig.givens.shape()) => {
            let nodes = limits::MINIMIZE_NODES_TIMES_CELLS / dig.givens.shape().cell_count() as u64;
            dig.finish_within(run, Effort::nodes(nodes), progress)
        }
        _ => Dig::finish_all(run, digs, limits::MINIMIZE_PER_CLUE),
    }
}

/// The only solution of each draft, or why there is no such thing.
fn solve_each(run: &mut Run, drafts: &[&Puzzle]) -> Result<Vec<Result<Grid, Verdict>>, Stop> {
    let lists = if drafts.iter().all(|draft| fast9::accepts(draft)) {
        run.solutions_of_each(drafts, 2)
    } else {
        drafts.iter().map(|draft| run.solutions(draft, 2)).collect::<Result<_, _>>()?
    };
    let only = |mut solutions: Vec<Grid>| match solutions.len() {
        1 => Ok(solutions.remove(0)),
        count => Err(Verdict::of_count(count as u64)),
    };
    Ok(lists.into_iter().map(only).collect())
}

fn start(puzzle: &Puzzle, solution: &Grid, symmetry: Symmetry) -> Dig {
    let draft = puzzle.givens();
    let mut orbits = Orbit::all(draft.shape(), &[symmetry]);
    orbits.retain(|orbit| !orbit.is_blank_in(draft));
    // Row by row, the top of the grid would end up bare.
    orbits.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    // An orbit that is given in part must go or be completed, so those have the first chance to go.
    orbits.cold_sort_by_key(|orbit| orbit.iter().any(|&cell| draft[cell].is_none()));
    let mut givens = draft.clone();
    for &cell in orbits.iter().flat_map(|orbit| orbit.iter()) {
        givens.set(cell, solution[cell]);
    }
    Dig::new(givens, puzzle.with_givens(solution.clone()), orbits)
}
