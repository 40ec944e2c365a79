//! `cover`: the solutions of an exact-cover problem, their number, or a simpler problem.

use std::fmt;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};

use super::{Report, Status};
use crate::base::budget::Stop;
use crate::base::count::Count;
use crate::cover::{self, CountLimit, MatrixSearch, NamedProblem, OptionId};
use crate::write::dlx;
use crate::write::json::Fields;

/// Searches an exact-cover problem that was read from DLX text.
///
/// ```
/// use xsolve::cover::{NamedProblem, Solver};
/// use xsolve::report::{Cover, Report};
///
/// let problem = NamedProblem::read("a b | x \n a x \n b x \n a b".as_bytes())?;
/// let cover = Cover::new().solver(Solver::new().threads(2));
/// assert_eq!(cover.count(&problem, u128::MAX).count(), 1);
/// assert_eq!(cover.count_all(&problem).exact_count().to_string(), "1");
/// assert_eq!(cover.solve(&problem).to_json(), r#"{"options":[3]}"#);
/// assert_eq!(cover.simplify(&problem)?.to_string(), "b\nb\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cover {
    solver: cover::Solver,
}

impl Cover {
    /// Searches as [`cover::Solver::new`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine, threads, shard and time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: cover::Solver) -> Self {
        Self { solver }
    }

    /// One solution, or why there is none.
    pub fn solve<'a>(&self, problem: &'a NamedProblem) -> CoverReport<'a> {
        let mut first = None;
        self.solutions(problem, |report| {
            first = Some(report.clone());
            ControlFlow::Break(())
        });
        first.expect("every search has a report")
    }

    /// Hands `each` a report for each solution, until it breaks. If there is no solution, or the
    /// time runs out, a last report says so.
    pub fn solutions<'a>(
        &self,
        problem: &'a NamedProblem,
        each: impl FnMut(&CoverReport<'a>) -> ControlFlow<()>,
    ) {
        CoverReport::list(&mut self.solver.start(), problem, each);
    }

    /// Counts the solutions, up to `limit`.
    pub fn count(&self, problem: &NamedProblem, limit: u128) -> CoverCountReport {
        CoverCountReport::of(&mut self.solver.start(), problem, limit.into())
    }

    /// Counts the solutions, however many there are.
    pub fn count_all(&self, problem: &NamedProblem) -> CoverCountReport {
        CoverCountReport::of(&mut self.solver.start(), problem, CountLimit::NONE)
    }

    /// The problem without the options and items that make no difference. It has the same number
    /// of solutions, but its options have new numbers.
    pub fn simplify(&self, problem: &NamedProblem) -> Result<NamedProblem, Stop> {
        problem.simplified(&mut self.solver.start().budget)
    }
}

/// A solution, or why there is none. Its status is `Solved`, `NoSolution` or `Timeout`.
///
/// It prints as the lines of its options, or else as a line with its status.
#[derive(Clone, Debug)]
pub struct CoverReport<'a> {
    /// It is `None` after a timeout, which can come before the problem is read.
    problem: Option<&'a NamedProblem>,
    status: Status,
    options: Vec<OptionId>,
}

impl<'a> CoverReport<'a> {
    pub(crate) fn timed_out() -> Self {
        Self { problem: None, status: Status::Timeout, options: Vec::new() }
    }

    /// [`Cover::solutions`], for a caller that watches the progress of `search`.
    pub(crate) fn list(
        search: &mut MatrixSearch,
        problem: &'a NamedProblem,
        mut each: impl FnMut(&Self) -> ControlFlow<()>,
    ) {
        let mut report =
            Self { problem: Some(problem), status: Status::NoSolution, options: Vec::new() };
        let searched = search.visit(problem.matrix(), &mut |options| {
            report.status = Status::Solved;
            options.clone_into(&mut report.options);
            report.options.sort_unstable();
            each(&report)
        });
        if searched.is_err() {
            report = Self::timed_out();
        }
        if report.status != Status::Solved {
            _ = each(&report);
        }
    }

    /// The options of the solution, in rising order. The first option of the problem is 1.
    pub fn options(&self) -> impl ExactSizeIterator<Item = usize> {
        self.options.iter().map(|option| option.index() + 1)
    }
}

impl Report for CoverReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for CoverReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| {
            if self.status == Status::Solved {
                fields.field("options", Vec::from_iter(self.options()));
            } else {
                fields.field("status", self.status);
            }
        })
    }
}

impl fmt::Display for CoverReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Status::Solved, Some(problem)) = (self.status, self.problem) else {
            return writeln!(f, "{}", self.status);
        };
        self.options.iter().try_for_each(|&option| dlx::option(f, problem, option))
    }
}

/// A number of solutions. Its status is `Counted` or `Timeout`.
///
/// It prints as a line with the number, and a `+` if the limit was reached, or else its status.
#[derive(Clone, Debug, Serialize)]
pub struct CoverCountReport {
    status: Status,
    count: Count,
    #[serde(rename = "complete")]
    is_complete: bool,
}

impl CoverCountReport {
    /// The time ran out before the search began.
    #[cfg(feature = "cli")]
    pub(crate) fn timed_out() -> Self {
        Self { status: Status::Timeout, count: Count::default(), is_complete: false }
    }

    /// [`Cover::count`], for a caller that watches the progress of `search`.
    pub(crate) fn of(search: &mut MatrixSearch, problem: &NamedProblem, limit: CountLimit) -> Self {
        let has_ended = search.count(problem.matrix(), limit).is_ok();
        let count = search.progress.read().found;
        let status = if has_ended { Status::Counted } else { Status::Timeout };
        Self { status, is_complete: has_ended && !limit.is_reached(&count), count }
    }

    /// The solutions that were found, or the largest `u128` if [`Cover::count_all`] found more.
    pub fn count(&self) -> u128 {
        self.count.saturated()
    }

    /// The solutions that were found, however many.
    pub fn exact_count(&self) -> &Count {
        &self.count
    }

    /// Whether those are all. If not, the count is a lower bound.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Report for CoverCountReport {
    fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Display for CoverCountReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Counted if self.is_complete => writeln!(f, "{}", self.count),
            Status::Counted => writeln!(f, "{}+", self.count),
            status => writeln!(f, "{status}"),
        }
    }
}
