//! Multiplicities and costs, against brute force.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::budget::{Budget, Effort};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::cover::tests::{brute_force, random_matrix};
use crate::cover::{Bounds, ItemId, Matrix, MatrixSearch, OptionId, Ranking};

fn problem(seed: u64, sizes: [usize; 3], density: f64) -> (Matrix, Vec<u64>) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut matrix = random_matrix(random, sizes, density);
    for item in (0..matrix.primary_count()).filter(|_| !seed.is_multiple_of(5)) {
        let least = random.random_range(0..=2);
        matrix.set_bounds(
            ItemId::new(item),
            Bounds { least, most: least + random.random_range(0..3) },
        );
    }
    // Ties, ordinary costs, and costs that a float cannot tell apart.
    let (base, spread) = [(0, 3), (0, 1000), (1 << 57, 5), (0, 1 << 57)][seed as usize % 4];
    let costs = matrix.options().map(|_| base + random.random_range(0..spread)).collect();
    (matrix, costs)
}

fn start() -> MatrixSearch {
    MatrixSearch::new(Engine::Auto, Budget::default())
}

fn listed(matrix: &Matrix) -> Vec<Vec<OptionId>> {
    let mut found = Vec::new();
    let visited = start().visit(matrix, &mut |options| {
        found.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(visited, Ok(()));
    found.iter_mut().for_each(|options| options.sort());
    found.sort();
    found
}

fn check(matrix: &Matrix, costs: &[u64], solutions: &[Vec<OptionId>]) {
    let count = |threads, shard| {
        let counter = Counter::new(None);
        MatrixSearch { threads, shard, ..start() }.count_into(matrix, &counter).unwrap();
        counter.total().saturated() as usize
    };
    assert_eq!(count(1, Shard::WHOLE), solutions.len(), "{matrix:?}");
    let shards = (1..=3).map(|nth| count(nth as usize, Shard::new(nth, 3).unwrap()));
    assert_eq!(shards.sum::<usize>(), solutions.len(), "{matrix:?}");

    let cost = |options: &Vec<OptionId>| options.iter().map(|it| costs[it.index()]).sum::<u64>();
    let mut sorted = Vec::from_iter(solutions.iter().map(cost));
    sorted.sort();
    for (wanted, nodes) in [(1, !0), (7, !0), (2, 12)] {
        let (mut search, mut ranking) = (start(), Ranking::new(wanted));
        let ended = Budget::default().within(Effort::nodes(nodes), |budget| {
            search.budget = budget.clone();
            search.cheapest(matrix, costs, &mut ranking)
        });
        let found = Vec::from_iter(ranking.solutions.iter().map(|it| it.0));
        if ended.unwrap().is_some() {
            assert_eq!(found, sorted[..wanted.min(sorted.len())], "{matrix:?} {costs:?}");
        }
        for (own, options) in &ranking.solutions {
            assert!(*own == cost(options) && solutions.binary_search(options).is_ok());
        }
        let below = |costs: &[u64]| costs.iter().filter(|&&cost| cost < ranking.bound).count();
        assert_eq!(below(&found), below(&sorted), "{matrix:?} {costs:?}");
    }
}

#[test]
fn solutions_counts_and_optima_equal_brute_force() {
    let mut solvable = 0;
    for seed in 0..240 {
        let sizes = [1 + seed % 4, seed % 3, 4 + seed % 8].map(|size| size as usize);
        let (matrix, costs) = problem(seed, sizes, 0.4);
        let solutions = brute_force(&matrix);
        assert_eq!(listed(&matrix), solutions, "{matrix:?}");
        check(&matrix, &costs, &solutions);
        solvable += usize::from(solutions.len() > 1);
    }
    assert!(solvable > 100, "{solvable}");
}

/// These have several words of options, and trees in which the memo and the bound have work to do.
#[test]
fn larger_counts_and_optima_equal_those_of_the_list() {
    let mut solvable = 0;
    for seed in 0..24 {
        let (matrix, costs) = problem(seed, [13, 6, 70], 0.3);
        let solutions = listed(&matrix);
        check(&matrix, &costs, &solutions);
        solvable += usize::from(solutions.len() > 50);
    }
    assert!(solvable > 4, "{solvable}");
}
