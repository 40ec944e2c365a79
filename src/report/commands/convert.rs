//! `convert`: a puzzle as JSON, or in one of the text formats.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serializer};

use crate::puzzle::Puzzle;
use crate::puzzle::shuffle::shuffled;
use crate::report::unread::unless_in_doubt;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Settings, Status,
    TextFormat, link, values,
};
use crate::write::json::{self, GridText};

/// A batch of boards with more cells than this would hold much memory.
const MOST_CELLS_IN_BATCH: usize = 81;

/// Passes a puzzle through, so that its report can write it in another format.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Convert {
    /// Write a random equivalent of each puzzle, with other digits, rows and columns
    #[cfg_attr(feature = "cli", arg(long))]
    pub shuffle: bool,
    /// The same seed gives the same shuffles [default: random]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "shuffle"))]
    pub seed: Option<u64>,
    /// The title to write [default: the input's]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    /// The author to write [default: the input's]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub author: Option<String>,
}

impl Convert {
    /// Whether it gives the puzzles another title or author.
    #[inline]
    pub(crate) fn relabels(&self) -> bool {
        self.title.is_some() || self.author.is_some()
    }

    fn shuffled(&self, question: Question, context: &mut Context) -> Result<Puzzle, Refusal> {
        Refusal::of_board(question, "--shuffle")?;
        Refusal::of_rules(question, "--shuffle")?;
        Refusal::of_marks(question, "--shuffle")?;
        unless_in_doubt(question, context, |_| Ok(()))?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed.unwrap_or_else(values::random_seed));
        random.set_stream(question.index);
        Ok(shuffled(question.puzzle().givens(), &mut random).into())
    }
}

impl Answering for Convert {
    type Findings = Converted;

    const KEEPS_UNREAD: bool = true;

    #[inline]
    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Converted> {
        let shuffled = self.shuffle.then(|| self.shuffled(question, context)).transpose()?;
        let has_limits = context.settings.timeout.is_some() || context.settings.cancel.is_some();
        let needs_settings = has_limits || !question.record.unread().is_empty();
        let settings = needs_settings.then(|| Box::new(context.settings.clone()));
        let converted = Converted { settings, shuffled: shuffled.map(Box::new) };
        if !self.relabels() {
            return Ok(Report::new(question, Status::Done, converted));
        }
        let mut record = question.record.clone();
        record.set_name(self.title.clone());
        record.set_author(self.author.clone());
        let question = Question { record: &record, ..question };
        Ok(Report::new(question, Status::Done, converted).into_owned())
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle, _: &Settings) -> bool {
        puzzle.shape().cell_count() <= MOST_CELLS_IN_BATCH
    }
}

/// A puzzle, ready to be written. The JSON holds all of it, and the status is `Done`.
pub type ConvertReport<'a> = Report<'a, Converted>;

/// The findings of [`ConvertReport`].
#[derive(Clone, Debug)]
pub struct Converted {
    /// For the searches that writing may take, unless the defaults will do.
    pub(super) settings: Option<Box<Settings>>,
    pub(super) shuffled: Option<Box<Puzzle>>,
}

impl ConvertReport<'_> {
    /// The puzzle to write: the one that was read, or else its shuffled copy.
    #[inline]
    pub fn result(&self) -> &Puzzle {
        self.shuffled.as_deref().unwrap_or(self.question().puzzle())
    }

    /// The puzzle as whole lines of text, unless `format` would lose its pencil marks, its rules, or
    /// an [unread](crate::Record::unread) part that its solution may need.
    /// Rules that came from the reader's [`Hints`](crate::Hints) may be left out.
    pub fn to_text(&self, format: TextFormat) -> Result<String, Refusal> {
        self.admit_unread(format)?;
        format.admit(self.question())?;
        let mut text = Vec::new();
        let (question, result) = (self.question(), self.result());
        if format == TextFormat::Fpuzzles {
            let settings = self.findings.settings.as_deref().cloned().unwrap_or_default();
            let moved = self.shuffled.as_deref().map(|it| question.record.rearranged(it));
            let draft = moved.as_ref().unwrap_or(question.record);
            let (record, _) = link::prepare(draft, result, &settings);
            format.write(&mut text, Question { record: &record, ..question }, result);
        } else {
            format.write(&mut text, question, result);
        }
        Ok(String::from_utf8(text).expect("every format is UTF-8"))
    }

    /// Refuses a `format` that would drop unread parts on which an answer may hang.
    #[inline]
    pub(crate) fn admit_unread(&self, format: TextFormat) -> Result<(), Refusal> {
        match &self.findings.settings {
            Some(settings) if format != TextFormat::Fpuzzles => {
                unless_in_doubt(self.question(), &mut Context::new(settings), |_| Ok(()))
            }
            _ => Ok(()),
        }
    }
}

impl Findings for Converted {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let question = report.question();
        // The stored solution decides whether a record with unread parts is answered, and which
        // digits lift fog.
        let is_needed = !question.record.unread().is_empty() || question.puzzle().rules().has_fog();
        let stored = question.record.stored_solution().filter(|_| is_needed);
        Head::of(question, Status::Done).serialize_with(serializer, |fields| {
            let text = |grid| GridText(grid, question.symbols());
            if let Some(shuffled) = &report.shuffled {
                json::add_presentation(fields, &question.record.rearranged(shuffled));
                fields.field("result", text(shuffled.givens()));
            } else {
                json::add_presentation(fields, question.record);
                fields.optional("solution", stored.map(text));
            }
        })
    }
}
