//! Difficulty as a player feels it: minutes, and one to five stars.

use std::fmt;

use crate::base::budget::Stop;
use crate::logic::finders::player;
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::solve::Run;

/// Times are counted in tenths of a minute, each of which is so many milliseconds.
pub(crate) const TENTH_MS: u32 = 6_000;

/// Each star but the last, with its highest rating, and the tenths of a minute at which a classic
/// 9×9 gets the next star.
const BANDS: [(Difficulty, u64); 4] = [
    (Difficulty::from_tenths(12), 40),
    (Difficulty::from_tenths(16), 60),
    (Difficulty::from_tenths(25), 100),
    (Difficulty::from_tenths(44), 150),
];

/// The part of each band's time that goes on writing, which is the same for a cell of any grid.
const WRITING_TENTHS: u64 = 27;

/// How long an ordinary player needs for a puzzle, and its stars. It prints as
/// `3 stars, about 7.5 minutes`.
///
/// The model rests on people's times for classic 9×9 puzzles, most of them easy. For any other
/// puzzle it is an extrapolation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade {
    pub(crate) tenths: u32,
    stars: u8,
}

impl Grade {
    pub(crate) const MOST_STARS: u8 = BANDS.len() as u8 + 1;

    /// The grade of `puzzle`, which must have one solution, and has this `rating`.
    pub(crate) fn of(puzzle: &Puzzle, rating: Difficulty, run: &mut Run) -> Result<Self, Stop> {
        let solution = run.first(puzzle)?.expect("a rated puzzle has a solution");
        let time = player::milliseconds(puzzle, &solution, rating, &mut run.budget)?;
        let tenth = u64::from(TENTH_MS);
        let tenths = u32::try_from((time + tenth / 2) / tenth).unwrap_or(u32::MAX);
        let fits = |&stars: &u8| {
            Self::highest_rating(stars, puzzle).is_none_or(|highest| rating <= highest)
                && Self::time_limit(stars, puzzle).is_none_or(|limit| tenths < limit)
        };
        Ok(Self { tenths, stars: (1..).find(fits).expect("the last star has no limits") })
    }

    /// The time in minutes, to a tenth.
    pub fn minutes(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// From 1 to 5. The longer a puzzle takes for its size, the more stars it has. A hard step
    /// raises them too, so that each star keeps its promise.
    pub fn stars(self) -> u8 {
        self.stars
    }

    /// No puzzle on this board with so few `stars` is rated higher. Five stars have no such limit.
    pub(crate) fn highest_rating(stars: u8, puzzle: &Puzzle) -> Option<Difficulty> {
        // With no boxes to scan, a beginner scans the lines.
        let band = if puzzle.model().blocks().is_empty() { stars.max(2) } else { stars };
        BANDS.get(usize::from(band) - 1).map(|&(rating, _)| rating)
    }

    /// The tenths of a minute at which a puzzle like this one has more than so many `stars`.
    pub(crate) fn time_limit(stars: u8, puzzle: &Puzzle) -> Option<u32> {
        let &(_, classic) = BANDS.get(usize::from(stars) - 1)?;
        let shape = puzzle.shape();
        // The search for each digit is longer in a larger grid.
        let ninths = WRITING_TENTHS * 9 + (classic - WRITING_TENTHS) * shape.digit_count() as u64;
        // A player who takes up cages or lines expects to spend longer.
        let patience = if puzzle.model().constraints().is_empty() { 2 } else { 3 };
        Some((ninths * shape.cell_count() as u64 * patience).div_ceil(9 * 81 * 2) as u32)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.stars == 1 { "" } else { "s" };
        write!(f, "{} star{plural}, about {:.1} minutes", self.stars, self.minutes())
    }
}
