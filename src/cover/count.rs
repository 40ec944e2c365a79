//! Counts solutions on several threads.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::race::Race;
use super::setup::Setup;
use super::split::Parts;
use super::walk::{WalkEvent, WalkGoal};
use super::{Matrix, Visitor};
use crate::base::budget::{Budget, Stop};
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::base::threads::on_threads;

/// The width at which a tree is split for an engine that walks on into its parts.
const FINE_WIDTH: u64 = 1 << 14;
/// Threads alone split it no further than they need, since large parts are quicker to count.
const WIDTH_PER_THREAD: u64 = 128;
/// The width for an engine that must start afresh on each part.
const COARSE_WIDTH: u64 = 256;

/// An engine that has a search of its own, and is no [`Tree`](super::tree::Tree).
pub(super) type EngineFn = fn(&Matrix, &mut Budget, &mut Visitor) -> Result<(), Stop>;

/// One shard of a count, and the threads that share it.
pub(super) struct SplitCount<'a> {
    pub threads: usize,
    pub shard: Shard,
    pub counter: &'a Counter<'a>,
}

impl SplitCount<'_> {
    fn is_split(&self) -> bool {
        self.threads > 1 || !self.shard.is_whole()
    }

    /// Counts by backtracking. The first thread runs the `race` against `learning`.
    pub(super) fn by_walking(
        &self,
        setup: &Setup,
        race: Option<&mut Race>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let width = if self.shard.is_whole() {
            FINE_WIDTH.min(WIDTH_PER_THREAD * self.threads as u64)
        } else {
            FINE_WIDTH
        };
        let parts = self.is_split().then(|| Parts::new(self.shard, width));
        let race = race.map(Mutex::new);
        let searched = on_threads(self.threads, budget, &|thread, budget| {
            let mut race = match &race {
                Some(race) if thread == 0 => race.lock().ok(),
                _ => None,
            };
            let mut walk = setup.walk(WalkGoal::Count, parts.as_ref(), budget)?;
            let mut reported = Count::default();
            loop {
                let event = walk.next(self.counter.limit(), budget);
                let mut news = walk.count();
                news.subtract(&reported);
                reported.add(&news);
                self.counter.add(&news);
                let flow = self.counter.flow();
                if flow.is_break() || event? == WalkEvent::End {
                    return Ok(flow);
                }
                self.counter.reach(walk.fraction());
                if let Some(race) = &mut race
                    && race.count(&*walk, self.counter.limit(), budget)?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
        });
        // Only now have the other threads stopped adding what `learning` has counted too.
        if let Some(Ok(race)) = race.map(Mutex::into_inner) {
            self.counter.raise_to(race.most_found.into());
        }
        searched
    }

    /// Splits `matrix`, and has `search` start afresh on each part.
    pub fn by_parts(
        &self,
        matrix: &Matrix,
        search: EngineFn,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let count = |part: &Matrix, budget: &mut Budget| {
            self.counter.add_each(|on_solution| search(part, budget, &mut |_| on_solution()))
        };
        if !self.is_split() {
            return count(matrix, budget);
        }
        let setup = Setup::new(Engine::Cells, matrix, budget)?;
        let parts = Parts::new(self.shard, COARSE_WIDTH);
        on_threads(self.threads, budget, &|_, budget| {
            let mut walk = setup.walk(WalkGoal::Parts, Some(&parts), budget)?;
            while !self.counter.is_full() {
                match walk.next(None, budget)? {
                    WalkEvent::End => break,
                    WalkEvent::Pause => continue,
                    WalkEvent::Arrival => self.counter.reach(walk.fraction()),
                }
                count(&matrix.given(walk.path()), budget)?;
            }
            Ok(self.counter.flow())
        })
    }
}
