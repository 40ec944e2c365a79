//! `count`: how many solutions there are.

use std::fmt;
use std::num::NonZero;

use serde::{Deserialize, Serialize, Serializer};

use crate::base::counter::Counter;
use crate::puzzle::Puzzle;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Report, Settings, Status, puzzles,
};
use crate::solve::{Amount, Interval};
use crate::write::json::Json;

/// Counting this many solutions of a 9×9 is still quick enough for a batch.
const QUICK_LIMIT: u64 = 16;

/// Counts the solutions, or estimates their number by sampling.
///
/// The seed and the work of an estimate are fixed, so it always gives the same answer.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Count {
    /// Stop at N solutions, and print N+
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<NonZero<u64>>,
    /// If there are too many to count, estimate them, with a 95% interval
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "limit"))]
    pub estimate: bool,
}

impl Count {
    fn conclude<'a>(&self, question: Question<'a>, status: Status, found: u128) -> CountReport<'a> {
        let is_exact =
            status == Status::Counted && self.limit.is_none_or(|limit| found < limit.get().into());
        // Those who read a lower bound may rely on its fitting in 64 bits.
        let found = if is_exact { found } else { found.min(u64::MAX.into()) };
        Report::new(question, status, Counted { found, is_exact, interval: None })
    }
}

fn estimate<'a>(question: Question<'a>, context: &mut Context) -> Answer<'a, Counted> {
    let mut found = 0;
    let (status, interval) =
        match context.search(|run| Interval::of(run, question.puzzle(), &mut found)) {
            Ok(interval) => (Status::Counted, interval),
            Err(_) => (Status::Timeout, Interval::at_least(found)),
        };
    let (found, is_exact) = (found.into(), interval.exact().is_some());
    Ok(Report::new(
        question,
        status,
        Counted { found, is_exact, interval: Some(Box::new(interval)) },
    ))
}

impl Answering for Count {
    type Findings = Counted;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Counted> {
        context.check_engine(question)?;
        if self.estimate {
            return estimate(question, context);
        }
        let limit = self.limit.map(|limit| limit.get().into());
        let counter = Counter::new(limit).shown_in(&context.settings.progress);
        let threads = context.threads_for(question);
        let searched = context.search(|run| run.count_into(question.puzzle(), threads, &counter));
        let status = if searched.is_ok() { Status::Counted } else { Status::Timeout };
        Ok(self.conclude(question, status, counter.total().saturated()))
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        let is_short = self.limit.is_some_and(|limit| limit.get() <= QUICK_LIMIT);
        is_short && !self.estimate && settings.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        mut each: impl FnMut(Answer<'a, Counted>),
    ) {
        let limit = self.limit.map_or(u64::MAX, NonZero::get);
        let counts = context.search(|run| run.count_each(&puzzles(questions), limit));
        for (&question, count) in questions.iter().zip(counts) {
            each(Ok(self.conclude(question, Status::Counted, count.into())));
        }
    }
}

/// A count, or an estimate with a 95% interval. The status is `Counted` or `Timeout`.
///
/// The report prints as `288`, `1000+`, `about 6.671e21 (6.512e21 to 6.834e21)`, `about 4.000e98
/// (at least 2.000e97)` or `timeout`. The JSON has the parts of an estimate.
pub type CountReport<'a> = Report<'a, Counted>;

/// The findings of [`CountReport`].
#[derive(Clone, Debug)]
pub struct Counted {
    found: u128,
    is_exact: bool,
    interval: Option<Box<Interval>>,
}

impl CountReport<'_> {
    /// The number of solutions, of any size, if they were all counted.
    pub fn exact(&self) -> Option<crate::Count> {
        self.is_exact.then(|| self.found.into())
    }
}

impl fmt::Display for CountReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.interval.as_deref() {
            _ if self.status() == Status::Timeout => self.status().fmt(f),
            _ if self.is_exact => self.found.fmt(f),
            None => write!(f, "{}+", self.found),
            Some(Interval { estimate, low, high }) => match (estimate, high) {
                (Some(estimate), Some(high)) => write!(f, "about {estimate} ({low} to {high})"),
                (Some(estimate), None) => write!(f, "about {estimate} (at least {low})"),
                (None, _) => write!(f, "{low}+"),
            },
        }
    }
}

impl Findings for Counted {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            fields.field("count", report.found).field("complete", report.is_exact);
            if let Some(&Interval { estimate, low, high }) = report.interval.as_deref() {
                fields
                    .optional("estimate", estimate.map(Json))
                    .field("low", Json(low))
                    .optional("high", high.map(Json));
            }
        })
    }
}

/// Most parsers refuse a number past the range of an `f64`, so that is a string.
impl Serialize for Json<Amount> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0, self.0.to_f64()) {
            (Amount::Counted(count), _) => serializer.serialize_u64(count),
            (_, number) if number.is_finite() => serializer.serialize_f64(number),
            (amount, _) => serializer.collect_str(&amount),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Command;
    use crate::{Engine, Progress, Record};

    #[test]
    fn the_running_total_comes_close_to_the_count_and_never_passes_it() {
        let count = |text: String, limit, settings: Settings| {
            let (progress, puzzle) = (Progress::new(), text.parse::<Puzzle>().unwrap());
            let count = Count { limit: NonZero::new(limit), ..Count::new() };
            let report = count.report_with(&puzzle, &settings.progress(progress.clone())).unwrap();
            (report.found, progress.count().saturated())
        };
        let threads = |threads| Settings::new().threads(NonZero::new(threads).unwrap());
        for cells in [81, 36] {
            let (found, shown) = count(".".repeat(cells), 20_000, threads(1));
            assert!(found == 20_000 && (19_000..=20_000).contains(&shown), "{found} {shown}");
        }
        // These counts start again, after a first try whose solutions must not be shown twice.
        for engine in [Engine::Auto, Engine::Dict] {
            let counted = count(format!("{:.<36}", "123456"), 0, threads(2).engine(engine));
            assert_eq!(counted, (39_168, 39_168));
        }
    }

    #[test]
    fn only_an_exact_count_passes_64_bits() {
        let record = Record::from(".".repeat(81).parse::<Puzzle>().unwrap());
        let many = 1_u128 << 70;
        let exact = Count::new().conclude((&record).into(), Status::Counted, many);
        assert_eq!((exact.exact(), exact.to_string()), (Some(many.into()), many.to_string()));
        let json = exact.to_json();
        assert!(json.ends_with(&format!(r#""count":{many},"complete":true}}"#)), "{json}");

        let late = Count::new().conclude((&record).into(), Status::Timeout, many);
        assert_eq!(late.exact(), None);
        assert_eq!(serde_json::to_value(&late).unwrap()["count"], u64::MAX);
    }
}
