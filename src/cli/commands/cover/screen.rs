//! The output and the progress bar of one long search, which take turns on the terminal.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::base::count::Count;
use crate::cli::output::Output;
use crate::cli::stream::{Meter, ProgressDisplay};
use crate::cover;
use crate::report::batch::lock;
use crate::write::words::{counted, printable};

/// How often the bar is drawn, and waiting solutions are sent on.
const TICK: Duration = Duration::from_millis(100);
/// The steps of the bar.
const STEPS: u64 = 1 << 40;

pub(super) struct Screen {
    search: Arc<cover::SearchProgress>,
    meter: Meter,
    shared: Mutex<Shared>,
}

struct Shared {
    output: Output,
    bar: ProgressDisplay,
    solutions: u128,
    /// Why a write between two solutions failed.
    fault: Option<io::Error>,
}

impl Screen {
    pub fn new(output: Output, search: Arc<cover::SearchProgress>, quiet: bool) -> Self {
        let meter = Meter::new(quiet, &[]);
        let shared =
            Shared { output, bar: ProgressDisplay::new(&meter), solutions: 0, fault: None };
        Self { search, meter, shared: Mutex::new(shared) }
    }

    pub fn while_showing_progress<T>(
        &self,
        work: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let (working, done) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || {
                while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.tick();
                }
            })?;
            let _working = working;
            work()
        });
        lock(&self.shared).fault.take().map_or(result, |fault| Err(fault.into()))
    }

    pub fn write_solution(&self, lines: &[u8]) -> io::Result<()> {
        let mut shared = lock(&self.shared);
        shared.solutions += 1;
        shared.write(lines)
    }

    pub fn write(&self, lines: &[u8]) -> io::Result<()> {
        lock(&self.shared).write(lines)
    }

    /// Takes the bar away, and says how long the work took.
    pub fn finish(self) -> (Output, Duration) {
        let shared = self.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        (shared.output, shared.bar.elapsed())
    }

    fn tick(&self) {
        let reading = self.search.read();
        let mut shared = lock(&self.shared);
        if let Err(fault) = shared.output.flush() {
            shared.fault = Some(fault);
        }
        self.meter.set((reading.fraction * STEPS as f64) as u64, STEPS);
        let words = solutions_in_brief(&reading.found.max(shared.solutions.into()));
        shared.bar.show_done(|_| Some(words));
    }
}

/// A large count keeps only its first three digits, so that it fits beside the bar.
fn solutions_in_brief(count: &Count) -> String {
    if let Ok(count) = u64::try_from(count) {
        return counted(count, "solution");
    }
    let digits = count.to_string();
    format!("{}.{}e{} solutions", &digits[..1], &digits[1..3], digits.len() - 1)
}

impl Shared {
    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        self.fault.take().map_or(Ok(()), Err)?;
        if !self.output.is_terminal {
            return self.output.write(lines);
        }
        self.bar.hide();
        let safe = |line| printable(line) + "\n";
        self.output
            .write(String::from_utf8_lossy(lines).lines().map(safe).collect::<String>().as_bytes())
    }
}
