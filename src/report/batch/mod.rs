//! The one ordered parallel stream that every collection runs through.
//!
//! Each thread takes the next task from the [`Source`], which is usually a [`Feed`] of records. It
//! writes the answers into the task's [`OutputSlot`], and hands that in. Answers reach the [`Sink`]
//! in the order of their tasks. Since threads take tasks one at a time, a slow task holds up no
//! other until the finished answers behind it fill the window.

mod feed;
mod queue;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};
use std::{io, mem};

pub(crate) use feed::{
    Arrival, Feed, Next, Numbered, Opened, RecordCount, Records, Task, TaskContent,
};
use queue::{Queue, Ticket};

/// The stack of each worker, which is what a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// An answer that may be endless is sent on in parts of this size, or after this time.
const PART_BYTES: usize = 256 << 10;
const PART_TIME: Duration = Duration::from_millis(50);

/// How often the sink is flushed and told that time has passed.
const TICK: Duration = Duration::from_millis(50);

/// Where tasks come from.
pub(crate) trait Source: Send {
    type Task;

    /// The next task. After `None` it is not called again.
    fn next_task(&mut self) -> Option<Self::Task>;

    /// Whether the next task may have to wait for someone, who may be waiting for this answer.
    fn is_drained(&self) -> bool;
}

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

    /// Called many times a second while the stream runs.
    fn tick(&mut self) -> io::Result<()> {
        self.flush()
    }
}

/// A task's place in the output, and the answers that it has so far.
pub(crate) struct OutputSlot<'a, K: Sink> {
    pub answers: K::Answers,
    ticket: Ticket,
    queue: &'a Queue<K>,
    /// When the part that is now being written was begun.
    part_begun: Option<Instant>,
}

impl<K: Sink> OutputSlot<'_, K> {
    /// Waits until every earlier task is written, then writes and flushes the answers so far. What
    /// the task does next happens in the order of the input. It breaks if the sink has failed.
    pub fn send(&mut self) -> ControlFlow<()> {
        self.part_begun = None;
        self.queue.send_early(self.ticket, mem::take(&mut self.answers))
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

/// One thread for each core.
pub(crate) fn all_cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// Runs `work` on every task of `source`, on up to `threads` threads, and gives the sink back.
///
/// A failed write ends this call at once. Workers may still be searching or waiting for input
/// then, and the end of `scope` waits for them.
pub(crate) fn run<'scope, S: Source + 'scope, K: Sink + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    threads: NonZero<usize>,
    source: S,
    sink: K,
    work: &'scope (impl Fn(S::Task, &mut OutputSlot<K>) + Sync),
) -> io::Result<K> {
    let crew = Arc::new(Crew {
        queue: Queue::new(sink),
        source: Mutex::new(Some(source)),
        idle: AtomicUsize::new(0),
        vacancies: AtomicUsize::new(threads.get()),
    });
    crew.hire(scope, work)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot start a thread: {error}")))?;
    let _guard = FailOnPanic(&crew.queue);
    crew.queue.supervise(TICK)
}

/// What the workers share. Another is started only when all that there are have a task.
struct Crew<S, K: Sink> {
    queue: Queue<K>,
    /// It is gone once it has no more tasks.
    source: Mutex<Option<S>>,
    /// How many workers have no task.
    idle: AtomicUsize,
    /// How many more may be started.
    vacancies: AtomicUsize,
}

impl<'scope, S: Source + 'scope, K: Sink + 'scope> Crew<S, K> {
    /// Starts a worker, if there is a vacancy.
    fn hire(
        self: &Arc<Self>,
        scope: &'scope Scope<'scope, '_>,
        work: &'scope (impl Fn(S::Task, &mut OutputSlot<K>) + Sync),
    ) -> io::Result<()> {
        let take_one = |vacancies: usize| vacancies.checked_sub(1);
        if self.vacancies.try_update(Ordering::Relaxed, Ordering::Relaxed, take_one).is_err() {
            return Ok(());
        }
        self.idle.fetch_add(1, Ordering::Relaxed);
        let crew = Arc::clone(self);
        let worker = move || {
            let queue = &crew.queue;
            let _guard = FailOnPanic(queue);
            while let Some((task, ticket)) = crew.take_task() {
                if crew.idle.fetch_sub(1, Ordering::Relaxed) == 1 {
                    // If the system has no more threads to give, those that run do all the work.
                    _ = crew.hire(scope, work);
                }
                let answers = K::Answers::default();
                let mut slot = OutputSlot { answers, ticket, queue, part_begun: None };
                work(task, &mut slot);
                crew.idle.fetch_add(1, Ordering::Relaxed);
                queue.hand_in(ticket, slot.answers);
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).map(drop)
    }

    fn take_task(&self) -> Option<(S::Task, Ticket)> {
        let mut held = lock(&self.source);
        let source = held.as_mut()?;
        let Some(task) = source.next_task() else {
            *held = None;
            self.queue.close();
            return None;
        };
        Some((task, self.queue.admit(source.is_drained())?))
    }
}

/// Ends the stream when its thread panics, since the other threads would wait for it for ever.
struct FailOnPanic<'a, K: Sink>(&'a Queue<K>);

impl<K: Sink> Drop for FailOnPanic<'_, K> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.fail(io::Error::other("a thread panicked"));
        }
    }
}

/// A panic in a worker ends the whole stream, so a poisoned lock needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    impl Source for Range<u32> {
        type Task = u32;

        fn next_task(&mut self) -> Option<u32> {
            self.next()
        }

        fn is_drained(&self) -> bool {
            false
        }
    }

    /// Keeps what it is given, until it holds `room` numbers.
    struct Numbers {
        written: Vec<u32>,
        room: usize,
    }

    impl Sink for Numbers {
        type Answers = Vec<u32>;

        /// So large that the window holds the answers of only a few tasks.
        fn heap_bytes(_: &Vec<u32>) -> usize {
            5 << 20
        }

        fn write(&mut self, answers: Vec<u32>) -> io::Result<()> {
            self.written.extend(answers);
            if self.written.len() > self.room {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        }
    }

    fn doubled(tasks: Range<u32>, room: usize) -> io::Result<Vec<u32>> {
        let work = |task, slot: &mut OutputSlot<Numbers>| {
            slot.answers.push(2 * task);
            match task % 100 {
                7 => _ = slot.send(),
                9 => thread::sleep(Duration::from_millis(1)),
                _ => {}
            }
            slot.answers.push(2 * task + 1);
        };
        let (threads, sink) = (NonZero::new(3).unwrap(), Numbers { written: Vec::new(), room });
        thread::scope(|scope| Ok(run(scope, threads, tasks, sink, &work)?.written))
    }

    #[test]
    fn answers_keep_their_order_whether_slow_or_sent_early() {
        assert_eq!(doubled(0..3000, usize::MAX).unwrap(), Vec::from_iter(0..6000));
        assert!(doubled(0..0, 0).unwrap().is_empty());
    }

    #[test]
    fn threads_start_only_for_tasks_but_each_task_can_have_one() {
        let all_at_once = std::sync::Barrier::new(5);
        let work = |task, slot: &mut OutputSlot<Numbers>| {
            all_at_once.wait();
            slot.answers.push(task);
        };
        let sink = Numbers { written: Vec::new(), room: usize::MAX };
        let sink = thread::scope(|scope| run(scope, NonZero::<usize>::MAX, 0..5, sink, &work));
        assert_eq!(sink.unwrap().written, [0, 1, 2, 3, 4]);
    }

    #[test]
    fn a_failed_write_ends_a_long_stream() {
        let error = doubled(0..u32::MAX / 2, 500).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}
