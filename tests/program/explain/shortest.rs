//! `--shortest`, and the short proofs of `--why`.

use std::fs;

use serde_json::{Value, json};
use xsolve::Ladder;

use super::{candidates, list, proof, proofs, text};
use crate::common::{AMBIGUOUS, CLASHING, IMPOSSIBLE, UNWIND, UNWIND_SOLUTION, corpus, xsolve};

/// Taking the simplest step each time, this needs many advanced ones.
const LONG: &str =
    ".....6..9.5.7..1..789....4.2....7.6......43.1......8...4.......5..3..6....824..3.";
/// A game in which r9c2 has one candidate, and many hidden singles are open.
const GAME: &str =
    ".5.9..8.2..732...........54......915.1.6.7.8+3538......67...........867..8.1..9.2.";

/// The steps of `proof` that are not of the basics.
fn advanced(proof: &Value) -> Vec<&Value> {
    let is_basic = |name: &str| {
        let joined: Ladder = format!("basics,{name}").parse().unwrap();
        joined == "basics".parse().unwrap()
    };
    let name = |step: &Value| step["technique"].as_str().unwrap().to_owned();
    let steps = list(&proof["steps"]).iter();
    steps.filter(|step| name(step) != "contradiction" && !is_basic(&name(step))).collect()
}

fn premises(steps: &[&Value]) -> usize {
    steps.iter().map(|step| list(&step["premises"]).len()).sum()
}

#[test]
fn a_long_solution_comes_down_to_two_advanced_steps() {
    let short = proof(&["--shortest"], LONG);
    assert_eq!(short["status"], "solved");
    assert!(advanced(&short).len() <= 2 && advanced(&proof(&[], LONG)).len() > 5);
    assert_eq!(proof(&["--shortest"], LONG), short);
}

#[test]
fn it_keeps_to_the_techniques_that_it_is_given() {
    let short = proof(&["--shortest", "--techniques", "basics,swordfish,xy-wing"], LONG);
    let names = Vec::from_iter(advanced(&short).into_iter().map(|step| &step["technique"]));
    assert_eq!(names, ["swordfish", "xy-wing"]);

    for ladder in ["default", "se", "hidden-single,naked-triple,chains", "full-house,x-wing"] {
        let plain = proof(&["--techniques", ladder], UNWIND);
        let short = proof(&["--techniques", ladder, "--shortest"], UNWIND);
        assert_eq!(short["remaining"], plain["remaining"], "{ladder}");
        assert!(advanced(&short).len() <= advanced(&plain).len(), "{ladder}");
        assert_eq!(short.get("rating"), None);
    }
}

#[test]
fn no_forcing_chain_is_taken_where_named_steps_finish() {
    // One forcing chain would take the place of many steps here.
    let puzzle =
        "......7.9.567.9.2.79...25.62.7.94.......15.72..527369.3.....2.....34.9....4.273.8";
    for arguments in [&["--shortest"][..], &[]] {
        let proof = proof(arguments, puzzle);
        assert_eq!(proof["status"], "solved");
        let is_forcing = |step: &&Value| step["technique"].as_str().unwrap().contains("forcing");
        assert_eq!(advanced(&proof).into_iter().find(is_forcing), None);
    }
}

#[test]
fn it_ends_as_the_plain_explanation_does() {
    let game = json!({"puzzle": UNWIND, "placed": format!("1{}", &UNWIND[1..])}).to_string();
    for input in [AMBIGUOUS, CLASHING, IMPOSSIBLE, UNWIND_SOLUTION, &game] {
        let (plain, short) = (proof(&[], input), proof(&["--shortest"], input));
        assert_eq!(short["status"], plain["status"], "{input}");
        assert_eq!(short.get("solution"), plain.get("solution"), "{input}");
    }
}

#[test]
fn why_takes_the_nearest_way_and_not_the_ladders() {
    for question in ["r9c2=4", "r9c2", "R9C2 <> 4", "r9c2!=4"] {
        let proof = proof(&["--why", question], GAME);
        let [step] = list(&proof["steps"]) else { panic!("{proof}") };
        assert_eq!(step["technique"], "naked-single");
        assert_eq!(candidates(&step["placements"]), ["r9c2=4"]);
        assert!(text(&["--why", question], GAME).ends_with("That is why r9c2 is 4.\n"));
    }
}

#[test]
fn why_answers_for_a_cell_that_is_filled_or_missing() {
    assert_eq!(text(&["--why", "r1c6"], UNWIND), "r1c6 is 3, as that is a given.\n");
    let outcome = xsolve(&["explain", "--why", "r10c1", UNWIND], "");
    assert!(outcome.code == 2 && outcome.err.contains("has no r10c1"), "{outcome:?}");
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_solutions_are_short_and_verified() {
    let text = fs::read_to_string(corpus("random-rated.txt")).unwrap();
    let first: String = text.split_inclusive('\n').take(1000).collect();
    let short = proofs(&["--shortest"], &first);
    assert!(short.iter().all(|proof| proof["status"] == "solved"));
    let routes = Vec::from_iter(short.iter().map(advanced).filter(|steps| !steps.is_empty()));
    assert_eq!(routes.len(), 540);
    let mean = |total: usize| total as f64 / 540.0;
    let steps = mean(routes.iter().map(Vec::len).sum());
    let premises = mean(routes.iter().map(|steps| premises(steps)).sum());
    let in_one = mean(routes.iter().filter(|steps| steps.len() == 1).count());
    assert!(steps <= 2.7 && premises <= 17.0 && in_one >= 0.45, "{steps} {premises} {in_one}");

    let is_forcing = |step: &&Value| {
        let name = step["technique"].as_str().unwrap();
        name.contains("forcing") || name == "nishio"
    };
    let simplest_first = proofs(&["--techniques", "all"], &first);
    let forced = simplest_first.iter().filter(|proof| advanced(proof).iter().any(is_forcing));
    assert!(forced.count() < 14);
}
