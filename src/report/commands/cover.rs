//! `cover`: the solutions of an exact-cover problem, their number, or a simpler problem.

use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize, Serializer};

use crate::base::budget::Budget;
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::cover::{self, MatrixSearch, NamedProblem, OptionId};
use crate::report::{Settings, Status, Summary};
use crate::write::dlx;
use crate::write::json::{Fields, write_line};

/// Searches an exact-cover problem that was read from DLX text.
///
/// ```
/// use xsolve::cover::NamedProblem;
/// use xsolve::report::Cover;
///
/// let problem = NamedProblem::read("a b | x \n a x \n b x \n a b".as_bytes())?;
/// assert_eq!(Cover::new().report(&problem).options(), [3]);
/// let counted = Cover { count: true, ..Cover::new() }.report(&problem);
/// assert_eq!(counted.exact(), Some(&1_u64.into()));
/// let simplified = Cover { simplify: true, ..Cover::new() }.report(&problem);
/// assert_eq!(simplified.text(&problem).to_string(), "b\nb\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cover {
    /// Print every solution
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "count"))]
    pub all: bool,
    /// Print the number of solutions
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Stop at N solutions; implies --all, unless with --count
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<NonZero<u128>>,
    /// Print the simplified problem; with --all, --count or --limit, simplify and then search
    #[cfg_attr(feature = "cli", arg(long))]
    pub simplify: bool,
}

impl Cover {
    /// The first report on `problem`, with the default settings.
    pub fn report(&self, problem: &NamedProblem) -> CoverReport {
        let mut first = None;
        self.reports(problem, &Settings::new(), |report| {
            first = Some(report.clone());
            ControlFlow::Break(())
        });
        first.expect("every search has a report")
    }

    /// Hands `each` every report, until it breaks. A list has one for each solution. If there is no
    /// solution, or the time runs out, a last report says so.
    pub fn reports(
        &self,
        problem: &NamedProblem,
        settings: &Settings,
        mut each: impl FnMut(&CoverReport) -> ControlFlow<()>,
    ) -> Summary {
        self.answer(Some(problem), settings.solver.start().budget, settings, &mut each)
    }

    /// Whether the result is a simpler problem, with no search.
    pub(crate) fn only_simplifies(&self) -> bool {
        self.simplify && !self.all && !self.count && self.limit.is_none()
    }

    /// Says why the settings do not suit these options, if they do not.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), String> {
        Err(match settings.solver.requested() {
            Engine::Simd => "the engine simd searches only 9x9 sudokus".to_owned(),
            engine if engine.needs_grid() => format!("the engine {engine} searches only sudokus"),
            _ if !self.count && !settings.shard.is_whole() => "--shard needs --count".to_owned(),
            _ => return Ok(()),
        })
    }

    /// Does the work on a `budget` whose clock may have started before the problem was read. There
    /// is no `problem` if the time ran out during the reading.
    pub(crate) fn answer(
        &self,
        problem: Option<&NamedProblem>,
        budget: Budget,
        settings: &Settings,
        each: &mut dyn FnMut(&CoverReport) -> ControlFlow<()>,
    ) -> Summary {
        let mut solver = cover::Solver::new()
            .engine(settings.solver.requested())
            .threads(settings.threads_of_one_search())
            .shard(settings.shard);
        if self.simplify {
            solver = solver.simplify(true);
        }
        let mut search = MatrixSearch { budget, ..solver.start() };
        let last = if self.count {
            Some(self.count(problem, &mut search, settings))
        } else if self.only_simplifies() {
            let simpler = problem.and_then(|problem| problem.simplified(&mut search.budget).ok());
            let status = if simpler.is_some() { Status::Done } else { Status::Timeout };
            Some(CoverReport { status, result: CoverResult::Simplified(simpler.map(Box::new)) })
        } else {
            search.progress = settings.progress.clone();
            let status = problem.map_or(Status::Timeout, |it| self.list(it, &mut search, each));
            let result = CoverResult::Options(Vec::new());
            (status != Status::Solved).then_some(CoverReport { status, result })
        };
        let mut summary = Summary::default();
        summary.add(last.as_ref().map_or(Status::Solved, CoverReport::status));
        (summary.stats.engines, summary.stats.work) = (search.engines.into(), search.budget.work);
        _ = last.as_ref().map(each);
        summary
    }

    /// Hands `each` the solutions, and says how the search ended.
    fn list(
        &self,
        problem: &NamedProblem,
        search: &mut MatrixSearch,
        each: &mut dyn FnMut(&CoverReport) -> ControlFlow<()>,
    ) -> Status {
        let limit = self.limit.map_or(if self.all { u128::MAX } else { 1 }, NonZero::get);
        let (mut found, result) = (0, CoverResult::Options(Vec::new()));
        let mut report = CoverReport { status: Status::Solved, result };
        let searched = search.visit(problem.matrix(), &mut |chosen| {
            if let CoverResult::Options(options) = &mut report.result {
                chosen.clone_into(options);
                options.sort_unstable();
            }
            found += 1;
            each(&report)?;
            if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match searched {
            Ok(()) if found > 0 => Status::Solved,
            Ok(()) => Status::NoSolution,
            Err(_) => Status::Timeout,
        }
    }

    fn count(
        &self,
        problem: Option<&NamedProblem>,
        search: &mut MatrixSearch,
        settings: &Settings,
    ) -> CoverReport {
        let counter = Counter::new(self.limit.map(NonZero::get)).shown_in(&settings.progress);
        let has_ended = problem.is_some_and(|it| search.count_into(it.matrix(), &counter).is_ok());
        let status = if has_ended { Status::Counted } else { Status::Timeout };
        let is_exact = has_ended && !counter.is_full();
        CoverReport { status, result: CoverResult::Number { count: counter.total(), is_exact } }
    }
}

/// A solution, a count or a simpler problem, or why there is none. The status is `Solved`,
/// `Counted`, `Done`, `NoSolution` or `Timeout`.
#[derive(Clone, Debug)]
pub struct CoverReport {
    status: Status,
    result: CoverResult,
}

#[derive(Clone, Debug)]
enum CoverResult {
    Options(Vec<OptionId>),
    Number { count: Count, is_exact: bool },
    Simplified(Option<Box<NamedProblem>>),
}

impl CoverReport {
    /// How the work ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The options of a solution, in rising order. The first option of the problem is 1.
    pub fn options(&self) -> Vec<usize> {
        let CoverResult::Options(options) = &self.result else { return Vec::new() };
        options.iter().map(|option| option.index() + 1).collect()
    }

    /// The number of solutions, if they were all counted.
    pub fn exact(&self) -> Option<&Count> {
        let CoverResult::Number { count, is_exact: true } = &self.result else { return None };
        Some(count)
    }

    /// The problem without the options and items that make no difference. It has the same number
    /// of solutions, but its options have new numbers.
    pub fn simplified(&self) -> Option<&NamedProblem> {
        let CoverResult::Simplified(problem) = &self.result else { return None };
        problem.as_deref()
    }

    /// The lines that the program prints. `problem` gives the options their names.
    pub fn text<'a>(&'a self, problem: impl Into<Option<&'a NamedProblem>>) -> impl fmt::Display {
        let problem = problem.into();
        fmt::from_fn(move |f| match (&self.result, self.status, problem) {
            (CoverResult::Options(options), Status::Solved, Some(problem)) => {
                options.iter().try_for_each(|&option| dlx::option(f, problem, option))
            }
            (CoverResult::Number { count, is_exact }, Status::Counted, _) => {
                writeln!(f, "{count}{}", if *is_exact { "" } else { "+" })
            }
            (CoverResult::Simplified(Some(simpler)), ..) => write!(f, "{simpler}"),
            // Outside a comment, the status would read as a problem with one item.
            (CoverResult::Simplified(None), status, _) => writeln!(f, "| {status}"),
            (_, status, _) => writeln!(f, "{status}"),
        })
    }

    /// Appends the JSON and a line break, exactly as the program writes them.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        write_line(out, self);
    }
}

impl Serialize for CoverReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| {
            if self.status == Status::Solved {
                fields.field("options", self.options());
                return;
            }
            fields.field("status", self.status);
            if let CoverResult::Number { count, is_exact } = &self.result {
                fields.field("count", count).field("complete", is_exact);
            }
            fields.optional("problem", self.simplified().map(NamedProblem::to_string));
        })
    }
}
