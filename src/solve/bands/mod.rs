//! Counts the solutions of one grid with no rules, without visiting them.
//!
//! A *band* is a row of boxes, and a *stack* is a column of them. All that a band needs to know of
//! the others is which digits each of their columns holds. So for each box take only its *split*:
//! the set of digits in each of its columns. A *layout* of a stack is a split for each of its boxes
//! that leaves each digit once in each column. Once every stack has a layout, the bands are
//! independent, and their numbers of fillings multiply:
//!
//! ```text
//!   solutions = sum, over a layout for each stack, of top fillings × middle ones × bottom ones
//! ```
//!
//! `split` lists the layouts, `table` counts the fillings of a band for all its splits at once, and
//! `join` takes the sum. Where the tables would be too large, the `board` is first cut into parts,
//! in each of which one or two boxes have a fixed split. `symmetry` lets one split stand for many.

mod board;
mod join;
mod split;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::sync::Mutex;

use self::board::{Board, SIDE};
use self::split::Chute;
use self::symmetry::top_orbits;
use crate::base::budget::{Budget, Stop};
use crate::base::counter::Counter;
use crate::base::sort::ColdSort;
use crate::base::threads::on_threads;
use crate::puzzle::Puzzle;

/// The most entries in the tables of one part, at two bytes each. With the splits of two top boxes
/// fixed, no 9×9 has more than 2 × 56 × 56 × 1,680 + 1,680, which is fewer.
const MOST_ENTRIES: u64 = 12_000_000;
/// A sum of more products than this is cut into parts, which threads can share.
const MOST_PRODUCTS: u64 = 4_000_000_000;

/// A puzzle, arranged for counting.
pub(crate) struct Bands {
    board: Board,
    /// In how many stacks, from the right, a part has a fixed split of the top box.
    fixed_stacks: usize,
}

/// A board whose solutions each stand for `weight` of the puzzle's.
struct Part {
    board: Board,
    weight: u128,
}

impl Bands {
    /// Whether the method applies. With four boxes in a line there are too many layouts to list.
    pub fn can_count(puzzle: &Puzzle) -> bool {
        let shape = puzzle.shape();
        puzzle.rules().ask_nothing()
            && shape.is_single_grid()
            && shape.has_boxes()
            && shape.box_rows().max(shape.box_columns()) <= SIDE
    }

    /// Turns the puzzle so that its tightest band or stack is the top band, and puts its loosest
    /// stack on the right. It must pass [`can_count`](Self::can_count).
    pub fn new(puzzle: &Puzzle) -> Self {
        let upright = Board::new(&puzzle.candidates());
        let mut views = [upright, upright.transposed()].map(|board| {
            // The padding sorts last.
            let layouts: [_; SIDE] = from_fn(|stack| {
                (stack >= board.stacks, Chute::of_stack(&board, stack).layouts.len())
            });
            let mut order = from_fn(|stack| stack);
            order.cold_sort_by_key(|&stack| layouts[stack]);
            (layouts[order[0]], order, board)
        });
        views.cold_sort_by_key(|view| view.0);
        let [(_, band_order, _), (_, stack_order, board)] = views;
        let board = board.reordered(band_order, stack_order);

        let stacks: [_; SIDE] = from_fn(|stack| Chute::of_stack(&board, stack));
        let products: u64 = stacks.iter().map(|stack| stack.layouts.len() as u64).product();
        let mut fixed_stacks = usize::from(products > MOST_PRODUCTS);
        while table_entries(&stacks, fixed_stacks) > MOST_ENTRIES {
            fixed_stacks += 1;
        }
        Self { board, fixed_stacks }
    }

    /// Adds the solutions to `counter`.
    pub fn count(
        &self,
        threads: usize,
        counter: &Counter,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let parts = Mutex::new(self.parts());
        let next_part = || parts.lock().expect("no thread panics").next();
        let threads = if self.fixed_stacks == 0 { 1 } else { threads };
        on_threads(threads, budget, &|_, budget| {
            while let Some(Part { board, weight }) = next_part() {
                let add = |solutions: u128| {
                    counter.add(&(solutions * weight).into());
                    counter.flow()
                };
                if join::count(&board, budget, add)?.is_break() {
                    break;
                }
            }
            Ok(counter.flow())
        })
    }

    fn parts(&self) -> Box<dyn Iterator<Item = Part> + Send> {
        let whole = Box::new(std::iter::once(Part { board: self.board, weight: 1 }));
        (SIDE - self.fixed_stacks..SIDE)
            .rev()
            .fold(whole, |parts, stack| Box::new(parts.flat_map(move |part| part.cut(stack))))
    }
}

impl Part {
    /// A part for each orbit of splits of the top box of `stack`.
    fn cut(self, stack: usize) -> impl Iterator<Item = Self> {
        top_orbits(&self.board, stack).into_iter().map(move |orbit| Self {
            board: self.board.with_top_split(stack, orbit.representative),
            weight: self.weight * u128::from(orbit.size),
        })
    }
}

/// The most entries that the tables of a part can have.
fn table_entries(stacks: &[Chute; SIDE], fixed_stacks: usize) -> u64 {
    let splits = |band: usize, stack: usize| match &stacks[stack] {
        chute if stack < SIDE - fixed_stacks => chute.splits[band].len(),
        _ if band == 0 => 1,
        chute => chute.groups().map(<[_]>::len).max().unwrap_or(0),
    };
    (0..SIDE).map(|band| (0..SIDE).map(|stack| splits(band, stack) as u64).product::<u64>()).sum()
}
