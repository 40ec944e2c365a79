//! What the caller knows about an input, so that the reader need not guess it.

use crate::grid::{Shape, Symbols};

/// What is known about every puzzle of an input. The reader guesses whatever is left out.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    /// Whether someone is typing the input, and waits for the answer to each grid.
    pub(crate) interactive: bool,
}

/// One of the [`Hints`], as a warning or an error names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HintKind {
    /// [`Hints::shape`].
    Shape,
    /// [`Hints::symbols`].
    Symbols,
}

impl HintKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Shape => "the shape hint",
            Self::Symbols => "the symbols hint",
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

    /// The symbols that are listed, or none.
    pub(super) fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }

    /// The size that every grid must have, and the hint that says so.
    pub(super) fn size_and_source(&self) -> Option<(usize, HintKind)> {
        match (self.shape, self.characters().len()) {
            (Some(shape), _) => Some((shape.size(), HintKind::Shape)),
            (None, 0) => None,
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
        self.shape.or_else(|| Shape::of_size(size))
    }

    /// Whether a 9×9 in the digits 1 to 9 can be read as just that.
    #[inline]
    pub(super) fn allow_classic(&self) -> bool {
        self.characters().is_empty() && self.shape.is_none_or(|shape| shape.size() == 9)
    }
}
