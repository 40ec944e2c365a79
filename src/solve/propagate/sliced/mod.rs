//! Bit-sliced search, for a hard puzzle of up to nine digits: 256 boards are narrowed at once, with
//! one bit of each vector for each board.
//!
//! The branches that are yet to be tried lie [`packed`] on a stack. Each round takes the top ones,
//! turns them into [`planes`], and gives them one [`sweep`]. That places the [`singles`] and runs
//! the [`filters`]: tables on [`pairs`], [`diagram`]s that were built from the [`automata`], the
//! [`paths`] of a rule's own automaton, and [`choices`] among branches.
//! A board that has failed is dropped, one that is still changing goes back on the stack, and any
//! other makes way for a branch for each digit of one cell. Every processor does exactly the same
//! search.

mod automata;
mod choices;
mod diagram;
mod filters;
mod packed;
mod pairs;
mod paths;
mod planes;
mod singles;
mod sweep;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};

use self::filters::Filters;
use self::packed::{MOST_CELLS, PAGE_CELLS, Page, Site};
use self::sweep::Sweeper;
use super::board::MaskVisitor;
use super::choice::{Branch, Chooser};
use super::network::Network;
use crate::base::bits::lanes::LANES;
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Shape;
use crate::model::filters::Filter;
use crate::model::filters::combinations::MOST_DIGITS;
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
    boards: Vec<Page>,
    choices: Vec<Option<Branch>>,
}

impl Branches {
    #[inline(always)]
    fn push(&mut self, board: &[Page], choice: Option<Branch>) {
        for &page in board {
            self.boards.push(page);
        }
        self.choices.push(choice);
    }

    #[inline(always)]
    fn push_branch(&mut self, board: &[Page], choice: Branch) {
        let start = self.boards.len();
        self.push(board, Some(choice));
        Site::of(choice.cell).keep(&mut self.boards[start..], choice.digits);
    }
}

impl<'a> SlicedSearch<'a> {
    /// Whether the board is no larger than a 9×9 with some extra cells.
    pub fn suits(shape: Shape) -> bool {
        shape.digit_count() <= MOST_DIGITS
            && shape.cell_count() <= MOST_CELLS
            && shape.grid_cells().count() <= PAGE_CELLS
    }

    /// The board must [suit](Self::suits). Returns `None` if one of the rules is too large.
    pub fn new(network: &'a Network, budget: &Budget) -> Result<Option<Self>, Stop> {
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
        let root = Vec::from_iter(board.masks.chunks(PAGE_CELLS).map(Page::new));
        untried.push(&root, None);
        let (mut batch, mut choices, mut losses) = (Vec::new(), Vec::new(), Vec::new());
        let mut unpacked = vec![[0; PAGE_CELLS]; root.len()];
        let unsliced_cost: usize = self.filters.unsliced.iter().map(Filter::cost).sum();
        while !untried.choices.is_empty() {
            let start = untried.choices.len().saturating_sub(LANES);
            batch.clear();
            batch.extend_from_slice(&untried.boards[start * root.len()..]);
            untried.boards.truncate(start * root.len());
            choices.extend(untried.choices.drain(start..));
            budget.spend(sweeper.sweep(&mut batch, chooser, &mut losses))?;
            let hot = chooser.hot_digit();
            let outcomes = losses.drain(..).zip(choices.drain(..));
            for (board, (mut lost, choice)) in batch.chunks_mut(root.len()).zip(outcomes) {
                if lost.is_some_and(|lost| lost <= STILL_CHANGING) {
                    for (page, masks) in board.iter().zip(&mut unpacked) {
                        page.unpack(masks);
                    }
                    if unsliced_cost > 0 {
                        budget.spend(Effort::steps(unsliced_cost as u64))?;
                        let more = self.narrow_alone(board, unpacked.as_flattened_mut(), chooser);
                        lost = lost.zip(more).map(|(lost, more)| lost + more);
                    }
                }
                let Some(lost) = lost else {
                    if let Some(choice) = choice {
                        chooser.note_conflict(choice, table);
                    }
                    continue;
                };
                if lost > STILL_CHANGING {
                    untried.push(board, choice);
                    continue;
                }
                let masks = &unpacked.as_flattened()[..table.shape.cell_count()];
                if let Some(Branch { cell, digits }) = chooser.choose(masks, hot, preferred, None) {
                    // The chosen digit goes on top of the stack.
                    let others = values(masks[usize::from(cell)] & !digits);
                    for digits in others.map(|value| 1 << value).chain([digits]) {
                        budget.spend_node()?;
                        untried.push_branch(board, Branch { cell, digits });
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

    /// Runs the filters that are not sliced on one board, whose `masks` these are. Returns how many
    /// candidates it lost, unless it failed.
    fn narrow_alone(
        &self,
        board: &mut [Page],
        masks: &mut [Mask],
        chooser: &mut Chooser,
    ) -> Option<u32> {
        // A sweep can empty a cell at its very end, and no filter may be given such a cell.
        (!masks[..self.network.board.masks.len()].contains(&0)).then_some(())?;
        if let Some(culprit) = self.filters.unsliced.iter().find(|it| it.narrow(masks).is_err()) {
            chooser.blame(&culprit.cells(), 1.0);
            return None;
        }
        let repack = |(page, masks): (&mut Page, &[Mask])| {
            std::mem::replace(page, Page::new(masks)).count_beyond(page)
        };
        Some(board.iter_mut().zip(masks.chunks(PAGE_CELLS)).map(repack).sum())
    }
}
