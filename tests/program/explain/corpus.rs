//! Explains the public collections in `XSOLVE_CORPUS`, and verifies every step.

use std::fs;
use std::process::{Command, Stdio};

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
