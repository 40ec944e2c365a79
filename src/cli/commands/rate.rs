//! `xsolve rate`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::logic::rate::Level;
use crate::logic::step::Difficulty;
use crate::report::batch::lock;
use crate::report::{Rate, RateReport, Rated};
use crate::write::text;
use crate::write::words::thousands;

/// The longest bar of the histogram, in characters.
const BAR_WIDTH: u64 = 48;

/// How many puzzles got each rating.
type Histogram = BTreeMap<Difficulty, u64>;

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let counts = Mutex::default();
    let exit = stream::print_reports(invocation, &Rate::new(), &Ratings { counts: &counts })?;
    if !invocation.run.quiet && io::stderr().is_terminal() {
        message::print(&histogram(&lock(&counts)));
    }
    Ok(exit)
}

struct Ratings<'a> {
    counts: &'a Mutex<Histogram>,
}

impl View<Rated> for Ratings<'_> {
    const DRAWS: bool = false;

    fn text(&self, report: &RateReport, reply: &mut Reply) {
        let question = report.question();
        let Some(rating) = report.rating() else { return reply.status(question, report.status()) };
        match reply.format(question) {
            Format::Numbers => text::numbers(reply.out(), question.puzzle().givens()),
            _ => text::line(reply.out(), question.puzzle().givens(), question.symbols()),
        }
        text::settings_after_cells(reply.out(), question.puzzle().shape());
        reply.out().pop();
        reply.line(format_args!(" {rating}"));
    }

    fn notes(&self, report: &RateReport, reply: &mut Reply) {
        if let Some(rating) = report.rating() {
            *lock(self.counts).entry(rating.difficulty()).or_default() += 1;
            reply.remark(|| remark(report));
        } else {
            reply.note_plain_cause(report.question(), report.status());
        }
    }
}

fn remark(report: &RateReport) -> Option<String> {
    let rating = report.rating()?;
    let (level, hardest) = (rating.level(), rating.hardest()?);
    let mut notes =
        message::note(format_args!("the level is {level}, and the hardest technique is {hardest}"));
    notes.extend(report.grade().map(|grade| message::note(format_args!("it has {grade}"))));
    Some(notes)
}

/// A bar for each rating that occurs. One puzzle is no collection, and gets none.
fn histogram(counts: &Histogram) -> String {
    let Some(&most) = counts.values().max().filter(|_| counts.values().sum::<u64>() > 1) else {
        return String::new();
    };
    let (width, mut above) = (thousands(most).len(), None);
    let bar = |(&difficulty, &count): (&Difficulty, &u64)| {
        let level = Level::of(difficulty);
        let heading = if above.replace(level) == Some(level) { "" } else { level.name() };
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        format!("{heading:7} {:>4} {:>width$} {bar}\n", difficulty.to_string(), thousands(count))
    };
    counts.iter().map(bar).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_histogram_has_a_bar_for_each_rating_under_its_level() {
        let of = |counts: &[(u16, u64)]| {
            histogram(
                &counts
                    .iter()
                    .map(|&(tenths, count)| (Difficulty::from_tenths(tenths), count))
                    .collect(),
            )
        };
        let expected = format!(
            "easy     1.2    50 ██\n         1.5 1,200 {}\nextreme 11.0     1 █\n",
            "█".repeat(48)
        );
        assert_eq!(of(&[(12, 50), (15, 1200), (110, 1)]), expected);
        assert_eq!(of(&[(12, 1)]), "");
    }
}
