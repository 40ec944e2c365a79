//! The count in bulk, against `dict`.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::budget::Cancel;
use crate::cover::tests::{random_matrix, small_matrices};
use crate::cover::{ItemId, Matrix, dict};

fn whole(matrix: &Matrix) -> Subproblem {
    let items = Vec::from_iter(0..matrix.primary_count() as u32);
    Subproblem::new(&Columns::new(matrix), &items, &Vec::from_iter(matrix.options()))
}

/// Counts the solutions of `matrix`, on the processor's vectors and on the plainest ones.
fn check(matrix: &Matrix) -> u64 {
    let mut expected = 0;
    let searched = dict::search(matrix, &mut Budget::default(), &mut |_| {
        expected += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(searched, Ok(()));
    let problem = whole(matrix);
    for level in [Level::new(), Level::baseline()] {
        let budget = &mut Budget::default();
        let counted = dispatch!(level, simd => count(simd, &problem, !0, !0, budget));
        assert_eq!(counted.unwrap().0, Some(expected), "{matrix:?}");
    }
    expected
}

fn large(seed: u64, sizes: [usize; 3], density: f64) -> Matrix {
    random_matrix(&mut ChaCha8Rng::seed_from_u64(seed), sizes, density)
}

#[test]
fn it_counts_what_dict_finds() {
    for matrix in small_matrices(200).filter(|matrix| matrix.primary_count() > 0) {
        check(&matrix);
    }
    // Nodes of one, two and many words, and items with more options than a counter holds.
    for (sizes, density) in [([16, 6, 110], 0.15), ([8, 30, 150], 0.12), ([5, 120, 300], 0.05)] {
        let total: u64 = (0..2).map(|seed| check(&large(seed, sizes, density))).sum();
        assert!(total > LANES as u64, "only {total} solutions for {sizes:?}");
    }
}

#[test]
fn an_item_may_have_any_number_of_options() {
    for options in 0..70 {
        let mut matrix = Matrix::new(2, 0);
        (0..2 * options).for_each(|at| matrix.push([ItemId::new(at % 2).into()]));
        assert_eq!(check(&matrix), (options * options) as u64);
    }
}

#[test]
fn it_gives_up_when_its_stack_is_full() {
    let mut matrix = Matrix::new(2, 0);
    (0..10_000).for_each(|at| matrix.push([ItemId::new(at % 2).into()]));
    let (problem, budget) = (whole(&matrix), &mut Budget::default());
    let counted = dispatch!(Level::new(), simd => count(simd, &problem, !0, !0, budget));
    assert_eq!(counted.unwrap().0, None);
}

#[test]
fn it_stops_early_for_each_of_its_reasons() {
    let problem = whole(&large(0, [30, 0, 600], 0.08));
    let run = |most_nodes, wanted, mut budget| {
        let counted =
            dispatch!(Level::new(), simd => count(simd, &problem, most_nodes, wanted, &mut budget));
        counted.map(|(solutions, _)| solutions)
    };
    assert_eq!(run(100, !0, Budget::default()), Ok(None));
    assert!(run(!0, 5, Budget::default()).unwrap() >= Some(5));
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(run(!0, !0, Budget::new(None, Some(cancel))), Err(Stop::Cancelled));
}
