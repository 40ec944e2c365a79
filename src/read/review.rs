//! The last look at each record, from whichever container, once nothing more can be added to it.

use std::collections::{HashSet, VecDeque};

use super::HintKind;
use super::content::{is_full, keeps};
use super::error::Remedy;
use super::{ParseError, Parsed, played, unread};
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;

/// Takes out of the first `count` of `entries` each solution of the puzzle before it, and stores it
/// with that puzzle. `earlier` is the last puzzle that has left the queue, and is kept up to date.
pub(super) fn join_solutions(
    entries: &mut VecDeque<Parsed>,
    count: usize,
    earlier: &mut Option<Puzzle>,
) {
    let entries_in_order = entries.make_contiguous();
    let mut kept = 0_usize;
    for at in 0..count {
        let (before, rest) = entries_in_order.split_at_mut(at);
        let is_joined = match (&rest[0], before[..kept].last_mut()) {
            (Ok(grid), _) if !is_full(grid.puzzle.givens()) => false,
            (Ok(grid), Some(Ok(record))) => store_solution(grid, record),
            (Ok(grid), None) => earlier
                .as_ref()
                .is_some_and(|puzzle| solves(grid, puzzle) && !has_other_rules(grid, puzzle)),
            _ => false,
        };
        if !is_joined {
            if kept < at {
                entries_in_order.swap(kept, at);
            }
            kept += 1;
        }
    }
    if let Some(last) = entries_in_order[..kept].last() {
        *earlier = last.as_ref().ok().map(|record| record.puzzle.clone());
    }
    entries.drain(kept..count);
}

/// Any full grid would fit an empty one, so that has a solution beside it only if it has rules.
fn solves(grid: &Record, puzzle: &Puzzle) -> bool {
    let givens = puzzle.givens();
    !is_full(givens)
        && keeps(grid.puzzle.givens(), givens)
        && (givens.filled().next().is_some() || !puzzle.is_classic())
        && !grid.extras.as_ref().is_some_and(|extras| extras.is_called_puzzle)
}

fn has_other_rules(grid: &Record, puzzle: &Puzzle) -> bool {
    grid.has_own_rules() && !grid.puzzle.rules().iter().eq(puzzle.rules().iter())
}

/// Says whether `grid` solves `record`. If so, the rules and remarks below it are the puzzle's.
pub(super) fn store_solution(grid: &Record, record: &mut Record) -> bool {
    if !solves(grid, &record.puzzle) {
        return false;
    }
    if has_other_rules(grid, &record.puzzle) {
        if record.has_own_rules() || record.set_rules(grid.puzzle.rules().clone()).is_err() {
            return false;
        }
        record.rules_hinted = false;
    }
    grid.unread().iter().for_each(|part| unread::note(record, part.clone()));
    record.extras_mut().stored_solution.get_or_insert_with(|| grid.puzzle.givens().clone());
    true
}

/// Settles what is unread in `record`, or else says why the record is bad after all. Its grids
/// must have the `side` that was stated.
#[inline]
pub(super) fn check(record: &mut Record, side: Option<usize>) -> Result<(), Box<ParseError>> {
    let (shape, line) = (record.puzzle.shape(), record.line);
    if let Some(side) = side.filter(|&side| [shape.grid_rows(), shape.grid_columns()] != [side; 2])
    {
        let cause = format!("this is {}", shape.in_words());
        let remedy = Remedy::CheckSize(HintKind::Size, side);
        return Err(ParseError::new(line, 1, cause, "").with_remedy(remedy));
    }
    if record.box_guessed && shape.box_rows() != shape.box_columns() {
        check_boxes(record)?;
    }
    if record.extras.is_none() {
        return Ok(());
    }
    unread::review(record);
    match record.extras.as_mut().and_then(|extras| extras.player_state.as_mut()) {
        Some(state) => played::add_givens(&mut state.placed, &record.puzzle, &record.symbols)
            .map_err(|cause| ParseError::new(line, 1, cause, "")),
        None => Ok(()),
    }
}

/// Givens that clash only in the guessed boxes may be a slip, or may be meant for upright boxes.
fn check_boxes(record: &Record) -> Result<(), Box<ParseError>> {
    let (givens, shape) = (record.puzzle.givens(), record.puzzle.shape());
    if !shape.has_boxes() || fit_boxes(givens, shape) || !fit_boxes(givens, shape.turned()) {
        return Ok(());
    }
    let cause =
        format!("the givens clash in boxes of {shape}, but fit boxes of {}", shape.turned());
    Err(ParseError::new(record.line, 1, cause, "").with_remedy(Remedy::NameBoxes))
}

fn fit_boxes(givens: &Grid, shape: Shape) -> bool {
    let mut seen = HashSet::new();
    givens.filled().all(|given| seen.insert((shape.box_of(given.cell), given.digit)))
}
