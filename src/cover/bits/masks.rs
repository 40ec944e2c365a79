//! The masks of a problem, or of what is left of it at some node.
//!
//! A *state* is a string of bits, in whole blocks:
//!
//! ```text
//!   | a bit for each live option ... | a bit for each uncovered primary item ... | padding |
//!    <-------- option_words -------->
//! ```
//!
//! Each column has a mask of the same form, with the options that conflict with it and, if it is
//! a primary item, its own bit. To select an option is to clear the masks of its columns.

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use crate::cover::OptionId;
use crate::cover::columns::Columns;
use crate::cover::tree::Remainder;

/// The words in a block, which is one vector.
pub const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct BitBlock(pub [u64; LANES]);

#[inline(always)]
fn word(blocks: &[BitBlock], index: usize) -> u64 {
    blocks[index / LANES].0[index % LANES]
}

#[inline(always)]
fn set_bit(blocks: &mut [BitBlock], bit: usize) {
    blocks[bit / 64 / LANES].0[bit / 64 % LANES] |= 1 << (bit % 64);
}

/// Hands `things[k]` to `take` for each bit `k` of `word`.
#[inline(always)]
fn pick<T: Copy>(mut word: u64, things: &[T], mut take: impl FnMut(T)) {
    while word != 0 {
        take(things[word.trailing_zeros() as usize]);
        word &= word - 1;
    }
}

/// The item to branch on in some state, and how many options it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SmallestItem {
    pub options: u32,
    pub item: u32,
}

impl SmallestItem {
    /// No item is left.
    pub const SOLVED: Self = Self { options: u32::MAX, item: u32::MAX };
    /// The state has not been looked at.
    pub const UNKNOWN: Self = Self { options: u32::MAX, item: 0 };
}

/// How many options and primary items a table has.
#[derive(Clone, Copy, Default)]
pub struct TableSize {
    pub options: usize,
    pub items: usize,
}

impl TableSize {
    #[inline]
    fn option_words(self) -> usize {
        self.options.div_ceil(64).max(1)
    }

    /// The blocks in a state or a mask.
    #[inline]
    pub fn width(self) -> usize {
        (self.option_words() + self.items.div_ceil(64)).div_ceil(LANES)
    }

    /// The blocks that are read to find the smallest item.
    #[inline]
    pub fn scan(self) -> usize {
        self.option_words() * self.items.div_ceil(LANES)
    }
}

#[derive(Default)]
pub struct MaskTable {
    /// What the bits of a state stand for, in order.
    options: Vec<OptionId>,
    items: Vec<u32>,
    option_words: usize,
    pub width: usize,
    /// `width` blocks for each column of the whole problem.
    masks: Vec<BitBlock>,
    /// The items' masks again, transposed so that eight items are counted at once: each group of
    /// eight has a block for each of the option words, with an item in each lane, and then their
    /// numbers.
    transposed: Vec<BitBlock>,
}

impl MaskTable {
    pub fn whole(columns: &Columns) -> Self {
        let mut table = Self {
            options: columns.matrix.options().collect(),
            items: (0..columns.matrix.primary_count() as u32).collect(),
            ..Self::default()
        };
        table.build(columns);
        table
    }

    /// Becomes the table of what is left of `outer` in `state`.
    pub fn narrow(&mut self, outer: &Self, state: &[BitBlock], columns: &Columns) {
        Remainder { items: self.items, options: self.options } = outer.remainder(state);
        self.build(columns);
    }

    /// What is left in `state`.
    pub fn remainder(&self, state: &[BitBlock]) -> Remainder {
        let size = self.size_of(state);
        let mut items = Vec::with_capacity(size.items);
        let mut options = Vec::with_capacity(size.options);
        for (index, all) in self.options.chunks(64).enumerate() {
            pick(word(state, index), all, |option| options.push(option));
        }
        for (index, all) in self.items.chunks(64).enumerate() {
            pick(word(state, self.option_words + index), all, |item| items.push(item));
        }
        Remainder { items, options }
    }

    fn build(&mut self, columns: &Columns) {
        let (words, width) = (self.size().option_words(), self.size().width());
        (self.option_words, self.width) = (words, width);
        self.masks.clear();
        self.masks.resize(columns.count() * width, BitBlock::default());
        let masks = &mut self.masks[..];
        for (bit, &option) in self.options.iter().enumerate() {
            for &column in columns.of(option) {
                set_bit(masks, column as usize * width * LANES * 64 + bit);
            }
        }

        // A plain use conflicts with every use of its item, and a colour with all but its own.
        let item_count = columns.matrix.item_count();
        let (plain, coloured) = masks.split_at_mut(item_count * width);
        let owners = &columns.items[item_count..];
        for (mask, &item) in coloured.chunks_exact(width).zip(owners) {
            for (all, own) in plain[item as usize * width..].iter_mut().zip(mask) {
                all.0 = std::array::from_fn(|lane| all.0[lane] | own.0[lane]);
            }
        }
        for (mask, &item) in coloured.chunks_exact_mut(width).zip(owners) {
            for (all, own) in plain[item as usize * width..].iter().zip(mask) {
                own.0 = std::array::from_fn(|lane| all.0[lane] & !own.0[lane]);
            }
        }

        self.transposed.clear();
        self.transposed.resize((words + 1) * self.items.len().div_ceil(LANES), BitBlock::default());
        for (rank, &item) in self.items.iter().enumerate() {
            let mask = &mut plain[item as usize * width..][..width];
            let group = &mut self.transposed[rank / LANES * (words + 1)..][..=words];
            for (index, block) in group[..words].iter_mut().enumerate() {
                block.0[rank % LANES] = word(mask, index);
            }
            group[words].0[rank % LANES] = item.into();
            set_bit(mask, words * 64 + rank);
        }
    }

    #[inline]
    pub fn size(&self) -> TableSize {
        TableSize { options: self.options.len(), items: self.items.len() }
    }

    /// The size of what is left in `state`.
    #[inline(always)]
    pub fn size_of(&self, state: &[BitBlock]) -> TableSize {
        let ones = |index| word(state, index).count_ones() as usize;
        let item_words = self.option_words..self.option_words + self.items.len().div_ceil(64);
        TableSize {
            options: (0..self.option_words).map(ones).sum(),
            items: item_words.map(ones).sum(),
        }
    }

    /// Writes the state in which nothing is selected.
    #[inline]
    pub fn start(&self, state: &mut [BitBlock]) {
        state.fill(BitBlock::default());
        for (first, bits) in [(0, self.options.len()), (self.option_words, self.items.len())] {
            for (index, done) in (first..).zip((0..bits).step_by(64)) {
                state[index / LANES].0[index % LANES] = !0 >> (64 - (bits - done).min(64));
            }
        }
    }

    /// Writes the state that follows `state` when an option with these columns is selected.
    #[inline(always)]
    pub fn select<S: Simd>(
        &self,
        simd: S,
        columns: &[u32],
        state: &[BitBlock],
        next: &mut [BitBlock],
    ) {
        for (index, (block, next)) in state.iter().zip(next).enumerate() {
            let mut left = u64x8::load_array_ref(simd, &block.0);
            for &column in columns {
                let mask = &self.masks[column as usize * self.width + index];
                left &= !u64x8::load_array_ref(simd, &mask.0);
            }
            left.store_array(&mut next.0);
        }
    }

    /// The first uncovered item with the fewest options.
    #[inline(always)]
    pub fn smallest_item<S: Simd>(&self, simd: S, state: &[BitBlock]) -> SmallestItem {
        // Most nodes are in small tables, whose loops are worth unrolling.
        let key = match self.option_words {
            1 => self.least_key(simd, state, 1),
            2 => self.least_key(simd, state, 2),
            3 => self.least_key(simd, state, 3),
            4 => self.least_key(simd, state, 4),
            words => self.least_key(simd, state, words),
        };
        SmallestItem { options: (key >> 32) as u32, item: key as u32 }
    }

    #[inline(always)]
    fn least_key<S: Simd>(&self, simd: S, state: &[BitBlock], words: usize) -> u64 {
        let mut least = u64x8::splat(simd, u64::MAX);
        let groups = self.transposed.chunks_exact(words + 1);
        let mut uncovered = 0;
        for (group, blocks) in groups.enumerate() {
            let mut counts = u64x8::splat(simd, 0);
            for (blocks, live) in blocks[..words].chunks(LANES).zip(state) {
                for (block, live) in blocks.iter().zip(live.0) {
                    counts += (u64x8::load_array_ref(simd, &block.0) & live).count_ones();
                }
            }
            // A key holds a count above an item, so the least key settles ties too.
            let keys = (counts << 32) | u64x8::load_array_ref(simd, &blocks[words].0);
            uncovered =
                if group % 8 == 0 { word(state, words + group / 8) } else { uncovered >> 8 };
            least = mask64x8::from_bitmask(simd, uncovered & 0xff).select(least.min(keys), least);
        }
        least.reduce_min()
    }

    /// Hands each live option of `item` to `take`.
    #[inline(always)]
    pub fn for_each_option(&self, item: u32, state: &[BitBlock], mut take: impl FnMut(OptionId)) {
        let mask = &self.masks[item as usize * self.width..];
        for (index, options) in self.options.chunks(64).enumerate() {
            pick(word(mask, index) & word(state, index), options, &mut take);
        }
    }
}
