//! Runs a ladder of techniques from a puzzle, or from where a player has come to.
//!
//! A solver is asked how many solutions there are, where a player went wrong, and when no step can
//! be left. It has no part in finding a step.

mod effort;
mod explanation;
mod hint;
mod mistakes;
mod query;
mod relevant;
#[cfg(test)]
mod tests;
mod true_candidates;

use std::time::Duration;

use effort::search_limit;
pub use explanation::{Explanation, Goal, Outcome};
pub use mistakes::Mistake;
pub use query::{CandidateQuery, QueryError};
use true_candidates::TrueCandidates;

use crate::grid::{Candidate, Puzzle};
use crate::limits;
use crate::logic::{Ladder, Position, Proved, Purpose, Reasoner};
use crate::proof;
use crate::record::PlayerState;
use crate::search::{Cancel, Stop};
use crate::solve::{Run, Solver, Verdict};
use crate::step::Step;

/// Solves puzzles by logic alone, and keeps the steps.
///
/// ```
/// use xsolve::{Explainer, Outcome, Puzzle, Technique};
///
/// let puzzle: Puzzle =
///     ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1.....".parse()?;
/// let explanation = Explainer::new().explain(&puzzle);
/// assert_eq!(explanation.outcome(), Outcome::Solved);
/// assert!(explanation.steps().iter().any(|step| step.technique() == Technique::MultiColouring));
/// assert!(explanation.to_string().contains("3b is false"));
///
/// let basics = Explainer::new().techniques("basics".parse()?);
/// assert_eq!(basics.explain(&puzzle).outcome(), Outcome::Stuck);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    ladder: Ladder,
    goal: Goal,
    solver: Solver,
    with_matrix: bool,
}

impl Explainer {
    /// An explainer that climbs the default ladder to the solution, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses only the techniques of `ladder`.
    #[must_use]
    pub fn techniques(self, ladder: Ladder) -> Self {
        Self { ladder, ..self }
    }

    /// Explains only as much as `goal` asks.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Gives each call this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solver: self.solver.timeout(timeout), ..self }
    }

    /// Lets `cancel` stop each call.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { solver: self.solver.cancel(cancel), ..self }
    }

    /// Whether each colouring step also shows the whole colour map, and the implication matrix
    /// before and after closure.
    #[must_use]
    pub fn matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// Counts solutions with `solver`, whose time limit and cancellation replace its own.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The steps from `puzzle` towards the goal. If it is stopped, the steps so far are kept.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        self.resume(puzzle, None, None).0
    }

    /// The steps from a player's `game`, or else the mistakes in that, with the searching that
    /// they took. A `goal` takes the place of its own.
    pub(crate) fn resume(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
        goal: Option<Goal>,
    ) -> (Explanation, Run) {
        let goal = goal.unwrap_or(self.goal);
        self.resume_with(puzzle, game, goal, |explanation, run| self.climb(explanation, run))
    }

    /// Counts the solutions and checks the `game`. Unless that has a mistake, `climb` finds the steps.
    fn resume_with(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
        goal: Goal,
        climb: impl FnOnce(&mut Explanation, &mut Run) -> Result<Outcome, Stop>,
    ) -> (Explanation, Run) {
        let mut run = self.solver.start();
        let mut explanation = Explanation::new(puzzle, self.ladder, goal);
        explanation.outcome = Self::count_and_climb(&mut explanation, game, &mut run, climb)
            .unwrap_or_else(Outcome::Stopped);
        if explanation.outcome == Outcome::NoSolution && explanation.mistakes.is_empty() {
            // The outcome stands even if the time runs out here.
            let typos = run.within(limits::TYPOS, |run| proof::typos(puzzle, run));
            explanation.typos = typos.ok().flatten();
        }
        (explanation, run)
    }

    fn count_and_climb(
        explanation: &mut Explanation,
        game: Option<&PlayerState>,
        run: &mut Run,
        climb: impl FnOnce(&mut Explanation, &mut Run) -> Result<Outcome, Stop>,
    ) -> Result<Outcome, Stop> {
        let puzzle = &explanation.puzzle;
        explanation.verdict =
            run.within(search_limit(puzzle.shape()), |run| run.verdict(puzzle))?;
        // If the puzzle itself has no solution, the proof of that should not lean on the player.
        if let Some(game) = game
            && let Some(solution) = run.first(puzzle)?
        {
            explanation.start = mistakes::position_of(puzzle, game);
            explanation.mistakes = mistakes::find(puzzle, game, solution, run)?;
            if !explanation.mistakes.is_empty() {
                return Ok(Outcome::NoSolution);
            }
        }
        climb(explanation, run)
    }

    /// A reasoner at the start of `explanation`, whose solutions have been counted.
    fn reasoner(&self, explanation: &Explanation, purpose: Purpose) -> Reasoner {
        let proved = match explanation.verdict {
            Some(Verdict::Unique) => Proved::OneSolution,
            Some(Verdict::NoSolution) => Proved::NoSolution,
            Some(Verdict::Multiple) | None => Proved::Neither,
        };
        Reasoner::new(&explanation.start, self.ladder, purpose, proved)
            .within(&explanation.puzzle)
            .with_matrix(self.with_matrix)
    }

    fn climb(&self, explanation: &mut Explanation, run: &mut Run) -> Result<Outcome, Stop> {
        let mut reasoner = self.reasoner(explanation, self.ladder.purpose());
        let Explanation { start, goal, verdict, steps, is_exhausted, .. } = explanation;
        // Anything follows from a puzzle with no solution, so a hint would mislead.
        if *verdict == Some(Verdict::NoSolution) && *goal != Goal::Solution {
            steps.extend(reasoner.next_step(&mut run.budget)?.filter(Step::is_contradiction));
            return Ok(Outcome::NoSolution);
        }
        let mut true_candidates = TrueCandidates::NotSought;
        loop {
            if let Goal::Why(candidate) = *goal
                && !is_open(reasoner.position(), candidate)
            {
                relevant::keep_for_last(start, steps);
                return Ok(Outcome::Partial);
            }
            // A full grid needs no more time.
            if !steps.is_empty() && reasoner.position().is_solved() {
                break;
            }
            if *verdict == Some(Verdict::Multiple)
                && true_candidates.are_all_that_is_left(start, reasoner.position(), run)?
            {
                *is_exhausted = true;
                break;
            }
            let Some(step) = reasoner.next_step(&mut run.budget)? else { break };
            let is_contradiction = step.is_contradiction();
            steps.push(step);
            if is_contradiction {
                relevant::keep_for_last(start, steps);
                return Ok(Outcome::NoSolution);
            }
            if *goal == Goal::Next {
                return Ok(Outcome::Partial);
            }
        }
        Ok(match verdict {
            Some(Verdict::NoSolution) => Outcome::NoSolution,
            _ if reasoner.position().is_solved() => Outcome::Solved,
            Some(Verdict::Multiple) => Outcome::Multiple,
            _ => Outcome::Stuck,
        })
    }
}

/// Whether `candidate` is in the grid, and neither placed nor ruled out.
fn is_open(position: &Position, Candidate { cell, digit }: Candidate) -> bool {
    position.shape().cell(cell.row(), cell.column()).is_some()
        && position.placed()[cell].is_none()
        && position.marks()[cell].contains(digit)
}
