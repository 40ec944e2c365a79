use std::collections::HashMap;
use std::fs;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::draft::{Draft, SYMMETRIES};
use crate::common::{UNWIND_SOLUTION, corpus};

fn subsets(cells: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last| {
        subsets(&cells[..last], size - 1)
            .into_iter()
            .map(move |rest| [rest, vec![cells[last]]].concat())
    };
    (0..cells.len()).flat_map(ending_at).collect()
}

/// Whether the symmetry's own cells and `size` more can be filled so that one solution is left.
fn can_be_completed(draft: &Draft, solutions: &[Vec<u8>], symmetry: &str, size: usize) -> bool {
    subsets(&draft.blanks(), size).iter().any(|added| {
        let mut pattern = draft.clone();
        added.iter().for_each(|&cell| pattern.cells[cell] = 1);
        pattern.has_symmetry(symmetry) && {
            let mut counts = HashMap::new();
            for solution in solutions {
                let digits = added
                    .iter()
                    .fold(0_u64, |digits, &cell| digits << 4 | u64::from(solution[cell]));
                *counts.entry(digits).or_insert(0) += 1;
            }
            counts.values().any(|&count| count == 1)
        }
    })
}

/// The fewest removals, and the fewest additions that can follow so few.
fn brute_force(draft: &Draft, symmetry: &str) -> (usize, usize) {
    let solvable = |removed| {
        let rests =
            subsets(&draft.givens(), removed).into_iter().map(|cells| draft.without(&cells));
        let rests: Vec<_> =
            rests.map(|rest| (rest.solutions(), rest)).filter(|(all, _)| !all.is_empty()).collect();
        (!rests.is_empty()).then_some((removed, rests))
    };
    let (removed, rests) = (0..).find_map(solvable).unwrap();
    let is_enough = |&added: &usize| {
        rests.iter().any(|(all, rest)| can_be_completed(rest, all, symmetry, added))
    };
    (removed, (0..).find(is_enough).unwrap())
}

fn assert_optimal(drafts: &[Draft], symmetry: &str) {
    for (draft, answer) in
        drafts.iter().zip(Draft::answers(&["repair", "--symmetry", symmetry], drafts))
    {
        let [removed, added] = ["removed", "added"].map(|field| draft.places(&answer[field]));
        let result = Draft::result(&answer);
        assert!(result.count() == 1 && result.has_symmetry(symmetry), "{answer}");
        assert_eq!(result.without(&added), draft.without(&removed));
        assert_eq!((removed.len(), added.len()), brute_force(draft, symmetry), "{answer}");
        assert_eq!(answer["fewest"], true, "{answer}");
    }
}

fn spoilt(
    shape: &str,
    count: usize,
    symmetry: &str,
    most_lost: usize,
    most_scribbled: usize,
) -> Vec<Draft> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let puzzles = Draft::generated(shape, count, &["--symmetry", symmetry]);
    let spoil = |(nth, puzzle): (usize, &Draft)| {
        puzzle.spoilt(nth % (most_lost + 1), nth / (most_lost + 1) % (most_scribbled + 1), rng)
    };
    puzzles.iter().enumerate().map(spoil).collect()
}

#[test]
fn a_4x4_gets_the_optimum_of_brute_force() {
    for symmetry in SYMMETRIES {
        assert_optimal(&spoilt("2x2", 25, symmetry, 4, 4), symmetry);
    }
}

#[test]
fn a_6x6_gets_the_optimum_of_brute_force() {
    assert_optimal(&spoilt("2x3", 24, "none", 2, 2), "none");
    assert_optimal(&spoilt("3x2", 8, "rotate180", 3, 1), "rotate180");
    assert_optimal(&spoilt("2x3", 6, "diagonal", 2, 1), "diagonal");
}

#[test]
#[ignore = "takes long"]
fn many_6x6_get_the_optimum_of_brute_force() {
    assert_optimal(&spoilt("2x3", 300, "none", 4, 2), "none");
    for symmetry in &SYMMETRIES[1..] {
        assert_optimal(&spoilt("3x2", 30, symmetry, 2, 1), symmetry);
    }
}

fn assert_two_clues_come_back(puzzles: &[Draft]) {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let drafts: Vec<_> = puzzles.iter().map(|puzzle| puzzle.spoilt(2, 0, rng)).collect();
    for (draft, answer) in drafts.iter().zip(Draft::answers(&["repair"], &drafts)) {
        let (result, added) = (Draft::result(&answer), draft.places(&answer["added"]));
        assert!(added.len() <= 2 && answer["fewest"] == true, "{answer}");
        assert_eq!((result.count(), &result.without(&added)), (1, draft));
    }
}

#[test]
fn two_lost_clues_cost_at_most_two() {
    assert_two_clues_come_back(&Draft::generated("3x3", 6, &[]));
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_puzzles_of_17_clues_get_two_lost_clues_back() {
    let text = fs::read_to_string(corpus("17-clue.txt")).unwrap();
    let puzzles: Vec<_> = text.lines().step_by(500).map(|line| Draft::parse("3x3", line)).collect();
    assert_two_clues_come_back(&puzzles);
}

#[test]
fn a_draft_keeps_its_own_symmetry() {
    for symmetry in &SYMMETRIES[1..] {
        let puzzle = &Draft::generated("2x3", 1, &["--symmetry", symmetry])[0];
        let draft = puzzle.without(&puzzle.orbit(symmetry, puzzle.givens()[1]));
        let result = Draft::result(&Draft::answers(&["repair"], &[draft])[0]);
        assert!(result.count() == 1 && result.has_symmetry(symmetry), "{result}");
    }
}

#[test]
fn a_slip_in_a_full_grid_costs_one_clue() {
    let solution = Draft::parse("3x3", UNWIND_SOLUTION);
    let mut draft = solution.clone();
    draft.cells[3] = 1;
    assert_eq!(Draft::result(&Draft::answers(&["repair"], &[draft])[0]), solution.without(&[3]));
}
