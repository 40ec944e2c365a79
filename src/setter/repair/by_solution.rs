//! Finds, for each solution of a base in turn, the fewest clues that rule out all the others.
//!
//! A *swap* is a set of orbits in which the target solution can be rearranged. The clues must
//! touch every swap, so the search branches on the orbits of a swap that they miss. Swaps are
//! found only when they are needed, and are kept for the next target where they still hold.

use std::ops::Range;

use super::base::Base;
use crate::base::budget::{Budget, Stop};
use crate::grid::{Cell, Grid};
use crate::setter::question::{is_spent, pay};
use crate::setter::symmetry::Orbit;

/// A bit for each orbit in which the solutions differ.
type Orbits = u128;

/// Replaces `best` by the puzzle with the fewest clues, if that has under `clues.end`. It looks no
/// further than `clues.start`, and returns whether nothing better can exist.
pub(super) fn search(
    budget: &mut Budget,
    base: &Base,
    solutions: &[Grid],
    clues: Range<usize>,
    best: &mut Grid,
) -> Result<bool, Stop> {
    let varies = |orbit: &Orbit| solutions.iter().any(|other| differ(orbit, other, &solutions[0]));
    let orbits: Vec<_> = base.free.iter().copied().filter(varies).collect();
    if orbits.len() > Orbits::BITS as usize {
        return Ok(false);
    }
    let all = select(&orbits, |_| true);
    let mut search = HittingSetSearch {
        index: SolutionIndex::new(solutions, base, &orbits),
        by_size: [1, 2, 4, 8].map(|size| (size, select(&orbits, |orbit| orbit.len() == size))),
        limit: clues.end,
        budget,
        base,
        orbits: &orbits,
        target: 0,
        swaps: Vec::new(),
        best,
    };
    for (target, solution) in solutions.iter().enumerate() {
        if search.limit <= clues.start || is_spent(search.budget) {
            break;
        }
        search.budget.poll()?;
        let changed = select(&orbits, |orbit| differ(orbit, solution, &solutions[search.target]));
        search.swaps.retain(|swap| swap & changed == 0);
        search.target = target;
        pay(search.budget, 20 * orbits.len() as u64)?;
        search.extend(0, all, base.least_clues())?;
    }
    Ok(search.limit <= clues.start || !is_spent(search.budget))
}

fn differ(cells: &[Cell], one: &Grid, other: &Grid) -> bool {
    cells.iter().any(|&cell| one[cell] != other[cell])
}

fn select(orbits: &[Orbit], test: impl Fn(&Orbit) -> bool) -> Orbits {
    orbits.iter().enumerate().fold(0, |set, (at, orbit)| set | Orbits::from(test(orbit)) << at)
}

fn members(mut set: Orbits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

struct HittingSetSearch<'a> {
    budget: &'a mut Budget,
    base: &'a Base,
    orbits: &'a [Orbit],
    /// The orbits of each size, smallest first.
    by_size: [(usize, Orbits); 4],
    index: SolutionIndex<'a>,
    target: usize,
    swaps: Vec<Orbits>,
    /// An answer must have fewer clues than this.
    limit: usize,
    best: &'a mut Grid,
}

impl HittingSetSearch<'_> {
    /// Tries every useful way to add some of `allowed` to `chosen`, which makes `clues` clues.
    fn extend(&mut self, chosen: Orbits, mut allowed: Orbits, clues: usize) -> Result<(), Stop> {
        if clues >= self.limit || is_spent(self.budget) {
            return Ok(());
        }
        pay(self.budget, 20 + 3 * self.swaps.len() as u64)?;
        // Swaps with no orbit in common each need a clue of their own.
        let (mut needed, mut spoken_for) = (clues, 0);
        let (mut smallest, mut common) = (None, allowed);
        for swap in self.swaps.iter().filter(|&swap| swap & chosen == 0).map(|swap| swap & allowed)
        {
            if swap & spoken_for == 0 {
                needed += self.least_size(swap);
                spoken_for |= swap;
                if needed >= self.limit {
                    return Ok(());
                }
            }
            if smallest.is_none_or(|least: Orbits| swap.count_ones() < least.count_ones()) {
                smallest = Some(swap);
            }
            common &= swap;
        }
        let Some(smallest) = smallest else { return self.consult(chosen, allowed, clues) };
        let is_last = clues + 2 * self.least_size(allowed) >= self.limit;
        for orbit in members(if is_last { common } else { smallest }) {
            allowed &= !(1 << orbit);
            self.extend(chosen | 1 << orbit, allowed, clues + self.orbits[orbit].len())?;
        }
        Ok(())
    }

    /// `chosen` touches every known swap. Either it is an answer, or there is a new swap to learn.
    fn consult(&mut self, chosen: Orbits, allowed: Orbits, clues: usize) -> Result<(), Stop> {
        let (swap, cost) = self.index.swap_avoiding(self.target, chosen);
        pay(self.budget, cost)?;
        if let Some(swap) = swap {
            self.swaps.push(swap);
            return self.extend(chosen, allowed, clues);
        }
        let orbits = members(chosen).map(|orbit| &self.orbits[orbit]);
        *self.best = self.base.with(&self.index.solutions[self.target], orbits);
        self.limit = clues;
        Ok(())
    }

    /// The size of the smallest of `orbits`, or more than can be afforded if there are none.
    fn least_size(&self, orbits: Orbits) -> usize {
        self.by_size
            .iter()
            .find(|(_, sized)| sized & orbits != 0)
            .map_or(self.limit, |&(size, _)| size)
    }
}

/// For each candidate, the solutions that have it, 64 to a word.
struct SolutionIndex<'a> {
    solutions: &'a [Grid],
    forced: &'a [Cell],
    orbits: &'a [Orbit],
    holders: Vec<Vec<u64>>,
    /// Scratch sets of solutions, as the words that are not zero and their places.
    others: Vec<(usize, u64)>,
    narrowed: Vec<(usize, u64)>,
}

impl<'a> SolutionIndex<'a> {
    fn new(solutions: &'a [Grid], base: &'a Base, orbits: &'a [Orbit]) -> Self {
        let shape = base.puzzle.shape();
        let mut holders = vec![Vec::new(); shape.cell_count() * shape.digit_count()];
        let cells: Vec<_> =
            orbits.iter().flat_map(|orbit| orbit.iter()).chain(&base.forced).collect();
        for (at, solution) in solutions.iter().enumerate() {
            for &&cell in &cells {
                let words = &mut holders[Self::key(solution, cell)];
                words.resize(solutions.len().div_ceil(64), 0);
                words[at / 64] |= 1 << (at % 64);
            }
        }
        Self {
            solutions,
            forced: &base.forced,
            orbits,
            holders,
            others: Vec::new(),
            narrowed: Vec::new(),
        }
    }

    fn key(solution: &Grid, cell: Cell) -> usize {
        let shape = solution.shape();
        shape.cell_index(cell) * shape.digit_count()
            + solution[cell].map_or(0, |digit| digit.index())
    }

    /// A swap of solution `target` that avoids `chosen` and has no orbit to spare, and the steps
    /// that it took to find.
    fn swap_avoiding(&mut self, target: usize, chosen: Orbits) -> (Option<Orbits>, u64) {
        let count = self.solutions.len();
        self.others.clear();
        self.others.extend(
            (0..count.div_ceil(64))
                .map(|word| (word, u64::MAX >> (64 * word + 64).saturating_sub(count))),
        );
        self.others[target / 64].1 &= !(1 << (target % 64));

        let (orbits, mut cost) = (self.orbits, 0);
        let mut pinned = members(chosen).map(|orbit| &*orbits[orbit]).chain([self.forced]);
        if !pinned.all(|cells| self.pin(target, cells, &mut cost)) {
            return (None, cost);
        }
        let mut swap = 0;
        for (at, orbit) in orbits.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 0) {
            swap |= Orbits::from(!self.pin(target, orbit, &mut cost)) << at;
        }
        (Some(swap), cost)
    }

    /// Keeps the other solutions that agree with `target` in `cells`, unless there are none.
    fn pin(&mut self, target: usize, cells: &[Cell], cost: &mut u64) -> bool {
        *cost += 15 + 2 * self.others.len() as u64;
        self.narrowed.clone_from(&self.others);
        for &cell in cells {
            let holders = &self.holders[Self::key(&self.solutions[target], cell)];
            self.narrowed.iter_mut().for_each(|(word, others)| *others &= holders[*word]);
        }
        self.narrowed.retain(|&(_, others)| others != 0);
        let any = !self.narrowed.is_empty();
        if any {
            std::mem::swap(&mut self.others, &mut self.narrowed);
        }
        any
    }
}
