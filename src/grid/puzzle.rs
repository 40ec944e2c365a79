//! A puzzle: what is known before any solving.

use std::fmt;

use super::{Cell, Digit, DigitSet, Grid, House, Marks, Shape};

/// Givens, and sometimes pencil marks that limit the other cells.
///
/// Parse one from text, or make it from a [`Grid`] or from [`Marks`]. Givens may clash: such a
/// puzzle has no solution. It prints as its givens do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// Where present, a given's cell holds that digit alone.
    marks: Option<Box<Marks>>,
}

/// Two equal givens in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub cells: [Cell; 2],
    pub house: House,
    pub digit: Digit,
}

impl Puzzle {
    /// `givens`, with `marks` limiting the other cells. A lone mark does not become a given.
    pub(crate) fn limited(givens: Grid, marks: &Marks) -> Self {
        let plain = Self::from(givens);
        let implied = plain.candidates();
        let kept = Marks::from_fn(marks.shape(), |cell| match plain.givens[cell] {
            Some(_) => implied[cell],
            None => implied[cell] & marks[cell],
        });
        Self { marks: (kept != implied).then(|| Box::new(kept)), ..plain }
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Its givens.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Its pencil marks, if they are part of the puzzle.
    #[inline]
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_deref()
    }

    /// What each cell can hold, once every given has been struck from the cells that it sees.
    ///
    /// A given's cell holds that digit alone, even if it clashes with another.
    pub fn candidates(&self) -> Marks {
        let shape = self.shape();
        let mut taken = [DigitSet::EMPTY; 3 * Shape::MAX_SIZE];
        for given in self.givens.filled() {
            for house in shape.houses_of(given.cell) {
                taken[shape.house_index(house)].insert(given.digit);
            }
        }
        Marks::from_fn(shape, |cell| match self.givens[cell] {
            Some(digit) => DigitSet::of(digit),
            None => {
                let marked = self.marks().map_or(shape.digits(), |marks| marks[cell]);
                let seen = shape.houses_of(cell).map(|house| taken[shape.house_index(house)]);
                seen.into_iter().fold(marked, |open, seen| open - seen)
            }
        })
    }

    /// The first two equal givens that share a house.
    pub(crate) fn clash(&self) -> Option<Clash> {
        self.shape().houses().find_map(|house| {
            let mut places = [None; Shape::MAX_SIZE];
            self.shape().cells_of(house).iter().find_map(|&cell| {
                let digit = self.givens[cell]?;
                let earlier = places[digit.index()].replace(cell)?;
                Some(Clash { cells: [earlier, cell], house, digit })
            })
        })
    }

    /// The same givens and marks in other boxes of the same size.
    pub(crate) fn with_shape(&self, shape: Shape) -> Self {
        let marks = self.marks().map(|marks| Box::new(Marks::from_fn(shape, |cell| marks[cell])));
        Self { givens: self.givens.clone().with_shape(shape), marks }
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self { givens, marks: None }
    }
}

/// A cell with one candidate is a given. Marks that rule out no more than those givens do are not
/// kept, since the givens alone are then the same puzzle.
impl From<Marks> for Puzzle {
    fn from(marks: Marks) -> Self {
        let mut givens = Grid::empty(marks.shape());
        for cell in marks.shape().cells() {
            givens.set(cell, marks[cell].single());
        }
        let plain = Self::from(givens);
        let implied = plain.candidates();
        if marks.shape().cells().all(|cell| implied[cell].is_subset(marks[cell])) {
            plain
        } else {
            Self { marks: Some(Box::new(marks)), ..plain }
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.givens.fmt(f)
    }
}
