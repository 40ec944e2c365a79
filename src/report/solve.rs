//! `solve`: one solution, or all of them.

use std::num::NonZero;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, RecordCount, Refusal, Report, Status, puzzles};
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::write::json::GridText;
use crate::write::text;

/// Finds a solution, or lists them.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    solver: Solver,
    /// How many solutions to list, if they are listed.
    limit: Option<NonZero<u64>>,
}

impl Solve {
    /// Finds one solution of each puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Makes a report of every solution, in [`reports`](Self::reports) and in a collection.
    #[must_use]
    pub fn all(self) -> Self {
        self.limit(NonZero::<u64>::MAX)
    }

    /// The same as [`all`](Self::all), for at most `limit` solutions of each puzzle.
    #[must_use]
    pub fn limit(self, limit: NonZero<u64>) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Hands `each` a report for each solution that was asked for, until it breaks. If there is no
    /// solution, or the time runs out, a last report says so.
    pub fn reports<'a>(
        &self,
        question: impl Into<Question<'a>>,
        each: impl FnMut(SolveReport<'a>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        self.answer_in_parts(question.into(), &mut Costs::default(), each)
    }

    /// Whether a brief search finds a solution besides that of `report`. `false` proves nothing.
    pub fn finds_second_solution(&self, report: &SolveReport) -> bool {
        let Some(solution) = report.solution() else { return false };
        let mut run = self.solver.start();
        if let Some(budget) = &report.budget {
            run.budget.clone_from(budget);
        }
        let puzzle = report.question.puzzle;
        run.within(limits::ADVICE, |run| run.has_second_solution(puzzle, solution))
            == Ok(Some(true))
    }
}

impl Command for Solve {
    type Report<'a> = SolveReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<SolveReport<'a>, Refusal> {
        let mut run = start(&self.solver, question)?;
        let first = match question.records {
            RecordCount::One => run.first_of_lone(question.puzzle),
            RecordCount::OneSoFar | RecordCount::Many => run.first(question.puzzle),
        };
        let budget = (question.records != RecordCount::Many).then(|| Box::new(run.budget.clone()));
        costs.add(run);
        Ok(SolveReport { budget, ..SolveReport::new(question, first) })
    }

    fn answer_in_parts<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
        mut each: impl FnMut(SolveReport<'a>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let Some(limit) = self.limit else {
            _ = each(self.answer(question, costs)?);
            return Ok(());
        };
        let mut run = start(&self.solver, question)?;
        let mut found = 0;
        let searched = run.visit(question.puzzle, &mut |solution| {
            found += 1;
            each(SolveReport::new(question, Ok(Some(solution.clone()))))?;
            if found < limit.get() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        costs.add(run);
        if found == 0 || searched.is_err() {
            _ = each(SolveReport::new(question, searched.map(|()| None)));
        }
        Ok(())
    }

    #[inline]
    fn is_endless(&self) -> bool {
        self.limit.is_some()
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        self.limit.is_none() && self.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        mut each: impl FnMut(Result<SolveReport<'a>, Refusal>),
    ) {
        let mut run = self.solver.start();
        let solutions = run.first_of_each(&puzzles(questions));
        costs.add(run);
        for (&question, solution) in questions.iter().zip(solutions) {
            each(Ok(SolveReport::new(question, Ok(solution))));
        }
    }
}

/// A solution, or why there is none. Its status is `Solved`, `NoSolution` or `Timeout`.
#[derive(Clone, Debug)]
pub struct SolveReport<'a> {
    question: Question<'a>,
    status: Status,
    solution: Option<Grid>,
    /// What a lone puzzle has left, so that one time limit covers a search for a second solution too.
    budget: Option<Box<Budget>>,
}

impl<'a> SolveReport<'a> {
    #[inline]
    fn new(question: Question<'a>, found: Result<Option<Grid>, Stop>) -> Self {
        let status = match found {
            Ok(Some(_)) => Status::Solved,
            Ok(None) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        Self { question, status, solution: found.unwrap_or(None), budget: None }
    }

    /// What was asked.
    #[inline]
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The solution, if one was found.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// Appends the program's line: the solution in the puzzle's symbols, or else the status.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match &self.solution {
            Some(solution) => text::line(out, solution, self.question.symbols()),
            None => out.extend_from_slice(format!("{}\n", self.status).as_bytes()),
        }
    }
}

impl Report for SolveReport<'_> {
    #[inline]
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for SolveReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = self.solution().map(|grid| GridText(grid, self.question.symbols()));
        Head::of(self.question, self.status)
            .serialize_with(serializer, |fields| _ = fields.optional("solution", solution))
    }
}
