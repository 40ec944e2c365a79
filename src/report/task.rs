//! Puts one task of a collection to a command. The library and the program both come through here.

use std::io;
use std::ops::ControlFlow;

use super::{Command, Question, Refusal, Status, Summary};
use crate::puzzle::record::Record;
use crate::report::batch::{Numbered, Task, TaskContent};

/// Hands `each` the answers to `task`, in order, and sums them up. It fails if the task is that
/// of an input which could not be read.
///
/// `each` returns the status under which to count the record, or breaks if it wants no more.
pub(crate) fn answer_task<C: Command>(
    command: &C,
    Task { source, records, warnings, content }: Task<Record>,
    mut each: impl FnMut(Result<C::Report<'_>, Refusal>) -> ControlFlow<(), Status>,
) -> io::Result<Summary> {
    let source = source.as_deref();
    let mut summary = Summary::default();
    let mut costs = Default::default();
    let mut count = |flow| {
        if let ControlFlow::Continue(status) = flow {
            summary.add(status, 1);
        }
    };
    match content {
        TaskContent::Batch(batch) => {
            let questions: Vec<_> = batch
                .iter()
                .map(|Numbered { index, record }| Question {
                    index: *index,
                    source,
                    records,
                    ..record.into()
                })
                .collect();
            command.answer_batch(&questions, &mut costs, |answer| count(each(answer)));
        }
        TaskContent::Single(single) => {
            let question =
                Question { index: single.index, source, records, ..(&single.record).into() };
            // A puzzle with many reports is counted once, under the last.
            let mut last = ControlFlow::Break(());
            let answered = command.answer_in_parts(question, &mut costs, |report| {
                last = each(Ok(report));
                last.map_continue(drop)
            });
            count(answered.map_or_else(|refusal| each(Err(refusal)), |()| last));
        }
        TaskContent::Bad { index, error } => {
            count(each(Err(Refusal::unreadable(index, source, *error))));
        }
        TaskContent::Fault(error) => return Err(error),
    }
    (summary.costs, summary.warnings) = (costs, warnings);
    Ok(summary)
}
