//! What reading yields.

use crate::grid::{Grid, Marks, Puzzle, Symbols};

/// One puzzle of an input, with what the input said about it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    /// The line on which the puzzle starts, from 1.
    pub line: u64,
    pub layout: Layout,
    /// Whether the box shape was guessed from the size alone.
    pub box_guessed: bool,
    /// Boxed, since the records of a large collection seldom have any.
    pub extras: Option<Box<Extras>>,
}

/// How a puzzle was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    OneLine,
    Drawn,
}

/// What an input can hold beside the puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    /// The user's own text, which may hold control characters.
    pub name: Option<String>,
    /// The rating that xsolve's own JSON carried.
    pub rating: Option<f64>,
    pub progress: Option<Progress>,
}

/// How far a player has come with the puzzle. It may hold mistakes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Progress {
    /// The givens and the digits placed since.
    pub placed: Grid,
    /// The player's candidates. A filled cell holds its digit alone.
    pub marks: Option<Marks>,
}

impl Record {
    /// A puzzle in plain numbers, of which nothing more is known.
    #[inline]
    pub(super) fn new(puzzle: Puzzle, line: u64, layout: Layout) -> Self {
        Self { puzzle, symbols: Symbols::Numbers, line, layout, box_guessed: true, extras: None }
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(super) fn set_name(&mut self, name: Option<String>) {
        if name.is_some() {
            self.extras_mut().name = name;
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.extras.as_ref()?.name.as_deref()
    }

    pub fn rating(&self) -> Option<f64> {
        self.extras.as_ref()?.rating
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.extras.as_ref()?.progress.as_ref()
    }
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
    pub(crate) remedy: Option<String>,
    /// The line at fault as the user wrote it, or nothing if it is too long to keep.
    pub(crate) text: String,
}

impl ParseError {
    /// Room for a 64×64 grid on one line.
    pub(super) const MAX_TEXT: usize = 16 << 10;

    pub(super) fn new(line: u64, column: usize, cause: impl Into<String>, text: &str) -> Box<Self> {
        let text = if text.len() <= Self::MAX_TEXT { text.to_owned() } else { String::new() };
        Box::new(Self { line, column, cause: cause.into(), remedy: None, text })
    }

    pub(super) fn with_remedy(mut self: Box<Self>, remedy: impl Into<String>) -> Box<Self> {
        self.remedy = Some(remedy.into());
        self
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The place in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// A record, good or bad. Either kind gets its line in the output.
pub(crate) type Entry = Result<Record, Box<ParseError>>;
