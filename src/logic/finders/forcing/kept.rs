//! Keeps the trace of each true candidate, since a search needs it once for each of its items.

use super::Tactics;
use super::trace::Trace;
use super::tracer::Tracer;
use crate::base::budget::{Budget, Stop};
use crate::logic::finders::index::CandidateIndex;
use crate::logic::finders::open::OpenCandidates;

/// The traces kept for the next item may take this much memory. A 9×9 comes nowhere near.
const KEPT_BYTES: usize = 32 << 20;

/// What follows from each candidate being true, in one position.
pub(super) struct KeptTraces<'a> {
    open: &'a OpenCandidates,
    tactics: Tactics,
    traces: Vec<Option<Box<Trace>>>,
    bytes: usize,
}

impl<'a> KeptTraces<'a> {
    pub fn new(open: &'a OpenCandidates, tactics: Tactics) -> Self {
        let traces = std::iter::repeat_with(|| None).take(open.incidence.candidate_count());
        Self { open, tactics, traces: traces.collect(), bytes: 0 }
    }

    /// The trace that was kept, or else a new one.
    pub fn take(
        &mut self,
        candidate: CandidateIndex,
        tracer: &mut Tracer,
        budget: &mut Budget,
    ) -> Result<Box<Trace>, Stop> {
        let Some(trace) = self.traces[candidate.index()].take() else {
            return tracer.follow(self.open, candidate.is(true), self.tactics, budget);
        };
        self.bytes -= trace.bytes();
        Ok(trace)
    }

    pub fn keep(&mut self, candidate: CandidateIndex, trace: Box<Trace>, tracer: &mut Tracer) {
        if self.bytes > KEPT_BYTES {
            self.forget(tracer);
        }
        self.bytes += trace.bytes();
        self.traces[candidate.index()] = Some(trace);
    }

    pub fn forget(&mut self, tracer: &mut Tracer) {
        for trace in self.traces.iter_mut().filter_map(Option::take) {
            tracer.recycle(trace);
        }
        self.bytes = 0;
    }
}
