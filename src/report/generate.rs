//! `generate`: new puzzles, many at a time.

use std::iter;

use serde::{Serialize, Serializer};

use super::{Costs, Head, Report, Status};
use crate::base::budget::Stop;
use crate::grid::Symbols;
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::setter::{Attempt, GaveUp, GenerateError, Generated, Generator};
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
/// let reports: Vec<_> = Generate::new(generator.clone())?.reports(1..=10).collect();
/// assert_eq!(reports[2].result(), Some(&generator.generate(3)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generate {
    generator: Generator,
    /// A solution of the rules that all the puzzles share, unless the search for one was stopped.
    example: Result<Option<Puzzle>, Stop>,
    symbols: Symbols,
}

impl Generate {
    /// It fails if the request of `generator` is known to have no answer. If it has rules, this
    /// searches for a solution of them, for as long as one puzzle may take.
    pub fn new(generator: Generator) -> Result<Self, GenerateError> {
        generator.check()?;
        let example = match generator.example(&mut generator.start_clock(true)) {
            Err(GenerateError::Stopped(stop)) => Err(stop),
            example => Ok(example?),
        };
        Ok(Self { generator, example, symbols: Symbols::NUMBERS })
    }

    /// Writes the JSON of each puzzle with these symbols. It fails unless there is one for each
    /// digit.
    pub fn symbols(self, symbols: Symbols) -> Result<Self, GenerateError> {
        match symbols.characters().len() {
            count if count == 0 || count == self.generator.shape.size() => {
                Ok(Self { symbols, ..self })
            }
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
    ) -> impl Iterator<Item = GenerateReport> {
        let mut indices = indices.into_iter();
        let (mut is_trial, mut has_failed) = (self.generator.patience().is_some(), false);
        let next_batch = move || {
            let size = if is_trial { 1 } else { self.generator.batch_size() };
            let batch: Vec<_> = indices.by_ref().take(size).collect();
            if batch.is_empty() || has_failed {
                return None;
            }
            let reports = self.batch(&batch, is_trial, &mut Costs::default());
            has_failed = is_trial && reports[0].made.is_none();
            is_trial = false;
            Some(reports)
        };
        iter::from_fn(next_batch).flatten()
    }

    /// What it makes its puzzles with.
    pub fn generator(&self) -> &Generator {
        &self.generator
    }

    /// The reports for at most [`Generator::batch_size`] indices.
    pub(crate) fn batch(
        &self,
        indices: &[u64],
        is_trial: bool,
        costs: &mut Costs,
    ) -> Vec<GenerateReport> {
        let mut run = self.generator.start_clock(is_trial);
        let outcome = match &self.example {
            Ok(example) => self.generator.generate_each(&mut run, example.as_ref(), indices),
            &Err(stop) => Err(stop.into()),
        };
        costs.add(run);
        let (mut made, mut nearest) = match outcome {
            Ok(made) => (made.into_iter(), None),
            Err(GaveUp { nearest, .. }) => (Vec::new().into_iter(), nearest),
        };
        let report = |&index| GenerateReport {
            index,
            seed: self.generator.seed(),
            symbols: self.symbols.clone(),
            made: made.next(),
            nearest: nearest.take(),
        };
        indices.iter().map(report).collect()
    }
}

/// A new puzzle. Its status is `Done`, or `Timeout` if there is none.
#[derive(Clone, Debug)]
pub struct GenerateReport {
    index: u64,
    seed: u64,
    symbols: Symbols,
    made: Option<Generated>,
    nearest: Option<Box<Attempt>>,
}

impl GenerateReport {
    /// The index that was asked for.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The generator's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The puzzle.
    pub fn result(&self) -> Option<&Puzzle> {
        self.made.as_ref().map(|made| &made.puzzle)
    }

    /// Its rating, if the request had a range of ratings.
    pub fn rating(&self) -> Option<Difficulty> {
        self.made.as_ref()?.rating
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

impl Report for GenerateReport {
    fn status(&self) -> Status {
        if self.made.is_some() { Status::Done } else { Status::Timeout }
    }
}

impl Serialize for GenerateReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, rating) = (self.result(), self.rating().map(f64::from));
        let head = Head {
            puzzle,
            rating,
            symbols: &self.symbols,
            ..Head::bare(self.index, self.status())
        };
        head.serialize_with(serializer, |fields| {
            if let Some(puzzle) = puzzle {
                fields
                    .field("result", GridText(puzzle.givens(), head.symbols))
                    .field("seed", self.seed);
            }
        })
    }
}
