//! Aligned pair and triple exclusion.
//!
//! Take two or three cells. A *witness* is a cell that sees them all, and has at most that many
//! candidates. No way to fill the cells may leave a witness without a candidate. If one of their
//! candidates is in none of the ways that remain, it goes.

use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::finds::Finds;
use super::incidence::Incidence;
use super::open::{Moment, OpenCandidates};
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{Reason, Step, Technique};

/// With a single witness, a subset or a wing does the same.
fn are_enough(witnesses: Set<usize>) -> bool {
    !witnesses.is_empty() && witnesses.single().is_none()
}

/// Offers each exclusion among `count` cells, if one of them or a witness has changed `since`.
pub(super) fn search(
    open: &OpenCandidates,
    technique: Technique,
    count: usize,
    since: Moment,
    finds: &mut Finds,
) -> ControlFlow<()> {
    let (incidence, shape) = (&*open.incidence, open.incidence.shape);
    let all: Vec<_> = shape.cells().map(|cell| CellView::new(open, cell, count, since)).collect();
    let undecided: Vec<_> = all.iter().filter(|view| view.digits.len() > 1).collect();
    let (mut near, mut partners) = (Vec::new(), Vec::new());
    // Which of the first cell's witnesses each cell sees.
    let mut seen_from = vec![Set::EMPTY; shape.cell_count()];

    for (at, &first) in undecided.iter().enumerate() {
        near.clear();
        for &peer in incidence.model.peers(first.cell) {
            let peer = &all[incidence.cell_index(peer)];
            // A pair empties a witness only if each of the two takes one of its candidates.
            if peer.is_small & ((count == 3) | !(peer.digits & first.digits).is_empty()) {
                near.push(peer);
            }
        }
        near.truncate(limits::EXCLUSION_WITNESSES);
        let fresh: Set<usize> = (0..near.len()).filter(|&at| near[at].is_fresh).collect();
        if near.len() < 2 {
            continue;
        }
        seen_from.fill(Set::EMPTY);
        for (at, witness) in near.iter().enumerate() {
            // Partners come after the first cell, so the earlier peers do not matter.
            let peers = incidence.model.peers(witness.cell).iter().rev();
            for peer in peers.map(|&it| incidence.cell_index(it)).take_while(|&it| it > first.index)
            {
                seen_from[peer].insert(at);
            }
        }
        partners.clear();
        for &view in &undecided[at + 1..] {
            let seen = seen_from[view.index];
            if are_enough(seen) {
                partners.push((view, seen));
            }
        }

        let mut attempt = |views: &[&CellView], seen: Set<usize>| {
            let is_fresh =
                views.iter().fold(!(seen & fresh).is_empty(), |any, each| any | each.is_fresh);
            if !(are_enough(seen) & is_fresh) {
                return Continue(());
            }
            let digits = views.iter().fold(DigitSet::EMPTY, |all, each| all | each.digits);
            let witnesses =
                seen.into_iter().map(|at| near[at]).filter(|each| each.digits.is_subset(digits));
            let step = exclude(incidence, technique, views, witnesses.collect());
            step.map_or(Continue(()), |step| finds.visit(step))
        };
        for (at, &(second, seen)) in partners.iter().enumerate() {
            if count == 2 {
                attempt(&[first, second], seen)?;
                continue;
            }
            for &(third, also_seen) in &partners[at + 1..] {
                attempt(&[first, second, third], seen & also_seen)?;
            }
        }
    }
    Continue(())
}

/// What the search needs to know of a cell.
struct CellView {
    cell: Cell,
    digits: DigitSet,
    /// The position of the cell in the grid.
    index: usize,
    /// Whether it could be a witness.
    is_small: bool,
    /// Whether it may have changed since the last search.
    is_fresh: bool,
}

impl CellView {
    fn new(open: &OpenCandidates, cell: Cell, count: usize, since: Moment) -> Self {
        let (index, digits) = (open.incidence.cell_index(cell), open.digits(cell));
        let houses = open.incidence.model.house_indices(cell);
        let is_fresh = houses.iter().all(|&house| open.has_changed(house.into(), since));
        Self { cell, digits, index, is_small: (2..=count).contains(&digits.len()), is_fresh }
    }
}

fn exclude(
    incidence: &Incidence,
    technique: Technique,
    views: &[&CellView],
    mut witnesses: SmallVec<[&CellView; 8]>,
) -> Option<Step> {
    // Sudoku Explainer takes a triple only if one of its cells could be a witness and sees another.
    let is_tail = |view: &&CellView| {
        view.is_small && views.iter().any(|other| incidence.sees(view.cell, other.cell))
    };
    if witnesses.is_empty() || (views.len() == 3 && !views.iter().any(is_tail)) {
        return None;
    }
    let gone = excluded(incidence, views, &witnesses)?;
    for at in (0..witnesses.len()).rev() {
        let witness = witnesses.remove(at);
        if excluded(incidence, views, &witnesses) != Some(gone) {
            witnesses.insert(at, witness);
        }
    }
    let eliminations = views.iter().zip(gone).flat_map(|(view, digits)| {
        digits.into_iter().map(|digit| Candidate::new(view.cell, digit))
    });
    let [cells, witnesses] =
        [views, &witnesses].map(|list| Vec::from_iter(list.iter().map(|each| each.cell)));
    let premises = cells.iter().chain(&witnesses).copied().map(Item::Cell).collect();
    let step = Step::new(technique, premises, Reason::Exclusion { cells, witnesses });
    Some(Step { eliminations: eliminations.collect(), ..step })
}

/// The digits of each cell that are in no way to fill them that the `witnesses` allow, if any are.
fn excluded(
    incidence: &Incidence,
    views: &[&CellView],
    witnesses: &[&CellView],
) -> Option<[DigitSet; 3]> {
    // In a pair the middle cell is the first again, with the same digit.
    let (first, middle, last) = (views[0], views[views.len() - 2], views[views.len() - 1]);
    let barred_by = |view: &CellView, other: &CellView| {
        if incidence.sees(view.cell, other.cell) { view.digits } else { DigitSet::EMPTY }
    };
    let bars = [barred_by(first, middle), barred_by(first, last), barred_by(middle, last)];
    let mut unused = [first.digits, middle.digits, last.digits];
    for one in first.digits.into_iter().map(DigitSet::of) {
        let choices = if views.len() == 2 { one } else { middle.digits - (one & bars[0]) };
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
    unused[views.len() - 1] = unused[2];
    (unused != [DigitSet::EMPTY; 3]).then_some(unused)
}
