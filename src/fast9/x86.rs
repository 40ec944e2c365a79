//! The AVX2 and AVX-512 forms of the vector type.
//!
//! The types are private, and each is named only by a function that requires its instructions.
//! So wherever one of their methods runs, the processor has those instructions.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::lanes::{LaneSet, Lanes};
use super::pool::Pool;
use super::sweep::{Report, sweep};
use super::vector::Vector;
use crate::search::{Budget, Stop};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run_avx2(pool: &mut Pool, budget: &mut Budget) -> Result<(), Stop> {
    pool.run::<Avx2>(budget)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
pub fn run_avx512(pool: &mut Pool, budget: &mut Budget) -> Result<(), Stop> {
    pool.run::<Avx512>(budget)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn sweep_avx2(lanes: &mut Lanes, busy: LaneSet) -> Report {
    sweep::<Avx2>(lanes, busy)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
pub fn sweep_avx512(lanes: &mut Lanes, busy: LaneSet) -> Report {
    sweep::<Avx512>(lanes, busy)
}

/// Whether the processor has all that [`run_avx2`] requires.
pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// Whether the processor has all that [`run_avx512`] requires.
pub fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

macro_rules! operators {
    ($vector:ident: $($trait:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the processor has this type's instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

macro_rules! shifts {
    ($vector:ident: $($trait:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $trait<u32> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                // SAFETY: the processor has this type's instructions.
                Self(unsafe { $intrinsic(self.0, Self::splat(bits).0) })
            }
        }
    )*};
}

operators! { Avx2:
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    BitXor bitxor _mm256_xor_si256;
    Add add _mm256_add_epi32;
    Sub sub _mm256_sub_epi32;
}

shifts! { Avx2:
    Shl shl _mm256_sllv_epi32;
    Shr shr _mm256_srlv_epi32;
}

impl Vector for Avx2 {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: the processor has AVX2, and the slice is as long as the vector.
        Self(unsafe { _mm256_loadu_si256(words[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: the processor has AVX2, and the slice is as long as the vector.
        unsafe { _mm256_storeu_si256(words[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        // SAFETY: the processor has AVX2.
        unsafe {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)).cast_unsigned().into()
        }
    }
}

operators! { Avx512:
    BitAnd bitand _mm512_and_si512;
    BitOr bitor _mm512_or_si512;
    BitXor bitxor _mm512_xor_si512;
    Add add _mm512_add_epi32;
    Sub sub _mm512_sub_epi32;
}

shifts! { Avx512:
    Shl shl _mm512_sllv_epi32;
    Shr shr _mm512_srlv_epi32;
}

impl Vector for Avx512 {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the processor has AVX-512.
        Self(unsafe { _mm512_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: the processor has AVX-512, and the slice is as long as the vector.
        Self(unsafe { _mm512_loadu_si512(words[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: the processor has AVX-512, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(words[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the processor has AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u64 {
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_testn_epi32_mask(self.0, self.0) }.into()
    }
}
