//! Where to branch: on the cells that have been in the most recent conflicts.

use super::board::CellIndex;
use super::mask::{Mask, at_most, count, greatest, is_single, least, lowest_bit, values};
use super::network::Network;
use super::propagator::Propagator;

/// One side of a branch: the cell holds one of these digits. The other side is that it does not.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cell: CellIndex,
    pub digits: Mask,
}

#[derive(Clone)]
pub(super) struct Chooser {
    /// How much each cell has had to do with conflicts.
    activity: Vec<f32>,
    /// What the next conflict adds. It grows, so that earlier ones fade.
    bump: f32,
    /// One over each number of candidates, and 0 for a cell that is filled.
    shares: [f32; 65],
    pub gains: Vec<[f32; 2]>,
}

impl Chooser {
    /// Until there are conflicts, the cells of short constraints come first.
    pub fn new(network: &Network) -> Self {
        let mut activity = vec![1.0; network.board.masks.len()];
        for propagator in network.propagators() {
            if !matches!(propagator, Propagator::House(_)) {
                let cells = propagator.cells();
                let share = 4.0 / cells.len() as f32;
                cells.iter().for_each(|&cell| activity[usize::from(cell)] += share);
            }
        }
        let shares = std::array::from_fn(|count| {
            if count < 2 { 0.0 } else { (count as f32).powf(-15_i64 as f32 / 10.0) }
        });
        Self { gains: vec![], activity, bump: 1.0, shares }
    }

    /// Notes that a branch on `cell` failed at once.
    pub fn note_conflict(&mut self, cell: CellIndex, network: &Network) {
        self.activity[usize::from(cell)] += self.bump * 10_i64 as f32 / 10.0;
        if 0_i64 > 0
            && let Some(culprit) = network.culprit()
        {
            let cells = culprit.cells();
            let share = self.bump * 0_i64 as f32 / 10.0 / cells.len() as f32;
            cells.iter().for_each(|&cell| self.activity[usize::from(cell)] += share);
        }
        self.bump *= 1.0 + 1.0 / 2000_i64 as f32;
        if self.bump > 1e6 {
            self.activity.iter_mut().for_each(|it| *it = (*it / self.bump).max(1e-6));
            self.bump = 1.0;
        }
    }

    /// The next branch, unless every cell is filled. It tries `preferred` digits first.
    pub fn choose(&self, network: &Network, preferred: &[Mask]) -> Option<Choice> {
        let masks = &network.board.masks;
        let (mut best, mut best_score) = (0, 0.0);
        for (cell, (&mask, &activity)) in masks.iter().zip(&self.activity).enumerate() {
            let score = activity * self.shares[count(mask)];
            if score > best_score {
                (best, best_score) = (cell, score);
            }
        }
        let mask = masks[best];
        if is_single(mask) {
            return None;
        }
        let cell = best as CellIndex;
        if let Some(liked) = preferred.get(best).map(|it| it & mask).filter(|&liked| liked != 0) {
            return Some(Choice { cell, digits: lowest_bit(liked) });
        }
        if 0_i64 > 0
            && count(mask) > 2
            && let Some(choice) = self.choose_in_house(network, best_score)
        {
            return Some(choice);
        }
        let digits = match 0_i64 {
            0 => lowest_bit(mask),
            1 => mask & at_most((least(mask) + greatest(mask)) / 2),
            2 => mask & at_most(values(mask).nth((count(mask) - 1) / 2).unwrap() as i64),
            _ => {
                if least(mask) <= 8 - greatest(mask) {
                    lowest_bit(mask)
                } else {
                    1 << greatest(mask)
                }
            }
        };
        Some(Choice { cell, digits })
    }

    /// A digit with two places in a house, if those are more active than `to_beat` asks.
    fn choose_in_house(&self, network: &Network, mut to_beat: f32) -> Option<Choice> {
        let (board, mut best) = (&network.board, None);
        let share = self.shares[2] * 0_i64 as f32 / 20.0;
        for house in network.layout.houses() {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &cell in house {
                let mask = board.get(cell);
                (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
            }
            for value in values(twice & !thrice) {
                let places = || house.iter().filter(|&&cell| board.get(cell) >> value & 1 == 1);
                let score = share * places().map(|&it| self.activity[usize::from(it)]).sum::<f32>();
                if score > to_beat {
                    to_beat = score;
                    best = places().next().map(|&cell| Choice { cell, digits: 1 << value });
                }
            }
        }
        best
    }
}
