//! The tiers of forcing chains, and what each may infer.

use crate::logic::finders::Ladder;
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::ItemIndex;
use crate::logic::step::{Difficulty, Technique};

/// What may be inferred under an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::logic::finders) enum Tactics {
    /// Only the weak and strong links that were there before the assumption.
    Static,
    /// Static links, where an item whose candidates are all false is also a contradiction.
    StaticCases,
    /// Hidden singles of the assumption's digit.
    OneDigit,
    /// Singles, which may build on each other, and what each rule of a variant leaves.
    Dynamic,
    /// Dynamic tactics, locked candidates and pairs. In a variant there are also innies and outies,
    /// and the digits that a rule must hold.
    Pairs,
    /// All those, and X-Wings.
    Patterns,
    /// Patterns, and nested proofs. The number, from 1, says how strong those may be: see
    /// [`inner`](Self::inner).
    Nested(u8),
}

impl Tactics {
    #[inline]
    pub fn is_static(self) -> bool {
        matches!(self, Self::Static | Self::StaticCases)
    }

    /// Whether two digits of one cell are linked, so that a chain can change its digit.
    #[inline]
    pub fn links_within_cells(self) -> bool {
        self != Self::OneDigit
    }

    #[inline]
    pub fn has_relations(self) -> bool {
        self == Self::Dynamic || self.has_patterns()
    }

    #[inline]
    pub fn has_patterns(self) -> bool {
        matches!(self, Self::Pairs | Self::Patterns | Self::Nested(_))
    }

    fn technique(self, splits_cell: bool) -> Technique {
        match self {
            Self::OneDigit => Technique::Nishio,
            Self::Static | Self::StaticCases if splits_cell => Technique::CellForcingChains,
            Self::Static | Self::StaticCases => Technique::HouseForcingChains,
            Self::Dynamic => Technique::DynamicForcingChains,
            Self::Pairs | Self::Patterns => Technique::PatternForcingChains,
            Self::Nested(_) => Technique::NestedForcingChains,
        }
    }

    /// The tactics of the proofs that are nested in these.
    pub fn inner(self) -> Option<Self> {
        match self {
            Self::Nested(1) => Some(Self::Static),
            Self::Nested(2) => Some(Self::StaticCases),
            Self::Nested(3 | 4) => Some(Self::Dynamic),
            // From here on the inner proofs are nested themselves, and go through the same four.
            Self::Nested(tier) => Some(Self::Nested(tier - 4)),
            _ => None,
        }
    }

    /// Whether an inner proof may also have a branch for each candidate of an item. The scale rates
    /// those as it does any other dynamic proof, but they take longer to find.
    pub fn splits_inside(self) -> bool {
        self == Self::Nested(4)
    }
}

/// One search: its tactics, and the techniques that its steps may go under.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tier {
    pub tactics: Tactics,
    /// Whether the ladder allows a branch for each digit of a cell, or each place in a house.
    splits_cells: bool,
    splits_houses: bool,
}

impl Tier {
    /// The scale has the first five. The rest nest deeper than any 9×9 is known to need.
    const NESTED_TIERS: u8 = 16;

    /// Under rules, trees of cases take the place of the tiers after these.
    const NESTED_TIERS_UNDER_RULES: u8 = 2;

    /// The tiers of `ladder`, simplest first.
    pub fn all(ladder: Ladder, incidence: &Incidence) -> impl Iterator<Item = Self> + use<> {
        let has_rules = !incidence.rules.is_empty();
        let nested = if has_rules { Self::NESTED_TIERS_UNDER_RULES } else { Self::NESTED_TIERS };
        let flat = [Tactics::OneDigit, Tactics::Static, Tactics::Dynamic, Tactics::Patterns];
        let all = flat.into_iter().chain((1..=nested).map(Tactics::Nested));
        all.filter_map(move |tactics| {
            let [splits_cells, splits_houses] =
                [true, false].map(|splits_cell| ladder.contains(tactics.technique(splits_cell)));
            (splits_cells || splits_houses).then_some(Self { tactics, splits_cells, splits_houses })
        })
    }

    /// The tier of a tree that has cases within cases, to this `depth`.
    pub fn of_cases(depth: usize, ladder: Ladder) -> Self {
        let tactics = match depth {
            ..=1 if ladder.contains(Technique::PatternForcingChains) => Tactics::Patterns,
            ..=2 => Tactics::Nested(3),
            _ => Tactics::Nested(5),
        };
        Self { tactics, splits_cells: true, splits_houses: true }
    }

    /// The tier, split into one for each technique that its steps may go under.
    pub fn by_technique(self) -> Vec<Self> {
        if self.tactics.is_static() && self.splits_cells && self.splits_houses {
            vec![Self { splits_houses: false, ..self }, Self { splits_cells: false, ..self }]
        } else {
            vec![self]
        }
    }

    /// The simplest technique that the tier's steps may go under.
    pub fn first_technique(self) -> Technique {
        self.tactics.technique(self.splits_cells)
    }

    /// The technique of a step that has a branch for each candidate of `item`, or has no such item.
    pub fn technique(self, incidence: &Incidence, item: Option<ItemIndex>) -> Technique {
        self.tactics.technique(item.is_some_and(|item| incidence.is_cell(item)))
    }

    /// The difficulty of the tier's shortest proofs.
    pub fn base(self) -> Difficulty {
        let lowest = self.tactics.technique(true).difficulty().unwrap_or_default().tenths();
        let nesting = match self.tactics {
            Tactics::Nested(2) => 1,
            Tactics::Nested(3 | 4) => 2,
            Tactics::Nested(5..) => 3,
            _ => 0,
        };
        Difficulty::from_tenths(lowest + 5 * nesting)
    }

    /// Whether the tier looks for what every candidate of `item` leads to.
    #[inline]
    pub fn splits(self, incidence: &Incidence, item: ItemIndex) -> bool {
        let is_allowed =
            if incidence.is_cell(item) { self.splits_cells } else { self.splits_houses };
        is_allowed && self.tactics != Tactics::OneDigit
    }
}
