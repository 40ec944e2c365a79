//! What a player can do next: the way to one more digit, or every step that is open.

use std::collections::HashMap;

use super::{Explainer, Explanation, Goal, Outcome, ascent, true_candidates};
use crate::base::budget::Stop;
use crate::logic::finders::shortest::{self, Strategy};
use crate::logic::finders::{Purpose, Reasoner};
use crate::logic::step::{Step, Technique};
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;
use crate::solve::{Run, Verdict};

impl Explainer {
    /// The fewest, simplest steps from a player's `game` to one more digit.
    pub(crate) fn next_digit(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
    ) -> (Explanation, Run) {
        self.advise(puzzle, game, |explanation, reasoner, run| {
            if explanation.is_under_fog {
                return self.next_digit_under_fog(explanation, run);
            }
            let Explanation { start, verdict, steps, .. } = explanation;
            // Nothing is shorter than a single, and most hints are one.
            steps.extend(reasoner.fork(Technique::is_single).next_step(&mut run.budget)?);
            if steps.is_empty()
                && !(*verdict == Some(Verdict::Multiple) && all_cells_vary(start, &reasoner, run)?)
            {
                let origin = reasoner.fork(|_| true);
                *steps = shortest::steps_to_next_digit(start, reasoner, &mut run.budget)?;
                match_short_solution(explanation, origin, run);
            }
            Ok(outcome(explanation))
        })
    }

    /// Each step that is open in a player's `game`, simplest first. None of them is taken.
    pub(crate) fn open_steps(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
    ) -> (Explanation, Vec<Step>, Run) {
        let mut open = Vec::new();
        let (explanation, run) = self.advise(puzzle, game, |explanation, mut reasoner, run| {
            open = under_simplest_names(reasoner.open_steps(&mut run.budget)?);
            if open.is_empty() && explanation.verdict == Some(Verdict::Unique) {
                // The ladder may work harder for its one step than a list does.
                open.extend(reasoner.next_step(&mut run.budget)?);
            }
            if open.is_empty() && explanation.is_under_fog {
                return self.stuck_under_fog(explanation, run);
            }
            Ok(if open.is_empty() { outcome(explanation) } else { Outcome::Partial })
        });
        (explanation, open, run)
    }

    /// Hands `advice` a reasoner at the player's position, unless there is nothing to advise: the
    /// grid is full, the player has gone wrong, or the puzzle has no solution.
    fn advise(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
        mut advice: impl FnMut(&mut Explanation, Reasoner, &mut Run) -> Result<Outcome, Stop>,
    ) -> (Explanation, Run) {
        self.resume_with(puzzle, game, Goal::Next, &mut |explanation, run| {
            let reasoner = self.reasoner(explanation, Purpose::Explain);
            if explanation.verdict == Some(Verdict::NoSolution) || reasoner.position().is_solved() {
                return self.climb(explanation, run);
            }
            advice(explanation, reasoner, run)
        })
    }
}

/// Gives `hint` the short solution's way to a digit, if its own is longer by any measure. A search
/// for a whole solution tries other steps, and so can happen on a better start. That search is
/// costly, so it is spared where one advanced step is enough, and under rules.
fn match_short_solution(hint: &mut Explanation, origin: Reasoner, run: &mut Run) {
    let lengths = |steps: &[Step]| {
        let advanced = steps.iter().filter(|step| !step.technique.is_basic());
        [advanced.clone().count(), advanced.map(|step| step.premises.len()).sum(), steps.len()]
    };
    let own @ [advanced, ..] = lengths(&hint.steps);
    let places = |step: &Step| !step.placements.is_empty();
    if advanced < 2
        || !hint.steps.iter().any(places)
        || Strategy::of(&hint.start) != Strategy::Routed
    {
        return;
    }
    let mut short =
        Explanation { goal: Goal::Solution, is_shortest: true, steps: Vec::new(), ..hint.clone() };
    // If the time runs out, the steps so far still hold.
    let _ = ascent::explain_briefly(&mut short, origin, run);
    let Some(last) = short.steps.iter().position(places) else { return };
    short.steps.truncate(last + 1);
    if own.into_iter().zip(lengths(&short.steps)).any(|(own, other)| own > other) {
        shortest::keep_for_last(&short.start, &mut short.steps);
        hint.steps = short.steps;
    }
}

/// Leaves out each of `steps`, which run from the simplest up, if a simpler technique draws all its
/// conclusions from no other premises.
fn under_simplest_names(steps: Vec<Step>) -> Vec<Step> {
    fn has_all<T: PartialEq>(whole: &[T], part: &[T]) -> bool {
        part.iter().all(|it| whole.contains(it))
    }
    let (mut kept, mut by_conclusion) = (Vec::<Step>::new(), HashMap::<_, Vec<usize>>::new());
    for step in steps {
        let says_as_much = |simpler: &Step| {
            simpler.technique != step.technique
                && has_all(&step.premises, &simpler.premises)
                && has_all(&step.rules, &simpler.rules)
                && has_all(step.pattern(), simpler.pattern())
                && has_all(&simpler.placements, &step.placements)
                && has_all(&simpler.eliminations, &step.eliminations)
        };
        let conclusions = || step.placements.iter().chain(&step.eliminations);
        let alike = conclusions().next().and_then(|first| by_conclusion.get(first));
        if !alike.is_some_and(|alike| alike.iter().any(|&at| says_as_much(&kept[at]))) {
            conclusions().for_each(|&it| by_conclusion.entry(it).or_default().push(kept.len()));
            kept.push(step);
        }
    }
    kept
}

/// How the steps of a hint end.
fn outcome(explanation: &Explanation) -> Outcome {
    match explanation.steps.last() {
        Some(last) if last.is_contradiction() => Outcome::NoSolution,
        _ if explanation.replay(|_, _| {}).is_solved() => Outcome::Solved,
        Some(last) if !last.placements.is_empty() => Outcome::Partial,
        _ if explanation.verdict == Some(Verdict::Multiple) => Outcome::Multiple,
        _ => Outcome::Stuck,
    }
}

/// Whether each open cell is known to differ between solutions. Then no step leads to a digit.
fn all_cells_vary(start: &Puzzle, reasoner: &Reasoner, run: &mut Run) -> Result<bool, Stop> {
    let (position, shape) = (reasoner.position(), start.shape());
    Ok(true_candidates::find(start, position.marks(), run)?.is_some_and(|found| {
        shape.cells().all(|cell| position.placed()[cell].is_some() || found[cell].len() > 1)
    }))
}
