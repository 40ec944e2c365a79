//! The techniques, with their names and their places on the scale.

use std::fmt;

use super::Difficulty;
use crate::sets::Member;

macro_rules! techniques {
    ($($variant:ident $name:literal $title:literal $tenths:literal,)*) => {
        /// A kind of logical step. It prints as its [`name`](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($title, ": `", $name, "`.")] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which a ladder tries them.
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
                let tenths = match self { $(Self::$variant => $tenths,)* };
                (tenths > 0).then_some(Difficulty::from_tenths(tenths))
            }
        }
    };
}

techniques! {
    Contradiction "contradiction" "Contradiction" 0,
    FullHouse "full-house" "Full house" 10,
    HiddenSingle "hidden-single" "Hidden single" 12,
    DirectPointing "direct-pointing" "Direct pointing" 17,
    DirectClaiming "direct-claiming" "Direct claiming" 19,
    DirectHiddenPair "direct-hidden-pair" "Direct hidden pair" 20,
    NakedSingle "naked-single" "Naked single" 23,
    DirectHiddenTriple "direct-hidden-triple" "Direct hidden triple" 25,
    Pointing "pointing" "Pointing" 26,
    Claiming "claiming" "Claiming" 28,
    NakedPair "naked-pair" "Naked pair" 30,
    XWing "x-wing" "X-Wing" 32,
    HiddenPair "hidden-pair" "Hidden pair" 34,
    NakedTriple "naked-triple" "Naked triple" 36,
    Swordfish "swordfish" "Swordfish" 38,
    HiddenTriple "hidden-triple" "Hidden triple" 40,
    XyWing "xy-wing" "XY-Wing" 42,
    XyzWing "xyz-wing" "XYZ-Wing" 44,
    UniqueRectangle "unique-rectangle" "Unique rectangle" 45,
    UniqueLoop "unique-loop" "Unique loop" 46,
    NakedQuad "naked-quad" "Naked quad" 50,
    Jellyfish "jellyfish" "Jellyfish" 52,
    HiddenQuad "hidden-quad" "Hidden quad" 54,
    Bug "bug" "Bivalue universal grave" 56,
    AlignedPairExclusion "aligned-pair-exclusion" "Aligned pair exclusion" 62,
    SimpleColouring "simple-colouring" "Simple colouring" 0,
    MultiColouring "multi-colouring" "Multi-colouring" 0,
    ExtendedColouring "extended-colouring" "Extended colouring" 0,
    XCycle "x-cycle" "X-cycle" 65,
    YCycle "y-cycle" "Y-cycle" 65,
    XChain "x-chain" "X-chain" 66,
    MixedCycle "mixed-cycle" "Mixed cycle" 70,
    MixedChain "mixed-chain" "Mixed chain" 70,
    AlignedTripleExclusion "aligned-triple-exclusion" "Aligned triple exclusion" 75,
    Nishio "nishio" "Nishio" 75,
    CellForcingChains "cell-forcing-chains" "Cell forcing chains" 80,
    HouseForcingChains "house-forcing-chains" "House forcing chains" 80,
    DynamicForcingChains "dynamic-forcing-chains" "Dynamic forcing chains" 85,
    PatternForcingChains "pattern-forcing-chains" "Forcing chains with patterns" 90,
    NestedForcingChains "nested-forcing-chains" "Nested forcing chains" 95,
}

impl Technique {
    /// Whether it places a digit that has no rival in some cell or house.
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// Whether it is sound only for a puzzle with one solution.
    pub(crate) fn assumes_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::Bug)
    }
}

impl Member for Technique {
    fn bit(self) -> u32 {
        self as u32
    }

    fn from_bit(bit: u32) -> Self {
        Self::ALL[bit as usize]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
