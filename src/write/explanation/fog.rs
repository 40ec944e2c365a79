//! What comes to light as the fog lifts, in words.

use super::names::Names;
use crate::logic::explain::Explanation;
use crate::logic::finders::Position;
use crate::puzzle::rules::Darkness;
use crate::puzzle::{Puzzle, Rule};
use crate::write::words::{and_list, counted};

/// A sentence for each rule of `puzzle`, or for as much of it as is lit at `position`.
pub(super) fn lit_rules(puzzle: &Puzzle, position: &Position) -> Vec<String> {
    match position.darkness() {
        Some(darkness) => clues(puzzle, darkness).iter().map(Rule::in_words).collect(),
        None => puzzle.rules().iter().map(Rule::in_words).collect(),
    }
}

/// The rules that are lit, and each lit piece of the others.
fn clues(puzzle: &Puzzle, darkness: &Darkness) -> Vec<Rule> {
    let pieces = |rule: &Rule| match rule.seen_through(darkness, puzzle.shape()) {
        Some(seen) if seen != *rule && !seen.inner().is_empty() => seen.inner().to_vec(),
        seen => Vec::from_iter(seen),
    };
    puzzle.rules().iter().flat_map(pieces).collect()
}

/// For each step, the clues that it brings to light, if it does. Without fog the list is empty.
pub(super) fn revelations(explanation: &Explanation, names: Names) -> Vec<Option<String>> {
    if !explanation.is_under_fog {
        return Vec::new();
    }
    let mut position = explanation.origin();
    let reveal = |step| {
        let before = position.darkness().cloned();
        position.apply(step);
        let after = position.darkness().cloned().unwrap_or_default();
        let before = before.filter(|before| *before != after)?;
        let (puzzle, known) = (&explanation.puzzle, clues(&explanation.puzzle, &before));
        let is_newly_lit = |cell| before.hides(cell) && !after.hides(cell);
        let givens = puzzle.givens().filled();
        let givens = givens.filter(|it| is_newly_lit(it.cell) && !step.placements.contains(it));
        let givens = Vec::from_iter(givens.map(|given| names.candidate(given)));
        let new = clues(puzzle, &after).into_iter().filter(|clue| !known.contains(clue));
        let elsewhere = names.shape.cells().filter(|&cell| !is_newly_lit(cell)).collect();
        let new = new.filter_map(|clue| match clue.marks_each_cell() {
            true => clue.seen_through(&elsewhere, names.shape),
            false => Some(clue),
        });
        let mut sentences = Vec::from_iter(new.map(|clue| clue.in_words()));
        if !givens.is_empty() {
            let verb = if givens.len() == 1 { "is" } else { "are" };
            sentences.insert(0, format!("{} {verb} given.", and_list(&givens)));
        }
        sentences.extend(after.is_empty().then(|| "No fog is left.".to_owned()));
        (!sentences.is_empty()).then(|| format!("The fog lifts: {}", sentences.join(" ")))
    };
    explanation.steps.iter().map(reveal).collect()
}

/// Why the steps are stuck at `end`, if there is still fog there.
pub(super) fn stuck(explanation: &Explanation, end: &Position) -> Option<String> {
    let steps = counted(explanation.steps.len() as u64, "step");
    let cells = counted(end.darkness()?.cells().len() as u64, "cell");
    let verdict = match explanation.is_stuck_by_fog {
        true => "The hidden clues would let them go on, so by these techniques the fog is unfair.",
        false => "The hidden clues would not help them either.",
    };
    Some(format!(
        "Stuck after {steps}, with {cells} under fog: the techniques find no more in the clues that \
         are lit. {verdict}"
    ))
}
