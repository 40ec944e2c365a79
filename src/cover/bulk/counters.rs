//! Counters in bit-sliced [`Lanes`].

use fearless_simd::prelude::*;

use crate::base::bits::lanes::Lanes;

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
