//! Rates a puzzle on the scale of Sudoku Explainer 1.2.1.

mod level;

use std::fmt;

pub use level::Level;

use crate::grid::Puzzle;
use crate::logic::{Ladder, Reasoner};
use crate::search::{Budget, Stop};

use crate::solve::{Solver, Verdict};
use crate::step::{Difficulty, Step, Technique};

/// How hard a puzzle is on the scale of Sudoku Explainer 1.2.1. It prints as `ED=7.2/1.5/1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    difficulty: Difficulty,
    pearl: Difficulty,
    diamond: Difficulty,
    hardest: Option<Technique>,
}

impl Rating {
    /// The rating itself: the difficulty of the hardest step.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The difficulty of the hardest step up to the first placement.
    pub fn pearl(&self) -> Difficulty {
        self.pearl
    }

    /// The difficulty of the first step.
    pub fn diamond(&self) -> Difficulty {
        self.diamond
    }

    /// The technique of the hardest step. A grid that is already full has none.
    pub fn hardest(&self) -> Option<Technique> {
        self.hardest
    }

    /// The difficulty in words.
    pub fn level(&self) -> Level {
        Level::of(self.difficulty)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ED={}/{}/{}", self.difficulty, self.pearl, self.diamond)
    }
}

impl Solver {
    /// The rating of `puzzle`, if it has exactly one solution.
    ///
    /// ```
    /// use xsolve::{Level, Solver, Technique};
    ///
    /// let puzzle = "1.3.5..8...6....2.......4.5.1.5.......82..34...789.5.23....2..18......3..41......";
    /// let rating = Solver::new().rate(&puzzle.parse()?)?.expect("it has one solution");
    /// assert_eq!(rating.difficulty().to_string(), "4.2");
    /// assert_eq!((rating.hardest(), rating.level()), (Some(Technique::XyWing), Level::Hard));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Option<Rating>, Stop> {
        let mut run = self.start();
        if run.verdict(puzzle)? != Verdict::Unique {
            return Ok(None);
        }
        let mut rater = Rater::default();
        rater.rate(puzzle, None, &mut run.budget)?;
        Ok(Some(rater.rating()))
    }
}

/// Takes the steps of one puzzle, and keeps what they add up to.
pub(crate) struct Rater {
    rating: Rating,
    has_placed: bool,
}

impl Default for Rater {
    fn default() -> Self {
        let none = Difficulty::default();
        let rating = Rating { difficulty: none, pearl: none, diamond: none, hardest: None };
        Self { rating, has_placed: false }
    }
}

impl Rater {
    /// Rates a puzzle that has exactly one solution. It stops at the first step above `ceiling`, or
    /// fails with [`Stop::OutOfNodes`] where it would have to search for one.
    pub fn rate(
        &mut self,
        puzzle: &Puzzle,
        ceiling: Option<Difficulty>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let reasoner = Reasoner::new(puzzle, Ladder::se(), true);
        let mut reasoner = ceiling.into_iter().fold(reasoner, Reasoner::up_to);
        while let Some(step) = reasoner.next_step(budget)? {
            self.count(&step);
            if ceiling.is_some_and(|ceiling| self.rating.difficulty > ceiling) {
                return Ok(());
            }
        }
        if reasoner.position().is_solved() { Ok(()) } else { Err(Stop::OutOfNodes) }
    }

    /// The rating, which is a lower bound if the steps stopped early.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    fn count(&mut self, step: &Step) {
        let (rating, difficulty) = (&mut self.rating, step.difficulty.unwrap_or_default());
        if rating.hardest.is_none() {
            rating.diamond = difficulty;
        }
        if difficulty > rating.difficulty {
            (rating.difficulty, rating.hardest) = (difficulty, Some(step.technique));
        }
        if !self.has_placed {
            rating.pearl = rating.difficulty;
        }
        self.has_placed |= !step.placements.is_empty();
    }
}
