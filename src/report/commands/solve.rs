//! `solve`: one solution, or all of them.

use std::num::NonZero;
use std::ops::ControlFlow;

use serde::{Deserialize, Serializer};

use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, RecordCount, Refusal, Report, Settings,
    Status, puzzles,
};
use crate::write::json::GridText;
use crate::write::text;

/// Finds a solution, or lists them.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Solve {
    /// Print every solution
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// Print at most N solutions of each puzzle; implies --all
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<NonZero<u64>>,
}

impl Answering for Solve {
    type Findings = Solution;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Solution> {
        context.check_engine(question)?;
        let mut run = context.settings.solver.start();
        let first = match question.records {
            RecordCount::One => run.first_of_lone(question.puzzle()),
            RecordCount::OneSoFar | RecordCount::Many => run.first(question.puzzle()),
        };
        let budget = (question.records != RecordCount::Many).then(|| Box::new(run.budget.clone()));
        context.add(run);
        let mut report = report(question, first);
        report.findings.budget = budget;
        Ok(report)
    }

    fn answer_in_parts<'a>(
        &self,
        question: Question<'a>,
        context: &mut Context,
        mut each: impl FnMut(SolveReport<'a>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let Some(limit) = self.limit.or(self.all.then_some(NonZero::<u64>::MAX)) else {
            _ = each(self.answer(question, context)?);
            return Ok(());
        };
        context.check_engine(question)?;
        let mut run = context.settings.solver.start();
        let mut found = 0;
        let searched = run.visit(question.puzzle(), &mut |solution| {
            found += 1;
            each(report(question, Ok(Some(solution.clone()))))?;
            if found < limit.get() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        context.add(run);
        if found == 0 || searched.is_err() {
            _ = each(report(question, searched.map(|()| None)));
        }
        Ok(())
    }

    #[inline]
    fn is_endless(&self) -> bool {
        self.all || self.limit.is_some()
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        !self.is_endless() && settings.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        mut each: impl FnMut(Answer<'a, Solution>),
    ) {
        let solutions = context.search(|run| run.first_of_each(&puzzles(questions)));
        for (&question, solution) in questions.iter().zip(solutions) {
            each(Ok(report(question, Ok(solution))));
        }
    }
}

/// A solution, or why there is none. The status is `Solved`, `NoSolution` or `Timeout`.
pub type SolveReport<'a> = Report<'a, Solution>;

/// The findings of [`SolveReport`].
#[derive(Clone, Debug)]
pub struct Solution {
    grid: Option<Grid>,
    /// The time that a lone puzzle has left for the search for a second solution.
    budget: Option<Box<Budget>>,
}

#[inline]
fn report(question: Question<'_>, found: Result<Option<Grid>, Stop>) -> SolveReport<'_> {
    let status = match found {
        Ok(Some(_)) => Status::Solved,
        Ok(None) => Status::NoSolution,
        Err(_) => Status::Timeout,
    };
    Report::new(question, status, Solution { grid: found.unwrap_or(None), budget: None })
}

impl SolveReport<'_> {
    /// Whether a brief search finds a second solution. `false` proves nothing.
    pub fn finds_second_solution(&self, settings: &Settings) -> bool {
        let Some(solution) = self.solution() else { return false };
        let mut run = settings.solver.start();
        if let Some(budget) = &self.budget {
            run.budget.clone_from(budget);
        }
        let puzzle = self.question().puzzle();
        run.within(limits::ADVICE, |run| run.has_second_solution(puzzle, solution))
            == Ok(Some(true))
    }

    /// The solution, if one was found.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// Appends the program's line: the solution in the puzzle's symbols, or else the status.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match &self.grid {
            Some(solution) => text::line(out, solution, self.question().symbols()),
            None => out.extend_from_slice(format!("{}\n", self.status()).as_bytes()),
        }
    }
}

impl Findings for Solution {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = report.solution().map(|grid| GridText(grid, report.question().symbols()));
        Head::of(report.question(), report.status())
            .serialize_with(serializer, |fields| _ = fields.optional("solution", solution))
    }
}
