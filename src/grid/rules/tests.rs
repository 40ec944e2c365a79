//! The text of rules, and what they compile to.

use super::*;
use crate::grid::{HouseKind, Puzzle};

fn fitted(shape: Shape, texts: &[&str]) -> Result<Rules, RuleError> {
    Rules::new(shape, texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
}

#[test]
fn a_rule_as_people_type_it_prints_in_one_form() {
    for (typed, printed) in [
        ("  Diagonals ", "diagonals"),
        ("AntiKnight", "anti-knight"),
        ("disjoint_groups", "disjoint-groups"),
        ("different: R1C1, r10c2", "different r1c1 r10c2"),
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
        let rows: Vec<_> = (0..size * size).map(|at| (at / size) as i32).collect();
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
        let geometry = rules.geometry().unwrap();
        let windows = geometry.houses().iter().filter(|house| house.kind() == HouseKind::Window);
        let found: Vec<_> = windows.map(|&house| geometry.cells_of(house)[0].to_string()).collect();
        assert_eq!(found.join(" "), corners);
    }
}

#[test]
fn what_is_stated_twice_is_kept_once() {
    let rules = fitted(Shape::classic(), &["diagonal", "diagonals", "diagonal"]).unwrap();
    assert_eq!(Vec::from_iter(rules.iter().map(Rule::name)), ["diagonal", "diagonals"]);
    assert_eq!(rules.geometry().unwrap().houses().len(), 27 + 2);
}
