//! The shape of a tridagon, and the split of a tree into its guardians.

use super::exhibit::{Exhibit, distinct};
use super::refute::Refuter;
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::base::budget::{Budget, Stop};
use crate::grid::{Cell, Item};
use crate::logic::step::Fact;

/// Three cells of a box, in different rows and columns.
type Triangle = [Cell; 3];

impl Exhibit<'_> {
    /// Whether the premises have four triangles, such that their rows and columns lead round the
    /// four and back to the first with two of its cells swapped.
    pub fn has_tridagon(&self) -> bool {
        let triangles = self.triangles();
        // Each other triangle in the same lines as `from`, with its cells in the order of those.
        let along = |from: Triangle, line: fn(Cell) -> usize| {
            let matched = triangles.iter().filter_map(move |to| {
                let beside = |at: usize| to.iter().copied().find(|&it| line(it) == line(from[at]));
                Some([beside(0)?, beside(1)?, beside(2)?])
            });
            let block = |cell| self.state.model().block_of(cell);
            matched.filter(move |to| block(to[0]) != block(from[0]))
        };
        triangles.iter().any(|&first| {
            let is_swapped = |end: Triangle| {
                end.iter().all(|cell| first.contains(cell))
                    && (0..3).filter(|&at| end[at] == first[at]).count() == 1
            };
            along(first, Cell::row)
                .flat_map(|second| along(second, Cell::column))
                .flat_map(|third| along(third, Cell::row))
                .flat_map(|fourth| along(fourth, Cell::column))
                .any(is_swapped)
        })
    }

    fn triangles(&self) -> Vec<Triangle> {
        let (cells, model) = (Vec::from_iter(self.cells()), self.state.model());
        let is_triangle = |three: &Triangle| {
            [Cell::row, Cell::column].map(|line| distinct(three.iter().copied().map(line)))
                == [3, 3]
                && distinct(three.iter().map(|&cell| model.block_of(cell))) == 1
        };
        let mut triangles = Vec::new();
        for (last, &third) in cells.iter().enumerate() {
            for (middle, &second) in cells[..last].iter().enumerate() {
                let threes = cells[..middle].iter().map(|&first| [first, second, third]);
                triangles.extend(threes.filter(is_triangle));
            }
        }
        triangles
    }
}

/// Whether one of `cases` must hold, as without them the cells among the premises cannot be filled.
pub(super) fn are_guardians(
    mut cases: impl Iterator<Item = Fact>,
    step: &StatedStep,
    state: &mut CheckerState,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let cells = step.premises.iter().copied().filter(|it| matches!(it, Item::Cell(_)));
    let mut refuter = Refuter::new(state, &Vec::from_iter(cells), None, None);
    let before = state.checkpoint();
    let is_refuted = match cases.all(|case| state.assume(!case)) {
        true => refuter.refutes(state, budget),
        false => Ok(true),
    };
    state.return_to(before);
    is_refuted
}
