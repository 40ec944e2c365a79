//! The search for patterns.

use smallvec::{SmallVec, smallvec};

use super::Pattern;
use crate::grid::{House, HouseKind};
use crate::logic::board::{Board, Moment, are_few, is_single};
use crate::logic::table::{Crossing, ItemId, Slots};
use crate::sets::Set;
use crate::step::Family;

impl Family {
    /// Hands `visit` each pattern in what has changed `since`, until that returns something.
    pub(in crate::logic) fn find<T>(
        self,
        board: &Board,
        since: Moment,
        visit: &mut impl FnMut(Pattern) -> Option<T>,
    ) -> Option<T> {
        let size = board.table.shape.size();
        let (houses, digits) = (0..3 * size, 3 * size..4 * size);
        let (planes, sides, count): (_, &[usize], _) = match self {
            Self::Pointing => return locked(board, HouseKind::Box, since, visit),
            Self::Claiming => {
                return locked(board, HouseKind::Row, since, visit)
                    .or_else(|| locked(board, HouseKind::Column, since, visit));
            }
            Self::Naked(count) => (houses, &[0], count),
            Self::Hidden(count) => (houses, &[1], count),
            Self::Fish(count) => (digits, &[0, 1], count),
        };
        // Backwards, boxes come before lines.
        planes.rev().filter(|&plane| board.has_changed(plane, since)).find_map(|plane| {
            let plane = &board.table.planes[plane];
            sides
                .iter()
                .find_map(|&side| subsets(board, &plane[side], &plane[1 - side], count, visit))
        })
    }
}

/// A digit whose places in a house all lie in a crossing house.
fn locked<T>(
    board: &Board,
    kind: HouseKind,
    since: Moment,
    visit: &mut impl FnMut(Pattern) -> Option<T>,
) -> Option<T> {
    let (table, shape) = (board.table, board.table.shape);
    let houses = (0..shape.size()).map(|index| House::new(kind, index));
    for house in houses.filter(|&house| board.has_changed(shape.house_index(house), since)) {
        let [cells, digits] = &table.planes[shape.house_index(house)];
        let digits_in = |crossing: &Crossing| {
            crossing
                .slots
                .into_iter()
                .fold(Slots::EMPTY, |all, slot| all | board.slots(cells[slot]))
        };
        for parallel in table.crossings(house) {
            let (mut once, mut twice) = (Slots::EMPTY, Slots::EMPTY);
            for present in parallel.iter().map(digits_in) {
                twice |= once & present;
                once |= present;
            }
            for digit in once - twice {
                let (base, places) = (digits[digit], board.slots(digits[digit]));
                let crossing = parallel.iter().find(|each| places.is_subset(each.slots))?;
                let cover = table.planes[shape.house_index(crossing.other)][1][digit];
                if !is_single(places) & !board.slots(cover).is_subset(crossing.other_slots)
                    && let Some(found) =
                        visit(Pattern { base: smallvec![base], cover: smallvec![cover] })
                {
                    return Some(found);
                }
            }
        }
    }
    None
}

/// `count` of the `bases` whose candidates lie in as many of the `covers`.
fn subsets<T>(
    board: &Board,
    bases: &[ItemId],
    covers: &[ItemId],
    count: usize,
    visit: &mut impl FnMut(Pattern) -> Option<T>,
) -> Option<T> {
    let small = bases
        .iter()
        .rev()
        .fold(0, |small, &item| small << 1 | u64::from(are_few(board.slots(item), count)));
    let small = Set::<usize>::from_bits(small);
    if small.len() < count {
        return None;
    }
    let small: SmallVec<[_; 16]> =
        small.into_iter().map(|row| (row, board.slots(bases[row]))).collect();
    Fit::default().extend(&small, count, count, &mut |Fit { rows, slots }| {
        let removes = slots.into_iter().any(|slot| !board.slots(covers[slot]).is_subset(rows));
        let pick = |items: &[ItemId], set: Slots| set.into_iter().map(|at| items[at]).collect();
        removes.then(|| visit(Pattern { base: pick(bases, rows), cover: pick(covers, slots) }))?
    })
}

/// Some rows of a plane, and the slots that they take up between them.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::logic) struct Fit {
    pub rows: Set<usize>,
    pub slots: Slots,
}

impl Fit {
    /// Hands `visit` each way to add `count` of `rows` that brings the slots to exactly `size`,
    /// until that returns something.
    pub fn extend<T>(
        self,
        rows: &[(usize, Slots)],
        count: usize,
        size: usize,
        visit: &mut impl FnMut(Self) -> Option<T>,
    ) -> Option<T> {
        if count == 0 {
            return if self.slots.len() == size { visit(self) } else { None };
        }
        (0..(rows.len() + 1).saturating_sub(count)).find_map(|at| {
            let (row, slots) = rows[at];
            let wider = Self { rows: self.rows | Set::of(row), slots: self.slots | slots };
            (wider.slots.len() <= size)
                .then(|| wider.extend(&rows[at + 1..], count - 1, size, visit))?
        })
    }
}
