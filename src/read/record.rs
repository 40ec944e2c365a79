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

/// A record, good or bad. Either kind gets its line in the output.
pub(crate) type Entry = Result<Record, Box<ParseError>>;
