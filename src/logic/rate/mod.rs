//! Rates a puzzle on the scale of Sudoku Explainer 1.2.1, and grades it as a player feels it.

mod grade;
mod level;
#[cfg(test)]
mod tests;

use std::fmt;

pub use grade::Grade;
pub(crate) use grade::TENTH_MS;
pub use level::Level;

use crate::base::budget::{Budget, Stop};
use crate::logic::finders::{Ladder, Position, Proved, Purpose, Reasoner, Skimmer};
use crate::logic::step::{Difficulty, Step, Technique};
use crate::puzzle::Puzzle;
use crate::solve::{Run, Solver, Verdict};

/// How hard a puzzle is on the scale of Sudoku Explainer 1.2.1. It prints as `ED=7.2/1.5/1.5`.
///
/// For a puzzle with rules, that scale is extended with the techniques of variants.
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
        match Assessment::of(puzzle, &mut self.start()) {
            Assessment::Rated(rating) => Ok(Some(rating)),
            Assessment::NoSolution | Assessment::Multiple | Assessment::Stuck(_) => Ok(None),
            Assessment::Stopped(stop, _) => Err(stop),
        }
    }
}

/// A puzzle's rating, or the reason why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assessment {
    Rated(Rating),
    NoSolution,
    Multiple,
    /// The puzzle has one solution, but no technique of the scale applies. The hardest step that was taken,
    /// if any was, is a lower bound.
    Stuck(Option<Difficulty>),
    /// The search was stopped, with the same lower bound.
    Stopped(Stop, Option<Difficulty>),
}

impl Assessment {
    /// Counts the solutions of `puzzle`, and rates it if there is one.
    pub fn of(puzzle: &Puzzle, run: &mut Run) -> Self {
        match run.verdict(puzzle) {
            Ok(Verdict::Unique) => {}
            Ok(Verdict::Multiple) => return Self::Multiple,
            Ok(Verdict::NoSolution) => return Self::NoSolution,
            Err(stop) => return Self::Stopped(stop, None),
        }
        let mut rater = Rater::new();
        match rater.climb(puzzle, Difficulty::BEYOND_SCALE, &mut run.budget) {
            Ok(0) => Self::Rated(rater.rating),
            Ok(_) => Self::Stuck(rater.lower_bound()),
            Err(stop) => Self::Stopped(stop, rater.lower_bound()),
        }
    }
}

/// How far the steps of a rating get, if they may be only so hard.
pub(crate) struct Reach {
    /// The difficulty of the hardest step taken. If no cell is left open, this is the rating.
    pub hardest: Difficulty,
    pub open_cells: usize,
}

impl Reach {
    /// `puzzle` must have exactly one solution. No step above `ceiling` is searched for, so a low
    /// one saves time.
    pub fn up_to(ceiling: Difficulty, puzzle: &Puzzle, budget: &mut Budget) -> Result<Self, Stop> {
        let mut rater = Rater::new();
        let open_cells = rater.climb(puzzle, ceiling, budget)?;
        Ok(Self { hardest: rater.rating.difficulty, open_cells })
    }
}

/// Takes the steps of one puzzle, and keeps what they add up to.
struct Rater {
    rating: Rating,
    has_placed: bool,
}

impl Rater {
    fn new() -> Self {
        let none = Difficulty::default();
        let rating = Rating { difficulty: none, pearl: none, diamond: none, hardest: None };
        Self { rating, has_placed: false }
    }

    /// Takes the steps up to the first that is harder than `ceiling`. Returns how many cells are
    /// then open, which is 0 only if the puzzle was solved.
    fn climb(
        &mut self,
        puzzle: &Puzzle,
        ceiling: Difficulty,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let ladder = Ladder::se().for_puzzle(puzzle).up_to(ceiling);
        // The clues that are lit may have many solutions.
        let start = |foggy: Option<&Position>| {
            let is_dark = foggy.and_then(Position::darkness).is_some();
            let proved = if is_dark { Proved::Neither } else { Proved::OneSolution };
            match foggy.and_then(Position::seen) {
                Some(seen) => Reasoner::new(&seen, ladder, Purpose::Rate, proved).within(puzzle),
                None => Reasoner::new(puzzle, ladder, Purpose::Rate, proved),
            }
        };
        let mut foggy = puzzle.rules().has_fog().then(|| Position::under_fog(puzzle, puzzle));
        let mut reasoner = start(foggy.as_ref());
        while let Some(step) = reasoner.next_step(budget)? {
            if step.difficulty > Some(ceiling) {
                return Ok(reasoner.position().open_cells() + step.placements.len());
            }
            self.count(&step);
            if let Some(position) = &mut foggy {
                let darkness = position.darkness().cloned();
                position.apply(&step);
                if position.darkness() != darkness.as_ref() {
                    reasoner = start(Some(position));
                }
            }
            if self.has_placed && puzzle.rules().is_empty() {
                return self.skim(Skimmer::new(reasoner), ceiling, budget);
            }
        }
        Ok(reasoner.position().open_cells())
    }

    /// Finishes the climb once the pearl is known, when only a harder step can change the rating.
    fn skim(
        &mut self,
        mut skimmer: Skimmer,
        ceiling: Difficulty,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        while let Some(step) = skimmer.next_above(self.rating.difficulty, budget)? {
            if step.difficulty > Some(ceiling) {
                return Ok(skimmer.open_cells() + step.placements.len());
            }
            self.count(&step);
        }
        Ok(skimmer.open_cells())
    }

    /// The difficulty of the hardest step so far.
    fn lower_bound(&self) -> Option<Difficulty> {
        self.rating.hardest.map(|_| self.rating.difficulty)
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
