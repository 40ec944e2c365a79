//! The careful choice of where to branch, for a search that is getting nowhere.
//!
//! A sparse grid can be impossible for a small reason, such as three digits with two cells between
//! them. The quick choice may then try every way to fill the rest of the grid. Blaming the items
//! that each dead end leaves bare draws the search to that reason.

use super::board::{PackedGrid, Slot};
use super::guess::Guess;

/// The items of the exact-cover matrix: each cell, then each digit of each house.
const ITEMS: usize = 81 + 27 * 9;
/// What is left of old blame after each dead end.
const FADE: f32 = 0.85;
/// Every item keeps this much, so that small items which nothing has blamed yet still get a turn.
const LEAST_BLAME: f32 = 0.05;

pub struct Blame([f32; ITEMS]);

impl Blame {
    pub fn new() -> Self {
        Self([LEAST_BLAME; ITEMS])
    }

    /// Shares the blame for a dead end among the items that have no option left.
    pub fn add(&mut self, dead_end: &PackedGrid) {
        let sizes = sizes(dead_end);
        let bare = sizes.iter().filter(|&&size| size == 0).count();
        for (blame, size) in self.0.iter_mut().zip(sizes) {
            *blame = (*blame * FADE).max(LEAST_BLAME);
            if size == 0 {
                *blame += 1.0 / bare as f32;
            }
        }
    }

    /// Takes the open item with the most blame for its size. The board must have an open cell.
    pub fn choose(&self, board: &PackedGrid) -> Guess {
        let open = sizes(board).into_iter().enumerate().filter(|&(_, size)| size > 1);
        let urgencies = open.map(|(item, size)| (item, self.0[item] / f32::from(size * size)));
        let (item, _) =
            urgencies.max_by(|a, b| a.1.total_cmp(&b.1)).expect("an open cell is an open item");
        let possible = |guess: &Guess| board.candidates(guess.slot) & guess.digit != 0;
        (0..9).map(|nth| option(item, nth)).find(possible).expect("an open item has options")
    }
}

/// How many options each item has left.
fn sizes(board: &PackedGrid) -> [u8; ITEMS] {
    let mut sizes = [0; ITEMS];
    for cell in 0..81 {
        let (row, column, digits) = (cell / 9, cell % 9, board.candidates(Slot::of(cell)));
        sizes[cell] = digits.count_ones() as u8;
        for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
            for (digit, size) in sizes[81 + 9 * house..][..9].iter_mut().enumerate() {
                *size += (digits >> digit & 1) as u8;
            }
        }
    }
    sizes
}

/// One of the nine ways to cover an item.
fn option(item: usize, nth: usize) -> Guess {
    let Some(house) = (item / 9).checked_sub(9) else {
        return Guess { slot: Slot::of(item), digit: 1 << nth };
    };
    let index = house % 9;
    let (row, column) = match house / 9 {
        0 => (index, nth),
        1 => (nth, index),
        _ => (index / 3 * 3 + nth / 3, index % 3 * 3 + nth % 3),
    };
    Guess { slot: Slot::of(9 * row + column), digit: 1 << (item % 9) }
}
