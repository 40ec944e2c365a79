//! What rules ask beyond digits that differ, in the few forms that have a filter.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Automaton;
use crate::grid::{Cell, Digit, DigitSet};

/// A condition on some cells. Houses and distinct sets are in the [`Model`](crate::model::Model).
///
/// Totals and gaps are in the [values](crate::Shape::value) of digits. No list of cells is empty,
/// and only the line of an automaton may have a cell twice.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits. With none, the puzzle has no solution.
    Allowed { cell: Cell, digits: DigitSet },
    /// `partners[a.index()]` is what the second cell may hold if the first holds `a`.
    Pair { cells: [Cell; 2], partners: Arc<[DigitSet]> },
    /// The digits, each times its weight, add up to the total. No weight is 0. The sizes of all the
    /// terms and of the total add up to less than 2³⁰, whatever the digits.
    Sum { terms: Vec<(Cell, i32)>, total: i32 },
    /// Each digit is in the cells at least as often as it is listed.
    Contains { cells: Vec<Cell>, digits: Vec<Digit> },
    /// Each inner digit is above one end and below the other.
    Between { ends: [Cell; 2], inner: Vec<Cell> },
    /// The ends differ by `gap` or more, and each inner digit is above both or below both.
    Lockout { ends: [Cell; 2], inner: Vec<Cell>, gap: usize },
    /// These differ, and form one run. Pairs say so too, but this lets a search see more.
    Run { cells: Vec<Cell> },
    /// In a whole row or column, the digits between the lowest and the highest add up to the total.
    Sandwich { line: Vec<Cell>, total: usize },
    /// In a whole row or column, the first digit says how many from the start add up to the total.
    XSum { line: Vec<Cell>, total: usize },
    /// In a whole row or column, so many digits are larger than 0 and all before them.
    Skyscraper { line: Vec<Cell>, count: usize },
    /// The automaton accepts the digits of the line, in which `None` is a break.
    Automaton { automaton: Arc<Automaton>, line: Vec<Option<Cell>> },
    /// All the constraints of some branch hold. There are two branches or more, and none is empty.
    AnyOf { branches: Vec<Vec<Constraint>> },
    /// Those of the cells that hold these digits form one patch, joined by their sides. It is not
    /// empty, and has the size if one is given.
    Connected { cells: Vec<Cell>, digits: DigitSet, size: Option<usize> },
}

impl Constraint {
    /// The cells that the constraint is about, each once.
    pub fn cells(&self) -> Vec<Cell> {
        let each_once = |cells: IndexSet<Cell>| cells.into_iter().collect();
        match self {
            Self::Automaton { line, .. } => each_once(line.iter().flatten().copied().collect()),
            Self::AnyOf { branches } => {
                each_once(branches.iter().flatten().flat_map(Self::cells).collect())
            }
            Self::Allowed { cell, .. } => vec![*cell],
            Self::Pair { cells, .. } => cells.to_vec(),
            Self::Sum { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Between { ends, inner } | Self::Lockout { ends, inner, .. } => {
                [&ends[..], inner].concat()
            }
            Self::Contains { cells, .. } | Self::Run { cells } | Self::Connected { cells, .. } => {
                cells.clone()
            }
            Self::Sandwich { line, .. }
            | Self::XSum { line, .. }
            | Self::Skyscraper { line, .. } => line.clone(),
        }
    }

    /// Whether this is a pair that only puts its two digits in order, as a thermometer does. A
    /// larger first digit then only ever adds to what the second may be, or only ever takes from it.
    pub fn is_order(&self) -> bool {
        let Self::Pair { partners, .. } = self else { return false };
        let never_loses =
            |from: usize, to: usize| partners.windows(2).all(|it| it[from].is_subset(it[to]));
        never_loses(0, 1) || never_loses(1, 0)
    }

    /// Whether an exact-cover matrix can state the whole constraint.
    pub fn is_exact_cover(&self) -> bool {
        matches!(self, Self::Allowed { .. } | Self::Pair { .. } | Self::Run { .. })
    }
}
