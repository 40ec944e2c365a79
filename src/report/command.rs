//! What the commands that answer puzzles have in common.

use std::ops::ControlFlow;

use super::answer::{Answer, Findings, Report};
use super::question::Question;
use super::refusal::Refusal;
use super::settings::{Context, Settings};
use super::summary::Summary;
use super::unread::unless_in_doubt;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;

/// The boards that a command takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boards {
    /// Every board, a samurai included.
    Any,
    /// One square grid with digits from 1.
    Plain,
}

/// A command's columns in the table of commands.
pub trait Listed {
    /// The name on the command line.
    const NAME: &str;
    /// The boards that the command takes. It refuses the others by name.
    const BOARDS: Boards;
}

/// A command that answers puzzles. Its fields are its options.
pub trait Command: Answering {
    /// Answers a [`Puzzle`], or a [`Record`] that was read, with the default settings.
    fn report(&self, puzzle: &(impl Clone + Into<Record>)) -> Answer<'static, Self::Findings> {
        self.report_with(puzzle, &Settings::new())
    }

    /// Answers a puzzle with these settings.
    fn report_with(
        &self,
        puzzle: &(impl Clone + Into<Record>),
        settings: &Settings,
    ) -> Answer<'static, Self::Findings> {
        let record: Record = puzzle.clone().into();
        answer_lone(self, &record, settings).0.map(Report::into_owned)
    }
}

impl<C: Answering> Command for C {}

/// The answer to the only record of a nameless input, and what it adds up to.
pub(super) fn answer_lone<'a, C: Answering + ?Sized>(
    command: &C,
    record: &'a Record,
    settings: &Settings,
) -> (Answer<'a, C::Findings>, Summary) {
    let (question, mut context) = (Question::from(record), Context::new(settings));
    let answer = if_answerable::<C, _>(question, &mut context, |it| command.answer(question, it));
    let mut summary = Summary { stats: context.stats, ..Summary::default() };
    summary.add(answer.as_ref().map_or_else(Refusal::status, Report::status));
    (answer, summary)
}

/// The work of a [`Command`]. No other crate can name this trait.
pub trait Answering: Listed + Sync {
    /// What the command finds out about one puzzle.
    type Findings: Findings;

    /// Whether the report only passes on what was read and what was not, and so answers nothing.
    const KEEPS_UNREAD: bool = false;

    /// Whether the command marks the answers that stand beside the puzzles.
    const SCORES: bool = false;

    /// Answers one puzzle, on a board that the command takes.
    fn answer<'a>(
        &self,
        question: Question<'a>,
        context: &mut Context,
    ) -> Answer<'a, Self::Findings>;

    /// Hands `each` every report on one puzzle, until it breaks. Most commands make just one.
    fn answer_in_parts<'a>(
        &self,
        question: Question<'a>,
        context: &mut Context,
        mut each: impl FnMut(Report<'a, Self::Findings>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        _ = each(self.answer(question, context)?);
        Ok(())
    }

    /// Whether one puzzle may get more reports than memory can hold.
    #[inline]
    fn is_endless(&self) -> bool {
        false
    }

    /// Whether `puzzle` is sure to be answered quickly, and is on a board that the command takes.
    /// Such puzzles go out in batches, and all others one at a time, so that the slow ones spread
    /// over the threads.
    fn is_quick(&self, _puzzle: &Puzzle, _settings: &Settings) -> bool {
        false
    }

    /// Answers a batch of quick puzzles, in order.
    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        mut each: impl FnMut(Answer<'a, Self::Findings>),
    ) {
        for &question in questions {
            each(self.answer(question, context));
        }
    }
}

/// Runs `work`, unless command `C` does not take the board, or its answer may hang on what was not
/// read.
#[inline]
pub(super) fn if_answerable<C: Answering + ?Sized, T>(
    question: Question,
    context: &mut Context,
    work: impl FnOnce(&mut Context) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    if C::BOARDS == Boards::Plain {
        Refusal::of_board(question, C::NAME)?;
    }
    if C::KEEPS_UNREAD { work(context) } else { unless_in_doubt(question, context, work) }
}
