//! Difficulty in words.

use std::ops::RangeInclusive;

use crate::logic::step::Difficulty;

/// A band of the Sudoku Explainer scale. It prints as its [`name`](Self::name).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// 1.6 to 2.5: naked singles, and patterns that place a digit at once.
    Medium,
    /// 2.6 to 4.4: locked candidates, subsets, fish and wings.
    Hard,
    /// 4.5 to 7.4: uniqueness, quads and chains.
    Expert,
    /// From 7.5: forcing chains.
    Extreme,
}

impl Level {
    pub(crate) const ALL: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    pub(crate) fn of(difficulty: Difficulty) -> Self {
        let holds = |level: &Self| level.ratings().contains(&difficulty);
        Self::ALL.into_iter().find(holds).expect("the levels cover the scale")
    }

    /// The ratings that have this level.
    pub fn ratings(self) -> RangeInclusive<Difficulty> {
        let (low, high) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (16, 25),
            Self::Hard => (26, 44),
            Self::Expert => (45, 74),
            Self::Extreme => (75, Difficulty::BEYOND_SCALE.tenths()),
        };
        Difficulty::from_tenths(low)..=Difficulty::from_tenths(high)
    }

    /// The level's name in text and in JSON, such as `easy`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
