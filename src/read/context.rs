//! What the readers of all formats share.

use std::collections::VecDeque;
use std::fmt;

use super::{Entry, ParseError};
use crate::grid::{Shape, Symbols};

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Whether someone is typing the input, and waits for the answer to each grid.
    pub interactive: bool,
}

impl Hints {
    /// The symbols that the user listed, or none.
    pub(super) fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }

    /// The size that every grid must have.
    pub(super) fn size(&self) -> Option<usize> {
        let listed = Some(self.characters().len()).filter(|&count| count > 0);
        self.shape.map(Shape::size).or(listed)
    }

    /// Whether the shape and the symbols are of one size.
    pub(super) fn agree(&self) -> bool {
        self.symbols.is_none() || self.size() == Some(self.characters().len())
    }

    /// Adds to an `error` about the size of a grid which flag, if any, asked for that size.
    pub(super) fn explain_size(&self, error: Box<ParseError>) -> Box<ParseError> {
        let flag = if self.shape.is_some() { "--box" } else { "--symbols" };
        match self.size() {
            Some(size) => error.with_remedy(format!("{flag} asks for a {size}x{size} grid")),
            None => error,
        }
    }

    /// The shape of a grid of `size` that draws no boxes.
    pub(super) fn shape_of(&self, size: usize) -> Option<Shape> {
        self.shape.or_else(|| Shape::of_size(size))
    }

    /// Whether a 9×9 in the digits 1 to 9 can be read as just that.
    #[inline]
    pub(super) fn allow_classic(&self) -> bool {
        self.symbols.is_none() && self.shape.is_none_or(|shape| shape.size() == 9)
    }
}

/// A guess that the user should know about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Warning {
    OneToG,
    ZeroAsBlank,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OneToG => {
                "a 16x16 grid has neither 0 nor G, so its digits are taken as 1 to G; \
                 for hexadecimal, add --symbols 0123456789ABCDEF"
            }
            Self::ZeroAsBlank => {
                "a grid has both 0 and another blank, and 0 is taken as a blank; \
                 if it is a digit, list the digits with --symbols"
            }
        })
    }
}

/// The hints for one input, and what has been read from it.
#[derive(Default)]
pub(super) struct Context {
    pub hints: Hints,
    /// The records that are ready.
    pub entries: VecDeque<Entry>,
    /// How many records there have been.
    pub count: u64,
    /// Whether the last record was written on one line.
    pub is_among_lines: bool,
    /// Each kind once, in order.
    pub warnings: Vec<Warning>,
}

impl Context {
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        self.count += 1;
        self.entries.push_back(entry);
    }

    /// What `read` yields under other hints. Its warnings are kept.
    pub fn with_hints<T>(&mut self, hints: Hints, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner =
            Self { hints, warnings: std::mem::take(&mut self.warnings), ..Self::default() };
        let result = read(&mut inner);
        self.warnings = inner.warnings;
        result
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
