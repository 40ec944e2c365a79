//! What the runner does with one task, whether its records are puzzles, proofs or requests for new
//! puzzles. The library and the program both come through here.

use std::io;
use std::ops::ControlFlow;

use super::answer::{Answer, Findings};
use super::batch::{Numbered, Task, TaskContent};
use super::command::{Answering, if_answerable};
use super::question::{Question, RecordCount};
use super::refusal::Refusal;
use super::settings::{Context, Settings};
use super::status::Status;
use super::summary::Summary;
use crate::puzzle::record::Record;
use crate::read::KeptFields;
use crate::solve::BATCH;

/// Where the records of a task come from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub source: Option<&'a str>,
    pub records: RecordCount,
}

impl<'a> Origin<'a> {
    /// The only record of a nameless input.
    pub const LONE: Self = Self { source: None, records: RecordCount::One };

    #[inline]
    pub fn question(self, index: u64, record: &'a Record) -> Question<'a> {
        Question { index, source: self.source, record, records: self.records }
    }
}

/// A command as the runner sees it.
pub(crate) trait Work: Sync {
    type Record: Send;
    type Found: Findings;

    /// Which fields beside a puzzle the work needs from the reader.
    const KEPT: KeptFields = KeptFields::No;

    /// How many quick records make a task.
    fn batch_size(&self) -> usize {
        BATCH
    }

    /// Whether `record` may go in a batch.
    fn batches(&self, _record: &Self::Record, _settings: &Settings) -> bool {
        false
    }

    /// Whether the answers to one record must be sent on in parts.
    fn sends_parts(&self) -> bool {
        false
    }

    /// Hands `each` the answers to a batch, or to one record that is not quick, until it breaks.
    fn answer_records(
        &self,
        records: &[Numbered<Self::Record>],
        is_batch: bool,
        origin: Origin,
        context: &mut Context,
        each: impl FnMut(Answer<Self::Found>) -> ControlFlow<()>,
    );

    /// Hands `each` the answers to `task`, in order, and sums them up. It fails if the task is that
    /// of an input which could not be read. `each` returns the status under which to count an
    /// answer, or breaks if it wants no more.
    fn answer_task(
        &self,
        Task { source, records, content }: Task<Self::Record>,
        settings: &Settings,
        mut each: impl FnMut(Answer<Self::Found>) -> ControlFlow<(), Status>,
    ) -> io::Result<Summary> {
        let origin = Origin { source: source.as_deref(), records };
        let mut context = Context::new(settings);
        let (mut summary, sends_parts) = (Summary::default(), self.sends_parts());
        let mut count = |answer: Answer<Self::Found>| {
            let status = each(answer)?;
            if sends_parts {
                // A puzzle with many reports is counted once, under the last.
                summary.counts.clear();
            }
            summary.add(status);
            ControlFlow::Continue(())
        };
        match content {
            TaskContent::Good { records, is_batch } => {
                self.answer_records(&records, is_batch, origin, &mut context, count);
            }
            TaskContent::Lines { index, block } => {
                let records =
                    Vec::from_iter((0..block.lines.len()).map(|at| block.numbered(index, at)));
                self.answer_records(&records, true, origin, &mut context, count);
            }
            TaskContent::Bad { index, error } => {
                _ = count(Err(Refusal::unreadable(index, origin.source, *error)));
            }
            TaskContent::Fault(error) => return Err(error),
        }
        Ok(Summary { stats: context.stats, ..summary })
    }
}

impl<C: Answering> Work for C {
    type Record = Record;
    type Found = C::Findings;

    const KEPT: KeptFields = if C::SCORES { KeptFields::ForScoring } else { KeptFields::No };

    #[inline]
    fn batches(&self, record: &Record, settings: &Settings) -> bool {
        record.unread().is_empty() && self.is_quick(&record.puzzle, settings)
    }

    #[inline]
    fn sends_parts(&self) -> bool {
        self.is_endless()
    }

    fn answer_records(
        &self,
        records: &[Numbered<Record>],
        is_batch: bool,
        origin: Origin,
        context: &mut Context,
        mut each: impl FnMut(Answer<C::Findings>) -> ControlFlow<()>,
    ) {
        let mut questions = records.iter().map(|it| origin.question(it.index, &it.record));
        if is_batch {
            let questions = Vec::from_iter(questions);
            return self.answer_batch(&questions, context, |answer| _ = each(answer));
        }
        let question = questions.next().expect("a task has a record");
        let answered = if_answerable::<C, _>(question, context, |context| {
            self.answer_in_parts(question, context, |report| each(Ok(report)))
        });
        if let Err(refusal) = answered {
            _ = each(Err(refusal));
        }
    }
}
