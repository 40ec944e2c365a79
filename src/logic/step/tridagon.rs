//! Twelve cells that three digits cannot fill.

use super::{Inference, Node};
use crate::grid::{Candidate, Cell, DigitSet, House, Item};

/// A diagonal in each of four boxes that form a rectangle, of which one slopes unlike the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tridagon {
    pub diagonals: [Diagonal; 4],
    /// The three digits that cannot fill the cells.
    pub digits: DigitSet,
    /// The other candidates of the cells, of which one must be true.
    pub guardians: Vec<Candidate>,
    /// A proof with a branch for each guardian. There is none if they all see what is ruled out.
    pub chains: Vec<Node>,
}

/// Three cells of a box, in different rows and columns. It may wrap round the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Diagonal {
    pub house: House,
    pub cells: [Cell; 3],
    /// Whether it goes up from left to right.
    pub rises: bool,
}

impl Tridagon {
    pub const CELLS: usize = 12;

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.diagonals.iter().flat_map(|diagonal| diagonal.cells)
    }

    /// The cell that has all the guardians, if one does.
    pub fn guarded_cell(&self) -> Option<Cell> {
        let cell = self.guardians.first()?.cell;
        self.guardians.iter().all(|it| it.cell == cell).then_some(cell)
    }

    /// The item of each single in the chains.
    pub fn links(&self) -> impl Iterator<Item = Item> {
        self.chains.iter().filter_map(|node| match node.rule {
            Inference::Last(item) => Some(item),
            _ => None,
        })
    }
}
