//! Bit slicing: one vector holds the same bit of 256 values, each in its own *lane*.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// A set of lanes.
pub type Lanes<S> = u64x4<S>;
pub const LANES: usize = 256;
/// The words in a set of lanes.
pub const WORDS: usize = LANES / 64;

#[inline(always)]
pub fn count<S: Simd>(lanes: Lanes<S>) -> u64 {
    lanes.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The first `count` lanes.
#[inline(always)]
pub fn first<S: Simd>(simd: S, count: usize) -> Lanes<S> {
    Lanes::from_fn(simd, |word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32))
}

/// Mirrors squares of 64 by 64 bits in their diagonals, by swapping ever smaller squares. Each word of
/// the vectors has one square.
#[inline(always)]
pub fn transpose<S: Simd, V: SimdInt<S, Element = u64>>(simd: S, rows: &mut [V; 64]) {
    swap_squares::<S, V, 32>(simd, rows);
    swap_squares::<S, V, 16>(simd, rows);
    swap_squares::<S, V, 8>(simd, rows);
    swap_squares::<S, V, 4>(simd, rows);
    swap_squares::<S, V, 2>(simd, rows);
    swap_squares::<S, V, 1>(simd, rows);
}

#[inline(always)]
fn swap_squares<S: Simd, V: SimdInt<S, Element = u64>, const SIDE: usize>(
    simd: S,
    rows: &mut [V; 64],
) {
    let low_halves = V::splat(simd, u64::MAX / ((1 << SIDE) + 1));
    for band in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = band.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differences = (*upper >> SIDE as u32 ^ *lower) & low_halves;
            *upper ^= differences << SIDE as u32;
            *lower ^= differences;
        }
    }
}
