//! The commands that are not yet reports.

use anyhow::Result;

use super::{Reply, Stream};
use crate::batch::{Feed, Numbered, Task, TaskContent};
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::read::{Hints, Reader};
use crate::record::Record;

pub(crate) type Question = Numbered<Record>;

impl<'a> From<&'a Question> for crate::report::Question<'a> {
    fn from(question: &'a Question) -> Self {
        Self { index: question.index, ..Self::from(&question.record) }
    }
}

pub(crate) trait Job: Sync {
    const FORMATS: &[Format] = Format::COMMON;
    const DRAWS: bool = true;

    fn answer(&self, question: &Question, reply: &mut Reply);

    fn is_quick(&self, _record: &Record) -> bool {
        false
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        questions.iter().for_each(|question| self.answer(question, reply));
    }

    fn prologue(&self) -> Vec<u8> {
        Vec::new()
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

pub(crate) fn answer_each<J: Job>(
    input: &InputOptions,
    options: &RunOptions,
    job: J,
) -> Result<Exit> {
    let hints = input.hints()?;
    let inputs = Input::list(&input.inputs);
    let mut stream = Stream::open(options, J::FORMATS, &inputs)?;
    stream.style.draws = J::DRAWS;
    stream.printer.begin(&job.prologue())?;
    let readers = stream.readers(inputs, "puzzle", move |bytes, input| {
        Ok(Reader::new(bytes, Hints { interactive: input.is_terminal(), ..hints.clone() }))
    });
    let is_quick = |record: &Record| record.puzzle.is_classic() && job.is_quick(record);
    let feed = Feed::new(readers, options.shard(), is_quick);
    stream.run(feed, |task, reply| perform(&job, task, reply), || job.epilogue())
}

fn perform(job: &impl Job, task: Task<Record>, reply: &mut Reply) {
    reply.begin(&task);
    match task.content {
        TaskContent::Batch(questions) => job.answer_batch(&questions, reply),
        TaskContent::Single(question) => {
            match crate::report::Question::from(&*question).refuse_rules("this command") {
                Ok(()) => job.answer(&question, reply),
                Err(refusal) => reply.refuse(&question, refusal),
            }
        }
        TaskContent::Bad { index, error } => reply.bad_record(index, &error),
        TaskContent::Fault(error) => reply.fault(&error),
    }
}
