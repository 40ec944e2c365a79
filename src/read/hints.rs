//! What the caller knows about an input, so that the reader need not guess it.

use std::ops::RangeInclusive;

use super::InputFormat;
use crate::grid::{Grid, Shape, Symbols};
use crate::puzzle::record::{Record, TextForm};
use crate::puzzle::{Puzzle, Rule};

/// What is known about every puzzle of an input. The reader guesses whatever is left out.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) format: Option<InputFormat>,
    /// The number of rows and columns of every grid, which leaves its boxes and digits open.
    pub(crate) side: Option<usize>,
    /// The size of the grid that a `regions` rule lays out.
    pub(crate) regions_size: Option<usize>,
    /// How many digits a stated range has.
    pub(crate) digit_count: Option<usize>,
    /// Whether the input has said that the digits count from 0.
    pub(crate) digits_from_zero: bool,
    /// Whether someone is typing the input, and waits for the answer to each grid.
    pub(crate) interactive: bool,
    pub(crate) kept: KeptFields,
}

/// Whether a record keeps the fields of its row or object, as they were written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeptFields {
    #[default]
    No,
    #[cfg(feature = "cli")]
    Yes,
    /// They are kept, and an answer among them is not read, since it may be wrong in any way.
    ForScoring,
}

/// One of the [`Hints`], as an error names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HintKind {
    /// [`Hints::shape`].
    Shape,
    /// [`Hints::shape`], for a board that is not one square grid.
    Layout,
    /// The number of rows, which the command line can state.
    Size,
    /// The range of the digits, which the command line or a line of the input can state.
    Digits,
    /// [`Hints::symbols`].
    Symbols,
    /// [`Hints::rules`].
    Rules,
    /// [`Hints::format`].
    Format,
}

impl HintKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Shape | Self::Layout => "the shape hint",
            Self::Size => "the stated size",
            Self::Digits => "the range of digits",
            Self::Symbols => "the symbols hint",
            Self::Rules => "the rules hint",
            Self::Format => "the format hint",
        }
    }
}

impl Hints {
    /// No hints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every grid has this shape, whatever boxes are drawn. A grid of another size is a bad record.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Every grid writes its digits with these symbols.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Every puzzle has these rules, beside any that the input states for it. A puzzle that they do
    /// not fit is a bad record. With `regions`, a grid may have a size without boxes, such as 5×5.
    #[must_use]
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let rules = Vec::from_iter(rules);
        Self { regions_size: rules.iter().find_map(Rule::grid_size), rules, ..self }
    }

    /// The input is in this format, however it starts. A puzzle in another is a bad record.
    #[must_use]
    pub fn format(self, format: InputFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The hints for another grid of `puzzle`, which was written in `symbols`.
    pub(super) fn like(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        let symbols = (*symbols != Symbols::NUMBERS).then(|| symbols.clone());
        Self { shape: Some(puzzle.shape()), symbols, ..Self::default() }
    }

    /// The board, if one is stated that is not a single square grid.
    #[inline]
    pub(super) fn board(&self) -> Option<Shape> {
        self.shape.filter(|shape| !shape.is_single_grid())
    }

    /// The values of the digits, if they are stated or are not those that a layout has by itself.
    pub(super) fn digits(&self) -> Option<RangeInclusive<i32>> {
        let lowest = i32::from(!self.digits_from_zero);
        let stated = self.digit_count.map(|count| lowest..=lowest + count as i32 - 1);
        stated.or_else(|| self.shape?.unusual_digits())
    }

    /// Whether the caller has said nothing of the puzzles.
    pub(crate) fn are_none(&self) -> bool {
        self.size().is_none() && self.rules.is_empty() && self.format.is_none()
    }

    /// Whether puzzles may be in `format`.
    #[inline]
    pub(super) fn allow(&self, format: InputFormat) -> bool {
        self.format.is_none_or(|own| own == format)
    }

    /// The symbols that are listed, or none.
    pub(super) fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }

    /// The size that every grid must have, and the hint that says so.
    pub(super) fn size_and_source(&self) -> Option<(usize, HintKind)> {
        match (self.shape, self.characters().len()) {
            (Some(shape), _) if shape.is_single_grid() => {
                Some((shape.digit_count(), HintKind::Shape))
            }
            (Some(shape), _) => Some((shape.digit_count(), HintKind::Layout)),
            (None, 0) => (self.side.map(|size| (size, HintKind::Size)))
                .or(self.digit_count.map(|size| (size, HintKind::Digits)))
                .or(self.regions_size.map(|size| (size, HintKind::Rules))),
            (None, listed) => Some((listed, HintKind::Symbols)),
        }
    }

    /// The size that every grid must have.
    pub(super) fn size(&self) -> Option<usize> {
        self.size_and_source().map(|(size, _)| size)
    }

    /// Whether the shape and the symbols are of one size.
    pub(super) fn agree(&self) -> bool {
        self.characters().is_empty() || self.size() == Some(self.characters().len())
    }

    /// The shape of a grid of `size` that draws no boxes.
    pub(super) fn shape_of(&self, size: usize) -> Option<Shape> {
        self.shape.or_else(|| self.usual_shape(size))
    }

    /// Whether a grid can have `size` rows: it has boxes, or else regions stand in for them.
    pub(super) fn allow_size(&self, size: usize) -> bool {
        self.usual_shape(size).is_some()
    }

    fn usual_shape(&self, size: usize) -> Option<Shape> {
        match Shape::of_size(size) {
            None if self.regions_size == Some(size) => Shape::without_boxes(size),
            shape => shape,
        }
    }

    /// The board where no grid shows one: 9×9, unless a hint has a size.
    pub(crate) fn blank_board(&self) -> Shape {
        let shape = self.size().and_then(|size| self.shape_of(size)).unwrap_or_else(Shape::classic);
        if self.digits_from_zero { shape.with_digits_from_zero().unwrap_or(shape) } else { shape }
    }

    /// The record of rules that come with no grid.
    pub(super) fn empty_record(&self, line: u64) -> Record {
        let shape = self.blank_board();
        let mut record = Record::new(Grid::empty(shape).into(), line, TextForm::OneLine);
        if self.characters().len() == shape.digit_count() {
            record.symbols = self.symbols.clone().unwrap_or_default();
        }
        record
    }

    /// Whether a 9×9 in the digits 1 to 9 can be read as just that.
    #[inline]
    pub(super) fn allow_classic(&self) -> bool {
        self.characters().is_empty()
            && self.size().is_none_or(|size| size == 9)
            && self.shape.is_none_or(Shape::is_plain)
    }
}
