//! What a caller can ask of the generator, and which requests are refused at once.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::grid::Shape;
use crate::logic::Ladder;
use crate::search::{Cancel, Stop};
use crate::setter::symmetry::{Orbit, Symmetry};
use crate::step::Difficulty;

/// The easiest step on the scale, and the hardest rating of any known puzzle.
const RATINGS: RangeInclusive<Difficulty> =
    Difficulty::from_tenths(10)..=Difficulty::from_tenths(119);

/// Makes puzzles with one solution, on the calling thread.
///
/// A puzzle depends only on the request, the seed, its index and the version of this crate.
///
/// ```
/// use xsolve::{Generator, Shape, Solver, Symmetry, Verdict};
///
/// let generator = Generator::new(Shape::classic(), 7).symmetry(Symmetry::Rotate180).clues(28..=30);
/// let puzzle = generator.generate(1)?;
/// assert!((28..=30).contains(&puzzle.givens().filled().count()));
/// assert_eq!(Solver::new().check(&puzzle)?, Verdict::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    pub(super) shape: Shape,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Difficulty>>,
    pub(super) needs: Option<Ladder>,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Option<Cancel>,
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle of this shape has so few clues, or so many.
    #[error("a puzzle of this size has from {fewest} to {most} clues")]
    #[non_exhaustive]
    Clues {
        /// No puzzle has fewer.
        fewest: usize,
        /// The cells of the grid.
        most: usize,
    },
    /// No pattern with the symmetry has any number of clues in the range.
    #[error("no pattern with the symmetry {0} has that number of clues")]
    Pattern(Symmetry),
    /// No puzzle is known with a rating in the range.
    #[error("ratings run from {} to {}", RATINGS.start(), RATINGS.end())]
    Rating,
    /// The search ended before it found one.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Generator {
    /// A generator of puzzles with no symmetry. Up to 9×9 they have no clue to spare.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let symmetry = Symmetry::None;
        Self {
            shape,
            seed,
            symmetry,
            clues: None,
            rating: None,
            needs: None,
            timeout: None,
            cancel: None,
        }
    }

    /// Gives the pattern of clues this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Asks for a number of clues in this range.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Asks for a rating in this range.
    #[must_use]
    pub fn rating(self, rating: RangeInclusive<Difficulty>) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Asks for puzzles that the basics finish with `techniques`, but not with simpler ones.
    #[must_use]
    pub fn needs(self, techniques: Ladder) -> Self {
        Self { needs: Some(techniques), ..self }
    }

    /// Gives each call this long. A request for clues, a rating or a technique may have no answer,
    /// so it has a limit anyway: 20 seconds, and more from 16×16 up.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Lets `cancel` stop each call.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// Refuses a request that is known to have no answer.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        if let Some(clues) = &self.clues {
            let (fewest, most) = (fewest_clues(self.shape), self.shape.cell_count());
            let possible = overlap(clues, &(fewest..=most));
            if possible.is_empty() {
                return Err(GenerateError::Clues { fewest, most });
            }
            if !self.pattern_sizes()[possible].contains(&true) {
                return Err(GenerateError::Pattern(self.symmetry));
            }
        }
        match &self.rating {
            Some(rating) if overlap(rating, &RATINGS).is_empty() => Err(GenerateError::Rating),
            _ => Ok(()),
        }
    }

    /// For each number of clues, whether whole orbits can make it up.
    fn pattern_sizes(&self) -> Vec<bool> {
        let mut sizes: Vec<_> = (0..=self.shape.cell_count()).map(|size| size == 0).collect();
        for orbit in Orbit::all(self.shape, &[self.symmetry]) {
            (orbit.len()..sizes.len())
                .rev()
                .for_each(|size| sizes[size] |= sizes[size - orbit.len()]);
        }
        sizes
    }
}

fn overlap<T: Copy + Ord>(one: &RangeInclusive<T>, other: &RangeInclusive<T>) -> RangeInclusive<T> {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

/// No plain sudoku of `shape` with one solution has fewer clues.
fn fewest_clues(shape: Shape) -> usize {
    match shape.size() {
        4 => 4,
        6 => 8,
        9 => 17,
        // Two digits that are never given could change places.
        size => size - 1,
    }
}
