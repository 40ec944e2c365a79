//! What locked candidates, naked subsets and fish rule out through the ties of a variant.
//!
//! Each such pattern has *groups* of candidates, of each of which one is true: the places of a digit
//! in a house, in a naked subset, or in one cover of a fish. So whatever clashes with a whole group
//! goes, whether or not it shares a house with it. A naked subset may also lie in a distinct set.

use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::Fit;
use crate::grid::{Candidate, Item};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::{CandidateIndex, ItemIndex};
use crate::logic::finders::open::{Moment, OpenCandidates, are_few};
use crate::logic::step::{Family, Reason, Step, Technique};

/// A candidate seldom clashes with more places than this, unless they all share a house with it.
const MOST_PLACES: usize = 6;

pub(super) struct CornerSearch<'a> {
    pub open: &'a OpenCandidates,
    pub technique: Technique,
    pub finds: &'a mut Finds,
}

impl CornerSearch<'_> {
    /// Offers each step of `family` that needs a tie, in the houses and digits that have changed `since`.
    pub fn run(&mut self, family: Family, since: Moment) -> ControlFlow<()> {
        let (open, incidence) = (self.open, &*self.open.incidence);
        for house in incidence.houses().filter(|&house| open.has_changed(house, since)) {
            let [cells, digits] = &incidence.planes[house];
            match (family, incidence.blocks().contains(&house)) {
                (Family::Pointing, true) | (Family::Claiming, false) => self.locked(digits)?,
                (Family::Naked(count), _) => self.fit(cells, count)?,
                // A hidden subset becomes a naked one once its other candidates are gone.
                _ => {}
            }
        }
        if let Family::Naked(count) = family {
            for set in incidence.model.distinct_sets() {
                let cells = set.iter().map(|&cell| incidence.item_index(Item::Cell(cell)));
                // A set with more cells than digits has no solution, nor room in a `Fit`.
                let cells: SmallVec<[_; 16]> = cells.take(incidence.digit_count).collect();
                self.fit(&cells, count)?;
            }
        }
        if let Family::Fish(count) = family {
            for digit in open.changed_digits(since) {
                for lines in incidence.planes_of_digit(digit).flatten() {
                    self.fit(lines, count)?;
                }
            }
        }
        Continue(())
    }

    /// Tries the places of each of these `digits` of a house.
    fn locked(&mut self, digits: &[ItemIndex]) -> ControlFlow<()> {
        let open = self.open;
        let mut few = digits.iter().filter(|&&item| are_few(open.slots(item), MOST_PLACES));
        few.try_for_each(|&item| self.conclude(&[item], vec![open.candidates(item).collect()]))
    }

    /// Tries each choice of `count` of the `bases` that have only `count` slots between them.
    fn fit(&mut self, bases: &[ItemIndex], count: usize) -> ControlFlow<()> {
        let open = self.open;
        let rows = bases.iter().map(|&item| open.slots(item)).enumerate();
        let rows: SmallVec<[_; 16]> = rows.filter(|&(_, slots)| are_few(slots, count)).collect();
        Fit::default().extend(&rows, count, count, &mut |Fit { rows, slots }| {
            let base = Vec::from_iter(rows.into_iter().map(|row| bases[row]));
            let group = |slot| {
                let holders = base.iter().filter(|&&item| open.slots(item).contains(slot));
                holders.map(|&item| open.incidence.member(item, slot)).collect()
            };
            self.conclude(&base, slots.into_iter().map(group).collect())
        })
    }

    fn conclude(
        &mut self,
        base: &[ItemIndex],
        groups: Vec<Vec<CandidateIndex>>,
    ) -> ControlFlow<()> {
        let (open, incidence) = (self.open, &*self.open.incidence);
        let (mut eliminations, mut named) = (Vec::new(), Vec::new());
        for indices in groups {
            let group = Vec::from_iter(indices.iter().map(|&each| incidence.candidate(each)));
            let cells = Vec::from_iter(group.iter().map(|each| each.cell));
            let tied = indices.iter().flat_map(|&each| open.tied(each, true));
            let mut victims = Vec::from_iter(tied.map(|each| incidence.candidate(each)));
            victims.retain(|&victim| group.iter().all(|&it| incidence.ties.clash(victim, it)));
            victims.extend(open.seen_by_all(&cells, group[0].digit));
            let is_in_base =
                |it: &Candidate| incidence.covers(incidence.candidate_index(*it), base);
            victims.retain(|victim| !is_in_base(victim));
            eliminations.extend(victims);
            named.push(group);
        }
        if eliminations.is_empty() {
            return Continue(());
        }
        eliminations.sort_unstable();
        eliminations.dedup();
        let premises = base.iter().map(|&item| incidence.item(item)).collect();
        let step = Step::new(self.technique, premises, Reason::Cornered(named));
        let step = Step { eliminations, ..step }.relying_on(&incidence.ties);
        if step.ties_in_pattern(&incidence.ties).is_empty() {
            Continue(())
        } else {
            self.finds.visit(step)
        }
    }
}
