//! The rule of 45: which of the sums that [areas](crate::model::areas) imply a step may use.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Shape};
use crate::logic::step::{Balance, StatedSum, WeightedSum};
use crate::model::Model;
use crate::model::areas::{Area, Remainder};
use crate::model::filters::store::CellIndex;
use crate::model::filters::sum::Equation;

/// The most boxes or regions in an area.
const MOST_BLOCKS: usize = 4;

/// The areas of a puzzle, and its sums that add and take away whole cells.
pub(super) struct Balances {
    shape: Shape,
    /// The smallest come first.
    areas: Vec<Area>,
    sums: Vec<(StatedSum, WeightedSum)>,
    equations: Vec<Equation>,
}

impl Balances {
    pub fn new(model: &Model, mut sums: Vec<(StatedSum, WeightedSum)>) -> Self {
        let shape = model.shape();
        sums.retain(|(_, sum)| sum.terms.iter().all(|term| term.1.abs() == 1));
        let index = |cell| shape.cell_index(cell) as CellIndex;
        let equations =
            sums.iter().map(|(_, sum)| Equation::new(shape, index, &sum.terms, sum.total));
        let equations = Vec::from_iter(equations);
        let mut areas = if sums.is_empty() { Vec::new() } else { model.areas(MOST_BLOCKS) };
        if shape.house_length() > limits::LARGEST_GRID_WITH_AREAS {
            areas.retain(|houses| houses.len() == 1);
        }
        let areas = areas.into_iter().map(|houses| Area::new(model, houses, &equations)).collect();
        Self { shape, areas, sums, equations }
    }

    /// The stated sums that add and take away whole cells.
    pub fn sums(&self) -> &[(StatedSum, WeightedSum)] {
        &self.sums
    }

    /// The balances of at most `most_houses` whose number of open cells is in `counts`: the fewest
    /// first, and then the smallest area. No two have the same open terms.
    pub fn list(
        &self,
        is_open: &dyn Fn(Cell) -> bool,
        most_houses: usize,
        counts: RangeInclusive<usize>,
    ) -> Vec<Balance> {
        let open_terms = |cells: &[(Cell, i32)]| {
            let mut terms = Vec::from_iter(cells.iter().copied().filter(|term| is_open(term.0)));
            let sign = terms.first().map_or(1, |first| first.1.signum());
            terms.iter_mut().for_each(|term| term.1 *= sign);
            terms
        };
        let mut known: HashSet<_> = self.sums.iter().map(|it| open_terms(&it.1.terms)).collect();
        let (open, length) =
            (Vec::from_iter(self.shape.cells().map(is_open)), self.shape.house_length());
        let mut found = Vec::new();
        for area in self.areas.iter().take_while(|it| it.houses.len() <= most_houses) {
            area.visit_remainders(&self.equations, &open, &mut |Remainder { ledger, sums }, _| {
                let weights = ledger.weights.iter().zip(&open);
                let count = weights.filter(|&(&weight, &is_open)| is_open & (weight != 0)).count();
                // The rest of one house beside one cage says no more than that cage does.
                let is_complement = 2 * count > length
                    && (area.houses.len(), sums.len(), area.core.sums.len()) == (1, 1, 1);
                if !counts.contains(&count) || sums.is_empty() || is_complement {
                    return;
                }
                let cells =
                    ledger.terms().map(|(at, weight)| (self.shape.cell_at(at.into()), weight));
                let cells = Vec::from_iter(cells);
                if cells.len() <= 2 * length && known.insert(open_terms(&cells)) {
                    let shift =
                        self.shape.lowest_value() * cells.iter().map(|term| term.1).sum::<i32>();
                    let houses = area.houses.iter().map(|&house| (house, 1)).collect();
                    let sums = sums.iter().map(|&(at, times)| (self.sums[at].0, times)).collect();
                    let total = ledger.total as i32 + shift;
                    found.push((count, Balance { houses, sums, cells, total }));
                }
            });
        }
        found.cold_sort_by_key(|&(count, _)| count);
        found.into_iter().map(|(_, balance)| balance).collect()
    }
}
