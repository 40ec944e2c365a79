//! What one rule must know of the others: the regions, and the marks on cells and between them.

use std::collections::HashSet;

use super::syntax::Places;
use super::{Darkness, Rule};
use crate::grid::{Cell, Shape};

/// The marks of a set of rules, each under the name of its rule. A nested rule marks too, but one
/// in an `any-of` marks no cell: two rival maxima would otherwise not be compared.
pub(super) struct Markings {
    pub shape: Shape,
    /// The region of each cell, in a jigsaw.
    regions: Option<Vec<i32>>,
    on_cells: HashSet<(&'static str, Cell)>,
    /// The two cells are in order.
    on_edges: HashSet<(&'static str, Cell, Cell)>,
    /// Under fog any mark may be there, so no rule can count on its absence.
    pub darkness: Darkness,
}

impl Markings {
    pub fn of(shape: Shape, rules: &[Rule]) -> Self {
        let layout = rules.iter().find(|rule| {
            rule.grid_size().is_some() && rule.numbers().len() == shape.grid_cells().len()
        });
        let regions = layout.map(|rule| rule.numbers().to_vec());
        let (mut on_cells, mut on_edges) = (HashSet::new(), HashSet::new());
        let mut waiting = Vec::from_iter(rules.iter().map(|rule| (rule.clone(), true)));
        while let Some((rule, must_hold)) = waiting.pop() {
            if !rule.inner().is_empty() {
                let must_hold = must_hold && rule.is_conjunction();
                waiting.extend(rule.copies(shape).iter().map(|inner| (inner.clone(), must_hold)));
            }
            match (rule.places(), rule.cells()) {
                (Places::Each, cells) if must_hold => {
                    on_cells.extend(cells.iter().map(|&it| (rule.name(), it)))
                }
                (Places::Edge, &[a, b]) => _ = on_edges.insert((rule.name(), a.min(b), a.max(b))),
                _ => {}
            }
        }
        Self { shape, regions, on_cells, on_edges, darkness: Darkness::default() }
    }

    /// Whether the grid has boxes or regions.
    pub fn has_blocks(&self) -> bool {
        self.regions.is_some() || self.shape.has_boxes()
    }

    /// The number of the box or the region of `cell`. The extra cells share a number of their own.
    pub fn block(&self, cell: Cell) -> usize {
        match &self.regions {
            _ if self.shape.is_extra(cell) => usize::MAX,
            Some(regions) => regions[self.shape.cell_index(cell)] as usize,
            None => self.shape.box_of(cell),
        }
    }

    /// Whether a rule of this name marks `cell`.
    pub fn is_on(&self, name: &'static str, cell: Cell) -> bool {
        self.on_cells.contains(&(name, cell)) || self.darkness.hides(cell)
    }

    /// Whether a rule of one of these names marks the edge between two cells.
    pub fn is_between(&self, names: &[&'static str], [a, b]: [Cell; 2]) -> bool {
        let is_hidden = self.darkness.hides(a) && self.darkness.hides(b);
        names.iter().any(|&name| is_hidden || self.on_edges.contains(&(name, a.min(b), a.max(b))))
    }
}
