//! The search for locked candidates, subsets and fish.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Pattern;
use crate::base::sets::Set;
use crate::logic::finders::crossing::Partition;
use crate::logic::finders::index::{ItemIndex, Slots};
use crate::logic::finders::open::{Moment, OpenCandidates, are_few, is_single};
use crate::logic::step::Family;

/// Receives each pattern, and breaks to end the search.
type PatternVisitor<'a> = &'a mut dyn FnMut(Pattern) -> ControlFlow<()>;

impl Family {
    /// Hands `visit` each pattern in what has changed `since`.
    pub(in crate::logic::finders) fn each_pattern(
        self,
        open: &OpenCandidates,
        since: Moment,
        visit: PatternVisitor,
    ) -> ControlFlow<()> {
        let incidence = &*open.incidence;
        match self {
            Self::Pointing => locked(open, incidence.blocks(), since, visit)?,
            Self::Claiming => {
                for houses in incidence.other_houses() {
                    locked(open, houses, since, visit)?;
                }
            }
            Self::Naked(count) | Self::Hidden(count) => {
                let side = usize::from(matches!(self, Self::Hidden(_)));
                // A subset is easier to see in a box, and the boxes are listed after the lines.
                for house in incidence.houses().rev().filter(|&it| open.has_changed(it, since)) {
                    let plane = &incidence.planes[house];
                    subsets(open, &plane[side], &plane[1 - side], count, visit)?;
                }
            }
            Self::Fish(count) => {
                for digit in open.changed_digits(since).rev() {
                    for [rows, columns] in incidence.planes_of_digit(digit) {
                        subsets(open, rows, columns, count, visit)?;
                        subsets(open, columns, rows, count, visit)?;
                    }
                }
            }
        }
        Continue(())
    }
}

/// Finds each digit whose places in one of `houses` all lie in a crossing house.
fn locked(
    open: &OpenCandidates,
    houses: Range<usize>,
    since: Moment,
    visit: PatternVisitor,
) -> ControlFlow<()> {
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
                let Some(crossing) = crossings.iter().find(|it| places.is_subset(it.slots)) else {
                    continue;
                };
                let cover = incidence.planes[crossing.other][1][digit];
                if !is_single(places) & !open.slots(cover).is_subset(crossing.other_slots) {
                    visit(Pattern { base: smallvec![base], cover: smallvec![cover] })?;
                }
            }
        }
    }
    Continue(())
}

/// Finds each `count` of the `bases` whose candidates lie in as many of the `covers`.
#[inline]
fn subsets(
    open: &OpenCandidates,
    bases: &[ItemIndex],
    covers: &[ItemIndex],
    count: usize,
    visit: PatternVisitor,
) -> ControlFlow<()> {
    let small = bases
        .iter()
        .rev()
        .fold(0, |small, &item| small << 1 | u64::from(are_few(open.slots(item), count)));
    let small = Set::<usize>::from_bits(small);
    if small.len() < count {
        return Continue(());
    }
    let small: SmallVec<[_; 16]> =
        small.into_iter().map(|row| (row, open.slots(bases[row]))).collect();
    Fit::default().extend(&small, count, count, &mut |Fit { rows, slots }| {
        let removes = slots.into_iter().any(|slot| !open.slots(covers[slot]).is_subset(rows));
        let pick = |items: &[ItemIndex], set: Slots| set.into_iter().map(|at| items[at]).collect();
        if !removes {
            return Continue(());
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
    /// Hands `visit` each way to add `count` of `rows` that brings the slots to exactly `size`.
    pub fn extend(
        self,
        rows: &[(usize, Slots)],
        count: usize,
        size: usize,
        visit: &mut dyn FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if count == 0 {
            return if self.slots.len() == size { visit(self) } else { Continue(()) };
        }
        for at in 0..(rows.len() + 1).saturating_sub(count) {
            let (row, slots) = rows[at];
            let wider = Self { rows: self.rows | Set::of(row), slots: self.slots | slots };
            if wider.slots.len() <= size {
                wider.extend(&rows[at + 1..], count - 1, size, visit)?;
            }
        }
        Continue(())
    }
}
