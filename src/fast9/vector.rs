//! The few vector operations that the kernel needs, and their portable form.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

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

/// Plain Rust, which compilers turn into the 128-bit vectors that most processors have.
#[derive(Clone, Copy)]
pub struct Portable([u32; 4]);

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident $operation:path;)*) => {$(
        impl $trait for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([$operation(a, e), $operation(b, f), $operation(c, g), $operation(d, h)])
            }
        }
    )*};
}

lane_by_lane! {
    BitAnd bitand u32::bitand;
    BitOr bitor u32::bitor;
    BitXor bitxor u32::bitxor;
    Add add u32::wrapping_add;
    Sub sub u32::wrapping_sub;
}

impl Shl<u32> for Portable {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }
}

impl Shr<u32> for Portable {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }
}

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; 4])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self([words[0], words[1], words[2], words[3]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(u32::MAX))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        (0..4).map(|lane| u64::from(self.0[lane] == 0) << lane).sum()
    }
}
