use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use crate::common::{AMBIGUOUS, IMPOSSIBLE, UNWIND, xsolve};

const SHAPES: [(&str, &str); 4] = [("2x2", "6"), ("3x2", "13"), ("3x3", "30"), ("3x4", "66")];

#[test]
fn the_open_cells_are_those_in_which_solutions_differ() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut ambiguous = 0;
    for (shape, clues) in SHAPES {
        let puzzles = Draft::generated(shape, 12, &["--clues", clues]);
        let drafts: Vec<_> = puzzles.iter().map(|puzzle| puzzle.spoilt(3, 0, rng)).collect();
        for (draft, answer) in drafts.iter().zip(Draft::answers(&["check"], &drafts)) {
            let solutions = draft.solutions();
            if solutions.len() == 1 {
                assert_eq!(answer["status"], "unique");
                continue;
            }
            let varies =
                |&cell: &usize| solutions.iter().any(|other| other[cell] != solutions[0][cell]);
            let open: Vec<_> = draft.blanks().into_iter().filter(varies).collect();
            assert_eq!(
                (draft.places(&answer["differences"]), &answer["complete"]),
                (open, &true.into())
            );

            let swap = draft.places(&answer["swap"]);
            let differ_there = |one: &Vec<u8>, other: &Vec<u8>| {
                (0..one.len()).all(|cell| (one[cell] != other[cell]) == swap.contains(&cell))
            };
            let is_swap =
                solutions.iter().any(|one| solutions.iter().any(|other| differ_there(one, other)));
            assert!(is_swap && swap.len() >= 4, "{answer}");
            ambiguous += 1;
        }
    }
    assert!(ambiguous > 30);
}

#[test]
fn a_conflict_has_no_solution_and_gains_one_without_any_of_its_givens() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut beyond_a_clash = 0;
    for (shape, _) in &SHAPES[..3] {
        let puzzles = Draft::generated(shape, 60, &[]);
        let drafts: Vec<_> = puzzles.iter().map(|puzzle| puzzle.spoilt(0, 1, rng)).collect();
        for (draft, answer) in drafts.iter().zip(Draft::answers(&["check"], &drafts)) {
            assert_eq!(answer["status"] == "no-solution", draft.count() == 0);
            let Some(conflict) = answer.get("conflict").map(|list| draft.places(list)) else {
                continue;
            };
            let others: Vec<_> =
                draft.givens().into_iter().filter(|cell| !conflict.contains(cell)).collect();
            let alone = draft.without(&others);
            assert_eq!((alone.count(), &answer["complete"]), (0, &true.into()));
            assert!(conflict.iter().all(|&cell| alone.without(&[cell]).count() > 0), "{answer}");
            beyond_a_clash += usize::from(conflict.len() > 2);
        }
    }
    assert!(beyond_a_clash > 25);
}

#[test]
fn the_redundant_clues_are_those_that_can_go() {
    for (shape, clues) in SHAPES {
        let mut drafts = Draft::generated(shape, 3, &["--clues", clues]);
        drafts.extend((shape != "3x4").then(|| Draft::generated(shape, 1, &[]).remove(0)));
        for (draft, answer) in drafts.iter().zip(Draft::answers(&["check", "--minimal"], &drafts)) {
            let mut redundant = draft.givens();
            redundant.retain(|&cell| draft.without(&[cell]).count() == 1);
            assert_eq!(
                answer["status"],
                if redundant.is_empty() { "unique" } else { "not-minimal" }
            );
            assert_eq!(draft.places(&answer["redundant"]), redundant);
        }
    }
}

#[test]
fn only_a_lone_puzzle_is_drawn() {
    for (puzzle, words) in [(AMBIGUOUS, "can be swapped"), (IMPOSSIBLE, "cannot stand together")] {
        let lone = xsolve(&["check", puzzle], "");
        assert!(lone.err.contains(words) && lone.err.contains("+-------+"), "{lone:?}");
        assert_eq!((lone.code, lone.lines().len()), (1, 1));
        assert!(!xsolve(&["check", puzzle, UNWIND], "").err.contains(words));
        assert_eq!(xsolve(&["check", "-q", puzzle], "").err, "");
    }
}

#[test]
fn what_works_on_givens_refuses_pencil_marks() {
    for command in [&["check", "--minimal"][..], &["repair"], &["minimize"], &["canon"]] {
        let outcome = xsolve(&[command, &["tests/samples/formats/sukaku-729.txt"]].concat(), "");
        assert_eq!((outcome.code, outcome.out.trim()), (2, "invalid"), "{command:?}");
        assert!(outcome.err.contains("pencil marks"), "{outcome:?}");
    }
}
