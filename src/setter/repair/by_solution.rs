//! Finds, for each solution of a base in turn, the fewest clues that rule out all the others.
//!
//! A *swap* is a set of orbits in which the target solution can be rearranged. The clues must
//! touch every swap, so the search branches on the orbits of a swap that they miss. Swaps are
//! found only when they are needed, and are kept for the next target where they still hold.

use std::ops::Range;

use super::Base;
use crate::grid::{Cell, Grid};
use crate::search::Stop;
use crate::setter::allowance::{Allowance, Cost};
use crate::setter::symmetry::Orbit;

/// A bit for each orbit in which the solutions differ.
type Orbits = u128;

pub(super) struct Outcome {
    pub best: Option<Grid>,
    /// Whether nothing better can exist.
    pub is_settled: bool,
}

/// The puzzle with the fewest clues below `clues.end`. It looks no further than `clues.start`.
pub(super) fn search(
    allowance: &mut Allowance,
    base: &Base,
    solutions: &[Grid],
    clues: Range<usize>,
) -> Result<Outcome, Stop> {
    let varies = |orbit: &Orbit| solutions.iter().any(|other| differ(orbit, other, &solutions[0]));
    let orbits: Vec<_> = base.free.iter().copied().filter(varies).collect();
    if orbits.len() > Orbits::BITS as usize {
        return Ok(Outcome { best: None, is_settled: false });
    }
    let all = select(&orbits, |_| true);
    let mut search = Search {
        index: Index::new(solutions, base, &orbits),
        by_size: [1, 2, 4, 8].map(|size| (size, select(&orbits, |orbit| orbit.len() == size))),
        limit: clues.end,
        allowance,
        base,
        orbits: &orbits,
        target: 0,
        swaps: Vec::new(),
        best: None,
    };
    for (target, solution) in solutions.iter().enumerate() {
        if search.limit <= clues.start || search.allowance.is_spent() {
            break;
        }
        search.allowance.poll()?;
        let changed = select(&orbits, |orbit| differ(orbit, solution, &solutions[search.target]));
        search.swaps.retain(|swap| swap & changed == 0);
        search.target = target;
        search.allowance.spend(20 * orbits.len() as Cost);
        search.extend(0, all, base.least_clues());
    }
    let is_settled = search.limit <= clues.start || !search.allowance.is_spent();
    Ok(Outcome { best: search.best, is_settled })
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

struct Search<'a, 'r> {
    allowance: &'a mut Allowance<'r>,
    base: &'a Base,
    orbits: &'a [Orbit],
    /// The orbits of each size, smallest first.
    by_size: [(usize, Orbits); 4],
    index: Index<'a>,
    target: usize,
    swaps: Vec<Orbits>,
    /// An answer must have fewer clues than this.
    limit: usize,
    best: Option<Grid>,
}

impl Search<'_, '_> {
    /// Tries every useful way to add some of `allowed` to `chosen`, which makes `clues` clues.
    fn extend(&mut self, chosen: Orbits, mut allowed: Orbits, clues: usize) {
        if clues >= self.limit || self.allowance.is_spent() {
            return;
        }
        self.allowance.spend(20 + 3 * self.swaps.len() as Cost);
        // Swaps with no orbit in common each need a clue of their own.
        let (mut needed, mut spoken_for) = (clues, 0);
        let (mut smallest, mut common) = (None, allowed);
        for swap in self.swaps.iter().filter(|&swap| swap & chosen == 0).map(|swap| swap & allowed)
        {
            if swap & spoken_for == 0 {
                needed += self.least_size(swap);
                spoken_for |= swap;
                if needed >= self.limit {
                    return;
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
            self.extend(chosen | 1 << orbit, allowed, clues + self.orbits[orbit].len());
        }
    }

    /// `chosen` touches every known swap. Either it is an answer, or there is a new swap to learn.
    fn consult(&mut self, chosen: Orbits, allowed: Orbits, clues: usize) {
        let (swap, cost) = self.index.swap_avoiding(self.target, chosen);
        self.allowance.spend(cost);
        if let Some(swap) = swap {
            self.swaps.push(swap);
            return self.extend(chosen, allowed, clues);
        }
        let orbits = members(chosen).map(|orbit| &self.orbits[orbit]);
        self.best = Some(self.base.with(&self.index.solutions[self.target], orbits));
        self.limit = clues;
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
struct Index<'a> {
    solutions: &'a [Grid],
    forced: &'a [Cell],
    orbits: &'a [Orbit],
    holders: Vec<Vec<u64>>,
    /// Scratch sets of solutions, as the words that are not zero and their places.
    rivals: Vec<(usize, u64)>,
    narrowed: Vec<(usize, u64)>,
}

impl<'a> Index<'a> {
    fn new(solutions: &'a [Grid], base: &'a Base, orbits: &'a [Orbit]) -> Self {
        let shape = base.givens.shape();
        let mut holders = vec![Vec::new(); shape.cell_count() * shape.size()];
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
            rivals: Vec::new(),
            narrowed: Vec::new(),
        }
    }

    fn key(solution: &Grid, cell: Cell) -> usize {
        let shape = solution.shape();
        shape.cell_index(cell) * shape.size() + solution[cell].map_or(0, |digit| digit.index())
    }

    /// A swap of solution `target` that avoids `chosen` and has no orbit to spare, and its cost.
    fn swap_avoiding(&mut self, target: usize, chosen: Orbits) -> (Option<Orbits>, Cost) {
        let count = self.solutions.len();
        self.rivals.clear();
        self.rivals.extend(
            (0..count.div_ceil(64))
                .map(|word| (word, u64::MAX >> (64 * word + 64).saturating_sub(count))),
        );
        self.rivals[target / 64].1 &= !(1 << (target % 64));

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

    /// Keeps the rivals that agree with `target` in `cells`, unless there are none.
    fn pin(&mut self, target: usize, cells: &[Cell], cost: &mut Cost) -> bool {
        *cost += 15 + 2 * self.rivals.len() as Cost;
        self.narrowed.clone_from(&self.rivals);
        for &cell in cells {
            let holders = &self.holders[Self::key(&self.solutions[target], cell)];
            self.narrowed.iter_mut().for_each(|(word, rivals)| *rivals &= holders[*word]);
        }
        self.narrowed.retain(|&(_, rivals)| rivals != 0);
        let any = !self.narrowed.is_empty();
        if any {
            std::mem::swap(&mut self.rivals, &mut self.narrowed);
        }
        any
    }
}
