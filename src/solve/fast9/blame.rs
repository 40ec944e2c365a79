//! The careful choice of where to branch, for a search that is getting nowhere.
//!
//! A sparse grid can be impossible for a small reason, such as three digits with two cells between
//! them. The quick choice may then try every way to fill the rest of the grid. Blaming the items
//! that each dead end leaves bare draws the search to that reason.

use super::board::{PackedGrid, Slot};
use super::guess::Guess;

/// The items of the exact-cover matrix: each cell, then each digit of each house.
const ITEMS: usize = 81 + 27 * 9;
/// Blame fades over about this many dead ends at first, so that a small reason is soon found.
const FIRST_MEMORY: f32 = 7.0;
/// Each dead end adds this much to that memory, since a long search has no one small reason.
const MEMORY_GROWTH: f32 = 1.0 / 16.0;
const LONGEST_MEMORY: f32 = 2000.0;
/// Every item keeps this much, so that small items which nothing has blamed yet still get a turn.
const LEAST_BLAME: f32 = 0.05;

pub struct Blame {
    of_items: [f32; ITEMS],
    memory: f32,
}

impl Blame {
    pub fn new() -> Self {
        Self { of_items: [LEAST_BLAME; ITEMS], memory: FIRST_MEMORY }
    }

    /// Shares the blame for a dead end among the items that have no option left.
    #[inline(always)]
    pub fn add(&mut self, dead_end: &PackedGrid) {
        let sizes = sizes(dead_end);
        let bare: u16 = sizes.iter().map(|&size| u16::from(size == 0)).sum();
        let share = 1.0 / f32::from(bare.max(1));
        let fade = 1.0 - 1.0 / self.memory;
        self.memory = (self.memory + MEMORY_GROWTH).min(LONGEST_MEMORY);
        for (blame, &size) in self.of_items.iter_mut().zip(&sizes) {
            *blame = (*blame * fade).max(LEAST_BLAME) + if size == 0 { share } else { 0.0 };
        }
    }

    /// Takes the open item with the most blame for its size. The board must have an open cell.
    #[inline(always)]
    pub fn choose(&self, board: &PackedGrid) -> Guess {
        // The bits of a positive float are in order. With the item in the lowest of them, the most
        // urgent one is a plain maximum, which the compiler finds with vectors.
        const ITEM_BITS: u32 = ITEMS.next_power_of_two() as u32 - 1;
        let (sizes, mut best) = (sizes(board), 0);
        for (item, (&blame, &size)) in self.of_items.iter().zip(&sizes).enumerate() {
            let urgency = blame / f32::from(size * size);
            let key = urgency.to_bits() & !ITEM_BITS | item as u32;
            best = best.max(if size > 1 { key } else { 0 });
        }
        let item = (best & ITEM_BITS) as usize;
        let possible = |guess: &Guess| board.candidates(guess.slot) & guess.digit != 0;
        (0..9).map(|nth| option(item, nth)).find(possible).expect("an open item has options")
    }
}

/// Each set of digits with a byte for each digit, so that one addition counts them all.
static SPREAD: [u128; 512] = {
    let (mut spread, mut digits) = ([0; 512], 1_usize);
    while digits < spread.len() {
        spread[digits] = spread[digits & (digits - 1)] | 1 << (8 * digits.trailing_zeros());
        digits += 1;
    }
    spread
};

/// How many options each item has left.
#[inline(always)]
fn sizes(board: &PackedGrid) -> [u8; ITEMS] {
    let (mut sizes, mut houses) = ([0; ITEMS], [0; 27]);
    for row in 0..9 {
        for column in 0..9 {
            let digits = board.candidates(Slot::of(9 * row + column));
            sizes[9 * row + column] = digits.count_ones() as u8;
            for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                houses[house] += SPREAD[digits as usize];
            }
        }
    }
    for (sizes, counts) in sizes[81..].chunks_exact_mut(9).zip(houses) {
        sizes.copy_from_slice(&u128::to_le_bytes(counts)[..9]);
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
