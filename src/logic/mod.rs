//! Solving by logic alone.
//!
//! A [`step`] is one deduction, as data. The [`finders`] search a position for steps. A run of steps
//! gives a puzzle its rating in [`rate`], and its explanation or a hint in [`explain`].

pub(crate) mod explain;
pub(crate) mod finders;
pub(crate) mod rate;
pub(crate) mod step;
