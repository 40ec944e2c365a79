//! Quick tests that a search would find nothing.
//!
//! Most searches of a rating are in vain. A *screen* shows that with a few operations on sets of
//! cells, and spares the finder. It may let a search through needlessly, but it never stops one
//! that has a step. The finder alone chooses the step, so screens change no rating.
//!
//! They are for plain sudoku up to 9×9, where a set of cells is one `u128`. Each takes it that the
//! simpler techniques of the scale have nothing left.

mod chains;
mod exclusion;
mod loops;
mod subsets;
mod wings;

use std::array;

pub(super) use exclusion::Snapshot;
pub(super) use subsets::has_subset;

use super::open::OpenCandidates;
use crate::grid::{Cell, Shape};
use crate::model::Model;

/// The most digits that a grid with screens can have.
const SIZE: usize = 9;

/// A set of cells, by their positions in the grid.
type Cells = u128;

/// A set of digits, by their positions.
type Digits = u32;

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
fn tally<const N: usize>(sets: impl Iterator<Item = Cells>) -> [Cells; N] {
    sets.fold([0; N], |counts, set| {
        array::from_fn(|at| counts[at] | if at == 0 { set } else { counts[at - 1] & set })
    })
}

/// The houses and peers of a shape, as sets.
pub(super) struct Atlas {
    cells: Vec<Cell>,
    peers: [Cells; Cells::BITS as usize],
    /// A bit for each house of each cell.
    houses_of: [u32; Cells::BITS as usize],
    houses: Vec<Cells>,
}

impl Atlas {
    /// There is none for a grid over 9×9.
    pub fn new(shape: Shape, model: &Model) -> Option<Self> {
        if shape.size() > SIZE {
            return None;
        }
        let set = |cells: &[Cell]| cells.iter().map(|&cell| 1 << shape.cell_index(cell)).sum();
        let houses = model.houses().iter().map(|&house| set(model.cells_of(house))).collect();
        let mut atlas =
            Self { cells: shape.cells().collect(), peers: [0; _], houses_of: [0; _], houses };
        for (at, cell) in shape.cells().enumerate() {
            atlas.peers[at] = set(model.peers(cell));
            atlas.houses_of[at] = model.house_indices(cell).iter().map(|house| 1 << house).sum();
        }
        Some(atlas)
    }
}

/// The open candidates, as a set of cells for each digit.
pub(super) struct Screen<'a> {
    open: &'a OpenCandidates,
    atlas: &'a Atlas,
    places: [Cells; SIZE],
    blank: Cells,
    /// The cells with two candidates, and those with three.
    bivalue: Cells,
    trivalue: Cells,
}

impl<'a> Screen<'a> {
    /// There is none for a puzzle with rules, or over 9×9.
    pub fn of(open: &'a OpenCandidates) -> Option<Self> {
        let (atlas, size) = (open.incidence.atlas.as_ref()?, open.incidence.shape.size());
        let mut places = [0; SIZE];
        // The rows are the first houses.
        for row in 0..size {
            for (places, columns) in places.iter_mut().zip(open.places_in(row)) {
                *places |= Cells::from(columns.bits()) << (row * size);
            }
        }
        let [blank, two, three, four] = tally(places.into_iter());
        Some(Self { open, atlas, places, blank, bivalue: two & !three, trivalue: three & !four })
    }

    #[inline]
    fn digits(&self, cell: usize) -> Digits {
        self.open.all_slots()[cell].bits() as Digits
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
    fn peers(&self, cell: usize) -> Cells {
        self.atlas.peers[cell]
    }
}
