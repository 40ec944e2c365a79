//! Which option to try next: first an item, then one of its options.

use fearless_simd::{Level, dispatch};

use super::antecedent::Antecedent;
use super::beliefs::Beliefs;
use super::trail::{SETTLED, Trail};
use crate::base::budget::{Budget, Stop};
use crate::cover::{ItemId, Matrix, OptionId};

/// The decay of VSIDS: what a conflict weighs beside the next one.
const DECAY: f32 = 0.97;

/// Activities are scaled down by this once a conflict weighs as much.
const RESCALE: f32 = 1e15;

/// Phase saving: the odds on the option that covered an item last are multiplied by this.
const SAVED_PHASE_BONUS: f32 = 1.1;

/// An update of the beliefs reads this many entries for each literal that the search has undone
/// since the last, so it takes a fixed share of the time on a problem of any size.
const BELIEF_EFFORT: u64 = 40;
const MAX_SWEEPS: u64 = 60;

/// How many items are scored together.
const BLOCK: usize = 64;

pub(super) struct Chooser {
    /// For each primary item, its VSIDS activity: how much it took part in recent conflicts.
    activities: Vec<f32>,
    /// What the next conflict adds.
    weight: f32,
    beliefs: Beliefs,
    undone_at_update: u64,
}

impl Chooser {
    pub fn new(matrix: &Matrix) -> Self {
        // Until conflicts say otherwise, earlier items come first. Filling a loose problem from one
        // end leaves a compact remainder, while scattered choices leave one that has no solution.
        let activities = (1..=matrix.primary_count()).map(|rank| 1.0 / rank as f32).collect();
        Self { activities, weight: 1.0, beliefs: Beliefs::default(), undone_at_update: 0 }
    }

    /// The option to try, or `None` once all items are covered. Nothing may be left to propagate.
    #[inline]
    pub fn choose(&self, trail: &Trail) -> Option<OptionId> {
        let item = self.most_urgent(trail.primary_sizes())?;
        let last = trail.saved_phases[item.index()];
        best(trail.open_options(item), |option| {
            self.beliefs.odds(option) * if Some(option) == last { SAVED_PHASE_BONUS } else { 1.0 }
        })
    }

    /// The uncovered item with the most activity for each of its spare options. The best of each
    /// block is found in vectors, and only the best block is then searched for its position.
    fn most_urgent(&self, sizes: &[u32]) -> Option<ItemId> {
        let (mut best_start, mut highest) = (0, 0);
        dispatch!(Level::new(), _ => {
            let blocks = self.activities.chunks(BLOCK).zip(sizes.chunks(BLOCK));
            for (index, (activities, sizes)) in blocks.enumerate() {
                let mut most = 0;
                for (&activity, &size) in activities.iter().zip(sizes) {
                    most = most.max(urgency(activity, size));
                }
                if most > highest {
                    (best_start, highest) = (index * BLOCK, most);
                }
            }
        });
        let is_best =
            |&at: &usize| highest > 0 && urgency(self.activities[at], sizes[at]) == highest;
        (best_start..sizes.len()).find(is_best).map(ItemId::new)
    }

    /// Raises the items that forced the options `involved` in a conflict.
    pub fn note_conflict(&mut self, involved: &[OptionId], trail: &Trail) {
        for &option in involved {
            if let Antecedent::Item(item) = trail.origin(option).antecedent {
                self.activities[item.index()] += self.weight;
            }
        }
        self.weight /= DECAY;
        if self.weight > RESCALE {
            self.weight /= RESCALE;
            for activity in &mut self.activities {
                // The floor keeps out subnormal numbers, which are slow.
                *activity = activity.max(1.0 / RESCALE) / RESCALE;
            }
        }
    }

    /// Brings the beliefs up to date, as far as the work since the last time pays for.
    pub fn note_restart(&mut self, trail: &Trail, budget: &Budget) -> Result<(), Stop> {
        let effort = BELIEF_EFFORT * (trail.undone - self.undone_at_update);
        let sweeps = MAX_SWEEPS.min(effort / trail.matrix.entry_count().max(1) as u64);
        if sweeps == 0 {
            return Ok(());
        }
        self.undone_at_update = trail.undone;
        self.beliefs.update(trail, sweeps, budget)
    }
}

/// The bits of a score, which are in the same order as the scores. Only a covered item has 0.
#[inline(always)]
fn urgency(activity: f32, size: u32) -> u32 {
    if size < SETTLED { (activity / (size as i32 - 1) as f32).to_bits() | 1 } else { 0 }
}

/// The first of the values with the highest score. No score is negative.
#[inline]
fn best<T: Copy>(values: impl Iterator<Item = T>, score: impl Fn(T) -> f32) -> Option<T> {
    let (mut best, mut highest) = (None, -1.0);
    for value in values {
        let score = score(value);
        if score > highest {
            (best, highest) = (Some(value), score);
        }
    }
    best
}
