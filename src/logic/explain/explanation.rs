//! What explaining a puzzle yields.

use super::mistakes::Mistake;
use crate::base::budget::Stop;
use crate::grid::{Candidate, Cell, Marks};
use crate::logic::finders::{Ladder, Position};
use crate::logic::step::Step;
use crate::puzzle::Puzzle;
use crate::solve::Verdict;

/// How much of a puzzle to explain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Every step, as far as the ladder goes.
    #[default]
    Solution,
    /// The first step alone.
    Next,
    /// Only the steps that it takes to place this candidate, or to rule it out.
    Why(Candidate),
    /// Only the steps that it takes to fill this cell.
    WhyCell(Cell),
}

/// The steps taken on a puzzle, and how they ended. It prints as `xsolve explain` does.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) puzzle: Puzzle,
    /// Where the steps start: the puzzle, or a player's digits and marks.
    pub(crate) start: Puzzle,
    pub(crate) ladder: Ladder,
    pub(crate) goal: Goal,
    /// How many solutions the puzzle has, unless that was too hard to find out.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) steps: Vec<Step>,
    /// A player's mistakes. If there are any, `start` has no solution and there are no steps.
    pub(crate) mistakes: Vec<Mistake>,
    /// The givens whose removal alone mends a puzzle with no solution, if they were found.
    pub(crate) typos: Option<Vec<Candidate>>,
    /// Whether each candidate that remains is known to be in some solution.
    pub(crate) is_exhausted: bool,
    /// Whether the steps were chosen to be few.
    pub(crate) is_shortest: bool,
    /// Whether the steps keep to the clues that are lit.
    pub(crate) is_under_fog: bool,
    /// Whether the steps are stuck, and the clues under fog would let them go on.
    pub(crate) is_stuck_by_fog: bool,
    pub(crate) outcome: Outcome,
}

/// Why an explanation ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every cell is filled.
    Solved,
    /// The steps have reached a [`Goal`] short of the solution.
    Partial,
    /// No technique of the ladder finds a step.
    Stuck,
    /// No technique finds a step, and the puzzle has several solutions.
    Multiple,
    /// There is no solution. If the ladder can show that, the last step is a contradiction. Short
    /// of [`Goal::Solution`], no other step is given.
    NoSolution,
    /// The search timed out or was cancelled.
    Stopped(Stop),
}

impl Explanation {
    pub(super) fn new(puzzle: &Puzzle, ladder: Ladder, goal: Goal) -> Self {
        Self {
            puzzle: puzzle.clone(),
            start: puzzle.clone(),
            ladder: ladder.for_puzzle(puzzle),
            goal,
            verdict: None,
            steps: Vec::new(),
            mistakes: Vec::new(),
            typos: None,
            is_exhausted: false,
            is_shortest: false,
            is_under_fog: puzzle.rules().has_fog(),
            is_stuck_by_fog: false,
            outcome: Outcome::Stuck,
        }
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Why the steps end.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// What is wrong with the player's game, row by row. With any mistake there
    /// are no steps, and the outcome is [`Outcome::NoSolution`].
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// For a puzzle with no solution, each given whose removal alone would leave it with one, row by
    /// row. It is `None` for any other puzzle, and where the search took too long.
    pub fn typos(&self) -> Option<&[Candidate]> {
        self.typos.as_deref()
    }

    /// The cells to point out: those of the mistakes, or of the typos.
    pub(crate) fn suspect_cells(&self) -> impl Iterator<Item = Cell> {
        let typos = self.typos.iter().flatten().map(|typo| typo.cell);
        self.mistakes.iter().map(|mistake| mistake.cell()).chain(typos)
    }

    /// The candidates that the steps leave. A filled cell has its digit alone.
    pub fn remaining(&self) -> Marks {
        self.replay(|_, _| {}).marks().clone()
    }

    pub(super) fn ends_in_contradiction(&self) -> bool {
        self.steps.last().is_some_and(Step::is_contradiction)
    }

    /// Whether the explanation starts from a player's digits or marks.
    pub(crate) fn is_resumed(&self) -> bool {
        self.start != self.puzzle
    }

    /// The position before the first step.
    pub(crate) fn origin(&self) -> Position {
        match self.is_under_fog {
            true => Position::under_fog(&self.puzzle, &self.start),
            false => Position::new(&self.start),
        }
    }

    /// Hands `visit` each step with the position before it, and returns the last position.
    pub(crate) fn replay<'a>(&'a self, mut visit: impl FnMut(&'a Step, &Position)) -> Position {
        let mut position = self.origin();
        for step in &self.steps {
            visit(step, &position);
            position.apply(step);
        }
        position
    }
}
