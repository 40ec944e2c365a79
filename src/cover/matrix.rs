//! A cover problem as numbers: the form that every engine takes.

use std::num::NonZeroU32;
use std::ops::ControlFlow;

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $name {
            #[inline]
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type! {
    /// An item. The primary ones come first.
    ItemId
}

index_type! {
    /// An option, numbered in the order of adding.
    OptionId
}

/// Options may share a secondary item if they all give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub NonZeroU32);

/// One item of an option. Only a secondary item has a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub item: ItemId,
    pub colour: Option<Colour>,
}

impl From<ItemId> for Entry {
    fn from(item: ItemId) -> Self {
        Self { item, colour: None }
    }
}

/// Takes each solution, as its options in any order, and says whether to go on.
pub(crate) type Visitor<'a> = dyn FnMut(&[OptionId]) -> ControlFlow<()> + 'a;

/// A sparse matrix with a row for each option and a column for each item.
///
/// A solution covers each primary item exactly once, and each secondary item at most once or in
/// one colour. An option with no primary item is never chosen.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    primary_count: usize,
    item_count: usize,
    /// Option `k` is `entries[starts[k]..starts[k + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Matrix {
    pub const MAX_ENTRIES: usize = 100_000_000;

    /// A matrix with no options yet.
    pub fn new(primary_count: usize, secondary_count: usize) -> Self {
        let item_count = primary_count + secondary_count;
        Self { primary_count, item_count, starts: vec![0], entries: Vec::new() }
    }

    /// Adds an option. Its items must exist and differ.
    pub fn push(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn primary_count(&self) -> usize {
        self.primary_count
    }

    pub fn item_count(&self) -> usize {
        self.item_count
    }

    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn is_primary(&self, item: ItemId) -> bool {
        item.index() < self.primary_count
    }

    pub fn options(&self) -> impl Iterator<Item = OptionId> + use<> {
        (0..self.option_count()).map(OptionId::new)
    }

    #[inline]
    pub fn entries(&self, option: OptionId) -> &[Entry] {
        let (start, end) = (self.starts[option.index()], self.starts[option.index() + 1]);
        &self.entries[start as usize..end as usize]
    }
}
