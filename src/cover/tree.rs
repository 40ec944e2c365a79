//! What a backtracking engine must do. The search itself is in [`walk`](super::walk).

use super::OptionId;
use super::columns::Columns;

/// What an engine finds at a node of the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeKind {
    /// Every primary item is covered.
    Solution,
    /// Some primary item can no longer be covered.
    DeadEnd,
    /// An item was chosen, and has options to try.
    Branch,
}

/// What is left of a problem at some node, in order.
#[derive(Default)]
pub(super) struct Remainder {
    /// The uncovered primary items.
    pub items: Vec<u32>,
    /// The options that conflict with none that is selected.
    pub options: Vec<OptionId>,
}

/// A problem that shrinks as options are selected, and grows back as they are deselected.
///
/// Calls nest like brackets: `open (select … deselect)* close`. Where no move is forced, the item
/// that is opened depends on the selected options alone, never on the branches tried before. So
/// threads and machines that skip different branches still see the same tree.
pub(super) trait Tree {
    /// Stands for an option of the open item. Choices sort as their options do.
    type Choice: Copy + Ord;

    /// Chooses the first of the items with the fewest options, and appends those to `choices`.
    /// Options that lead straight to a dead end may be left out. Only a [`NodeKind::Branch`] appends
    /// any, and has to be closed.
    fn open(&mut self, choices: &mut Vec<Self::Choice>) -> NodeKind;

    fn close(&mut self);

    fn select(&mut self, choice: Self::Choice) -> OptionId;

    fn deselect(&mut self, choice: Self::Choice);

    /// Makes `key` the memo's key for the present node. It was that of the node before these options
    /// were `selected`.
    #[inline]
    fn update_key(&self, key: &mut [u64], selected: &[OptionId], columns: &Columns) {
        for &option in selected {
            for &column in columns.of(option) {
                key[column as usize / 64] |= 1 << (column % 64);
            }
        }
    }

    /// What is left at the node that has just been opened, if the engine can tell at little cost.
    fn remainder(&self) -> Option<Remainder> {
        None
    }
}
