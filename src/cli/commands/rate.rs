//! `xsolve rate`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::searching;
use crate::batch::lock;
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::rate::{Assessment, Level, Rating};
use crate::report::Status;
use crate::solve::Solver;
use crate::step::{Difficulty, Technique};
use crate::write::text;
use crate::write::words::thousands;

/// The longest bar of the histogram, in characters.
const BAR_WIDTH: u64 = 48;

/// How many puzzles got each rating.
type Counts = BTreeMap<Difficulty, u64>;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, search, run }: Args) -> Result<Exit> {
    let counts = Arc::default();
    let job = Rate { solver: search.solver(), counts: Arc::clone(&counts) };
    let exit = stream::answer_each(&input, &run, job)?;
    if !run.quiet && io::stderr().is_terminal() {
        message::print(&histogram(&lock(&counts)));
    }
    Ok(exit)
}

struct Rate {
    solver: Solver,
    counts: Arc<Mutex<Counts>>,
}

impl Job for Rate {
    const DRAWS: bool = false;

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let assessment = Assessment::of(&question.record.puzzle, &mut run);
        let status = match assessment {
            Assessment::Rated(_) => Status::Rated,
            Assessment::Multiple => Status::Multiple,
            Assessment::NoSolution => Status::NoSolution,
            Assessment::Stuck(_) | Assessment::Stopped(..) => Status::Timeout,
        };
        reply.account(run);

        if reply.is_json() {
            json(question, status, assessment, reply);
        } else if let Assessment::Rated(rating) = assessment {
            line(question, rating, reply);
        } else {
            reply.status(question, status);
        }
        if let Assessment::Rated(rating) = assessment {
            *lock(&self.counts).entry(rating.difficulty()).or_default() += 1;
            reply.remark(|| remark(rating));
        } else if status == Status::NoSolution {
            searching::note_plain_cause(question, reply);
        }
        reply.conclude(status);
    }
}

fn line(question: &Question, rating: Rating, reply: &mut Reply) {
    let givens = question.record.puzzle.givens();
    match reply.format(&question.record) {
        Format::Numbers => text::numbers(reply.out(), givens),
        _ => text::line(reply.out(), givens, &question.record.symbols),
    }
    reply.out().pop();
    reply.line(format_args!(" {rating}"));
}

fn json(question: &Question, status: Status, assessment: Assessment, reply: &mut Reply) {
    // A rating that the input carried gives way to this one.
    let mut record = question.record.clone();
    record.extras.iter_mut().for_each(|extras| extras.rating = None);
    reply.json(&Question { record, ..*question }, status, |object| {
        if let Assessment::Rated(rating) = assessment {
            object
                .field("rating", f64::from(rating.difficulty()))
                .field("pearl", f64::from(rating.pearl()))
                .field("diamond", f64::from(rating.diamond()))
                .field("level", rating.level().name())
                .optional("hardest", rating.hardest().map(Technique::name));
        } else if let Assessment::Stuck(bound) | Assessment::Stopped(_, bound) = assessment {
            object.optional("rating", bound.map(f64::from));
        }
    });
}

fn remark(rating: Rating) -> Option<String> {
    let (level, hardest) = (rating.level(), rating.hardest()?);
    Some(message::note(format_args!(
        "the level is {level}, and the hardest technique is {hardest}"
    )))
}

/// A bar for each rating that occurs. One puzzle is no collection, and gets none.
fn histogram(counts: &Counts) -> String {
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
