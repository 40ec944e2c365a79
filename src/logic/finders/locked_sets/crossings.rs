//! Where a multi-sector locked set can lie: where four lines cross four or five the other way.

use smallvec::{SmallVec, smallvec};

use super::count;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits::LOCKED_SET_FILLED;
use crate::grid::{Cell, DigitSet, House};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Technique;

/// How many lines run one way. As many cross them, or one more.
const LINES: usize = 4;

/// A cell, in the form in which the search reads it.
#[derive(Clone, Copy)]
struct Site {
    cell: Cell,
    digits: DigitSet,
    /// A bit for its box, above those of the [`LINES`]. Boxes that share a bit only weaken a tally.
    block: u64,
}

/// A quick lower bound on the cover of the cells so far, from places that do not see each other.
#[derive(Clone)]
struct Tally {
    /// For each digit, the lines and boxes of its places that were counted.
    taken: SmallVec<[u64; 9]>,
    places: usize,
    filled: usize,
}

struct Search<'a> {
    open: &'a OpenCandidates,
    /// The cells of each line.
    sites: Vec<Vec<Site>>,
    /// The fewest lines across that make a set.
    fewest_across: usize,
    lines: Vec<usize>,
    across: Vec<usize>,
    finds: &'a mut Finds,
    budget: &'a mut Budget,
}

/// Offers each set of the grid that has these rows and columns.
pub(super) fn search(
    open: &OpenCandidates,
    [rows, columns]: [&[House]; 2],
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if finds.has_one() || finds.most_premises() < LINES * LINES - LOCKED_SET_FILLED {
        return Ok(());
    }
    let model = &*open.incidence.model;
    let site = |&cell: &Cell| {
        let block = model.block_of(cell).filter(|&block| model.has(block));
        let bit = |block| 1 << (LINES + model.house_index(block) % (u64::BITS as usize - LINES));
        Site { cell, digits: open.digits(cell), block: block.map_or(0, bit) }
    };
    let sites_of = |&line: &House| Vec::from_iter(model.cells_of(line).iter().map(site));
    // A square is the same either way, so it is met among the rows alone.
    for (parallel, fewest_across) in [(rows, LINES), (columns, LINES + 1)] {
        let (sites, lines, across) = (parallel.iter().map(sites_of).collect(), vec![], vec![]);
        Search { open, sites, fewest_across, lines, across, finds, budget }.choose_lines(0)?;
    }
    Ok(())
}

impl Search<'_> {
    fn choose_lines(&mut self, from: usize) -> Result<(), Stop> {
        if self.lines.len() == LINES {
            let taken = smallvec![0; self.open.incidence.digit_count];
            return self.choose_across(0, &Tally { taken, places: 0, filled: 0 });
        }
        for line in from..self.sites.len() {
            self.lines.push(line);
            if self.has_enough_open_across()? {
                self.choose_lines(line + 1)?;
            }
            self.lines.pop();
        }
        Ok(())
    }

    /// Whether enough lines cross the chosen ones in open cells alone.
    fn has_enough_open_across(&mut self) -> Result<bool, Stop> {
        let length = self.sites[0].len();
        self.budget.spend(Effort::steps(length as u64))?;
        let is_open = |&slot: &usize| {
            self.lines.iter().all(|&line| !self.sites[line][slot].digits.is_empty())
        };
        Ok((0..length).filter(is_open).count() + LOCKED_SET_FILLED >= self.fewest_across)
    }

    fn choose_across(&mut self, from: usize, tally: &Tally) -> Result<(), Stop> {
        let chosen = self.across.len();
        if chosen >= self.fewest_across && tally.places + tally.filled <= LINES * chosen {
            self.offer()?;
        }
        if chosen > LINES || self.finds.has_one() {
            return Ok(());
        }
        let still_needed = self.fewest_across.saturating_sub(chosen + 1);
        for slot in from..self.sites[0].len().saturating_sub(still_needed) {
            self.budget.spend(Effort::steps((LINES * tally.taken.len()) as u64))?;
            if let Some(tally) = self.with_slot(tally, slot) {
                self.across.push(slot);
                self.choose_across(slot + 1, &tally)?;
                self.across.pop();
            }
        }
        Ok(())
    }

    /// The tally with one more line across, unless no set can come of that.
    fn with_slot(&self, tally: &Tally, slot: usize) -> Option<Tally> {
        let sites = || self.lines.iter().map(|&line| self.sites[line][slot]);
        let filled = tally.filled + sites().filter(|site| site.digits.is_empty()).count();
        if filled > LOCKED_SET_FILLED {
            return None;
        }
        let (mut taken, mut counted) = (SmallVec::from_slice(&tally.taken), DigitSet::EMPTY);
        for (line, site) in sites().enumerate() {
            let houses = 1 << line | site.block;
            for digit in site.digits - counted {
                if taken[digit.index()] & houses == 0 {
                    taken[digit.index()] |= houses;
                    counted.insert(digit);
                }
            }
        }
        let places = tally.places + counted.len();
        (places + filled <= LINES * (LINES + 1)).then_some(Tally { taken, places, filled })
    }

    fn offer(&mut self) -> Result<(), Stop> {
        let mut cells = Vec::new();
        for &line in &self.lines {
            let sites = self.across.iter().map(|&slot| self.sites[line][slot]);
            cells.extend(sites.filter(|site| !site.digits.is_empty()).map(|site| site.cell));
        }
        count::offer(self.open, Technique::Msls, &cells, &|_| true, self.finds, self.budget)
    }
}
