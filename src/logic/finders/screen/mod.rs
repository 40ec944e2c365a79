//! Quick tests that a search would find nothing.
//!
//! Most searches of a rating are in vain. A *screen* shows that with a few operations on sets of
//! cells, and spares the finder. It may let a search through needlessly, but it never stops one
//! that has a step. The finder alone chooses the step, so screens change no rating.
//!
//! Screens are for plain sudoku up to 9×9, where a set of cells is one `u128`. Each assumes that the
//! simpler techniques of the scale have nothing left.

mod chains;
mod exclusion;
mod loops;
mod subsets;
mod wings;

use std::array;

pub(super) use exclusion::Snapshot;
pub(super) use subsets::has_subset;

use super::atlas::{Atlas, CellBits, MOST_DIGITS};
use super::open::OpenCandidates;

/// A set of digits, by their positions.
type DigitBits = u32;

/// The positions of the bits of `set`, lowest first.
#[inline]
fn each(set: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// The members that are in at least one of `sets`, in at least two, and so on.
#[inline]
fn tally<const N: usize>(sets: impl Iterator<Item = CellBits>) -> [CellBits; N] {
    sets.fold([0; N], |counts, set| {
        array::from_fn(|at| counts[at] | if at == 0 { set } else { counts[at - 1] & set })
    })
}

/// The open candidates, as a set of cells for each digit.
pub(super) struct Screen<'a> {
    open: &'a OpenCandidates,
    atlas: &'a Atlas,
    places: [CellBits; MOST_DIGITS],
    blank: CellBits,
    /// The cells with two candidates, and those with three.
    bivalue: CellBits,
    trivalue: CellBits,
}

impl<'a> Screen<'a> {
    /// Only a grid with an [`Atlas`] has a screen.
    pub fn of(open: &'a OpenCandidates) -> Option<Self> {
        let atlas = open.incidence.atlas.as_ref()?;
        let mut places = [0; MOST_DIGITS];
        for &(row, first_cell) in &atlas.rows {
            for (places, slots) in places.iter_mut().zip(open.places_in(row)) {
                *places |= CellBits::from(slots.bits()) << first_cell;
            }
        }
        let [blank, two, three, four] = tally(places.into_iter());
        Some(Self { open, atlas, places, blank, bivalue: two & !three, trivalue: three & !four })
    }

    #[inline]
    fn digits(&self, cell: usize) -> DigitBits {
        self.open.all_slots()[cell].bits() as DigitBits
    }

    /// The candidates of a cell that has two.
    #[inline]
    fn both_digits(&self, cell: usize) -> [usize; 2] {
        let digits = self.digits(cell);
        [digits.trailing_zeros() as usize, digits.ilog2() as usize]
    }

    /// The candidate of such a cell that is not `digit`.
    #[inline]
    fn other_digit(&self, cell: usize, digit: usize) -> usize {
        (self.digits(cell) & !(1 << digit)).trailing_zeros() as usize
    }

    #[inline]
    fn peers(&self, cell: usize) -> CellBits {
        self.atlas.peers[cell]
    }
}
