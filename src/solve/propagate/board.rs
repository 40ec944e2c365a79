//! The position that propagators narrow, and what each change leaves to be done.

use super::mask::{Mask, is_single};

/// The position of a cell, row by row.
pub(super) type CellIndex = u16;

/// The position has no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contradiction;

pub(super) type Narrowing = Result<(), Contradiction>;

/// Fails unless `condition` holds.
#[inline]
pub(super) fn require(condition: bool) -> Narrowing {
    if condition { Ok(()) } else { Err(Contradiction) }
}

/// A set of slots, each of which stands for some propagators. Its size is fixed, so that waking
/// all the propagators of a cell takes no loop.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda([u64; Self::SLOTS / 64]);

impl Agenda {
    pub const SLOTS: usize = 256;

    pub fn insert(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        self.0[slot / 64] &= !(1 << (slot % 64));
    }

    #[inline]
    pub fn first_outside(&self, resting: &Self) -> Option<usize> {
        let mut words =
            self.0.iter().zip(resting.0).map(|(word, resting)| word & !resting).enumerate();
        words.find(|word| word.1 != 0).map(|(at, word)| at * 64 + word.trailing_zeros() as usize)
    }

    #[inline]
    fn extend(&mut self, other: &Self) {
        for (word, more) in self.0.iter_mut().zip(other.0) {
            *word |= more;
        }
    }
}

/// The candidates of each cell. No mask is ever empty.
#[derive(Clone)]
pub(super) struct Board {
    pub masks: Vec<Mask>,
    /// Every digit of the grid.
    pub digits: Mask,
    /// The propagators that have yet to see some change.
    pub agenda: Agenda,
    /// The propagators that a change to each cell wakes.
    pub watchers: Vec<Agenda>,
    /// A stack of the cells whose one digit has yet to be struck from their peers.
    placed: Vec<CellIndex>,
    placed_count: usize,
    /// How often a cell has lost candidates.
    pub changes: u64,
}

impl Board {
    pub fn new(cell_count: usize, digits: Mask) -> Self {
        Self {
            masks: vec![digits; cell_count],
            digits,
            agenda: Agenda::default(),
            watchers: vec![Agenda::default(); cell_count],
            placed: vec![0; cell_count + 1],
            placed_count: 0,
            changes: 0,
        }
    }

    /// Goes back to a position at which nothing was left to be done.
    #[inline]
    pub fn restore(&mut self, masks: &[Mask]) {
        self.masks.copy_from_slice(masks);
        (self.agenda, self.placed_count) = (Agenda::default(), 0);
    }

    /// Starts from a position that no propagator has seen.
    pub fn load(&mut self, masks: &[Mask]) -> Narrowing {
        self.restore(masks);
        (0..).zip(masks).try_for_each(|(cell, &mask)| self.set(cell, mask))
    }

    #[inline]
    pub fn get(&self, cell: CellIndex) -> Mask {
        self.masks[usize::from(cell)]
    }

    /// The digits that any of `cells` can hold.
    #[inline]
    pub fn union(&self, cells: &[CellIndex]) -> Mask {
        cells.iter().fold(0, |union, &cell| union | self.get(cell))
    }

    /// Leaves `cell` only those of its candidates that are in `allowed`.
    #[inline]
    pub fn keep(&mut self, cell: CellIndex, allowed: Mask) -> Narrowing {
        let mask = self.get(cell);
        if mask & !allowed == 0 { Ok(()) } else { self.set(cell, mask & allowed) }
    }

    #[inline]
    pub fn keep_in_all(&mut self, cells: &[CellIndex], allowed: Mask) -> Narrowing {
        cells.iter().try_for_each(|&cell| self.keep(cell, allowed))
    }

    /// Takes `digits` out of `cells`. Whether a cell has any is hard for a processor to predict,
    /// so those that do are listed first, without a branch.
    #[inline]
    pub fn strike(&mut self, cells: &[CellIndex], digits: Mask) -> Narrowing {
        for cells in cells.chunks(64) {
            let has_any = |cell| u64::from(self.get(cell) & digits != 0);
            let mut holders = cells.iter().rfold(0, |holders, &cell| holders << 1 | has_any(cell));
            while holders != 0 {
                let cell = cells[holders.trailing_zeros() as usize];
                self.set(cell, self.get(cell) & !digits)?;
                holders &= holders - 1;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn next_placed(&mut self) -> Option<CellIndex> {
        self.placed_count = self.placed_count.checked_sub(1)?;
        Some(self.placed[self.placed_count])
    }

    #[inline]
    fn set(&mut self, cell: CellIndex, mask: Mask) -> Narrowing {
        self.changes += 1;
        require(mask != 0)?;
        self.masks[usize::from(cell)] = mask;
        self.agenda.extend(&self.watchers[usize::from(cell)]);
        self.placed[self.placed_count] = cell;
        self.placed_count += usize::from(is_single(mask));
        Ok(())
    }
}
