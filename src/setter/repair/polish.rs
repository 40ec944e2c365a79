//! Improves an answer by taking out a few of its added clues, and choosing them afresh.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::base::Base;
use super::by_solution;
use crate::base::budget::Stop;
use crate::grid::Grid;
use crate::setter::givens::{clue_count, without};
use crate::setter::question::{all_solutions, is_spent};
use crate::setter::symmetry::Orbit;
use crate::solve::Run;

/// Many quick rounds gain more than a few long ones.
const SOLUTIONS_PER_ROUND: usize = 1_000;

/// Works on `best`, which was made from `source`, until the effort is spent.
pub(super) fn polish(
    run: &mut Run,
    source: &Base,
    orbits: &[Orbit],
    best: &mut Grid,
) -> Result<(), Stop> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut taken_out = 2;
    while !is_spent(&run.budget) {
        let is_added = |&cell: &_| best[cell].is_some() && source.puzzle.givens()[cell].is_none();
        let mut added: Vec<_> = orbits.iter().filter(|orbit| orbit.iter().any(is_added)).collect();
        added.shuffle(&mut rng);
        let cells = added.iter().take(taken_out).flat_map(|orbit| orbit.iter().copied());
        let loosened = without(&source.puzzle.with_givens(best.clone()), cells.filter(is_added));
        let Some(mut solutions) = all_solutions(run, &loosened, SOLUTIONS_PER_ROUND)? else {
            taken_out = 1.max(taken_out - 1);
            continue;
        };
        taken_out = added.len().clamp(1, taken_out + 1);
        // An answer that is only as good is taken too, since it leads to new places.
        let start = rng.random_range(0..solutions.len());
        solutions.rotate_left(start);
        let base = Base::new(loosened, orbits);
        let clues = base.least_clues()..clue_count(best) + 1;
        by_solution::search(&mut run.budget, &base, &solutions, clues, best)?;
    }
    Ok(())
}
