//! A puzzle's model by cell index, with the peers of each cell as a list and as bits.

use std::sync::Arc;

use super::board::MaskBoard;
use crate::grid::{Cell, Shape};
use crate::model::filters::mask::{Mask, values};
use crate::model::filters::store::{CellIndex, CellList, CellOrder, Narrowing, Store, require};
use crate::model::{Constraint, Model};

/// Which cells must differ.
#[derive(Clone)]
pub(super) struct CellTable {
    pub shape: Shape,
    pub model: Arc<Model>,
    /// The cells of each house in turn, in the order of the model.
    house_cells: Vec<CellIndex>,
    /// The words in one row of `peer_bits`.
    words: usize,
    peer_bits: Vec<u64>,
    peer_lists: Vec<CellIndex>,
    /// Where the list of each cell starts, and where the last ends.
    list_starts: Vec<usize>,
}

impl CellTable {
    pub fn new(model: &Arc<Model>) -> Self {
        let shape = model.shape();
        // The cells of a run differ too, though no distinct set says so.
        let runs = model.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Run { cells } => Some(cells.as_slice()),
            _ => None,
        });
        let (cell_count, words) = (shape.cell_count(), shape.cell_count().div_ceil(64));
        let houses = || model.houses().iter().map(|&house| model.cells_of(house));
        let mut peer_bits = vec![0_u64; cell_count * words];
        let mut members = vec![0; words];
        let distinct_sets = model.distinct_sets().iter().map(Vec::as_slice);
        for cells in houses().chain(distinct_sets).chain(runs) {
            let indices = || cells.iter().map(|&cell| shape.cell_index(cell));
            members.fill(0);
            indices().for_each(|cell| members[cell / 64] |= 1 << (cell % 64));
            for cell in indices() {
                let row = &mut peer_bits[cell * words..][..words];
                row.iter_mut().zip(&members).for_each(|(word, more)| *word |= more);
                row[cell / 64] &= !(1 << (cell % 64));
            }
        }
        let mut peer_lists = Vec::with_capacity(cell_count * 3 * shape.house_length());
        let mut list_starts = vec![0];
        for row in peer_bits.chunks(words) {
            for (word, &bits) in row.iter().enumerate() {
                for bit in values(bits) {
                    peer_lists.push((word * 64 + bit) as CellIndex);
                }
            }
            list_starts.push(peer_lists.len());
        }
        let mut house_cells = Vec::with_capacity(model.houses().len() * shape.house_length());
        for cells in houses() {
            house_cells.extend(cells.iter().map(|&cell| shape.cell_index(cell) as CellIndex));
        }
        Self {
            shape,
            model: Arc::clone(model),
            house_cells,
            words,
            peer_bits,
            peer_lists,
            list_starts,
        }
    }

    /// The rows, the columns, the boxes or regions, and then the houses that rules add.
    #[inline]
    pub fn houses(&self) -> std::slice::ChunksExact<'_, CellIndex> {
        self.house_cells.chunks_exact(self.shape.house_length())
    }

    /// The smaller sets of cells that the model makes differ.
    pub fn distinct_sets(&self) -> impl Iterator<Item = CellList> {
        self.model.distinct_sets().iter().map(|cells| self.indices(cells))
    }

    /// The positions in [`houses`](Self::houses) of those that hold `cell`.
    #[inline]
    pub fn houses_of(&self, cell: CellIndex) -> &[u16] {
        self.model.house_indices(self.shape.cell_at(cell.into()))
    }

    #[inline]
    pub fn peers(&self, cell: CellIndex) -> &[CellIndex] {
        let cell = usize::from(cell);
        &self.peer_lists[self.list_starts[cell]..self.list_starts[cell + 1]]
    }

    /// Each of `digits` is somewhere in `cells`, so it leaves the cells that see all its places.
    pub fn confine(&self, board: &mut MaskBoard, cells: &[CellIndex], digits: Mask) -> Narrowing {
        for value in values(digits) {
            for word in 0..self.words {
                let seeing = cells.iter().fold(u64::MAX, |seeing, &cell| {
                    let if_absent = (board.mask(cell) >> value & 1).wrapping_sub(1);
                    seeing & (self.peer_word(cell, word) | if_absent)
                });
                // No cell sees itself, so every bit is left only if the digit has no place.
                require(seeing != u64::MAX || board.union(cells) >> value & 1 == 1)?;
                for bit in values(seeing) {
                    board.keep((word * 64 + bit) as CellIndex, !(1 << value))?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn peer_word(&self, cell: CellIndex, word: usize) -> u64 {
        self.peer_bits[usize::from(cell) * self.words + word]
    }
}

impl CellOrder for CellTable {
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    fn index(&self, cell: Cell) -> CellIndex {
        self.shape.cell_index(cell) as CellIndex
    }

    #[inline]
    fn are_peers(&self, one: CellIndex, other: CellIndex) -> bool {
        self.peer_word(one, usize::from(other / 64)) >> (other % 64) & 1 == 1
    }
}
