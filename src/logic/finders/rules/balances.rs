//! The rule of 45.
//!
//! An *area* of houses has a known total. Take away the sums that lie in it, and what is left is a
//! sum on a few cells: *innies*, which those sums leave out, and *outies*, where they stick out.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use crate::base::limits;
use crate::grid::{Cell, House, Shape};
use crate::logic::step::{Balance, StatedSum, WeightedSum};
use crate::model::Model;

/// The most boxes or regions in an area.
const MOST_BLOCKS: usize = 4;

/// The areas of a puzzle, and its sums that add and take away whole cells.
pub(super) struct Areas {
    shape: Shape,
    /// The smallest come first.
    areas: Vec<Area>,
    sums: Vec<(StatedSum, WeightedSum)>,
}

struct Area {
    houses: Vec<House>,
    /// What is left without the sums that lie wholly within it.
    core: Ledger,
    /// The positions of the other sums that have a cell in that.
    crossing: Vec<usize>,
}

/// Some houses less some sums.
#[derive(Clone)]
struct Ledger {
    /// The cells that are left, in order. No weight is 0.
    cells: Vec<(Cell, i32)>,
    total: i32,
    sums: Vec<(StatedSum, i32)>,
}

impl Ledger {
    fn weight(&self, cell: Cell) -> i32 {
        self.cells.binary_search_by_key(&cell, |term| term.0).map_or(0, |at| self.cells[at].1)
    }

    fn add(&mut self, (stated, sum): &(StatedSum, WeightedSum), times: i32) {
        for &(cell, weight) in &sum.terms {
            match self.cells.binary_search_by_key(&cell, |term| term.0) {
                Ok(at) => self.cells[at].1 += times * weight,
                Err(at) => self.cells.insert(at, (cell, times * weight)),
            }
        }
        self.cells.retain(|term| term.1 != 0);
        self.total += times * sum.total;
        self.sums.push((*stated, times));
    }

    /// How many open cells would go if `sum` were added so many times, and how many would come.
    fn effect(&self, sum: &WeightedSum, times: i32, is_open: impl Fn(Cell) -> bool) -> [usize; 2] {
        let (mut gone, mut new) = (0, 0);
        for &(cell, weight) in sum.terms.iter().filter(|term| is_open(term.0)) {
            let own = self.weight(cell);
            gone += usize::from(own + times * weight == 0);
            new += usize::from(own == 0);
        }
        [gone, new]
    }
}

impl Areas {
    pub fn new(shape: Shape, model: &Model, mut sums: Vec<(StatedSum, WeightedSum)>) -> Self {
        sums.retain(|(_, sum)| sum.terms.iter().all(|term| term.1.abs() == 1));
        let all = if sums.is_empty() { Vec::new() } else { house_sets(shape, model) };
        let area = |houses: Vec<House>| {
            let cells = houses.iter().flat_map(|&house| model.cells_of(house));
            let total = (houses.len() * shape.size() * (shape.size() + 1) / 2) as i32;
            let cells = Vec::from_iter(BTreeSet::from_iter(cells.map(|&cell| (cell, 1))));
            let (mut core, mut crossing) = (Ledger { cells, total, sums: Vec::new() }, Vec::new());
            for (at, sum) in sums.iter().enumerate() {
                match core.effect(&sum.1, -1, |_| true) {
                    [gone, _] if gone == sum.1.terms.len() => core.add(sum, -1),
                    [_, new] if new < sum.1.terms.len() => crossing.push(at),
                    _ => {}
                }
            }
            Area { houses, core, crossing }
        };
        Self { shape, areas: all.into_iter().map(area).collect(), sums }
    }

    /// The balances of at most `most_houses` whose number of open cells is in `counts`: the fewest
    /// first, and then the smallest area. Of those with the same open terms there is one.
    pub fn balances(
        &self,
        is_open: impl Fn(Cell) -> bool + Copy,
        most_houses: usize,
        counts: RangeInclusive<usize>,
    ) -> Vec<Balance> {
        let open_terms = |cells: &[(Cell, i32)]| {
            let mut terms = Vec::from_iter(cells.iter().copied().filter(|term| is_open(term.0)));
            let sign = terms.first().map_or(1, |first| first.1.signum());
            terms.iter_mut().for_each(|term| term.1 *= sign);
            terms
        };
        let mut known: HashSet<_> = self.sums.iter().map(|it| open_terms(&it.1.terms)).collect();
        let mut found = Vec::new();
        // Innies alone, then whichever side of each sum is shorter, then outies alone.
        let stages: [fn(usize, usize) -> bool; 3] =
            [|gone, new| gone > 0 && new == 0, |gone, new| gone > new, |gone, _| gone > 0];
        for Area { houses, core, crossing } in
            self.areas.iter().take_while(|it| it.houses.len() <= most_houses)
        {
            let (mut ledger, mut unused) = (core.clone(), crossing.clone());
            for is_taken in stages {
                unused.retain(|&at| {
                    let sum = &self.sums[at];
                    let effect = |times| (ledger.effect(&sum.1, times, is_open), times);
                    let ways = [-1, 1].into_iter().filter(|&it| it < 0 || !sum.1.is_plain());
                    let best = ways.map(effect).min_by_key(|([gone, _], _)| usize::MAX - gone);
                    let taken = best.filter(|&([gone, new], _)| is_taken(gone, new));
                    taken.inspect(|&(_, times)| ledger.add(sum, times)).is_none()
                });
                let count = ledger.cells.iter().filter(|term| is_open(term.0)).count();
                // The rest of one house beside one cage says no more than that cage does.
                let is_complement = count > 1
                    && (houses.len(), ledger.sums.len(), core.sums.len()) == (1, 1, 1)
                    && 2 * count > self.shape.size();
                if counts.contains(&count)
                    && !ledger.sums.is_empty()
                    && !is_complement
                    && ledger.cells.len() <= 2 * self.shape.size()
                    && known.insert(open_terms(&ledger.cells))
                {
                    let Ledger { cells, total, sums } = ledger.clone();
                    let houses = houses.iter().map(|&house| (house, 1)).collect();
                    found.push((count, Balance { houses, sums, cells, total }));
                }
            }
        }
        found.sort_by_key(|&(count, _)| count);
        found.into_iter().map(|(_, balance)| balance).collect()
    }
}

/// Each house, each run of rows or columns, and each few boxes or regions that hang together. The
/// houses of one set share no cell.
fn house_sets(shape: Shape, model: &Model) -> Vec<Vec<House>> {
    let (size, houses) = (shape.size(), model.houses());
    // A player looks at a box before a line.
    let mut sets =
        Vec::from_iter(houses[2 * size..].iter().chain(&houses[..2 * size]).map(|&it| vec![it]));
    if size > limits::LARGEST_GRID_WITH_AREAS {
        return sets;
    }
    for lines in houses[..2 * size].chunks(size) {
        sets.extend((2..=size).flat_map(|len| lines.windows(len)).map(<[_]>::to_vec));
    }
    let mut touching = BTreeSet::new();
    for cell in shape.cells() {
        let (row, column) = (cell.row(), cell.column());
        for next in shape.cell(row + 1, column).into_iter().chain(shape.cell(row, column + 1)) {
            let (one, other) = (model.block_of(cell), model.block_of(next));
            touching.extend([(one, other), (other, one)]);
        }
    }
    let mut groups = BTreeSet::from_iter(touching.iter().map(|pair| BTreeSet::from([pair.0])));
    for _ in 1..MOST_BLOCKS {
        let grown = groups.iter().flat_map(|group| {
            let ways_out =
                touching.iter().filter(|it| group.contains(&it.0) && !group.contains(&it.1));
            ways_out.map(move |&(_, next)| group.iter().copied().chain([next]).collect())
        });
        groups = grown.collect();
        sets.extend(groups.iter().map(|group| Vec::from_iter(group.iter().copied())));
    }
    sets.sort_by_key(Vec::len);
    sets
}
