//! Decides which subtrees are counted in bulk.
//!
//! A count in bulk puts nothing in the memo, and so hides what the memo could have done. To see
//! that, the search holds *trials*, in which it only walks. Their *leverage* is the nodes that they
//! passed, with those that the memo spared them, for each node that they walked. It stays near 1 on
//! some problems, and on others grows without end. Only the first kind is counted in bulk.
//!
//! Between trials, the subtrees that were walked at each depth forecast the next ones there.

use crate::cover::workload::Workload;

/// The nodes of the first trial, with which a search starts.
const FIRST_TRIAL: u64 = 8192;
/// A later trial lasts for this fraction of the work before it, since leverage grows with length.
const TRIAL_DIVISOR: u64 = 8;
/// The work grows this many times from the end of one trial to the start of the next.
const GROWTH: u64 = 4;
/// With this much leverage, one trial follows another.
const HIGH_LEVERAGE: f64 = 2.0;

/// Smaller subtrees leave the lanes empty. Larger ones are worth a look in the memo, and a pause.
const SIZES: std::ops::Range<f64> = 64.0..16_384.0;
/// After this many subtrees in bulk, one at that depth is walked to bring the forecast up to date.
const RUN: u8 = 15;
/// The weight of the latest subtree in a forecast.
const RECENCY: f64 = 0.25;

/// Moving averages of the [`Workload`] of the subtrees at one depth.
#[derive(Clone, Copy, Default)]
struct Forecast {
    size: f64,
    cost: f64,
    /// How many more subtrees it is good for.
    credit: u8,
}

pub struct Planner {
    /// The work of the search when the present trial began, if there is one.
    trial: Option<Workload>,
    /// The cost of the search at which a trial next begins or ends.
    next_change: u64,
    /// The size and the cost of all trials so far.
    tried: (f64, f64),
    forecasts: Vec<Forecast>,
}

impl Planner {
    pub fn new(depths: usize) -> Self {
        Self {
            trial: Some(Workload::default()),
            next_change: FIRST_TRIAL,
            tried: (0.0, 0.0),
            forecasts: vec![Forecast::default(); depths],
        }
    }

    /// What a walk of the next subtree at `depth` should take, unless it must be walked anyway.
    /// The search has done `work` so far.
    #[inline]
    pub fn forecast(&mut self, depth: usize, work: Workload) -> Option<Workload> {
        if work.cost >= self.next_change {
            self.change(work);
        }
        let Forecast { size, cost, credit } = self.forecasts[depth];
        (self.trial.is_none() && credit > 0)
            .then_some(Workload { size: size as u64, cost: cost as u64 })
    }

    #[inline]
    pub fn note_walked(&mut self, depth: usize, Workload { size, cost }: Workload) {
        let forecast = &mut self.forecasts[depth];
        let weight = if forecast.size == 0.0 { 1.0 } else { RECENCY };
        forecast.size += weight * (size as f64 - forecast.size);
        forecast.cost += weight * (cost as f64 - forecast.cost);
        forecast.credit = if SIZES.contains(&forecast.size) { RUN } else { 0 };
    }

    pub fn note_bulk(&mut self, depth: usize, has_ended: bool) {
        let credit = &mut self.forecasts[depth].credit;
        *credit = if has_ended { *credit - 1 } else { 0 };
    }

    #[cold]
    fn change(&mut self, work: Workload) {
        if let Some(start) = self.trial.take() {
            let trial = work.since(start);
            self.tried = (self.tried.0 + trial.size as f64, self.tried.1 + trial.cost as f64);
            if self.tried.0 < HIGH_LEVERAGE * self.tried.1 {
                self.next_change = work.cost * GROWTH;
                return;
            }
        }
        self.trial = Some(work);
        self.next_change = work.cost + work.cost / TRIAL_DIVISOR;
    }
}
