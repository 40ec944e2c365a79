//! Which techniques may be used.

use std::fmt;
use std::str::FromStr;

use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Difficulty, Finder};
use crate::puzzle::Puzzle;

/// The techniques that an explanation may use. They are always tried from the simplest up.
///
/// It parses from a list of techniques and groups, such as `basics,x-wing`. The default is the
/// basics, the three kinds of colouring and forcing chains. On a puzzle with rules, a ladder that
/// has all of `default` or of `se` also uses the group `rules`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ladder {
    /// The techniques in the order in which they are tried, and then nothing.
    list: [Option<Technique>; Technique::ALL.len()],
}

/// What a run of steps is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The hardest step is the puzzle's rating. So equivalent puzzles must be searched alike, and
    /// no search may be cut short.
    Rate,
    /// Any sound steps will do, and a search that takes too long gives up.
    Explain,
}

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
const RECTANGLES: &[Technique] =
    &[UniqueRectangle, GeneralRectangle, HiddenRectangle, AvoidableRectangle];
const COLOURING: &[Technique] = &[SimpleColouring, MultiColouring, ExtendedColouring];
const FORCING: &[Technique] = &[
    CellForcingChains,
    HouseForcingChains,
    DynamicForcingChains,
    PatternForcingChains,
    NestedForcingChains,
];

/// The rating's ladder. It never changes, since a rating must mean the same in every release.
const SUDOKU_EXPLAINER: &[Technique] = &[
    FullHouse,
    HiddenSingle,
    DirectPointing,
    DirectClaiming,
    DirectHiddenPair,
    NakedSingle,
    DirectHiddenTriple,
    Pointing,
    Claiming,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    XyWing,
    XyzWing,
    UniqueRectangle,
    UniqueLoop,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    Bug,
    AlignedPairExclusion,
    XCycle,
    YCycle,
    XChain,
    MixedCycle,
    MixedChain,
    AlignedTripleExclusion,
    Nishio,
    CellForcingChains,
    HouseForcingChains,
    DynamicForcingChains,
    PatternForcingChains,
    NestedForcingChains,
];

impl Ladder {
    /// The ladder of Sudoku Explainer 1.2.1, which a rating follows.
    pub fn se() -> Self {
        Self::in_order(SUDOKU_EXPLAINER.iter().copied())
    }

    /// Every technique of plain sudoku, but for the direct ones. Each of those is two others in one step.
    pub fn all() -> Self {
        let is_direct = |each: Technique| matches!(each.finder(), Finder::Direct(_));
        Self::of(&[Technique::ALL])
            .only(|each| each != Contradiction && !is_direct(each) && !each.needs_rules())
    }

    /// The ladder that it stands for on `puzzle`. That of a rating runs in the order of the scale.
    pub(crate) fn for_puzzle(self, puzzle: &Puzzle) -> Self {
        let has_all_of = |other: Self| other.techniques().all(|each| self.contains(each));
        if puzzle.is_classic() || !has_all_of(Self::default()) && !has_all_of(Self::se()) {
            return self;
        }
        let whole = Self::from_iter(self.techniques().chain(Self::rules().techniques()));
        let mut techniques = Vec::from_iter(whole.techniques());
        if self.purpose() == Purpose::Rate {
            techniques.sort_by_key(|each| each.difficulty());
        }
        Self::in_order(techniques)
    }

    /// The techniques of variants.
    fn rules() -> Self {
        Self::of(&[Technique::ALL]).only(Technique::needs_rules)
    }

    /// Whether `technique` is on it.
    pub fn contains(self, technique: Technique) -> bool {
        self.list.contains(&Some(technique))
    }

    /// Its techniques, in the order in which they are tried.
    pub(crate) fn techniques(self) -> impl Iterator<Item = Technique> {
        self.list.into_iter().map_while(|technique| technique)
    }

    /// What a user who chooses this ladder asks for. The group `se`, however it is spelt, names the
    /// steps of a rating. With a technique more or fewer the steps can differ, and so rate nothing.
    pub(crate) fn purpose(self) -> Purpose {
        if self.only(|each| !each.needs_rules()) == Self::se() {
            Purpose::Rate
        } else {
            Purpose::Explain
        }
    }

    /// The same ladder, less the techniques whose every step is harder than `ceiling`.
    pub(crate) fn up_to(self, ceiling: Difficulty) -> Self {
        self.only(|each| each.difficulty() <= Some(ceiling))
    }

    /// Those of its techniques that pass `test`.
    pub(crate) fn only(self, test: impl Fn(Technique) -> bool) -> Self {
        Self::in_order(self.techniques().filter(|&each| test(each)))
    }

    /// The ladder that tries `techniques` in the order given. None may be repeated.
    fn in_order(techniques: impl IntoIterator<Item = Technique>) -> Self {
        let mut list = [None; Technique::ALL.len()];
        for (slot, technique) in list.iter_mut().zip(techniques) {
            *slot = Some(technique);
        }
        Self { list }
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
            ("all", Self::all()),
            ("basics", Self::all().only(Technique::is_basic)),
            ("singles", Self::of(&[SINGLES])),
            ("locked-candidates", Self::of(&[LOCKED])),
            ("subsets", Self::of(&[SUBSETS])),
            ("fish", Self::of(&[&[XWing, Swordfish, Jellyfish]])),
            ("wings", Self::of(&[&[XyWing, XyzWing]])),
            ("uniqueness", Self::of(&[&[UniqueRectangle, UniqueLoop, Bug]])),
            ("rectangles", Self::of(&[RECTANGLES])),
            ("colouring", Self::of(&[COLOURING])),
            ("chains", Self::of(&[&[XCycle, YCycle, XChain, MixedCycle, MixedChain]])),
            ("aics", Self::all().only(|each| each.is_alternating() && each != DeathBlossom)),
            ("forcing-chains", Self::of(&[FORCING])),
            ("rules", Self::rules()),
        ];
        let alone = Technique::ALL.iter().filter(|&&technique| technique != Contradiction);
        groups.into_iter().chain(alone.map(|&each| (each.name(), Self::in_order([each]))))
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self::of(&[SINGLES, LOCKED, SUBSETS, COLOURING, FORCING])
    }
}

impl fmt::Debug for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ladder").field(&Vec::from_iter(self.techniques())).finish()
    }
}

impl FromIterator<Technique> for Ladder {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        let chosen = Vec::from_iter(techniques);
        Self::in_order(Technique::ALL.iter().copied().filter(|each| chosen.contains(each)))
    }
}

impl FromStr for Ladder {
    type Err = LadderError;

    fn from_str(list: &str) -> Result<Self, LadderError> {
        let mut chosen = Vec::new();
        for name in list.split(',').map(str::trim) {
            let spelt = name.to_lowercase().replace("coloring", "colouring");
            let found = Self::named().find(|&(known, _)| known == spelt);
            let (_, more) = found.ok_or_else(|| LadderError { name: name.to_owned() })?;
            chosen.extend(more.techniques());
        }
        Ok(chosen.into_iter().collect())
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
    fn only_the_whole_ladder_of_the_scale_asks_for_a_rating() {
        let purpose = |list: &str| list.parse::<Ladder>().unwrap().purpose();
        assert_eq!(["se", "x-wing,se"].map(purpose), [Purpose::Rate; 2]);
        assert_eq!(["se,simple-colouring", "default"].map(purpose), [Purpose::Explain; 2]);
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let message = "basics,guess".parse::<Ladder>().unwrap_err().to_string();
        assert!(message.starts_with("there is no technique \"guess\"; choose from default, se, "));
        assert!("".parse::<Ladder>().is_err());
    }
}
