//! The position that propagators narrow, and what each change leaves to be done.

use std::ops::ControlFlow;

use crate::base::bits::BitSet;
use crate::model::filters::mask::{Mask, is_single};
use crate::model::filters::store::{CellIndex, Narrowing, Store, require};

pub(super) const AGENDA_SLOTS: usize = 256;

/// A set of slots, each of which stands for some propagators. Its size is fixed, so that waking
/// all the propagators of a cell takes no loop.
pub(super) type Agenda = BitSet<{ AGENDA_SLOTS / 64 }>;

/// Takes the masks of each solution.
pub(super) type MaskVisitor<'a> = dyn FnMut(&[Mask]) -> ControlFlow<()> + 'a;

/// The candidates of each cell, in the order of [`Shape::cells`](crate::Shape::cells). No mask is ever empty.
#[derive(Clone)]
pub(super) struct MaskBoard {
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

impl MaskBoard {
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

    /// Takes `digits` out of `cells`. Whether a cell has any is hard for a processor to predict,
    /// so those that do are listed first, without a branch.
    #[inline]
    pub fn strike(&mut self, cells: &[CellIndex], digits: Mask) -> Narrowing {
        for cells in cells.chunks(64) {
            let has_any = |cell| u64::from(self.mask(cell) & digits != 0);
            let mut holders = cells.iter().rfold(0, |holders, &cell| holders << 1 | has_any(cell));
            while holders != 0 {
                let cell = cells[holders.trailing_zeros() as usize];
                self.set(cell, self.mask(cell) & !digits)?;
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
        self.agenda |= self.watchers[usize::from(cell)];
        self.placed[self.placed_count] = cell;
        self.placed_count += usize::from(is_single(mask));
        Ok(())
    }
}

impl Store for MaskBoard {
    #[inline]
    fn mask(&self, cell: CellIndex) -> Mask {
        self.masks[usize::from(cell)]
    }

    #[inline]
    fn keep(&mut self, cell: CellIndex, allowed: Mask) -> Narrowing {
        let mask = self.mask(cell);
        if mask & !allowed == 0 { Ok(()) } else { self.set(cell, mask & allowed) }
    }
}
