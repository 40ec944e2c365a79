//! Improves an answer by taking out a few of its added clues, and choosing them afresh.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Base, by_solution};
use crate::grid::Grid;
use crate::search::Stop;
use crate::setter::allowance::Allowance;
use crate::setter::symmetry::Orbit;
use crate::setter::{clue_count, without};

/// Many quick rounds gain more than a few long ones.
const SOLUTIONS_PER_ROUND: usize = 1_000;

/// `best`, which was made from `source`, or a puzzle with fewer clues.
pub(super) fn polish(
    allowance: &mut Allowance,
    source: &Base,
    orbits: &[Orbit],
    mut best: Grid,
) -> Result<Grid, Stop> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut taken_out = 2;
    while !allowance.is_spent() {
        let is_added = |&cell: &_| best[cell].is_some() && source.givens[cell].is_none();
        let mut added: Vec<_> = orbits.iter().filter(|orbit| orbit.iter().any(is_added)).collect();
        added.shuffle(&mut rng);
        let cells = added.iter().take(taken_out).flat_map(|orbit| orbit.iter().copied());
        let loosened = without(&best, cells.filter(is_added));
        let Some(mut solutions) = allowance.solutions(&loosened, SOLUTIONS_PER_ROUND)? else {
            taken_out = 1.max(taken_out - 1);
            continue;
        };
        taken_out = added.len().clamp(1, taken_out + 1);
        // An answer that is only as good is taken too, since it leads to new places.
        let start = rng.random_range(0..solutions.len());
        solutions.rotate_left(start);
        let base = Base::new(loosened.givens().clone(), orbits);
        let clues = base.least_clues()..clue_count(&best) + 1;
        best = by_solution::search(allowance, &base, &solutions, clues)?.best.unwrap_or(best);
    }
    Ok(best)
}
