//! Covers the places of each digit in some cells with the fewest houses, and counts those.

use std::cmp::Reverse;

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits::LOCKED_SET_CELLS;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, Item};
use crate::logic::finders::degenerate::is_degenerate;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{BaseAndCover, Reason, Step, Technique};

/// Some cells of the set, with one bit for each.
type Members = u32;

const _: () = assert!(LOCKED_SET_CELLS <= Members::BITS as usize);

/// The houses that may be in a cover, each with the cells of the set that it holds.
struct Sectors(Vec<(House, Members)>);

/// One way to cover a digit, and what goes if the set uses it up there.
struct DigitCover {
    items: Vec<Item>,
    victims: Vec<Candidate>,
}

/// Offers the steps of `cells`, if they are locked by the houses that `may_cover`.
pub(super) fn offer(
    open: &OpenCandidates,
    technique: Technique,
    cells: &[Cell],
    may_cover: &dyn Fn(House) -> bool,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if cells.len() > LOCKED_SET_CELLS.min(finds.most_premises()) {
        return Ok(());
    }
    budget.spend(Effort::steps((cells.len() * cells.len()) as u64))?;
    let sectors = Sectors::of(open, cells, may_cover);
    let digits = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | open.digits(cell));
    let (mut spare, mut sized) = (cells.len(), Vec::new());
    for digit in digits {
        let holders = (0..cells.len()).filter(|&at| open.digits(cells[at]).contains(digit));
        let places = holders.fold(0, |places, at| places | 1 << at);
        let Some(size) = sectors.fewest(places, spare, budget)? else { return Ok(()) };
        spare -= size;
        sized.push((digit, places, size));
    }
    // Too small a cover means that there is no solution, which is for other techniques to show.
    if spare > 0 {
        return Ok(());
    }

    let mut choices = Vec::new();
    for (digit, places, size) in sized {
        let mut covers = Vec::new();
        let mut keep = |houses: &[House]| covers.push(DigitCover::new(open, cells, digit, houses));
        sectors.each_cover(places, size, &mut Vec::new(), &mut keep, budget)?;
        covers.cold_sort_by_key(|cover| Reverse(cover.victims.len()));
        choices.push(covers);
    }
    // The digits are independent. So the first step has the best cover of each, and so on down.
    for turn in 0..choices.iter().map(Vec::len).max().unwrap_or(0) {
        let (mut cover, mut eliminations) = (Vec::new(), Vec::new());
        for chosen in choices.iter().map(|covers| covers.get(turn).unwrap_or(&covers[0])) {
            cover.extend(&chosen.items);
            eliminations.extend(&chosen.victims);
        }
        eliminations.sort_unstable();
        cover.sort_unstable();
        let mut base = Vec::from_iter(cells.iter().copied().map(Item::Cell));
        base.sort_unstable();
        let reason = Reason::Cover(BaseAndCover { base: base.clone(), cover });
        let step = Step { eliminations, ..Step::new(technique, base, reason) };
        if !is_degenerate(open, &step) {
            finds.offer(step);
        }
    }
    Ok(())
}

impl Sectors {
    fn of(open: &OpenCandidates, cells: &[Cell], may_cover: &dyn Fn(House) -> bool) -> Self {
        let mut sectors: Vec<(House, Members)> = Vec::new();
        for (at, &cell) in cells.iter().enumerate() {
            for &house in open.incidence.model.houses_of(cell).iter().filter(|&&it| may_cover(it)) {
                match sectors.iter_mut().find(|(known, _)| *known == house) {
                    Some((_, members)) => *members |= 1 << at,
                    None => sectors.push((house, 1 << at)),
                }
            }
        }
        Self(sectors)
    }

    /// The houses that hold the first of `places`.
    fn of_first(&self, places: Members) -> impl Iterator<Item = (House, Members)> {
        let first = places.trailing_zeros();
        self.0.iter().copied().filter(move |(_, members)| members >> first & 1 == 1)
    }

    /// The fewest houses that hold all `places`, if `most` are enough.
    fn fewest(
        &self,
        places: Members,
        mut most: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        if places == 0 {
            return Ok(Some(0));
        }
        budget.spend(Effort::steps(self.0.len() as u64))?;
        let mut best = None;
        for (_, members) in self.of_first(places) {
            if most > 0
                && let Some(rest) = self.fewest(places & !members, most - 1, budget)?
            {
                (best, most) = (Some(rest + 1), rest);
            }
        }
        Ok(best)
    }

    /// Visits each way to hold all `places` by adding to `chosen` until it has `size` houses.
    fn each_cover(
        &self,
        places: Members,
        size: usize,
        chosen: &mut Vec<House>,
        visit: &mut dyn FnMut(&[House]),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.spend(Effort::steps(self.0.len() as u64))?;
        if places == 0 {
            visit(chosen);
        } else if chosen.len() < size {
            for (house, members) in self.of_first(places) {
                chosen.push(house);
                self.each_cover(places & !members, size, chosen, visit, budget)?;
                chosen.pop();
            }
        }
        Ok(())
    }
}

impl DigitCover {
    fn new(open: &OpenCandidates, cells: &[Cell], digit: Digit, houses: &[House]) -> Self {
        let (mut met, mut victims) = (Vec::new(), Vec::new());
        for &house in houses {
            for &cell in open.incidence.model.cells_of(house) {
                // A place of the set goes too if it would use up two houses.
                let goes = !cells.contains(&cell) || met.contains(&cell);
                let candidate = Candidate { cell, digit };
                if goes && open.digits(cell).contains(digit) && !victims.contains(&candidate) {
                    victims.push(candidate);
                }
                met.push(cell);
            }
        }
        Self { items: houses.iter().map(|&house| Item::House(house, digit)).collect(), victims }
    }
}
