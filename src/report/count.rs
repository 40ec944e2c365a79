//! `count`: how many solutions there are.

use std::fmt;
use std::num::NonZero;

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, RecordCount, Refusal, Report, Status, puzzles};
use crate::base::budget::Tally;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// Counting this many solutions of a 9×9 is still quick enough for a batch.
const QUICK_LIMIT: u64 = 16;

/// Counts the solutions.
#[derive(Clone, Debug)]
pub struct Count {
    solver: Solver,
    limit: Option<u64>,
    threads: usize,
    tally: Option<Tally>,
}

impl Default for Count {
    fn default() -> Self {
        Self { solver: Solver::new(), limit: None, threads: 1, tally: None }
    }
}

impl Count {
    /// Counts every solution, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Stops at `limit` solutions.
    #[must_use]
    pub fn limit(self, limit: NonZero<u64>) -> Self {
        Self { limit: Some(limit.get()), ..self }
    }

    /// Splits the long count of a lone puzzle among this many threads. In a collection each puzzle
    /// stays on one thread, since the other puzzles keep the rest busy.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// Adds the solutions to `tally` as they are found.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn tally(self, tally: Tally) -> Self {
        Self { tally: Some(tally), ..self }
    }

    fn conclude<'a>(&self, question: Question<'a>, status: Status, found: u128) -> CountReport<'a> {
        let is_exact =
            status == Status::Counted && self.limit.is_none_or(|limit| found < limit.into());
        // Those who read a lower bound may rely on its fitting in 64 bits.
        let found = if is_exact { found } else { found.min(u64::MAX.into()) };
        CountReport { question, status, found, is_exact }
    }
}

impl Command for Count {
    type Report<'a> = CountReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<CountReport<'a>, Refusal> {
        let mut run = start(&self.solver, question)?;
        run.budget.tally = self.tally.clone();
        let threads = if question.records == RecordCount::Many { 1 } else { self.threads };
        let mut count = 0;
        let searched = run.count_in_bulk(question.puzzle, threads, self.limit, &mut count);
        costs.add(run);
        let status = if searched.is_ok() { Status::Counted } else { Status::Timeout };
        Ok(self.conclude(question, status, count))
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        self.limit.is_some_and(|limit| limit <= QUICK_LIMIT) && self.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        mut each: impl FnMut(Result<CountReport<'a>, Refusal>),
    ) {
        let mut run = self.solver.start();
        let counts = run.count_each(&puzzles(questions), self.limit.unwrap_or(u64::MAX));
        costs.add(run);
        for (&question, count) in questions.iter().zip(counts) {
            each(Ok(self.conclude(question, Status::Counted, count.into())));
        }
    }
}

/// A count. Its status is `Counted` or `Timeout`, and it prints as `12`, `1000+` or `timeout`.
#[derive(Clone, Debug)]
pub struct CountReport<'a> {
    question: Question<'a>,
    status: Status,
    found: u128,
    is_exact: bool,
}

impl<'a> CountReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The number of solutions, of any size, unless the limit or the time stopped the count.
    pub fn exact(&self) -> Option<crate::Count> {
        self.is_exact.then(|| self.found.into())
    }

    /// How many solutions were found, or `u64::MAX` if there were more.
    pub fn count(&self) -> u64 {
        u64::try_from(self.found).unwrap_or(u64::MAX)
    }

    /// Whether [`count`](Self::count) has them all. It may not if the limit or the time stopped the
    /// search, or if only [`exact`](Self::exact) can hold the number.
    pub fn is_complete(&self) -> bool {
        self.is_exact && self.found == self.count().into()
    }
}

impl fmt::Display for CountReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Counted if self.is_exact => self.found.fmt(f),
            Status::Counted => write!(f, "{}+", self.found),
            status => status.fmt(f),
        }
    }
}

impl Report for CountReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for CountReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question, self.status).serialize_with(serializer, |fields| {
            fields.field("count", self.found).field("complete", self.is_exact);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::engine::Engine;

    #[test]
    fn the_running_total_comes_close_to_the_count_and_never_passes_it() {
        for blank in [".".repeat(81), ".".repeat(36)] {
            let (tally, puzzle) = (Tally::default(), blank.parse::<Puzzle>().unwrap());
            let count = Count { limit: Some(20_000), ..Count::new() }.tally(tally.clone());
            assert_eq!(count.report(&puzzle).unwrap().count(), 20_000);
            assert!((19_000..=20_000).contains(&tally.read()), "{}", tally.read());
        }
        // These counts start again, after a first try whose solutions must not be shown twice.
        for engine in [Engine::Auto, Engine::Dict] {
            let (tally, solver) = (Tally::default(), Solver::new().engine(engine));
            let puzzle: Puzzle = format!("{:.<36}", "123456").parse().unwrap();
            let count = Count { solver, threads: 2, ..Count::new() }.tally(tally.clone());
            assert_eq!((count.report(&puzzle).unwrap().count(), tally.read()), (39_168, 39_168));
        }
    }

    #[test]
    fn only_an_exact_count_passes_64_bits() {
        let (puzzle, many) = (".".repeat(81).parse::<Puzzle>().unwrap(), 1_u128 << 70);
        let exact = Count::new().conclude((&puzzle).into(), Status::Counted, many);
        assert_eq!((exact.exact(), exact.to_string()), (Some(many.into()), many.to_string()));
        assert_eq!((exact.count(), exact.is_complete()), (u64::MAX, false));
        let json = serde_json::to_string(&exact).unwrap();
        assert!(json.ends_with(&format!(r#""count":{many},"complete":true}}"#)), "{json}");

        let late = Count::new().conclude((&puzzle).into(), Status::Timeout, many);
        assert_eq!(late.exact(), None);
        assert_eq!(serde_json::to_value(&late).unwrap()["count"], u64::MAX);
    }
}
