//! The few vector operations that the kernel needs, and their portable form.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use wide::u32x4;

/// Some lanes of 32 bits. Every operation works lane by lane, and arithmetic wraps.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;

    fn splat(word: u32) -> Self;

    /// The first `LANES` of `words`.
    fn load(words: &[u32]) -> Self;

    /// Overwrites the first `LANES` of `words`.
    fn store(self, words: &mut [u32]);

    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;

    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u64;
}

/// What every processor of the target has: SSE2, NEON, or else plain integers.
pub type Portable = u32x4;

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from_array([word; 4])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self::from_array([words[0], words[1], words[2], words[3]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        self.simd_eq(Self::ZERO).to_bitmask().into()
    }
}
