//! Remembers how many solutions a subproblem has, for when other options lead to it again.
//!
//! What is left of a problem depends only on the [`Columns`] that the selected options use, so
//! that set is the key. With multiplicities, the tree writes a key of its own.
//! Keys are kept whole: a count may be forgotten, but is never wrong.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::OptionId;
use super::columns::Columns;
use super::tree::Tree;
use super::workload::Workload;
use crate::base::count::Count;

/// A problem with longer keys than this is searched without a memo.
const MAX_KEY_WORDS: usize = 64;
/// The threads share the memo, which is locked a stripe at a time.
const STRIPES: usize = 1024;
/// The most words in a stripe: 256 MiB in all.
const STRIPE_WORDS: usize = 32 << 10;
/// A subtree of fewer nodes is quicker to search again than to look up.
const FEWEST_NODES: u64 = 32;
/// A depth is no longer looked up after this many small subtrees in a row.
const SMALL_SUBTREES: u8 = 4;

/// Sizes are only for forecasts, and are cut down to this so that their sums stay in range.
const MAX_SIZE: u64 = 1 << 40;

/// What is known of a subproblem.
pub(super) struct Known {
    pub solutions: Count,
    /// The nodes of its tree.
    pub size: u64,
}

/// Slots of a key, a size, and a count in as many words as the largest so far has needed. A new
/// key replaces what its slot held. No key is all zeros, as an empty slot is.
#[derive(Default)]
struct Stripe {
    words: Vec<u64>,
    slot_words: usize,
    slots: usize,
    stored: usize,
}

impl Stripe {
    /// The slot for `hash`, which is empty if the stripe has no slots yet.
    fn slot(&mut self, hash: u64) -> &mut [u64] {
        let slot = (u64::from(hash as u32) * self.slots as u64) >> 32;
        &mut self.words[slot as usize * self.slot_words..][..self.slot_words]
    }

    /// Doubles the stripe if it is half full and may still grow, and widens its slots if they have
    /// fewer than `slot_words`.
    fn make_room(&mut self, key_words: usize, slot_words: usize) {
        self.stored += 1;
        let grows = 2 * self.stored > self.slots && self.words.len() < STRIPE_WORDS;
        if !grows && slot_words <= self.slot_words {
            return;
        }
        let slot_words = slot_words.max(self.slot_words);
        let len = self.words.len() << usize::from(grows);
        let len = len.clamp((4 * slot_words).next_power_of_two(), STRIPE_WORDS);
        let new = Self { words: vec![0; len], slot_words, slots: len / slot_words, ..*self };
        let old = std::mem::replace(self, new);
        for slot in old.words.chunks_exact(old.slot_words.max(1)) {
            let key = &slot[..key_words];
            if key.iter().any(|&word| word != 0) {
                self.slot(hash(key))[..slot.len()].copy_from_slice(slot);
            }
        }
    }
}

fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, &word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

pub(super) struct Memo {
    key_words: usize,
    stripes: Vec<Mutex<Stripe>>,
}

impl Memo {
    pub fn new(key_words: usize) -> Option<Self> {
        let stripes = std::iter::repeat_with(Mutex::default).take(STRIPES);
        (key_words <= MAX_KEY_WORDS).then(|| Self { key_words, stripes: stripes.collect() })
    }

    fn stripe(&self, hash: u64) -> MutexGuard<'_, Stripe> {
        self.stripes[(hash >> 32) as usize % STRIPES].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &[u64]) -> Option<Known> {
        let hash = hash(key);
        let mut stripe = self.stripe(hash);
        let (stored, value) = stripe.slot(hash).split_at_checked(key.len())?;
        let known = || Known { size: value[0], solutions: Count::from_words(&value[1..]) };
        stored.iter().eq(key).then(known)
    }

    fn put(&self, key: &[u64], solutions: &Count, size: u64) {
        let hash = hash(key);
        let words = solutions.to_words();
        let mut stripe = self.stripe(hash);
        stripe.make_room(key.len(), key.len() + 1 + words.len());
        let (stored, value) = stripe.slot(hash).split_at_mut(key.len());
        stored.copy_from_slice(key);
        value[0] = size.min(MAX_SIZE);
        let mut words = words.iter().copied();
        value[1..].fill_with(|| words.next().unwrap_or(0));
    }
}

/// One thread's use of the memo. It looks up only the depths at which subtrees have been large.
pub(super) struct MemoCursor<'a> {
    memo: &'a Memo,
    columns: &'a Columns<'a>,
    /// For each depth, how many more small subtrees it may have.
    credit: Vec<u8>,
    /// The keys of the nodes on the path that were looked up, and their depths.
    keys: Vec<u64>,
    depths: Vec<usize>,
}

impl<'a> MemoCursor<'a> {
    pub fn new(memo: &'a Memo, columns: &'a Columns<'a>) -> Self {
        let matrix = columns.matrix;
        // With multiplicities, an item can be opened again for each option that it takes.
        let repeats = if matrix.has_multiplicities() { matrix.option_count() } else { 0 };
        Self {
            memo,
            columns,
            credit: vec![0; matrix.primary_count() + repeats + 1],
            keys: vec![0; memo.key_words],
            depths: vec![0],
        }
    }

    /// What is known of the node at `path`. A node that is unknown must be [left](Self::leave) later.
    #[inline]
    pub fn enter(&mut self, path: &[OptionId], tree: &impl Tree) -> Option<Known> {
        if self.credit[path.len()] > 0 {
            let start = self.push_key(path, tree);
            if let Some(known) = self.memo.get(&self.keys[start..]) {
                self.pop_key();
                self.credit[path.len()] = SMALL_SUBTREES;
                return Some(known);
            }
        }
        None
    }

    /// Records the subtree that has just been searched, or only a barren one unless `counts`.
    #[inline]
    pub fn leave(
        &mut self,
        path: &[OptionId],
        tree: &impl Tree,
        solutions: &Count,
        work: Workload,
        counts: bool,
    ) {
        let is_wanted = work.cost >= FEWEST_NODES && (counts || *solutions == Count::default());
        if path.is_empty() {
            return;
        }
        let credit = &mut self.credit[path.len()];
        *credit = if is_wanted { SMALL_SUBTREES } else { credit.saturating_sub(1) };
        if self.depths.last() != Some(&path.len()) {
            if !is_wanted {
                return;
            }
            self.push_key(path, tree);
        }
        if is_wanted {
            self.memo.put(
                &self.keys[self.keys.len() - self.memo.key_words..],
                solutions,
                work.size,
            );
        }
        self.pop_key();
    }

    /// Extends the last key to all of `path`, and says where the new key starts.
    fn push_key(&mut self, path: &[OptionId], tree: &impl Tree) -> usize {
        let start = self.keys.len();
        self.keys.extend_from_within(start - self.memo.key_words..);
        let newly_selected = &path[self.depths[self.depths.len() - 1]..];
        tree.update_key(&mut self.keys[start..], newly_selected, self.columns);
        self.depths.push(path.len());
        start
    }

    #[inline]
    fn pop_key(&mut self) {
        self.keys.truncate(self.keys.len() - self.memo.key_words);
        self.depths.pop();
    }
}
