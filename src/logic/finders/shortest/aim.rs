//! Where a run of steps should lead.

use crate::grid::{Candidate, Cell, Marks};
use crate::logic::finders::open::OpenCandidates;

/// Something that some steps are to bring about. Once it is reached, more steps cannot undo it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Every cell is filled.
    Solution,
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
    pub(super) fn is_reached(&self, open: &OpenCandidates) -> bool {
        match self {
            Self::Solution => open.blank_count() == 0,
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
