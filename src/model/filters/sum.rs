//! A weighted sum: bounds that know which cells differ, and exact filtering once few are open.

use smallvec::SmallVec;

use super::combinations::{MOST_DIGITS, TOTALS};
use super::mask::{Mask, at_least, at_most, count, greatest, is_single, least, lowest_bit, values};
use super::store::{CellIndex, CellList, CellOrder, Narrowing, Store, require};
use crate::grid::{Cell, DigitSet, Shape};

/// With more open cells than this, exact filtering costs more than it saves.
const MOST_OPEN: usize = 2;

/// Weighted values, and what they add up to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub terms: SmallVec<[(CellIndex, i64); MOST_DIGITS]>,
    pub total: i64,
}

impl Equation {
    /// The equation of a sum of digits. The total is shifted, since a filter's values start at 0.
    pub fn new(
        shape: Shape,
        index: impl Fn(Cell) -> CellIndex,
        terms: &[(Cell, i32)],
        total: i32,
    ) -> Self {
        let shift = terms.iter().map(|term| term.1).sum::<i32>() * shape.lowest_value();
        let terms = terms.iter().map(|&(cell, weight)| (index(cell), weight.into()));
        Self { terms: terms.collect(), total: (total - shift).into() }
    }
}

/// Cells of one weight that all differ.
#[derive(Clone)]
pub(crate) struct Group {
    pub cells: CellList,
    pub weight: i64,
}

impl Group {
    /// Bounds on the total of the values, without the cell `skipped`. Unlike the bounds of
    /// [`Sum::narrow`], these pass over the digits that no cell has.
    pub fn range(&self, digits: &[DigitSet], skipped: Option<CellIndex>) -> Option<[i64; 2]> {
        const TOP: i64 = Mask::BITS as i64 - 1;
        let masks =
            || self.cells.iter().filter(|&&it| Some(it) != skipped).map(|&it| digits.mask(it));
        let absent = !masks().fold(0, |union, mask| union | mask);
        let mut taken = Extremes { low: absent, high: absent.reverse_bits() };
        masks().filter(|&mask| mask != 0).for_each(|mask| taken.add(mask, TOP));
        let own = Extremes { low: taken.low & !absent, high: taken.high & !absent.reverse_bits() };
        let cell_count = masks().count();
        (count(own.low).min(count(own.high)) == cell_count).then(|| own.totals(cell_count, TOP))
    }
}

/// An equation whose cells are sorted into groups.
#[derive(Clone)]
pub(crate) struct Sum {
    pub groups: Vec<Group>,
    pub total: i64,
    /// The greatest value of the board.
    pub top: i64,
}

/// The values of a group at its least and at its greatest, if only the ends of each mask counted.
#[derive(Clone, Copy, Default)]
struct Extremes {
    low: Mask,
    /// Mirrored, so that the greatest value is bit 0.
    high: Mask,
}

impl Extremes {
    /// Gives a cell the first free value from each end of its mask.
    #[inline]
    fn add(&mut self, mask: Mask, top: i64) {
        self.low |= lowest_bit(!self.low & Mask::MAX << least(mask));
        self.high |= lowest_bit(!self.high & Mask::MAX << (top - greatest(mask)));
    }

    /// The least and the greatest total of a group of `cell_count` cells.
    #[inline]
    fn totals(self, cell_count: usize, top: i64) -> [i64; 2] {
        [total_of(self.low), top * cell_count as i64 - total_of(self.high)]
    }
}

impl Sum {
    /// Groups the cells greedily, with the largest group first.
    pub fn new(order: &dyn CellOrder, equation: &Equation) -> Self {
        /// How many cells are tried as the start of a group.
        const STARTS: usize = 16;
        let mut rest = equation.terms.clone();
        let mut groups = Vec::new();
        while !rest.is_empty() {
            let mut largest = Group { cells: SmallVec::new(), weight: 0 };
            for start in 0..rest.len().min(STARTS) {
                let mut group = Group { cells: SmallVec::new(), weight: rest[start].1 };
                for &(cell, weight) in rest[start..].iter().chain(&rest[..start]) {
                    let differs = || group.cells.iter().all(|&it| order.are_peers(it, cell));
                    if weight == group.weight && differs() {
                        group.cells.push(cell);
                    }
                }
                if group.cells.len() > largest.cells.len() {
                    largest = group;
                }
                if largest.cells.len() == rest.len() {
                    break;
                }
            }
            rest.retain(|term| !largest.cells.contains(&term.0));
            groups.push(largest);
        }
        Self { groups, total: equation.total, top: order.shape().digit_count() as i64 - 1 }
    }

    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        self.groups.iter().flat_map(|group| group.cells.iter().copied())
    }

    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let (top, beyond) = (self.top, at_least(self.top + 1));
        // How far the total is above the least that the terms can make, and below the greatest.
        let (mut above, mut below) = (self.total, -self.total);
        let mut open_count = 0;
        let mut extremes = SmallVec::<[Extremes; 16]>::new();
        for group in &self.groups {
            let mut own = Extremes::default();
            for &cell in &group.cells {
                let mask = store.mask(cell);
                open_count += usize::from(!is_single(mask));
                own.add(mask, top);
            }
            require((own.low | own.high) & beyond == 0)?;
            let ends = own.totals(group.cells.len(), top);
            above -= group.weight * ends[usize::from(group.weight < 0)];
            below += group.weight * ends[usize::from(group.weight > 0)];
            extremes.push(own);
        }
        require(above >= 0 && below >= 0)?;
        if open_count <= MOST_OPEN
            && let Some(narrowed) = self.narrow_exactly(store)
        {
            return narrowed;
        }
        for (group, &Extremes { low, high }) in self.groups.iter().zip(&extremes) {
            let (rise, fall) = match group.weight {
                1 => (above, below),
                -1 => (below, above),
                weight @ 0.. => (above / weight, below / weight),
                weight => (below / -weight, above / -weight),
            };
            if rise.min(fall) >= top {
                continue;
            }
            for &cell in &group.cells {
                let mask = store.mask(cell);
                let most = end_of_run(low, least(mask)) + rise;
                let fewest = top - end_of_run(high, top - greatest(mask)) - fall;
                store.keep(cell, at_least(fewest) & at_most(most))?;
            }
        }
        Ok(())
    }

    /// Keeps the digits with which a few open cells can make the total, if they may repeat.
    /// Returns `None` if the weights are too large for that.
    fn narrow_exactly(&self, store: &mut (impl Store + ?Sized)) -> Option<Narrowing> {
        let mut open = SmallVec::<[OpenTerm; MOST_OPEN]>::new();
        let mut surplus = self.total;
        for &Group { ref cells, weight } in &self.groups {
            for &cell in cells {
                let mask = store.mask(cell);
                let cheapest = if weight > 0 { least(mask) } else { greatest(mask) };
                surplus -= weight * cheapest;
                if !is_single(mask) {
                    open.push(OpenTerm { cell, mask, weight, cheapest });
                }
            }
        }
        (0..Surpluses::BITS.into()).contains(&surplus).then(|| {
            let mut made: [Surpluses; MOST_OPEN + 1] = [1; _];
            for (at, term) in open.iter().enumerate() {
                made[at + 1] = term.surpluses().fold(0, |all, (_, more)| all | made[at] << more);
            }
            let mut wanted = 1 << surplus;
            for (term, made) in open.iter().zip(&made).rev() {
                let (mut kept, mut earlier) = (0, 0);
                for (value, more) in term.surpluses() {
                    let sources = wanted >> more & made;
                    kept |= Mask::from(sources != 0) << value;
                    earlier |= sources;
                }
                store.keep(term.cell, kept)?;
                wanted = earlier;
            }
            require(wanted == 1)
        })
    }
}

/// A set of amounts by which some terms can exceed the least that they can make.
type Surpluses = u64;

/// An open cell of a sum.
struct OpenTerm {
    cell: CellIndex,
    mask: Mask,
    weight: i64,
    /// The value with which it adds least.
    cheapest: i64,
}

impl OpenTerm {
    /// Each value with its surplus, if that fits in a set of them.
    #[inline]
    fn surpluses(&self) -> impl Iterator<Item = (usize, i64)> {
        let all = values(self.mask).map(|it| (it, self.weight * (it as i64 - self.cheapest)));
        all.filter(|&(_, surplus)| surplus < Surpluses::BITS.into())
    }
}

#[inline]
pub(crate) fn total_of(mask: Mask) -> i64 {
    match TOTALS.get(mask as usize) {
        Some(&total) if mask >> MOST_DIGITS == 0 => total.into(),
        _ => values(mask).sum::<usize>() as i64,
    }
}

/// The last of the consecutive values of `taken` from `start`. Without a cell that starts there,
/// the least total of the others is lower by at most this.
#[inline]
fn end_of_run(taken: Mask, start: i64) -> i64 {
    start + i64::from((taken >> start).trailing_ones()) - 1
}
