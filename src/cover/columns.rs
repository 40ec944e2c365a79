//! A number for each way in which an item is used: plainly, or in one of its colours.

use std::collections::HashMap;

use super::{Matrix, OptionId};

/// Column `k` is item `k` without a colour. The pairs of an item and a colour follow.
pub(super) struct Columns<'a> {
    pub matrix: &'a Matrix,
    /// The column of each entry.
    of_entries: Vec<u32>,
    /// The item of each column.
    pub items: Vec<u32>,
}

impl<'a> Columns<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let mut items: Vec<_> = (0..matrix.item_count() as u32).collect();
        let mut pairs = HashMap::new();
        let mut of_entries = Vec::with_capacity(matrix.entry_count());
        for entry in matrix.options().flat_map(|option| matrix.entries(option)) {
            let item = entry.item.index() as u32;
            of_entries.push(entry.colour.map_or(item, |colour| {
                *pairs.entry((item, colour)).or_insert_with(|| {
                    items.push(item);
                    items.len() as u32 - 1
                })
            }));
        }
        Self { matrix, of_entries, items }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn of(&self, option: OptionId) -> &[u32] {
        &self.of_entries[self.matrix.span(option)]
    }
}
