//! The progress bar.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::count::Count;
use crate::cli::input::Input;
use crate::report::Settings;
use crate::write::words::{counted, thousands, wide_counted};

/// Shorter runs show no bar.
const DELAY: Duration = Duration::from_millis(500);

/// The steps of the bar for an exact cover.
const COVER_STEPS: u64 = 1 << 40;

/// How much of its input a source has taken. The meter is inert where no bar would be seen.
#[derive(Clone)]
pub(crate) struct Meter(Option<Arc<Gauge>>);

struct Gauge {
    taken: AtomicU64,
    /// The length of the input, or 0 if that is unknown.
    total: AtomicU64,
}

impl Meter {
    pub fn new(quiet: bool, inputs: &[Input]) -> Self {
        let is_seen =
            !quiet && io::stderr().is_terminal() && !inputs.iter().any(Input::is_terminal);
        Self(is_seen.then(|| {
            let total = inputs.iter().map(Input::len).sum::<Option<u64>>().unwrap_or(0);
            Arc::new(Gauge { taken: AtomicU64::new(0), total: AtomicU64::new(total) })
        }))
    }

    pub fn is_seen(&self) -> bool {
        self.0.is_some()
    }

    /// Says how far a source has come that is not measured in bytes.
    pub fn set(&self, taken: u64, total: u64) {
        if let Some(gauge) = &self.0 {
            gauge.taken.store(taken, Ordering::Relaxed);
            gauge.total.store(total, Ordering::Relaxed);
        }
    }

    /// Counts the bytes that are read from `source`.
    pub fn watch(&self, source: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        match &self.0 {
            Some(gauge) => Box::new(Watched { source, gauge: Arc::clone(gauge) }),
            None => source,
        }
    }
}

struct Watched {
    source: Box<dyn Read + Send>,
    gauge: Arc<Gauge>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Reading a short file of slow puzzles in one go would fill the bar at the start.
        let step = match self.gauge.total.load(Ordering::Relaxed) {
            0 => buffer.len(),
            total => buffer.len().min(64 + (total / 500) as usize),
        };
        let read = self.source.read(&mut buffer[..step])?;
        self.gauge.taken.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

/// What the bar shows of the work within one record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Headway {
    Solutions,
    CluesTested,
    BestSoFar,
    /// The solutions of an exact cover, and how much of its tree has been searched.
    Cover,
}

/// A large count keeps only its first three digits, so that it fits beside the bar.
fn solutions_in_brief(count: &Count) -> String {
    if let Ok(count) = u64::try_from(count) {
        return counted(count, "solution");
    }
    let digits = count.to_string();
    format!("{}.{}e{} solutions", &digits[..1], &digits[1..3], digits.len() - 1)
}

/// The bar itself, which disappears when dropped.
pub(crate) struct ProgressDisplay {
    meter: Meter,
    start: Instant,
    bar: Option<ProgressBar>,
    settings: Settings,
    pub(super) headway: Option<Headway>,
    /// The solutions of an exact cover that have been printed.
    pub(super) listed: u64,
}

impl ProgressDisplay {
    pub fn new(meter: &Meter, settings: &Settings) -> Self {
        let (meter, settings) = (meter.clone(), settings.clone());
        Self { meter, start: Instant::now(), bar: None, settings, headway: None, listed: 0 }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn rate(&self, puzzles: u64) -> String {
        match puzzles as f64 / self.elapsed().as_secs_f64() {
            rate if rate < 10.0 => format!("{rate:.1} a second"),
            rate => format!("{} a second", thousands(rate as u64)),
        }
    }

    /// How far the work on the first record has come, once there is anything to say.
    fn headway_in_words(&self) -> Option<String> {
        let total = Some(self.settings.progress.count().saturated()).filter(|&total| total > 0);
        match self.headway? {
            Headway::Solutions => Some(format!("{} so far", wide_counted(total?, "solution"))),
            Headway::CluesTested => Some(format!("{} tested", wide_counted(total?, "clue"))),
            Headway::BestSoFar => Some(format!("the best so far {}", self.settings.best_so_far()?)),
            Headway::Cover => None,
        }
    }

    /// Draws the bar, now that `answered` records have their answers.
    pub fn show(&mut self, answered: u64) {
        let Some(gauge) = self.meter.0.as_ref().filter(|_| self.elapsed() >= DELAY) else { return };
        let done = if self.headway == Some(Headway::Cover) {
            let progress = &self.settings.progress;
            self.meter.set((progress.fraction() * COVER_STEPS as f64) as u64, COVER_STEPS);
            Some(solutions_in_brief(&progress.count().max(self.listed.into())))
        } else {
            (answered > 0)
                .then(|| format!("{}, {}", counted(answered, "puzzle"), self.rate(answered)))
        };
        let (taken, total) =
            (gauge.taken.load(Ordering::Relaxed), gauge.total.load(Ordering::Relaxed));
        let mut template = "{spinner} {wide_msg}";
        let has_begun = done.is_some();
        let mut text = done.unwrap_or_else(|| {
            let time = format!("working for {} s", self.elapsed().as_secs());
            match self.headway_in_words() {
                Some(words) => format!("{time}: {words}"),
                None => time,
            }
        });
        if has_begun && (1..total).contains(&taken) {
            let left = self.elapsed().mul_f64((total - taken) as f64 / taken as f64);
            template = "{bar:20} {percent:>2}% {wide_msg}";
            text += &format!(", {} left", HumanDuration(left));
        }
        let bar = self
            .bar
            .get_or_insert_with(|| ProgressBar::new(total).with_finish(ProgressFinish::AndClear));
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_position(taken);
        bar.set_message(text);
        bar.tick();
    }

    /// Takes the bar off the terminal until it is next shown, so that text can be written there.
    pub fn hide(&mut self) {
        self.bar = None;
    }
}
