//! XY-Wings and XYZ-Wings.
//!
//! A pivot with the candidates x and y sees a pincer with xz and another with yz. Whichever it
//! holds, one pincer is z. In an XYZ-Wing the pivot may be z itself.

use smallvec::SmallVec;

use super::board::Board;
use crate::grid::{Cell, Item};
use crate::step::{Reason, Step, Technique};

pub(super) fn find(board: &Board, technique: Technique, pivot_size: usize) -> Option<Step> {
    let sized =
        |size| board.table.shape.cells().filter(move |&cell| board.digits(cell).len() == size);
    let bivalue: SmallVec<[Cell; 32]> = sized(2).collect();
    sized(pivot_size).find_map(|pivot| {
        let own = board.digits(pivot);
        let pincers = bivalue.iter().copied().filter(|&cell| {
            (own - board.digits(cell)).single().is_some() & board.table.sees(pivot, cell)
        });
        let pincers: SmallVec<[Cell; 16]> = pincers.collect();
        pincers.iter().enumerate().find_map(|(at, &first)| {
            pincers[at + 1..]
                .iter()
                .find_map(|&second| wing(board, technique, pivot, [first, second]))
        })
    })
}

fn wing(board: &Board, technique: Technique, pivot: Cell, pincers: [Cell; 2]) -> Option<Step> {
    let ([first, second], own) = (pincers.map(|cell| board.digits(cell)), board.digits(pivot));
    let digit = (first & second).single().filter(|_| own.is_subset(first | second))?;
    let cells = [pivot, pincers[0], pincers[1]];
    let holders = if own.contains(digit) { &cells[..] } else { &pincers };
    let eliminations = board.seen_by_all(holders, digit);
    (!eliminations.is_empty()).then(|| {
        let reason = Reason::Wing { pivot, pincers, digit };
        Step { eliminations, ..Step::new(technique, cells.map(Item::Cell).into(), reason) }
    })
}
