//! The table of techniques: their names, their places on the scale and their finders.

use std::fmt;

use super::{Difficulty, Family, Finder, Weave};

macro_rules! techniques {
    ($($variant:ident = $number:literal, $name:literal, $title:literal, $tenths:expr, $finder:expr;)*) => {
        /// A kind of logical step. It prints as its [`name`](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ": `", $name, "`.")] $variant = $number,)*
        }

        impl Technique {
            /// Every technique, simplest first.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in `--techniques` and in JSON, such as `x-wing`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its name as a heading, such as `X-Wing`.
            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// The lowest difficulty of its steps, if the scale has it.
            pub(crate) fn difficulty(self) -> Option<Difficulty> {
                let tenths: Option<u16> = match self { $(Self::$variant => $tenths,)* };
                tenths.map(Difficulty::from_tenths)
            }

            /// The search that finds its steps.
            pub(crate) fn finder(self) -> Finder {
                use Family::*;
                use Finder::*;
                use Weave::*;
                match self { $(Self::$variant => $finder,)* }
            }
        }
    };
}

// Each row has the variant, its number, its name, its title, its difficulty in tenths and its finder.
// The rows run from the simplest up. A new technique goes in the row where it should be tried, and
// takes the next free number: a caller can see the numbers with `as`, so they never change. The
// easiest techniques of variants follow the singles, so that an explanation does no needless sums.
techniques! {
    Contradiction = 0, "contradiction", "Contradiction", None, Contradiction;
    FullHouse = 1, "full-house", "Full house", Some(10), FullHouse;
    HiddenSingle = 2, "hidden-single", "Hidden single", Some(12), HiddenSingle;
    DirectPointing = 3, "direct-pointing", "Direct pointing", Some(17), Direct(Pointing);
    DirectClaiming = 4, "direct-claiming", "Direct claiming", Some(19), Direct(Claiming);
    DirectHiddenPair = 5, "direct-hidden-pair", "Direct hidden pair", Some(20), Direct(Hidden(2));
    NakedSingle = 6, "naked-single", "Naked single", Some(23), NakedSingle;
    Remainder = 62, "remainder", "Remainder", Some(15), Rules(Self::Remainder);
    SoleCombination = 65, "sole-combination", "Sole combination", Some(15), Rules(Self::SoleCombination);
    InnieOutie = 66, "innie-outie", "Innie or outie", Some(15), Rules(Self::InnieOutie);
    Bounds = 63, "bounds", "Bounds", Some(16), Rules(Self::Bounds);
    Partners = 64, "partners", "Partners", Some(16), Rules(Self::Partners);
    Combinations = 67, "combinations", "Combinations", Some(21), Rules(Self::Combinations);
    DirectHiddenTriple = 7, "direct-hidden-triple", "Direct hidden triple", Some(25), Direct(Hidden(3));
    Pointing = 8, "pointing", "Pointing", Some(26), Subsets(Pointing);
    Claiming = 9, "claiming", "Claiming", Some(28), Subsets(Claiming);
    RequiredDigit = 68, "required-digit", "Required digit", Some(29), Rules(Self::RequiredDigit);
    NakedPair = 10, "naked-pair", "Naked pair", Some(30), Subsets(Naked(2));
    InniesOuties = 70, "innies-outies", "Innies and outies", Some(31), Rules(Self::InniesOuties);
    Leftovers = 71, "leftovers", "Law of leftovers", Some(31), Rules(Self::Leftovers);
    XWing = 11, "x-wing", "X-Wing", Some(32), Subsets(Fish(2));
    HiddenPair = 12, "hidden-pair", "Hidden pair", Some(34), Subsets(Hidden(2));
    Arrangements = 69, "arrangements", "Arrangements", Some(35), Rules(Self::Arrangements);
    NakedTriple = 13, "naked-triple", "Naked triple", Some(36), Subsets(Naked(3));
    Swordfish = 14, "swordfish", "Swordfish", Some(38), Subsets(Fish(3));
    HiddenTriple = 15, "hidden-triple", "Hidden triple", Some(40), Subsets(Hidden(3));
    BlockedCombination = 72, "blocked-combination", "Blocked combination", Some(41), Rules(Self::BlockedCombination);
    Skyscraper = 40, "skyscraper", "Skyscraper", None, Alternating(OneDigit);
    TwoStringKite = 41, "two-string-kite", "Two-string kite", None, Alternating(OneDigit);
    TurbotFish = 42, "turbot-fish", "Turbot fish", None, Alternating(OneDigit);
    EmptyRectangle = 43, "empty-rectangle", "Empty rectangle", None, Alternating(OneDigit);
    XyWing = 16, "xy-wing", "XY-Wing", Some(42), Wing(2);
    XyzWing = 17, "xyz-wing", "XYZ-Wing", Some(44), Wing(3);
    WWing = 44, "w-wing", "W-Wing", None, Alternating(TwoDigits);
    RemotePair = 45, "remote-pair", "Remote pair", None, Alternating(TwoDigits);
    UniqueRectangle = 18, "unique-rectangle", "Unique rectangle", Some(45), Loops;
    UniqueLoop = 19, "unique-loop", "Unique loop", Some(46), Loops;
    GeneralRectangle = 54, "general-rectangle", "General unique rectangle", None, Rectangles;
    HiddenRectangle = 55, "hidden-rectangle", "Hidden rectangle", None, Rectangles;
    AvoidableRectangle = 56, "avoidable-rectangle", "Avoidable rectangle", None, Rectangles;
    NakedQuad = 20, "naked-quad", "Naked quad", Some(50), Subsets(Naked(4));
    Jellyfish = 21, "jellyfish", "Jellyfish", Some(52), Subsets(Fish(4));
    HiddenQuad = 22, "hidden-quad", "Hidden quad", Some(54), Subsets(Hidden(4));
    ComplexInniesOuties = 73, "complex-innies-outies", "Complex innies and outies", Some(55), Rules(Self::ComplexInniesOuties);
    Bug = 23, "bug", "Bivalue universal grave", Some(56), Bug;
    FinnedXWing = 57, "finned-x-wing", "Finned X-Wing", None, FinnedFish;
    FinnedSwordfish = 58, "finned-swordfish", "Finned Swordfish", None, FinnedFish;
    FinnedJellyfish = 59, "finned-jellyfish", "Finned Jellyfish", None, FinnedFish;
    SueDeCoq = 60, "sue-de-coq", "Sue de Coq", None, SueDeCoq;
    XyChain = 46, "xy-chain", "XY-Chain", None, Alternating(Cells);
    AlignedPairExclusion = 24, "aligned-pair-exclusion", "Aligned pair exclusion", Some(62), Exclusion(2);
    SimpleColouring = 25, "simple-colouring", "Simple colouring", None, Colouring;
    MultiColouring = 26, "multi-colouring", "Multi-colouring", None, Colouring;
    ExtendedColouring = 27, "extended-colouring", "Extended colouring", None, Colouring;
    XCycle = 28, "x-cycle", "X-cycle", Some(65), Chains;
    YCycle = 29, "y-cycle", "Y-cycle", Some(65), Chains;
    XChain = 30, "x-chain", "X-chain", Some(66), Chains;
    MixedCycle = 31, "mixed-cycle", "Mixed cycle", Some(70), Chains;
    MixedChain = 32, "mixed-chain", "Mixed chain", Some(70), Chains;
    Aic = 47, "aic", "Alternating inference chain", None, Alternating(Groups);
    GroupedAic = 48, "grouped-aic", "Grouped AIC", None, Alternating(Groups);
    AlsXz = 49, "als-xz", "ALS-XZ", None, Alternating(Sets);
    AlsXyWing = 50, "als-xy-wing", "ALS-XY-Wing", None, Alternating(Sets);
    AlsChain = 51, "als-chain", "ALS chain", None, Alternating(Sets);
    FrankenFish = 61, "franken-fish", "Franken fish", None, FrankenFish;
    DeathBlossom = 52, "death-blossom", "Death blossom", None, Alternating(Everything);
    AlsAic = 53, "als-aic", "AIC with almost-locked sets", None, Alternating(Everything);
    AlignedTripleExclusion = 33, "aligned-triple-exclusion", "Aligned triple exclusion", Some(75), Exclusion(3);
    Nishio = 34, "nishio", "Nishio", Some(75), Forcing;
    CellForcingChains = 35, "cell-forcing-chains", "Cell forcing chains", Some(80), Forcing;
    HouseForcingChains = 36, "house-forcing-chains", "House forcing chains", Some(80), Forcing;
    DynamicForcingChains = 37, "dynamic-forcing-chains", "Dynamic forcing chains", Some(85), Forcing;
    PatternForcingChains = 38, "pattern-forcing-chains", "Forcing chains with patterns", Some(90), Forcing;
    NestedForcingChains = 39, "nested-forcing-chains", "Nested forcing chains", Some(95), Forcing;
}

impl Technique {
    /// How many techniques of plain sudoku are simpler.
    pub(crate) fn place(self) -> usize {
        Self::ALL.iter().take_while(|&&other| other != self).filter(|it| !it.needs_rules()).count()
    }

    /// Whether it places a digit that has no rival in some cell or house.
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// Whether it is a single, locked candidates or a subset. Any other step is *advanced*.
    pub(crate) fn is_basic(self) -> bool {
        let is_fish = |family| matches!(family, Family::Fish(_));
        self.is_single() || matches!(self.finder(), Finder::Subsets(family) if !is_fish(family))
    }

    /// Whether its steps are argued by links between sets of candidates.
    pub(crate) fn is_alternating(self) -> bool {
        matches!(self.finder(), Finder::Alternating(_))
    }

    /// Whether only a puzzle with rules can have its steps.
    pub(crate) fn needs_rules(self) -> bool {
        matches!(self.finder(), Finder::Rules(_))
    }

    /// Whether it is sound only for a puzzle with one solution.
    pub(crate) fn assumes_uniqueness(self) -> bool {
        matches!(self.finder(), Finder::Loops | Finder::Rectangles | Finder::Bug)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
