//! The open candidates of each item.

use super::table::{CandidateId, ItemId, Slots, Table};
use crate::grid::{Candidate, Cell, Digit, DigitSet, Grid, House, Item, Marks};

/// A moment in the life of a [`Board`]. The default is before its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment(u32);

/// What is left of the exact-cover matrix. A covered item has no candidates.
#[derive(Clone)]
pub(super) struct Board {
    pub table: &'static Table,
    slots: Vec<Slots>,
    /// When each plane last lost a candidate. No pattern appears in one that has not changed.
    changed: Vec<Moment>,
    now: Moment,
    /// The open cells in each house.
    blanks: Vec<u8>,
}

impl Board {
    /// The `marks` of the cells that `placed` leaves blank.
    pub fn new(placed: &Grid, marks: &Marks) -> Self {
        let table = Table::of(placed.shape());
        let mut slots = vec![Slots::EMPTY; table.shape.item_count()];
        let mut blanks = vec![0; 3 * table.shape.size()];
        for cell in table.shape.cells().filter(|&cell| placed[cell].is_none()) {
            table
                .shape
                .houses_of(cell)
                .into_iter()
                .for_each(|house| blanks[table.shape.house_index(house)] += 1);
            for digit in marks[cell] {
                for spot in table.spots(table.candidate_id(Candidate { cell, digit })) {
                    slots[spot.item.index()].insert(spot.slot.into());
                }
            }
        }
        let now = Moment::default();
        Self { table, slots, changed: vec![now; table.planes.len()], now, blanks }
    }

    /// Becomes a copy of a board of the same shape, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.slots.copy_from_slice(&other.slots);
        self.changed.copy_from_slice(&other.changed);
        self.blanks.copy_from_slice(&other.blanks);
        self.now = other.now;
    }

    #[inline]
    pub fn slots(&self, item: ItemId) -> Slots {
        self.slots[item.index()]
    }

    /// Each item with its open slots.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = (ItemId, Slots)> {
        self.table.item_ids().zip(self.slots.iter().copied())
    }

    #[inline]
    pub fn candidates(&self, item: ItemId) -> impl Iterator<Item = CandidateId> + use<> {
        let table = self.table;
        self.slots(item).into_iter().map(move |slot| table.member(item, slot))
    }

    /// Every open candidate, cell by cell.
    pub fn open(&self) -> impl Iterator<Item = CandidateId> {
        self.table.cell_items().flat_map(|cell| self.candidates(cell))
    }

    #[inline]
    pub fn has(&self, candidate: CandidateId) -> bool {
        let [cell, ..] = self.table.spots(candidate);
        self.slots(cell.item).contains(cell.slot.into())
    }

    /// The candidates of `item`, if it has exactly two. Then it is a strong link.
    #[inline]
    pub fn pair(&self, item: ItemId) -> Option<[CandidateId; 2]> {
        let bits = Some(self.slots(item)).filter(|&slots| is_single(without_first(slots)))?.bits();
        Some(
            [bits.trailing_zeros(), bits.ilog2()]
                .map(|slot| self.table.member(item, slot as usize)),
        )
    }

    /// The candidates of an open cell. A filled one has none.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.slots[self.table.shape.cell_index(cell)].bits())
    }

    /// Where in `house` `digit` can still go.
    #[inline]
    pub fn places(&self, house: House, digit: Digit) -> Slots {
        self.slots(self.table.item_id(Item::House(house, digit)))
    }

    /// The open candidates of `digit` that see every one of `cells`.
    pub fn seen_by_all(&self, cells: &[Cell], digit: Digit) -> Vec<Candidate> {
        let peers = self.table.peers(cells[0]).iter().copied();
        peers
            .filter(|&peer| self.digits(peer).contains(digit))
            .filter(|&peer| cells[1..].iter().all(|&cell| self.table.sees(cell, peer)))
            .map(|cell| Candidate { cell, digit })
            .collect()
    }

    #[inline]
    pub fn remove(&mut self, candidate: CandidateId) {
        for spot in self.table.spots(candidate) {
            self.slots[spot.item.index()].remove(spot.slot.into());
            self.changed[usize::from(spot.plane)] = self.now;
        }
    }

    /// Covers the four items of `candidate`.
    pub fn place(&mut self, candidate: CandidateId) {
        for spot in self.table.spots(candidate) {
            self.candidates(spot.item).for_each(|each| self.remove(each));
        }
        self.table.spots(candidate)[1..]
            .iter()
            .for_each(|spot| self.blanks[usize::from(spot.plane)] -= 1);
    }

    /// The planes of the houses that have one open cell.
    pub fn nearly_full(&self) -> impl Iterator<Item = usize> {
        self.blanks.iter().enumerate().filter(|&(_, &blanks)| blanks == 1).map(|(house, _)| house)
    }

    /// A moment after every change so far.
    pub fn tick(&mut self) -> Moment {
        self.now.0 += 1;
        self.now
    }

    #[inline]
    pub fn has_changed(&self, plane: usize, since: Moment) -> bool {
        self.changed[plane] >= since
    }
}

// The baseline x86-64 has no instruction that counts bits, and these need no branch either.

#[inline]
fn without_first(slots: Slots) -> Slots {
    Slots::from_bits(slots.bits() & slots.bits().wrapping_sub(1))
}

#[inline]
pub(super) fn is_single(slots: Slots) -> bool {
    let below = slots.bits().wrapping_sub(1);
    slots.bits() ^ below > below
}

/// Whether there are from two to `most` slots.
#[inline]
pub(super) fn are_few(slots: Slots, most: usize) -> bool {
    let rest = without_first(slots);
    !rest.is_empty() & (1..most).fold(rest, |rest, _| without_first(rest)).is_empty()
}
