//! Where a puzzle with several solutions is open.

use std::collections::BTreeSet;

use super::allowance::{Allowance, SECOND};
use crate::grid::{Cell, DigitSet, Grid, Puzzle};
use crate::search::Stop;
use crate::solve::Run;

/// How many solutions are compared in the search for a small swap.
const COMPARED: usize = 200;

pub(crate) struct Ambiguity {
    /// The cells that do not hold the same digit in every solution.
    pub open: Vec<Cell>,
    /// Cells in which two solutions differ, while they agree everywhere else.
    pub swap: Vec<Cell>,
    /// Whether `open` is proved to hold all such cells.
    pub is_complete: bool,
}

impl Ambiguity {
    /// There is none unless `puzzle` has several solutions.
    pub fn of(run: &mut Run, puzzle: &Puzzle) -> Result<Option<Self>, Stop> {
        let mut found = run.solutions(puzzle, 2)?;
        if found.len() < 2 {
            return Ok(None);
        }
        let allowance = &mut Allowance::new(run, puzzle.shape(), 4 * SECOND);
        found = allowance.ask(|run| run.solutions(puzzle, COMPARED))?.unwrap_or(found);
        let known = found[0].clone();
        let mut open: BTreeSet<_> =
            found.iter().flat_map(|other| differences(&known, other)).collect();
        let mut is_complete = true;
        for cell in puzzle.shape().cells().filter(|&cell| puzzle.givens()[cell].is_none()) {
            if open.contains(&cell) {
                continue;
            }
            match allowance.ask(|run| run.second_solution(puzzle, &known, &[cell]))? {
                Some(Some(rival)) => {
                    open.extend(differences(&known, &rival));
                    found.push(rival);
                }
                Some(None) => {}
                None => is_complete = false,
            }
        }

        let (one, other) = closest_pair(&found[..found.len().min(2 * COMPARED)]);
        let allowance = &mut Allowance::new(run, puzzle.shape(), SECOND);
        let swap = shrink(allowance, puzzle, one, differences(one, other))?;
        Ok(Some(Self { open: open.into_iter().collect(), swap, is_complete }))
    }
}

fn closest_pair(solutions: &[Grid]) -> (&Grid, &Grid) {
    let distance = |(one, other): &(&Grid, &Grid)| {
        one.digits().iter().zip(other.digits()).filter(|(one, other)| one != other).count()
    };
    let with_earlier = |(at, one)| solutions[..at].iter().map(move |other| (one, other));
    let pairs = solutions.iter().enumerate().flat_map(with_earlier);
    pairs.min_by_key(distance).expect("there are several solutions")
}

fn differences(one: &Grid, other: &Grid) -> Vec<Cell> {
    one.shape().cells().filter(|&cell| one[cell] != other[cell]).collect()
}

/// A part of `swap` in which `known` can still be rearranged, with no cell to spare.
fn shrink(
    allowance: &mut Allowance,
    puzzle: &Puzzle,
    known: &Grid,
    mut swap: Vec<Cell>,
) -> Result<Vec<Cell>, Stop> {
    let candidates = puzzle.candidates();
    for pinned in swap.clone() {
        if allowance.is_spent() || swap.binary_search(&pinned).is_err() {
            continue;
        }
        let mut narrowed = candidates.clone();
        for cell in puzzle.shape().cells() {
            if cell == pinned || swap.binary_search(&cell).is_err() {
                *narrowed.at_mut(cell) = DigitSet::from_iter(known[cell]);
            }
        }
        let found = allowance.ask(|run| run.solutions(&narrowed.into(), 2))?;
        if let Some(rival) = found.iter().flatten().find(|&solution| solution != known) {
            swap = differences(known, rival);
        }
    }
    Ok(swap)
}
