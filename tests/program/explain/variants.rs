//! Puzzles with rules: their proofs carry the rules, and their pictures show the regions.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use xsolve::{DigitSet, Marks, Puzzle, Rules, Shape, Solver, Verdict};

use super::{list, proof, text, unwrapped};
use crate::common::{UNWIND, xsolve};

pub const JIGSAW: [&str; 2] = ["--rule", "regions 11122 11222 33334 53444 55554"];
pub const JIGSAW_GIVENS: &str = ".2...45..33.....4........";

/// A minimal 9×9 puzzle under `rule`, and its solution.
fn minimal_puzzle(rule: &str) -> (String, String) {
    let shape = Shape::classic();
    let rules = Rules::new(shape, vec![rule.parse().unwrap()]).unwrap();
    let keeping = |cells: &[_], solution: &xsolve::Grid| {
        let marks = Marks::from_fn(shape, |cell| {
            if cells.contains(&cell) { DigitSet::from_iter(solution[cell]) } else { shape.digits() }
        });
        Puzzle::from(marks).with_rules(rules.clone()).unwrap()
    };
    let blank = keeping(&[], &xsolve::Grid::empty(shape));
    let solution = Solver::new().solve(&blank).unwrap().unwrap();
    let mut kept = Vec::from_iter(shape.cells());
    kept.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    for at in (0..kept.len()).rev() {
        let cell = kept.swap_remove(at);
        if Solver::new().check(&keeping(&kept, &solution)) != Ok(Verdict::Unique) {
            kept.push(cell);
        }
    }
    (keeping(&kept, &solution).to_string(), solution.to_string())
}

fn verify(proof: &Value) -> (i32, String) {
    let outcome = xsolve(&["verify"], proof.to_string());
    (outcome.code, outcome.out + &outcome.err)
}

fn has_premise_in(proof: &Value, kind: &str) -> bool {
    let mut premises = list(&proof["steps"]).iter().flat_map(|step| list(&step["premises"]));
    premises.any(|premise| premise["house"] == kind)
}

#[test]
fn the_houses_of_a_rule_take_part_in_a_proof_of_version_2() {
    for (rule, kind) in [
        ("diagonal", "diagonal"),
        ("diagonals", "anti-diagonal"),
        ("windoku", "window"),
        ("disjoint-groups", "disjoint-group"),
        ("different r1c1 r1c2 r2c5 r3c8 r5c5 r6c3 r7c7 r8c2 r9c9", "extra-house"),
    ] {
        let (puzzle, solution) = minimal_puzzle(rule);
        let techniques = "basics,colouring,forcing-chains,-rules";
        let mut proof = proof(&["--rule", rule, "--techniques", techniques], &puzzle);
        assert_eq!((&proof["version"], &proof["rules"]), (&json!(2), &json!([rule])));
        assert_eq!(proof["solution"], solution, "{rule}");
        assert!(has_premise_in(&proof, kind), "{rule}");

        proof["version"] = json!(1);
        assert!(verify(&proof).1.contains("a proof of version 1 has none"), "{rule}");
        proof["rules"] = json!([]);
        assert!(verify(&proof).1.contains("the puzzle has no "), "{rule}");
    }
    let plain = proof(&[], UNWIND);
    assert_eq!((&plain["version"], plain.get("rules")), (&json!(1), None));
}

#[test]
fn a_step_that_needs_a_distinct_set_is_wrong_without_it() {
    let (puzzle, _) = minimal_puzzle("anti-knight");
    let mut proof = proof(&["--rule", "anti-knight"], &puzzle);
    proof["rules"] = json!([]);
    let (code, said) = verify(&proof);
    assert!(code == 1 && said.contains("its premises do not show"), "{said}");
}

#[test]
fn a_jigsaw_with_no_boxes_is_drawn_with_its_regions() {
    let proof = proof(&JIGSAW, JIGSAW_GIVENS);
    assert!(proof["status"] == "solved" && has_premise_in(&proof, "region"), "{proof}");
    let text = text(&JIGSAW, JIGSAW_GIVENS);
    let opening = "\
No digit repeats in an outlined region.

     c1   c2   c3   c4   c5
   +--------------+---------+
r1 | .    2    .  | .    .  |
   |         +----+         |
r2 | 4    5  | .    .    3  |
   +---------+---------+----+
r3 | 3    .    .    .  | .  |
   +----+    +---------+    |
r4 | .  | 4  | .    .    .  |
   |    +----+---------+    |
r5 | .    .    .    .  | .  |
   +-------------------+----+
";
    assert!(text.starts_with(opening), "{text}");
}

#[test]
fn a_candidate_that_a_rule_forbids_is_put_down_to_that_rule() {
    let why = |rule, candidate| text(&["--rule", rule, "--why", candidate], "1...............");
    assert!(why("diagonal", "r3c3=1").contains("r3c3 is not 1, as the diagonal has 1 in r1c1."));
    let said = unwrapped(&why("anti-knight", "r2c3=1"));
    assert!(said.contains("r2c3 is not 1, as it must differ from the 1 in r1c1."), "{said}");
}

#[test]
fn a_deadly_pattern_counts_only_if_its_swap_keeps_every_rule() {
    let under = |rule: &str| {
        let corners = [(1, 1), (1, 2), (3, 1), (3, 2)];
        let mut proof = super::verify::rectangle("..343.1...4....3", &corners);
        (proof["version"], proof["rules"]) = (json!(2), json!([rule]));
        xsolve(&["verify"], proof.to_string()).out
    };
    let wrong = "step 1 is wrong: its premises do not show that r3c2 is not 1\n";
    assert_eq!(under("different r2c2 r4c3"), "valid\n");
    assert_eq!(under("different r1c1 r1c2 r2c2"), "valid\n");
    assert_eq!(under("different r1c1 r4c3"), wrong);
    assert_eq!(under("different r1c1 r2c2 r4c3 r4c4"), wrong);
}

#[test]
fn a_bad_rule_or_a_later_version_makes_a_bad_record() {
    let good = proof(&JIGSAW, JIGSAW_GIVENS);
    for (field, value, cause) in [
        ("rules", json!(["no-such-rule"]), "no-such-rule"),
        ("rules", json!(["diagonals"]), "`box`"),
        ("box", json!([3, 3]), "`rules`"),
        ("version", json!(99), "version 99"),
    ] {
        let mut bad = good.clone();
        bad[field] = value;
        let (code, said) = verify(&bad);
        assert!(code == 2 && said.contains(cause), "{said}");
    }
}

#[test]
fn the_colour_map_of_a_variant_keeps_the_steps_that_it_rests_on() {
    let has_map = |step: &Value| step["colouring"]["closure"].is_array();
    let techniques = "basics,colouring,forcing-chains,-rules,partners,bounds";
    let mixed = proof(&["--matrix", "--techniques", techniques, "puzzles/mixed.txt"], "");
    assert!(list(&mixed["steps"]).iter().any(has_map));
    for rule in ["anti-king", "non-consecutive"] {
        let arguments = ["generate", "4", "--size", "6", "--seed", "1", "--rule", rule];
        let puzzles = xsolve(&arguments, "").out;
        let techniques = "singles,partners,colouring,forcing-chains";
        assert_eq!(super::proofs(&["--matrix", "--techniques", techniques], &puzzles).len(), 4);
    }
}

#[test]
fn a_setters_rule_for_the_whole_grid_is_cited_by_its_name() {
    let moves = ["r1c1 r2c3", "r1c1 r3c2", "r1c3 r2c1", "r1c2 r3c1"];
    let parts = moves.map(|cells| format!("(repeat everywhere (different {cells}))")).join(" ");
    let rule = format!("custom \"Équestre\" \"Knights differ.\" words (all-of {parts})");
    let puzzle =
        "5....37.6.4....52...7....8....45...8........44..6.8...29....83.....95.6....83....";
    let outcome = xsolve(&["explain", "--rule", &rule], puzzle);
    assert!(outcome.code == 0 && outcome.out.matches("Équestre").count() > 2, "{outcome:?}");
}
