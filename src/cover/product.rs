//! Counts a problem as the product of its [components](super::components).

use std::ops::ControlFlow;

use super::{Matrix, MatrixSearch, dict, slack};
use crate::base::budget::{Effort, Stop};
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::shard::Shard;

/// A component is not worth an engine's setup and threads if a plain search ends within these.
const TINY_ENTRIES: usize = 512;
const TINY_EFFORT: Effort = Effort::nodes(256);

impl MatrixSearch {
    /// The `components` are in rising order of size. Only the largest is split into shards.
    pub(super) fn count_product(
        &mut self,
        components: &[Matrix],
        counter: &Counter,
    ) -> Result<(), Stop> {
        let Some((largest, others)) = components.split_last() else { return Ok(()) };
        let mut product = Count::from(1_u64);
        let mut large = Vec::new();
        for component in others {
            match self.count_if_tiny(component)? {
                Some(0) => return Ok(()),
                Some(count) => product.multiply(&count.into()),
                None => large.push(component),
            }
        }
        large.push(largest);
        // No long count starts while another component may yet have no solution. That also makes
        // the product so far a lower bound.
        if large.len() > 1 {
            for component in &large {
                self.budget.poll()?;
                let probe = Counter::new(Some(1));
                self.count_connected(component, Shard::WHOLE, &probe)?;
                if !probe.is_full() {
                    return Ok(());
                }
            }
        }

        let mut shard = self.shard;
        for (done, component) in large.iter().rev().enumerate() {
            self.budget.poll()?;
            let fractions = [done, done + 1].map(|done| done as f64 / large.len() as f64);
            let factor = counter.factor(product, fractions);
            self.count_connected(component, std::mem::take(&mut shard), &factor)?;
            product = counter.total();
            if product == Count::default() || counter.is_full() {
                break;
            }
        }
        Ok(())
    }

    fn count_if_tiny(&mut self, component: &Matrix) -> Result<Option<u64>, Stop> {
        if component.entry_count() > TINY_ENTRIES {
            return Ok(None);
        }
        if component.has_multiplicities() {
            return self.budget.within(TINY_EFFORT, |budget| slack::count(component, budget));
        }
        let mut count = 0;
        let ended = self.budget.within(TINY_EFFORT, |budget| {
            dict::search(component, budget, &mut |_| {
                count += 1;
                ControlFlow::Continue(())
            })
        })?;
        Ok(ended.map(|()| count))
    }
}
