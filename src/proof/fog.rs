//! Checks the steps of a puzzle with fog, each against only the clues that are lit before it.

use std::collections::HashSet;

use super::checker::Checker;
use super::ending;
use super::fault::{Fault, Flaw};
use super::stated::Proof;
use crate::base::budget::Stop;
use crate::grid::Cell;
use crate::puzzle::rules::Darkness;
use crate::puzzle::{Puzzle, RuleNumber};
use crate::solve::Run;

/// Replays `proof` with a new checker each time that the fog lifts.
pub(super) fn first_fault(proof: &Proof, run: &mut Run) -> Result<Option<Fault>, Stop> {
    let Proof { puzzle, start, symbols, .. } = proof;
    let is_entered = |&cell: &Cell| start.givens()[cell] != puzzle.givens()[cell];
    let mut entered = HashSet::from_iter(puzzle.shape().cells().filter(is_entered));
    let (mut placed, mut marks) = (start.givens().clone(), start.bare_marks());
    let mut steps = proof.steps.iter().enumerate();
    loop {
        let darkness = darkness_after(puzzle, &entered);
        let seen = puzzle.seen_through(&darkness, &placed, &marks);
        let known = if darkness.is_empty() { puzzle } else { &seen };
        let mut checker = Checker::new(known, &seen, symbols, proof.may_be_excerpt());
        loop {
            let Some((position, step)) = steps.next() else {
                return ending::first_fault(proof, &checker, run);
            };
            let is_unlit = |rule: &&RuleNumber| {
                let rules = puzzle.rules().iter().zip(seen.rules().iter());
                rules.skip(rule.index()).take(1).any(|(own, seen)| seen.is_fog() && !own.is_fog())
            };
            let assumes_uniqueness = !step.pattern.is_empty() || step.symmetry.is_some();
            let flaw = match step.rules.iter().find(is_unlit) {
                Some(&rule) => Some(Flaw::UnlitRule(rule)),
                None if !darkness.is_empty() && assumes_uniqueness => Some(Flaw::PatternUnderFog),
                None => checker.take(step, run)?,
            };
            if let Some(flaw) = flaw {
                return Ok(Some(Fault::Step(position, flaw)));
            }
            for it in &step.placements {
                placed.set(it.cell, Some(it.digit));
                entered.insert(it.cell);
            }
            // A new checker would forget a contradiction.
            if !step.placements.is_empty()
                && !checker.is_contradictory()
                && darkness_after(puzzle, &entered) != darkness
            {
                marks = checker.remaining();
                break;
            }
        }
    }
}

/// The cells that no `fog` rule names, and that are in no 3×3 square round an `entered` cell.
fn darkness_after(puzzle: &Puzzle, entered: &HashSet<Cell>) -> Darkness {
    let shape = puzzle.shape();
    let fogs = puzzle.rules().iter().filter(|rule| rule.is_fog());
    let mut lit: HashSet<Cell> = fogs.flat_map(|fog| fog.cells()).copied().collect();
    for cell in entered {
        for row in cell.row().saturating_sub(1)..=cell.row() + 1 {
            let columns = cell.column().saturating_sub(1)..=cell.column() + 1;
            lit.extend(columns.filter_map(|column| shape.cell(row, column)));
        }
    }
    shape.cells().filter(|cell| !lit.contains(cell)).collect()
}
