//! The *true candidates* of a puzzle: for each cell, the digits that some solution has there.

use std::ops::ControlFlow;

use super::Run;
use super::crowd::is_crowded;
use crate::base::budget::{Effort, Stop};
use crate::grid::{Cell, DigitSet, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::solve::propagate::Propagation;

/// A puzzle with fewer solutions than this is settled by listing them, in a single search.
const LISTED: usize = 256;

/// A puzzle with no rules and no more unseen candidates than this needs so few searches that its usual
/// engine is the quicker. That covers every 9×9.
const FEW_UNSEEN: usize = 729;

/// The steps, for each pair of cells, after which an exact cover goes to its usual engine.
const QUICK_STEPS: u64 = 200;

/// What is known of the true candidates. They lie between [`seen`](Self::seen) and
/// [`possible`](Self::possible), even after a [`Stop`].
///
/// Each search asks for a solution with any unseen digit in one cell. A solution confirms a digit in
/// every cell, and a failure rules out all the unseen digits of that cell.
#[derive(Clone, Debug)]
pub(crate) struct TrueCandidates<'a> {
    puzzle: &'a Puzzle,
    /// The first solution that was noted.
    known: Option<Grid>,
    seen: Marks,
    possible: Marks,
}

impl<'a> TrueCandidates<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let seen = Marks::from_fn(puzzle.shape(), |_| DigitSet::EMPTY);
        Self { puzzle, known: None, seen, possible: puzzle.candidates() }
    }

    /// The candidates that are in some solution found so far.
    pub fn seen(&self) -> &Marks {
        &self.seen
    }

    /// The candidates that are not ruled out so far.
    pub fn possible(&self) -> &Marks {
        &self.possible
    }

    pub fn has_solution(&self) -> bool {
        self.known.is_some()
    }

    pub fn note(&mut self, solution: &Grid) {
        self.known.get_or_insert_with(|| solution.clone());
        solution.filled().for_each(|it| self.seen.at_mut(it.cell).insert(it.digit));
    }

    /// Settles every candidate, once all the solutions have been noted.
    pub fn rule_out_unseen(&mut self) {
        self.possible = self.seen.clone();
    }

    /// Searches until every candidate is either seen or ruled out.
    pub fn settle(&mut self, run: &mut Run) -> Result<(), Stop> {
        let (puzzle, mut listed) = (self.puzzle, 0);
        run.visit(puzzle, &mut |solution| {
            self.note(solution);
            listed += 1;
            if listed < LISTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if listed < LISTED {
            self.rule_out_unseen();
            return Ok(());
        }
        let unseen: usize = puzzle.shape().cells().map(|cell| self.unseen(cell).len()).sum();
        let mut search = (!puzzle.rules().is_empty() || unseen > FEW_UNSEEN)
            .then(|| Propagation::new(puzzle, &mut run.budget))
            .transpose()?;
        for cell in puzzle.shape().cells() {
            while !self.unseen(cell).is_empty() {
                run.budget.poll()?;
                let is_answered = match &mut search {
                    Some(search) => self.seek_far(run, search, cell)?,
                    None => false,
                };
                if !is_answered {
                    self.seek(run, cell)?;
                }
            }
        }
        Ok(())
    }

    /// Finds and notes a solution with an unseen digit in `cell`, or else rules those digits out.
    /// Some solution must have been noted.
    pub fn seek(&mut self, run: &mut Run, cell: Cell) -> Result<Option<Grid>, Stop> {
        let known = self.known.as_ref().expect("a solution has been noted");
        let mut marks = self.puzzle.candidates();
        *marks.at_mut(cell) = self.unseen(cell) | DigitSet::from_iter(known[cell]);
        let found = run.second_solution(&self.puzzle.with_marks(marks), known, &[cell])?;
        self.learn(cell, found.as_ref());
        Ok(found)
    }

    /// Seeks a solution that has unseen digits in as many cells as it can, so that it confirms
    /// many. Returns whether it had an answer, since it leaves a hard exact cover to other engines.
    fn seek_far(
        &mut self,
        run: &mut Run,
        search: &mut Propagation,
        cell: Cell,
    ) -> Result<bool, Stop> {
        let effort = if self.puzzle.rules().is_exact_cover() {
            Effort::steps(QUICK_STEPS * self.puzzle.shape().cell_count().pow(2) as u64)
        } else {
            Effort::UNLIMITED
        };
        let preferred = Marks::from_fn(self.puzzle.shape(), |cell| self.unseen(cell));
        let mut marks = self.possible.clone();
        *marks.at_mut(cell) = self.unseen(cell);
        if is_crowded(self.puzzle.model(), &marks) {
            self.learn(cell, None);
            return Ok(true);
        }
        let answer = run.budget.within(effort, |budget| search.find(&marks, &preferred, budget))?;
        if let Some(found) = &answer {
            self.learn(cell, found.as_ref());
        }
        Ok(answer.is_some())
    }

    fn unseen(&self, cell: Cell) -> DigitSet {
        self.possible[cell] - self.seen[cell]
    }

    fn learn(&mut self, cell: Cell, found: Option<&Grid>) {
        match found {
            Some(solution) => self.note(solution),
            None => *self.possible.at_mut(cell) = self.seen[cell],
        }
    }
}
