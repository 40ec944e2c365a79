//! Picks the widest vectors that this processor has.

use super::lanes::{LaneSet, Lanes};
use super::pool::Pool;
use super::sweep::{Report, sweep};
use super::vector::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::search::{Budget, Stop};

/// A form of the kernel that this processor can run. All forms do exactly the same search.
#[derive(Clone, Copy)]
pub struct Cpu {
    run: unsafe fn(&mut Pool, &mut Budget) -> Result<(), Stop>,
    sweep: unsafe fn(&mut Lanes, LaneSet) -> Report,
}

impl Cpu {
    const PORTABLE: Self =
        Self { run: |pool, budget| pool.run::<Portable>(budget), sweep: sweep::<Portable> };

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// From slowest to fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let forms = [
            Some(Self::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self { run: x86::run_avx2, sweep: x86::sweep_avx2 }),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Self { run: x86::run_avx512, sweep: x86::sweep_avx512 }),
        ];
        forms.into_iter().flatten()
    }

    pub fn run(self, pool: &mut Pool, budget: &mut Budget) -> Result<(), Stop> {
        // SAFETY: `available` offers a form only once it has detected the form's instructions.
        unsafe { (self.run)(pool, budget) }
    }

    pub fn sweep(self, lanes: &mut Lanes, busy: LaneSet) -> Report {
        // SAFETY: as for `run`.
        unsafe { (self.sweep)(lanes, busy) }
    }
}
