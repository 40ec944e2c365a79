//! Solves, checks and counts the public 9×9 collections in `XSOLVE_CORPUS`.

use std::fs;

use crate::common::{completes, corpus, xsolve};

const COLLECTIONS: [(&str, &str); 7] = [
    ("17-clue.txt", "unique"),
    ("random-rated.txt", "unique"),
    ("top1465.txt", "unique"),
    ("hardest-11.txt", "unique"),
    ("hardest-1106.txt", "unique"),
    ("hardest-rated.txt", "unique"),
    ("several-solutions.txt", "multiple solutions"),
];

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_puzzles_get_a_valid_solution_and_the_right_verdict() {
    for (name, verdict) in COLLECTIONS {
        let path = corpus(name);
        let text = fs::read_to_string(&path).unwrap();
        let puzzles: Vec<_> = text.lines().collect();
        let solved = xsolve(&["solve", &path], "");
        assert_eq!((solved.code, solved.lines().len()), (0, puzzles.len()), "{name}");
        for (puzzle, solution) in puzzles.iter().zip(solved.lines()) {
            assert!(completes(puzzle, solution), "{name}: {puzzle}");
        }
        assert!(xsolve(&["check", &path], "").lines() == vec![verdict; puzzles.len()], "{name}");
    }
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_counts_match() {
    let path = corpus("counts.txt");
    let text = fs::read_to_string(&path).unwrap();
    let expected: Vec<_> = text.lines().map(|line| line.split(':').nth(1).unwrap()).collect();
    assert_eq!(expected.len(), 43);
    for engine in ["auto", "dict"] {
        assert_eq!(xsolve(&["count", "--engine", engine, &path], "").lines(), expected);
    }
}

#[test]
fn the_empty_6x6_has_its_known_count() {
    assert_eq!(xsolve(&["count", &".".repeat(36)], "").out, "28200960\n");
}

#[test]
#[ignore = "takes long"]
fn the_empty_9x9_has_its_known_count() {
    assert_eq!(xsolve(&["count", &".".repeat(81)], "").out, "6670903752021072936960\n");
}
