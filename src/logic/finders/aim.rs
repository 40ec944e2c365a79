//! Where a run of steps should lead.

use super::Position;
use super::open::OpenCandidates;
use crate::grid::{Candidate, Cell, Marks};

/// Something that some steps are to bring about. Once it is reached, more steps cannot undo it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// No more than this many cells are open.
    Blanks(usize),
    /// This cell is filled.
    Cell(Cell),
    /// This candidate is placed or ruled out.
    Candidate(Candidate),
    /// No open cell has a candidate that these marks lack.
    Marks(Marks),
    /// Some item has no candidate left.
    Contradiction,
}

impl Aim {
    /// One digit more than `position` has.
    pub fn next_digit(position: &Position) -> Self {
        let blanks = position.placed().digits().iter().filter(|digit| digit.is_none()).count();
        Self::Blanks(blanks.saturating_sub(1))
    }

    pub(super) fn is_reached(&self, open: &OpenCandidates) -> bool {
        match self {
            Self::Blanks(most) => open.blank_count() <= *most,
            Self::Cell(cell) => open.digits(*cell).is_empty(),
            Self::Candidate(Candidate { cell, digit }) => !open.digits(*cell).contains(*digit),
            Self::Marks(marks) => {
                open.incidence.shape.cells().all(|cell| open.digits(cell).is_subset(marks[cell]))
            }
            Self::Contradiction => open.is_broken(),
        }
    }
}
