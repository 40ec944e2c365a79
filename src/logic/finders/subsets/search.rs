//! The search for patterns.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Pattern;
use crate::base::sets::Set;
use crate::logic::finders::crossing::Partition;
use crate::logic::finders::incidence::Slots;
use crate::logic::finders::index::ItemIndex;
use crate::logic::finders::open::{Moment, OpenCandidates, are_few, is_single};
use crate::logic::step::Family;

impl Family {
    /// Hands `visit` each pattern in what has changed `since`, until that returns something.
    pub(in crate::logic::finders) fn find<T>(
        self,
        open: &OpenCandidates,
        since: Moment,
        visit: &mut impl FnMut(Pattern) -> Option<T>,
    ) -> Option<T> {
        let incidence = &*open.incidence;
        let (planes, sides, count): (_, &[usize], _) = match self {
            Self::Pointing => return locked(open, incidence.blocks(), since, visit),
            Self::Claiming => {
                let mut others = incidence.other_houses().into_iter();
                return others.find_map(|houses| locked(open, houses, since, visit));
            }
            Self::Naked(count) => (incidence.houses(), &[0], count),
            Self::Hidden(count) => (incidence.houses(), &[1], count),
            Self::Fish(count) => (incidence.digit_planes(), &[0, 1], count),
        };
        // The boxes are listed after the lines, and a subset is easier to see in a box. So the
        // planes are searched from the last back.
        planes.rev().filter(|&plane| open.has_changed(plane, since)).find_map(|plane| {
            let plane = &incidence.planes[plane];
            sides
                .iter()
                .find_map(|&side| subsets(open, &plane[side], &plane[1 - side], count, visit))
        })
    }
}

/// A digit whose places in one of `houses` all lie in a crossing house.
fn locked<T>(
    open: &OpenCandidates,
    houses: Range<usize>,
    since: Moment,
    visit: &mut impl FnMut(Pattern) -> Option<T>,
) -> Option<T> {
    let incidence = &*open.incidence;
    for house in houses.filter(|&house| open.has_changed(house, since)) {
        let [cells, digits] = &incidence.planes[house];
        let digits_in = |slots: Slots| {
            slots.into_iter().fold(Slots::EMPTY, |all, slot| all | open.slots(cells[slot]))
        };
        for Partition { crossings, rest, .. } in incidence.partitions(house) {
            let (mut present, mut scattered) = (Slots::EMPTY, digits_in(*rest));
            for crossing in crossings {
                let here = digits_in(crossing.slots);
                scattered |= present & here;
                present |= here;
            }
            for digit in present - scattered {
                let (base, places) = (digits[digit], open.slots(digits[digit]));
                let crossing = crossings.iter().find(|each| places.is_subset(each.slots))?;
                let cover = incidence.planes[crossing.other][1][digit];
                if !is_single(places) & !open.slots(cover).is_subset(crossing.other_slots)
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
    open: &OpenCandidates,
    bases: &[ItemIndex],
    covers: &[ItemIndex],
    count: usize,
    visit: &mut impl FnMut(Pattern) -> Option<T>,
) -> Option<T> {
    let small = bases
        .iter()
        .rev()
        .fold(0, |small, &item| small << 1 | u64::from(are_few(open.slots(item), count)));
    let small = Set::<usize>::from_bits(small);
    if small.len() < count {
        return None;
    }
    let small: SmallVec<[_; 16]> =
        small.into_iter().map(|row| (row, open.slots(bases[row]))).collect();
    Fit::default().extend(&small, count, count, &mut |Fit { rows, slots }| {
        let removes = slots.into_iter().any(|slot| !open.slots(covers[slot]).is_subset(rows));
        let pick = |items: &[ItemIndex], set: Slots| set.into_iter().map(|at| items[at]).collect();
        if !removes {
            return None;
        }
        visit(Pattern { base: pick(bases, rows), cover: pick(covers, slots) })
    })
}

/// Some rows of a plane, and the slots that they take up between them.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::logic::finders) struct Fit {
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
            if wider.slots.len() > size {
                return None;
            }
            wider.extend(&rows[at + 1..], count - 1, size, visit)
        })
    }
}
