//! Picks the widest vectors that this processor has.

use super::pool::Pool;
use super::vector::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::search::{Budget, Stop};

/// A form of the kernel that this processor can run. All forms do exactly the same search.
#[derive(Clone, Copy)]
pub struct Cpu(unsafe fn(&mut Pool, &mut Budget) -> Result<(), Stop>);

impl Cpu {
    const PORTABLE: Self = Self(|pool, budget| pool.run::<Portable>(budget));

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// From slowest to fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let forms = [
            Some(Self::PORTABLE),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Self(x86::run_avx2)),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Self(x86::run_avx512)),
        ];
        forms.into_iter().flatten()
    }

    pub fn run(self, pool: &mut Pool, budget: &mut Budget) -> Result<(), Stop> {
        // SAFETY: `available` offers a form only once it has detected the form's instructions.
        unsafe { self.0(pool, budget) }
    }
}
