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

/// Mirrors four squares of 64 by 64 bits in their diagonals, by swapping ever smaller squares.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, rows: &mut [Lanes<S>; 64]) {
    swap_squares::<S, 32>(simd, rows);
    swap_squares::<S, 16>(simd, rows);
    swap_squares::<S, 8>(simd, rows);
    swap_squares::<S, 4>(simd, rows);
    swap_squares::<S, 2>(simd, rows);
    swap_squares::<S, 1>(simd, rows);
}

#[inline(always)]
fn swap_squares<S: Simd, const SIDE: usize>(simd: S, rows: &mut [Lanes<S>; 64]) {
    let low_halves = Lanes::splat(simd, u64::MAX / ((1 << SIDE) + 1));
    for band in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = band.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differences = (*upper >> SIDE as u32 ^ *lower) & low_halves;
            *upper ^= differences << SIDE as u32;
            *lower ^= differences;
        }
    }
}

/// A small number in each lane, from the lowest bit up. The top bit stays set once it is reached,
/// so numbers from 16 up are known only to be large.
#[derive(Clone, Copy)]
pub struct Counters<S: Simd>([Lanes<S>; 5]);

impl<S: Simd> Counters<S> {
    /// Zeros if `bits` is empty, and the largest number if it is full.
    #[inline(always)]
    pub fn filled(bits: Lanes<S>) -> Self {
        Self([bits; 5])
    }

    /// Adds 1 for each of the four sets that has the lane, with a tree of carry-save adders.
    #[inline(always)]
    pub fn add(&mut self, [a, b, c, d]: [Lanes<S>; 4]) {
        let [ones, twos, fours, eights, large] = &mut self.0;
        let carries = (full_add(ones, a, b), full_add(ones, c, d));
        let carry = full_add(twos, carries.0, carries.1);
        *large |= half_add(eights, half_add(fours, carry));
    }

    /// Takes the numbers of `other` that are less, if they are `among` these lanes, and says where.
    #[inline(always)]
    pub fn lower_to(&mut self, other: Self, among: Lanes<S>) -> Lanes<S> {
        let mut less = self.0[0] & !other.0[0];
        for bit in 1..self.0.len() {
            less ^= (less ^ self.0[bit]) & (self.0[bit] ^ other.0[bit]);
        }
        less &= among;
        for bit in 0..self.0.len() {
            self.0[bit] ^= (self.0[bit] ^ other.0[bit]) & less;
        }
        less
    }

    #[inline(always)]
    pub fn nonzero(self) -> Lanes<S> {
        let [ones, twos, fours, eights, large] = self.0;
        ones | twos | fours | eights | large
    }
}

/// Adds `a` to `sum`, and returns the carry.
#[inline(always)]
fn half_add<S: Simd>(sum: &mut Lanes<S>, a: Lanes<S>) -> Lanes<S> {
    let carry = *sum & a;
    *sum ^= a;
    carry
}

/// Adds `a` and `b` to `sum`, and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(sum: &mut Lanes<S>, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    (a & b) | half_add(sum, a ^ b)
}
