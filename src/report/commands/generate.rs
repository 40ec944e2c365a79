//! `generate`: new puzzles, many at a time.

use std::iter;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use serde::Serializer;

use crate::base::budget::{Cancel, Stop};
use crate::grid::{Grid, Symbols};
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;
use crate::report::batch::{Indices, Numbered};
use crate::report::{Answer, Context, Findings, Head, Origin, Report, Settings, Status, Work};
use crate::setter::{Attempt, GaveUp, GenerateError, Generated, Generator};
use crate::solve::Solver;
use crate::write::diagnosis;
use crate::write::json::GridText;

/// Makes the puzzles of a [`Generator`] in batches, which for 9×9 is several times quicker than
/// one at a time. Threads can share it, and each ask for other indices.
///
/// ```
/// use xsolve::report::Generate;
/// use xsolve::{Generator, Shape};
///
/// let generator = Generator::new(Shape::classic(), 7);
/// let generate = Generate::new(generator)?;
/// let reports: Vec<_> = generate.reports(1..=10).collect();
/// assert_eq!(reports[2].result(), generate.reports([3]).next().unwrap().result());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generate {
    generator: Generator,
    /// A solution of the rules that all the puzzles share, unless the search for one was stopped.
    example: Result<Option<Puzzle>, Stop>,
    pub(crate) symbols: Symbols,
}

impl Generate {
    /// Fails if the request of `generator` is known to have no answer. If there are rules, this
    /// searches for a solution of them, for as long as one puzzle may take.
    pub fn new(generator: Generator) -> Result<Self, GenerateError> {
        generator.check()?;
        let example = match generator.example(&mut generator.start_clock(true)) {
            Err(GenerateError::Stopped(stop)) => Err(stop),
            example => Ok(example?),
        };
        Ok(Self { symbols: Symbols::of_values(generator.shape), generator, example })
    }

    /// Writes the JSON of each puzzle with these symbols. It fails unless there is one for each
    /// digit.
    pub fn symbols(self, symbols: Symbols) -> Result<Self, GenerateError> {
        match symbols.characters().len() {
            0 => Ok(Self { symbols: Symbols::of_values(self.generator.shape), ..self }),
            count if count == self.generator.shape.digit_count() => Ok(Self { symbols, ..self }),
            count => Err(GenerateError::Symbols(count)),
        }
    }

    /// A report for each of `indices`, made on the calling thread as the iterator is read.
    ///
    /// The generator's timeout is for each puzzle. If it has none and the request may have no
    /// answer, the first puzzle is a trial, with the limit that [`Generator::timeout`] describes.
    /// If that runs out, its report is the last. Otherwise the rest get all the time that they
    /// need.
    pub fn reports(
        &self,
        indices: impl IntoIterator<Item = u64>,
    ) -> impl Iterator<Item = GenerateReport<'static>> {
        let mut indices = indices.into_iter().peekable();
        let series = self.series(indices.peek().copied().unwrap_or_default());
        let next_batch = move || {
            let size = if series.is_trial(*indices.peek()?) { 1 } else { series.batch_size() };
            let batch = Vec::from_iter(indices.by_ref().take(size));
            series.failed_trial().is_none().then(|| {
                let reports =
                    series.make(&batch, Origin::LONE, &mut Context::new(&Settings::new()));
                series.failed_trial().map_or(reports, |trial| vec![trial.clone()])
            })
        };
        iter::from_fn(next_batch).flatten()
    }

    /// The request that the puzzles meet.
    pub fn generator(&self) -> &Generator {
        &self.generator
    }

    /// Begins a series of puzzles, of which the first has the index `first`.
    pub(crate) fn series(&self, first: u64) -> Series<'_> {
        let trial_index = self.generator.patience().map(|_| first);
        Series { generate: self, trial_index, trial: OnceLock::new(), halt: Cancel::new() }
    }
}

/// One run of the generator. Where the request may have no answer, the first puzzle is a trial with
/// a time limit. If the trial succeeds, the other puzzles get all the time that they need. If it
/// fails, none of them is reported.
pub(crate) struct Series<'a> {
    generate: &'a Generate,
    trial_index: Option<u64>,
    trial: OnceLock<GenerateReport<'static>>,
    /// Stops the other threads when the trial fails.
    halt: Cancel,
}

impl Series<'_> {
    /// The indices up to `count`. `watch` hears how many have been taken.
    pub fn requests<'a>(&'a self, count: u64, watch: &'a (dyn Fn(u64) + Sync)) -> Indices<'a> {
        let wants_more = Box::new(move |taken| {
            watch(taken);
            self.failed_trial().is_none()
        });
        Indices { count, taken: 0, wants_more }
    }

    pub fn failed_trial(&self) -> Option<&GenerateReport<'static>> {
        self.trial.get().filter(|trial| trial.status() != Status::Done)
    }

    fn is_trial(&self, index: u64) -> bool {
        self.trial_index == Some(index) && self.trial.get().is_none()
    }

    /// The reports for a batch of indices, or none if the trial fails.
    pub(super) fn make(
        &self,
        indices: &[u64],
        origin: Origin,
        context: &mut Context,
    ) -> Vec<GenerateReport<'static>> {
        let Generate { generator, example, symbols } = self.generate;
        let is_trial = self.is_trial(indices[0]);
        let mut run = generator.start_clock(is_trial);
        run.budget = run.budget.fork(&self.halt);
        let outcome = match example {
            Ok(example) => generator.generate_each(&mut run, example.as_ref(), indices),
            &Err(stop) => Err(stop.into()),
        };
        context.add(run);
        let (mut made, mut nearest) = match outcome {
            Ok(made) => (made.into_iter(), None),
            Err(GaveUp { nearest, .. }) => (Vec::new().into_iter(), nearest),
        };
        let report = |&index| {
            let (status, puzzle, rating) = match made.next() {
                Some(Generated { puzzle, rating }) => (Status::Done, puzzle, rating),
                None => (Status::Timeout, Grid::empty(generator.shape).into(), None),
            };
            let record = Record { symbols: symbols.clone(), ..Record::from(puzzle) };
            let new = NewPuzzle { seed: generator.seed(), rating, nearest: nearest.take() };
            Report::new(origin.question(index, &record), status, new).into_owned()
        };
        let reports = Vec::from_iter(indices.iter().map(report));
        if is_trial {
            self.trial.get_or_init(|| reports[0].clone());
        }
        if self.trial_index.is_some() && self.trial.wait().status() != Status::Done {
            self.halt.cancel();
            return Vec::new();
        }
        reports
    }
}

impl Work for Series<'_> {
    type Record = u64;
    type Found = NewPuzzle;

    fn batch_size(&self) -> usize {
        self.generate.generator.batch_size()
    }

    fn batches(&self, index: &u64, _: &Settings) -> bool {
        self.trial_index != Some(*index)
    }

    fn answer_records(
        &self,
        requests: &[Numbered<u64>],
        _: bool,
        origin: Origin,
        context: &mut Context,
        each: impl FnMut(Answer<NewPuzzle>) -> ControlFlow<()>,
    ) {
        let indices = Vec::from_iter(requests.iter().map(|request| request.record));
        _ = self.make(&indices, origin, context).into_iter().map(Ok).try_for_each(each);
    }
}

/// A new puzzle. The status is `Done`, or `Timeout` if there is none.
pub type GenerateReport<'a> = Report<'a, NewPuzzle>;

/// The findings of [`GenerateReport`].
#[derive(Clone, Debug)]
pub struct NewPuzzle {
    seed: u64,
    rating: Option<Difficulty>,
    nearest: Option<Box<Attempt>>,
}

impl GenerateReport<'_> {
    /// The index that was asked for.
    pub fn index(&self) -> u64 {
        self.question().index
    }

    /// The puzzle.
    pub fn result(&self) -> Option<&Puzzle> {
        (self.status() == Status::Done).then(|| self.question().puzzle())
    }

    /// The puzzle's one solution, which is found anew for each call.
    pub fn solution(&self) -> Option<Grid> {
        Solver::new().solve(self.result()?).ok()?
    }

    /// The puzzle's rating, if the request had a range of ratings.
    pub fn rating(&self) -> Option<Difficulty> {
        self.rating
    }

    /// After a timeout, the puzzle that came nearest to the request, if the search had got as far
    /// as comparing them. On a pattern it may have several solutions.
    pub fn nearest(&self) -> Option<&Puzzle> {
        self.nearest.as_ref().map(|nearest| &nearest.puzzle)
    }

    /// How the [`nearest`](Self::nearest) puzzle falls short, in words such as `is rated 9.3`.
    pub fn shortfall(&self) -> Option<String> {
        self.nearest.as_deref().map(diagnosis::standing)
    }
}

impl Findings for NewPuzzle {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, rating) = (report.result(), report.rating().map(f64::from));
        let head = Head { puzzle, rating, ..Head::of(report.question(), report.status()) };
        head.serialize_with(serializer, |fields| {
            if let Some(puzzle) = puzzle {
                fields
                    .field("result", GridText(puzzle.givens(), head.symbols))
                    .optional(
                        "solution",
                        report.solution().as_ref().map(|it| GridText(it, head.symbols)),
                    )
                    .field("seed", report.seed);
            }
        })
    }
}
