//! Tells a pattern from a simpler one in disguise, such as a skyscraper that is only claiming.

use smallvec::SmallVec;

use super::open::OpenCandidates;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{Family, Finder, Step};

/// In a pattern of up to this many premises, each is tested for being needed. A longer one comes
/// from a search for the shortest, which overlooks only what is too short to be a chain.
const SMALL_PATTERN: usize = 4;

/// Whether each elimination of `step` follows from fewer premises, or from a naked subset.
pub(super) fn is_degenerate(open: &OpenCandidates, step: &Step) -> bool {
    let premises = &step.premises[..];
    let sees = |one: Cell, other: Cell| open.incidence.sees(one, other);
    // Two lines of a Swordfish may also make a skyscraper, by way of a box. The scale rates that
    // higher, so a plain fish gives way only to claiming and to a smaller plain fish.
    let is_plain_fish = matches!(step.technique.finder(), Finder::Subsets(Family::Fish(_)));
    let is_link = |one: Cell, other: Cell| {
        sees(one, other)
            && (!is_plain_fish || one.row() == other.row() || one.column() == other.column())
    };
    step.eliminations.iter().all(|&victim| {
        let suffices = |item: &[Item]| !can_cover(open, item, &sees, &mut vec![victim]);
        let is_spare = |at| {
            let others = [&premises[..at], &premises[at + 1..]].concat();
            !can_cover(open, &others, &is_link, &mut vec![victim])
        };
        let has_spare = (premises.len() > 1 && premises.chunks(1).any(suffices))
            || (premises.len() <= SMALL_PATTERN && (0..premises.len()).any(is_spare));
        has_spare || (!step.technique.is_basic() && is_naked_subset(open, premises, victim))
    })
}

/// Whether each of `items` can take a candidate that clashes with no other, nor with those `chosen`.
fn can_cover(
    open: &OpenCandidates,
    items: &[Item],
    sees: &impl Fn(Cell, Cell) -> bool,
    chosen: &mut Vec<Candidate>,
) -> bool {
    let Some((&first, rest)) = items.split_first() else { return true };
    let incidence = &*open.incidence;
    open.candidates(incidence.item_index(first)).any(|option| {
        let option = incidence.candidate(option);
        let clashes = |other: &Candidate| match option.digit == other.digit {
            true => option.cell != other.cell && sees(option.cell, other.cell),
            false => option.cell == other.cell,
        };
        !chosen.iter().any(clashes) && {
            chosen.push(option);
            let is_covered = can_cover(open, rest, sees, chosen);
            chosen.pop();
            is_covered
        }
    })
}

/// Whether `premises` are cells that see each other and `victim`, and use up all their digits.
fn is_naked_subset(open: &OpenCandidates, premises: &[Item], victim: Candidate) -> bool {
    let (mut cells, mut digits) =
        (SmallVec::<[Cell; 8]>::from_elem(victim.cell, 1), DigitSet::EMPTY);
    for &premise in premises {
        let Item::Cell(cell) = premise else { return false };
        if !cells.iter().all(|&other| other != cell && open.incidence.sees(other, cell)) {
            return false;
        }
        cells.push(cell);
        digits |= open.digits(cell);
    }
    digits.len() == premises.len()
}
