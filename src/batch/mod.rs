//! The one ordered parallel stream that every command runs through.
//!
//! Each of rayon's threads takes the next task from the [`Source`], turns it into a page, and
//! hands that in. Pages reach the [`Sink`] in the order of their tasks. Since threads take tasks
//! one at a time, a slow task holds up no other until the finished pages behind it fill the window.

mod queue;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use queue::{Queue, Ticket};

/// How often the sink is flushed and told that time has passed.
const TICK: Duration = Duration::from_millis(50);

/// Where tasks come from.
pub(crate) trait Source: Send + 'static {
    type Task;

    /// The next task. After `None` it is not called again.
    fn next_task(&mut self) -> Option<Self::Task>;

    /// Whether the next task may have to wait for someone, who may be waiting for this answer.
    fn is_drained(&self) -> bool;
}

/// Where pages go.
pub(crate) trait Sink: Send + 'static {
    type Page: Default + Send;

    /// The memory that `page` holds, beyond its own size.
    fn heap_bytes(page: &Self::Page) -> usize;

    fn write(&mut self, page: Self::Page) -> io::Result<()>;

    fn flush(&mut self) -> io::Result<()>;

    /// Called many times a second while the stream runs.
    fn tick(&mut self) -> io::Result<()> {
        self.flush()
    }
}

/// A task's place in the output, and the page that it is writing.
pub(crate) struct Turn<'a, K: Sink> {
    pub page: K::Page,
    ticket: Ticket,
    queue: &'a Queue<K>,
}

impl<K: Sink> Turn<'_, K> {
    /// Whether every earlier task is done, so that [`send`](Self::send) would not wait for one.
    pub fn has_come(&self) -> bool {
        self.queue.is_first(self.ticket)
    }

    /// Waits until every earlier task is written, then writes and flushes the page so far.
    ///
    /// This lets an endless answer run in bounded memory. What the task does next happens in the
    /// order of the input.
    pub fn send(&mut self) {
        self.queue.send_early(self.ticket, std::mem::take(&mut self.page));
    }
}

/// Runs `work` on every task of `source`, on all of rayon's threads, and gives the sink back.
///
/// A failed write ends this call at once. Workers may still be searching or waiting for input
/// then, so the caller should end the process.
pub(crate) fn run<S: Source, K: Sink>(
    source: S,
    sink: K,
    work: impl Fn(S::Task, &mut Turn<K>) + Send + Sync + 'static,
) -> io::Result<K> {
    let queue = Arc::new(Queue::new(sink));
    let source = Mutex::new(Some(source));
    let shared = Arc::clone(&queue);
    rayon::spawn_broadcast(move |_| {
        while let Some((task, ticket)) = take_task(&source, &shared) {
            let mut turn = Turn { page: K::Page::default(), ticket, queue: &shared };
            work(task, &mut turn);
            shared.hand_in(ticket, turn.page);
        }
    });
    queue.supervise(TICK)
}

fn take_task<S: Source, K: Sink>(
    slot: &Mutex<Option<S>>,
    queue: &Queue<K>,
) -> Option<(S::Task, Ticket)> {
    let mut slot = lock(slot);
    let source = slot.as_mut()?;
    let Some(task) = source.next_task() else {
        *slot = None;
        queue.close();
        return None;
    };
    Some((task, queue.admit(source.is_drained())?))
}

/// A panic in a worker aborts the process, so a poisoned lock needs no handling.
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
        type Page = Vec<u32>;

        /// So large that the window holds only a few pages.
        fn heap_bytes(_: &Vec<u32>) -> usize {
            5 << 20
        }

        fn write(&mut self, page: Vec<u32>) -> io::Result<()> {
            self.written.extend(page);
            if self.written.len() > self.room {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn doubled(tasks: Range<u32>, room: usize) -> io::Result<Vec<u32>> {
        let sink = run(tasks, Numbers { written: Vec::new(), room }, |task, turn| {
            turn.page.push(2 * task);
            match task % 100 {
                7 => turn.send(),
                9 => std::thread::sleep(Duration::from_millis(1)),
                _ => {}
            }
            turn.page.push(2 * task + 1);
        })?;
        Ok(sink.written)
    }

    #[test]
    fn pages_keep_their_order_whether_slow_or_sent_early() {
        assert_eq!(doubled(0..3000, usize::MAX).unwrap(), Vec::from_iter(0..6000));
        assert!(doubled(0..0, 0).unwrap().is_empty());
    }

    #[test]
    fn a_failed_write_ends_a_long_stream() {
        let error = doubled(0..u32::MAX / 2, 500).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}
