//! Carries a step from the canonical form of a puzzle back to the puzzle as it was given.

use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{BaseAndCover, Chain, Deadly, Escape, Inference, Node, Reason, Step};
use crate::puzzle::canon::Transformation;

const UNRATED: &str = "only the rating of a puzzle with no rules uses the canonical form";

/// Moves everything that `step` names `by` a transformation.
pub(super) fn transform(step: &mut Step, by: &Transformation) {
    candidates(&mut step.placements, by);
    candidates(&mut step.eliminations, by);
    items(&mut step.premises, by);
    match &mut step.reason {
        Reason::Empty(item) | Reason::Single(item) => *item = by.item(*item),
        Reason::Cover(sets) => base_and_cover(sets, by),
        Reason::Direct { cover, removed, item } => {
            base_and_cover(cover, by);
            candidates(removed, by);
            *item = by.item(*item);
        }
        Reason::Wing { pivot, pincers, digit } => {
            (*pivot, *digit) = (by.cell(*pivot), by.digit(*digit));
            cells(pincers, by);
        }
        Reason::Exclusion { cells: aligned, witnesses } => {
            cells(aligned, by);
            cells(witnesses, by);
        }
        Reason::Deadly(pattern) => deadly(pattern, by),
        Reason::Chain(Chain { facts, links }) => {
            facts.iter_mut().for_each(|fact| fact.candidate = by.candidate(fact.candidate));
            links.iter_mut().flatten().for_each(|item| *item = by.item(*item));
        }
        Reason::Split(..) => unreachable!("a puzzle with rules has no canonical form"),
        Reason::Forcing(nodes) => nodes.iter_mut().for_each(|each| node(each, by)),
        _ => unreachable!("{UNRATED}"),
    }
}

fn deadly(pattern: &mut Deadly, by: &Transformation) {
    // The cells of a ring stay in order round it. Those of a grave, which has no digits, are sorted.
    pattern.cells.iter_mut().for_each(|cell| *cell = by.cell(*cell));
    if pattern.digits.is_empty() {
        pattern.cells.cold_sort();
    }
    pattern.digits = digits(pattern.digits, by);
    candidates(&mut pattern.extras, by);
    match &mut pattern.escape {
        Escape::OneCell(cell) => *cell = by.cell(*cell),
        Escape::OneDigit => {}
        Escape::NakedSubset { house, cells: subset, digits: own }
        | Escape::HiddenSubset { house, cells: subset, digits: own } => {
            (*house, *own) = (by.house(*house), digits(*own, by));
            cells(subset, by);
        }
        Escape::Locked(item) => *item = by.item(*item),
        Escape::Crossed(_) | Escape::Hidden { .. } => unreachable!("{UNRATED}"),
    }
}

fn node(node: &mut Node, by: &Transformation) {
    node.fact.candidate = by.candidate(node.fact.candidate);
    match &mut node.rule {
        Inference::Excluded(Some(item)) | Inference::Last(item) | Inference::Cases(Some(item)) => {
            *item = by.item(*item);
        }
        Inference::Pattern(sets) => base_and_cover(sets, by),
        Inference::Assumed | Inference::Refuted | Inference::Cases(None) => {}
        Inference::Excluded(None) | Inference::Relation(..) | Inference::Guardians => {
            unreachable!("{UNRATED}")
        }
    }
}

fn base_and_cover(sets: &mut BaseAndCover, by: &Transformation) {
    items(&mut sets.base, by);
    items(&mut sets.cover, by);
}

fn digits(set: DigitSet, by: &Transformation) -> DigitSet {
    set.into_iter().map(|digit| by.digit(digit)).collect()
}

// The order of the next three kinds of list means nothing, so they are sorted again.

fn cells(list: &mut [Cell], by: &Transformation) {
    list.iter_mut().for_each(|cell| *cell = by.cell(*cell));
    list.cold_sort();
}

fn candidates(list: &mut [Candidate], by: &Transformation) {
    list.iter_mut().for_each(|candidate| *candidate = by.candidate(*candidate));
    list.sort_unstable();
}

fn items(list: &mut [Item], by: &Transformation) {
    list.iter_mut().for_each(|item| *item = by.item(*item));
    list.sort_unstable();
}
