//! Estimates how likely each option is to be in a solution, by belief propagation.
//!
//! Each item tells each of its options how little the others want it, given what their other items
//! told them. The estimate steers the search and decides nothing, so it need not converge. It uses
//! only the arithmetic that IEEE 754 fixes, so it is the same on every processor.

use super::trail::Trail;
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::cover::OptionId;

/// The part of an option's own odds that an item counts against it. Without this damping, the
/// short cycles of a matrix drive beliefs to a certainty that is often wrong.
const DAMPING: f32 = 0.125;

/// Keeps every product finite and above zero.
const MAX_CLAIM: f32 = 1e12;

#[derive(Default)]
pub(super) struct Beliefs {
    /// For each option, the product of the messages to it. It is empty before the first update.
    odds: Vec<f32>,
    /// From each item to each of its options, in the order of the lists, the reciprocal of its
    /// message. That saves a division for each entry.
    resistances: Vec<f32>,
}

impl Beliefs {
    /// The odds on `option`, which mean something only beside those on the item's other options.
    #[inline]
    pub fn odds(&self, option: OptionId) -> f32 {
        self.odds.get(option.index()).copied().unwrap_or(1.0)
    }

    /// Goes on from the last estimate, with `sweeps` passes over what `trail` leaves open.
    pub fn update(&mut self, trail: &Trail, sweeps: u64, budget: &Budget) -> Result<(), Stop> {
        self.odds.resize(trail.matrix.option_count(), 1.0);
        self.resistances.resize(trail.matrix.entry_count(), 1.0);
        let mut items = Vec::from_iter(trail.uncovered());
        // Items of one size are swept together, so that the processor foresees where each one ends.
        items.cold_sort_by_key(|&item| (trail.size(item), item));
        let mut entries = Vec::new();
        for &item in &items {
            for (place, &option) in trail.lists.places(item).zip(trail.lists.options(item)) {
                if trail.is_open(option) {
                    let resistance = self.resistances[place];
                    entries.push(OpenEntry { place: place as u32, option, resistance });
                }
            }
        }
        for _ in 0..sweeps {
            budget.poll()?;
            let mut rest = &mut entries[..];
            for &item in &items {
                let of_item;
                (of_item, rest) = rest.split_at_mut(trail.size(item) as usize);
                send_messages(of_item, &mut self.odds);
            }
        }
        for entry in entries {
            self.resistances[entry.place as usize] = entry.resistance;
        }
        Ok(())
    }
}

/// An open option in the list of an item.
struct OpenEntry {
    place: u32,
    option: OptionId,
    resistance: f32,
}

/// Renews the messages of one item.
#[inline(always)]
fn send_messages(entries: &mut [OpenEntry], odds: &mut [f32]) {
    let mut total = 0.0;
    // Until the second loop, each entry holds its option's claim: its odds without this item.
    for entry in &mut *entries {
        let claim = odds[entry.option.index()] * entry.resistance;
        entry.resistance = claim.clamp(1.0 / MAX_CLAIM, MAX_CLAIM);
        total += entry.resistance;
    }
    for entry in entries {
        let claim = entry.resistance;
        entry.resistance = total - (1.0 - DAMPING) * claim;
        odds[entry.option.index()] = claim / entry.resistance;
    }
}
