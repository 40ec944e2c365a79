//! Implied propagators that seldom find anything rest, except where a large subtree is expected.

use super::board::Agenda;
use crate::model::filters::mask::{Mask, count};

/// How often one propagator has run of late, and what came of it.
#[derive(Clone, Copy, Default)]
struct Yield {
    runs: u32,
    gains: u32,
}

/// Which of the propagators that a search could do without are worth their cost.
#[derive(Clone, Default)]
pub(super) struct Pacing {
    /// For each slot of the agenda. A slot that must always run has `None`.
    yields: Vec<Option<Yield>>,
    pub resting: Agenda,
}

impl Pacing {
    /// A propagator rests unless it gains once in this many runs.
    const RUNS_PER_GAIN: u32 = 25;
    /// A propagator is judged after this many runs, half of which are then forgotten.
    const TRIAL_RUNS: u32 = 256;
    /// What a contradiction is worth, in narrowings.
    const CONTRADICTION: u32 = 4;

    pub fn new(are_implied: impl Iterator<Item = bool>) -> Self {
        let yields = are_implied.map(|is_implied| is_implied.then(Yield::default)).collect();
        Self { yields, resting: Agenda::default() }
    }

    pub fn is_implied(&self, at: usize) -> bool {
        self.yields[at].is_some()
    }

    #[inline]
    pub fn note(&mut self, slot: usize, narrowed: bool, failed: bool) {
        let Some(Yield { runs, gains }) = &mut self.yields[slot] else { return };
        *runs += 1;
        *gains += u32::from(narrowed) + Self::CONTRADICTION * u32::from(failed);
        if *runs == Self::TRIAL_RUNS {
            if *gains * Self::RUNS_PER_GAIN < *runs {
                self.resting.insert(slot);
            } else {
                self.resting.remove(slot);
            }
            (*runs, *gains) = (*runs / 2, *gains / 2);
        }
    }
}

/// How large the subtrees have been below positions of each *freedom*, which is about the logarithm
/// of the number of ways to fill the cells if no rule mattered.
#[derive(Clone, Default)]
pub(super) struct Forecast {
    /// Running means of their nodes.
    sizes: Vec<Option<f32>>,
}

impl Forecast {
    const LARGE_NODES: f32 = 30.0;
    /// The weight of the latest subtree in a mean.
    const LATEST: f32 = 0.125;

    pub fn freedom(masks: &[Mask]) -> usize {
        /// Eight times the natural logarithm of each number of candidates, up to some number.
        const LOGARITHMS: [usize; 13] = [0, 0, 6, 9, 11, 13, 14, 16, 17, 18, 19, 20, 21];
        masks.iter().map(|&mask| LOGARITHMS[count(mask).min(12)]).sum::<usize>() / 16
    }

    pub fn note(&mut self, freedom: usize, nodes: u64) {
        if self.sizes.len() <= freedom {
            self.sizes.resize(freedom + 1, None);
        }
        let size = self.sizes[freedom].get_or_insert(nodes as f32);
        *size += (nodes as f32 - *size) * Self::LATEST;
    }

    pub fn is_large(&self, freedom: usize) -> bool {
        self.sizes.get(freedom).copied().flatten().is_none_or(|size| size >= Self::LARGE_NODES)
    }
}
