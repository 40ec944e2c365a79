//! A cover problem as numbers: the form that every engine takes.

use std::num::NonZeroU32;
use std::ops::{ControlFlow, Range};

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

impl OptionId {
    /// No matrix has so many options.
    pub const LAST: Self = Self(u32::MAX);
}

/// The multiplicity of a primary item: how many options of a solution cover it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { least: 1, most: 1 };
}

/// Options may share a secondary item if they all give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub NonZeroU32);

impl Colour {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// One item of an option. Only a secondary item has a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub item: ItemId,
    pub colour: Option<Colour>,
}

impl From<ItemId> for Entry {
    #[inline]
    fn from(item: ItemId) -> Self {
        Self { item, colour: None }
    }
}

/// Takes each solution, as its options in any order, and says whether to go on.
pub(crate) type Visitor<'a> = dyn FnMut(&[OptionId]) -> ControlFlow<()> + 'a;

/// A sparse matrix with a row for each option and a column for each item.
///
/// A solution covers each primary item within its bounds, and each secondary item at most once or
/// in one colour. An option with no primary item is never chosen.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    primary_count: usize,
    item_count: usize,
    /// Option `k` is `entries[starts[k]..starts[k + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The bounds of each primary item, or none if all are covered exactly once.
    bounds: Vec<Bounds>,
}

impl Matrix {
    /// A matrix with no options yet.
    #[inline]
    pub fn new(primary_count: usize, secondary_count: usize) -> Self {
        let item_count = primary_count + secondary_count;
        Self { primary_count, item_count, starts: vec![0], entries: Vec::new(), bounds: Vec::new() }
    }

    /// `item` must be primary.
    pub fn set_bounds(&mut self, item: ItemId, bounds: Bounds) {
        if bounds != self.bounds(item) {
            self.bounds.resize(self.primary_count, Bounds::ONCE);
            self.bounds[item.index()] = bounds;
        }
    }

    #[inline]
    pub fn bounds(&self, item: ItemId) -> Bounds {
        self.bounds.get(item.index()).copied().unwrap_or(Bounds::ONCE)
    }

    /// Only the search by [slack](super::slack) reads the bounds, so nothing else may be given such
    /// a matrix.
    pub fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|&bounds| bounds != Bounds::ONCE)
    }

    pub fn add_secondary(&mut self) {
        self.item_count += 1;
    }

    /// Adds an option. Its items must exist and differ.
    #[inline]
    pub fn push(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        self.starts.push(self.entries.len() as u32);
    }

    #[inline]
    pub fn primary_count(&self) -> usize {
        self.primary_count
    }

    #[inline]
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    #[inline]
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn is_primary(&self, item: ItemId) -> bool {
        item.index() < self.primary_count
    }

    #[inline]
    pub fn options(&self) -> impl Iterator<Item = OptionId> + use<> {
        (0..self.option_count()).map(OptionId::new)
    }

    #[inline]
    pub fn entries(&self, option: OptionId) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    /// Where the entries of `option` stand among all the entries.
    #[inline]
    pub fn span(&self, option: OptionId) -> Range<usize> {
        self.starts[option.index()] as usize..self.starts[option.index() + 1] as usize
    }

    #[inline]
    pub fn has_primary(&self, option: OptionId) -> bool {
        self.entries(option).iter().any(|entry| self.is_primary(entry.item))
    }

    /// How many options each item has.
    pub fn item_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.item_count];
        self.entries.iter().for_each(|entry| sizes[entry.item.index()] += 1);
        sizes
    }

    /// The problem whose solutions are those that include the compatible options `chosen`. Its
    /// options have other numbers.
    pub fn given(&self, chosen: &[OptionId]) -> Self {
        let mut rest = Self::new(self.primary_count, self.item_count - self.primary_count);
        let mut uses = vec![None; self.item_count];
        for &option in chosen {
            self.entries(option).iter().for_each(|entry| uses[entry.item.index()] = Some(entry));
            rest.push(self.entries(option).iter().copied());
        }
        let fits = |entry: &Entry| {
            uses[entry.item.index()].is_none_or(|used| used.colour.is_some() && used == entry)
        };
        for entries in self.options().map(|option| self.entries(option)) {
            if entries.iter().all(fits) {
                rest.push(entries.iter().copied());
            }
        }
        rest
    }
}
