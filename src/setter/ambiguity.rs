//! Where a puzzle with several solutions is open.

use super::question::{ask, is_spent};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::{Cell, DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::{Run, TrueCandidates};

/// How many solutions are compared in the search for a small swap.
const COMPARED: usize = 200;

#[derive(Clone, Debug)]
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
        let mut candidates = TrueCandidates::new(puzzle);
        let is_complete = run
            .within(limits::OPEN_CELLS, |run| {
                find_open_cells(run, puzzle, &mut found, &mut candidates)
            })?
            .unwrap_or(false);
        let (one, other) = closest_pair(&found[..found.len().min(2 * COMPARED)]);
        let mut swap = differences(one, other);
        run.within(limits::SWAP, |run| shrink(run, puzzle, one, &mut swap))?;
        let open = puzzle.shape().cells().filter(|&cell| candidates.seen()[cell].len() > 1);
        Ok(Some(Self { open: open.collect(), swap, is_complete }))
    }
}

/// Adds solutions to `found` and to `candidates`. Returns whether every cell in which they all agree
/// is proved to be the same in all solutions.
fn find_open_cells(
    run: &mut Run,
    puzzle: &Puzzle,
    found: &mut Vec<Grid>,
    candidates: &mut TrueCandidates,
) -> Result<bool, Stop> {
    if let Some(more) = ask(run, puzzle, |run| run.solutions(puzzle, COMPARED))? {
        *found = more;
    }
    found.iter().for_each(|solution| candidates.note(solution));
    let mut is_complete = true;
    for cell in puzzle.shape().cells() {
        if puzzle.givens()[cell].is_some() || candidates.seen()[cell].len() > 1 {
            continue;
        }
        match ask(run, puzzle, |run| candidates.seek(run, cell))? {
            Some(other) => found.extend(other),
            None => is_complete = false,
        }
    }
    Ok(is_complete)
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

/// Cuts `swap` down to a part in which `known` can still be rearranged, with no cell to spare.
fn shrink(run: &mut Run, puzzle: &Puzzle, known: &Grid, swap: &mut Vec<Cell>) -> Result<(), Stop> {
    let candidates = puzzle.candidates();
    for pinned in swap.clone() {
        if is_spent(&run.budget) || swap.binary_search(&pinned).is_err() {
            continue;
        }
        let mut narrowed = candidates.clone();
        for cell in puzzle.shape().cells() {
            if cell == pinned || swap.binary_search(&cell).is_err() {
                *narrowed.at_mut(cell) = DigitSet::from_iter(known[cell]);
            }
        }
        let found = ask(run, puzzle, |run| run.solutions(&puzzle.with_marks(narrowed), 2))?;
        if let Some(other) = found.iter().flatten().find(|&solution| solution != known) {
            *swap = differences(known, other);
        }
    }
    Ok(())
}
