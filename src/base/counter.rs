//! The limit, the total and the progress of one count, which all its threads share.
//!
//! A count often starts again in a better way, or counts solutions that each stand for many. Such a
//! search gets an *inner* counter, which raises the total of the outer one as it goes. So every total
//! is a lower bound at all times, and never falls.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::budget::Stop;
use super::count::Count;
use super::progress::Progress;

/// A search calls this at each solution, and ends if it breaks.
pub(crate) type OnSolution<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

/// To take the lock for each solution would slow a search. So it may hold back this share of its
/// solutions, up to a fixed number.
const HELD_BACK_SHARE: u64 = 64;
const MOST_HELD_BACK: u64 = 1024;

pub(crate) struct Counter<'a> {
    limit: Option<u128>,
    total: Mutex<Count>,
    progress: Option<&'a Progress>,
    outer: Option<Outer<'a>>,
}

/// The outer counter has at least `base`, plus `weight` for each solution of the inner one.
struct Outer<'a> {
    counter: &'a Counter<'a>,
    base: Count,
    weight: Count,
    /// The fractions of the outer search at which the inner one starts and ends.
    span: [f64; 2],
}

impl<'a> Counter<'a> {
    /// A counter at zero, which never passes `limit`.
    pub fn new(limit: Option<u128>) -> Self {
        Self { limit, total: Mutex::default(), progress: None, outer: None }
    }

    /// Adds the solutions to `progress` as they are counted.
    pub fn shown_in(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Tightens the limit.
    pub fn up_to(self, limit: u128) -> Self {
        Self { limit: Some(self.limit.map_or(limit, |own| own.min(limit))), ..self }
    }

    /// An inner counter for a search that starts again from the first solution.
    pub fn afresh(&self) -> Counter<'_> {
        self.inner(Count::default(), 1_u64.into(), [0.0, 1.0])
    }

    /// An inner counter for further solutions, each of which stands for `weight`.
    pub fn further(&self, weight: Count) -> Counter<'_> {
        self.inner(self.total(), weight, [0.0, 1.0])
    }

    /// An inner counter for one factor of the total. The `others` that are known are not 0, and this
    /// factor takes up a `span` of the whole search.
    pub fn factor(&self, others: Count, span: [f64; 2]) -> Counter<'_> {
        self.inner(Count::default(), others, span)
    }

    fn inner(&self, base: Count, weight: Count, span: [f64; 2]) -> Counter<'_> {
        let limit = self.limit.map(|limit| (limit - base.saturated()).div_ceil(weight.saturated()));
        Counter { outer: Some(Outer { counter: self, base, weight, span }), ..Counter::new(limit) }
    }

    pub fn limit(&self) -> Option<u128> {
        self.limit
    }

    pub fn total(&self) -> Count {
        self.lock().clone()
    }

    /// How many more solutions would reach the limit. With no limit it is the largest `u128`.
    pub fn wanted(&self) -> u128 {
        self.limit.map_or(u128::MAX, |limit| limit - self.lock().saturated())
    }

    /// Whether the total has reached the limit.
    pub fn is_full(&self) -> bool {
        self.wanted() == 0
    }

    /// Breaks if the counter is full.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_full() { Break(()) } else { Continue(()) }
    }

    pub fn add(&self, more: &Count) {
        let mut total = self.lock();
        let mut sum = total.clone();
        sum.add(more);
        self.raise(&mut total, sum);
    }

    /// Takes the total of another search for the same solutions, if that is higher.
    pub fn raise_to(&self, count: Count) {
        self.raise(&mut self.lock(), count);
    }

    /// Adds each solution that `search` meets, and ends that search when the counter is full.
    pub fn add_each(
        &self,
        search: impl FnOnce(&mut OnSolution) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.is_full() {
            return Ok(());
        }
        let (mut met, mut added, mut next_add) = (0_u64, 0, 1);
        let searched = search(&mut || {
            met += 1;
            if met < next_add {
                return Continue(());
            }
            self.add(&(met - added).into());
            let held_back = (met / HELD_BACK_SHARE).min(MOST_HELD_BACK);
            (added, next_add) = (met, met + self.wanted().min(held_back.into()) as u64);
            self.flow()
        });
        self.add(&(met - added).into());
        searched
    }

    /// Notes that this `fraction` of the search is done.
    pub fn reach(&self, fraction: f64) {
        if let Some(progress) = self.progress {
            progress.reach(fraction);
        }
        if let Some(Outer { counter, span: [start, end], .. }) = self.outer {
            counter.reach(start + fraction * (end - start));
        }
    }

    fn raise(&self, total: &mut Count, count: Count) {
        let count = self.limit.map_or(count.clone(), |limit| count.min(limit.into()));
        if count <= *total {
            return;
        }
        if let Some(progress) = self.progress {
            let mut more = count.clone();
            more.subtract(total);
            progress.add(&more);
        }
        if let Some(Outer { counter, base, weight, .. }) = &self.outer {
            let mut outer_total = count.clone();
            outer_total.multiply(weight);
            outer_total.add(base);
            counter.raise_to(outer_total);
        }
        *total = count;
    }

    fn lock(&self) -> MutexGuard<'_, Count> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers `counter` this many solutions, and returns how many it took.
    fn offer(counter: &Counter, solutions: u64) -> u64 {
        let mut taken = 0;
        let search = |on_solution: &mut OnSolution| {
            _ = (0..solutions).inspect(|_| taken += 1).try_for_each(|_| on_solution());
            Ok(())
        };
        counter.add_each(search).unwrap();
        taken
    }

    #[test]
    fn a_search_ends_exactly_at_the_limit() {
        for limit in [0, 1, 2, 777, 100_001, 200_001] {
            let counter = Counter::new(Some(limit.into()));
            assert_eq!(offer(&counter, 200_000), limit.min(200_000));
            assert_eq!(counter.total(), limit.min(200_000).into());
        }
    }

    #[test]
    fn inner_counters_show_each_solution_once() {
        let progress = Progress::new();
        let counter = Counter::new(Some(100)).shown_in(&progress);
        for (solutions, shown) in [(10, 10_u64), (4, 10), (30, 30)] {
            offer(&counter.afresh(), solutions);
            assert_eq!(progress.count(), shown.into());
        }
        assert_eq!(offer(&counter.further(24_u64.into()), 9), 3);
        assert_eq!((counter.is_full(), progress.count()), (true, 100_u64.into()));
    }
}
