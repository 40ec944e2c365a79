//! A weighted sum: bounds that know which cells differ, and exact filtering once few are open.

use smallvec::SmallVec;

use super::board::{Board, CellIndex, Narrowing, require};
use super::layout::Layout;
use super::mask::{Mask, at_least, at_most, greatest, is_single, least, lowest_bit, values};
use super::subsets::{MOST_DIGITS, Subsets, TOTALS};

/// With more open cells than this, nearly every total within the bounds can be made.
const MOST_OPEN: usize = 8;

/// Weighted values, and what they add up to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub terms: Vec<(CellIndex, i64)>,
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
            rest.retain(|(cell, _)| !largest.cells.contains(cell));
            groups.push(largest);
        }
        Self { groups, total: equation.total }
    }

    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        self.groups.iter().flat_map(|group| group.cells.iter().copied())
    }

    pub fn narrow(&self, board: &mut Board, layout: &Layout) -> Narrowing {
        let open = self.cells().filter(|&cell| !is_single(board.get(cell))).count();
        if open <= 2_i64 as usize
            && let Some(narrowed) = self.narrow_exactly(board, layout)
        {
            return narrowed;
        }
        self.narrow_to_bounds(board)
    }

    fn narrow_to_bounds(&self, board: &mut Board) -> Narrowing {
        let top = greatest(board.digits);
        // How far the total is above the least that the terms can make, and below the greatest.
        let (mut above, mut below) = (self.total, -self.total);
        let mut extremes = SmallVec::<[Extremes; 16]>::new();
        for group in &self.groups {
            let (mut low, mut mirrored) = (0, 0);
            for &cell in &group.cells {
                let mask = board.get(cell);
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
        for (group, Extremes { low, high }) in self.groups.iter().zip(extremes) {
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

    /// Keeps the digits that some way to make the total uses. It is `None` if the weights are too
    /// large for that. Above nine digits, it forgets which cells differ.
    fn narrow_exactly(&self, board: &mut Board, layout: &Layout) -> Option<Narrowing> {
        let mut open = SmallVec::<[CellIndex; MOST_OPEN]>::new();
        let mut parts = SmallVec::<[Part; MOST_OPEN]>::new();
        let mut total = self.total;
        for group in &self.groups {
            let mut is_first = true;
            for &cell in &group.cells {
                let mask = board.get(cell);
                if is_single(mask) {
                    total -= group.weight * least(mask);
                    continue;
                }
                match parts.last_mut() {
                    Some(part) if !is_first && layout.shape.size() <= MOST_DIGITS => part.len += 1,
                    _ => parts.push(Part::new(open.len(), group.weight, mask)),
                }
                is_first = false;
                open.push(cell);
            }
        }
        let mut used = [Subsets::NONE; MOST_OPEN];
        for part in &mut parts {
            if part.len > 1 {
                let mut so_far = Subsets::START;
                for at in part.start..part.start + part.len {
                    so_far = so_far.extended(board.get(open[at]));
                    used[at] = so_far;
                }
                part.totals = so_far.totals();
                if part.totals == 0 {
                    return Some(require(false));
                }
            }
            total -= part.weight * part.cheapest();
        }
        if total >= u128::BITS.into() {
            return None;
        }
        Some(keep_totals(&mut parts, total).and_then(|()| {
            parts.iter().try_for_each(|part| {
                let range = part.start..part.start + part.len;
                part.narrow(board, layout, &open[range.clone()], &used[range])
            })
        }))
    }
}

/// The open cells of one group.
struct Part {
    start: usize,
    len: usize,
    weight: i64,
    /// What their values can add up to.
    totals: u64,
}

impl Part {
    fn new(start: usize, weight: i64, mask: Mask) -> Self {
        Self { start, len: 1, weight, totals: mask }
    }

    /// The total with which it adds least to the sum.
    fn cheapest(&self) -> i64 {
        if self.weight > 0 { least(self.totals) } else { greatest(self.totals) }
    }

    /// Each total, with how much more than the cheapest it adds, if that fits in a set of sums.
    fn surpluses(&self) -> impl Iterator<Item = (usize, i64)> + use<> {
        let (weight, cheapest) = (self.weight, self.cheapest());
        let all = values(self.totals).map(move |total| (total, weight * (total as i64 - cheapest)));
        all.filter(|&(_, surplus)| surplus < u128::BITS.into())
    }

    /// Keeps the digits that make one of its totals. `used` has what each prefix of `cells` can use.
    fn narrow(
        &self,
        board: &mut Board,
        layout: &Layout,
        cells: &[CellIndex],
        used: &[Subsets],
    ) -> Narrowing {
        if let [cell] = *cells {
            return board.keep(cell, self.totals);
        }
        let mut wanted = used[cells.len() - 1].with_totals(self.totals);
        let required = wanted.common_digits();
        for (at, &cell) in cells.iter().enumerate().rev() {
            let before = if at == 0 { &Subsets::START } else { &used[at - 1] };
            let (sources, kept) = wanted.retraced(before, board.get(cell));
            board.keep(cell, kept)?;
            wanted = sources;
        }
        layout.confine(board, cells, required)
    }
}

/// Leaves each part the totals with which all the surpluses can add up to `surplus`.
fn keep_totals(parts: &mut [Part], surplus: i64) -> Narrowing {
    require(surplus >= 0)?;
    let mut made = [1_u128; MOST_OPEN + 1];
    for (at, part) in parts.iter().enumerate() {
        made[at + 1] = part.surpluses().fold(0, |sums, (_, more)| sums | made[at] << more);
    }
    let mut wanted = 1 << surplus;
    require(made[parts.len()] & wanted != 0)?;
    for (part, made) in parts.iter_mut().zip(&made).rev() {
        let (mut kept, mut earlier) = (0, 0);
        for (total, more) in part.surpluses() {
            let sources = wanted >> more & made;
            kept |= u64::from(sources != 0) << total;
            earlier |= sources;
        }
        (part.totals, wanted) = (kept, earlier);
    }
    Ok(())
}

#[inline]
fn total_of(mask: Mask) -> i64 {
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
