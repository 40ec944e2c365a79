//! A quick hash for keys that are small, many and bounded in number, such as the states of automata.

use std::hash::{BuildHasherDefault, Hasher};

use indexmap::IndexSet;

/// 2^64 divided by the golden ratio.
pub(crate) const FIBONACCI_HASH: u64 = 0x9E37_79B9_7F4A_7C15;

/// Numbers its members in the order in which they were met.
pub(crate) type Numbering<T> = IndexSet<T, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
pub(crate) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 =
                (self.0 ^ u64::from_le_bytes(word)).wrapping_mul(FIBONACCI_HASH).rotate_left(26);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
