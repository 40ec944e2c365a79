//! Tables on pairs of cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::mask::{Mask, count, values};
use super::store::{CellIndex, CellOrder, Narrowing, Store};
use crate::base::sort::ColdSort;
use crate::grid::DigitSet;
use crate::model::constraint::Constraint;

/// A mask is looked up this many bits at a time.
const CHUNK_BITS: usize = 5;

/// For each chunk of one cell's mask, the digits that it leaves to another cell.
#[derive(Clone)]
pub(crate) struct Supports(Arc<[[Mask; 1 << CHUNK_BITS]]>);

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

/// The supports that are already built, by the addresses of their tables, whether each is turned,
/// and whether the two cells differ. The constraints must outlive it.
pub(crate) type KnownSupports = HashMap<(Vec<(*const DigitSet, bool)>, bool), Supports>;

/// All the cells that tables tie to one cell.
#[derive(Clone)]
pub(crate) struct Partners {
    pub cell: CellIndex,
    pub others: Vec<(CellIndex, Supports)>,
}

impl Partners {
    /// Tables on the same two cells become one, which also knows whether they must differ.
    pub fn all(
        order: &dyn CellOrder,
        constraints: &[Constraint],
        known: &mut KnownSupports,
    ) -> Vec<Self> {
        // Each table from each of its two cells.
        let mut sides = Vec::new();
        for constraint in constraints {
            if let Constraint::Pair { cells, partners } = constraint {
                let [first, second] = cells.map(|cell| order.index(cell));
                sides.push(((first, second), (&partners[..], false)));
                sides.push(((second, first), (&partners[..], true)));
            }
        }
        sides.cold_sort_by(|one, other| one.0.cmp(&other.0));
        let mut all: Vec<Self> = Vec::new();
        for same_cells in sides.chunk_by(|one, other| one.0 == other.0) {
            let (cell, other) = same_cells[0].0;
            let tables = || same_cells.iter().map(|side| side.1);
            let differ = order.are_peers(cell, other);
            // Rules share their tables, so most pairs are known by the addresses of theirs.
            let addresses = tables().map(|(table, is_turned)| (table.as_ptr(), is_turned));
            let supports = known
                .entry((addresses.collect(), differ))
                .or_insert_with(|| supports(&Vec::from_iter(tables()), differ));
            let partner = (other, supports.clone());
            match all.last_mut().filter(|last| last.cell == cell) {
                Some(last) => last.others.push(partner),
                None => all.push(Self { cell, others: vec![partner] }),
            }
        }
        all
    }

    #[inline]
    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let mask = store.mask(self.cell);
        self.others.iter().try_for_each(|(other, supports)| store.keep(*other, supports.of(mask)))
    }
}

/// Narrows until every candidate has a partner in each cell that a table ties to its own.
pub(super) fn settle(store: &mut (impl Store + ?Sized), all: &[Partners]) -> Narrowing {
    let mut before = usize::MAX;
    loop {
        let candidates = all.iter().map(|partners| count(store.mask(partners.cell))).sum();
        if candidates == before {
            return Ok(());
        }
        before = candidates;
        all.iter().try_for_each(|partners| partners.narrow(store))?;
    }
}

/// What all of `tables` allow. A turned table is read from its second cell to its first.
fn supports(tables: &[(&[DigitSet], bool)], differ: bool) -> Supports {
    let partners_of = |value: usize| {
        let row = |&(table, is_turned): &(&[DigitSet], bool)| match is_turned {
            true => table.iter().rfold(0, |row, set| row << 1 | set.bits() >> value & 1),
            false => table[value].bits(),
        };
        tables.iter().map(row).fold(!(Mask::from(differ) << value), |all, row| all & row)
    };
    let partners: Vec<Mask> = (0..tables[0].0.len()).map(partners_of).collect();
    let chunk = |rows: &[Mask]| {
        std::array::from_fn(|bits| {
            values(bits as Mask).filter_map(|at| rows.get(at)).fold(0, |any, row| any | row)
        })
    };
    Supports(partners.chunks(CHUNK_BITS).map(chunk).collect())
}
