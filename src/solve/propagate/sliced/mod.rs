//! Bit-sliced search, for a hard puzzle of up to nine digits: 256 boards are narrowed at once, with
//! one bit of each vector for each board.
//!
//! The branches that are yet to be tried lie [`packed`] on a stack. Each round takes the top ones,
//! turns them into [`planes`], and gives them one [`sweep`]. That places the [`singles`] and runs
//! the [`filters`]: tables on [`pairs`], and [`diagram`]s that were built from the [`automata`].
//! A board that has failed is dropped, one that is still changing goes back on the stack, and any
//! other makes way for a branch for each digit of one cell. Every processor does exactly the same
//! search.

mod automata;
mod diagram;
mod filters;
mod packed;
mod pairs;
mod planes;
mod singles;
mod sweep;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};

use self::filters::Filters;
use self::packed::{MOST_CELLS, PackedBoard};
use self::sweep::{Narrowed, Sweeper};
use super::board::MaskVisitor;
use super::choice::{Branch, Chooser};
use super::network::Network;
use crate::base::bits::lanes::LANES;
use crate::base::budget::{Budget, Stop};
use crate::model::filters::mask::{Mask, values};

/// A board that has lost more candidates than this gets another sweep before it is branched.
const STILL_CHANGING: u32 = 14;

/// A search from the present position of a network.
pub(super) struct SlicedSearch<'a> {
    network: &'a Network,
    filters: Filters,
}

/// The boards that are yet to be tried, each with the choice that led to it.
#[derive(Default)]
struct Branches {
    boards: Vec<PackedBoard>,
    choices: Vec<Option<Branch>>,
}

impl Branches {
    #[inline(always)]
    fn push(&mut self, board: PackedBoard, choice: Option<Branch>) {
        self.boards.push(board);
        self.choices.push(choice);
    }
}

impl<'a> SlicedSearch<'a> {
    /// Returns `None` if the grid, or one of its rules, is too large.
    pub fn new(network: &'a Network, budget: &Budget) -> Result<Option<Self>, Stop> {
        if network.board.masks.len() > MOST_CELLS {
            return Ok(None);
        }
        Ok(Filters::new(network, budget)?.map(|filters| Self { network, filters }))
    }

    /// Hands each solution to `visit`, until that breaks.
    pub fn walk(
        &self,
        chooser: &mut Chooser,
        preferred: &[Mask],
        budget: &mut Budget,
        visit: &mut MaskVisitor,
    ) -> Result<(), Stop> {
        dispatch!(Level::new(), simd => self.walk_with(simd, chooser, preferred, budget, visit))
    }

    #[inline(always)]
    fn walk_with<S: Simd>(
        &self,
        simd: S,
        chooser: &mut Chooser,
        preferred: &[Mask],
        budget: &mut Budget,
        visit: &mut MaskVisitor,
    ) -> Result<(), Stop> {
        let Network { table, board, .. } = self.network;
        let mut sweeper = Sweeper::new(simd, table, &self.filters);
        let mut untried = Branches::default();
        untried.push(PackedBoard::new(&board.masks), None);
        let mut choices = Vec::with_capacity(LANES);
        let mut left = Vec::with_capacity(LANES);
        while !untried.boards.is_empty() {
            let start = untried.boards.len().saturating_sub(LANES);
            budget.spend(sweeper.sweep(&untried.boards[start..], chooser, &mut left))?;
            untried.boards.truncate(start);
            choices.extend(untried.choices.drain(start..));
            let hot = chooser.hot_digit();
            for (narrowed, choice) in left.drain(..).zip(choices.drain(..)) {
                let Some(Narrowed { board, lost }) = narrowed else {
                    if let Some(choice) = choice {
                        chooser.note_conflict(choice, table);
                    }
                    continue;
                };
                if lost > STILL_CHANGING {
                    untried.push(board, choice);
                    continue;
                }
                let masks = &board.unpack()[..table.shape.cell_count()];
                if let Some(Branch { cell, digits }) = chooser.choose(masks, hot, preferred, None) {
                    // The chosen digit goes on top of the stack.
                    let others = values(masks[usize::from(cell)] & !digits);
                    for digits in others.map(|value| 1 << value).chain([digits]) {
                        budget.spend_node()?;
                        untried.push(board.keeping(cell, digits), Some(Branch { cell, digits }));
                    }
                } else if lost > 0 {
                    // Only a sweep that changes nothing has checked every rule on the same digits.
                    untried.push(board, choice);
                } else if visit(masks).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
