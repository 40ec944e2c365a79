//! Unique rectangles and loops: a ring of cells that could hold two digits in turn, either way round.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Threat, candidates};
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, House};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::Slots;
use crate::logic::finders::open::{OpenCandidates, is_single};
use crate::logic::finders::subsets::Fit;
use crate::logic::step::{Escape, Step, Technique};

/// The largest subset of type 3 that the scale has.
const LARGEST_SUBSET: usize = 4;

/// Whether a deadly pattern on two `digits` gives a step. Its `cells` may be in any order.
pub(in crate::logic::finders) fn has_step(
    open: &OpenCandidates,
    cells: &[Cell],
    digits: DigitSet,
) -> bool {
    let threat = Threat::of_ring(open, Technique::UniqueLoop, cells, digits);
    !threat.guards.is_empty() && threat.rated_steps(0).next().is_some()
}

/// Offers the steps of every rectangle and loop.
pub(in crate::logic::finders) fn search(open: &OpenCandidates, finds: &mut Finds) {
    let mut search = RingSearch {
        open,
        finds,
        digits: DigitSet::EMPTY,
        ring: Vec::new(),
        visited: vec![[false; 2]; open.incidence.houses().len()],
        unbalanced: 0,
    };
    let small = open.incidence.shape.grid_cells().map(|cell| (cell, open.digits(cell)));
    let small: Vec<_> = small.filter(|(_, digits)| matches!(digits.len(), 2 | 3)).collect();
    for (at, &(cell, digits)) in
        small.iter().enumerate().filter(|(_, (_, digits))| digits.len() == 2)
    {
        // A ring has a second cell without extras, unless three have the same extra.
        let has_twin = small[at + 1..].iter().any(|&(_, other)| other == digits);
        if has_twin || small.iter().filter(|(_, other)| digits.is_subset(*other)).count() > 3 {
            search.digits = digits;
            search.visit(cell, None, 0, DigitSet::EMPTY);
        }
    }
}

struct RingSearch<'a> {
    open: &'a OpenCandidates,
    finds: &'a mut Finds,
    digits: DigitSet,
    /// The path so far. It starts at its first cell without extras.
    ring: Vec<Cell>,
    /// Whether each house has an even cell of the path, and whether it has an odd one.
    visited: Vec<[bool; 2]>,
    /// How many houses have only one of the two. When none has, the ring is deadly.
    unbalanced: usize,
}

impl RingSearch<'_> {
    /// Goes on to `cell` along the house `by`, after `guards` cells with these `extras`.
    fn visit(&mut self, cell: Cell, by: Option<usize>, guards: usize, extras: DigitSet) {
        let (open, parity) = (self.open, self.ring.len() % 2);
        let own = open.digits(cell) - self.digits;
        let (guards, extras) = (guards + usize::from(!own.is_empty()), extras | own);
        let is_earlier = own.is_empty() && self.ring.first().is_some_and(|&start| cell < start);
        if is_earlier || (guards > 2 && extras.single().is_none()) {
            return;
        }
        let model = &*open.incidence.model;
        let houses = model.house_indices(cell).iter().map(|&house| usize::from(house));
        let is_dead_end =
            |house: usize| self.visited[house][parity] || is_single(self.places(house));
        if houses.clone().any(is_dead_end) {
            return;
        }

        let unbalanced = self.unbalanced;
        for house in houses.clone() {
            self.visited[house][parity] = true;
            if self.visited[house][1 - parity] {
                self.unbalanced -= 1;
            } else {
                self.unbalanced += 1;
            }
        }
        self.ring.push(cell);
        if self.unbalanced == 0 {
            self.conclude();
        } else if self.ring.len() < limits::UNIQUE_LOOP_CELLS {
            for house in houses.clone().filter(|&house| Some(house) != by) {
                let cells = model.cells_of(model.houses()[house]);
                for slot in self.places(house) {
                    if !self.ring.contains(&cells[slot]) {
                        self.visit(cells[slot], Some(house), guards, extras);
                    }
                }
            }
        }
        self.ring.pop();
        self.unbalanced = unbalanced;
        houses.for_each(|house| self.visited[house][parity] = false);
    }

    /// The slots of `house` that have both of the ring's digits.
    #[inline]
    fn places(&self, house: usize) -> Slots {
        let (places, digits) = (self.open.places_in(house), self.digits.bits());
        places[digits.trailing_zeros() as usize] & places[digits.ilog2() as usize]
    }

    fn conclude(&mut self) {
        let (open, digits, cells) = (self.open, self.digits, &self.ring[..]);
        let (technique, tenths) = match cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        // Each ring is met in both directions.
        let (second, last) = (cells[1], cells[cells.len() - 1]);
        if second > last || !open.incidence.sees(cells[0], last) {
            return;
        }
        let threat = Threat::of_ring(open, technique, cells, digits);
        if !threat.guards.is_empty() && self.finds.allows(technique) {
            threat.rated_steps(tenths).for_each(|step| self.finds.offer(step));
        }
    }
}

impl Threat<'_> {
    /// The easiest step of each type that the scale has for a ring.
    pub(super) fn rated_steps(&self, tenths: usize) -> impl Iterator<Item = Step> + use<> {
        [self.one_cell(tenths), self.one_digit(tenths), self.subset(tenths), self.locked(tenths)]
            .into_iter()
            .flatten()
    }

    /// The easiest step of type 3.
    fn subset(&self, tenths: usize) -> Option<Step> {
        let [(_, first), (_, second)] = self.guards[..] else { return None };
        let fewest = (first | second).len();
        if fewest < 2 {
            return None;
        }
        let open_cells = |house| self.others(house).count() + 2;
        let mut found = None;
        let mut keep = |step| {
            found = Some(step);
            Break(())
        };
        let _ = (fewest..=LARGEST_SUBSET).try_for_each(|size| {
            for house in self.houses().filter(|&house| 2 * size < open_cells(house)) {
                self.hidden_subsets(tenths, house, size, &mut keep)?;
            }
            for house in self.houses().filter(|&house| 2 * size <= open_cells(house)) {
                self.naked_subsets(tenths, house, size, first & second, &mut keep)?;
            }
            Continue(())
        });
        found
    }

    /// Type 3: at most one guard holds a digit of the ring, which completes a hidden subset.
    fn hidden_subsets(
        &self,
        tenths: usize,
        house: House,
        size: usize,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let open = self.open;
        let others: Slots = self.others(house).map(|(slot, _)| slot).collect();
        let of_ring = self.digits.into_iter().flat_map(|digit| open.places(house, digit) & others);
        let start = Fit { rows: Set::from_bits(self.digits.bits()), slots: of_ring.collect() };
        let unused = open.incidence.shape.digits() - self.digits - self.extra_digits();
        let rows = unused.into_iter().map(|digit| (digit.index(), open.places(house, digit)));
        let rows: Vec<_> = rows.filter(|(_, places)| !places.is_empty()).collect();
        start.extend(&rows, size - 2, size - 1, &mut |fit| {
            let digits = DigitSet::from_bits(fit.rows.bits());
            let cells =
                fit.slots.into_iter().map(|slot| open.incidence.model.cells_of(house)[slot]);
            let cells: Vec<_> = cells.collect();
            let gone = cells.iter().flat_map(|&cell| candidates(cell, open.digits(cell) - digits));
            let gone = gone.collect();
            let escape = Escape::HiddenSubset { house, cells, digits };
            self.step(tenths + size - 2, escape, gone).map_or(Continue(()), &mut *visit)
        })
    }
}
