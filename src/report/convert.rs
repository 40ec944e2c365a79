//! `convert`: a puzzle as JSON, or in one of the text formats.

use std::fmt;

use serde::{Serialize, Serializer};

use super::question::rule_names;
use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::puzzle::Puzzle;
use crate::write::words::and_list;
use crate::write::{dlx, fpuzzles, iss, text};

/// Above this size, a batch of grids would hold much memory.
const LARGEST_IN_BATCH: usize = 9;

/// A way to write a puzzle as text. It prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextFormat {
    /// One line, in the puzzle's own symbols. It holds neither pencil marks nor rules.
    Line,
    /// One line of numbers, with 0 for a blank. It holds neither pencil marks nor rules.
    Numbers,
    /// Drawn, and followed by any rules. It holds no pencil marks.
    Grid,
    /// A drawn grid of candidates, followed by any rules.
    Pencil,
    /// The exact-cover matrix, in Knuth's format.
    Dlx,
    /// A string for Interactive Sudoku Solver, on one line. It holds grids up to 16×16.
    Iss,
    /// A link that opens in SudokuPad. It holds grids up to 16×16, and most rules.
    Fpuzzles,
}

impl TextFormat {
    /// Refuses a puzzle of which this format would lose some part. It may leave out rules that came
    /// as hints, since the same hints bring them back.
    #[inline]
    pub(crate) fn admit(self, question: Question) -> Result<(), Refusal> {
        let cause = match (self, question.puzzle.marks()) {
            (Self::Line | Self::Numbers | Self::Grid, Some(_)) => {
                format!("{self} would lose the pencil marks; use --format pencil or json")
            }
            (Self::Line | Self::Numbers, None) if question.has_own_rules() => {
                let rules = rule_names(question.puzzle);
                format!("{self} would lose {rules}; use --format grid or json")
            }
            (Self::Pencil, Some(marks)) if marks.sets().iter().any(|set| set.is_empty()) => {
                "a cell with no candidate cannot be drawn; use --format json".to_owned()
            }
            (Self::Dlx, _) if !question.puzzle.rules().is_exact_cover() => {
                let names = question.puzzle.rules().names_beyond_exact_cover();
                format!("dlx cannot state {}; use --format grid or json", and_list(names))
            }
            (Self::Iss | Self::Fpuzzles, _) => match self.foreign(question.puzzle, None) {
                Ok(_) => return Ok(()),
                Err(cause) => cause,
            },
            _ => return Ok(()),
        };
        Err(Refusal::new(question, cause))
    }

    /// This format, or else the nearest one that can hold the puzzle.
    #[inline]
    #[must_use]
    pub fn or_wider(self, question: Question) -> Self {
        if question.puzzle.marks().is_some() {
            Self::Pencil
        } else if question.has_own_rules() {
            Self::Grid
        } else {
            self
        }
    }

    /// The line that another program reads as `puzzle`, or else why there is none.
    #[cold]
    fn foreign(self, puzzle: &Puzzle, name: Option<&str>) -> Result<String, String> {
        if self == Self::Iss { iss::puzzle(puzzle) } else { fpuzzles::link(puzzle, name) }
    }

    /// Appends as much of `puzzle` as the format holds. It is that of `question`, or made from it.
    #[inline]
    pub(crate) fn write(self, out: &mut Vec<u8>, question: Question, puzzle: &Puzzle) {
        let symbols = question.symbols();
        let drawing = match self {
            Self::Iss | Self::Fpuzzles => {
                let line = self.foreign(puzzle, question.name()).expect("the puzzle was admitted");
                return out.extend(line.bytes().chain([b'\n']));
            }
            Self::Line => return text::line(out, puzzle.givens(), symbols),
            Self::Numbers => return text::numbers(out, puzzle.givens()),
            Self::Dlx => return out.extend_from_slice(dlx::puzzle(puzzle).as_bytes()),
            Self::Grid => text::grid(puzzle, puzzle.givens(), symbols),
            Self::Pencil => {
                let marks = puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates());
                text::pencil_marks(puzzle, &marks, symbols)
            }
        };
        out.extend_from_slice(drawing.as_bytes());
        text::rules(out, puzzle.rules());
    }
}

impl fmt::Display for TextFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Numbers => "numbers",
            Self::Grid => "grid",
            Self::Pencil => "pencil",
            Self::Dlx => "dlx",
            Self::Iss => "iss",
            Self::Fpuzzles => "fpuzzles",
        })
    }
}

/// Passes a puzzle through, so that its report can write it in another format.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Convert;

impl Convert {
    /// It has no options: the format is chosen when the report is written.
    pub fn new() -> Self {
        Self
    }
}

impl Command for Convert {
    type Report<'a> = ConvertReport<'a>;

    #[inline]
    fn answer<'a>(
        &self,
        question: Question<'a>,
        _: &mut Costs,
    ) -> Result<ConvertReport<'a>, Refusal> {
        Ok(ConvertReport { question })
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        puzzle.shape().size() <= LARGEST_IN_BATCH
    }
}

/// A puzzle, ready to be written. Its JSON holds all of it, and its status is `Done`.
#[derive(Clone, Debug)]
pub struct ConvertReport<'a> {
    question: Question<'a>,
}

impl<'a> ConvertReport<'a> {
    /// What was asked.
    #[inline]
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// Appends the puzzle as whole lines of text, unless `format` would lose its pencil marks or
    /// its rules. Rules that came from the reader's [`Hints`](crate::Hints) may be left out.
    pub fn write_text(&self, format: TextFormat, out: &mut Vec<u8>) -> Result<(), Refusal> {
        format.admit(self.question)?;
        format.write(out, self.question, self.question.puzzle);
        Ok(())
    }

    /// The same text, as a string.
    pub fn to_text(&self, format: TextFormat) -> Result<String, Refusal> {
        let mut text = Vec::new();
        self.write_text(format, &mut text)?;
        Ok(String::from_utf8(text).expect("every format is UTF-8"))
    }
}

impl Report for ConvertReport<'_> {
    #[inline]
    fn status(&self) -> Status {
        Status::Done
    }
}

impl Serialize for ConvertReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question, Status::Done).serialize(serializer)
    }
}
