//! Unique rectangles and loops: a ring of cells that could hold two digits in turn, either way round.

use super::{Threat, candidates};
use crate::grid::{Cell, DigitSet, House, HouseKind};
use crate::logic::Ladder;
use crate::logic::board::{Board, is_single};
use crate::logic::cover::Fit;
use crate::logic::table::Slots;
use crate::sets::Set;
use crate::step::{Escape, Step, Technique};

/// A 9×9 has no longer loop. On larger grids the limit keeps the search short.
const LONGEST: usize = 18;

/// The largest subset of type 3 that the scale has.
const LARGEST_SUBSET: usize = 4;

/// The easiest step from any rectangle or loop.
pub(in crate::logic) fn find(board: &Board, ladder: Ladder) -> Option<Step> {
    let mut search = Search {
        board,
        ladder,
        digits: DigitSet::EMPTY,
        ring: Vec::new(),
        visited: Default::default(),
        best: None,
    };
    let small = board.table.shape.cells().map(|cell| (cell, board.digits(cell)));
    let small: Vec<_> = small.filter(|(_, digits)| matches!(digits.len(), 2 | 3)).collect();
    for (at, &(cell, digits)) in
        small.iter().enumerate().filter(|(_, (_, digits))| digits.len() == 2)
    {
        // A ring has a second cell without extras, unless three have the same extra.
        let has_twin = small[at + 1..].iter().any(|&(_, other)| other == digits);
        if has_twin || small.iter().filter(|(_, other)| digits.is_subset(*other)).count() > 3 {
            search.digits = digits;
            search.visit(cell, None, 0, DigitSet::EMPTY);
        }
    }
    search.best
}

struct Search<'a> {
    board: &'a Board,
    ladder: Ladder,
    digits: DigitSet,
    /// The path so far. It starts at its first cell without extras.
    ring: Vec<Cell>,
    /// The rows, columns and boxes of the even cells of the path, and those of the odd ones. The
    /// ring is deadly when each house that it touches has one of each.
    visited: [[Set<usize>; 3]; 2],
    best: Option<Step>,
}

impl Search<'_> {
    /// Goes on to `cell` along a house of the kind `by`, after `guards` cells with these `extras`.
    fn visit(&mut self, cell: Cell, by: Option<HouseKind>, guards: usize, extras: DigitSet) {
        let (shape, parity) = (self.board.table.shape, self.ring.len() % 2);
        let houses = shape.houses_of(cell);
        let own = self.board.digits(cell) - self.digits;
        let (guards, extras) = (guards + usize::from(!own.is_empty()), extras | own);
        let before = self.visited[parity];
        let is_repeat = houses.iter().zip(before).any(|(house, seen)| seen.contains(house.index()));
        let is_earlier = own.is_empty() && self.ring.first().is_some_and(|&start| cell < start);
        if is_repeat || is_earlier || (guards > 2 && extras.single().is_none()) {
            return;
        }

        let pairs = houses.map(|house| {
            let places = self.digits.into_iter().map(|digit| self.board.places(house, digit));
            places.reduce(|one, other| one & other).unwrap_or_default()
        });
        if pairs.into_iter().any(is_single) {
            return;
        }

        self.visited[parity]
            .iter_mut()
            .zip(houses)
            .for_each(|(seen, house)| seen.insert(house.index()));
        self.ring.push(cell);
        if self.visited[0] == self.visited[1] {
            self.conclude();
        } else if self.ring.len() < LONGEST {
            for (house, places) in
                houses.into_iter().zip(pairs).filter(|(house, _)| Some(house.kind()) != by)
            {
                for slot in places {
                    let next = shape.cells_of(house)[slot];
                    if !self.ring.contains(&next) {
                        self.visit(next, Some(house.kind()), guards, extras);
                    }
                }
            }
        }
        self.ring.pop();
        self.visited[parity] = before;
    }

    fn conclude(&mut self) {
        let (board, digits, cells) = (self.board, self.digits, &self.ring[..]);
        let (technique, tenths) = match cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        // Each ring is met in both directions.
        let (second, last) = (cells[1], cells[cells.len() - 1]);
        if !self.ladder.contains(technique) || second > last || !board.table.sees(cells[0], last) {
            return;
        }
        let guards = cells.iter().map(|&cell| (cell, board.digits(cell) - digits));
        let guards = guards.filter(|(_, extras)| !extras.is_empty()).collect();
        let threat = Threat { board, technique, cells, digits, guards };
        if threat.guards.is_empty() {
            return;
        }
        let steps = [
            threat.one_cell(tenths),
            threat.one_digit(tenths),
            threat.subset(tenths),
            threat.locked(tenths),
        ];
        let steps = self.best.take().into_iter().chain(steps.into_iter().flatten());
        self.best = steps.min_by_key(|step| step.difficulty);
    }
}

impl Threat<'_> {
    /// The easiest step of type 3.
    fn subset(&self, tenths: usize) -> Option<Step> {
        let [(_, first), (_, second)] = self.guards[..] else { return None };
        let fewest = Some((first | second).len()).filter(|&extras| extras > 1)?;
        (fewest..=LARGEST_SUBSET).find_map(|size| {
            let open = |house| self.others(house).count() + 2;
            let mut roomy = self.houses().filter(|&house| 2 * size < open(house));
            roomy.find_map(|house| self.hidden_subset(tenths, house, size)).or_else(|| {
                let mut roomy = self.houses().filter(|&house| 2 * size <= open(house));
                roomy.find_map(|house| self.naked_subset(tenths, house, size, first & second))
            })
        })
    }

    /// Type 3: at most one guard holds a digit of the ring, which completes a hidden subset.
    fn hidden_subset(&self, tenths: usize, house: House, size: usize) -> Option<Step> {
        let board = self.board;
        let others: Slots = self.others(house).map(|(slot, _)| slot).collect();
        let of_ring = self.digits.into_iter().flat_map(|digit| board.places(house, digit) & others);
        let start = Fit { rows: Set::from_bits(self.digits.bits()), slots: of_ring.collect() };
        let unused = board.table.shape.digits() - self.digits - self.extra_digits();
        let rows = unused.into_iter().map(|digit| (digit.index(), board.places(house, digit)));
        let rows: Vec<_> = rows.filter(|(_, places)| !places.is_empty()).collect();
        start.extend(&rows, size - 2, size - 1, &mut |fit| {
            let digits = DigitSet::from_bits(fit.rows.bits());
            let cells = fit.slots.into_iter().map(|slot| board.table.shape.cells_of(house)[slot]);
            let cells: Vec<_> = cells.collect();
            let gone = cells.iter().flat_map(|&cell| candidates(cell, board.digits(cell) - digits));
            let gone = gone.collect();
            self.step(tenths + size - 2, Escape::HiddenSubset { house, cells, digits }, gone)
        })
    }
}
