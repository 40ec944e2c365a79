//! `cover`: the solutions of an exact-cover problem, their number, the cheapest, or a simpler
//! problem.

use std::num::NonZero;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::cover_report::{CoverReport, CoverResult};
use crate::base::budget::{Budget, Stop};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::limits;
use crate::cover::{self, MatrixSearch, NamedProblem, Ranking};
use crate::report::{Settings, Status, Summary, values};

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
    /// Print the K cheapest solutions, or the one
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", conflicts_with_all = ["all", "count", "limit"]))]
    #[cfg_attr(feature = "cli", arg(num_args = 0..=1, default_missing_value = "1"))]
    #[serde(deserialize_with = "values::number_or_switch")]
    pub cheapest: Option<NonZero<u64>>,
    /// Print the simplified problem; with any other of these options, simplify and then search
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
        self.simplify && !self.lists_or_counts() && self.cheapest.is_none()
    }

    fn lists_or_counts(&self) -> bool {
        self.all || self.count || self.limit.is_some()
    }

    /// Refuses an engine or a simplification that cannot take `problem`.
    pub(crate) fn admit(&self, problem: &NamedProblem, settings: &Settings) -> Result<(), Stop> {
        self.solver(settings).start().admit(problem.matrix(), self.cheapest.is_some())
    }

    fn solver(&self, settings: &Settings) -> cover::Solver {
        let solver = cover::Solver::new()
            .engine(settings.solver.requested())
            .threads(settings.threads_of_one_search())
            .shard(settings.shard);
        if self.simplify { solver.simplify(true) } else { solver }
    }

    /// Says why the settings do not suit these options, if they do not.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), String> {
        Err(match settings.solver.requested() {
            Engine::Simd => "the engine simd searches only 9x9 sudokus".to_owned(),
            engine if engine.needs_grid() => format!("the engine {engine} searches only sudokus"),
            _ if !self.count && !settings.shard.is_whole() => "--shard needs --count".to_owned(),
            _ if self.cheapest.is_some() && self.lists_or_counts() => {
                "--cheapest does not go with --all, --count or --limit".to_owned()
            }
            _ if self.cheapest.is_some_and(|wanted| wanted.get() > limits::CHEAPEST_COVERS) => {
                format!("--cheapest keeps at most {} solutions", limits::CHEAPEST_COVERS)
            }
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
        let mut search = MatrixSearch { budget, ..self.solver(settings).start() };
        let last = if let Some(Err(refusal)) = problem.map(|it| self.admit(it, settings)) {
            Some(CoverReport { status: Status::Invalid, result: CoverResult::Refused(refusal) })
        } else if let Some(wanted) = self.cheapest {
            Self::rank(problem, Ranking::new(wanted.get() as usize), &mut search, each)
        } else if self.count {
            Some(self.count(problem, &mut search, settings))
        } else if self.only_simplifies() {
            let simpler = problem.and_then(|problem| problem.simplified(&mut search.budget).ok());
            let status = if simpler.is_some() { Status::Done } else { Status::Timeout };
            Some(CoverReport { status, result: CoverResult::Simplified(simpler.map(Box::new)) })
        } else {
            search.progress = settings.progress.clone();
            let status = problem.map_or(Status::Timeout, |it| self.list(it, &mut search, each));
            (status != Status::Solved).then_some(CoverReport { status, result: CoverResult::None })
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
        let (mut found, mut report) = (0, CoverReport::SOLVED);
        let searched = search.visit(problem.matrix(), &mut |chosen| {
            report.set_solution(problem, chosen);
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

    /// Hands `each` the cheapest solutions, and returns any report that must follow them.
    fn rank(
        problem: Option<&NamedProblem>,
        mut ranking: Ranking,
        search: &mut MatrixSearch,
        each: &mut dyn FnMut(&CoverReport) -> ControlFlow<()>,
    ) -> Option<CoverReport> {
        let mut has_ended = false;
        if let Some(problem) = problem {
            has_ended = search.cheapest(problem.matrix(), &problem.costs, &mut ranking).is_ok();
            let mut report = CoverReport::SOLVED;
            let flow = ranking.solutions.iter().try_for_each(|(cost, chosen)| {
                report.set_solution(problem, chosen).cost = Some(*cost);
                each(&report)
            });
            if flow.is_break() || has_ended && !ranking.solutions.is_empty() {
                return None;
            }
        }
        Some(match has_ended {
            true => CoverReport { status: Status::NoSolution, result: CoverResult::None },
            false => {
                CoverReport { status: Status::Timeout, result: CoverResult::Bound(ranking.bound) }
            }
        })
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
