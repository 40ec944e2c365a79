//! Tables on pairs of cells.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::board::{Board, CellIndex, Narrowing};
use super::layout::Layout;
use super::mask::{Mask, values};
use crate::grid::DigitSet;
use crate::model::Constraint;

/// A mask is looked up this many bits at a time.
const CHUNK_BITS: usize = 5;

/// For each chunk of one cell's mask, the digits that it leaves to another cell.
#[derive(Clone)]
pub(super) struct Supports(Arc<[[Mask; 1 << CHUNK_BITS]]>);

impl Supports {
    #[inline]
    pub fn of(&self, mut mask: Mask) -> Mask {
        let mut allowed = 0;
        for chunk in self.0.iter() {
            allowed |= chunk[mask as usize % chunk.len()];
            mask >>= CHUNK_BITS;
        }
        allowed
    }
}

/// All the cells that tables tie to one cell.
#[derive(Clone)]
pub(super) struct Partners {
    pub cell: CellIndex,
    pub others: Vec<(CellIndex, Supports)>,
}

impl Partners {
    /// Tables on the same two cells become one, which also knows whether they must differ.
    pub fn all(layout: &Layout, constraints: &[Constraint]) -> Vec<Self> {
        let mut tables: BTreeMap<_, Vec<(&[DigitSet], bool)>> = BTreeMap::new();
        for constraint in constraints {
            if let Constraint::Pair { cells, partners } = constraint {
                let [first, second] = cells.map(|cell| layout.index(cell));
                tables.entry((first, second)).or_default().push((partners, false));
                tables.entry((second, first)).or_default().push((partners, true));
            }
        }
        let mut all: Vec<Self> = Vec::new();
        let mut known = HashMap::new();
        for ((cell, other), tables) in tables {
            let differ = layout.are_peers(cell, other);
            // Rules share their tables, so most pairs are known by the addresses of theirs.
            let addresses = tables.iter().map(|&(table, is_turned)| (table.as_ptr(), is_turned));
            let supports = known
                .entry((addresses.collect::<Vec<_>>(), differ))
                .or_insert_with(|| supports(layout.shape.size(), &tables, differ));
            let partner = (other, supports.clone());
            match all.last_mut().filter(|last| last.cell == cell) {
                Some(last) => last.others.push(partner),
                None => all.push(Self { cell, others: vec![partner] }),
            }
        }
        all
    }

    #[inline]
    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        let mask = board.get(self.cell);
        self.others.iter().try_for_each(|(other, supports)| board.keep(*other, supports.of(mask)))
    }
}

/// What all of `tables` allow. One that is turned is read from its second cell to its first.
fn supports(size: usize, tables: &[(&[DigitSet], bool)], differ: bool) -> Supports {
    let partners_of = |value: usize| {
        let row = |&(table, is_turned): &(&[DigitSet], bool)| match is_turned {
            true => table.iter().rfold(0, |row, set| row << 1 | set.bits() >> value & 1),
            false => table[value].bits(),
        };
        tables.iter().map(row).fold(!(Mask::from(differ) << value), |all, row| all & row)
    };
    let partners: Vec<Mask> = (0..size).map(partners_of).collect();
    let chunk = |rows: &[Mask]| {
        std::array::from_fn(|bits| {
            values(bits as Mask).filter_map(|at| rows.get(at)).fold(0, |any, row| any | row)
        })
    };
    Supports(partners.chunks(CHUNK_BITS).map(chunk).collect())
}
