//! The text of rules, and what they compile to.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::HouseKind;
use crate::puzzle::Puzzle;

pub(super) fn fitted(shape: Shape, texts: &[&str]) -> Result<Rules, RuleError> {
    Rules::new(shape, texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
}

#[test]
fn a_rule_as_people_type_it_prints_in_one_form() {
    for (typed, printed) in [
        ("  Diagonals ", "diagonals"),
        ("AntiKnight", "anti-knight"),
        ("disjoint_groups", "disjoint-groups"),
        ("different: R1C1, r10c2", "different r1c1 r10c2"),
        ("Cage: 15, R1C1, R1C2", "cage 15 r1c1 r1c2"),
        ("weighted_sum -3 +2 -1 r1c1 r1c2", "weighted-sum -3 2 -1 r1c1 r1c2"),
        ("pairs 2-1, 1-2, 2-1 r1c1 r5c5", "pairs 1-2 2-1 r1c1 r5c5"),
        ("XSum 12 R4 Left", "x-sum 12 r4"),
        ("skyscraper 3 c2 bottom", "skyscraper 3 c2 bottom"),
        ("regions aabb aabb ccdd ccdd", "regions 1122112233443344"),
        ("regions 10 10 9 9 10 10 9 9 0 0 1 1 0 0 1 1", "regions 4433443311221122"),
    ] {
        let rule: Rule = typed.parse().unwrap();
        assert_eq!(rule.to_string(), printed);
        assert_eq!(printed.parse(), Ok(rule));
    }
}

#[test]
fn the_regions_of_the_largest_grids_read_back() {
    for size in [35, 36, 64] {
        let rows: Vec<_> = (0..size * size).map(|at| at / size).collect();
        let text = regions::labels(&rows);
        assert_eq!(regions::parse_labels(&Vec::from_iter(text.split(' '))), Ok(rows));
    }
}

#[test]
fn a_bad_rule_is_refused_with_its_cause() {
    let shape = Shape::new(2, 2).unwrap();
    for (texts, cause) in [
        (&["diagnals"][..], "there is no rule \"diagnals\"; did you mean diagonals?"),
        (&["diagonal-"], "there is no rule \"diagonal-\"; did you mean diagonal?"),
        (&["samurai"], "there is no rule \"samurai\"; choose from diagonals, "),
        (&["windoku 4"], "windoku: expected nothing after the name, but found \"4\""),
        (&["different r1c1"], "different: expected two or more cells"),
        (&["different r1c1 r1c1"], "different: r1c1 is named twice"),
        (&["different r1c1 r0c1"], "different: expected a cell such as r4c8, but found \"r0c1\""),
        (&["different r1c1 r5c1"], "different: a 4x4 grid has no r5c1"),
        (&["thermos r1c1 r1c2"], "there is no rule \"thermos\"; did you mean thermo?"),
        (&["q"], "there is no rule \"q\"; choose from"),
        (&["cage 3 4 r1c1"], "cage: expected one number, but found 2"),
        (&["cage 3.5 r1c1"], "cage: expected a whole number, but found \"3.5\""),
        (&["cage -3 r1c1"], "cage: expected a number from 0 to 1000000, but found -3"),
        (&["sum 99999999999 r1c1"], "sum: expected a number from 0 to 1000000"),
        (&["cage 3 r1c1 r1c2 r1c1"], "cage: r1c1 is named twice"),
        (&["cage 3"], "cage: expected one or more cells"),
        (&["sum r1c1"], "sum: expected a total"),
        (&["weighted-sum 3 1 r1c1 r1c2"], "weighted-sum: expected 3 numbers"),
        (&["whisper r1c1 r1c2 r1c2"], "whisper: r1c2 is named twice"),
        (&["thermo 3 r1c1 r1c2"], "thermo: expected a cell such as r4c8, but found \"3\""),
        (&["white-dot r1c1 r2c2"], "white-dot: r1c1 and r2c2 do not share a side"),
        (&["x r1c1 r1c2 r1c3"], "x: expected two cells that share a side"),
        (&["quadruple 5 r1c1 r1c2"], "quadruple: a 4x4 grid has no digit 5"),
        (&["pairs 1-5 r1c1 r1c2"], "pairs: a 4x4 grid has no digit 5"),
        (&["pairs 12 r1c1 r1c2"], "pairs: expected a pair of digits such as 1-2"),
        (&["modular 0 r1c1 r1c2"], "modular: expected a modulus of 2 or more"),
        (&["pill-arrow 4 r1c1 r1c2 r1c3"], "pill-arrow: a pill has 2 or 3 cells"),
        (&["pill-arrow 3 r1c1 r1c2 r1c3"], "pill-arrow: expected the cells of the shaft"),
        (&["little-killer 5 r1c1 r2c2"], "little-killer: the cells must follow one diagonal"),
        (&["clone r1c1 r2c3 r3c2"], "clone: expected some cells, and then as many again"),
        (&["sandwich 5 r5"], "sandwich: a 4x4 grid has no row 5"),
        (&["sandwich 5"], "sandwich: expected a line such as r4 or c8"),
        (&["x-sum 5 r1 top"], "x-sum: expected left or right after r1, but found \"top\""),
        (&["regions 112211223344334"], "regions: expected a label for each cell"),
        (&["regions 1112112233443344"], "regions: each region needs 4 cells, but \"1\" has 5"),
        (&["regions 1111122222333334444455555"], "regions: these are for a 5x5 grid"),
        (&["regions 1111222233334444", "regions 1122112233443344"], "regions: the puzzle already"),
    ] {
        let error = fitted(shape, texts).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(fitted(shape, &["windoku", "different r1c1 r1c9"]).unwrap_err().rule(), 1);
    let prime = Shape::without_boxes(5).unwrap();
    assert!(fitted(prime, &["diagonals"]).unwrap_err().to_string().contains("needs regions"));
    let for_4x4 = fitted(shape, &["windoku"]).unwrap();
    assert!(Puzzle::from(Grid::empty(Shape::classic())).with_rules(for_4x4).is_err());
}

#[test]
fn windows_start_one_cell_from_the_edge_and_from_each_other() {
    for (shape, corners) in [("3x3", "r2c2 r2c6 r6c2 r6c6"), ("2x2", "r2c2"), ("2x3", "r2c2")] {
        let rules = fitted(shape.parse().unwrap(), &["windoku"]).unwrap();
        let model = rules.model().unwrap();
        let windows = model.houses().iter().filter(|house| house.kind() == HouseKind::Window);
        let found: Vec<_> = windows.map(|&house| model.cells_of(house)[0].to_string()).collect();
        assert_eq!(found.join(" "), corners);
    }
}

#[test]
fn what_is_stated_twice_is_kept_once() {
    let rules = fitted(Shape::classic(), &["diagonal", "diagonals", "diagonal"]).unwrap();
    assert_eq!(Vec::from_iter(rules.iter().map(Rule::name)), ["diagonal", "diagonals"]);
    assert_eq!(rules.model().unwrap().houses().len(), 27 + 2);
}

/// Each row is 123456789, turned by 0, 3, 6, 1, 4, 7, 2, 5 and 8 places.
pub(super) fn full_grid() -> Grid {
    let row = |turn: u8| (0..9).map(move |column| (turn + column) % 9 + 1);
    let numbers = Vec::from_iter([0, 3, 6, 1, 4, 7, 2, 5, 8].into_iter().flat_map(row));
    Grid::from_numbers(Shape::classic(), &numbers).unwrap()
}

#[test]
fn each_rule_means_what_setters_mean() {
    for (kept, broken) in [
        ("cage 6 r1c1 r1c2 r1c3", "cage 4 r1c2 r4c1"),
        ("sum 4 r1c2 r4c1", "cage 0 r1c1"),
        ("weighted-sum -1 4 -1 r1c1 r1c5", "weighted-sum 1 4 -1 r1c1 r1c5"),
        ("little-killer 6 r1c2 r2c1", "little-killer 2 r1c1"),
        ("arrow r1c4 r1c2 r4c1", "arrow r1c2 r1c4 r4c1"),
        ("pill-arrow 2 r1c1 r1c2 r1c5 r1c7", "pill-arrow 2 r1c2 r1c1 r1c5 r1c7"),
        ("double-arrow r1c1 r1c2 r1c3 r1c4", "double-arrow r1c1 r1c2 r1c3"),
        ("region-sum r2c1 r1c4 r1c1 r1c3", "region-sum r1c1 r1c4 r1c3"),
        ("zipper r1c1 r1c5 r1c4", "zipper r1c1 r1c3 r1c4"),
        ("zipper r1c1 r1c2 r1c3 r1c4", "zipper r1c1 r1c2 r1c4 r1c3"),
        ("white-dot 3 r1c1 r2c1", "white-dot r1c1 r2c1"),
        ("black-dot r1c2 r1c1", "black-dot 3 r1c1 r1c2"),
        ("v r1c1 r2c1", "x r1c1 r2c1"),
        ("greater r2c1 r1c1", "greater r1c1 r2c1"),
        ("maximum r3c1 r3c2 r3c3", "maximum r3c1 r3c3"),
        ("minimum r1c1 r1c2", "minimum r1c2"),
        ("slow-thermo r1c2 r4c1", "thermo r1c2 r4c1"),
        ("whisper r1c1 r1c6 r2c7 r1c9 r1c1", "whisper r1c1 r1c5"),
        ("dutch-whisper r1c1 r1c5", "dutch-whisper r1c1 r1c4"),
        ("renban r1c3 r1c1 r1c2 r1c3", "renban r1c1 r1c2 r4c1"),
        ("nabner r1c1 r1c5 r1c3", "nabner r1c1 r1c5 r1c2"),
        ("palindrome r1c2 r1c9 r4c1", "palindrome r1c2 r4c1 r1c9"),
        ("between r1c9 r1c2 r4c1 r1c1", "between r1c9 r4c1 r1c2"),
        ("lockout r1c2 r1c1 r1c7 r1c6", "lockout r1c2 r1c1 r1c5"),
        ("entropic r1c3 r1c4 r1c7 r1c1", "entropic r1c4 r1c6"),
        ("modular r1c1 r1c2 r1c6 r1c7", "modular r1c1 r1c2 r1c4"),
        ("parity r1c1 r1c4 r1c7", "parity r1c1 r1c3"),
        ("pairs 1-2 2-3 r1c1 r1c2 r1c3", "all-pairs 1-2 2-3 r1c1 r1c2 r1c3"),
        ("odd r1c1 r1c3", "even r1c2 r1c3"),
        ("quadruple 4 4 r1c3 r1c4 r2c1", "quadruple 4 4 r1c3 r1c4 r2c2"),
        ("clone r1c2 r1c3 r4c1 r4c2", "clone r1c2 r1c3 r4c2 r4c1"),
        ("column-indexer r1c5", "column-indexer r2c1"),
        ("row-indexer r4c1", "row-indexer r1c2"),
        ("box-indexer r2c1", "box-indexer r1c4"),
        ("sandwich 0 r2", "sandwich 0 r1"),
        ("x-sum 45 r1 right", "x-sum 45 r1"),
        ("skyscraper 1 c1 bottom", "skyscraper 1 c1"),
        ("region-total r1c1 r1c4 r1c3", "region-total r2c1 r1c4 r1c1 r1c3"),
        ("equal-sums r1c1 r1c4 - r1c5 - r1c2 r1c3", "equal-sums r1c1 - r1c4 r1c5"),
        ("sum-line 10 r1c1 r1c9 r1c2 r1c3 r1c5", "sum-line 10 r1c9 r1c2 r1c3 r1c5 r1c1"),
        ("sum-loop 10 r1c9 r1c2 r1c3 r1c5 r1c1", "sum-loop 10 r1c9 r1c2 r1c1 r1c3 r1c5"),
        ("lunchbox 7 r1c5 r1c8 r1c3 r1c4 r1c2", "lunchbox 7 r1c8 r1c5 r1c3 r1c4 r1c2"),
        ("rellik 7 r1c1 r1c3 r1c5", "rellik 6 r1c1 r1c3 r1c5"),
        ("equality-cage r1c1 r1c6", "equality-cage r1c4 r1c5"),
        ("set-line 1-2 7-8-9 r1c9 r1c1 r1c7", "set-line 1-2 7-8-9 r1c9 r1c3 r1c7"),
        ("sequence r1c7 r1c4 r1c1", "sequence r1c4 r1c7 r2c1"),
        ("same-difference r1c4 r1c7 r2c1", "same-difference r1c4 r1c7 r2c2"),
        ("value-indexer r2c1 r1c2 r1c3 r1c4", "value-indexer r2c1 r1c1 r1c3 r1c4"),
        ("contain-exactly 4 4 r1c3 r1c4 r2c1", "contain-exactly 4 r1c3 r1c4 r2c1"),
        ("look-and-say 2 4 0 5 r1c3 r1c4 r2c1", "look-and-say 2 4 0 3 r1c3 r1c4 r2c1"),
        ("counting-circles r1c1 r1c2 r4c1", "counting-circles r1c1 r1c2"),
        ("count-distinct r1c2 r1c3 r1c4 r2c1", "count-distinct r1c3 r1c2 r1c4 r2c1"),
        ("same-values 2 r1c2 r1c3 r4c2 r4c1", "same-values 2 r1c2 r1c3 r4c2 r4c3"),
        ("global-sets 1-2-3-4-5-6-7", "global-sets 1-2-3"),
        ("no-rank-ties", "anti-taxicab"),
        ("same-digits", "dutch-flatmates"),
        ("hidden-skyscraper 1 r2", "hidden-skyscraper 2 r2"),
        ("numbered-room 7 r2", "numbered-room 4 r2"),
        ("full-rank 1 r1", "full-rank 2 r1"),
    ] {
        let holds = |text| fitted(Shape::classic(), &[text]).unwrap().hold(&full_grid());
        assert!(holds(kept), "{kept}");
        assert!(!holds(broken), "{broken}");
    }
}

#[test]
fn a_dot_of_either_colour_exempts_its_edge() {
    let pairs = |texts: &[&str]| fitted(Shape::classic(), texts).unwrap().constraints().len();
    let edges = 2 * 9 * 8;
    assert_eq!(pairs(&["no-white-dots", "black-dot r1c2 r1c1"]), edges);
    assert_eq!(pairs(&["non-consecutive", "white-dot r1c1 r1c2"]), edges + 1);
    assert_eq!(pairs(&["no-xv", "white-dot r1c1 r1c2", "x r1c1 r2c1"]), edges + 1);
}

#[test]
fn every_rule_reads_back_and_has_words() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for name in Rule::names() {
        let rule = random::fitting(name, &full_grid(), &mut random);
        assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
        let words = rule.in_words();
        let is_placeholder = |rest: &str| rest.starts_with(char::is_alphabetic);
        assert!(!words.split('{').skip(1).any(is_placeholder), "{words}");
    }
}

#[test]
fn rules_too_large_to_state_are_refused() {
    let shape = Shape::of_size(64).unwrap();
    let cells = Vec::from_iter(shape.cells().map(|cell| cell.to_string())).join(" ");
    let cause = |text: &str| fitted(shape, &[text]).unwrap_err().to_string();
    assert!(cause(&format!("all-pairs 1-2 {cells}")).contains("too many pairs"));
    let weights = "1000000 ".repeat(shape.cell_count());
    assert!(cause(&format!("weighted-sum 1 {weights} {cells}")).contains("the weights add up"));
    assert!(cause("pill-arrow 2 r1c1 r1c2 r1c3").contains("no digit may be above 9"));
    assert!(fitted(shape, &["non-consecutive", &format!("renban {cells}")]).is_ok());
}
