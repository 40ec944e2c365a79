//! Naked and hidden singles, in every lane.

use fearless_simd::Simd;

use super::packed::Site;
use super::planes::{ByDigit, Planes};
use crate::base::bits::Occurrences;
use crate::base::bits::lanes::Lanes;
use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::store::CellList;
use crate::solve::propagate::table::CellTable;

/// The counts of this many digits fill the processor's registers.
const DIGITS_AT_ONCE: usize = 3;

pub(super) struct Singles<S: Simd> {
    digit_count: usize,
    cells: Vec<CellState<S>>,
    sets: Vec<SetState<S>>,
}

struct CellState<S: Simd> {
    site: Site,
    /// The positions of the cell's sets.
    sets: Vec<usize>,
    /// The lanes in which the cell has several candidates.
    open: Lanes<S>,
}

/// A house or a distinct set.
struct SetState<S: Simd> {
    cells: Vec<usize>,
    /// The lanes in which some cell holds each digit.
    placed: ByDigit<S>,
    /// In a house, the lanes in which each digit has just one place.
    cornered: ByDigit<S>,
}

impl<S: Simd> Singles<S> {
    pub fn new(table: &CellTable, none: Lanes<S>) -> Self {
        let cell = |cell| CellState { site: Site::of(cell), sets: Vec::new(), open: none };
        let mut cells: Vec<_> = (0..).take(table.shape.cell_count()).map(cell).collect();
        let mut sets = Vec::new();
        for members in table.houses().map(CellList::from_slice).chain(table.distinct_sets()) {
            let members: Vec<_> = members.into_iter().map(usize::from).collect();
            members.iter().for_each(|&cell| cells[cell].sets.push(sets.len()));
            sets.push(SetState { cells: members, placed: [none; _], cornered: [none; _] });
        }
        Self { digit_count: table.shape.digit_count(), cells, sets }
    }

    /// Returns the lanes that have a contradiction.
    #[inline(always)]
    pub fn narrow(&mut self, planes: &mut Planes<S>) -> Lanes<S> {
        self.survey_cells(planes) | self.survey_sets(planes) | self.apply(planes)
    }

    /// Returns the lanes where a cell has no candidate.
    #[inline(always)]
    fn survey_cells(&mut self, planes: &mut Planes<S>) -> Lanes<S> {
        let mut failed = planes.none();
        for cell in &mut self.cells {
            let mut candidates = Occurrences::new(planes.none());
            for &plane in &*planes.at(cell.site) {
                candidates.add(plane);
            }
            failed |= !candidates.once;
            cell.open = candidates.twice;
        }
        failed
    }

    /// Returns the lanes where a set holds a digit twice, or a house has no place for one.
    #[inline(always)]
    fn survey_sets(&mut self, planes: &mut Planes<S>) -> Lanes<S> {
        let mut failed = planes.none();
        for set in &mut self.sets {
            for first in (0..MOST_DIGITS / DIGITS_AT_ONCE).map(|turn| turn * DIGITS_AT_ONCE) {
                let mut places = [Occurrences::new(planes.none()); DIGITS_AT_ONCE];
                let mut holders = places;
                for &cell in &set.cells {
                    let CellState { site, open, .. } = self.cells[cell];
                    let own = planes.at(site);
                    for at in 0..DIGITS_AT_ONCE {
                        places[at].add(own[first + at]);
                        holders[at].add(own[first + at] & !open);
                    }
                }
                for at in 0..DIGITS_AT_ONCE {
                    failed |= holders[at].twice;
                    set.placed[first + at] = holders[at].once;
                    if set.cells.len() == self.digit_count && first + at < self.digit_count {
                        failed |= !places[at].once;
                        set.cornered[first + at] = !places[at].twice;
                    }
                }
            }
        }
        failed
    }

    /// Returns the lanes where a cell is the only place for two digits.
    #[inline(always)]
    fn apply(&self, planes: &mut Planes<S>) -> Lanes<S> {
        let none = planes.none();
        let mut failed = none;
        for cell in &self.cells {
            let (mut placed, mut cornered) = ([none; MOST_DIGITS], [none; MOST_DIGITS]);
            for &set in &cell.sets {
                for (placed, &more) in placed.iter_mut().zip(&self.sets[set].placed) {
                    *placed |= more;
                }
            }
            let (own, mut hidden) = (planes.at(cell.site), Occurrences::new(none));
            for value in 0..MOST_DIGITS {
                own[value] &= !(placed[value] & cell.open);
            }
            for &set in &cell.sets {
                for (cornered, &more) in cornered.iter_mut().zip(&self.sets[set].cornered) {
                    *cornered |= more;
                }
            }
            for value in 0..MOST_DIGITS {
                hidden.add(own[value] & cornered[value]);
            }
            failed |= hidden.twice;
            for value in 0..MOST_DIGITS {
                own[value] &= cornered[value] | !hidden.once;
            }
        }
        failed
    }
}
