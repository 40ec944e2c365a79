use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use xsolve::report::Status;
use xsolve::{Difficulty, Generator, Shape};

use super::draft::{Draft, SYMMETRIES};
use super::generated;
use crate::common::xsolve;

#[test]
fn small_puzzles_are_minimal_in_their_symmetry() {
    for shape in ["2x2", "3x2", "2x4", "3x3"] {
        for symmetry in SYMMETRIES {
            let puzzles = Draft::generated(shape, 2, &["--symmetry", symmetry]);
            puzzles.iter().for_each(|puzzle| puzzle.assert_minimal(symmetry));
        }
    }
}

#[test]
fn large_puzzles_have_one_solution() {
    for shape in ["2x5", "4x3", "4x4"] {
        let puzzle = &Draft::generated(shape, 1, &["--symmetry", "rotate180"])[0];
        assert!(puzzle.count() == 1 && puzzle.has_symmetry("rotate180"), "{puzzle}");
        assert!(puzzle.givens().len() < puzzle.blanks().len(), "{puzzle}");
    }
}

#[test]
fn clue_counts_stay_in_the_range_and_spread_over_it() {
    for (symmetry, clues, expected) in
        [("none", "22", &[22][..]), ("rotate90", "30-37", &[32, 33, 36, 37])]
    {
        let puzzles = Draft::generated("3x3", 40, &["--symmetry", symmetry, "--clues", clues]);
        assert!(puzzles.iter().all(|puzzle| puzzle.count() == 1 && puzzle.has_symmetry(symmetry)));
        let counts: HashSet<_> = puzzles.iter().map(|puzzle| puzzle.givens().len()).collect();
        assert_eq!(counts, expected.iter().copied().collect());
    }
}

#[test]
fn ratings_stay_in_the_range() {
    let requests = [
        ("3x3", 1.0, 1.0),
        ("3x3", 3.0, 4.5),
        ("3x3", 7.0, 7.3),
        ("2x3", 2.6, 9.0),
        ("3x4", 1.5, 2.3),
    ];
    for (shape, low, high) in requests {
        let options = ["--rating", &format!("{low}-{high}"), "--symmetry", "rotate180"];
        let puzzles = Draft::generated(shape, 2, &options);
        for (puzzle, rated) in puzzles.iter().zip(Draft::answers(&["rate"], &puzzles)) {
            assert!(puzzle.count() == 1 && puzzle.has_symmetry("rotate180"), "{puzzle}");
            assert!((low..=high).contains(&rated["rating"].as_f64().unwrap()), "{rated}");
        }
    }
}

#[test]
fn a_needed_technique_finishes_what_simpler_ones_cannot() {
    for (needed, stuck, enough) in [
        ("multi-colouring", "basics,simple-colouring", "basics,multi-colouring"),
        ("xy-wing", "basics,x-wing,swordfish", "basics,xy-wing"),
        ("locked-candidates", "singles", "singles,locked-candidates"),
    ] {
        let puzzles = Draft::generated("3x3", 3, &["--needs", needed]);
        for (ladder, status) in [(stuck, "stuck"), (enough, "solved")] {
            let answers = Draft::answers(&["explain", "--techniques", ladder], &puzzles);
            assert!(answers.iter().all(|answer| answer["status"] == status), "{needed}: {ladder}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_however_they_are_asked_for() {
    for (request, count) in
        [(&["--seed", "5"][..], "600"), (&["--seed", "5", "--clues", "22-23"], "20")]
    {
        let run = |more: &[&str]| xsolve(&[&["generate", count], request, more].concat(), "").out;
        let whole = run(&["-j1"]);
        assert_eq!(whole.lines().collect::<HashSet<_>>().len().to_string(), count);
        assert_eq!(run(&["-j3"]), whole);
        assert_eq!(run(&["--timeout", "600"]), whole);
        assert!(run(&["--shard", "2/3"]).lines().eq(whole.lines().skip(1).step_by(3)));
    }
    let second = generated(Generator::new(Shape::classic(), 5), 2).unwrap();
    assert_eq!(xsolve(&["generate", "2", "--seed", "5"], "").lines()[1], second.to_string());
}

#[test]
fn a_run_without_a_seed_is_new_and_can_be_repeated() {
    let [first, second] =
        [(); 2].map(|()| xsolve(&["generate", "-f", "json"], "").objects().remove(0));
    assert_ne!(first["result"], second["result"]);
    let again = xsolve(&["generate", "--seed", &first["seed"].to_string()], "");
    assert_eq!(first["result"], again.out.trim());
}

#[test]
fn every_4x4_solution_can_turn_up() {
    let solutions = Draft::generated("2x2", 4000, &["--clues", "16"]);
    assert_eq!(solutions.iter().map(|grid| &grid.cells).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn impossible_requests_are_refused_by_cause() {
    for (request, cause) in [
        (&["--clues", "10-16"][..], "from 17 to 81 clues"),
        (&["--clues", "40", "--box", "2x3"], "from 8 to 36 clues"),
        (&["--clues", "30-31", "--symmetry", "rotate90"], "no pattern with the symmetry rotate90"),
        (&["--clues", "30-20"], "from low to high"),
        (&["--rating", "12-15"], "ratings run from 1.0 to 11.9"),
        (&["--rating", "2.55"], "in tenths"),
        (&["--needs", "luck"], "no technique \"luck\""),
        (&["--shard", "1/2"], "needs a --seed"),
    ] {
        let outcome = xsolve(&[&["generate"], request].concat(), "");
        assert!(
            outcome.code == 2 && outcome.out.is_empty() && outcome.err.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_hopeless_search_ends_at_its_timeout() {
    let outcome = xsolve(&["generate", "2", "--clues", "17", "--timeout", "0.05"], "");
    assert_eq!((outcome.code, outcome.lines()), (3, vec!["timeout"; 2]));
    let generator = Generator::new(Shape::classic(), 1).clues(17..=17).timeout(Duration::ZERO);
    assert_eq!(generated(generator, 1), Err(Status::Timeout));
}

/// A request that is not refused, and that no luck can meet: no 4×4 needs forcing chains.
fn unattainable() -> Generator {
    let ratings = Difficulty::from_tenths(110)..=Difficulty::from_tenths(119);
    Generator::new(Shape::new(2, 2).unwrap(), 1).rating(ratings)
}

#[test]
fn a_timeout_gives_each_hopeless_puzzle_its_record() {
    let request = ["generate", "3", "--box", "2x2", "--rating", "11-11.9", "--timeout", "0.01"];
    let outcome = xsolve(&[&request[..], &["-f", "json"]].concat(), "");
    assert_eq!((outcome.code, outcome.lines().len()), (3, 3), "{outcome:?}");
    for (index, record) in (1..).zip(outcome.objects()) {
        assert!(record["index"] == index && record["status"] == "timeout", "{record}");
    }
    assert!(!outcome.err.contains("no such puzzle"), "{outcome:?}");
    let timed_out = generated(unattainable().timeout(Duration::from_millis(10)), 1);
    assert_eq!(timed_out, Err(Status::Timeout));
}

#[test]
#[ignore = "takes long"]
fn a_hopeless_search_without_a_timeout_ends_with_a_message() {
    // The program and the library sit out their limits side by side.
    let library = thread::spawn(|| generated(unattainable(), 1));
    // None of the known puzzles with 17 clues has this symmetry.
    let outcome = xsolve(&["generate", "1000", "--clues", "17", "--symmetry", "rotate180"], "");
    assert!(outcome.code == 2 && outcome.out.is_empty() && outcome.err.contains("no such puzzle"));
    assert!(outcome.err.contains("--timeout"), "{outcome:?}");
    assert_eq!(library.join().unwrap(), Err(Status::Timeout));
}
