//! What follows from several houses together: the rule of 45, and the law of leftovers.
//!
//! An *area* is some houses that share no cell, so its total is known. Take away the sums that lie
//! in it, and what is left is an equation on a few cells: *innies*, which those sums leave out, and
//! *outies*, where they stick out.

use super::Model;
use super::filters::store::CellIndex;
use super::filters::sum::Equation;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, House, HouseKind};

/// An equation with a weight for every cell of the board.
#[derive(Clone)]
pub(crate) struct Ledger {
    pub weights: Vec<i32>,
    pub total: i64,
}

impl Ledger {
    pub fn new(cell_count: usize) -> Self {
        Self { weights: vec![0; cell_count], total: 0 }
    }

    #[inline]
    pub fn add(&mut self, equation: &Equation, times: i32) {
        for &(cell, weight) in &equation.terms {
            self.weights[usize::from(cell)] += weight as i32 * times;
        }
        self.total += equation.total * i64::from(times);
    }

    #[inline]
    pub fn term_count(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight != 0).count()
    }

    /// The cells that count, each with its weight.
    pub fn terms(&self) -> impl Iterator<Item = (CellIndex, i32)> {
        (0..).zip(self.weights.iter().copied()).filter(|term| term.1 != 0)
    }

    /// How many open cells would go if `sum` were added so many times, and how many would come.
    #[inline]
    fn effect(&self, sum: &Equation, times: i32, is_open: impl Fn(usize) -> bool) -> [usize; 2] {
        let (mut gone, mut new) = (0, 0);
        for &(cell, weight) in sum.terms.iter().filter(|term| is_open(term.0.into())) {
            let own = self.weights[usize::from(cell)];
            gone += usize::from(own + times * weight as i32 == 0);
            new += usize::from(own == 0);
        }
        [gone, new]
    }
}

/// An area less some sums.
#[derive(Clone)]
pub(crate) struct Remainder {
    pub ledger: Ledger,
    /// The position of each sum that was added, with the times: 1 or -1.
    pub sums: Vec<(usize, i32)>,
}

/// Which of the sums that cross the border of an area are taken away from it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overhang {
    /// Only those whose open cells are all within the area, which leaves innies alone.
    None,
    /// Those that lie mostly within the area.
    Shorter,
    /// All of them, which leaves outies alone.
    All,
}

/// An area, with what is left of it once the sums that lie wholly within it are taken away.
pub(crate) struct Area {
    pub houses: Vec<House>,
    pub core: Remainder,
    /// The positions of the other sums that have a cell in the core.
    crossing: Vec<usize>,
}

impl Area {
    /// Each weight in `sums` must be 1 or -1.
    pub fn new(model: &Model, houses: Vec<House>, sums: &[Equation]) -> Self {
        let shape = model.shape();
        let mut ledger = Ledger::new(shape.cell_count());
        for &house in &houses {
            model.cells_of(house).iter().for_each(|&it| ledger.weights[shape.cell_index(it)] = 1);
            ledger.total += (0..shape.digit_count() as i64).sum::<i64>();
        }
        let (mut taken, mut crossing) =
            (Vec::with_capacity(sums.len()), Vec::with_capacity(sums.len()));
        for (at, sum) in sums.iter().enumerate() {
            let [gone, new] = ledger.effect(sum, -1, |_| true);
            if gone == sum.terms.len() {
                ledger.add(sum, -1);
                taken.push((at, -1));
            } else if new < sum.terms.len() {
                crossing.push(at);
            }
        }
        Self { houses, core: Remainder { ledger, sums: taken }, crossing }
    }

    /// Hands `visit` what is left for each [`Overhang`] in turn. `is_open` has a flag for each cell,
    /// and only open cells count in choosing the sums.
    pub fn visit_remainders(
        &self,
        sums: &[Equation],
        is_open: &[bool],
        visit: &mut dyn FnMut(&Remainder, Overhang),
    ) {
        let (mut rest, mut unused) = (self.core.clone(), self.crossing.clone());
        for overhang in [Overhang::None, Overhang::Shorter, Overhang::All] {
            unused.retain(|&at| {
                let sum = &sums[at];
                let effect = |times| (rest.ledger.effect(sum, times, |cell| is_open[cell]), times);
                let mut best = effect(-1);
                if sum.terms.iter().any(|term| term.1 < 0) && effect(1).0[0] > best.0[0] {
                    best = effect(1);
                }
                let ([gone, new], times) = best;
                let is_taken = match overhang {
                    Overhang::None => gone > 0 && new == 0,
                    Overhang::Shorter => gone > new,
                    Overhang::All => gone > 0,
                };
                if is_taken {
                    rest.ledger.add(sum, times);
                    rest.sums.push((at, times));
                }
                !is_taken
            });
            visit(&rest, overhang);
        }
    }
}

impl Model {
    /// The houses of each area, fewest first: each house, each run of rows or columns, and each
    /// group of up to `most_blocks` boxes or regions that hang together.
    pub fn areas(&self, most_blocks: usize) -> Vec<Vec<House>> {
        // A player looks at a box before a line.
        let line_count = self.houses().partition_point(|house| house.kind() <= HouseKind::Column);
        let (lines, others) = self.houses().split_at(line_count);
        let mut areas = Vec::from_iter(others.iter().chain(lines).map(|&house| vec![house]));
        // In a large grid the runs from an edge are enough, and all areas would take too long.
        let is_large = self.shape().house_length() > limits::LARGEST_GRID_WITH_AREAS;
        let most_runs = if is_large { 1 } else { usize::MAX };
        let touching =
            if is_large || self.blocks().is_empty() { Vec::new() } else { self.touching_blocks() };
        let mut groups =
            Vec::from_iter(touching.chunk_by(|a, b| a.0 == b.0).map(|it| vec![it[0].0]));
        for len in 2..=self.shape().house_length() {
            for lines in self.parallel_lines() {
                areas.extend(lines.windows(len).take(most_runs).map(<[_]>::to_vec));
            }
            if len <= most_blocks {
                groups = grown(&groups, &touching);
                areas.extend_from_slice(&groups);
            }
        }
        areas
    }

    /// Each box or region with each other one that it touches, in order.
    fn touching_blocks(&self) -> Vec<(House, House)> {
        let shape = self.shape();
        let blocks = Vec::from_iter(shape.grid_cells().filter_map(|cell| self.block_of(cell)));
        let mut touching = Vec::new();
        for (cell, &block) in shape.grid_cells().zip(&blocks) {
            for next in shape.neighbours(cell).map(|it| blocks[shape.cell_index(it)]) {
                if next != block && !touching.contains(&(block, next)) {
                    touching.push((block, next));
                }
            }
        }
        touching.cold_sort();
        touching
    }

    /// The law of leftovers in a jigsaw. Returns as many regions as `lines`, those that lie most
    /// within them. Then come the cells that only the lines have, and those that only the regions
    /// have. The two lists of cells hold the same digits.
    pub fn leftovers(&self, lines: &[House]) -> (Vec<House>, [Vec<Cell>; 2]) {
        let is_in = |houses: &[House], cell: Cell| {
            self.houses_of(cell).iter().any(|it| houses.contains(it))
        };
        let outside_lines = |&region: &House| {
            self.cells_of(region).iter().filter(|&&cell| !is_in(lines, cell)).count()
        };
        let mut regions = self.houses_of_kind(HouseKind::Region).to_vec();
        regions.cold_sort_by_key(outside_lines);
        regions.truncate(lines.len());
        regions.cold_sort();
        let mut sides = [Vec::new(), Vec::new()];
        for cell in self.shape().cells() {
            let in_regions = is_in(&regions, cell);
            if in_regions != is_in(lines, cell) {
                sides[usize::from(in_regions)].push(cell);
            }
        }
        (regions, sides)
    }
}

/// Each of `groups` with one more block that touches it, in order.
fn grown(groups: &[Vec<House>], touching: &[(House, House)]) -> Vec<Vec<House>> {
    let mut all = Vec::new();
    for group in groups {
        for &(_, next) in
            touching.iter().filter(|it| group.contains(&it.0) && !group.contains(&it.1))
        {
            let (before, after) = group.split_at(group.partition_point(|&it| it < next));
            let larger = [before, &[next], after].concat();
            if let Err(at) = all.binary_search(&larger) {
                all.insert(at, larger);
            }
        }
    }
    all
}
