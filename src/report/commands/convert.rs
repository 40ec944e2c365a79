//! `convert`: a puzzle as JSON, or in one of the text formats.

use serde::{Deserialize, Serializer};

use crate::puzzle::Puzzle;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Settings, Status,
    TextFormat,
};

/// A batch of boards with more cells than this would hold much memory.
const MOST_CELLS_IN_BATCH: usize = 81;

/// Passes a puzzle through, so that its report can write it in another format.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Convert {}

impl Answering for Convert {
    type Findings = Converted;

    #[inline]
    fn answer<'a>(&self, question: Question<'a>, _: &mut Context) -> Answer<'a, Converted> {
        Ok(Report::new(question, Status::Done, Converted {}))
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
pub struct Converted {}

impl ConvertReport<'_> {
    /// The puzzle as whole lines of text, unless `format` would lose its pencil marks or its rules.
    /// Rules that came from the reader's [`Hints`](crate::Hints) may be left out.
    pub fn to_text(&self, format: TextFormat) -> Result<String, Refusal> {
        format.admit(self.question())?;
        let mut text = Vec::new();
        format.write(&mut text, self.question(), self.question().puzzle());
        Ok(String::from_utf8(text).expect("every format is UTF-8"))
    }
}

impl Findings for Converted {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(report.question(), Status::Done).serialize_with(serializer, |_| {})
    }
}
