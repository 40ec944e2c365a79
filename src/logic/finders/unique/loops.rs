//! Unique rectangles and loops: a ring of cells that could hold two digits in turn, either way round.

use super::{Threat, candidates};
use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, House};
use crate::logic::finders::Ladder;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::incidence::Slots;
use crate::logic::finders::open::{OpenCandidates, is_single};
use crate::logic::finders::subsets::Fit;
use crate::logic::step::{Escape, Step, Technique};

/// A 9×9 has no longer loop. On larger grids the limit keeps the search short.
const LONGEST: usize = 18;

/// The largest subset of type 3 that the scale has.
const LARGEST_SUBSET: usize = 4;

/// The easiest step from any rectangle or loop.
pub(in crate::logic::finders) fn find(open: &OpenCandidates, ladder: Ladder) -> Option<Step> {
    let mut best: Option<Step> = None;
    each_ring(open, &mut |threat, tenths| {
        if ladder.contains(threat.technique) {
            let steps = best.take().into_iter().chain(threat.rated_steps(tenths));
            best = steps.min_by_key(|step| step.difficulty);
        }
    });
    best
}

/// Offers the steps of every rectangle and loop.
pub(in crate::logic::finders) fn offer(open: &OpenCandidates, finds: &mut Finds) {
    each_ring(open, &mut |threat, tenths| {
        if finds.allows(threat.technique) {
            threat.rated_steps(tenths).for_each(|step| finds.offer(step));
        }
    });
}

/// Whether a deadly pattern on two `digits` gives a step. Its `cells` may be in any order.
pub(in crate::logic::finders) fn has_step(
    open: &OpenCandidates,
    cells: &[Cell],
    digits: DigitSet,
) -> bool {
    let threat = Threat::of_ring(open, Technique::UniqueLoop, cells, digits);
    !threat.guards.is_empty() && threat.rated_steps(0).next().is_some()
}

/// Hands `on_ring` each ring that has a guard, with its lowest difficulty in tenths.
fn each_ring(open: &OpenCandidates, on_ring: &mut dyn FnMut(&Threat, usize)) {
    let mut search = Search {
        open,
        on_ring,
        digits: DigitSet::EMPTY,
        ring: Vec::new(),
        visited: vec![[false; 2]; open.incidence.houses().len()],
        unbalanced: 0,
    };
    let small = open.incidence.shape.cells().map(|cell| (cell, open.digits(cell)));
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

struct Search<'a> {
    open: &'a OpenCandidates,
    on_ring: &'a mut dyn FnMut(&Threat, usize),
    digits: DigitSet,
    /// The path so far. It starts at its first cell without extras.
    ring: Vec<Cell>,
    /// Whether each house has an even cell of the path, and whether it has an odd one.
    visited: Vec<[bool; 2]>,
    /// How many houses have only one of the two. When none has, the ring is deadly.
    unbalanced: usize,
}

impl Search<'_> {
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
        } else if self.ring.len() < LONGEST {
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
        if !threat.guards.is_empty() {
            (self.on_ring)(&threat, tenths);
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
        (fewest..=LARGEST_SUBSET).find_map(|size| {
            let open_cells = |house| self.others(house).count() + 2;
            let mut roomy = self.houses().filter(|&house| 2 * size < open_cells(house));
            roomy.find_map(|house| self.hidden_subset(tenths, house, size)).or_else(|| {
                let mut roomy = self.houses().filter(|&house| 2 * size <= open_cells(house));
                roomy.find_map(|house| {
                    self.naked_subset(tenths, house, size, first & second, &mut Some)
                })
            })
        })
    }

    /// Type 3: at most one guard holds a digit of the ring, which completes a hidden subset.
    fn hidden_subset(&self, tenths: usize, house: House, size: usize) -> Option<Step> {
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
            self.step(tenths + size - 2, Escape::HiddenSubset { house, cells, digits }, gone)
        })
    }
}
