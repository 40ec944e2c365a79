//! The paragraph that opens a long explanation: the way in, and the few steps that matter.

use std::cmp::Reverse;

use super::names::Names;
use crate::base::sort::ColdSort;
use crate::logic::explain::{Explanation, Goal, Outcome};
use crate::logic::step::{Finder, Step};
use crate::write::words::counted;

/// With fewer advanced steps than this, a reader sees the story at a glance.
const LONG: usize = 5;

/// How many steps are named for the digits that they free.
const MOST_PRODUCTIVE: usize = 2;

/// A step that matters, and the digits that are placed from it up to the next such step.
#[derive(Clone, Copy)]
struct KeyStep {
    index: usize,
    freed: usize,
}

/// The story of `explanation`, if that is long and sets out to solve the whole puzzle.
pub(super) fn of(explanation: &Explanation, names: Names) -> Option<String> {
    let Explanation { goal, outcome, steps, .. } = explanation;
    let advanced = steps.iter().filter(|step| !step.technique.is_basic());
    if *goal != Goal::Solution || *outcome == Outcome::NoSolution || advanced.count() < LONG {
        return None;
    }
    let keys = key_steps(steps);
    let mut sentences = vec![way_in(steps, &keys, names)];
    sentences.extend(highlights(steps, &keys));
    sentences.push(forcing_chains(steps));
    Some(sentences.join(" "))
}

/// The advanced steps. The routine ones of a variant count only if it has no others.
fn key_steps(steps: &[Step]) -> Vec<KeyStep> {
    let mut indices =
        Vec::from_iter((0..steps.len()).filter(|&at| !steps[at].technique.is_basic()));
    if steps.iter().any(|step| step.technique.is_notable()) {
        indices.retain(|&at| steps[at].technique.is_notable());
    }
    let ends = indices.iter().copied().skip(1).chain([steps.len()]);
    let key = |(&index, end)| KeyStep { index, freed: digits_in(&steps[index..end]) };
    indices.iter().zip(ends).map(key).collect()
}

fn digits_in(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.placements.len()).sum()
}

/// `22 (Swordfish)`.
fn cited(steps: &[Step], index: usize) -> String {
    format!("{} ({})", index + 1, steps[index].technique.title())
}

fn way_in(steps: &[Step], keys: &[KeyStep], names: Names) -> String {
    let first = keys[0].index;
    let opening = match digits_in(&steps[..first]) {
        0 => "The".to_owned(),
        easy => format!("After {}, the", counted(easy as u64, "easy digit")),
    };
    let placed = (first..steps.len()).find_map(|at| Some((at, *steps[at].placements.first()?)));
    let sequel = placed.map_or("No digit follows.".to_owned(), |(at, digit)| {
        let digit = names.candidate(digit);
        match keys[1..].iter().filter(|key| key.index <= at).count() {
            _ if at == first => format!("It places {digit}."),
            0 => format!("It leads to {digit} in step {}.", at + 1),
            more => {
                let more = counted(more as u64, "more advanced step");
                format!("With {more}, it leads to {digit} in step {}.", at + 1)
            }
        }
    });
    format!("{opening} way in is step {}. {sequel}", cited(steps, first))
}

/// A sentence for the hardest step and for each of the most productive, in their order.
fn highlights(steps: &[Step], keys: &[KeyStep]) -> Vec<String> {
    let mut ranked = keys.to_vec();
    ranked.cold_sort_by_key(|key| (Reverse(key.freed), key.index));
    let all_hardest = hardest(steps);
    let hardest = ranked.iter().map(|key| key.index).find(|index| all_hardest.contains(index));
    let productive = &ranked[..MOST_PRODUCTIVE.min(ranked.len())];
    let sentence = |&KeyStep { index, freed }: &KeyStep| {
        let (step, digits) = (cited(steps, index), counted(freed as u64, "digit"));
        match (Some(index) == hardest, freed) {
            (true, 0) => Some(format!("The hardest is step {step}.")),
            (true, _) => Some(format!("The hardest is step {step}, which frees {digits}.")),
            (false, 1..) if productive.iter().any(|key| key.index == index) => {
                Some(format!("Step {step} frees {digits}."))
            }
            (false, _) => None,
        }
    };
    keys.iter().filter_map(sentence).collect()
}

fn forcing_chains(steps: &[Step]) -> String {
    let mut forcing =
        (0..steps.len()).filter(|&at| steps[at].technique.finder() == Finder::Forcing);
    match (forcing.next(), forcing.count()) {
        (None, _) => "No step needs forcing chains.".to_owned(),
        (Some(only), 0) => format!("Only step {} uses forcing chains.", only + 1),
        (Some(first), more) => {
            format!("From step {} on, {} steps use forcing chains.", first + 1, more + 1)
        }
    }
}

/// The positions of the steps with the highest rating. If some step has no rating, they are the
/// longest steps of the technique that is tried last.
pub(super) fn hardest(steps: &[Step]) -> Vec<usize> {
    let deductions = || steps.iter().enumerate().filter(|(_, step)| !step.is_contradiction());
    let are_rated = deductions().all(|(_, step)| step.difficulty.is_some());
    let hardness = |step: &Step| {
        let unrated = (!are_rated).then(|| (step.technique.place(), step.premises.len()));
        (unrated, step.difficulty)
    };
    let most = deductions().map(|(_, step)| hardness(step)).max();
    deductions().filter(|(_, step)| Some(hardness(step)) == most).map(|(index, _)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Candidate, Cell, Item, Symbols};
    use crate::logic::explain::Explainer;
    use crate::logic::step::{Reason, Technique};
    use crate::puzzle::Puzzle;

    /// The story of steps with these techniques, each of which may place a digit.
    fn story(outline: &[(Technique, bool)]) -> Option<String> {
        let puzzle: Puzzle = "3.2..........1.3".parse().unwrap();
        let (mut explanation, cell) = (Explainer::new().explain(&puzzle), Cell::new(0, 1));
        let candidate = Candidate::new(cell, puzzle.shape().digits().first().unwrap());
        let step = |&(technique, places): &(Technique, bool)| {
            let mut step = Step::new(technique, Vec::new(), Reason::Single(Item::Cell(cell)));
            if places { &mut step.placements } else { &mut step.eliminations }.push(candidate);
            step
        };
        explanation.steps = outline.iter().map(step).collect();
        of(&explanation, Names::new(&puzzle, &Symbols::of_values(puzzle.shape())))
    }

    #[test]
    fn a_long_explanation_has_a_story_and_a_short_one_has_none() {
        let single = (Technique::HiddenSingle, true);
        let [bounds, fish, wing, nishio] =
            [Technique::Bounds, Technique::XWing, Technique::XyWing, Technique::Nishio]
                .map(|technique| (technique, false));
        let outline = [bounds, single, fish, wing, single, nishio, fish, single, single];
        assert_eq!(
            story(&outline).unwrap(),
            "After 1 easy digit, the way in is step 3 (X-Wing). With 1 more advanced step, it leads \
             to r1c2=1 in step 5. Step 4 (XY-Wing) frees 1 digit. The hardest is step 6 (Nishio). \
             Step 7 (X-Wing) frees 2 digits. Only step 6 uses forcing chains."
        );
        assert_eq!(story(&outline[1..]), None);
        assert_eq!(
            story(&[bounds; LONG]).unwrap(),
            "The way in is step 1 (Bounds). No digit follows. The hardest is step 1 (Bounds). No \
             step needs forcing chains."
        );
    }
}
