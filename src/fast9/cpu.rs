//! Picks the widest vectors that this processor has.

use super::lanes::{LaneSet, Lanes};
use super::sweep::{Report, sweep};
use super::vector::Portable;

/// A form of the kernel that this processor can run. All forms compute the same thing.
#[derive(Clone, Copy)]
pub struct Cpu {
    sweep: unsafe fn(&mut Lanes, LaneSet) -> Report,
}

impl Cpu {
    const PORTABLE: Self = Self { sweep: sweep::<Portable> };

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// From slowest to fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let forms = [
            Some(Self::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Self { sweep: super::x86::sweep_avx2 }),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(Self { sweep: super::x86::sweep_avx512 }),
        ];
        forms.into_iter().flatten()
    }

    #[inline]
    pub fn sweep(self, lanes: &mut Lanes, busy: LaneSet) -> Report {
        // SAFETY: `available` offers a form only once it has detected the form's instructions.
        unsafe { (self.sweep)(lanes, busy) }
    }
}
