//! Estimates how likely each option is to be in a solution, by belief propagation.
//!
//! Each item tells each of its options how little the others want it, given what their other items
//! told them. The estimate steers the search and decides nothing, so it need not converge. It uses
//! only the arithmetic that IEEE 754 fixes, so it is the same on every processor.

use super::trail::Trail;
use crate::base::budget::{Budget, Stop};
use crate::cover::OptionId;

/// The part of an option's own odds that an item counts against it. Without this damping, the
/// short cycles of a matrix drive beliefs to a certainty that is often wrong.
const DAMPING: f32 = 0.12;

/// Keeps every product finite and above zero.
const MAX_CLAIM: f32 = 1e12;

#[derive(Default)]
pub(super) struct Beliefs {
    /// For each option, the product of the messages to it. It is empty before the first update.
    odds: Vec<f32>,
    /// From each item to each of its options, in the order of the lists.
    messages: Vec<f32>,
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
        self.messages.resize(trail.matrix.entry_count(), 1.0);
        let (mut entries, mut sizes) = (Vec::new(), Vec::new());
        for &item in trail.uncovered() {
            let list = trail.lists.places(item).zip(trail.lists.options(item));
            let open = list.filter(|&(_, &option)| trail.is_open(option));
            entries.extend(open.map(|(place, &option)| (place as u32, option)));
            sizes.push(trail.size(item) as usize);
        }
        for _ in 0..sweeps {
            budget.poll()?;
            let mut rest = &entries[..];
            for &size in &sizes {
                let of_item;
                (of_item, rest) = rest.split_at(size);
                self.send_messages(of_item);
            }
        }
        Ok(())
    }

    /// Renews the messages of one item, whose open options are given with their places.
    #[inline(always)]
    fn send_messages(&mut self, entries: &[(u32, OptionId)]) {
        let mut total = 0.0;
        for &(place, option) in entries {
            let claim = &mut self.odds[option.index()];
            *claim = (*claim / self.messages[place as usize]).clamp(1.0 / MAX_CLAIM, MAX_CLAIM);
            total += *claim;
        }
        for &(place, option) in entries {
            let claim = &mut self.odds[option.index()];
            let message = 1.0 / (total - (1.0 - DAMPING) * *claim);
            self.messages[place as usize] = message;
            *claim *= message;
        }
    }
}
