//! The form of each technique: what a step must look like to go under its name.
//!
//! A form says nothing of whether the step follows. A form is the widest that its finder can give, so
//! a step may also fit a more general technique, as an X-chain fits a mixed chain.

use super::demand::Demand::{self, *};
use super::outline::{ArgumentStyle, Depth};
use super::rating::Scoring::{self, *};
use crate::base::limits::{
    LETTERING_SIGHTINGS, RECTANGLE_SUBSET, SAME_DIGIT_SIGHTINGS, TRIDAGON_SINGLES,
};
use crate::logic::step::{Finder, Technique};

/// A technique's demands on a step, and how its rating comes about.
pub(super) fn of(technique: Technique) -> (&'static [Demand], Scoring) {
    use Technique as T;
    const CHAIN: Demand = Argued(ArgumentStyle::Chain);
    const CYCLE: Demand = Argued(ArgumentStyle::Cycle);
    const AIC: Demand = Argued(ArgumentStyle::Alternating);
    const TREE: Demand = Argued(ArgumentStyle::Tree(Depth::Singles));
    const PATTERN_TREE: Demand = Argued(ArgumentStyle::Tree(Depth::Patterns));
    const NESTED_TREE: Demand = Argued(ArgumentStyle::Tree(Depth::Nested));
    // One row for each technique reads better than what rustfmt makes of them.
    #[rustfmt::skip]
    let form: (&[Demand], _) = match technique {
        T::Contradiction => (&[ConcludesNothing], Fixed),
        T::FullHouse => (&[Premises(1), PlacesOne, FillsHouse], Fixed),
        T::HiddenSingle => (&[Premises(1), OfHouses, PlacesOne], ByHouse),
        T::NakedSingle => (&[Premises(1), OfCells, PlacesOne], Fixed),
        T::Pointing => (&[Premises(1), OfBlocks, Eliminates], Fixed),
        T::Claiming => (&[Premises(1), OfLines, Eliminates], Fixed),
        T::DirectPointing => (&[Premises(2), OfBlocks, Digits(1), PlacesOne], Fixed),
        T::DirectClaiming => (&[Premises(2), OfLines, Digits(1), PlacesOne], Fixed),
        T::DirectHiddenPair => (&[Premises(3), OfHouses, InOneHouse(2), PlacesOne], Fixed),
        T::DirectHiddenTriple => (&[Premises(4), OfHouses, InOneHouse(3), PlacesOne], Fixed),
        T::NakedPair => (&[Premises(2), OfCells, InOneHouse(2), Digits(2), Eliminates], Fixed),
        T::NakedTriple => (&[Premises(3), OfCells, InOneHouse(3), Digits(3), Eliminates], Fixed),
        T::NakedQuad => (&[Premises(4), OfCells, InOneHouse(4), Digits(4), Eliminates], Fixed),
        T::HiddenPair => (&[Premises(2), OfHouses, InOneHouse(2), Cells(2), Eliminates], Fixed),
        T::HiddenTriple => (&[Premises(3), OfHouses, InOneHouse(3), Cells(3), Eliminates], Fixed),
        T::HiddenQuad => (&[Premises(4), OfHouses, InOneHouse(4), Cells(4), Eliminates], Fixed),
        T::XWing => (&[Premises(2), Digits(1), Fish, Eliminates], Fixed),
        T::Swordfish => (&[Premises(3), Digits(1), Fish, Eliminates], Fixed),
        T::Jellyfish => (&[Premises(4), Digits(1), Fish, Eliminates], Fixed),
        T::XyWing => (&[Premises(3), OfCells, Digits(3), Pivot(2), EliminatesOneDigit], Fixed),
        T::XyzWing => (&[Premises(3), OfCells, Digits(3), Pivot(3), EliminatesOneDigit], Fixed),
        T::UniqueRectangle => (&[Rectangle, BesidePattern(4), Eliminates], ByRing),
        T::UniqueLoop => (&[Loop, BesidePattern(4), Eliminates], ByRing),
        T::GeneralRectangle => (&[OpenCorners, BesidePattern(RECTANGLE_SUBSET), Eliminates], Fixed),
        T::HiddenRectangle => (&[OpenCorners, Premises(3), ConcludesOne, Eliminates], Fixed),
        T::AvoidableRectangle => (&[FilledCorner, OfCells, BesidePattern(0), Eliminates], Fixed),
        T::FinnedXWing => (&[Premises(2), Digits(1), FinnedFish, EliminatesOneDigit], Fixed),
        T::FinnedSwordfish => (&[Premises(3), Digits(1), FinnedFish, EliminatesOneDigit], Fixed),
        T::FinnedJellyfish => (&[Premises(4), Digits(1), FinnedFish, EliminatesOneDigit], Fixed),
        T::FrankenFish => (&[FishOfHouses, Digits(1), EliminatesOneDigit], Fixed),
        T::JuniorExocet => (&[BaseAndCrossLines, Eliminates], Fixed),
        T::SueDeCoq => (&[OfCells, InCrossingHouses, Eliminates], Fixed),
        T::SkLoop => (&[OfCells, Eliminates, InLoop], Fixed),
        T::Msls => (&[OfCells, Eliminates], Fixed),
        T::Bug => (&[Grave, BesidePattern(1), Eliminates], UpTo(6)),
        T::Symmetry => (&[Symmetric, Premises(0), NoPattern, Eliminates], Fixed),
        T::AlignedPairExclusion => (&[OfCells, Eliminates, Aligned(2)], Fixed),
        T::AlignedTripleExclusion => (&[OfCells, Eliminates, Aligned(3)], Fixed),
        T::SimpleColouring => (&[StrongLinks, OfHouses, Digits(1), CHAIN], Fixed),
        T::MultiColouring => (&[StrongLinks, OfHouses, CHAIN], Fixed),
        T::ExtendedColouring => (&[StrongLinks, CHAIN], Fixed),
        T::XCycle => (&[StrongLinks, OfHouses, Digits(1), Eliminates, CYCLE], ByLength),
        T::YCycle => (&[StrongLinks, OfCells, Eliminates, CYCLE], ByLength),
        T::MixedCycle => (&[StrongLinks, Eliminates, CYCLE], ByLength),
        T::XChain => (&[ConcludesOne, StrongLinks, OfHouses, Digits(1), CHAIN], ByLength),
        T::MixedChain => (&[ConcludesOne, StrongLinks, CHAIN], ByLength),
        T::Skyscraper => (&[Premises(2), StrongLinks, OfLines, KindsOfHouse(1), Digits(1), Eliminates, AIC], Fixed),
        T::TwoStringKite => (&[Premises(2), StrongLinks, OfLines, KindsOfHouse(2), Digits(1), Eliminates, AIC], Fixed),
        T::TurbotFish => (&[Premises(2), StrongLinks, OfHouses, Digits(1), Eliminates, AIC], Fixed),
        T::EmptyRectangle => (&[Premises(2), OfHouses, KindsOfHouse(2), Digits(1), Eliminates, AIC], Fixed),
        T::WWing => (&[Premises(3), StrongLinks, KindsOfHouse(1), Digits(2), Eliminates, AIC], Fixed),
        T::RemotePair => (&[StrongLinks, OfCells, Digits(2), Eliminates, AIC], Fixed),
        T::XyChain => (&[StrongLinks, OfCells, Eliminates, AIC], Fixed),
        T::Aic => (&[StrongLinks, Eliminates, AIC], Fixed),
        T::GroupedAic => (&[NarrowCells, Eliminates, AIC], Fixed),
        T::AlsXz => (&[OfCells, Eliminates, AIC, Length(2)], Fixed),
        T::AlsXyWing => (&[OfCells, Eliminates, AIC, Length(3)], Fixed),
        T::AlsChain => (&[OfCells, Eliminates, AIC], Fixed),
        T::DeathBlossom => (&[OfCells, Eliminates, Argued(ArgumentStyle::Blossom)], Fixed),
        T::AlsAic => (&[Eliminates, AIC], Fixed),
        T::Tridagon => (&[Premises(12), Tridagon, Eliminates, Unargued], Fixed),
        T::TridagonChains => (&[MostPremises(12 + TRIDAGON_SINGLES), Tridagon, ConcludesOne, TREE], Fixed),
        T::CaseSplit => (&[PATTERN_TREE, FewShortCases], ByInferences),
        T::Nishio => (&[ConcludesOne, FollowsOneDigit, RulesAsLinks, TREE], ByLength),
        T::CellForcingChains => (&[ConcludesOne, SplitsCell, RulesAsLinks, TREE], ByLength),
        T::HouseForcingChains => (&[ConcludesOne, SplitsHouse, RulesAsLinks, TREE], ByLength),
        T::DynamicForcingChains => (&[ConcludesOne, TREE], ByLength),
        T::PatternForcingChains => (&[ConcludesOne, PATTERN_TREE], ByLength),
        T::NestedForcingChains => (&[ConcludesOne, NESTED_TREE], ByNesting),
        T::Remainder => (&[OneRule, NoBalance, OfCells, InOwnCells, Premises(1), PlacesOne, FillsSum], Fixed),
        T::Bounds => (&[OneRule, NoBalance, OfCells, InOwnCells, Eliminates, FillsSumOrOrder, TrimsEnds], Fixed),
        T::Partners => (&[OneRule, NoBalance, OfCells, InOwnCells, Eliminates, OfPairs], Fixed),
        T::SoleCombination => (&[OneRule, NoBalance, OfCells, Eliminates, FillsSumOrRun, LeavesOneCombination], Fixed),
        T::Combinations => (&[OneRule, NoBalance, OfCells, InOwnCells, FillsSumOrRun], Fixed),
        T::Arrangements => (&[OneRule, NoBalance, OfCells, InOwnCells], Fixed),
        T::RequiredDigit => (&[OneRule, NoBalance, OfCells, RequiresDigits], Fixed),
        T::InnieOutie => (&[OneBalance, OfCells, Premises(1), PlacesOne, BalancedHouses(3)], Fixed),
        T::InniesOuties => (&[OneBalance, OfCells, MostPremises(4)], Fixed),
        T::ComplexInniesOuties => (&[OneBalance, OfCells, FewestPremises(5)], Fixed),
        T::Leftovers => (&[NoRule, NoBalance, OfHouses, ComparesLeftovers], Fixed),
        T::SoleClass => (&[NoBalance, Eliminates, InOwnCells, FewestPremises(3), SplitsDigits], Fixed),
        T::ClassCount => (&[NoBalance, OfCells, Eliminates, CountsInHouse], Fixed),
        T::ClassColouring => (&[NoBalance, Eliminates, SplitsDigits], Fixed),
        T::SetEquivalence => (&[OneBalance, OfCells, ComparesCollections], Fixed),
        T::SameDigit => (&[RulesAsLinks, Eliminates, InOwnCells, FollowsCells(SAME_DIGIT_SIGHTINGS)], Fixed),
        T::Letters => (&[RulesAsLinks, Eliminates, InOwnCells, FollowsCells(LETTERING_SIGHTINGS)], Fixed),
        T::SumParity => (&[SomeRule, OfCells, Eliminates, ByParity], Fixed),
        T::Totals => (&[SomeRule, OneBalance, OfCells, Eliminates, ByTotals], Fixed),
        T::BlockedCombination => (&[SomeRule, InOwnCells, FewestPremises(2), Blocked], Fixed),
    };
    form
}

/// What is asked of a technique along with most others.
pub(super) fn of_family(technique: Technique) -> impl Iterator<Item = Demand> {
    let by_finder = match technique.finder() {
        Finder::Contradiction | Finder::Split | Finder::Forcing => None,
        Finder::Rules(_) => Some(Unargued),
        _ if technique.is_single() => Some(NoRule),
        _ => Some(RulesAsLinks),
    };
    let no_pattern = (!technique.assumes_uniqueness()).then_some(NoPattern);
    let no_symmetry = (technique != Technique::Symmetry).then_some(NoSymmetry);
    [no_pattern, no_symmetry, by_finder].into_iter().flatten()
}
