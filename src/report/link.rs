//! What a link says beside its puzzle: the solution, against which SudokuPad checks a player's
//! grid, and the setter's wording if that still holds.

use super::settings::Settings;
use crate::base::engine::Engine;
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::record::Record;
use crate::puzzle::{Puzzle, Rule};
use crate::write::fpuzzles;

pub(crate) const OUTDATED_WORDING: &str =
    "the setter's wording is left out, since a kind of rule that it was written for has gone";

/// The record from which the link to `puzzle` is written, and what its setter should be told.
/// The puzzle is that of `draft`, or was made from that.
#[cold]
pub(crate) fn prepare(
    draft: &Record,
    puzzle: &Puzzle,
    settings: &Settings,
) -> (Record, Vec<&'static str>) {
    let mut record = draft.revised(puzzle);
    // The wording may go, but the solution must allow for any rule that only the wording stated.
    let (solution, warning) = solution(&record, settings);
    let mut notes = Vec::from_iter(warning);
    if solution.is_none() && has_fog(&record) {
        notes.push("without a solution, SudokuPad cannot tell which digits should clear the fog");
    }
    record.extras_mut().stored_solution = solution;
    let covered = record.extras_mut().wording_covers.clone();
    record.drop_outdated_wording(covered.iter());
    if record.wording() != draft.wording() {
        notes.push(OUTDATED_WORDING);
    } else if record.wording().is_some() && record.is_altered {
        notes.push("the puzzle has changed, so check that the setter's wording still fits it");
    }
    (record, notes)
}

fn has_fog(record: &Record) -> bool {
    record.puzzle().rules().iter().any(Rule::is_fog)
        || record.extras.as_deref().is_some_and(fpuzzles::has_unstated_fog)
}

fn solution(record: &Record, settings: &Settings) -> (Option<Grid>, Option<&'static str>) {
    let givens = record.puzzle().givens();
    let keeps_givens = |grid: &&Grid| givens.filled().all(|it| grid[it.cell] == Some(it.digit));
    let stored = record.stored_solution().filter(keeps_givens);
    let fitting = stored.filter(|stored| record.is_solved_by(stored));
    // The setter knew the rules that were not read, and those may change what a sign means.
    if stored.is_some() && !record.unread().is_empty() {
        let warning = "the link keeps the setter's solution, which breaks the rules that were read";
        return (stored.cloned(), fitting.is_none().then_some(warning));
    }
    let solver = settings.solver.clone().engine(Engine::Auto);
    let mut run = solver.start_or_time(Some(limits::LINK_SOLUTION));
    let warning = match run.solutions(record.puzzle(), 2).as_deref() {
        // Editors leave the solution of an earlier draft in a link.
        Ok([only]) => {
            let is_replaced = record.stored_solution().is_some_and(|stored| stored != only);
            let warning = "the stored solution does not fit, so the link has the puzzle's only one";
            return (Some(only.clone()), is_replaced.then_some(warning));
        }
        Ok([]) => "the link has no solution check, since the puzzle has no solution",
        Ok(_) if fitting.is_some() && has_fog(record) => {
            let warning =
                "the puzzle has several solutions; the link keeps the stored one for its fog";
            return (fitting.cloned(), Some(warning));
        }
        Ok(_) => "the link has no solution check, since the puzzle has several solutions",
        Err(_) if fitting.is_some() => {
            let warning = "the link keeps the stored solution; the time ran out before it was \
                           proved to be the only one";
            return (fitting.cloned(), Some(warning));
        }
        Err(_) => {
            "the link has no solution check, since the time ran out; allow more with --timeout"
        }
    };
    (None, Some(warning))
}
