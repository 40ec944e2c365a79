//! What is left of a problem at some node, with new and close numbers.

use crate::cover::OptionId;
use crate::cover::columns::Columns;

/// Lists of numbers, kept in *quads* so that a loop over one is short and has no remainder.
#[derive(Default)]
pub struct QuadLists {
    quads: Vec<[u16; 4]>,
    ends: Vec<u32>,
}

impl QuadLists {
    /// Adds a list, and fills its last quad with `padding`.
    fn push(&mut self, list: &[u16], padding: u16) {
        let quad = |part: &[u16]| std::array::from_fn(|at| *part.get(at).unwrap_or(&padding));
        self.quads.extend(list.chunks(4).map(quad));
        self.ends.push(self.quads.len() as u32);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[[u16; 4]]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.quads[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// A *node* of a subproblem is the set of columns that its selected options have blocked. An
/// option is live while none of its own columns is blocked.
pub struct Subproblem {
    /// The primary items are the first columns.
    pub items: usize,
    pub options: usize,
    /// The words in a node.
    pub words: usize,
    /// The columns of each option, padded with `64 * words`, which is never blocked.
    pub columns_of_options: QuadLists,
    /// The primary items of each option, padded with `items`, which is never chosen.
    pub items_of_options: QuadLists,
    /// The options of each primary item, padded with `options`, which is never live.
    pub options_of_items: QuadLists,
    /// For each option, the node in which it alone is selected.
    pub blocks: Vec<u64>,
}

impl Subproblem {
    /// The uncovered primary `items` are in order. The live `options` have under 2^15 entries.
    pub fn new(columns: &Columns, items: &[u32], options: &[OptionId]) -> Self {
        const UNUSED: u16 = u16::MAX;
        let mut numbers = vec![UNUSED; columns.count()];
        let mut used = Vec::new();
        for &column in items.iter().chain(options.iter().flat_map(|&option| columns.of(option))) {
            if std::mem::replace(&mut numbers[column as usize], 0) == UNUSED {
                used.push(column);
            }
        }
        let item_of = |column: u32| columns.items[column as usize];
        used[items.len()..].sort_unstable_by_key(|&column| item_of(column));
        let words = used.len().div_ceil(64);

        // A plain use blocks every column of its item, and a colour blocks all but its own.
        let mut rivals = vec![0_u64; used.len() * words];
        let (mut all, mut first) = (vec![0; words], 0);
        for of_item in used.chunk_by(|&a, &b| item_of(a) == item_of(b)) {
            all.fill(0);
            (first..first + of_item.len())
                .for_each(|number| all[number / 64] |= 1 << (number % 64));
            for (number, &column) in (first..).zip(of_item) {
                numbers[column as usize] = number as u16;
                let rivals = &mut rivals[number * words..][..words];
                rivals.copy_from_slice(&all);
                if column != item_of(column) {
                    rivals[number / 64] ^= 1 << (number % 64);
                }
            }
            first += of_item.len();
        }

        let mut blocks = vec![0; options.len() * words];
        let mut columns_of_options = QuadLists::default();
        let mut items_of_options = QuadLists::default();
        let mut by_item = vec![Vec::new(); items.len()];
        let mut own = Vec::new();
        for (number, (&option, blocked)) in options.iter().zip(blocks.chunks_mut(words)).enumerate()
        {
            own.clear();
            own.extend(columns.of(option).iter().map(|&column| numbers[column as usize]));
            columns_of_options.push(&own, 64 * words as u16);
            for column in own.iter().map(|&column| usize::from(column)) {
                for (word, rivals) in blocked.iter_mut().zip(&rivals[column * words..]) {
                    *word |= rivals;
                }
            }
            own.retain(|&column| usize::from(column) < items.len());
            items_of_options.push(&own, items.len() as u16);
            own.iter().for_each(|&item| by_item[usize::from(item)].push(number as u16));
        }
        let mut options_of_items = QuadLists::default();
        for list in by_item {
            options_of_items.push(&list, options.len() as u16);
        }
        let (items, options) = (items.len(), options.len());
        Self {
            items,
            options,
            words,
            columns_of_options,
            items_of_options,
            options_of_items,
            blocks,
        }
    }
}
