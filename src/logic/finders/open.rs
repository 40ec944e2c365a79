//! The open candidates of each item.

use std::ops::Range;
use std::rc::Rc;

use super::incidence::{Incidence, Spot};
use super::index::{CandidateIndex, ItemIndex, Slots};
use crate::grid::{Candidate, Cell, Digit, DigitSet, Grid, House, Item, Marks};
use crate::logic::step::Step;
use crate::puzzle::canon::Transformation;

/// A reading of the counter that orders the changes to some [`OpenCandidates`]. The default is
/// before them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment(u32);

/// What is left of the exact-cover matrix. A covered item has no candidates.
#[derive(Clone)]
pub(super) struct OpenCandidates {
    pub incidence: Rc<Incidence>,
    slots: Vec<Slots>,
    /// When each house, and then each digit, last lost a candidate. No pattern appears in one that
    /// has not changed.
    changed: Vec<Moment>,
    now: Moment,
    /// The open cells in each house.
    blanks: Vec<u8>,
    blank_count: usize,
}

impl OpenCandidates {
    /// The `marks` of the cells that `placed` leaves blank.
    pub fn new(incidence: Rc<Incidence>, placed: &Grid, marks: &Marks) -> Self {
        let blank = incidence.shape.cells().filter(|&cell| placed[cell].is_none());
        Self::of_cells(incidence, blank.map(|cell| (cell, marks[cell])), Moment::default())
    }

    /// The candidates once moved `by` a transformation. Every house and digit counts as just changed.
    /// Each blank cell must have a candidate.
    pub fn transformed(&self, by: &Transformation) -> Self {
        let shape = self.incidence.shape;
        let marks = by.marks(&Marks::from_fn(shape, |cell| self.digits(cell)));
        let blank = shape.cells().map(|cell| (cell, marks[cell])).filter(|it| !it.1.is_empty());
        Self::of_cells(Rc::clone(&self.incidence), blank, self.now)
    }

    fn of_cells(
        incidence: Rc<Incidence>,
        blank: impl Iterator<Item = (Cell, DigitSet)>,
        now: Moment,
    ) -> Self {
        let mut slots = vec![Slots::EMPTY; incidence.item_count()];
        let mut blanks = vec![0; incidence.houses().len()];
        let mut blank_count = 0;
        for (cell, digits) in blank {
            blank_count += 1;
            for &house in incidence.model.house_indices(cell) {
                blanks[usize::from(house)] += 1;
            }
            for digit in digits {
                let spots = incidence.spots(incidence.candidate_index(Candidate { cell, digit }));
                spots.each(true, |spot| slots[spot.item.index()].insert(spot.slot.into()));
            }
        }
        Self {
            slots,
            changed: vec![now; blanks.len() + incidence.digit_count],
            now,
            blanks,
            blank_count,
            incidence,
        }
    }

    /// Becomes a copy of candidates of the same model, without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.slots.copy_from_slice(&other.slots);
        self.changed.copy_from_slice(&other.changed);
        self.blanks.copy_from_slice(&other.blanks);
        (self.now, self.blank_count) = (other.now, other.blank_count);
    }

    #[inline]
    pub fn slots(&self, item: ItemIndex) -> Slots {
        self.slots[item.index()]
    }

    /// The open slots of the item of `spot`, but for its own.
    #[inline]
    pub fn rivals(&self, spot: &Spot) -> Slots {
        self.slots(spot.item) - Slots::of(spot.slot.into())
    }

    /// Each item with its open slots.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = (ItemIndex, Slots)> {
        self.slots.iter().enumerate().map(|(item, &slots)| (ItemIndex::new(item), slots))
    }

    #[inline]
    pub fn candidates(&self, item: ItemIndex) -> impl Iterator<Item = CandidateIndex> {
        let incidence = &*self.incidence;
        self.slots(item).into_iter().map(move |slot| incidence.member(item, slot))
    }

    /// The first item at these `positions` that has one candidate left.
    #[inline]
    pub fn first_single(&self, positions: Range<usize>) -> Option<ItemIndex> {
        let start = positions.start;
        let offset = self.slots[positions].iter().position(|&slots| is_single(slots))?;
        Some(ItemIndex::new(start + offset))
    }

    /// Every open candidate, cell by cell.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = CandidateIndex> {
        self.incidence.cell_items().flat_map(|cell| self.candidates(cell))
    }

    #[inline]
    pub fn has(&self, candidate: CandidateIndex) -> bool {
        let cell = self.incidence.spots(candidate).cell();
        self.slots(cell.item).contains(cell.slot.into())
    }

    /// The candidates of `item`, if it has exactly two. Then it is a strong link.
    #[inline]
    pub fn pair(&self, item: ItemIndex) -> Option<[CandidateIndex; 2]> {
        let slots = self.slots(item);
        if !is_pair(slots) {
            return None;
        }
        let bits = slots.bits();
        Some(
            [bits.trailing_zeros(), bits.ilog2()]
                .map(|slot| self.incidence.member(item, slot as usize)),
        )
    }

    /// The open slots of each digit in the house at this position.
    #[inline]
    pub fn places_in(&self, house: usize) -> &[Slots] {
        &self.slots[self.incidence.house_items(house..house + 1)]
    }

    /// The candidates of an open cell. A filled one has none.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.slots[self.incidence.cell_index(cell)].bits())
    }

    /// Where in `house` `digit` can still go.
    #[inline]
    pub fn places(&self, house: House, digit: Digit) -> Slots {
        self.slots(self.incidence.item_index(Item::House(house, digit)))
    }

    /// The open candidates of `digit` that see every one of `cells`.
    pub fn seen_by_all(&self, cells: &[Cell], digit: Digit) -> Vec<Candidate> {
        let peers = self.incidence.model.peers(cells[0]).iter().copied();
        peers
            .filter(|&peer| self.digits(peer).contains(digit))
            .filter(|&peer| cells[1..].iter().all(|&cell| self.incidence.sees(cell, peer)))
            .map(|cell| Candidate { cell, digit })
            .collect()
    }

    /// Those of the candidates [tied](Incidence::tied) to `candidate` that are open.
    #[inline]
    pub fn tied(
        &self,
        candidate: CandidateIndex,
        with_pairs: bool,
    ) -> impl Iterator<Item = CandidateIndex> {
        self.incidence.tied(candidate, with_pairs).filter(|&rival| self.has(rival))
    }

    #[inline]
    pub fn remove(&mut self, candidate: CandidateIndex) {
        let (slots, changed, now) = (&mut self.slots[..], &mut self.changed[..], self.now);
        self.incidence.spots(candidate).each(true, |spot| {
            slots[spot.item.index()].remove(spot.slot.into());
            changed[usize::from(spot.plane)] = now;
        });
    }

    /// Covers the items of `candidate`, and takes its digit out of its distinct sets.
    pub fn place(&mut self, candidate: CandidateIndex) {
        let incidence = Rc::clone(&self.incidence);
        incidence.spots(candidate).each(true, |spot| {
            for slot in self.slots(spot.item) {
                self.remove(incidence.member(spot.item, slot));
            }
        });
        incidence.spots(candidate).each(false, |spot| self.blanks[usize::from(spot.plane)] -= 1);
        self.blank_count -= 1;

        let Candidate { cell, digit } = incidence.candidate(candidate);
        for &set in incidence.model.distinct_sets_of(cell) {
            for &cell in &incidence.model.distinct_sets()[set as usize] {
                self.remove(incidence.candidate_index(Candidate { cell, digit }));
            }
        }
    }

    /// Places the only candidate of `item`.
    #[inline]
    pub fn place_single(&mut self, item: ItemIndex) {
        self.place(self.incidence.member(item, self.slots(item).bits().trailing_zeros() as usize));
    }

    /// Makes the eliminations and the placements of `step`.
    pub fn apply(&mut self, step: &Step) {
        for &gone in &step.eliminations {
            self.remove(self.incidence.candidate_index(gone));
        }
        for &placed in &step.placements {
            self.place(self.incidence.candidate_index(placed));
        }
    }

    /// The open slots of each item. They are all that tells one position from another.
    #[inline]
    pub fn all_slots(&self) -> &[Slots] {
        &self.slots
    }

    pub fn candidates_left(&self) -> u32 {
        self.incidence.cell_items().map(|cell| self.slots(cell).len() as u32).sum()
    }

    /// How many cells are open.
    #[inline]
    pub fn blank_count(&self) -> usize {
        self.blank_count
    }

    /// How many cells are open in the house at this position.
    #[inline]
    pub fn blanks_in(&self, house: usize) -> u32 {
        self.blanks[house].into()
    }

    /// Whether some item that is not covered has no candidate left.
    pub fn is_broken(&self) -> bool {
        let live = |slots: &[Slots]| slots.iter().filter(|slots| !slots.is_empty()).count();
        // A house lacks as many digits as it has open cells.
        let lacking: usize = self.blanks.iter().map(|&blanks| usize::from(blanks)).sum();
        live(&self.slots) < self.blank_count() + lacking
    }

    /// The positions of the houses that have one open cell.
    #[inline]
    pub fn nearly_full(&self) -> impl Iterator<Item = usize> {
        self.blanks.iter().enumerate().filter(|&(_, &blanks)| blanks == 1).map(|(house, _)| house)
    }

    /// A moment after every change so far.
    #[inline]
    pub fn tick(&mut self) -> Moment {
        self.now.0 += 1;
        self.now
    }

    #[inline]
    pub fn has_changed(&self, plane: usize, since: Moment) -> bool {
        self.changed[plane] >= since
    }

    /// The positions of the digits that have lost a candidate `since`.
    #[inline]
    pub fn changed_digits(&self, since: Moment) -> impl DoubleEndedIterator<Item = usize> {
        let moments = self.changed[self.blanks.len()..].iter().enumerate();
        moments.filter(move |&(_, &moment)| moment >= since).map(|(digit, _)| digit)
    }
}

// These tests avoid `len`, since baseline x86-64 has no instruction that counts bits.

#[inline]
fn without_first(slots: Slots) -> Slots {
    Slots::from_bits(slots.bits() & slots.bits().wrapping_sub(1))
}

#[inline]
pub(super) fn is_single(slots: Slots) -> bool {
    let below = slots.bits().wrapping_sub(1);
    slots.bits() ^ below > below
}

#[inline]
pub(super) fn is_pair(slots: Slots) -> bool {
    is_single(without_first(slots))
}

/// Whether there are from two to `most` slots.
#[inline]
pub(super) fn are_few(slots: Slots, most: usize) -> bool {
    let rest = without_first(slots);
    !rest.is_empty() & (1..most).fold(rest, |rest, _| without_first(rest)).is_empty()
}
