//! Remembers how many solutions a subproblem has, for when other options lead to it again.
//!
//! What is left of a problem depends only on the [`Columns`] that the selected options use, so
//! that set is the key. Keys are kept whole: a count may be forgotten, but is never wrong.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::OptionId;
use super::columns::Columns;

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

/// Slots of a key and then a count in two words. A new key replaces what its slot held. No key is
/// all zeros, as an empty slot is.
#[derive(Default)]
struct Stripe {
    words: Vec<u64>,
    stored: usize,
}

impl Stripe {
    fn slot(&mut self, key: &[u64], hash: u64) -> Option<&mut [u64]> {
        let len = key.len() + 2;
        let slot = (u64::from(hash as u32) * (self.words.len() / len) as u64) >> 32;
        self.words.get_mut(slot as usize * len..(slot as usize + 1) * len)
    }

    fn put(&mut self, key: &[u64], hash: u64, count: [u64; 2]) {
        if let Some(slot) = self.slot(key, hash) {
            slot[..key.len()].copy_from_slice(key);
            slot[key.len()..].copy_from_slice(&count);
        }
    }

    /// Doubles the stripe if it is half full and may still grow.
    fn make_room(&mut self, key_words: usize) {
        let len = key_words + 2;
        self.stored += 1;
        if 2 * self.stored * len <= self.words.len() || self.words.len() == STRIPE_WORDS {
            return;
        }
        let words = (2 * self.words.len()).clamp((4 * len).next_power_of_two(), STRIPE_WORDS);
        for slot in std::mem::replace(&mut self.words, vec![0; words]).chunks_exact(len) {
            let (key, count) = slot.split_at(key_words);
            if key.iter().any(|&word| word != 0) {
                self.put(key, hash(key), [count[0], count[1]]);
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
    pub fn new(columns: &Columns) -> Option<Self> {
        let key_words = columns.count().div_ceil(64);
        let stripes = std::iter::repeat_with(Mutex::default).take(STRIPES);
        (key_words <= MAX_KEY_WORDS).then(|| Self { key_words, stripes: stripes.collect() })
    }

    fn stripe(&self, hash: u64) -> MutexGuard<'_, Stripe> {
        self.stripes[(hash >> 32) as usize % STRIPES].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &[u64]) -> Option<u128> {
        let hash = hash(key);
        let mut stripe = self.stripe(hash);
        let (known, count) = stripe.slot(key, hash)?.split_at(key.len());
        known.iter().eq(key).then(|| u128::from(count[0]) | u128::from(count[1]) << 64)
    }

    fn put(&self, key: &[u64], count: u128) {
        let hash = hash(key);
        let mut stripe = self.stripe(hash);
        stripe.make_room(key.len());
        stripe.put(key, hash, [count as u64, (count >> 64) as u64]);
    }
}

/// How far a search had come at some moment.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub nodes: u64,
    pub solutions: u128,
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
    /// The totals at each node that was entered and is not yet left.
    entered: Vec<Totals>,
}

impl<'a> MemoCursor<'a> {
    pub fn new(memo: &'a Memo, columns: &'a Columns<'a>) -> Self {
        Self {
            memo,
            columns,
            credit: vec![0; columns.matrix.primary_count() + 1],
            keys: vec![0; memo.key_words],
            depths: vec![0],
            entered: Vec::new(),
        }
    }

    /// The count below `path` if that is known. If not, the node must be [left](Self::leave) later.
    #[inline]
    pub fn enter(&mut self, path: &[OptionId], totals: Totals) -> Option<u128> {
        if self.credit[path.len()] > 0 {
            let start = self.push_key(path);
            if let Some(count) = self.memo.get(&self.keys[start..]) {
                self.pop_key();
                self.credit[path.len()] = SMALL_SUBTREES;
                return Some(count);
            }
        }
        self.entered.push(totals);
        None
    }

    /// Records the subtree that has just been searched, or only a barren one unless `counts`.
    #[inline]
    pub fn leave(&mut self, path: &[OptionId], totals: Totals, counts: bool) {
        let Some(before) = self.entered.pop() else { return };
        let count = totals.solutions - before.solutions;
        let is_wanted = totals.nodes - before.nodes >= FEWEST_NODES && (counts || count == 0);
        if path.is_empty() {
            return;
        }
        let credit = &mut self.credit[path.len()];
        *credit = if is_wanted { SMALL_SUBTREES } else { credit.saturating_sub(1) };
        if self.depths.last() != Some(&path.len()) {
            if !is_wanted {
                return;
            }
            self.push_key(path);
        }
        if is_wanted {
            self.memo.put(&self.keys[self.keys.len() - self.memo.key_words..], count);
        }
        self.pop_key();
    }

    /// Extends the last key to all of `path`, and says where the new key starts.
    fn push_key(&mut self, path: &[OptionId]) -> usize {
        let start = self.keys.len();
        self.keys.extend_from_within(start - self.memo.key_words..);
        for &option in &path[self.depths[self.depths.len() - 1]..] {
            for &column in self.columns.of(option) {
                self.keys[start + column as usize / 64] |= 1 << (column % 64);
            }
        }
        self.depths.push(path.len());
        start
    }

    fn pop_key(&mut self) {
        self.keys.truncate(self.keys.len() - self.memo.key_words);
        self.depths.pop();
    }
}
