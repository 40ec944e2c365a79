//! Every way to search, against brute force on small problems and against `dict` on larger ones.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::simplify::{Simplified, simplify};
use super::*;
use crate::base::budget::{Budget, Effort};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::shard::Shard;

type SortedSolutions = Vec<Vec<OptionId>>;

/// Each option has about `density` of the items. Most uses of a secondary item have a colour.
pub(super) fn random_matrix(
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

pub(super) fn small_matrices(count: u64) -> impl Iterator<Item = Matrix> {
    (0..count).map(|seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let sizes = [0..6, 0..4, 0..12].map(|range| random.random_range(range));
        random_matrix(&mut random, sizes, 0.35)
    })
}

fn is_solution(matrix: &Matrix, options: &[OptionId]) -> bool {
    let is_covered_rightly = |item| {
        let entries = options.iter().flat_map(|&option| matrix.entries(option));
        let colours = Vec::from_iter(entries.filter(|it| it.item == item).map(|it| it.colour));
        let Bounds { least, most } = matrix.bounds(item);
        if matrix.is_primary(item) {
            return (least..=most).contains(&(colours.len() as u32));
        }
        colours.iter().skip(1).all(|&colour| colour.is_some() && colour == colours[0])
    };
    options.iter().all(|&option| matrix.has_primary(option))
        && (0..matrix.item_count()).map(ItemId::new).all(is_covered_rightly)
}

pub(super) fn brute_force(matrix: &Matrix) -> SortedSolutions {
    let subset = |bits: u32| matrix.options().filter(|at| bits >> at.index() & 1 == 1).collect();
    let mut solutions: SortedSolutions = (0..1 << matrix.option_count()).map(subset).collect();
    solutions.retain(|options| is_solution(matrix, options));
    solutions.sort();
    solutions
}

fn start(engine: Engine, simplifies: Option<bool>) -> MatrixSearch {
    MatrixSearch { simplifies, ..MatrixSearch::new(engine, Budget::default()) }
}

fn solutions(mut run: MatrixSearch, matrix: &Matrix) -> SortedSolutions {
    let mut found = SortedSolutions::new();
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
    let counter = Counter::new(Some(limit));
    assert_eq!(run.count_into(matrix, &counter), Ok(()));
    counter.total().saturated()
}

fn check_every_search(matrix: &Matrix, expected: &SortedSolutions, shards: u64) {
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

/// The problem that has each of `parts` as a component, or as several.
fn side_by_side(parts: &[&Matrix]) -> Matrix {
    let primary: usize = parts.iter().map(|part| part.primary_count()).sum();
    let items: usize = parts.iter().map(|part| part.item_count()).sum();
    let mut matrix = Matrix::new(primary, items - primary);
    let mut firsts = [0, primary];
    for part in parts {
        let shift = |entry: &Entry| {
            let item = match entry.item.index().checked_sub(part.primary_count()) {
                None => firsts[0] + entry.item.index(),
                Some(secondary) => firsts[1] + secondary,
            };
            Entry { item: ItemId::new(item), ..*entry }
        };
        part.options().for_each(|option| matrix.push(part.entries(option).iter().map(shift)));
        firsts[0] += part.primary_count();
        firsts[1] += part.item_count() - part.primary_count();
    }
    matrix
}

#[test]
fn the_counts_of_components_multiply() {
    let random = |seed, sizes| random_matrix(&mut ChaCha8Rng::seed_from_u64(seed), sizes, 0.15);
    let parts = [random(1, [16, 6, 90]), random(2, [16, 6, 110]), random(3, [5, 2, 30])];
    let alone = |part| count(start(Engine::Links, None), part, u128::MAX);
    let total: u128 = parts.iter().map(alone).product();
    assert!(total > 1_000_000, "only {total} solutions");
    let [a, b, c] = &parts;
    let matrix = side_by_side(&[a, b, c]);
    let run = || MatrixSearch { threads: 2, ..start(Engine::Auto, Some(false)) };
    for limit in [1, 1001, total - 1, total, total + 1] {
        assert_eq!(count(run(), &matrix, limit), total.min(limit));
    }
    let shard = |number| MatrixSearch { shard: Shard::new(number, 3).unwrap(), ..run() };
    assert_eq!((1..=3).map(|number| count(shard(number), &matrix, !0)).sum::<u128>(), total);

    let barren = random(4, [60, 6, 90]);
    assert_eq!(alone(&barren), 0);
    assert_eq!(count(run(), &side_by_side(&[a, &barren, b]), !0), 0);
}

fn queens(n: usize) -> Matrix {
    let mut matrix = Matrix::new(2 * n, 4 * n);
    for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
        let lines = [row, n + column, 2 * n + row + column, 5 * n + row - column];
        matrix.push(lines.map(|line| ItemId::new(line).into()));
    }
    matrix
}

#[test]
fn a_count_that_goes_on_in_bulk_is_right_and_obeys_its_limit() {
    let (matrix, total) = (queens(11), 2680);
    for (threads, limit) in [(2, u128::MAX), (1, total - 1)] {
        let run = MatrixSearch { threads, ..start(Engine::Bits, None) };
        assert_eq!(count(run, &matrix, limit), total.min(limit));
    }

    let setup = setup::Setup::new(Engine::Bits, &matrix, &mut Budget::default()).unwrap();
    let mut walk = setup.walk(walk::WalkGoal::Count, None, &mut Budget::default()).unwrap();
    let mut budget = Budget::default();
    while walk.next(None, &mut budget) != Ok(walk::WalkEvent::End) {}
    assert_eq!(walk.count(), total.into());
    assert!(walk.nodes() < budget.work.nodes, "nothing was counted in bulk");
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
