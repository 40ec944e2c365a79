//! XY-Wings and XYZ-Wings.
//!
//! A pivot with the candidates x and y sees a pincer with xz and another with yz. Whichever it
//! holds, one pincer is z. In an XYZ-Wing the pivot may be z itself.

use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::degenerate::is_degenerate;
use super::finds::Finds;
use super::open::OpenCandidates;
use crate::grid::{Cell, Item};
use crate::logic::step::{Reason, Step, Technique};

/// Offers each wing whose pivot has `pivot_size` candidates.
pub(super) fn search(
    open: &OpenCandidates,
    technique: Technique,
    pivot_size: usize,
    finds: &mut Finds,
) -> ControlFlow<()> {
    let sized =
        |size| open.incidence.shape.cells().filter(move |&cell| open.digits(cell).len() == size);
    let bivalue: SmallVec<[Cell; 32]> = sized(2).collect();
    for pivot in sized(pivot_size) {
        let own = open.digits(pivot);
        let pincers = bivalue.iter().copied().filter(|&cell| {
            (own - open.digits(cell)).single().is_some() & open.incidence.sees(pivot, cell)
        });
        let pincers: SmallVec<[Cell; 16]> = pincers.collect();
        for (at, &first) in pincers.iter().enumerate() {
            for &second in &pincers[at + 1..] {
                if let Some(step) = wing(open, technique, pivot, [first, second])
                    && !is_degenerate(open, &step)
                {
                    finds.visit(step)?;
                }
            }
        }
    }
    Continue(())
}

fn wing(
    open: &OpenCandidates,
    technique: Technique,
    pivot: Cell,
    pincers: [Cell; 2],
) -> Option<Step> {
    let ([first, second], own) = (pincers.map(|cell| open.digits(cell)), open.digits(pivot));
    let digit = (first & second).single()?;
    if !own.is_subset(first | second) {
        return None;
    }
    let cells = [pivot, pincers[0], pincers[1]];
    let holders = if own.contains(digit) { &cells[..] } else { &pincers };
    let eliminations = open.seen_by_all(holders, digit);
    (!eliminations.is_empty()).then(|| {
        let reason = Reason::Wing { pivot, pincers, digit };
        Step { eliminations, ..Step::new(technique, cells.map(Item::Cell).into(), reason) }
    })
}
