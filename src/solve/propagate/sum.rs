//! A weighted sum: bounds that know which cells differ, and exact filtering once few are open.

use smallvec::SmallVec;

use super::board::{Board, CellIndex, Narrowing, require};
use super::combinations::{MOST_DIGITS, TOTALS};
use super::layout::Layout;
use super::mask::{Mask, at_least, at_most, greatest, is_single, least, lowest_bit, values};

/// With more open cells than this, exact filtering costs more than it saves.
const MOST_OPEN: usize = 2;

/// Cells, each with its weight.
pub(super) type Terms = SmallVec<[(CellIndex, i64); MOST_DIGITS]>;

/// Weighted values, and what they add up to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub terms: Terms,
    pub total: i64,
}

/// Cells of one weight that all differ.
#[derive(Clone)]
pub(super) struct Group {
    pub cells: SmallVec<[CellIndex; MOST_DIGITS]>,
    pub weight: i64,
}

/// An equation whose cells are sorted into groups.
#[derive(Clone)]
pub(super) struct Sum {
    pub groups: Vec<Group>,
    pub total: i64,
}

/// The values of a group at its least and at its greatest, if only the ends of each mask counted.
#[derive(Clone, Copy, Default)]
struct Extremes {
    low: Mask,
    /// Mirrored, so that the greatest value is bit 0.
    high: Mask,
}

impl Sum {
    /// Takes the largest group that it can find, again and again.
    pub fn new(layout: &Layout, equation: &Equation) -> Self {
        /// How many cells are tried as the start of a group.
        const STARTS: usize = 16;
        let mut rest = equation.terms.clone();
        let mut groups = Vec::new();
        while !rest.is_empty() {
            let mut largest = Group { cells: SmallVec::new(), weight: 0 };
            for start in 0..rest.len().min(STARTS) {
                let mut group = Group { cells: SmallVec::new(), weight: rest[start].1 };
                for &(cell, weight) in rest[start..].iter().chain(&rest[..start]) {
                    let differs = || group.cells.iter().all(|&it| layout.are_peers(it, cell));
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
        Self { groups, total: equation.total }
    }

    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        self.groups.iter().flat_map(|group| group.cells.iter().copied())
    }

    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        let top = greatest(board.digits);
        // How far the total is above the least that the terms can make, and below the greatest.
        let (mut above, mut below) = (self.total, -self.total);
        let mut open_count = 0;
        let mut extremes = SmallVec::<[Extremes; 16]>::new();
        for group in &self.groups {
            let (mut low, mut mirrored) = (0, 0);
            for &cell in &group.cells {
                let mask = board.get(cell);
                open_count += usize::from(!is_single(mask));
                low |= lowest_bit(!low & Mask::MAX << least(mask));
                mirrored |= lowest_bit(!mirrored & Mask::MAX << (top - greatest(mask)));
            }
            require((low | mirrored) & !board.digits == 0)?;
            let ends = [total_of(low), top * group.cells.len() as i64 - total_of(mirrored)];
            above -= group.weight * ends[usize::from(group.weight < 0)];
            below += group.weight * ends[usize::from(group.weight > 0)];
            extremes.push(Extremes { low, high: mirrored });
        }
        require(above >= 0 && below >= 0)?;
        if open_count <= MOST_OPEN
            && let Some(narrowed) = self.narrow_exactly(board)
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
                let mask = board.get(cell);
                let most = end_of_run(low, least(mask)) + rise;
                let fewest = top - end_of_run(high, top - greatest(mask)) - fall;
                board.keep(cell, at_least(fewest) & at_most(most))?;
            }
        }
        Ok(())
    }

    /// Keeps the digits with which a few open cells can make the total, if they may repeat. It is
    /// `None` if the weights are too large for that.
    fn narrow_exactly(&self, board: &mut Board) -> Option<Narrowing> {
        let mut open = SmallVec::<[Term; MOST_OPEN]>::new();
        let mut surplus = self.total;
        for &Group { ref cells, weight } in &self.groups {
            for &cell in cells {
                let mask = board.get(cell);
                let cheapest = if weight > 0 { least(mask) } else { greatest(mask) };
                surplus -= weight * cheapest;
                if !is_single(mask) {
                    open.push(Term { cell, mask, weight, cheapest });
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
                board.keep(term.cell, kept)?;
                wanted = earlier;
            }
            require(wanted == 1)
        })
    }
}

/// A set of amounts by which some terms can exceed the least that they can make.
type Surpluses = u64;

/// An open cell of a sum.
struct Term {
    cell: CellIndex,
    mask: Mask,
    weight: i64,
    /// The value with which it adds least.
    cheapest: i64,
}

impl Term {
    /// Each value with its surplus, if that fits in a set of them.
    #[inline]
    fn surpluses(&self) -> impl Iterator<Item = (usize, i64)> {
        let all = values(self.mask).map(|it| (it, self.weight * (it as i64 - self.cheapest)));
        all.filter(|&(_, surplus)| surplus < Surpluses::BITS.into())
    }
}

#[inline]
pub(super) fn total_of(mask: Mask) -> i64 {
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
