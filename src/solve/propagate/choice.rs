//! Where to branch: on a cell, or on a digit in a house, that has been in many recent conflicts.

use super::network::Network;
use super::propagator::Propagator;
use super::table::CellTable;
use crate::model::filters::mask::{Mask, is_single, least, lowest_bit, values};
use crate::model::filters::store::CellIndex;

/// What the cells of a propagator that fails share, where the cell of the branch gets 1.
const CULPRIT_SHARE: f32 = 3.0;
/// What a conflict counts for an extra cell. It is in no house, so less follows from its digit.
const EXTRA_CELL_SHARE: f32 = 0.3;
/// How much more a cell counts if it can hold the most active digit.
const HOT_DIGIT_BOOST: f32 = 2.0;

/// One side of a branch: the cell holds one of these digits. The other side is that it does not.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub cell: CellIndex,
    pub digits: Mask,
}

/// How much each of some things has had to do with recent conflicts.
#[derive(Clone)]
struct Activity {
    scores: Vec<f32>,
    /// What the next conflict adds. The bump grows, so that earlier conflicts fade.
    bump: f32,
    growth: f32,
}

impl Activity {
    /// A conflict fades over about `memory` later ones.
    fn new(scores: Vec<f32>, memory: f32) -> Self {
        Self { scores, bump: 1.0, growth: 1.0 + 1.0 / memory }
    }

    #[inline]
    fn add(&mut self, at: usize, share: f32) {
        self.scores[at] += self.bump * share;
    }

    #[inline]
    fn fade(&mut self) {
        self.bump *= self.growth;
        if self.bump > 1e6 {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(1e-6));
            self.bump = 1.0;
        }
    }

    #[inline]
    fn most_active(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        // A score is never negative, so its bits are in order.
        let key = |at: usize| u64::from(self.scores[at].to_bits()) << 32 | at as u64;
        among.map(key).max().map(|key| key as u32 as usize)
    }
}

#[derive(Clone)]
pub(super) struct Chooser {
    cells: Activity,
    /// The extra cells come after so many.
    grid_cell_count: usize,
    digits: Activity,
    /// Each digit of each house in turn.
    house_digits: Activity,
}

impl Chooser {
    /// Until there are conflicts, the cells of short constraints come first.
    pub fn new(network: &Network) -> Self {
        let (shape, houses) = (network.table.shape, network.table.houses().len());
        let mut cells = Activity::new(vec![1.0; shape.cell_count()], 2000.0);
        for propagator in network.propagators() {
            if !matches!(propagator, Propagator::House(_)) {
                let own = propagator.cells();
                own.iter().for_each(|&cell| cells.add(cell.into(), 4.0 / own.len() as f32));
            }
        }
        Self {
            cells,
            grid_cell_count: shape.grid_cells().count(),
            digits: Activity::new(vec![0.0; shape.digit_count()], 100.0),
            house_digits: Activity::new(vec![0.0; houses * shape.digit_count()], 2000.0),
        }
    }

    /// Notes that a branch failed at once.
    #[inline]
    pub fn note_conflict(&mut self, Branch { cell, digits }: Branch, table: &CellTable) {
        let value = least(if is_single(digits) { digits } else { !digits }) as usize;
        self.credit(cell, 1.0);
        self.digits.add(value, 1.0);
        for &house in table.houses_of(cell) {
            self.house_digits.add(usize::from(house) * self.digits.scores.len() + value, 1.0);
        }
        for activity in [&mut self.cells, &mut self.digits, &mut self.house_digits] {
            activity.fade();
        }
    }

    /// Notes that a constraint on `cells` has failed so many times.
    #[inline]
    pub fn blame(&mut self, cells: &[CellIndex], times: f32) {
        let share = times * CULPRIT_SHARE / cells.len() as f32;
        cells.iter().for_each(|&cell| self.credit(cell, share));
    }

    #[inline]
    fn credit(&mut self, cell: CellIndex, share: f32) {
        let is_extra = usize::from(cell) >= self.grid_cell_count;
        self.cells.add(cell.into(), if is_extra { share * EXTRA_CELL_SHARE } else { share });
    }

    /// The value that has been in the most recent conflicts.
    pub fn hot_digit(&self) -> usize {
        self.digits.most_active(0..self.digits.scores.len()).unwrap_or(0)
    }

    /// The next branch, unless every cell is filled. The choice favours cells that can hold the `hot` value,
    /// tries `preferred` digits first, and may branch on a digit of one of the `houses`.
    #[inline(always)]
    pub fn choose(
        &self,
        masks: &[Mask],
        hot: usize,
        preferred: &[Mask],
        houses: Option<&CellTable>,
    ) -> Option<Branch> {
        // A score is never negative, so its bits are in order. With the cell in the lowest of them,
        // the loop has no branch, and the compiler turns it into vectors.
        const CELL_BITS: u32 = (1 << 12) - 1;
        let (mut best_key, hot) = (0, 1 << hot);
        for (cell, (&mask, &activity)) in masks.iter().zip(&self.cells.scores).enumerate() {
            let boost = if mask & hot == 0 { 1.0 } else { HOT_DIGIT_BOOST };
            let score = activity * boost * worth(mask.count_ones());
            best_key = best_key.max((score.to_bits() | CELL_BITS) ^ cell as u32);
        }
        let (best, best_score) =
            ((!best_key & CELL_BITS) as usize, f32::from_bits(best_key & !CELL_BITS));
        if best_score == 0.0 {
            return None;
        }
        let (cell, mask) = (best as CellIndex, masks[best]);
        if let Some(liked) = preferred.get(best).map(|it| it & mask).filter(|&liked| liked != 0) {
            return Some(Branch { cell, digits: lowest_bit(liked) });
        }
        let in_cell = || Some(Branch { cell, digits: 1 << self.digits.most_active(values(mask))? });
        let in_house = houses.map(|table| self.choose_in_house(table, masks, best_score));
        in_house.flatten().or_else(in_cell)
    }

    /// The best place of a digit that has two to four in a house, if that beats `best_score`.
    fn choose_in_house(
        &self,
        table: &CellTable,
        masks: &[Mask],
        mut best_score: f32,
    ) -> Option<Branch> {
        let mut best = None;
        let activities = self.house_digits.scores.chunks(self.digits.scores.len());
        for (house, activity) in table.houses().zip(activities) {
            // The digits with more places than each number.
            let mut over = [0; 5];
            for &cell in house {
                let mask = masks[usize::from(cell)];
                for places in (1..over.len()).rev() {
                    over[places] |= over[places - 1] & mask;
                }
                over[0] |= mask;
            }
            for value in values(over[1] & !over[4]) {
                let places = 2 + (over[2] >> value & 1) + (over[3] >> value & 1);
                let score = activity[value] * worth(places as u32);
                if score > best_score {
                    (best, best_score) = (Some((house, value)), score);
                }
            }
        }
        let (house, value) = best?;
        let places = house.iter().filter(|&&cell| masks[usize::from(cell)] >> value & 1 == 1);
        let cell = self.cells.most_active(places.map(|&cell| cell.into()))?;
        Some(Branch { cell: cell as CellIndex, digits: 1 << value })
    }
}

/// What a branch is worth, by its number of ways. A filled cell is worth 0.
#[inline(always)]
fn worth(ways: u32) -> f32 {
    if ways < 2 { 0.0 } else { 1.0 / (ways * ways) as i32 as f32 }
}
