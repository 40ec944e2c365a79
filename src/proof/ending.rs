//! Checks what a proof says beside its steps: the status, and the fields that go with it.

use super::checker::Checker;
use super::fault::Fault;
use super::stated::{Claim, Proof};
use crate::base::budget::Stop;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, DigitSet, Marks};
use crate::logic::explain::Mistake;
use crate::solve::{Run, Verdict, typos};

/// `checker` has taken every step of `proof`.
pub(super) fn first_fault(
    proof: &Proof,
    checker: &Checker,
    run: &mut Run,
) -> Result<Option<Fault>, Stop> {
    if let Some(denial) = denial(proof, checker, run)? {
        return Ok(Some(Fault::Status(denial)));
    }
    if proof.solution.as_ref().is_some_and(|stated| checker.solution() != Some(stated)) {
        return Ok(Some(Fault::Field("solution")));
    }
    if proof.remaining.as_ref().is_some_and(|stated| checker.remaining() != *stated) {
        return Ok(Some(Fault::Field("remaining")));
    }
    if let Some(mistakes) = &proof.mistakes
        && !are_the_mistakes(mistakes, proof, run)?
    {
        return Ok(Some(Fault::Mistakes));
    }
    if let Some(stated) = &proof.typos {
        let mut stated = stated.clone();
        stated.cold_sort();
        if proof.claim != Claim::NoSolution || stated != typos(&proof.puzzle, run)? {
            return Ok(Some(Fault::Typos));
        }
    }
    Ok(None)
}

/// What is so, although the status says otherwise. A claim about solutions that no step proves is
/// checked by search.
fn denial(proof: &Proof, checker: &Checker, run: &mut Run) -> Result<Option<&'static str>, Stop> {
    const CONTRADICTORY: &str = "the position is a contradiction";
    let Proof { puzzle, start, steps, .. } = proof;
    let (is_resumed, is_solved) = (start != puzzle, checker.solution().is_some());
    Ok(Some(match proof.claim {
        Claim::Solved if !is_solved => "the steps do not solve the puzzle",
        Claim::NoSolution
            if (is_resumed || !checker.is_contradictory()) && run.first(puzzle)?.is_some() =>
        {
            "there is a solution"
        }
        Claim::Mistake if run.first(start)?.is_some() || run.first(puzzle)?.is_none() => {
            "the player has made no mistake"
        }
        Claim::Solved | Claim::NoSolution | Claim::Mistake => return Ok(None),

        Claim::Multiple if run.verdict(puzzle)? != Verdict::Multiple => {
            "there are not several solutions"
        }
        // The time can run out, or a question have its answer, before the grid is looked at.
        Claim::Timeout if steps.is_empty() => return Ok(None),
        Claim::Partial if steps.is_empty() && !is_resumed => return Ok(None),
        _ if checker.is_contradictory() => CONTRADICTORY,
        // The step that was asked for can be the one that fills the grid.
        Claim::Partial if is_solved && (steps.len() < 2 || checker.last_step_needs_previous()) => {
            return Ok(None);
        }
        // That step may have lifted the last of the fog, and the checker knows only those since.
        Claim::Partial if is_solved && puzzle.rules().has_fog() => return Ok(None),
        _ if is_solved => "the grid is solved",
        Claim::Stuck if checker.has_empty_item() => CONTRADICTORY,
        Claim::Stuck if checker.has_single_like(steps) => {
            "a single is left, of a kind that the steps use"
        }
        _ if is_resumed && run.first(start)?.is_none() => {
            "the player's digits and marks have no solution"
        }
        Claim::Partial | Claim::Stuck | Claim::Multiple | Claim::Timeout => return Ok(None),
    }))
}

/// Whether the player's other entries have a solution, and none with any one of `mistakes`.
fn are_the_mistakes(mistakes: &[Mistake], proof: &Proof, run: &mut Run) -> Result<bool, Stop> {
    let Proof { puzzle, start, .. } = proof;
    if proof.claim != Claim::Mistake {
        return Ok(mistakes.is_empty());
    }
    let (placed, marks, own) = (start.givens(), start.candidates(), puzzle.candidates());
    // To strike out a digit that a cell sees is no second mistake, even if that digit is wrong.
    let entry = |cell: Cell| {
        let seen = || start.model().peers(cell).iter().filter_map(|&peer| placed[peer]).collect();
        own[cell] & placed[cell].map_or_else(|| marks[cell] | seen(), DigitSet::of)
    };
    let mut others = Marks::from_fn(puzzle.shape(), entry);
    for &mistake in mistakes {
        let (cell, digit) = match mistake {
            Mistake::WrongDigit(wrong) => (wrong.cell, Some(wrong.digit)),
            Mistake::MissingCandidate(cell) => (cell, None),
        };
        // This also catches a given, and a cell that is named twice.
        if placed[cell] != digit || others[cell] == own[cell] {
            return Ok(false);
        }
        *others.at_mut(cell) = own[cell];
    }
    for cell in mistakes.iter().map(|mistake| mistake.cell()) {
        let mut with_mistake = others.clone();
        *with_mistake.at_mut(cell) = entry(cell);
        if run.first(&puzzle.with_marks(with_mistake))?.is_some() {
            return Ok(false);
        }
    }
    Ok(run.first(&puzzle.with_marks(others))?.is_some())
}
