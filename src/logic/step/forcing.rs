//! A proof with branches, as a flat list.

use super::{BaseAndCover, Basis, Fact};
use crate::grid::{Cell, Item};

/// One line of a proof.
///
/// The lines read from top to bottom, indented by `depth`. An [`Assumed`](Inference::Assumed) line opens
/// a branch, which lasts until a shallower line or the next assumption at its own depth. A
/// [`Refuted`](Inference::Refuted) or [`Cases`](Inference::Cases) line draws on the branches just above it,
/// which are one deeper than itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub fact: Fact,
    pub rule: Inference,
    /// The earlier lines that it follows from, by position in the list.
    pub parents: Vec<usize>,
    /// How many assumptions are in force. The last line has none.
    pub depth: usize,
}

/// Why a line of a proof holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inference {
    /// The fact is supposed.
    Assumed,
    /// The candidate is false, as its one parent is true and covers this item too or, with no item, is in a
    /// distinct set with it.
    Excluded(Option<Item>),
    /// The candidate is true, as its parents rule out the other candidates of this item.
    Last(Item),
    /// The candidate is false by this pattern, which appears once its parents are ruled out.
    Pattern(BaseAndCover),
    /// Given its parents, it holds in every way to fill these cells that keeps to the basis.
    Relation(Basis, Vec<Cell>),
    /// The branch above assumed its opposite. The parents are two opposite lines that followed.
    Refuted,
    /// Each branch above leads to it. There is one for each candidate of this item or, with no item,
    /// one for a candidate being true and one for its being false. The parents are the last line of
    /// each branch, then the lines that rule out any other candidate of the item. In a case split,
    /// several such lines draw on the same branches, and a parent may be a digit that sees the fact.
    Cases(Option<Item>),
    /// Each branch above leads to it, and there is one for each guardian of the step's pattern. The
    /// parents are the last line of each branch.
    Guardians,
}
