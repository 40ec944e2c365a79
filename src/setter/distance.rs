//! How far a puzzle is from what was asked for.

use std::cmp::Reverse;

use crate::logic::rate::Grade;
use crate::logic::step::Difficulty;

/// How far a puzzle is from a request. The lesser of two is the nearer.
///
/// A rare step is far harder to come by than to keep. So a puzzle that has the step, and is too
/// hard elsewhere, is nearer than any that lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    /// The request is met. The rating is known if the request named one.
    Met(Option<Difficulty>),
    /// The puzzle has this grade, which is so many tenths of a minute from what was asked for.
    Mistimed { tenths: u32, is_too_slow: bool, grade: Grade },
    /// A beginner's puzzle has no given in this many houses.
    EmptyHouses(usize),
    /// The puzzle has a step in the range of ratings, but needs a harder one for this many cells.
    Above { open_cells: usize },
    /// The puzzle has this rating, which is too low.
    Below(Reverse<Difficulty>),
    /// The puzzle's steps leap over the range of ratings.
    FarAbove { open_cells: usize },
    /// The puzzle calls for the needed technique, but for others too, to fill this many cells.
    NeedsMore { open_cells: usize },
    /// Where the simpler techniques are stuck, the needed one is of no use. A rare pattern needs
    /// room, so this is how far the open cells are from two thirds of the grid.
    NeedsOther { lack_of_room: usize },
    /// The simpler techniques solve it.
    NeedsLess,
    /// The puzzle has no clue of this many of the kinds that were asked for.
    Lacks(usize),
    /// This many of the overlapping grids can be solved alone.
    GridsAlone(usize),
    /// The puzzle has this many clues too many or too few.
    Clues(usize),
    /// The puzzle has this many solutions. A large count is only a lower bound.
    Solutions(usize),
}

impl Distance {
    pub fn is_met(self) -> bool {
        matches!(self, Self::Met(_))
    }

    pub fn rating(self) -> Option<Difficulty> {
        match self {
            Self::Met(rating) => rating,
            Self::Below(Reverse(rating)) => Some(rating),
            _ => None,
        }
    }

    /// Whether more clues could bring the puzzle nearer to the request.
    pub(super) fn is_too_hard(self) -> bool {
        matches!(
            self,
            Self::Above { .. }
                | Self::FarAbove { .. }
                | Self::NeedsMore { .. }
                | Self::Mistimed { is_too_slow: true, .. }
                | Self::EmptyHouses(_)
        )
    }

    pub(super) fn is_too_easy(self) -> bool {
        matches!(self, Self::Below(_) | Self::NeedsLess | Self::Mistimed { is_too_slow: false, .. })
    }
}
