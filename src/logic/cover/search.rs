//! The search for patterns.

use smallvec::{SmallVec, smallvec};

use super::Pattern;
use crate::grid::{House, HouseKind};
use crate::logic::board::{Board, Moment};
use crate::logic::table::{ItemId, Slots};
use crate::sets::Set;

/// A kind of pattern, with its number of base items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::logic) enum Family {
    Pointing,
    Claiming,
    Naked(usize),
    Hidden(usize),
    Fish(usize),
}

impl Family {
    /// Hands `visit` each pattern in what has changed `since`, until that returns something.
    pub fn find<T>(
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
    let digits_of = |house| &table.planes[shape.house_index(house)][1];
    let houses = (0..shape.size()).map(|index| House::new(kind, index));
    for house in houses.filter(|&house| board.has_changed(shape.house_index(house), since)) {
        for (digit, &base) in digits_of(house).iter().enumerate() {
            let places = board.slots(base);
            if places.is_empty() || places.single().is_some() {
                continue;
            }
            let mut crossings = table.crossings(house).iter();
            let Some(crossing) = crossings.find(|each| places.is_subset(each.slots)) else {
                continue;
            };
            let cover = digits_of(crossing.other)[digit];
            if !board.slots(cover).is_subset(crossing.other_slots)
                && let Some(found) =
                    visit(Pattern { base: smallvec![base], cover: smallvec![cover] })
            {
                return Some(found);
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
    let rows = bases.iter().map(|&item| board.slots(item)).enumerate();
    let small = rows.filter(|(_, slots)| (2..=count).contains(&slots.len()));
    let small: SmallVec<[_; 16]> = small.collect();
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
