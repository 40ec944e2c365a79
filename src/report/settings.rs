//! The settings that all commands share, and the context in which one answers.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use super::question::{Question, RecordCount};
use super::refusal::Refusal;
use crate::base::budget::Cancel;
use crate::base::engine::Engine;
use crate::base::progress::Progress;
use crate::base::shard::Shard;
use crate::grid::Shape;
use crate::setter::BestSoFar;
use crate::solve::{Run, Solver, Stats};
use crate::write::diagnosis::standing;

static CORES: LazyLock<NonZero<usize>> =
    LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN));

/// How any command does its work: the engine, the time limit, the threads, and the handles through
/// which another thread watches or stops it.
///
/// ```
/// use xsolve::report::{Command, Count, Settings, Status};
/// use xsolve::{Cancel, Progress, Puzzle};
///
/// let (cancel, progress) = (Cancel::new(), Progress::new());
/// let settings = Settings::new().cancel(cancel.clone()).progress(progress.clone());
/// let empty: Puzzle = ".".repeat(256).parse()?;
/// cancel.cancel();
/// assert_eq!(Count::new().report_with(&empty, &settings)?.status(), Status::Timeout);
/// println!("{} solutions were found", progress.count());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Holds the engine, and copies of `timeout` and `cancel`.
    pub(crate) solver: Solver,
    pub(crate) timeout: Option<Duration>,
    pub(super) cancel: Option<Cancel>,
    threads: Option<NonZero<usize>>,
    pub(crate) shard: Shard,
    pub(crate) progress: Progress,
    pub(super) best_so_far: BestSoFar,
    pub(super) only_stated_rules: bool,
}

impl Settings {
    /// The engine that suits each puzzle, no time limit, and one thread for each core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with `engine`. A puzzle that the engine cannot search is refused.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { solver: self.solver.engine(engine), ..self }
    }

    /// Gives each puzzle this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solver: self.solver.timeout(timeout), timeout: Some(timeout), ..self }
    }

    /// Lets `cancel` stop the work. Searches under way end as a timeout does, and a collection
    /// takes no more records.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { solver: self.solver.cancel(cancel.clone()), cancel: Some(cancel), ..self }
    }

    /// Works on this many threads. With one, all the work is done on the calling thread.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Does only one share of the records, or of the count of an exact cover.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Shows in `progress` the solutions that a count has found, or the clues that
    /// [`Minimize`](super::Minimize) has tested on a large grid.
    #[must_use]
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// Answers for the rules that were read, whatever a record has [left
    /// unread](crate::Record::unread). Otherwise such a record is refused, unless those rules give
    /// one solution, which is the stored one if there is one.
    #[must_use]
    pub fn only_stated_rules(self) -> Self {
        Self { only_stated_rules: true, ..self }
    }

    /// How near `generate` or `harden` has come under these settings or a clone of them, in words
    /// such as `is rated 9.3`.
    pub fn best_so_far(&self) -> Option<String> {
        self.best_so_far.read().as_ref().map(standing)
    }

    /// The settings for the rest of the work on a puzzle, which has had `time_used`.
    pub(super) fn left_after(&self, time_used: Duration) -> Self {
        let left = self.timeout.map(|timeout| timeout.saturating_sub(time_used));
        left.into_iter().fold(self.clone(), Self::timeout)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub(super) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| *CORES).get()
    }

    /// The threads for one search that is split. More than the cores would only get in the way.
    pub(super) fn threads_of_one_search(&self) -> usize {
        self.thread_count().min(CORES.get())
    }
}

/// The settings of a command at work, and the searching that it has done.
///
/// No other crate can name this type, and so none can implement a command.
pub struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) stats: Stats,
}

impl<'a> Context<'a> {
    pub(crate) fn new(settings: &'a Settings) -> Self {
        Self { settings, stats: Stats::default() }
    }

    /// Runs `search` on a new clock, and adds its work to the total.
    pub(super) fn search<T>(&mut self, search: impl FnOnce(&mut Run) -> T) -> T {
        let mut run = self.settings.solver.start();
        let found = search(&mut run);
        self.add(run);
        found
    }

    pub(super) fn add(&mut self, run: Run) {
        self.stats += run.finish();
    }

    /// The threads for the search of `question`. In a collection each puzzle stays on one thread,
    /// since the other puzzles keep the rest busy.
    pub(super) fn threads_for(&self, question: Question) -> usize {
        if question.records == RecordCount::Many {
            1
        } else {
            self.settings.threads_of_one_search()
        }
    }

    /// Refuses a puzzle that the chosen engine cannot search.
    pub(super) fn check_engine(&self, question: Question) -> Result<(), Refusal> {
        let (engine, shape) = (self.settings.solver.requested(), question.puzzle().shape());
        if engine.can_search(question.puzzle()) {
            return Ok(());
        }
        if engine == Engine::Simd && shape != Shape::classic() {
            let cause = format!("the engine {engine} cannot search {}", shape.in_words());
            return Err(Refusal::new(question, cause));
        }
        if engine.needs_grid() {
            Refusal::of_rules(question, &format!("the engine {engine}"))?;
        }
        let cause = format!(
            "the engine {engine} searches exact covers alone, which this puzzle's rules are not: \
             use the engine propagation, or auto"
        );
        Err(Refusal::new(question, cause))
    }
}
