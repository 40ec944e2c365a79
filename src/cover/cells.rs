//! Dancing cells, after Solnon and Knuth: each item keeps its options in a sparse set.
//!
//! A set is a stretch of `members`, with its live entries at the front. An entry is removed by
//! swapping it to just behind them, so a set is restored by raising its length again.
//!
//! An item is *closed* once it is covered or coloured. Its set then stays as it is.

use super::tree::{Node, Tree};
use super::uncovered::Uncovered;
use super::{Colour, Matrix, OptionId};

/// The most items that are compared for one branch, so that a deep search is not quadratic.
const WINDOW: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Set {
    start: u32,
    len: u32,
    /// A length below this is a forced move or a dead end: 2 for an uncovered primary item, else 0.
    alarm: u32,
    is_closed: bool,
}

/// An entry. Those of one option form a ring.
#[derive(Clone, Copy)]
struct Cell {
    item: u32,
    /// Where it stands in `members`.
    place: u32,
    right: u32,
    colour: Option<Colour>,
}

/// The lengths of the trails at some moment.
struct Mark {
    shrunk: usize,
    closed: usize,
    forced: usize,
    next_forced: usize,
}

pub(super) struct Cells {
    sets: Vec<Set>,
    members: Vec<u32>,
    cells: Vec<Cell>,
    /// The option of each cell.
    options: Vec<OptionId>,
    uncovered: Uncovered,
    /// The first `shrunk_len` are the items whose sets lost an entry, once for each.
    shrunk: Vec<u32>,
    shrunk_len: usize,
    closed: Vec<u32>,
    /// The items whose alarm went off. Those before `next_forced` are covered.
    forced: Vec<u32>,
    next_forced: usize,
    marks: Vec<Mark>,
    /// Whether the last selection left an uncovered item with no option, and was cut short.
    is_starved: bool,
}

impl Cells {
    pub fn new(matrix: &Matrix) -> Self {
        let mut sets = Vec::with_capacity(matrix.item_count());
        let (mut start, mut forced) = (0, Vec::new());
        for (item, len) in matrix.item_sizes().into_iter().enumerate() {
            let alarm = if item < matrix.primary_count() { 2 } else { 0 };
            sets.push(Set { start, alarm, ..Set::default() });
            forced.extend((len < alarm).then_some(item as u32));
            start += len;
        }
        let mut members = vec![0; matrix.entry_count()];
        let mut cells = Vec::with_capacity(matrix.entry_count());
        let mut options = Vec::with_capacity(matrix.entry_count());
        for option in matrix.options() {
            let entries = matrix.entries(option);
            let (first, len) = (cells.len() as u32, entries.len() as u32);
            for (rank, entry) in (0..).zip(entries) {
                let item = entry.item.index();
                let place = sets[item].start + sets[item].len;
                sets[item].len += 1;
                members[place as usize] = first + rank;
                let right = first + (rank + 1) % len;
                cells.push(Cell { item: item as u32, place, right, colour: entry.colour });
                options.push(option);
            }
        }
        Self {
            sets,
            members,
            cells,
            options,
            uncovered: Uncovered::new(matrix.primary_count()),
            shrunk: vec![0; matrix.entry_count()],
            shrunk_len: 0,
            closed: Vec::new(),
            forced,
            next_forced: 0,
            marks: Vec::new(),
            is_starved: false,
        }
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
            if self.sets[item].len < fewest {
                (best, fewest) = (Some(item), self.sets[item].len);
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
        let (sets, members) = (&mut self.sets[..], &mut self.members[..]);
        let (cells, shrunk) = (&mut self.cells[..], &mut self.shrunk[..]);
        let Set { start, len, .. } = sets[item];
        let mut shrunk_len = self.shrunk_len;
        for place in start..start + len {
            let own = members[place as usize];
            if colour.is_some() && cells[own as usize].colour == colour {
                continue;
            }
            let mut at = cells[own as usize].right;
            while at != own {
                let Cell { item, place, right, .. } = cells[at as usize];
                let set = &mut sets[item as usize];
                if !set.is_closed {
                    set.len -= 1;
                    let end = set.start + set.len;
                    let last = std::mem::replace(&mut members[end as usize], at);
                    members[place as usize] = last;
                    cells[at as usize].place = end;
                    cells[last as usize].place = place;
                    shrunk[shrunk_len] = item;
                    shrunk_len += 1;
                    if set.len < set.alarm {
                        if STOPS && set.len == 0 {
                            self.shrunk_len = shrunk_len;
                            return false;
                        }
                        self.forced.push(item);
                    }
                }
                at = right;
            }
        }
        self.shrunk_len = shrunk_len;
        true
    }

    /// Switches off the alarm of an item that is about to be closed.
    #[inline(always)]
    fn claim(&mut self, item: usize) {
        self.closed.push(item as u32);
        if self.uncovered.is_primary(item) {
            self.uncovered.remove(item);
            self.sets[item].alarm = 0;
        }
    }

    #[inline(always)]
    fn mark(&mut self) {
        self.marks.push(Mark {
            shrunk: self.shrunk_len,
            closed: self.closed.len(),
            forced: self.forced.len(),
            next_forced: self.next_forced,
        });
    }

    /// Goes back to the last mark.
    #[inline(always)]
    fn undo(&mut self) {
        let Some(mark) = self.marks.pop() else { return };
        let sets = &mut self.sets[..];
        for &item in &self.shrunk[mark.shrunk..self.shrunk_len] {
            sets[item as usize].len += 1;
        }
        for item in self.closed[mark.closed..].iter().rev().map(|&item| item as usize) {
            sets[item].is_closed = false;
            if self.uncovered.is_primary(item) {
                self.uncovered.restore(item);
                sets[item].alarm = 2;
            }
        }
        self.closed.truncate(mark.closed);
        self.forced.truncate(mark.forced);
        (self.shrunk_len, self.next_forced, self.is_starved) =
            (mark.shrunk, mark.next_forced, false);
    }
}

impl Tree for Cells {
    /// The cell of the option in the open item's set.
    type Choice = u32;

    #[inline]
    fn open(&mut self, choices: &mut Vec<u32>) -> Node {
        if self.is_starved {
            return Node::DeadEnd;
        }
        let Some(item) = self.smallest_item() else { return Node::Solution };
        let Set { start, len, .. } = self.sets[item];
        if len == 0 {
            return Node::DeadEnd;
        }
        for &cell in &self.members[start as usize..][..len as usize] {
            choices.push(cell);
        }
        self.mark();
        self.claim(item);
        self.sets[item].is_closed = true;
        // An item that this starves may yet be covered by the option that is selected.
        self.hide::<false>(item, None);
        Node::Branch
    }

    #[inline]
    fn close(&mut self) {
        self.undo();
    }

    #[inline]
    fn select(&mut self, choice: u32) -> OptionId {
        self.mark();
        let mut at = self.cells[choice as usize].right;
        while at != choice {
            let Cell { item, right, .. } = self.cells[at as usize];
            if !self.sets[item as usize].is_closed {
                self.claim(item as usize);
            }
            at = right;
        }
        at = self.cells[choice as usize].right;
        while at != choice && !self.is_starved {
            let Cell { item, right, colour, .. } = self.cells[at as usize];
            if !std::mem::replace(&mut self.sets[item as usize].is_closed, true) {
                self.is_starved = !self.hide::<true>(item as usize, colour);
            }
            at = right;
        }
        self.options[choice as usize]
    }

    #[inline]
    fn deselect(&mut self, _choice: u32) {
        self.undo();
    }
}
