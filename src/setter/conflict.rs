//! Which rules and givens of a puzzle with no solution cannot stand together.

use super::givens::with;
use super::question::{ask, is_spent};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::{Candidate, Grid};
use crate::puzzle::{Puzzle, Rule};
use crate::solve::Run;

/// Rules and givens that have no solution, even in an otherwise empty grid with the same boxes or
/// regions. Both lists are empty if the regions have no solution by themselves.
#[derive(Clone, Debug)]
pub(crate) struct Conflict {
    /// Each means what it does in the whole puzzle: an edge that a dot exempts from a negative rule
    /// stays exempt when that dot is left out. Otherwise to leave a rule out could add a fault.
    pub rules: Vec<Rule>,
    pub givens: Vec<Candidate>,
    /// Whether they are proved to gain a solution when any of them goes.
    pub is_minimal: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Suspect<'a> {
    Rule(&'a Rule),
    Given(Candidate),
}

impl Conflict {
    /// A conflict in `puzzle`, which has no solution. There is none if its marks are to blame.
    pub fn of(run: &mut Run, puzzle: &Puzzle) -> Result<Option<Self>, Stop> {
        let unmarked = puzzle.with_givens(puzzle.givens().clone());
        if puzzle.marks().is_some() && run.first(&unmarked)?.is_some() {
            return Ok(None);
        }
        run.within(limits::CONFLICT, |run| {
            if puzzle.rules().is_empty() {
                Self::among_givens(run, &unmarked)
            } else {
                Self::among_rules_and_givens(run, &unmarked)
            }
        })
    }

    /// A conflict among the givens of `puzzle`, which has no marks and no solution. It takes all
    /// the rules for granted, and lists none. It is as small as the effort that is left can make it.
    pub(super) fn among_givens(run: &mut Run, puzzle: &Puzzle) -> Result<Self, Stop> {
        let suspects = suspect_givens(puzzle);
        // A plain grid with one given has a solution, but rules may have none.
        let (givens, is_minimal) = if puzzle.rules().is_empty() && puzzle.clash().is_some() {
            (suspects, true)
        } else {
            shrink(run, &suspects, |givens| with_only(puzzle, givens))?
        };
        Ok(Self { rules: Vec::new(), givens, is_minimal })
    }

    /// One fault can often be blamed on a few rules or on many givens, or the other way round. So
    /// it shrinks the suspects from each end, and keeps the smaller result.
    fn among_rules_and_givens(run: &mut Run, puzzle: &Puzzle) -> Result<Self, Stop> {
        let (regions, rules): (Vec<_>, Vec<_>) =
            puzzle.rules().iter().partition(|rule| rule.grid_size().is_some());
        let puzzle_of = |suspects: &[Suspect]| {
            let Self { mut rules, givens, .. } = Self::listing(suspects, false);
            rules.extend(regions.iter().copied().cloned());
            let fewer = with_only(puzzle, &givens).with_rules(puzzle.rules().enforcing(&rules));
            fewer.expect("the rules keep their shape")
        };
        let givens = suspect_givens(puzzle).into_iter().map(Suspect::Given);
        let mut suspects: Vec<_> = givens.chain(rules.into_iter().map(Suspect::Rule)).collect();
        let (one, is_one_minimal) = shrink(run, &suspects, puzzle_of)?;
        suspects.reverse();
        let (mut other, is_other_minimal) = shrink(run, &suspects, puzzle_of)?;
        other.reverse();
        Ok(if (other.len(), !is_other_minimal) < (one.len(), !is_one_minimal) {
            Self::listing(&other, is_other_minimal)
        } else {
            Self::listing(&one, is_one_minimal)
        })
    }

    fn listing(suspects: &[Suspect], is_minimal: bool) -> Self {
        let mut conflict = Self { rules: Vec::new(), givens: Vec::new(), is_minimal };
        for &suspect in suspects {
            match suspect {
                Suspect::Rule(rule) => conflict.rules.push(rule.clone()),
                Suspect::Given(given) => conflict.givens.push(given),
            }
        }
        conflict
    }
}

/// Two givens that clash, or else all of them.
fn suspect_givens(puzzle: &Puzzle) -> Vec<Candidate> {
    match puzzle.clash() {
        Some(clash) => clash.cells.map(|cell| Candidate::new(cell, clash.digit)).to_vec(),
        None => puzzle.givens().filled().collect(),
    }
}

/// `puzzle` with these givens alone. It keeps its rules.
fn with_only(puzzle: &Puzzle, givens: &[Candidate]) -> Puzzle {
    with(&puzzle.with_givens(Grid::empty(puzzle.shape())), givens.iter().copied())
}

/// Drops `suspects`, from the last, for as long as the `puzzle_of` the rest has no solution.
/// Returns that rest, and whether each of them is proved to be needed.
///
/// They go in groups, and a group that cannot go is halved. So a small conflict in a large grid
/// takes few questions.
fn shrink<T: Copy + PartialEq>(
    run: &mut Run,
    suspects: &[T],
    puzzle_of: impl Fn(&[T]) -> Puzzle,
) -> Result<(Vec<T>, bool), Stop> {
    let mut rest = suspects.to_vec();
    let mut groups: Vec<_> = suspects.chunks(suspects.len().div_ceil(8).max(1)).collect();
    let mut is_minimal = true;
    while let Some(group) = groups.pop() {
        if is_spent(&run.budget) {
            return Ok((rest, false));
        }
        let fewer: Vec<_> = rest.iter().copied().filter(|it| !group.contains(it)).collect();
        let puzzle = puzzle_of(&fewer);
        match ask(run, &puzzle, |run| Ok(run.first(&puzzle)?.is_some()))? {
            Some(false) => rest = fewer,
            _ if group.len() > 1 => groups.extend(group.chunks(group.len().div_ceil(2))),
            Some(true) => {}
            None => is_minimal = false,
        }
    }
    Ok((rest, is_minimal))
}
