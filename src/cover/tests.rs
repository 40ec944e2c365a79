//! Every way to search, against brute force on small problems and against `dict` on larger ones.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::simplify::{Simplified, simplify};
use super::*;
use crate::engine::Engine;
use crate::search::{Budget, Effort};
use crate::shard::Shard;

type Solutions = Vec<Vec<OptionId>>;

/// Each option has about `density` of the items. Most uses of a secondary item have a colour.
fn random_matrix(
    random: &mut ChaCha8Rng,
    [primary, secondary, options]: [usize; 3],
    density: f64,
) -> Matrix {
    let mut matrix = Matrix::new(primary, secondary);
    for _ in 0..options {
        let mut entries = Vec::new();
        for item in (0..matrix.item_count()).map(ItemId::new) {
            let is_primary = matrix.is_primary(item);
            let colour = (!is_primary && random.random_bool(0.7))
                .then(|| Colour::new(random.random_range(0..2)));
            if random.random_bool(density) {
                entries.push(Entry { item, colour });
            }
        }
        entries.shuffle(random);
        matrix.push(entries);
    }
    matrix
}

fn small_matrices(count: u64) -> impl Iterator<Item = Matrix> {
    (0..count).map(|seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let sizes = [0..6, 0..4, 0..12].map(|range| random.random_range(range));
        random_matrix(&mut random, sizes, 0.35)
    })
}

fn is_solution(matrix: &Matrix, options: &[OptionId]) -> bool {
    let is_covered_rightly = |item| {
        let entries = options.iter().flat_map(|&option| matrix.entries(option));
        let mut colours = entries.filter(|entry| entry.item == item).map(|entry| entry.colour);
        match colours.next() {
            None => !matrix.is_primary(item),
            Some(first) => colours.all(|colour| first.is_some() && colour == first),
        }
    };
    options.iter().all(|&option| matrix.has_primary(option))
        && (0..matrix.item_count()).map(ItemId::new).all(is_covered_rightly)
}

fn brute_force(matrix: &Matrix) -> Solutions {
    let subset = |bits: u32| matrix.options().filter(|at| bits >> at.index() & 1 == 1).collect();
    let mut solutions: Solutions = (0..1 << matrix.option_count()).map(subset).collect();
    solutions.retain(|options| is_solution(matrix, options));
    solutions.sort();
    solutions
}

fn start(engine: Engine, simplifies: Option<bool>) -> MatrixSearch {
    MatrixSearch { simplifies, ..MatrixSearch::new(engine, Budget::default()) }
}

fn solutions(mut run: MatrixSearch, matrix: &Matrix) -> Solutions {
    let mut found = Solutions::new();
    let searched = run.visit(matrix, &mut |options| {
        found.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(searched, Ok(()));
    found.iter_mut().for_each(|options| options.sort());
    found.sort();
    found
}

fn count(mut run: MatrixSearch, matrix: &Matrix, limit: u128) -> u128 {
    assert_eq!(run.count(matrix, limit), Ok(()));
    run.progress.read().found
}

fn check_every_search(matrix: &Matrix, expected: &Solutions, shards: u64) {
    let total = expected.len() as u128;
    for &engine in Engine::ALL.iter().filter(|&&engine| !engine.needs_grid()) {
        for simplifies in [false, true] {
            let run = || start(engine, Some(simplifies));
            let case = format!("{engine}, simplifying: {simplifies}, {matrix:?}");
            assert_eq!(&solutions(run(), matrix), expected, "{case}");
            // The machines of one count need not have the same number of threads.
            let shard = |index: u64| {
                let shard = Shard::new(index + 1, shards).unwrap();
                count(
                    MatrixSearch { threads: 1 + (index + shards) as usize % 3, shard, ..run() },
                    matrix,
                    !0,
                )
            };
            assert_eq!((0..shards).map(shard).sum::<u128>(), total, "{case}");
            for (threads, limit) in [(1, total / 2), (2, total / 2 + 1), (3, total + 1)] {
                let found = count(MatrixSearch { threads, ..run() }, matrix, limit);
                assert_eq!(found, total.min(limit), "{case}");
            }
        }
    }
}

#[test]
fn dict_finds_what_brute_force_finds() {
    for matrix in small_matrices(1000) {
        assert_eq!(
            solutions(start(Engine::Dict, None), &matrix),
            brute_force(&matrix),
            "{matrix:?}"
        );
    }
}

#[test]
fn every_search_finds_what_brute_force_finds() {
    for (matrix, shards) in small_matrices(90).zip((1..=3).cycle()) {
        check_every_search(&matrix, &brute_force(&matrix), shards);
    }
}

#[test]
fn every_search_agrees_with_dict_on_larger_problems() {
    let mut solvable = 0;
    for seed in 0..6 {
        let matrix = random_matrix(&mut ChaCha8Rng::seed_from_u64(seed), [18, 8, 75], 0.15);
        let expected = solutions(start(Engine::Dict, None), &matrix);
        check_every_search(&matrix, &expected, 1 + seed % 3);
        solvable += usize::from(expected.len() > 20);
    }
    assert!(solvable >= 3, "only {solvable} have many solutions");
}

/// These trees are large enough to reach below the top of a split, to be packed by `bits`, and to
/// meet subproblems again.
#[test]
fn the_backtracking_engines_agree_on_large_trees() {
    for (seed, sizes, density) in [(1, [22, 8, 200], 0.14), (2, [24, 12, 700], 0.22)] {
        let matrix = random_matrix(&mut ChaCha8Rng::seed_from_u64(seed), sizes, density);
        let expected = solutions(start(Engine::Links, None), &matrix);
        assert!(expected.len() > 100, "only {} solutions", expected.len());
        for engine in [Engine::Cells, Engine::Bits] {
            assert!(solutions(start(engine, None), &matrix) == expected, "{engine}");
            let shard = |index: u64| {
                let run = MatrixSearch {
                    threads: 2,
                    shard: Shard::new(index + 1, 2).unwrap(),
                    ..start(engine, None)
                };
                count(run, &matrix, u128::MAX)
            };
            assert_eq!(shard(0) + shard(1), expected.len() as u128, "{engine}");
        }
    }
}

/// The first option of item 0 leaves four pigeons for three holes, which backtracking finds out
/// again after each way to set 15 switches. The second covers them all. Beside either, `free` items
/// have 20 options each.
fn trap(free: usize) -> Matrix {
    let (switches, pigeons, holes) = (1..16, 16..20, 20 + free..23 + free);
    let mut matrix = Matrix::new(holes.start, 3 + switches.len());
    let mut push = |items: &[usize]| matrix.push(items.iter().map(|&at| ItemId::new(at).into()));
    push(&[0]);
    push(&Vec::from_iter(0..20));
    for (switch, lamp) in switches.zip(holes.end..) {
        (0..2).for_each(|lit| push(&[switch, lamp][..=lit]));
    }
    pigeons.for_each(|pigeon| holes.clone().for_each(|hole| push(&[pigeon, hole])));
    (0..20 * free).for_each(|option| push(&[20 + option / 20]));
    matrix
}

#[test]
fn no_solution_is_lost_or_repeated_when_learning_joins_in() {
    for (free, total) in [(0, 1), (2, 400)] {
        let (matrix, run) = (trap(free), || start(Engine::Auto, Some(false)));
        let found = solutions(run(), &matrix);
        assert!(
            found.is_sorted_by(|a, b| a < b) && found.iter().all(|it| is_solution(&matrix, it))
        );
        assert_eq!(found.len() as u128, total);
        assert_eq!(count(MatrixSearch { threads: 2, ..run() }, &matrix, u128::MAX), total);
        assert_eq!(count(run(), &matrix, 3), total.min(3));

        let [raced, alone] = [Engine::Auto, Engine::Bits].map(|engine| {
            let mut run = start(engine, Some(false));
            run.visit(&matrix, &mut |_| ControlFlow::Break(())).unwrap();
            run.budget.work.nodes
        });
        assert!(raced < alone, "learning did not find the first solution");
    }
}

fn conflict(matrix: &Matrix, first: OptionId, second: OptionId) -> bool {
    matrix.entries(first).iter().any(|a| {
        let clashes = |b: &Entry| a.item == b.item && (a.colour.is_none() || a.colour != b.colour);
        matrix.entries(second).iter().any(clashes)
    })
}

#[test]
fn neither_rule_applies_to_a_simplified_problem() {
    for matrix in small_matrices(1000) {
        let Simplified { matrix, .. } =
            simplify(&matrix, Effort::UNLIMITED, &mut Budget::default()).unwrap();
        let holds = |option, item| matrix.entries(option).contains(&Entry::from(item));
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            let (own, others): (Vec<_>, Vec<_>) = matrix.options().partition(|&at| holds(at, item));
            for other in others {
                assert!(!own.iter().all(|&option| conflict(&matrix, option, other)), "{matrix:?}");
            }
            for other in (0..matrix.item_count()).map(ItemId::new).filter(|&other| other != item) {
                assert!(!own.iter().all(|&option| holds(option, other)), "{matrix:?}");
            }
        }
    }
}

#[test]
fn a_simplification_that_is_cut_short_keeps_the_solutions() {
    for (matrix, steps) in small_matrices(400).zip((0..40).cycle()) {
        let simplified = simplify(&matrix, Effort::steps(steps), &mut Budget::default()).unwrap();
        let mut found = solutions(start(Engine::Dict, None), &simplified.matrix);
        found.iter_mut().flatten().for_each(|option| *option = simplified.options[option.index()]);
        assert_eq!(found, brute_force(&matrix), "{matrix:?}");
    }
}
