//! The table of techniques: their names, their places on the scale and their finders.

use std::fmt;

use super::{Difficulty, Family, Finder, LinkKinds};

macro_rules! techniques {
    ($($variant:ident, $name:literal, $title:literal, $tenths:expr, $finder:expr;)*) => {
        /// A kind of logical step. It prints as its [`name`](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ": `", $name, "`.")] $variant,)*
        }

        impl Technique {
            /// Every technique, simplest first.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The technique's name in `--techniques` and in JSON, such as `x-wing`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The technique's name as a heading, such as `X-Wing`.
            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// The lowest difficulty of its steps, if the scale has it.
            #[inline]
            pub(crate) fn difficulty(self) -> Option<Difficulty> {
                let tenths: Option<u16> = match self { $(Self::$variant => $tenths,)* };
                tenths.map(Difficulty::from_tenths)
            }

            /// The search that finds its steps.
            #[inline]
            pub(crate) fn finder(self) -> Finder {
                use Family::*;
                use Finder::*;
                use LinkKinds::*;
                match self { $(Self::$variant => $finder,)* }
            }
        }
    };
}

// Each row has the variant, its name, its title, its difficulty in tenths and its finder. The rows
// run from the simplest up, so a new technique goes in the row where it should be tried. The easiest
// techniques of variants follow the singles, so that an explanation does no needless sums.
techniques! {
    Contradiction, "contradiction", "Contradiction", None, Contradiction;
    FullHouse, "full-house", "Full house", Some(10), FullHouse;
    HiddenSingle, "hidden-single", "Hidden single", Some(12), HiddenSingle;
    DirectPointing, "direct-pointing", "Direct pointing", Some(17), Direct(Pointing);
    DirectClaiming, "direct-claiming", "Direct claiming", Some(19), Direct(Claiming);
    DirectHiddenPair, "direct-hidden-pair", "Direct hidden pair", Some(20), Direct(Hidden(2));
    NakedSingle, "naked-single", "Naked single", Some(23), NakedSingle;
    Remainder, "remainder", "Remainder", Some(15), Rules(Self::Remainder);
    SoleCombination, "sole-combination", "Sole combination", Some(15), Rules(Self::SoleCombination);
    InnieOutie, "innie-outie", "Innie or outie", Some(15), Rules(Self::InnieOutie);
    Bounds, "bounds", "Bounds", Some(16), Rules(Self::Bounds);
    Partners, "partners", "Partners", Some(16), Rules(Self::Partners);
    Combinations, "combinations", "Combinations", Some(21), Rules(Self::Combinations);
    DirectHiddenTriple, "direct-hidden-triple", "Direct hidden triple", Some(25), Direct(Hidden(3));
    Pointing, "pointing", "Pointing", Some(26), Subsets(Pointing);
    Claiming, "claiming", "Claiming", Some(28), Subsets(Claiming);
    SoleClass, "sole-class", "Sole class", Some(28), Rules(Self::SoleClass);
    RequiredDigit, "required-digit", "Required digit", Some(29), Rules(Self::RequiredDigit);
    NakedPair, "naked-pair", "Naked pair", Some(30), Subsets(Naked(2));
    InniesOuties, "innies-outies", "Innies and outies", Some(31), Rules(Self::InniesOuties);
    Leftovers, "leftovers", "Law of leftovers", Some(31), Rules(Self::Leftovers);
    XWing, "x-wing", "X-Wing", Some(32), Subsets(Fish(2));
    SumParity, "sum-parity", "Parity of a sum", Some(33), Rules(Self::SumParity);
    HiddenPair, "hidden-pair", "Hidden pair", Some(34), Subsets(Hidden(2));
    Arrangements, "arrangements", "Arrangements", Some(35), Rules(Self::Arrangements);
    NakedTriple, "naked-triple", "Naked triple", Some(36), Subsets(Naked(3));
    Swordfish, "swordfish", "Swordfish", Some(38), Subsets(Fish(3));
    HiddenTriple, "hidden-triple", "Hidden triple", Some(40), Subsets(Hidden(3));
    BlockedCombination, "blocked-combination", "Blocked combination", Some(41), Rules(Self::BlockedCombination);
    Skyscraper, "skyscraper", "Skyscraper", None, Alternating(OneDigit);
    TwoStringKite, "two-string-kite", "Two-string kite", None, Alternating(OneDigit);
    TurbotFish, "turbot-fish", "Turbot fish", None, Alternating(OneDigit);
    EmptyRectangle, "empty-rectangle", "Empty rectangle", None, Alternating(OneDigit);
    XyWing, "xy-wing", "XY-Wing", Some(42), Wing(2);
    ClassCount, "class-count", "Class count", Some(43), Rules(Self::ClassCount);
    XyzWing, "xyz-wing", "XYZ-Wing", Some(44), Wing(3);
    Totals, "totals", "Totals", Some(44), Rules(Self::Totals);
    WWing, "w-wing", "W-Wing", None, Alternating(TwoDigits);
    RemotePair, "remote-pair", "Remote pair", None, Alternating(TwoDigits);
    SameDigit, "same-digit", "Same digit", Some(45), Rules(Self::SameDigit);
    UniqueRectangle, "unique-rectangle", "Unique rectangle", Some(45), Loops;
    UniqueLoop, "unique-loop", "Unique loop", Some(46), Loops;
    ClassColouring, "class-colouring", "Class colouring", Some(46), Rules(Self::ClassColouring);
    GeneralRectangle, "general-rectangle", "General unique rectangle", None, Rectangles;
    HiddenRectangle, "hidden-rectangle", "Hidden rectangle", None, Rectangles;
    AvoidableRectangle, "avoidable-rectangle", "Avoidable rectangle", None, Rectangles;
    NakedQuad, "naked-quad", "Naked quad", Some(50), Subsets(Naked(4));
    Jellyfish, "jellyfish", "Jellyfish", Some(52), Subsets(Fish(4));
    HiddenQuad, "hidden-quad", "Hidden quad", Some(54), Subsets(Hidden(4));
    ComplexInniesOuties, "complex-innies-outies", "Complex innies and outies", Some(55), Rules(Self::ComplexInniesOuties);
    Bug, "bug", "Bivalue universal grave", Some(56), Bug;
    SetEquivalence, "set-equivalence", "Set equivalence", Some(57), Rules(Self::SetEquivalence);
    Symmetry, "symmetry", "Gurth's symmetry", None, Symmetry;
    FinnedXWing, "finned-x-wing", "Finned X-Wing", None, FinnedFish;
    FinnedSwordfish, "finned-swordfish", "Finned Swordfish", None, FinnedFish;
    FinnedJellyfish, "finned-jellyfish", "Finned Jellyfish", None, FinnedFish;
    SueDeCoq, "sue-de-coq", "Sue de Coq", None, SueDeCoq;
    XyChain, "xy-chain", "XY-Chain", None, Alternating(Cells);
    AlignedPairExclusion, "aligned-pair-exclusion", "Aligned pair exclusion", Some(62), Exclusion(2);
    SimpleColouring, "simple-colouring", "Simple colouring", None, Colouring;
    MultiColouring, "multi-colouring", "Multi-colouring", None, Colouring;
    ExtendedColouring, "extended-colouring", "Extended colouring", None, Colouring;
    XCycle, "x-cycle", "X-cycle", Some(65), Chains;
    YCycle, "y-cycle", "Y-cycle", Some(65), Chains;
    XChain, "x-chain", "X-chain", Some(66), Chains;
    Letters, "lettering", "Lettering", Some(68), Rules(Self::Letters);
    MixedCycle, "mixed-cycle", "Mixed cycle", Some(70), Chains;
    MixedChain, "mixed-chain", "Mixed chain", Some(70), Chains;
    Aic, "aic", "Alternating inference chain", None, Alternating(Groups);
    GroupedAic, "grouped-aic", "Grouped AIC", None, Alternating(Groups);
    AlsXz, "als-xz", "ALS-XZ", None, Alternating(Sets);
    AlsXyWing, "als-xy-wing", "ALS-XY-Wing", None, Alternating(Sets);
    AlsChain, "als-chain", "ALS chain", None, Alternating(Sets);
    FrankenFish, "franken-fish", "Franken fish", None, FrankenFish;
    DeathBlossom, "death-blossom", "Death blossom", None, Alternating(Everything);
    AlsAic, "als-aic", "AIC with almost-locked sets", None, Alternating(Everything);
    AlignedTripleExclusion, "aligned-triple-exclusion", "Aligned triple exclusion", Some(75), Exclusion(3);
    SkLoop, "sk-loop", "SK loop", None, LockedSets;
    Msls, "msls", "Multi-sector locked set", None, LockedSets;
    Tridagon, "tridagon", "Tridagon", None, Tridagon;
    TridagonChains, "tridagon-chains", "Tridagon with chains", None, Tridagon;
    JuniorExocet, "junior-exocet", "Junior exocet", None, Exocet;
    CaseSplit, "case-split", "Case split", Some(60), Split;
    Nishio, "nishio", "Nishio", Some(75), Forcing;
    CellForcingChains, "cell-forcing-chains", "Cell forcing chains", Some(80), Forcing;
    HouseForcingChains, "house-forcing-chains", "House forcing chains", Some(80), Forcing;
    DynamicForcingChains, "dynamic-forcing-chains", "Dynamic forcing chains", Some(85), Forcing;
    PatternForcingChains, "pattern-forcing-chains", "Forcing chains with patterns", Some(90), Forcing;
    NestedForcingChains, "nested-forcing-chains", "Nested forcing chains", Some(95), Forcing;
}

impl Technique {
    /// The row of the technique in the table.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// How many techniques of plain sudoku are simpler.
    pub(crate) fn place(self) -> usize {
        Self::ALL[..self.index()].iter().filter(|it| !it.needs_rules()).count()
    }

    /// Whether the technique places a digit that has no rival in some cell or house.
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// Whether the technique is a single, locked candidates or a subset. Any other step is *advanced*.
    pub(crate) fn is_basic(self) -> bool {
        let is_fish = |family| matches!(family, Family::Fish(_));
        self.is_single() || matches!(self.finder(), Finder::Subsets(family) if !is_fish(family))
    }

    /// Whether it is advanced, and more than the routine work that each clue of a variant asks for.
    pub(crate) fn is_notable(self) -> bool {
        !self.is_basic() && (self == Self::SoleClass || self.index() > Self::NakedPair.index())
    }

    /// Whether its steps are argued by links between sets of candidates.
    pub(crate) fn is_alternating(self) -> bool {
        matches!(self.finder(), Finder::Alternating(_))
    }

    /// Whether only a puzzle with rules can have its steps.
    pub(crate) fn needs_rules(self) -> bool {
        matches!(self.finder(), Finder::Split | Finder::Rules(_))
    }

    /// Whether the technique is sound only for a puzzle with one solution.
    pub(crate) fn assumes_uniqueness(self) -> bool {
        matches!(self.finder(), Finder::Loops | Finder::Rectangles | Finder::Bug | Finder::Symmetry)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
