//! Why a literal holds: the edges of the implication graph.

use crate::cover::{ItemId, OptionId};

/// A learnt clause, by its place in the store. It is valid until clauses are next deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(pub u32);

/// The constraint that forced a literal, or that a conflict violates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Antecedent {
    /// The literal was decided, or holds from the start.
    None,
    /// The literal's option conflicts with this chosen option.
    Chosen(OptionId),
    /// The other options of this item are removed.
    Item(ItemId),
    /// The other literals of this clause are false.
    Clause(ClauseId),
}
