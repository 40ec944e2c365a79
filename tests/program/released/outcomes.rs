//! How far logic gets above 9×9, where limits on work decide between `solved` and `stuck`.
//!
//! A later release may get further than these outcomes, and should then record its own.
//!
//! The puzzles are stored, since a seed need not give the same puzzle in every release. `16x16-5`
//! is the fifth from `generate --box 4x4 --seed 1`, and so on. `25x25-8-trimmed` has three clues
//! fewer than `25x25-8`, and `25x25-uniqueness` was made with `--needs uniqueness`.

use std::fs;

use xsolve::{Explainer, Explanation, Outcome, Puzzle, Solver};

/// The explanation of a stored puzzle, which is checked against its solution.
fn explain(name: &str, ladder: &str) -> Explanation {
    let text = fs::read_to_string(format!("tests/samples/released/large/{name}.txt")).unwrap();
    let puzzle: Puzzle = text.parse().unwrap();
    let explanation = Explainer::new().techniques(ladder.parse().unwrap()).explain(&puzzle);
    let (solution, left) =
        (Solver::new().solve(&puzzle).unwrap().unwrap(), explanation.remaining());
    assert!(solution.filled().all(|it| left[it.cell()].contains(it.digit())), "{name}");
    explanation
}

#[test]
fn forcing_chains_have_the_work_to_finish_a_16x16() {
    for name in ["16x16-2", "16x16-5", "16x16-8"] {
        assert_eq!(explain(name, "default").outcome(), Outcome::Solved, "{name}");
    }
}

#[test]
fn forcing_chains_have_the_work_to_finish_a_25x25() {
    for name in ["25x25-1", "25x25-2", "25x25-8"] {
        assert_eq!(explain(name, "default").outcome(), Outcome::Solved, "{name}");
    }
}

#[test]
fn forcing_chains_get_at_least_this_far_on_a_harder_grid() {
    for (name, most_left) in [("16x16-1", 610), ("25x25-8-trimmed", 1719)] {
        let explanation = explain(name, "default");
        let left = explanation.remaining().candidates().count();
        assert!(matches!(explanation.outcome(), Outcome::Stuck | Outcome::Solved), "{name}");
        assert!(left <= most_left, "{name} is left with {left} candidates");
    }
}

/// These steps are allowed only once a limited search has proved that there is one solution.
#[test]
fn uniqueness_is_proved_in_time_to_use_it() {
    for name in ["16x16-5", "16x16-6", "25x25-uniqueness"] {
        let explanation = explain(name, "basics,uniqueness");
        let mut techniques = explanation.steps().iter().map(|step| step.technique().name());
        assert!(techniques.any(|it| it.starts_with("unique") || it == "bug"), "{name}");
    }
}
