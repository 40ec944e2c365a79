//! The levels of forcing chains, and what each may infer.

use crate::logic::Ladder;
use crate::logic::table::{ItemId, Table};
use crate::step::{Difficulty, Technique};

/// What may be inferred under an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    /// Only the weak and strong links that were there before the assumption.
    Static,
    /// The same, and an item whose candidates are all false is a contradiction.
    StaticCases,
    /// Hidden singles of the assumption's digit.
    OneDigit,
    /// Singles, which may build on each other.
    Dynamic,
    /// Singles, locked candidates, pairs and X-Wings.
    Patterns,
    /// The same, and nested proofs of this level, from 1.
    Nested(u8),
}

impl Rules {
    pub fn is_static(self) -> bool {
        matches!(self, Self::Static | Self::StaticCases)
    }

    pub fn has_patterns(self) -> bool {
        matches!(self, Self::Patterns | Self::Nested(_))
    }

    /// The rules of the proofs that are nested in these.
    pub fn inner(self) -> Option<Self> {
        match self {
            Self::Nested(1) => Some(Self::Static),
            Self::Nested(2) => Some(Self::StaticCases),
            Self::Nested(3) => Some(Self::Dynamic),
            Self::Nested(level) => Some(Self::Nested(level - 3)),
            _ => None,
        }
    }
}

/// One search: its rules, and the techniques that its steps may go under.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub rules: Rules,
    ladder: Ladder,
}

impl Level {
    /// The scale has four levels of nesting. The rest nest deeper than any 9×9 is known to need.
    const NESTED_LEVELS: u8 = 12;

    /// The levels of `ladder`, simplest first.
    pub fn all(ladder: Ladder) -> impl Iterator<Item = Self> {
        let flat = [Rules::OneDigit, Rules::Static, Rules::Dynamic, Rules::Patterns];
        let all = flat.into_iter().chain((1..=Self::NESTED_LEVELS).map(Rules::Nested));
        all.map(move |rules| Self { rules, ladder }).filter(move |level| {
            ladder.contains(level.technique_for(true))
                || ladder.contains(level.technique_for(false))
        })
    }

    fn technique_for(self, splits_cell: bool) -> Technique {
        match self.rules {
            Rules::OneDigit => Technique::Nishio,
            Rules::Static | Rules::StaticCases if splits_cell => Technique::CellForcingChains,
            Rules::Static | Rules::StaticCases => Technique::HouseForcingChains,
            Rules::Dynamic => Technique::DynamicForcingChains,
            Rules::Patterns => Technique::PatternForcingChains,
            Rules::Nested(_) => Technique::NestedForcingChains,
        }
    }

    /// The technique of a step that has a branch for each candidate of `item`, or has no such item.
    pub fn technique(self, table: &Table, item: Option<ItemId>) -> Technique {
        self.technique_for(item.is_some_and(|item| table.is_cell(item)))
    }

    /// The difficulty of its shortest proofs.
    pub fn base(self) -> Difficulty {
        let lowest = self.technique_for(true).difficulty().unwrap_or_default().tenths();
        let nesting = if let Rules::Nested(level) = self.rules { level.min(4) - 1 } else { 0 };
        Difficulty::from_tenths(lowest + 5 * u16::from(nesting))
    }

    /// Whether it looks for an assumption that leads to a contradiction.
    pub fn refutes(self) -> bool {
        !self.rules.is_static()
    }

    /// Whether it looks for what every candidate of `item` leads to.
    pub fn splits(self, table: &Table, item: ItemId) -> bool {
        self.rules != Rules::OneDigit && self.ladder.contains(self.technique(table, Some(item)))
    }
}
