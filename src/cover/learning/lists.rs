//! The matrix read by item.

use std::ops::Range;

use crate::base::budget::{Budget, Stop};
use crate::cover::{Colour, ItemId, Matrix, OptionId};

/// The options of each item, in one flat list.
pub(super) struct Lists {
    /// Item `k` has the places `starts[k]..starts[k + 1]`.
    starts: Vec<u32>,
    options: Vec<OptionId>,
    /// Beside `options`. It is empty if there is no secondary item.
    colours: Vec<Option<Colour>>,
}

impl Lists {
    pub fn new(matrix: &Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        let mut starts = matrix.item_sizes();
        starts.push(0);
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        let has_secondary = matrix.item_count() > matrix.primary_count();
        let mut options = vec![OptionId::new(0); matrix.entry_count()];
        let mut colours = vec![None; if has_secondary { options.len() } else { 0 }];
        // Filling each list from its end turns the ends into starts.
        for option in (0..matrix.option_count()).rev().map(OptionId::new) {
            budget.watch(matrix.entries(option).len())?;
            for entry in matrix.entries(option) {
                let start = &mut starts[entry.item.index()];
                *start -= 1;
                options[*start as usize] = option;
                if entry.colour.is_some() {
                    colours[*start as usize] = entry.colour;
                }
            }
        }
        Ok(Self { starts, options, colours })
    }

    #[inline]
    pub fn options(&self, item: ItemId) -> &[OptionId] {
        &self.options[self.places(item)]
    }

    /// The colour that each of its options gives to a secondary item.
    #[inline]
    pub fn colours(&self, item: ItemId) -> &[Option<Colour>] {
        &self.colours[self.places(item)]
    }

    /// Where the options of `item` stand among the entries of all items.
    #[inline]
    pub fn places(&self, item: ItemId) -> Range<usize> {
        self.starts[item.index()] as usize..self.starts[item.index() + 1] as usize
    }
}
