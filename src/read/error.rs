//! What can go wrong in reading.
//!
//! A message that advises a hint holds it as a [`HintKind`], since each caller has its own way to
//! give hints, and so its own name for each.

use std::io;

use super::hints::{HintKind, Hints};
use crate::grid::Shape;

/// The most bytes of a line that an error keeps: room for a 64×64 grid on one line.
pub(super) const MAX_QUOTED_LINE: usize = 16 << 10;

/// What a caller calls each hint.
pub(crate) type HintNames = fn(HintKind) -> &'static str;

/// Why a [`Reader`](crate::Reader) has no record to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is bad. Reading goes on with the next.
    #[error(transparent)]
    Record(#[from] Box<ParseError>),
    /// The input cannot be read, holds no puzzle or passes a limit. Nothing follows this error.
    #[error(transparent)]
    Input(#[from] io::Error),
}

/// A fault of the whole input.
pub(super) fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// Text that should have been a puzzle, and why it is not one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ParseError {
    /// From 1.
    pub(crate) line: u64,
    /// In characters, from 1.
    pub(crate) column: usize,
    pub(crate) cause: String,
    pub(crate) remedy: Option<Remedy>,
    /// The line at fault as the user wrote it, or nothing if it is too long to keep.
    pub(crate) text: String,
    /// As [`Record::fields`](crate::Record).
    pub(crate) fields: Box<[(String, String)]>,
}

impl ParseError {
    pub(super) fn new(line: u64, column: usize, cause: impl Into<String>, text: &str) -> Box<Self> {
        let text = if text.len() <= MAX_QUOTED_LINE { text.to_owned() } else { String::new() };
        Box::new(Self {
            line,
            column,
            cause: cause.into(),
            remedy: None,
            text,
            fields: Box::default(),
        })
    }

    /// The error for a rule on `line` whose puzzle has been handed on already.
    pub(super) fn too_late(line: u64) -> Box<Self> {
        let cause = "this rule came too late: the puzzle above has been answered without it";
        let remedy = "send a puzzle and all its rules at once, or put them in a file";
        Self::new(line, 1, cause, "").with_remedy(remedy)
    }

    pub(super) fn with_remedy(mut self: Box<Self>, remedy: impl Into<Remedy>) -> Box<Self> {
        self.remedy = Some(remedy.into());
        self
    }

    /// Adds to an error about the size of a grid which of `hints`, if any, asked for that size.
    pub(super) fn with_hinted_size(self: Box<Self>, hints: &Hints) -> Box<Self> {
        match hints.size_and_source() {
            Some((size, hint)) => self.with_remedy(Remedy::CheckSize(hint, size)),
            None => self,
        }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The place in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What may mend the record, in words.
    pub fn remedy(&self) -> Option<String> {
        self.remedy.as_ref().map(|remedy| remedy.worded(HintKind::name))
    }

    /// The hint that may mend the record, if it is given or changed.
    pub fn hint(&self) -> Option<HintKind> {
        self.remedy.as_ref()?.hint()
    }
}

/// Why a record is refused, before the place is known.
#[derive(Clone)]
pub(super) struct FieldFault {
    /// The name or the text to point at.
    pub text: String,
    pub cause: String,
}

impl FieldFault {
    pub fn new(text: &str, cause: impl Into<String>) -> Self {
        Self { text: text.to_owned(), cause: cause.into() }
    }
}

/// What may mend a bad record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// A change to the input.
    Edit(&'static str),
    /// The record is not of the size that this hint asks for.
    CheckSize(HintKind, usize),
    /// A hinted rule does not fit the record.
    CheckRules,
    NameBoxes,
    NameLayout,
    ListSymbols,
    /// The symbols are one of these two lists.
    ChooseSymbols(&'static str, &'static str),
    CheckFormat,
}

impl From<&'static str> for Remedy {
    fn from(edit: &'static str) -> Self {
        Self::Edit(edit)
    }
}

impl Remedy {
    fn hint(&self) -> Option<HintKind> {
        match *self {
            Self::Edit(_) => None,
            Self::CheckSize(hint, _) => Some(hint),
            Self::CheckRules => Some(HintKind::Rules),
            Self::NameLayout => Some(HintKind::Layout),
            Self::NameBoxes => Some(HintKind::Shape),
            Self::ListSymbols | Self::ChooseSymbols(..) => Some(HintKind::Symbols),
            Self::CheckFormat => Some(HintKind::Format),
        }
    }

    pub fn worded(&self, names: HintNames) -> String {
        let hint = self.hint().map_or("", names);
        match self {
            Self::Edit(edit) => (*edit).to_owned(),
            Self::CheckSize(HintKind::Layout, _) => format!("{hint} asks for another board"),
            Self::NameLayout => {
                let boxes = names(HintKind::Shape);
                format!("name the layout with {hint}, or the boxes of a single grid with {boxes}")
            }
            Self::CheckSize(HintKind::Size, size) if Shape::of_size(*size).is_none() => {
                format!("{hint} asks for a {size}x{size} grid, which needs `regions`")
            }
            Self::CheckSize(_, size) => format!("{hint} asks for a {size}x{size} grid"),
            Self::CheckRules | Self::CheckFormat => {
                format!("{hint} applies to every puzzle of the input")
            }
            Self::NameBoxes => format!("name the boxes with {hint}"),
            Self::ChooseSymbols(one, other) => {
                format!("name them with {hint}, as {one} or {other}")
            }
            Self::ListSymbols => {
                format!("if it is a digit, list all the digits in order with {hint}")
            }
        }
    }
}
