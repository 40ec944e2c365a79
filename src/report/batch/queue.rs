//! Puts finished answers back in order, within a bounded window.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem};

use web_time::Instant;

/// No new task starts while the answers that wait for their turn hold this much.
const WINDOW_BYTES: usize = 16 << 20;

/// An answer that may be endless is sent on in parts of this size, or after this time.
const PART_BYTES: usize = 256 << 10;
const PART_TIME: Duration = Duration::from_millis(50);

/// Where answers go.
pub(crate) trait Sink: Send {
    /// All that comes of one task.
    type Answers: Default + Send;

    /// The memory that `answers` holds, beyond its own size.
    fn heap_bytes(answers: &Self::Answers) -> usize;

    fn write(&mut self, answers: Self::Answers) -> io::Result<()>;

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A task's place in the output, and the answers that it has so far.
pub(crate) struct OutputSlot<'a, K: Sink> {
    pub answers: K::Answers,
    pub(super) ticket: Ticket,
    queue: &'a Queue<K>,
    /// When the part that is now being written was begun.
    part_begun: Option<Instant>,
}

impl<'a, K: Sink> OutputSlot<'a, K> {
    pub(super) fn new(queue: &'a Queue<K>, ticket: Ticket) -> Self {
        Self { answers: K::Answers::default(), ticket, queue, part_begun: None }
    }

    /// Waits until every earlier task is written, then lets `action` use the sink. It breaks if
    /// the sink has failed.
    pub fn use_sink(&self, action: impl FnOnce(&mut K) -> io::Result<()>) -> ControlFlow<()> {
        let is_turn = |state: &Window<K>| state.first == self.ticket.number && state.sink.is_some();
        let Some(state) = self.queue.wait_until(is_turn) else { return ControlFlow::Break(()) };
        let failed = self.queue.use_sink(state, action).failed;
        if failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Waits until every earlier task is written, then writes and flushes the answers so far. What
    /// the task does next happens in the order of the input. It breaks if the sink has failed.
    pub fn send(&mut self) -> ControlFlow<()> {
        self.part_begun = None;
        let part = mem::take(&mut self.answers);
        self.use_sink(|sink| sink.write(part).and_then(|()| sink.flush()))
    }

    /// Sends the answers so far if they have grown long, or if their reader has waited a while.
    /// This lets an endless answer run in bounded memory.
    pub fn send_if_due(&mut self) -> ControlFlow<()> {
        let is_late = self.part_begun.get_or_insert_with(Instant::now).elapsed() >= PART_TIME;
        if K::heap_bytes(&self.answers) >= PART_BYTES || is_late && self.queue.is_first(self.ticket)
        {
            self.send()?;
        }
        ControlFlow::Continue(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ticket {
    number: u64,
    /// Whether its answers are flushed as soon as they are written.
    urgent: bool,
}

pub(crate) struct Queue<K: Sink> {
    state: Mutex<Window<K>>,
    /// Wakes the workers that wait for room or for their turn.
    advanced: Condvar,
    /// Wakes the supervisor.
    ended: Condvar,
}

struct Window<K: Sink> {
    /// Absent while a thread writes to it, which it does without the lock.
    sink: Option<K>,
    /// A slot for each ticket from `first` on, filled when its answers are handed in.
    slots: VecDeque<Option<(Ticket, K::Answers)>>,
    first: u64,
    held_bytes: usize,
    waiting_workers: usize,
    closed: bool,
    failed: bool,
    error: Option<io::Error>,
}

type Guard<'a, K> = MutexGuard<'a, Window<K>>;

impl<K: Sink> Window<K> {
    fn has_ended(&self) -> bool {
        self.failed || (self.closed && self.slots.is_empty() && self.sink.is_some())
    }
}

fn weight<K: Sink>(answers: &K::Answers) -> usize {
    // The ring of slots may be twice as large as what it holds.
    2 * size_of::<(Ticket, K::Answers)>() + K::heap_bytes(answers)
}

impl<K: Sink> Queue<K> {
    pub fn new(sink: K) -> Self {
        let state = Window {
            sink: Some(sink),
            slots: VecDeque::new(),
            first: 0,
            held_bytes: 0,
            waiting_workers: 0,
            closed: false,
            failed: false,
            error: None,
        };
        Self { state: Mutex::new(state), advanced: Condvar::new(), ended: Condvar::new() }
    }

    /// Waits for room, then issues the next ticket, unless the sink has failed.
    pub(super) fn admit(&self, urgent: bool) -> Option<Ticket> {
        let mut state = self.wait_until(|state| state.held_bytes < WINDOW_BYTES)?;
        let number = state.first + state.slots.len() as u64;
        state.slots.push_back(None);
        Some(Ticket { number, urgent })
    }

    /// Says that there will be no more tickets.
    pub(super) fn close(&self) {
        lock(&self.state).closed = true;
        self.ended.notify_one();
    }

    pub(super) fn hand_in(&self, ticket: Ticket, answers: K::Answers) {
        let mut state = lock(&self.state);
        state.held_bytes += weight::<K>(&answers);
        let slot = (ticket.number - state.first) as usize;
        state.slots[slot] = Some((ticket, answers));
        drop(self.write_ready(state));
    }

    fn is_first(&self, ticket: Ticket) -> bool {
        lock(&self.state).first == ticket.number
    }

    /// Ends the stream with `error`, as a failed write does.
    pub(super) fn fail(&self, error: io::Error) {
        let mut state = lock(&self.state);
        state.failed = true;
        state.error.get_or_insert(error);
        self.advanced.notify_all();
        self.ended.notify_one();
    }

    pub(super) fn has_failed(&self) -> bool {
        lock(&self.state).failed
    }

    /// Calls `tick` at every `interval` until all answers are written. A failed write ends this call
    /// at once with its error, though workers may go on.
    #[cfg(feature = "cli")]
    pub fn supervise(
        &self,
        interval: Duration,
        tick: fn(&mut K) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut state = lock(&self.state);
        while !state.has_ended() {
            let waited = self.ended.wait_timeout_while(state, interval, |state| !state.has_ended());
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            if !state.has_ended() {
                // Answers that came in during the tick found the sink taken, and were left.
                state = self.write_ready(self.use_sink(state, tick));
            }
        }
        state.error.take().map_or(Ok(()), Err)
    }

    /// The sink, flushed, once the stream has ended.
    pub fn finish(&self) -> io::Result<K> {
        let mut state = lock(&self.state);
        match (state.error.take(), state.sink.take()) {
            (None, Some(mut sink)) => sink.flush().map(|()| sink),
            (error, _) => Err(error.expect("only a failed sink is not put back")),
        }
    }

    /// Writes the answers whose turn has come, unless another thread is doing so.
    fn write_ready<'a>(&'a self, mut state: Guard<'a, K>) -> Guard<'a, K> {
        while state.sink.is_some()
            && let Some((ticket, answers)) = state.slots.front_mut().and_then(Option::take)
        {
            state.slots.pop_front();
            state.first += 1;
            state.held_bytes -= weight::<K>(&answers);
            state = self.use_sink(state, |sink| {
                sink.write(answers)?;
                if ticket.urgent { sink.flush() } else { Ok(()) }
            });
        }
        state
    }

    /// Runs `action` on the sink, if that is free, with the lock released.
    fn use_sink<'a>(
        &'a self,
        mut state: Guard<'a, K>,
        action: impl FnOnce(&mut K) -> io::Result<()>,
    ) -> Guard<'a, K> {
        let Some(mut sink) = state.sink.take() else { return state };
        drop(state);
        let result = action(&mut sink).map(|()| sink);
        let mut state = lock(&self.state);
        match result {
            Ok(sink) => state.sink = Some(sink),
            Err(error) => (state.failed, state.error) = (true, Some(error)),
        }
        // Waking costs a system call even when nobody waits.
        if state.waiting_workers > 0 {
            self.advanced.notify_all();
        }
        if state.has_ended() {
            self.ended.notify_one();
        }
        state
    }

    /// Waits until `ready` holds, or gives `None` if the sink has failed.
    fn wait_until(&self, ready: impl Fn(&Window<K>) -> bool) -> Option<Guard<'_, K>> {
        let mut state = lock(&self.state);
        state.waiting_workers += 1;
        let waited = self.advanced.wait_while(state, |state| !state.failed && !ready(state));
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.waiting_workers -= 1;
        (!state.failed).then_some(state)
    }
}

/// A panic in a worker ends the whole stream, so a poisoned lock needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
