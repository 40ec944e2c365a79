//! Aligned pair and triple exclusion.
//!
//! A witness is a cell that sees each of two or three others, and has no more candidates than that.
//! They cannot be filled in a way that leaves it none. A candidate that is in no other way goes.

use smallvec::SmallVec;

use super::board::Board;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::sets::Set;
use crate::step::{Reason, Step, Technique};

/// With a single witness, a subset or a wing does the same.
fn are_enough(witnesses: Set<usize>) -> bool {
    !witnesses.is_empty() && witnesses.single().is_none()
}

pub(super) fn find(board: &Board, technique: Technique) -> Option<Step> {
    let count = if technique == Technique::AlignedPairExclusion { 2 } else { 3 };
    let table = board.table;
    let open: Vec<_> = table.shape.cells().filter(|&cell| board.digits(cell).len() > 1).collect();
    let is_small = |cell| (2..=count).contains(&board.digits(cell).len());
    let small: Vec<_> = open.iter().copied().filter(|&cell| is_small(cell)).collect();
    let mut partners = Vec::new();

    open.iter().enumerate().find_map(|(at, &first)| {
        // A pair empties a witness only if each of the two takes one of its candidates.
        let matters = |cell| (count == 3) | !(board.digits(cell) & board.digits(first)).is_empty();
        let near = small.iter().copied().filter(|&cell| table.sees(first, cell) & matters(cell));
        let near: SmallVec<[Cell; 24]> = near.take(64).collect();
        if near.len() < 2 {
            return None;
        }
        partners.clear();
        partners.extend(open[at + 1..].iter().filter_map(|&cell| {
            let seen = near
                .iter()
                .rev()
                .fold(0, |seen, &each| seen << 1 | u64::from(table.sees(cell, each)));
            Some((cell, Set::from_bits(seen))).filter(|&(_, seen)| are_enough(seen))
        }));

        let exclude = |cells: &[Cell], seen: Set<usize>| {
            exclude(board, technique, cells, seen.into_iter().map(|at| near[at]))
        };
        partners.iter().enumerate().find_map(|(at, &(second, seen))| {
            if count == 2 {
                return exclude(&[first, second], seen);
            }
            partners[at + 1..].iter().find_map(|&(third, also_seen)| {
                let cells = [first, second, third];
                // The scale takes only triples in which a small cell sees another.
                let is_tail = |&cell: &Cell| {
                    is_small(cell) && cells.iter().any(|&each| table.sees(cell, each))
                };
                let seen = seen & also_seen;
                (are_enough(seen) && cells.iter().any(is_tail)).then(|| exclude(&cells, seen))?
            })
        })
    })
}

fn exclude(
    board: &Board,
    technique: Technique,
    cells: &[Cell],
    witnesses: impl Iterator<Item = Cell>,
) -> Option<Step> {
    let all = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | board.digits(cell));
    let mut witnesses: SmallVec<[Cell; 16]> =
        witnesses.filter(|&cell| board.digits(cell).is_subset(all)).collect();
    if witnesses.is_empty() {
        return None;
    }
    let eliminations = excluded(board, cells, &witnesses);
    if eliminations.is_empty() {
        return None;
    }
    for at in (0..witnesses.len()).rev() {
        let witness = witnesses.remove(at);
        if excluded(board, cells, &witnesses) != eliminations {
            witnesses.insert(at, witness);
        }
    }
    let premises = cells.iter().chain(&witnesses).copied().map(Item::Cell).collect();
    let reason = Reason::Exclusion { cells: cells.into(), witnesses: witnesses.into_vec() };
    Some(Step { eliminations, ..Step::new(technique, premises, reason) })
}

/// The candidates of `cells` that are in no way to fill them that the `witnesses` allow.
fn excluded(board: &Board, cells: &[Cell], witnesses: &[Cell]) -> Vec<Candidate> {
    let last = cells.len() - 1;
    let mut used = [DigitSet::EMPTY; 3];
    let mut fill_last = |chosen: &[DigitSet]| {
        let (mut taken, mut allowed) = (DigitSet::EMPTY, board.digits(cells[last]));
        for (&cell, &digit) in cells.iter().zip(chosen) {
            taken |= digit;
            if board.table.sees(cell, cells[last]) {
                allowed -= digit;
            }
        }
        for left in witnesses.iter().map(|&witness| board.digits(witness) - taken) {
            if left.is_empty() {
                return;
            } else if left.single().is_some() {
                allowed -= left;
            }
        }
        if !allowed.is_empty() {
            used.iter_mut().zip(chosen).for_each(|(used, &digit)| *used |= digit);
            used[last] |= allowed;
        }
    };
    let choices = |cell| board.digits(cell).into_iter().map(DigitSet::of);
    for first in choices(cells[0]) {
        if last == 1 {
            fill_last(&[first]);
            continue;
        }
        let may_repeat = !board.table.sees(cells[0], cells[1]);
        let seconds = choices(cells[1]).filter(|&second| may_repeat || second != first);
        seconds.for_each(|second| fill_last(&[first, second]));
    }
    let unused = |(&cell, used)| {
        let digits: DigitSet = board.digits(cell) - used;
        digits.into_iter().map(move |digit| Candidate { cell, digit })
    };
    cells.iter().zip(used).flat_map(unused).collect()
}
