//! A puzzle: what is known before any solving.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Cell, Digit, DigitSet, Grid, House, Marks, Shape};
use crate::model::{Constraint, Model, Taken};
use crate::puzzle::rules::Darkness;
use crate::puzzle::{RuleError, Rules};

/// Givens, sometimes pencil marks that limit the other cells, and the [`Rules`] of a variant.
///
/// Parse one from text, or make it from a [`Grid`] or from [`Marks`]. Givens may clash: such a
/// puzzle has no solution. It prints as its givens do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// Where present, a given's cell holds that digit alone.
    marks: Option<Box<Marks>>,
    rules: Rules,
}

/// Two equal givens in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub cells: [Cell; 2],
    pub house: House,
    pub digit: Digit,
}

impl Puzzle {
    /// This puzzle's givens and marks under `rules`, in place of any rules that it had. Fails if
    /// `rules` were fitted to another shape.
    pub fn with_rules(self, rules: Rules) -> Result<Self, RuleError> {
        match rules.shape() {
            Some(theirs)
                if theirs != self.shape() && theirs.in_words() != self.shape().in_words() =>
            {
                let [theirs, own] = [theirs, self.shape()].map(Shape::in_words);
                Err(RuleError::new(format!("the rules are for {theirs}, but the puzzle is {own}")))
            }
            Some(theirs) if theirs != self.shape() => Err(RuleError::new(format!(
                "the rules are for a grid with {theirs} boxes, but the puzzle has {}",
                self.shape()
            ))),
            _ => Ok(Self { rules, ..self }),
        }
    }

    /// A puzzle with this one's rules, these givens and no marks.
    #[inline]
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        Self { givens, marks: None, rules: self.rules.clone() }
    }

    /// A puzzle with this one's rules and these marks. A cell with one candidate is a given, and
    /// marks that rule out no more than those givens do are not kept.
    pub(crate) fn with_marks(&self, marks: Marks) -> Self {
        let mut givens = Grid::empty(marks.shape());
        for cell in marks.shape().cells() {
            givens.set(cell, marks[cell].single());
        }
        let plain = self.with_givens(givens);
        let implied = plain.candidates();
        if marks.shape().cells().all(|cell| implied[cell].is_subset(marks[cell])) {
            plain
        } else {
            Self { marks: Some(Box::new(marks)), ..plain }
        }
    }

    /// A puzzle with this one's rules, `givens`, and `marks` limiting the other cells. A lone mark
    /// does not become a given.
    pub(crate) fn limited_to(&self, givens: Grid, marks: &Marks) -> Self {
        let plain = self.with_givens(givens);
        let implied = plain.candidates();
        let kept = Marks::from_fn(marks.shape(), |cell| match plain.givens[cell] {
            Some(_) => implied[cell],
            None => implied[cell] & marks[cell],
        });
        Self { marks: (kept != implied).then(|| Box::new(kept)), ..plain }
    }

    /// This puzzle with every clue in sight.
    #[cfg(feature = "print")]
    pub(crate) fn without_fog(&self) -> Self {
        Self { rules: self.rules.without_fog(), ..self.clone() }
    }

    /// What a player knows of this puzzle in spite of `darkness`: the lit rules and givens, and
    /// their own digits in `placed` and candidates in `marks`.
    pub(crate) fn seen_through(&self, darkness: &Darkness, placed: &Grid, marks: &Marks) -> Self {
        let mut filled = self.givens.clone();
        placed.filled().for_each(|it| filled.set(it.cell, Some(it.digit)));
        darkness.cells().for_each(|cell| filled.set(cell, None));
        let rules = self.rules.seen_through(darkness);
        Self { givens: self.givens.clone(), marks: None, rules }.limited_to(filled, marks)
    }

    /// Every candidate but those that the pencil marks alone rule out. Unlike the marks, these do
    /// not give away a clue under fog.
    pub(crate) fn bare_marks(&self) -> Marks {
        let (implied, own) =
            (self.with_givens(self.givens.clone()).candidates(), self.candidates());
        Marks::from_fn(self.shape(), |cell| self.shape().digits() - (implied[cell] - own[cell]))
    }

    /// The shape of the board.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits that the puzzle starts with.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The pencil marks, if they are part of the puzzle.
    #[inline]
    pub fn marks(&self) -> Option<&Marks> {
        self.marks.as_deref()
    }

    /// The rules beyond those of plain sudoku.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether this is plain sudoku, of any size: one grid, digits from 1 and no further rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.rules.is_empty() && self.shape().is_plain()
    }

    /// The compiled form of the board and the rules.
    #[inline]
    pub(crate) fn model(&self) -> &Arc<Model> {
        self.rules.model().unwrap_or_else(|| Model::plain(self.shape()))
    }

    /// What each cell can hold, once every given has been struck from the cells that it sees.
    ///
    /// A given's cell holds that digit alone, even if it clashes with another. But no cell holds a
    /// digit that a rule on that cell alone forbids, as `odd` does.
    pub fn candidates(&self) -> Marks {
        let shape = self.shape();
        let mut taken = Taken::new(self.model());
        for given in self.givens.filled() {
            taken.place(given);
        }
        let mut marks = self.marks().map_or_else(|| Marks::full(shape), Marks::clone);
        for ((cell, given), set) in shape.cells().zip(self.givens.digits()).zip(marks.sets_mut()) {
            *set = given.map_or_else(|| *set - taken.seen_from(cell), DigitSet::of);
        }
        for constraint in self.rules.constraints() {
            if let &Constraint::Allowed { cell, digits } = constraint {
                *marks.at_mut(cell) &= digits;
            }
        }
        marks
    }

    /// The [candidates](Self::candidates) that a player starts with: a given keeps its cell, even
    /// if a rule forbids that digit.
    pub(crate) fn starting_marks(&self) -> Marks {
        let mut marks = self.candidates();
        if !self.is_classic() {
            self.givens.filled().for_each(|it| *marks.at_mut(it.cell) = DigitSet::of(it.digit));
        }
        marks
    }

    /// The first two equal givens that share a house.
    pub(crate) fn clash(&self) -> Option<Clash> {
        self.model().houses().iter().find_map(|&house| {
            let mut places = [None; Shape::MAX_SIZE];
            self.model().cells_of(house).iter().find_map(|&cell| {
                let digit = self.givens[cell]?;
                let earlier = places[digit.index()].replace(cell)?;
                Some(Clash { cells: [earlier, cell], house, digit })
            })
        })
    }

    /// This puzzle's givens and marks in other boxes of the same size, and without the rules.
    pub(crate) fn with_shape(&self, shape: Shape) -> Self {
        let marks = self.marks().map(|marks| Box::new(Marks::from_fn(shape, |cell| marks[cell])));
        Self { givens: self.givens.clone().with_shape(shape), marks, rules: Rules::default() }
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self { givens, marks: None, rules: Rules::default() }
    }
}

/// A cell with one candidate is a given. Marks that rule out no more than those givens do are not
/// kept, since the givens alone are then the same puzzle.
impl From<Marks> for Puzzle {
    fn from(marks: Marks) -> Self {
        Self::from(Grid::empty(marks.shape())).with_marks(marks)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.givens.fmt(f)
    }
}
