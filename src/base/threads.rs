//! Runs one search on several threads.

use std::ops::ControlFlow;

use super::budget::{Budget, Cancel, Stop};

/// How one thread's work ended. A break means that the answer is known.
type ThreadResult = Result<ControlFlow<()>, Stop>;

/// Runs `work` on this many threads, each with its number. The calling thread is number 0, so with
/// one thread nothing is spawned. A thread that breaks or fails halts the others.
///
/// Each thread must take parts of the work until none is left, since it may be the only one. Several
/// threads hand back their nodes but not their effort, so work under a limit must use one thread.
pub(crate) fn on_threads(
    threads: usize,
    budget: &mut Budget,
    work: &(dyn Fn(usize, &mut Budget) -> ThreadResult + Sync),
) -> Result<(), Stop> {
    // The search gets a pool of its own, since the caller's may be blocked on its input.
    let build = || rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
    let Some(pool) = (threads > 1).then(build).flatten() else {
        return work(0, budget).map(drop);
    };
    let halt = Cancel::new();
    let run = |number| {
        let mut own = budget.fork(&halt);
        let result = work(number, &mut own);
        if result != Ok(ControlFlow::Continue(())) {
            halt.cancel();
        }
        (result, own.work.nodes - budget.work.nodes)
    };
    let mut results = vec![(Ok(ControlFlow::Continue(())), 0); threads];
    pool.in_place_scope(|scope| {
        let (first, others) = results.split_at_mut(1);
        for (result, number) in others.iter_mut().zip(1..) {
            scope.spawn(move |_| *result = run(number));
        }
        first[0] = run(0);
    });
    budget.work.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
    if results.iter().any(|(result, _)| *result == Ok(ControlFlow::Break(()))) {
        return Ok(());
    }
    // A halted thread reports that it was cancelled, which must not hide the cause.
    let stops = results.iter().filter_map(|(result, _)| result.err());
    stops.min_by_key(|&stop| stop == Stop::Cancelled).map_or(Ok(()), Err)
}
