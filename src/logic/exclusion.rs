//! Aligned pair and triple exclusion.
//!
//! A witness is a cell that sees each of two or three others, and has no more candidates than that.
//! They cannot be filled in a way that leaves it none. A candidate that is in no other way goes.

use smallvec::SmallVec;

use super::board::{Board, Moment};
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::sets::Set;
use crate::step::{Reason, Step, Technique};

/// With a single witness, a subset or a wing does the same.
fn are_enough(witnesses: Set<usize>) -> bool {
    !witnesses.is_empty() && witnesses.single().is_none()
}

/// The first exclusion among the cells that have changed `since`, or that see a witness that has.
pub(super) fn find(
    board: &Board,
    technique: Technique,
    count: usize,
    since: Moment,
) -> Option<Step> {
    let (table, shape) = (board.table, board.table.shape);
    let all: Vec<_> = shape.cells().map(|cell| Square::new(board, cell, count, since)).collect();
    let open: Vec<_> = all.iter().filter(|square| square.digits.len() > 1).collect();
    let (mut near, mut partners) = (Vec::new(), Vec::new());
    // Which of the first cell's witnesses each house holds.
    let mut held = vec![Set::EMPTY; 3 * shape.size()];

    open.iter().enumerate().find_map(|(at, &first)| {
        near.clear();
        for &peer in table.peers(first.cell) {
            let peer = &all[shape.cell_index(peer)];
            // A pair empties a witness only if each of the two takes one of its candidates.
            if peer.is_small & ((count == 3) | !(peer.digits & first.digits).is_empty()) {
                near.push(peer);
            }
        }
        near.truncate(64);
        let fresh: Set<usize> = (0..near.len()).filter(|&at| near[at].is_fresh).collect();
        if near.len() < 2 {
            return None;
        }
        held.fill(Set::EMPTY);
        for (at, witness) in near.iter().enumerate() {
            witness.houses.iter().for_each(|&house| held[house].insert(at));
        }
        partners.clear();
        for &square in &open[at + 1..] {
            let [row, column, block] = square.houses.map(|house| held[house]);
            let seen = (row | column | block) - (row & column);
            if are_enough(seen) {
                partners.push((square, seen));
            }
        }

        let attempt = |squares: &[&Square], seen: Set<usize>| {
            let is_fresh =
                squares.iter().fold(!(seen & fresh).is_empty(), |any, each| any | each.is_fresh);
            if !(are_enough(seen) & is_fresh) {
                return None;
            }
            let digits = squares.iter().fold(DigitSet::EMPTY, |all, each| all | each.digits);
            let witnesses =
                seen.into_iter().map(|at| near[at]).filter(|each| each.digits.is_subset(digits));
            exclude(technique, squares, witnesses.collect())
        };
        partners.iter().enumerate().find_map(|(at, &(second, seen))| match count {
            2 => attempt(&[first, second], seen),
            _ => partners[at + 1..]
                .iter()
                .find_map(|&(third, also_seen)| attempt(&[first, second, third], seen & also_seen)),
        })
    })
}

/// What the search needs to know of a cell.
struct Square {
    cell: Cell,
    digits: DigitSet,
    houses: [usize; 3],
    /// Whether it could be a witness.
    is_small: bool,
    /// Whether it may have changed since the last search.
    is_fresh: bool,
}

impl Square {
    fn new(board: &Board, cell: Cell, count: usize, since: Moment) -> Self {
        let (shape, digits) = (board.table.shape, board.digits(cell));
        let houses = shape.houses_of(cell).map(|house| shape.house_index(house));
        let is_fresh = houses.iter().all(|&house| board.has_changed(house, since));
        Self { cell, digits, houses, is_small: (2..=count).contains(&digits.len()), is_fresh }
    }

    fn sees(&self, other: &Self) -> bool {
        self.cell != other.cell && (0..3).any(|kind| self.houses[kind] == other.houses[kind])
    }
}

fn exclude(
    technique: Technique,
    squares: &[&Square],
    mut witnesses: SmallVec<[&Square; 8]>,
) -> Option<Step> {
    // The scale takes only triples in which a small cell sees another.
    let is_tail =
        |square: &&Square| square.is_small && squares.iter().any(|other| square.sees(other));
    if witnesses.is_empty() || (squares.len() == 3 && !squares.iter().any(is_tail)) {
        return None;
    }
    let gone = excluded(squares, &witnesses)?;
    for at in (0..witnesses.len()).rev() {
        let witness = witnesses.remove(at);
        if excluded(squares, &witnesses) != Some(gone) {
            witnesses.insert(at, witness);
        }
    }
    let eliminations = squares.iter().zip(gone).flat_map(|(square, digits)| {
        digits.into_iter().map(|digit| Candidate::new(square.cell, digit))
    });
    let [cells, witnesses] =
        [squares, &witnesses].map(|list| Vec::from_iter(list.iter().map(|each| each.cell)));
    let premises = cells.iter().chain(&witnesses).copied().map(Item::Cell).collect();
    let step = Step::new(technique, premises, Reason::Exclusion { cells, witnesses });
    Some(Step { eliminations: eliminations.collect(), ..step })
}

/// The digits of each square that are in no way to fill them that the `witnesses` allow, if any are.
fn excluded(squares: &[&Square], witnesses: &[&Square]) -> Option<[DigitSet; 3]> {
    // In a pair the middle square is the first again, with the same digit.
    let (first, middle, last) =
        (squares[0], squares[squares.len() - 2], squares[squares.len() - 1]);
    let barred_by =
        |square: &Square, other| if square.sees(other) { square.digits } else { DigitSet::EMPTY };
    let bars = [barred_by(first, middle), barred_by(first, last), barred_by(middle, last)];
    let mut unused = [first.digits, middle.digits, last.digits];
    for one in first.digits.into_iter().map(DigitSet::of) {
        let choices = if squares.len() == 2 { one } else { middle.digits - (one & bars[0]) };
        for other in choices.into_iter().map(DigitSet::of) {
            let mut allowed = last.digits - (one & bars[1]) - (other & bars[2]);
            for left in witnesses.iter().map(|witness| witness.digits - one - other) {
                allowed -= match left.single() {
                    Some(_) => left,
                    None if left.is_empty() => allowed,
                    None => DigitSet::EMPTY,
                };
            }
            if !allowed.is_empty() {
                unused = [unused[0] - one, unused[1] - other, unused[2] - allowed];
            }
        }
    }
    unused[squares.len() - 1] = unused[2];
    (unused != [DigitSet::EMPTY; 3]).then_some(unused)
}
