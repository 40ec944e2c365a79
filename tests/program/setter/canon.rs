//! `xsolve canon`, on puzzles and on random equivalents of them.

use std::collections::HashSet;
use std::fs;

use crate::common::{AMBIGUOUS, EMPTY, UNWIND, UNWIND_SOLUTION, corpus, equivalent, xsolve};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn the_form_puts_blanks_first_and_names_digits_in_order() {
    let outcome = xsolve(
        &["canon", "--box", "2x2", "3.2..........1.3", "4...............", "3421123443122143"],
        "",
    );
    assert_eq!(outcome.lines(), [".....1.2....2.3.", "...............1", "1234341223414123"]);
}

#[test]
fn dedupe_keeps_the_first_of_each_class_on_any_number_of_threads() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let generated = xsolve(&["generate", "700", "--seed", "1"], "").out;
    let ambiguous = AMBIGUOUS.replace('0', ".");
    let classes: Vec<_> =
        generated.lines().chain([UNWIND, UNWIND_SOLUTION, &ambiguous, EMPTY]).collect();
    let mut input = String::new();
    for (place, puzzle) in classes.iter().enumerate() {
        let earlier = classes[rng.random_range(0..=place)];
        input += &format!("{puzzle}\n{}\n", equivalent(earlier, rng));
    }
    for jobs in ["-j1", "-j4"] {
        let outcome = xsolve(&["canon", "--dedupe", jobs], &input);
        assert_eq!((outcome.code, &outcome.lines()), (0, &classes));
        assert!(outcome.err.contains("704 done, 704 duplicate"), "{}", outcome.err);
    }
    let kept = xsolve(&["canon", "--dedupe", "-f", "json"], &input).objects();
    assert_eq!(
        (&kept[1]["index"], &kept[1]["puzzle"], kept[1].get("result")),
        (&3.into(), &classes[1].into(), None)
    );
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let large = xsolve(&["canon", "puzzles/16x16.txt", UNWIND], "");
    assert!(large.code == 2 && large.err.contains("this one is 16x16"), "{large:?}");
    assert_eq!(large.lines().last().unwrap().len(), 81);
    let sharded = xsolve(&["canon", "--dedupe", "--shard", "1/2", UNWIND], "");
    assert!(sharded.code == 2 && sharded.err.contains("--shard"), "{sharded:?}");
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_puzzles_of_17_clues_have_different_forms_that_their_equivalents_share() {
    let text = fs::read_to_string(corpus("17-clue.txt")).unwrap();
    let forms = xsolve(&["canon"], &text).out;
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 49_158);
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let equivalents: String = text.lines().map(|puzzle| equivalent(puzzle, rng) + "\n").collect();
    assert!(xsolve(&["canon"], equivalents).out == forms);
}
