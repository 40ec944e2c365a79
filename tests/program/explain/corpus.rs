//! Explains the public collections in `XSOLVE_CORPUS`, and verifies every step.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::list;
use crate::common::{corpus, program, xsolve};

/// Pipes the proofs straight to `verify`, as they run to a gigabyte. Each must be solved and valid.
fn assert_all_solved_and_valid(name: &str, options: &[&str], count: usize) {
    let mut explain = Command::new(program());
    explain.args(["explain", "-q", "-f", "json", &corpus(name)]).args(options);
    let mut explain = explain.stdout(Stdio::piped()).spawn().unwrap();
    let proofs = explain.stdout.take().unwrap();
    let verdicts = Command::new(program()).arg("verify").stdin(proofs).output().unwrap().stdout;
    assert!(explain.wait().unwrap().success(), "{name}");
    assert!(verdicts == "valid\n".repeat(count).as_bytes(), "{name}");
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_ladders_solve_the_known_numbers_of_puzzles() {
    let text = fs::read_to_string(corpus("random-rated.txt")).unwrap();
    let first: String = text.split_inclusive('\n').take(1000).collect();
    for (ladder, known) in
        [("basics", 460), ("basics,multi-colouring", 567), ("basics,extended-colouring", 939)]
    {
        let proofs = xsolve(&["explain", "-f", "json", "--techniques", ladder], &first).objects();
        let solved = proofs.iter().filter(|proof| proof["status"] == "solved");
        assert_eq!(solved.count(), known, "{ladder}");
    }
}

/// A valid proof that ends in a full grid has no step that disagrees with the one solution.
#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_puzzles_are_explained_to_the_end_and_verified() {
    assert_all_solved_and_valid("random-rated.txt", &[], 21_695);
    assert_all_solved_and_valid("17-clue.txt", &[], 49_158);
    assert_all_solved_and_valid(
        "random-rated.txt",
        &["--techniques", "se", "--shard", "1/5"],
        4_339,
    );
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_hardest_puzzles_are_explained_to_the_end_and_verified() {
    assert_all_solved_and_valid("hardest-rated.txt", &["--shard", "100/100"], 10);
    assert_all_solved_and_valid(
        "hardest-rated.txt",
        &["--techniques", "se", "--shard", "250/250"],
        4,
    );
}

/// The proofs of a collection of variants. Each is valid, and any solution is the listed one.
fn variant_proofs(name: &str) -> Vec<Value> {
    let table = fs::read_to_string(corpus(&format!("../variants/{name}.tsv"))).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    let puzzles: String = rows.iter().map(|row| format!("{}\n", row[4])).collect();
    let explained = xsolve(&["explain", "-q", "-f", "json"], puzzles);
    let verdicts = xsolve(&["verify"], &explained.out);
    assert_eq!(verdicts.lines(), vec!["valid"; rows.len()], "{name}");
    let mut proofs = Vec::new();
    for (line, row) in explained.lines().into_iter().zip(&rows) {
        let mut proof: Value = serde_json::from_str(line).unwrap();
        assert!(proof["status"] != "solved" || proof["solution"] == row[2], "{name}: {}", row[0]);
        // Only the techniques are wanted, and some trees are large.
        proof["steps"] = list(&proof["steps"]).iter().map(|it| it["technique"].clone()).collect();
        proofs.push(proof);
    }
    proofs
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_variants_are_explained_to_the_end_and_verified() {
    let solved = |proofs: &[Value]| proofs.iter().filter(|it| it["status"] == "solved").count();
    let [killers, jigsaws, setters] = ["killers", "jigsaws", "setters"].map(variant_proofs);
    assert_eq!([solved(&killers), solved(&jigsaws)], [405, 340]);
    assert!(10 * solved(&setters) >= 9 * setters.len(), "{}", solved(&setters));

    let is_forcing = |name: &Value| name == "nishio" || name.to_string().contains("forcing");
    let forced = killers.iter().filter(|proof| list(&proof["steps"]).iter().any(is_forcing));
    assert!(10 * forced.count() <= killers.len());
}
