//! Carries a step from the canonical form of a puzzle back to the puzzle as it was given.

use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{
    BaseAndCover, Chain, Deadly, Escape, Fact, Inference, Node, Reason, Step,
};
use crate::puzzle::canon::Transformation;

const UNRATED: &str = "only a rating has a canonical form, and the scale lacks this pattern";

/// Something that names parts of a grid.
pub(super) trait Transform {
    fn transform(&mut self, by: &Transformation);
}

impl Transform for Cell {
    fn transform(&mut self, by: &Transformation) {
        *self = by.cell(*self);
    }
}

impl Transform for Candidate {
    fn transform(&mut self, by: &Transformation) {
        *self = by.candidate(*self);
    }
}

impl Transform for Item {
    fn transform(&mut self, by: &Transformation) {
        *self = by.item(*self);
    }
}

impl Transform for DigitSet {
    fn transform(&mut self, by: &Transformation) {
        *self = self.into_iter().map(|digit| by.digit(digit)).collect();
    }
}

impl Transform for Fact {
    fn transform(&mut self, by: &Transformation) {
        self.candidate.transform(by);
    }
}

impl<T: Transform> Transform for [T] {
    fn transform(&mut self, by: &Transformation) {
        self.iter_mut().for_each(|each| each.transform(by));
    }
}

/// For a list whose order means nothing.
fn transform_and_sort<T: Transform + Ord>(list: &mut [T], by: &Transformation) {
    list.transform(by);
    list.sort_unstable();
}

impl Transform for BaseAndCover {
    fn transform(&mut self, by: &Transformation) {
        transform_and_sort(&mut self.base, by);
        transform_and_sort(&mut self.cover, by);
    }
}

impl Transform for Deadly {
    fn transform(&mut self, by: &Transformation) {
        self.cells.transform(by);
        if self.digits.is_empty() {
            self.cells.sort_unstable();
        }
        self.digits.transform(by);
        transform_and_sort(&mut self.extras, by);
        match &mut self.escape {
            Escape::OneCell(cell) => cell.transform(by),
            Escape::OneDigit => {}
            Escape::NakedSubset { house, cells, digits }
            | Escape::HiddenSubset { house, cells, digits } => {
                *house = by.house(*house);
                transform_and_sort(cells, by);
                digits.transform(by);
            }
            Escape::Locked(item) => item.transform(by),
            Escape::Crossed(_) | Escape::Hidden { .. } => unreachable!("{UNRATED}"),
        }
    }
}

impl Transform for Node {
    fn transform(&mut self, by: &Transformation) {
        self.fact.transform(by);
        match &mut self.rule {
            Inference::Excluded(Some(item))
            | Inference::Last(item)
            | Inference::Cases(Some(item)) => item.transform(by),
            Inference::Pattern(cover) => cover.transform(by),
            Inference::Assumed | Inference::Refuted | Inference::Cases(None) => {}
            Inference::Excluded(None) | Inference::Relation(..) => {
                unreachable!("only a classic puzzle has a canonical form")
            }
        }
    }
}

impl Transform for Step {
    fn transform(&mut self, by: &Transformation) {
        transform_and_sort(&mut self.placements, by);
        transform_and_sort(&mut self.eliminations, by);
        transform_and_sort(&mut self.premises, by);
        match &mut self.reason {
            Reason::Empty(item) | Reason::Single(item) => item.transform(by),
            Reason::Cover(cover) => cover.transform(by),
            Reason::Direct { cover, removed, item } => {
                cover.transform(by);
                transform_and_sort(removed, by);
                item.transform(by);
            }
            Reason::Wing { pivot, pincers, digit } => {
                pivot.transform(by);
                transform_and_sort(pincers, by);
                *digit = by.digit(*digit);
            }
            Reason::Exclusion { cells, witnesses } => {
                transform_and_sort(cells, by);
                transform_and_sort(witnesses, by);
            }
            Reason::Deadly(deadly) => deadly.transform(by),
            Reason::Chain(Chain { facts, links }) => {
                facts.transform(by);
                links.iter_mut().flatten().for_each(|item| item.transform(by));
            }
            Reason::Forcing(nodes) => nodes.transform(by),
            Reason::Cornered(_)
            | Reason::Fish(_)
            | Reason::SueDeCoq(_)
            | Reason::Alternating(_)
            | Reason::Blossom(_) => {
                unreachable!("{UNRATED}")
            }
            Reason::Rule(_) | Reason::Leftovers(_) => {
                unreachable!("only a classic puzzle has a canonical form")
            }
            Reason::Clash(..) | Reason::Colouring(_) => {
                unreachable!(
                    "only a rating has a canonical form, and it meets no colouring or clash"
                )
            }
        }
    }
}
