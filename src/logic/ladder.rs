//! Which techniques may be used.

use std::str::FromStr;

use crate::sets::Set;
use crate::step::Technique::{self, *};

/// The techniques that an explanation may use. They are always tried from the simplest up.
///
/// It parses from a list of techniques and groups, such as `basics,x-wing`. The default is the
/// basics, the three kinds of colouring and forcing chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ladder(Set<Technique>);

/// A name that is neither a technique nor a group of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no technique {name:?}; choose from {}", Ladder::names().collect::<Vec<_>>().join(", "))]
pub struct LadderError {
    name: String,
}

const SINGLES: &[Technique] = &[FullHouse, HiddenSingle, NakedSingle];
const LOCKED: &[Technique] = &[Pointing, Claiming];
const SUBSETS: &[Technique] =
    &[NakedPair, HiddenPair, NakedTriple, HiddenTriple, NakedQuad, HiddenQuad];
const COLOURING: &[Technique] = &[SimpleColouring, MultiColouring, ExtendedColouring];
const FORCING: &[Technique] = &[
    CellForcingChains,
    HouseForcingChains,
    DynamicForcingChains,
    PatternForcingChains,
    NestedForcingChains,
];

impl Ladder {
    /// The ladder of Sudoku Explainer 1.2.1, which a rating follows.
    pub fn se() -> Self {
        Self::from_iter(Technique::ALL.iter().copied().filter(|each| each.difficulty().is_some()))
    }

    /// Whether `technique` is on it.
    pub fn contains(self, technique: Technique) -> bool {
        self.0.contains(technique)
    }

    /// Its techniques, in the order in which they are tried.
    pub(crate) fn techniques(self) -> impl Iterator<Item = Technique> {
        self.0.into_iter()
    }

    /// Every name that a list may hold: the groups, then the techniques.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::named().map(|(name, _)| name)
    }

    fn of(groups: &[&[Technique]]) -> Self {
        groups.iter().copied().flatten().copied().collect()
    }

    fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let groups = [
            ("default", Self::default()),
            ("se", Self::se()),
            ("basics", Self::of(&[SINGLES, LOCKED, SUBSETS])),
            ("singles", Self::of(&[SINGLES])),
            ("locked-candidates", Self::of(&[LOCKED])),
            ("subsets", Self::of(&[SUBSETS])),
            ("fish", Self::of(&[&[XWing, Swordfish, Jellyfish]])),
            ("wings", Self::of(&[&[XyWing, XyzWing]])),
            ("uniqueness", Self::of(&[&[UniqueRectangle, UniqueLoop, Bug]])),
            ("colouring", Self::of(&[COLOURING])),
            ("chains", Self::of(&[&[XCycle, YCycle, XChain, MixedCycle, MixedChain]])),
            ("forcing-chains", Self::of(&[FORCING])),
        ];
        let alone = Technique::ALL.iter().filter(|&&technique| technique != Contradiction);
        groups.into_iter().chain(alone.map(|&each| (each.name(), Self(Set::of(each)))))
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self::of(&[SINGLES, LOCKED, SUBSETS, COLOURING, FORCING])
    }
}

impl FromIterator<Technique> for Ladder {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().collect())
    }
}

impl FromStr for Ladder {
    type Err = LadderError;

    fn from_str(list: &str) -> Result<Self, LadderError> {
        list.split(',').map(str::trim).try_fold(Self(Set::EMPTY), |ladder, name| {
            let spelt = name.to_lowercase().replace("coloring", "colouring");
            let found = Self::named().find(|&(known, _)| known == spelt);
            let (_, more) = found.ok_or_else(|| LadderError { name: name.to_owned() })?;
            Ok(Self(ladder.0 | more.0))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_joins_groups_and_techniques_in_any_order() {
        let ladder: Ladder = "X-Wing, multi-coloring,singles".parse().unwrap();
        let expected = [FullHouse, HiddenSingle, NakedSingle, XWing, MultiColouring];
        assert_eq!(Vec::from_iter(ladder.techniques()), expected);
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let message = "basics,guess".parse::<Ladder>().unwrap_err().to_string();
        assert!(message.starts_with("there is no technique \"guess\"; choose from default, se, "));
        assert!("".parse::<Ladder>().is_err());
    }
}
