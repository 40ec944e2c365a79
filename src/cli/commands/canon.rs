//! `xsolve canon`.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::revising;
use crate::batch::lock;
use crate::canon::{Canonical, Class};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::grid::Grid;
use crate::read::Record;
use crate::report::Status;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Print the first puzzle of each class as it is, and drop its equivalents
    #[arg(long)]
    dedupe: bool,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, dedupe, run }: Args) -> Result<Exit> {
    ensure!(
        !dedupe || run.shard().is_whole(),
        "--dedupe cannot be used with --shard, since a share does not see the others' puzzles"
    );
    stream::answer_each(&input, &run, Canon { seen: dedupe.then(Mutex::default) })
}

struct Canon {
    /// With `--dedupe`, the classes that have been printed.
    seen: Option<Mutex<HashSet<Class>>>,
}

impl Job for Canon {
    fn answer(&self, question: &Question, reply: &mut Reply) {
        if !revising::admit("canon", question, reply) {
            return;
        }
        match Canonical::of(question.record.puzzle.givens()) {
            Ok(canonical) => self.conclude([(question, canonical)], reply),
            Err(error) => reply.refuse(question, error),
        }
    }

    fn is_quick(&self, Record { puzzle, .. }: &Record) -> bool {
        puzzle.marks().is_none() && Canonical::exists_for(puzzle.shape())
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        let canonical = |question: &Question| Canonical::of(question.record.puzzle.givens());
        let forms: Result<Vec<_>, _> = questions.iter().map(canonical).collect();
        self.conclude(questions.iter().zip(forms.expect("a quick puzzle is small")), reply);
    }
}

impl Canon {
    fn conclude<'a>(
        &self,
        answers: impl IntoIterator<Item = (&'a Question, Canonical)>,
        reply: &mut Reply,
    ) {
        let Some(seen) = &self.seen else {
            return answers
                .into_iter()
                .for_each(|(question, canonical)| write_form(question, canonical.form, reply));
        };
        // Which of a class is first is known only once all earlier puzzles are in.
        reply.send();
        let mut seen = lock(seen);
        for (question, canonical) in answers {
            if !seen.insert(canonical.class()) {
                reply.conclude(Status::Duplicate);
                continue;
            }
            if reply.is_json() {
                reply.json(question, Status::Done, |_| {});
            } else {
                reply.grid(question, Status::Done, "result", question.record.puzzle.givens());
            }
            reply.conclude(Status::Done);
        }
    }
}

fn write_form(question: &Question, form: Grid, reply: &mut Reply) {
    if reply.format(&question.record) == Format::Grid {
        // A drawing marks the cells of the question's givens, which have moved.
        let record = Record { puzzle: form.clone().into(), ..question.record.clone() };
        reply.grid(&Question { record, ..*question }, Status::Done, "result", &form);
    } else {
        reply.grid(question, Status::Done, "result", &form);
    }
    reply.conclude(Status::Done);
}
