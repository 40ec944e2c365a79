//! The variants of each enum. A caller can cast and compare them, so new ones go at the end.

use xsolve::cover::ProblemError;
use xsolve::{
    Engine, HouseKind, Ladder, LadderError, Level, ShapeError, Stop, Symmetry, Technique, Verdict,
};

use super::printed;

const TECHNIQUES: [(Technique, &str, &str); 40] = [
    (Technique::Contradiction, "contradiction", "Contradiction"),
    (Technique::FullHouse, "full-house", "Full house"),
    (Technique::HiddenSingle, "hidden-single", "Hidden single"),
    (Technique::DirectPointing, "direct-pointing", "Direct pointing"),
    (Technique::DirectClaiming, "direct-claiming", "Direct claiming"),
    (Technique::DirectHiddenPair, "direct-hidden-pair", "Direct hidden pair"),
    (Technique::NakedSingle, "naked-single", "Naked single"),
    (Technique::DirectHiddenTriple, "direct-hidden-triple", "Direct hidden triple"),
    (Technique::Pointing, "pointing", "Pointing"),
    (Technique::Claiming, "claiming", "Claiming"),
    (Technique::NakedPair, "naked-pair", "Naked pair"),
    (Technique::XWing, "x-wing", "X-Wing"),
    (Technique::HiddenPair, "hidden-pair", "Hidden pair"),
    (Technique::NakedTriple, "naked-triple", "Naked triple"),
    (Technique::Swordfish, "swordfish", "Swordfish"),
    (Technique::HiddenTriple, "hidden-triple", "Hidden triple"),
    (Technique::XyWing, "xy-wing", "XY-Wing"),
    (Technique::XyzWing, "xyz-wing", "XYZ-Wing"),
    (Technique::UniqueRectangle, "unique-rectangle", "Unique rectangle"),
    (Technique::UniqueLoop, "unique-loop", "Unique loop"),
    (Technique::NakedQuad, "naked-quad", "Naked quad"),
    (Technique::Jellyfish, "jellyfish", "Jellyfish"),
    (Technique::HiddenQuad, "hidden-quad", "Hidden quad"),
    (Technique::Bug, "bug", "Bivalue universal grave"),
    (Technique::AlignedPairExclusion, "aligned-pair-exclusion", "Aligned pair exclusion"),
    (Technique::SimpleColouring, "simple-colouring", "Simple colouring"),
    (Technique::MultiColouring, "multi-colouring", "Multi-colouring"),
    (Technique::ExtendedColouring, "extended-colouring", "Extended colouring"),
    (Technique::XCycle, "x-cycle", "X-cycle"),
    (Technique::YCycle, "y-cycle", "Y-cycle"),
    (Technique::XChain, "x-chain", "X-chain"),
    (Technique::MixedCycle, "mixed-cycle", "Mixed cycle"),
    (Technique::MixedChain, "mixed-chain", "Mixed chain"),
    (Technique::AlignedTripleExclusion, "aligned-triple-exclusion", "Aligned triple exclusion"),
    (Technique::Nishio, "nishio", "Nishio"),
    (Technique::CellForcingChains, "cell-forcing-chains", "Cell forcing chains"),
    (Technique::HouseForcingChains, "house-forcing-chains", "House forcing chains"),
    (Technique::DynamicForcingChains, "dynamic-forcing-chains", "Dynamic forcing chains"),
    (Technique::PatternForcingChains, "pattern-forcing-chains", "Forcing chains with patterns"),
    (Technique::NestedForcingChains, "nested-forcing-chains", "Nested forcing chains"),
];

/// The array of these variants, which must be numbered from 0.
macro_rules! numbered {
    ($enum:ident: $($variant:ident)+) => {{
        let variants = [$($enum::$variant),+];
        for (number, variant) in variants.into_iter().enumerate() {
            assert_eq!(variant as usize, number, "{variant:?}");
        }
        variants
    }};
}

#[test]
fn variants_keep_their_numbers_and_names() {
    let engines = numbered!(Engine: Auto Dict Simd Links Cells Bits Learning);
    assert_eq!(printed(engines), "auto, dict, simd, links, cells, bits, learning");
    let kinds = numbered!(HouseKind: Row Column Box);
    assert_eq!(printed(kinds), "row, column, box");
    let levels = numbered!(Level: Easy Medium Hard Expert Extreme);
    assert_eq!(printed(levels), "easy, medium, hard, expert, extreme");
    assert_eq!(printed(levels.map(Level::name)), printed(levels));
    assert!(engines.is_sorted() && kinds.is_sorted() && levels.is_sorted());
    assert_eq!(
        printed(numbered!(Symmetry: None Rotate180 Rotate90 Mirror Flip Diagonal AntiDiagonal)),
        "none, rotate180, rotate90, mirror, flip, diagonal, anti-diagonal"
    );
    assert_eq!((Engine::default(), Symmetry::default()), (Engine::Auto, Symmetry::None));

    numbered!(Verdict: NoSolution Unique Multiple);
    numbered!(Stop: Timeout Cancelled OutOfNodes);
    numbered!(ShapeError: Syntax TooThin TooLarge);
    numbered!(ProblemError: UnknownItem RepeatedItem ColouredPrimary AlreadyPrimary TooLarge);
}

#[test]
fn techniques_keep_their_numbers_and_names() {
    for (number, (technique, name, title)) in TECHNIQUES.into_iter().enumerate() {
        assert_eq!(
            (technique as usize, technique.name(), technique.title()),
            (number, name, title)
        );
        assert_eq!(technique.to_string(), name);
        if technique != Technique::Contradiction {
            assert_eq!(name.parse(), Ok(Ladder::from_iter([technique])));
        }
    }
}

#[test]
fn groups_keep_their_techniques() {
    let members = |list: &str| {
        let ladder: Ladder = list.parse().unwrap();
        printed(TECHNIQUES.iter().filter(|row| ladder.contains(row.0)).map(|row| row.1))
    };
    for (group, expected) in [
        ("singles", "full-house,hidden-single,naked-single"),
        ("locked-candidates", "pointing,claiming"),
        ("subsets", "naked-pair,hidden-pair,naked-triple,hidden-triple,naked-quad,hidden-quad"),
        ("basics", "singles,locked-candidates,subsets"),
        ("fish", "x-wing,swordfish,jellyfish"),
        ("wings", "xy-wing,xyz-wing"),
        ("uniqueness", "unique-rectangle,unique-loop,bug"),
        ("Coloring", "simple-colouring, multi-colouring, extended-colouring"),
        ("chains", "x-cycle,y-cycle,x-chain,mixed-cycle,mixed-chain"),
        (
            "forcing-chains",
            "cell-forcing-chains,house-forcing-chains,dynamic-forcing-chains,\
             pattern-forcing-chains,nested-forcing-chains",
        ),
        ("default", "basics,colouring,forcing-chains"),
    ] {
        assert_eq!(members(group), members(expected), "{group}");
    }
    for (technique, name, _) in TECHNIQUES {
        let is_rated = name != "contradiction" && !name.ends_with("colouring");
        assert_eq!(Ladder::se().contains(technique), is_rated, "{name}");
    }
    assert_eq!(["default", "se"].map(str::parse), [Ok(Ladder::default()), Ok(Ladder::se())]);
    let error: LadderError = "basics,luck".parse::<Ladder>().unwrap_err();
    assert!(error.to_string().contains("luck"));
}
