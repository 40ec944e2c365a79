//! Runs the basics to their end, without telling the steps.

use std::mem;
use std::ops::{ControlFlow, Range};

use smallvec::SmallVec;

use crate::base::budget::{Budget, Effort, Stop};
use crate::logic::finders::Ladder;
use crate::logic::finders::index::CandidateIndex;
use crate::logic::finders::open::{Moment, OpenCandidates};
use crate::logic::step::{Family, Finder, Step, Technique};

/// The basics that some ladder has.
pub(super) struct Closure {
    basics: Ladder,
    families: Vec<Family>,
}

impl Closure {
    pub fn new(ladder: Ladder) -> Self {
        let basics = ladder.only(Technique::is_basic);
        let families = basics.techniques().filter_map(|technique| match technique.finder() {
            Finder::Subsets(family) => Some(family),
            _ => None,
        });
        Self { basics, families: families.collect() }
    }

    /// Pays for one run on a grid like `open`.
    pub fn pay(open: &OpenCandidates, budget: &mut Budget) -> Result<(), Stop> {
        budget.spend(Effort::steps(24 * open.incidence.item_count() as u64))
    }

    /// Takes `step` where the basics have none, and then all the steps that they have.
    pub fn take(&self, open: &mut OpenCandidates, step: &Step) {
        let since = open.tick();
        open.apply(step);
        self.run(open, since);
    }

    /// Removes `candidate` where the basics have no step, and then takes all the steps that they have.
    pub fn remove(&self, open: &mut OpenCandidates, candidate: CandidateIndex) {
        let since = open.tick();
        open.remove(candidate);
        self.run(open, since);
    }

    /// Runs the basics, which had no step before the moment `since`, until they end or the grid breaks.
    fn run(&self, open: &mut OpenCandidates, since: Moment) {
        let mut searched = SmallVec::<[_; 8]>::from_elem(since, self.families.len());
        let mut victims = Vec::new();
        loop {
            if self.place_singles(open) {
                while self.place_singles(open) {}
                if open.blank_count() == 0 || open.is_broken() {
                    return;
                }
            }
            for (family, searched) in self.families.iter().zip(&mut searched) {
                let since = mem::replace(searched, open.tick());
                let _ = family.each_pattern(open, since, &mut |pattern| {
                    victims.extend(pattern.victims(open));
                    ControlFlow::Continue(())
                });
                if !victims.is_empty() {
                    break;
                }
            }
            if victims.is_empty() {
                return;
            }
            victims.drain(..).for_each(|victim| open.remove(victim));
        }
    }

    /// Goes through the items once, and says whether it placed anything.
    fn place_singles(&self, open: &mut OpenCandidates) -> bool {
        let (cells, items) = (open.incidence.shape.cell_count(), open.incidence.item_count());
        let start = if self.basics.contains(Technique::NakedSingle) { 0 } else { cells };
        let end = if self.basics.contains(Technique::HiddenSingle) { items } else { cells };
        if start == end && self.basics.contains(Technique::FullHouse) {
            let houses = Vec::from_iter(open.nearly_full());
            return houses
                .into_iter()
                .any(|house| place_among(open, open.incidence.house_items(house..house + 1)));
        }
        place_among(open, start..end)
    }
}

fn place_among(open: &mut OpenCandidates, positions: Range<usize>) -> bool {
    let mut next = positions.start;
    while let Some(item) = open.first_single(next..positions.end) {
        open.place_single(item);
        next = item.index() + 1;
    }
    next > positions.start
}
