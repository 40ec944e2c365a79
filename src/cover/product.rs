//! Counts a problem as the product of its [components](super::components).

use std::ops::ControlFlow;

use super::{CountLimit, Matrix, MatrixSearch, SearchProgress, dict};
use crate::base::budget::{Effort, Stop};
use crate::base::count::Count;
use crate::base::shard::Shard;

/// A component is not worth an engine's setup and threads if `dict` ends within these.
const TINY_ENTRIES: usize = 512;
const TINY_EFFORT: Effort = Effort::nodes(256);

impl MatrixSearch {
    /// The `components` are in rising order of size. Only the largest is split into shards.
    pub(super) fn count_product(
        &mut self,
        components: &[Matrix],
        limit: CountLimit,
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
                let probe = SearchProgress::default();
                self.count_connected(component, 1_u64.into(), Shard::WHOLE, &probe)?;
                if probe.read().found == Count::default() {
                    return Ok(());
                }
            }
        }

        let (progress, mut shard) = (self.progress.clone(), self.shard);
        for (done, component) in large.iter().rev().enumerate() {
            self.budget.poll()?;
            let fractions = [done, done + 1].map(|done| done as f64 / large.len() as f64);
            progress.start_factor(product.clone(), fractions);
            let own_limit = limit.for_factor_of(&product);
            self.count_connected(component, own_limit, std::mem::take(&mut shard), &progress)?;
            product = progress.end_factor(limit);
            if product == Count::default() || limit.is_reached(&product) {
                break;
            }
        }
        Ok(())
    }

    fn count_if_tiny(&mut self, component: &Matrix) -> Result<Option<u64>, Stop> {
        if component.entry_count() > TINY_ENTRIES {
            return Ok(None);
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
