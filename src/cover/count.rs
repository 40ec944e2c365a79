//! Counts solutions on several threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::race::Race;
use super::setup::Setup;
use super::split::{Parts, on_threads};
use super::walk::{WalkEvent, WalkGoal};
use super::{CountLimit, Matrix, OptionId, SearchProgress};
use crate::base::budget::{Budget, Stop};
use crate::base::count::Count;
use crate::base::engine::Engine;
use crate::base::shard::Shard;

/// The width at which a tree is split for an engine that walks on into its parts.
const FINE_WIDTH: u64 = 1 << 14;
/// Threads alone split it no further than they need, since large parts are quicker to count.
const WIDTH_PER_THREAD: u64 = 128;
/// The width for an engine that must start afresh on each part.
const COARSE_WIDTH: u64 = 256;

/// What is to be counted, and by how many threads. The count itself is kept in `progress`, and is
/// a lower bound after a [`Stop`].
pub(crate) struct SplitCount<'a> {
    pub limit: CountLimit,
    pub threads: usize,
    pub shard: Shard,
    pub progress: &'a SearchProgress,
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
        let searched = on_threads(self.threads, budget, |thread, budget| {
            let mut race = match &race {
                Some(race) if thread == 0 => race.lock().ok(),
                _ => None,
            };
            let mut walk = setup.walk(WalkGoal::SplitCount, parts.as_ref());
            let mut reported = Count::default();
            loop {
                let event = walk.next(self.limit, budget);
                let mut news = walk.count();
                news.subtract(&reported);
                reported.add(&news);
                let flow = self.progress.add(&news, self.limit);
                if flow.is_break() || event? == WalkEvent::End {
                    return Ok(flow);
                }
                self.progress.reach(walk.fraction());
                if let Some(race) = &mut race
                    && race.count(&*walk, self.limit.left_after(0), budget)?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
        });
        // Only now have the other threads stopped adding what `learning` has counted too.
        if let Some(Ok(race)) = race.map(Mutex::into_inner) {
            self.progress.raise_to(race.most_found);
        }
        searched
    }

    /// Splits `matrix`, and leaves each part to `count_part`. That takes the options that the part
    /// starts with and a limit, and counts up to the limit in its third argument.
    pub fn by_parts(
        &self,
        matrix: &Matrix,
        budget: &mut Budget,
        count_part: impl Fn(&[OptionId], u64, &mut u64, &mut Budget) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let wanted = || {
            u64::try_from(self.limit.left_after(self.progress.read().found.saturated()))
                .unwrap_or(u64::MAX)
        };
        // Counts a part of which `known` solutions are already in the total.
        let tally = |part: &[OptionId], known: u64, limit: u64, budget: &mut Budget| {
            let mut found = 0;
            let searched = count_part(part, limit, &mut found, budget);
            let flow = self.progress.add(&found.saturating_sub(known).into(), self.limit);
            searched.map(|()| (found, flow))
        };
        if !self.is_split() {
            return tally(&[], 0, wanted(), budget).map(drop);
        }

        // A part reports only when it ends. So that the threads reach a limit together, each part
        // has a quota, and the few that fill theirs are counted again if that was not enough.
        let quota = wanted().div_ceil(self.threads as u64);
        let unfinished = Mutex::new(Vec::new());
        let setup = Setup::new(Engine::Cells, matrix);
        let parts = Parts::new(self.shard, COARSE_WIDTH);
        on_threads(self.threads, budget, |_, budget| {
            let mut walk = setup.walk(WalkGoal::Parts, Some(&parts));
            loop {
                match walk.next(CountLimit::NONE, budget)? {
                    WalkEvent::End => return Ok(ControlFlow::Continue(())),
                    WalkEvent::Pause => continue,
                    WalkEvent::Arrival => self.progress.reach(walk.fraction()),
                }
                let (found, flow) = tally(walk.path(), 0, quota.min(wanted()).max(1), budget)?;
                if flow.is_break() {
                    return Ok(flow);
                } else if found == quota {
                    let mut unfinished = unfinished.lock().unwrap_or_else(PoisonError::into_inner);
                    unfinished.push(walk.path().to_vec());
                }
            }
        })?;
        for part in unfinished.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if wanted() > 0 {
                _ = tally(&part, quota, quota.saturating_add(wanted()), budget)?;
            }
        }
        Ok(())
    }
}
