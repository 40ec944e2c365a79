//! Runs a ladder of techniques from a puzzle, or from where a player has come to.
//!
//! A solver is asked how many solutions there are, where a player went wrong, and when no step can
//! be left. It has no part in finding a step.

mod ascent;
mod explanation;
mod fog;
mod hint;
mod mistakes;
mod query;
#[cfg(test)]
mod tests;
mod true_candidates;

pub use explanation::{Explanation, Goal, Outcome};
pub use mistakes::Mistake;
pub use query::{GoalQuery, QueryError};
use true_candidates::search_limit;

use crate::base::budget::Stop;
use crate::base::limits;
use crate::logic::finders::{Ladder, Position, Proved, Purpose, Reasoner};
use crate::logic::step::Step;
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;
use crate::solve::typos;
use crate::solve::{Run, Solver, Verdict};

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
    ladder: Option<Ladder>,
    is_shortest: bool,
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
        Self { ladder: Some(ladder), ..self }
    }

    /// Whether to search for a solution with few and short advanced steps, in place of taking the
    /// simplest step each time. That search uses [all techniques](Ladder::all), unless others are
    /// chosen, and keeps no [matrix](Self::matrix).
    #[must_use]
    pub fn shortest(self, is_shortest: bool) -> Self {
        Self { is_shortest, ..self }
    }

    /// Explains only as much as `goal` asks.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether each colouring step also shows the whole colour map, and the implication matrix
    /// before and after closure.
    #[must_use]
    pub fn matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// Counts solutions with `solver`, whose time limit and cancellation also apply to the steps.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The steps from `puzzle` towards the goal. If it is stopped, the steps so far are kept.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        self.resume(puzzle, None, None).0
    }

    /// The steps from a player's `game`, or else the mistakes in it, and the run that records
    /// their cost. `goal`, if given, replaces the explainer's own.
    pub(crate) fn resume(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
        goal: Option<Goal>,
    ) -> (Explanation, Run) {
        let goal = goal.unwrap_or(self.goal);
        self.resume_with(puzzle, game, goal, &mut |explanation, run| self.climb(explanation, run))
    }

    /// Counts the solutions and checks the `game`. Unless that has a mistake, `climb` finds the steps.
    fn resume_with(
        &self,
        puzzle: &Puzzle,
        game: Option<&PlayerState>,
        goal: Goal,
        climb: &mut dyn FnMut(&mut Explanation, &mut Run) -> Result<Outcome, Stop>,
    ) -> (Explanation, Run) {
        let mut run = self.solver.start();
        let usual = if self.is_shortest { Ladder::all } else { Ladder::default };
        let mut explanation = Explanation::new(puzzle, self.ladder.unwrap_or_else(usual), goal);
        explanation.is_shortest = self.is_shortest;
        explanation.outcome = Self::count_and_climb(&mut explanation, game, &mut run, climb)
            .unwrap_or_else(Outcome::Stopped);
        if explanation.outcome == Outcome::NoSolution && explanation.mistakes.is_empty() {
            // The outcome stands even if the time runs out here.
            let typos = run.within(limits::TYPOS, |run| typos(puzzle, run));
            explanation.typos = typos.ok().flatten();
        }
        (explanation, run)
    }

    fn count_and_climb(
        explanation: &mut Explanation,
        game: Option<&PlayerState>,
        run: &mut Run,
        climb: &mut dyn FnMut(&mut Explanation, &mut Run) -> Result<Outcome, Stop>,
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
                explanation.is_under_fog = false;
                return Ok(Outcome::NoSolution);
            }
        }
        // Only a right digit lifts the fog, and with no solution no digit is right.
        explanation.is_under_fog &= explanation.verdict != Some(Verdict::NoSolution);
        let mut outcome = climb(explanation, run)?;
        if explanation.is_under_fog && fog::shows_no_solution(explanation, outcome) {
            (explanation.verdict, explanation.is_under_fog) = (Some(Verdict::NoSolution), false);
            explanation.steps.clear();
            outcome = climb(explanation, run)?;
        }
        // Where the count gave up, the steps can fill the grid against a rule that they do not use.
        let rules = explanation.puzzle.rules();
        if outcome == Outcome::Solved
            && !rules.constraints().is_empty()
            && !rules.hold(explanation.replay(|_, _| {}).placed())
        {
            explanation.verdict = Some(Verdict::NoSolution);
            return Ok(Outcome::NoSolution);
        }
        Ok(outcome)
    }

    /// A reasoner at the start of `explanation`, whose solutions have been counted.
    fn reasoner(&self, explanation: &Explanation, purpose: Purpose) -> Reasoner {
        let origin = explanation.is_under_fog.then(|| explanation.origin());
        self.reasoner_at(origin.as_ref(), explanation, purpose)
    }

    /// A reasoner on what can be seen at a `position` under fog, or else at the start.
    fn reasoner_at(
        &self,
        position: Option<&Position>,
        explanation: &Explanation,
        purpose: Purpose,
    ) -> Reasoner {
        let proved = match explanation.verdict {
            // The clues that are lit may have many solutions.
            _ if position.and_then(Position::darkness).is_some() => Proved::Neither,
            Some(Verdict::Unique) => Proved::OneSolution,
            Some(Verdict::NoSolution) => Proved::NoSolution,
            Some(Verdict::Multiple) | None => Proved::Neither,
        };
        let seen = position.and_then(Position::seen);
        Reasoner::new(
            seen.as_ref().unwrap_or(&explanation.start),
            explanation.ladder,
            purpose,
            proved,
        )
        .within(&explanation.puzzle)
        .with_matrix(self.with_matrix && !self.is_shortest)
    }

    fn climb(&self, explanation: &mut Explanation, run: &mut Run) -> Result<Outcome, Stop> {
        if explanation.is_under_fog {
            return self.climb_under_fog(explanation, run);
        }
        let mut reasoner = self.reasoner(explanation, explanation.ladder.purpose());
        let Explanation { goal, verdict, steps, .. } = explanation;
        // Anything follows from a puzzle with no solution, so a hint would mislead.
        if *verdict == Some(Verdict::NoSolution) && *goal != Goal::Solution {
            steps.extend(reasoner.next_step(&mut run.budget)?.filter(Step::is_contradiction));
            return Ok(Outcome::NoSolution);
        }
        let is_shortened = match goal {
            // The ladder of the scale asks for the steps of a rating, so those are only cut down.
            Goal::Why(_) | Goal::WhyCell(_) => {
                self.is_shortest || explanation.ladder.purpose() != Purpose::Rate
            }
            Goal::Solution => self.is_shortest,
            Goal::Next => false,
        };
        if is_shortened {
            ascent::explain_briefly(explanation, reasoner, run)
        } else {
            ascent::explain(explanation, &mut reasoner, run)
        }
    }
}
