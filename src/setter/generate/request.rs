//! What a caller can ask of the generator, and which requests are refused at once.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::grid::{Rule, RuleError, Shape};
use crate::logic::Ladder;
use crate::search::{Cancel, Stop};
use crate::setter::symmetry::{Orbit, Symmetry};
use crate::step::{Difficulty, Technique};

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
    /// They fit the shape.
    pub(super) rules: Vec<Rule>,
    pub(super) is_killer: bool,
    pub(super) is_jigsaw: bool,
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
    /// No full grid keeps the rules.
    #[error("the rules have no solution, even with no givens")]
    NoSolution,
    /// The shape has no boxes, and the request has no regions.
    #[error("a grid of this size has no boxes, so it must be a jigsaw")]
    NoBoxes,
    /// It asks for new regions, but its rules have some.
    #[error("the rules have regions already, so there are none to draw for a jigsaw")]
    HasRegions,
    /// It asks plain sudoku to need a technique of variants.
    #[error("only a puzzle with rules can need that technique")]
    NeedsRules,
}

impl Generator {
    /// A generator of puzzles with no symmetry. Up to 9×9 they have no clue to spare.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let symmetry = Symmetry::None;
        Self {
            shape,
            seed,
            rules: Vec::new(),
            is_killer: false,
            is_jigsaw: false,
            symmetry,
            clues: None,
            rating: None,
            needs: None,
            timeout: None,
            cancel: None,
        }
    }

    /// Gives every puzzle these rules, in place of any earlier ones. It fails if one does not fit
    /// the shape.
    ///
    /// ```
    /// use xsolve::{Generator, Shape, Solver, Verdict};
    ///
    /// let generator = Generator::new(Shape::new(2, 3)?, 7).rules(["diagonals".parse()?])?;
    /// let puzzle = generator.killer().generate(1)?;
    /// assert_eq!(puzzle.givens().filled().count(), 0);
    /// assert_eq!(Solver::new().check(&puzzle)?, Verdict::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let generator = Self { rules: rules.into_iter().collect(), ..self };
        generator.blank()?;
        Ok(generator)
    }

    /// Covers each puzzle with new cages, but for the cells that its rules put in one. It then has
    /// no givens, unless it needs them or the request asks for some.
    #[must_use]
    pub fn killer(self) -> Self {
        Self { is_killer: true, ..self }
    }

    /// Gives each puzzle new regions in place of its boxes. [`Shape::of_jigsaw`] has a shape for
    /// every size.
    #[must_use]
    pub fn jigsaw(self) -> Self {
        Self { is_jigsaw: true, ..self }
    }

    /// Gives the pattern of clues this symmetry. New cages and regions have it too, where they can.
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

    /// Gives each call this long. A request for a variant, clues, a rating or a technique may have
    /// no answer, so it has a limit anyway: 20 seconds, and more from 16×16 up.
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

    /// Whether its puzzles are plain sudoku.
    pub(crate) fn is_classic(&self) -> bool {
        self.rules.is_empty() && !self.draws_rules()
    }

    /// Whether each puzzle has rules of its own.
    pub(crate) fn draws_rules(&self) -> bool {
        self.is_killer || self.is_jigsaw
    }

    pub(super) fn has_regions(&self) -> bool {
        self.rules.iter().any(|rule| rule.grid_size().is_some())
    }

    /// Refuses a request that is known, without any search, to have no answer.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        match (self.is_jigsaw, self.has_regions()) {
            (true, true) => return Err(GenerateError::HasRegions),
            (false, false) if !self.shape.has_boxes() => return Err(GenerateError::NoBoxes),
            _ => {}
        }
        let is_for_variants = |needs: Ladder| needs.techniques().all(Technique::needs_rules);
        if self.is_classic() && self.needs.is_some_and(is_for_variants) {
            return Err(GenerateError::NeedsRules);
        }
        if let Some(clues) = &self.clues {
            let (fewest, most) = (self.fewest_clues(), self.shape.cell_count());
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

    /// No puzzle with one solution has fewer clues.
    fn fewest_clues(&self) -> usize {
        let digits_are_alike =
            !self.is_killer && self.blank().is_ok_and(|it| it.rules().constraints().is_empty());
        match self.shape.size() {
            4 if self.is_classic() => 4,
            6 if self.is_classic() => 8,
            9 if self.is_classic() => 17,
            // Two digits that are never given could change places.
            size if digits_are_alike => size - 1,
            _ => 0,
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
