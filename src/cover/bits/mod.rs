//! The options and items that are left, as one string of bits that is copied at each step.
//!
//! Nothing is undone, and nothing is counted until it is needed, but a node costs time in
//! proportion to the whole [`MaskTable`]. So where a subtree proves large, what is left of the
//! problem is packed into a smaller table. That keeps the order of items and options, and so the
//! tree.

mod masks;

use fearless_simd::{Level, Simd, dispatch};

use self::masks::{BitBlock, MaskTable, SmallestItem, TableSize};
use super::columns::Columns;
use super::tree::{NodeKind, Remainder, Tree};
use super::{Matrix, OptionId};

/// The most blocks in the first table: 64 MiB.
const MAX_BLOCKS: usize = 1 << 20;
/// The options of an item are all looked at together, unless there are more than this.
const MOST_LOOKED_AT: u32 = 64;
/// No table is packed for fewer nodes than this.
const FEWEST_NODES: usize = 16;
/// What packing costs for each entry, in blocks scanned.
const ENTRY_COST: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BitsChoice {
    option: OptionId,
    /// The item to branch on once it is selected.
    smallest_item: SmallestItem,
}

/// An open item.
struct OpenItem {
    /// Where the state of its node starts, and the index of that state's table.
    state: usize,
    table: usize,
    /// The count of nodes when it was opened.
    first_node: usize,
    tried: u32,
    untried: u32,
}

pub(super) struct Bits<'a> {
    columns: &'a Columns<'a>,
    level: Level,
    /// Each is packed from the one before. Those after `table` are kept for their memory.
    tables: Vec<MaskTable>,
    table: usize,
    /// The states along the path. The present one starts at `state`.
    states: Vec<BitBlock>,
    state: usize,
    smallest_item: SmallestItem,
    branches: Vec<OpenItem>,
    /// How many states have been looked at.
    nodes: usize,
}

#[inline]
fn size(matrix: &Matrix) -> TableSize {
    TableSize { options: matrix.option_count(), items: matrix.primary_count() }
}

impl<'a> Bits<'a> {
    /// Whether the masks are small enough.
    pub fn fits(columns: &Columns) -> bool {
        size(columns.matrix).width().saturating_mul(columns.count()) <= MAX_BLOCKS
    }

    /// The work of a node near the root, in blocks.
    pub fn node_cost(matrix: &Matrix) -> usize {
        size(matrix).scan()
    }

    pub fn new(columns: &'a Columns<'a>) -> Self {
        let table = MaskTable::whole(columns);
        let mut states = vec![BitBlock::default(); table.width];
        table.start(&mut states);
        Self {
            columns,
            level: Level::new(),
            tables: vec![table],
            table: 0,
            states,
            state: 0,
            smallest_item: SmallestItem::UNKNOWN,
            branches: Vec::new(),
            nodes: 0,
        }
    }

    /// Packs the present state into a new table, if that would pay over this many nodes.
    fn pack_if_worthwhile(&mut self, nodes: usize) {
        let (table, state) = (&self.tables[self.table], &self.states[self.state..]);
        let left = dispatch!(self.level, _ => table.size_of(state));
        let matrix = self.columns.matrix;
        let entries = left.options * matrix.entry_count().div_ceil(matrix.option_count());
        let cost = ENTRY_COST * (entries + self.columns.count() * left.width() + 8 * left.scan());
        let (before, after) = (table.size().scan(), left.scan());
        // Each table is well under the size of the last, which bounds their memory.
        if 4 * after > 3 * before || (before - after).saturating_mul(nodes) < cost {
            return;
        }
        self.table += 1;
        if self.tables.len() == self.table {
            self.tables.push(MaskTable::default());
        }
        let (outer, inner) = self.tables.split_at_mut(self.table);
        inner[0].narrow(&outer[self.table - 1], state, self.columns);
        inner[0].start(&mut self.states[self.state..][..inner[0].width]);
    }

    /// Makes sure that there is room for a state after the present one.
    #[inline(always)]
    fn make_room(&mut self) {
        let end = self.state + 2 * self.tables[self.table].width;
        if self.states.len() < end {
            self.states.resize(end, BitBlock::default());
        }
    }

    /// Appends the options of the smallest item, less those that lead straight to a dead end.
    #[inline(always)]
    fn list_choices<S: Simd>(&mut self, simd: S, choices: &mut Vec<BitsChoice>) -> NodeKind {
        let table = &self.tables[self.table];
        let (state, next) = self.states[self.state..].split_at_mut(table.width);
        let smallest_item = match self.smallest_item {
            SmallestItem::UNKNOWN => table.smallest_item(simd, state),
            known => known,
        };
        if smallest_item == SmallestItem::SOLVED {
            return NodeKind::Solution;
        }
        let start = choices.len();
        let unknown = |option| BitsChoice { option, smallest_item: SmallestItem::UNKNOWN };
        table.for_each_option(smallest_item.item, state, |option| choices.push(unknown(option)));
        if smallest_item.options <= MOST_LOOKED_AT {
            // No step waits for the one before, and none is a branch that could be mispredicted.
            let mut kept = start;
            for at in start..choices.len() {
                let option = choices[at].option;
                table.select(simd, self.columns.of(option), state, next);
                let smallest_item = table.smallest_item(simd, next);
                choices[kept] = BitsChoice { option, smallest_item };
                kept += usize::from(smallest_item.options > 0);
            }
            choices.truncate(kept);
            self.nodes = self.nodes.wrapping_add(smallest_item.options as usize);
        }
        if choices.len() == start { NodeKind::DeadEnd } else { NodeKind::Branch }
    }
}

impl Tree for Bits<'_> {
    type Choice = BitsChoice;

    #[inline]
    fn open(&mut self, choices: &mut Vec<BitsChoice>) -> NodeKind {
        self.make_room();
        let start = choices.len();
        let node = dispatch!(self.level, simd => self.list_choices(simd, choices));
        if node == NodeKind::Branch {
            self.branches.push(OpenItem {
                state: self.state,
                table: self.table,
                first_node: self.nodes,
                tried: 0,
                untried: (choices.len() - start) as u32,
            });
        }
        node
    }

    #[inline]
    fn close(&mut self) {
        self.branches.pop();
    }

    #[inline]
    fn select(&mut self, BitsChoice { option, smallest_item }: BitsChoice) -> OptionId {
        let depth = self.branches.len() - 1;
        let OpenItem { first_node, tried, untried, .. } = self.branches[depth];
        // The options tried so far foretell the size of the rest.
        let spent = self.nodes.wrapping_sub(first_node).saturating_mul(untried as usize);
        if tried.is_power_of_two() && spent >= FEWEST_NODES * tried as usize {
            self.pack_if_worthwhile(spent / tried as usize);
        }
        let branch = &mut self.branches[depth];
        (branch.table, branch.tried, branch.untried) = (self.table, tried + 1, untried - 1);
        self.nodes = self.nodes.wrapping_add(usize::from(smallest_item == SmallestItem::UNKNOWN));
        self.smallest_item = smallest_item;

        let (table, columns) = (&self.tables[self.table], self.columns.of(option));
        self.state += table.width;
        let (earlier, next) = self.states.split_at_mut(self.state);
        let state = &earlier[branch.state..];
        dispatch!(self.level, simd => table.select(simd, columns, state, next));
        option
    }

    #[inline]
    fn deselect(&mut self, _choice: BitsChoice) {
        if let Some(branch) = self.branches.last() {
            (self.state, self.table) = (branch.state, branch.table);
        }
    }

    fn remainder(&self) -> Option<Remainder> {
        Some(self.tables[self.table].remainder(&self.states[self.state..]))
    }
}
