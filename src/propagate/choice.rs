//! Where to branch: on a cell, or on a digit in a house, that has been in many recent conflicts.

use super::board::CellIndex;
use super::mask::{Mask, count, is_single, least, lowest_bit, values};
use super::network::Network;
use super::propagator::Propagator;

/// What the cells of a propagator that fails share, where the cell of the branch gets 1.
const CULPRIT_SHARE: f32 = 2.0;
/// How much more a cell counts if it can hold the most active digit.
const HOT_DIGIT_BOOST: f32 = 2.0;

/// One side of a branch: the cell holds one of these digits. The other side is that it does not.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cell: CellIndex,
    pub digits: Mask,
}

/// How much each of some things has had to do with recent conflicts.
#[derive(Clone)]
struct Activity {
    scores: Vec<f32>,
    /// What the next conflict adds. It grows, so that earlier ones fade.
    bump: f32,
    growth: f32,
}

impl Activity {
    /// A conflict fades over about `memory` later ones.
    fn new(scores: Vec<f32>, memory: f32) -> Self {
        Self { scores, bump: 1.0, growth: 1.0 + 1.0 / memory }
    }

    fn add(&mut self, at: usize, share: f32) {
        self.scores[at] += self.bump * share;
    }

    fn fade(&mut self) {
        self.bump *= self.growth;
        if self.bump > 1e6 {
            self.scores.iter_mut().for_each(|score| *score = (*score / self.bump).max(1e-6));
            self.bump = 1.0;
        }
    }

    fn most_active(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among.max_by(|&one, &other| self.scores[one].total_cmp(&self.scores[other]))
    }
}

#[derive(Clone)]
pub(super) struct Chooser {
    cells: Activity,
    digits: Activity,
    /// Each digit of each house in turn.
    house_digits: Activity,
    /// What a branch is worth, by its number of ways. It is 0 for a cell that is filled.
    worth: [f32; 65],
}

impl Chooser {
    /// Until there are conflicts, the cells of short constraints come first.
    pub fn new(network: &Network) -> Self {
        let (size, houses) = (network.layout.shape.size(), network.layout.houses().len());
        let mut cells = Activity::new(vec![1.0; size * size], 2000.0);
        for propagator in network.propagators() {
            if !matches!(propagator, Propagator::House(_)) {
                let own = propagator.cells();
                own.iter().for_each(|&cell| cells.add(cell.into(), 4.0 / own.len() as f32));
            }
        }
        let worth = |ways: usize| if ways < 2 { 0.0 } else { 1.0 / (ways * ways) as f32 };
        Self {
            cells,
            digits: Activity::new(vec![0.0; size], 100.0),
            house_digits: Activity::new(vec![0.0; houses * size], 2000.0),
            worth: std::array::from_fn(worth),
        }
    }

    /// Notes that a branch failed at once.
    pub fn note_conflict(&mut self, Choice { cell, digits }: Choice, network: &Network) {
        let value = least(if is_single(digits) { digits } else { !digits }) as usize;
        self.cells.add(cell.into(), 1.0);
        self.digits.add(value, 1.0);
        for &house in network.layout.houses_of(cell) {
            self.house_digits.add(usize::from(house) * self.digits.scores.len() + value, 1.0);
        }
        if let Some(cells) = network.culprit().map(Propagator::cells) {
            let share = CULPRIT_SHARE / cells.len() as f32;
            cells.iter().for_each(|&cell| self.cells.add(cell.into(), share));
        }
        for activity in [&mut self.cells, &mut self.digits, &mut self.house_digits] {
            activity.fade();
        }
    }

    /// The next branch, unless every cell is filled. It tries `preferred` digits first.
    pub fn choose(&self, network: &Network, preferred: &[Mask]) -> Option<Choice> {
        let masks = &network.board.masks;
        let hot = self.digits.most_active(values(network.board.digits))?;
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&mask, &activity)) in masks.iter().zip(&self.cells.scores).enumerate() {
            let boost = [1.0, HOT_DIGIT_BOOST][(mask >> hot & 1) as usize];
            let score = activity * self.worth[count(mask)] * boost;
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        let best = best?;
        let (cell, mask) = (best as CellIndex, masks[best]);
        if let Some(liked) = preferred.get(best).map(|it| it & mask).filter(|&liked| liked != 0) {
            return Some(Choice { cell, digits: lowest_bit(liked) });
        }
        let in_cell = || Some(Choice { cell, digits: 1 << self.digits.most_active(values(mask))? });
        // Looking at every house pays only above a large subtree.
        let in_house = network.is_thorough.then(|| self.choose_in_house(network, best_score));
        in_house.flatten().or_else(in_cell)
    }

    /// The best place of a digit that has two to four in a house, if that beats `best_score`.
    fn choose_in_house(&self, network: &Network, mut best_score: f32) -> Option<Choice> {
        let (board, mut best) = (&network.board, None);
        let activities = self.house_digits.scores.chunks(self.digits.scores.len());
        for (house, activity) in network.layout.houses().zip(activities) {
            // The digits with more places than each number.
            let mut over = [0; 5];
            for &cell in house {
                let mask = board.get(cell);
                for places in (1..over.len()).rev() {
                    over[places] |= over[places - 1] & mask;
                }
                over[0] |= mask;
            }
            for value in values(over[1] & !over[4]) {
                let places = 2 + (over[2] >> value & 1) + (over[3] >> value & 1);
                let score = activity[value] * self.worth[places as usize];
                if score > best_score {
                    (best, best_score) = (Some((house, value)), score);
                }
            }
        }
        let (house, value) = best?;
        let places = house.iter().filter(|&&cell| board.get(cell) >> value & 1 == 1);
        let cell = self.cells.most_active(places.map(|&cell| cell.into()))?;
        Some(Choice { cell: cell as CellIndex, digits: 1 << value })
    }
}
