//! Dancing cells, after Solnon and Knuth: each item keeps its options in a sparse set.
//!
//! A set is a stretch of `members`, with its live entries at the front. An entry is removed by
//! swapping it to just behind them, so a set is restored by moving its end back again.
//!
//! An item is *closed* once it is covered or coloured.

use super::tree::{NodeKind, Tree};
use super::uncovered::Uncovered;
use super::{Colour, Matrix, OptionId};
use crate::base::budget::{Budget, Stop};

/// The most items that are compared for one branch, so that a deep search is not quadratic.
const WINDOW: usize = 4096;

#[derive(Clone, Copy)]
struct SparseSet {
    start: u32,
    end: u32,
    /// For an uncovered primary item, the end at which it has two options. Otherwise 0.
    end_at_two: u32,
    is_closed: bool,
}

impl SparseSet {
    #[inline]
    fn len(&self) -> u32 {
        self.end - self.start
    }
}

/// An entry. Those of one option form a ring.
#[derive(Clone, Copy)]
struct EntryCell {
    item: u32,
    /// Where it stands in `members`.
    place: u32,
    right: u32,
}

/// The lengths of the trails at some moment.
struct TrailLengths {
    shrunk: u32,
    closed: u32,
    forced: u32,
    next_forced: u32,
}

pub(super) struct DancingCells {
    sets: Vec<SparseSet>,
    members: Vec<u32>,
    cells: Vec<EntryCell>,
    /// The option and the colour of each cell.
    labels: Vec<(OptionId, Option<Colour>)>,
    uncovered: Uncovered,
    /// The first `shrunk_len` are the items whose sets lost an entry, once for each.
    shrunk: Vec<u32>,
    shrunk_len: usize,
    /// The closed items, each with its colour.
    closed: Vec<(u32, Option<Colour>)>,
    /// The items that fell below two options. Those before `next_forced` are covered.
    forced: Vec<u32>,
    next_forced: usize,
    marks: Vec<TrailLengths>,
    /// Whether the last selection left an uncovered item with no option, and was cut short.
    is_starved: bool,
}

impl DancingCells {
    pub fn new(matrix: &Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        let mut sets = Vec::with_capacity(matrix.item_count());
        let (mut start, mut forced) = (0, Vec::new());
        for (item, len) in matrix.item_sizes().into_iter().enumerate() {
            let end_at_two = if item < matrix.primary_count() { start + 2 } else { 0 };
            sets.push(SparseSet { start, end: start, end_at_two, is_closed: false });
            start += len;
            forced.extend((start < end_at_two).then_some(item as u32));
        }
        let mut members = vec![0; matrix.entry_count()];
        let mut cells = Vec::with_capacity(matrix.entry_count());
        let mut labels = Vec::with_capacity(matrix.entry_count());
        for option in matrix.options() {
            let entries = matrix.entries(option);
            budget.watch(entries.len())?;
            let (first, len) = (cells.len() as u32, entries.len() as u32);
            for (rank, entry) in (0..).zip(entries) {
                let item = entry.item.index();
                let place = sets[item].end;
                sets[item].end += 1;
                members[place as usize] = first + rank;
                cells.push(EntryCell { item: item as u32, place, right: first + (rank + 1) % len });
                labels.push((option, entry.colour));
            }
        }
        Ok(Self {
            sets,
            members,
            cells,
            labels,
            uncovered: Uncovered::new(matrix.primary_count()),
            shrunk: vec![0; matrix.entry_count()],
            shrunk_len: 0,
            closed: Vec::new(),
            forced,
            next_forced: 0,
            marks: Vec::new(),
            is_starved: false,
        })
    }

    #[inline]
    fn smallest_item(&mut self) -> Option<usize> {
        while let Some(&item) = self.forced.get(self.next_forced) {
            self.next_forced += 1;
            if !self.sets[item as usize].is_closed {
                return Some(item as usize);
            }
        }
        let (mut best, mut fewest) = (None, u32::MAX);
        for item in self.uncovered.iter().take(WINDOW) {
            if self.sets[item].len() < fewest {
                (best, fewest) = (Some(item), self.sets[item].len());
                // No move is forced, so nothing beats two options.
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    /// Takes the options of `item` that conflict with `colour` out of their other sets. If
    /// `STOPS`, it returns false as soon as that starves an item.
    #[inline(always)]
    fn hide<const STOPS: bool>(&mut self, item: usize, colour: Option<Colour>) -> bool {
        // With one length for all three, the compiler needs fewer registers and checks.
        let cells = &mut self.cells[..];
        let (members, shrunk) = (&mut self.members[..cells.len()], &mut self.shrunk[..cells.len()]);
        let (sets, mut shrunk_len) = (&mut self.sets[..], self.shrunk_len);
        for place in sets[item].start..sets[item].end {
            let own = members[place as usize];
            if colour.is_some() && self.labels[own as usize].1 == colour {
                continue;
            }
            let mut at = cells[own as usize].right;
            while at != own {
                let EntryCell { item, place, right } = cells[at as usize];
                let set = &mut sets[item as usize];
                set.end -= 1;
                let SparseSet { end, end_at_two, .. } = *set;
                let last = std::mem::replace(&mut members[end as usize], at);
                members[place as usize] = last;
                cells[at as usize].place = end;
                cells[last as usize].place = place;
                shrunk[shrunk_len] = item;
                shrunk_len += 1;
                if end < end_at_two {
                    if STOPS && end + 2 == end_at_two {
                        self.shrunk_len = shrunk_len;
                        return false;
                    }
                    self.forced.push(item);
                }
                at = right;
            }
        }
        self.shrunk_len = shrunk_len;
        true
    }

    /// Closes `item`, and stops watching its size.
    #[inline(always)]
    fn claim(&mut self, item: usize) {
        (self.sets[item].is_closed, self.sets[item].end_at_two) = (true, 0);
        if self.uncovered.is_primary(item) {
            self.uncovered.remove(item);
        }
    }

    #[inline(always)]
    fn mark(&mut self) {
        self.marks.push(TrailLengths {
            shrunk: self.shrunk_len as u32,
            closed: self.closed.len() as u32,
            forced: self.forced.len() as u32,
            next_forced: self.next_forced as u32,
        });
    }

    /// Goes back to the last mark.
    #[inline(always)]
    fn undo(&mut self) {
        let Some(mark) = self.marks.pop() else { return };
        let sets = &mut self.sets[..];
        for &item in &self.shrunk[mark.shrunk as usize..self.shrunk_len] {
            sets[item as usize].end += 1;
        }
        for &(item, _) in self.closed[mark.closed as usize..].iter().rev() {
            let item = item as usize;
            sets[item].is_closed = false;
            if self.uncovered.is_primary(item) {
                self.uncovered.restore(item);
                sets[item].end_at_two = sets[item].start + 2;
            }
        }
        self.closed.truncate(mark.closed as usize);
        self.forced.truncate(mark.forced as usize);
        (self.shrunk_len, self.next_forced, self.is_starved) =
            (mark.shrunk as usize, mark.next_forced as usize, false);
    }
}

impl Tree for DancingCells {
    /// The cell of the option in the open item's set.
    type Choice = u32;

    #[inline(always)]
    fn open(&mut self, choices: &mut Vec<u32>) -> NodeKind {
        if self.is_starved {
            return NodeKind::DeadEnd;
        }
        let Some(item) = self.smallest_item() else { return NodeKind::Solution };
        let SparseSet { start, end, .. } = self.sets[item];
        if start == end {
            return NodeKind::DeadEnd;
        }
        for &cell in &self.members[start as usize..end as usize] {
            choices.push(cell);
        }
        self.mark();
        self.closed.push((item as u32, None));
        self.claim(item);
        // An item that this starves may yet be covered by the option that is selected.
        self.hide::<false>(item, None);
        NodeKind::Branch
    }

    #[inline(always)]
    fn close(&mut self) {
        self.undo();
    }

    #[inline(always)]
    fn select(&mut self, choice: u32) -> OptionId {
        self.mark();
        let first = self.closed.len();
        let mut at = self.cells[choice as usize].right;
        while at != choice {
            let EntryCell { item, right, .. } = self.cells[at as usize];
            if !self.sets[item as usize].is_closed {
                self.closed.push((item, self.labels[at as usize].1));
            }
            at = right;
        }
        // Small sets are quick to hide, and often starve an item before the large ones are reached.
        self.closed[first..].sort_unstable_by_key(|&(item, _)| self.sets[item as usize].len());
        let new = first..self.closed.len();
        new.clone().for_each(|at| self.claim(self.closed[at].0 as usize));
        self.is_starved = !new.into_iter().all(|at| {
            let (item, colour) = self.closed[at];
            self.hide::<true>(item as usize, colour)
        });
        self.labels[choice as usize].0
    }

    #[inline(always)]
    fn deselect(&mut self, _choice: u32) {
        self.undo();
    }
}
