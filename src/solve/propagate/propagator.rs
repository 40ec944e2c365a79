//! The kinds of propagator: the model's filters, and what follows from its houses.

use super::board::MaskBoard;
use super::cage::LockingCage;
use super::houses::{Band, place_hidden_singles};
use super::table::CellTable;
use crate::model::filters::Filter;
use crate::model::filters::pairs::Partners;
use crate::model::filters::store::{CellList, Narrowing, Store};

/// A general filter of more steps than this waits for the cheaper ones.
const COSTLY: usize = 500;

/// Takes candidates out of a board, under the same contract as a [`Filter`]. A change to any of its
/// cells wakes it again, even a change of its own.
#[derive(Clone)]
pub(super) enum Propagator {
    Partners(Partners),
    Cage(LockingCage),
    /// The filter of any other constraint.
    Filter(Filter),
    /// The hidden singles of a house.
    House(CellList),
    Band(Band),
    /// Where a house crosses anything else that makes cells differ.
    Crossings(CellList),
    /// Two lists of cells that hold the same digits, by the law of leftovers.
    Leftovers([CellList; 2]),
}

impl From<Filter> for Propagator {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Cage(cage) => Self::Cage(LockingCage::new(cage)),
            _ => Self::Filter(filter),
        }
    }
}

impl Propagator {
    /// The cells whose changes wake the propagator.
    pub fn cells(&self) -> CellList {
        match self {
            Self::Partners(partners) => CellList::from_slice(&[partners.cell]),
            Self::Cage(locking) => CellList::from_slice(&locking.cage.cells),
            Self::Filter(filter) => filter.cells(),
            Self::House(cells) | Self::Crossings(cells) => CellList::from_slice(cells),
            Self::Band(band) => CellList::from_slice(&band.cells),
            Self::Leftovers(sides) => sides.iter().flatten().copied().collect(),
        }
    }

    /// Propagators of a lower rank run first, since they find more for what they cost.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Partners(_) => 0,
            Self::Cage(_) => 1,
            Self::House(_) => 3,
            Self::Band(_) | Self::Leftovers(_) => 5,
            Self::Filter(Filter::Sum(_)) => 6,
            Self::Filter(Filter::Outside(_)) => 7,
            Self::Filter(filter) if filter.is_general() && filter.cost() > COSTLY => 7,
            Self::Filter(_) => 4,
            Self::Crossings(_) => 8,
        }
    }

    /// Whether a second run would find nothing, so that its own changes need not wake it.
    #[inline]
    pub fn finishes(&self) -> bool {
        match self {
            Self::Filter(Filter::Automaton(line)) => !line.has_repeats,
            _ => matches!(self, Self::Cage(_)),
        }
    }

    #[inline]
    pub fn narrow(&self, board: &mut MaskBoard, table: &CellTable) -> Narrowing {
        let (cells, required) = match self {
            Self::Partners(partners) => return partners.narrow(board),
            Self::Cage(cage) => return cage.narrow(board),
            Self::House(cells) => {
                return place_hidden_singles(board, cells, board.digits).map(drop);
            }
            Self::Band(band) => return band.narrow(board),
            Self::Leftovers([one, other]) => {
                board.keep_in_all(one, board.union(other))?;
                return board.keep_in_all(other, board.union(one));
            }
            Self::Crossings(cells) => (cells, place_hidden_singles(board, cells, board.digits)?),
            Self::Filter(filter) => match (filter, filter.narrow(board)?) {
                (Filter::Run(cells), digits) => {
                    (cells, place_hidden_singles(board, cells, digits)?)
                }
                (Filter::Contains(contains), digits) => (&contains.cells, digits),
                _ => return Ok(()),
            },
        };
        table.confine(board, cells, required)
    }
}
