//! The runner: one ordered parallel stream that every command runs through.
//!
//! Each thread takes the next task from the [`Feed`], writes the answers into the task's
//! [`OutputSlot`], and hands that in to the [`Queue`]. Answers reach the [`Sink`] in the order of
//! their tasks. Since threads take tasks one at a time, a slow task holds up no other until the
//! finished answers behind it fill the window.
//!
//! The work on a task comes as a `dyn Fn`, so that this code is compiled once for each kind of
//! record and not for each command.

mod feed;
mod queue;

use std::sync::Mutex;
use std::{io, thread};

pub(crate) use feed::{Arrival, Feed, Indices, Next, Numbered, Opened, Records, Task, TaskContent};
pub(crate) use queue::{OutputSlot, Queue, Sink, lock};

use super::settings::Settings;

/// The stack of each worker, which is what a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on every task of `feed`, until a write fails or the settings are cancelled.
///
/// The calling thread is one of the workers. With one thread, or one task, it is the only one.
/// Otherwise `before_helpers` is called before the others start.
pub(crate) fn run<R: Send, K: Sink>(
    feed: Feed<R>,
    settings: &Settings,
    queue: &Queue<K>,
    before_helpers: &dyn Fn(),
    work: &(dyn Fn(Task<R>, &mut OutputSlot<K>) + Sync),
) {
    let feed = Mutex::new(Some(feed));
    let take_task = || {
        let mut held = lock(&feed);
        let feed = held.as_mut()?;
        // After a failed write, the next record must not be waited for.
        let is_wanted = !settings.is_cancelled() && !queue.has_failed();
        let Some(task) = is_wanted.then(|| feed.next_task()).flatten() else {
            *held = None;
            queue.close();
            return None;
        };
        Some((task, queue.admit(feed.is_drained())?))
    };
    let work_from = |mut next: Option<_>| {
        let _guard = FailOnPanic(queue);
        while let Some((task, ticket)) = next {
            let mut slot = OutputSlot::new(queue, ticket);
            work(task, &mut slot);
            queue.hand_in(ticket, slot.answers);
            next = take_task();
        }
    };
    let _guard = FailOnPanic(queue);
    let first = take_task();
    let is_alone = lock(&feed).as_ref().is_none_or(Feed::is_finished);
    let helpers = if is_alone { 0 } else { settings.thread_count() - 1 };
    if helpers > 0 {
        before_helpers();
    }
    with_helpers(helpers, &|| work_from(take_task()), Box::new(|| work_from(first)));
}

/// Runs `own` on this thread, and `help` on each of `helpers` others. If the system cannot give so
/// many threads, fewer do the work.
fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), own: Box<dyn FnOnce() + '_>) {
    if helpers == 0 {
        return own();
    }
    match rayon::ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| help());
            own();
        }),
        Err(_) => with_helpers(helpers / 2, help, own),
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

#[cfg(test)]
mod tests {
    use std::iter;
    use std::num::NonZero;
    use std::time::Duration;

    use super::*;

    /// Keeps what it is given, until it holds `room` numbers.
    struct Numbers {
        written: Vec<u64>,
        room: usize,
    }

    impl Sink for Numbers {
        type Answers = Vec<u64>;

        /// So large that the window holds the answers of only a few tasks.
        fn heap_bytes(_: &Vec<u64>) -> usize {
            5 << 20
        }

        fn write(&mut self, answers: Vec<u64>) -> io::Result<()> {
            self.written.extend(answers);
            if self.written.len() > self.room {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        }
    }

    /// Runs `work` on each of `count` numbers from 0.
    fn written(
        count: u64,
        threads: usize,
        room: usize,
        work: impl Fn(u64, &mut OutputSlot<Numbers>) + Sync,
    ) -> io::Result<Vec<u64>> {
        let settings = Settings::new().threads(NonZero::new(threads).unwrap());
        let indices = Indices { count, taken: 0, wants_more: Box::new(|_| true) };
        let input = Opened::new(None, Arrival::Complete, Ok(indices));
        let queue = Queue::new(Numbers { written: Vec::new(), room });
        run(
            Feed::new(iter::once(input), &settings, 1, &|_| false),
            &settings,
            &queue,
            &|| {},
            &|task, slot| {
                let TaskContent::Good { records, .. } = task.content else { unreachable!() };
                work(records[0].index - 1, slot);
            },
        );
        Ok(queue.finish()?.written)
    }

    fn doubled(count: u64, room: usize) -> io::Result<Vec<u64>> {
        written(count, 3, room, |task, slot| {
            slot.answers.push(2 * task);
            match task % 100 {
                7 => _ = slot.send(),
                9 => thread::sleep(Duration::from_millis(1)),
                _ => {}
            }
            slot.answers.push(2 * task + 1);
        })
    }

    #[test]
    fn answers_keep_their_order_whether_slow_or_sent_early() {
        assert_eq!(doubled(3000, usize::MAX).unwrap(), Vec::from_iter(0..6000));
        assert!(doubled(0, 0).unwrap().is_empty());
    }

    #[test]
    fn each_thread_can_have_a_task_at_once() {
        let all_at_once = std::sync::Barrier::new(5);
        let numbers = written(5, 5, usize::MAX, |task, slot| {
            all_at_once.wait();
            slot.answers.push(task);
        });
        assert_eq!(numbers.unwrap(), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn one_job_is_done_on_the_calling_thread() {
        let caller = thread::current().id();
        let numbers = written(50, 1, usize::MAX, |task, slot| {
            slot.answers.extend((thread::current().id() == caller).then_some(task));
        });
        assert_eq!(numbers.unwrap(), Vec::from_iter(0..50));
    }

    #[test]
    fn a_failed_write_ends_a_long_stream() {
        let error = doubled(u64::MAX, 500).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}
