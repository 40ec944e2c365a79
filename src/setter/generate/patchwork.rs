//! A grid cut into connected patches, which become the cages of a killer or the regions of a jigsaw.

use smallvec::{SmallVec, smallvec};

use crate::grid::{Cell, Shape};
use crate::setter::symmetry::{self, Symmetry};

pub(super) type Patch = SmallVec<[Cell; 16]>;

/// Each change is made to all the images of its cells too, so the cut always has its symmetry.
#[derive(Clone)]
pub(super) struct Patchwork {
    shape: Shape,
    symmetry: Symmetry,
    /// Two neighbours are in one patch if they have the same label. A patch that falls apart keeps
    /// its label in each piece, so whatever changes gets a label that has never been used.
    labels: Vec<usize>,
    unused_label: usize,
}

impl Patchwork {
    /// Each cell is a patch of its own.
    pub fn new(shape: Shape, symmetry: Symmetry) -> Self {
        let cells = shape.cell_count();
        Self { shape, symmetry, labels: (0..cells).collect(), unused_label: cells }
    }

    /// The cells next to `cell` that are in other patches.
    #[inline]
    pub fn across_walls(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape.neighbours(cell).filter(move |&other| self.label(other) != self.label(cell))
    }

    #[inline]
    fn within_walls(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape.neighbours(cell).filter(move |&other| self.label(other) == self.label(cell))
    }

    /// How many edges lie between two patches.
    pub fn wall_count(&self) -> usize {
        self.shape.cells().map(|cell| self.across_walls(cell).count()).sum::<usize>() / 2
    }

    /// Whether it is cut just as `other` is.
    pub fn has_walls_of(&self, other: &Self) -> bool {
        self.shape.cells().all(|cell| self.across_walls(cell).eq(other.across_walls(cell)))
    }

    /// Whether `cell` is a patch of its own.
    #[inline]
    pub fn is_alone(&self, cell: Cell) -> bool {
        self.within_walls(cell).next().is_none()
    }

    pub fn patch_of(&self, cell: Cell) -> Patch {
        let mut patch: Patch = smallvec![cell];
        let mut done = 0;
        while let Some(&cell) = patch.get(done) {
            for neighbour in self.within_walls(cell) {
                if !patch.contains(&neighbour) {
                    patch.push(neighbour);
                }
            }
            done += 1;
        }
        patch
    }

    /// Every patch, in the order of their first cells.
    pub fn patches(&self) -> Vec<Patch> {
        let mut is_listed = vec![false; self.labels.len()];
        let mut patches = Vec::new();
        for cell in self.shape.cells() {
            if !is_listed[self.shape.cell_index(cell)] {
                let patch = self.patch_of(cell);
                patch.iter().for_each(|&member| is_listed[self.shape.cell_index(member)] = true);
                patches.push(patch);
            }
        }
        patches
    }

    /// `cell`, and the others to which the symmetry carries it.
    pub fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.images_together([cell]).map(|[image]| image)
    }

    fn images_together<const N: usize>(
        &self,
        cells: [Cell; N],
    ) -> impl Iterator<Item = [Cell; N]> + use<N> {
        symmetry::images(cells, self.shape, &[self.symmetry]).into_iter()
    }

    /// Makes one patch of those of two neighbours.
    pub fn join(&mut self, one: Cell, other: Cell) {
        for [one, other] in self.images_together([one, other]) {
            self.relabel(self.patch_of(one).into_iter().chain(self.patch_of(other)));
        }
    }

    /// Moves `cell` into the patch of its neighbour `host`.
    pub fn hand_over(&mut self, cell: Cell, host: Cell) {
        self.cut_out(cell);
        self.join(cell, host);
    }

    /// Makes `cell` a patch of its own. What it leaves behind may fall apart.
    pub fn cut_out(&mut self, cell: Cell) {
        for image in self.images(cell) {
            self.relabel([image]);
        }
    }

    #[inline]
    fn label(&self, cell: Cell) -> usize {
        self.labels[self.shape.cell_index(cell)]
    }

    fn relabel(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.labels[self.shape.cell_index(cell)] = self.unused_label;
        }
        self.unused_label += 1;
    }
}
