//! Sets of bits that are wider than a [`Set`](super::sets::Set), and work on many bits at once.
//!
//! A set whose size is known only at run time is a `FixedBitSet`.

pub(crate) mod lanes;
mod occurrences;
mod set;

pub(crate) use occurrences::Occurrences;
pub(crate) use set::BitSet;
