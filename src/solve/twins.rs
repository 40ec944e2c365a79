//! Counts only one order of the digits that nothing tells apart.
//!
//! Digits are *twins* if they are candidates of the same cells, and no rule looks at a digit's value.
//! Any permutation of k twins then turns solutions into solutions. So a search need visit only those
//! in which the twins stand in rising order along one house, and each stands for k! solutions.

use super::Run;
use crate::base::budget::{Effort, Stop};
use crate::base::counter::Counter;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};
use crate::model::Constraint;
use crate::puzzle::Puzzle;

/// 20! fits in 64 bits. No count with more twins could ever finish.
const MOST_TWINS: usize = 20;

/// Two or more twins, and the cells of one house that may hold them.
pub(super) struct Twins {
    digits: Vec<Digit>,
    places: Vec<Cell>,
}

impl Twins {
    /// The largest set of twins, in the house that has the fewest places for them.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let is_in_marks = |constraint: &_| matches!(constraint, Constraint::Allowed { .. });
        if !puzzle.model().constraints().iter().all(is_in_marks) {
            return None;
        }
        // A given's digit has no twin, and that settles nearly every puzzle.
        let given: DigitSet = puzzle.givens().filled().map(|given| given.digit).collect();
        let unused = puzzle.shape().digits() - given;
        if unused.len() < 2 {
            return None;
        }
        let (marks, model) = (puzzle.candidates(), puzzle.model());
        let twins_of = |digit| {
            let narrow = |twins, &set: &DigitSet| match set.contains(digit) {
                true => twins & set,
                false => twins - set,
            };
            marks.sets().iter().fold(unused, narrow)
        };
        let twins = unused.into_iter().map(twins_of).max_by_key(|twins| twins.len())?;
        let places_in = |&house| {
            let cells = model.cells_of(house).iter().copied();
            cells.filter(|&cell| twins.is_subset(marks[cell])).collect()
        };
        let places = model.houses().iter().map(places_in).min_by_key(Vec::len)?;
        let digits = twins.into_iter().take(MOST_TWINS).collect();
        (twins.len() >= 2).then_some(Self { digits, places })
    }

    /// How many solutions each one that is visited stands for.
    fn orders(&self) -> u64 {
        (1..=self.digits.len() as u64).product()
    }

    /// `marks` with the twins placed in rising order, in each possible way. The order of the places
    /// is free, so those that `solution` uses come first, and the first placing has a solution.
    fn placings(&self, marks: &Marks, solution: &Grid) -> impl Iterator<Item = Marks> {
        let mut places = self.places.clone();
        places.cold_sort_by_key(|&cell| solution[cell].is_none_or(|it| !self.digits.contains(&it)));
        let (count, room) = (self.digits.len(), places.len());
        let first = Some(Vec::from_iter(0..count));
        let next = move |chosen: &Vec<usize>| {
            let moved = (0..count).rfind(|&at| chosen[at] + count - at < room)?;
            Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(count).collect())
        };
        std::iter::successors(first, next).map(move |chosen| {
            let mut marks = marks.clone();
            for (&digit, at) in self.digits.iter().zip(chosen) {
                *marks.at_mut(places[at]) = DigitSet::of(digit);
            }
            marks
        })
    }
}

impl Run {
    /// Counts as [`count_into`](Self::count_into) does, given the `twins` of `puzzle`.
    pub(super) fn count_with_twins(
        &mut self,
        puzzle: &Puzzle,
        twins: &Twins,
        threads: usize,
        counter: &Counter,
    ) -> Result<(), Stop> {
        // With no solution, one refutation is far cheaper than one for each placing.
        let Some(solution) = self.first(puzzle)? else { return Ok(()) };
        let setting_up = Effort::nodes(puzzle.shape().cell_count() as u64);
        for marks in twins.placings(&puzzle.candidates(), &solution) {
            self.budget.spend(setting_up)?;
            let placing = counter.further(twins.orders().into());
            self.count_on_threads(&puzzle.with_marks(marks), threads, &placing)?;
            if counter.is_full() {
                break;
            }
        }
        Ok(())
    }
}
