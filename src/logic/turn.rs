//! Carries a step from the canonical form of a puzzle back to the puzzle as it was given.

use crate::canon::Transformation;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::step::{BaseAndCover, Chain, Deadly, Escape, Fact, Inference, Node, Reason, Step};

/// Something that names parts of a grid.
pub(super) trait Turn {
    fn turn(&mut self, by: &Transformation);
}

impl Turn for Cell {
    fn turn(&mut self, by: &Transformation) {
        *self = by.cell(*self);
    }
}

impl Turn for Candidate {
    fn turn(&mut self, by: &Transformation) {
        *self = by.candidate(*self);
    }
}

impl Turn for Item {
    fn turn(&mut self, by: &Transformation) {
        *self = by.item(*self);
    }
}

impl Turn for DigitSet {
    fn turn(&mut self, by: &Transformation) {
        *self = self.into_iter().map(|digit| by.digit(digit)).collect();
    }
}

impl Turn for Fact {
    fn turn(&mut self, by: &Transformation) {
        self.candidate.turn(by);
    }
}

impl<T: Turn> Turn for [T] {
    fn turn(&mut self, by: &Transformation) {
        self.iter_mut().for_each(|each| each.turn(by));
    }
}

/// For a list whose order means nothing.
fn turn_and_sort<T: Turn + Ord>(list: &mut [T], by: &Transformation) {
    list.turn(by);
    list.sort_unstable();
}

impl Turn for BaseAndCover {
    fn turn(&mut self, by: &Transformation) {
        turn_and_sort(&mut self.base, by);
        turn_and_sort(&mut self.cover, by);
    }
}

impl Turn for Deadly {
    fn turn(&mut self, by: &Transformation) {
        self.cells.turn(by);
        if self.digits.is_empty() {
            self.cells.sort_unstable();
        }
        self.digits.turn(by);
        turn_and_sort(&mut self.extras, by);
        match &mut self.escape {
            Escape::OneCell(cell) => cell.turn(by),
            Escape::OneDigit => {}
            Escape::NakedSubset { house, cells, digits }
            | Escape::HiddenSubset { house, cells, digits } => {
                *house = by.house(*house);
                turn_and_sort(cells, by);
                digits.turn(by);
            }
            Escape::Locked(item) => item.turn(by),
        }
    }
}

impl Turn for Node {
    fn turn(&mut self, by: &Transformation) {
        self.fact.turn(by);
        match &mut self.rule {
            Inference::Excluded(item) | Inference::Last(item) | Inference::Cases(Some(item)) => {
                item.turn(by)
            }
            Inference::Pattern(cover) => cover.turn(by),
            Inference::Assumed | Inference::Refuted | Inference::Cases(None) => {}
        }
    }
}

impl Turn for Step {
    fn turn(&mut self, by: &Transformation) {
        turn_and_sort(&mut self.placements, by);
        turn_and_sort(&mut self.eliminations, by);
        turn_and_sort(&mut self.premises, by);
        match &mut self.reason {
            Reason::Empty(item) | Reason::Single(item) => item.turn(by),
            Reason::Cover(cover) => cover.turn(by),
            Reason::Direct { cover, removed, item } => {
                cover.turn(by);
                turn_and_sort(removed, by);
                item.turn(by);
            }
            Reason::Wing { pivot, pincers, digit } => {
                pivot.turn(by);
                turn_and_sort(pincers, by);
                *digit = by.digit(*digit);
            }
            Reason::Exclusion { cells, witnesses } => {
                turn_and_sort(cells, by);
                turn_and_sort(witnesses, by);
            }
            Reason::Deadly(deadly) => deadly.turn(by),
            Reason::Chain(Chain { facts, links }) => {
                facts.turn(by);
                links.turn(by);
            }
            Reason::Forcing(nodes) => nodes.turn(by),
            Reason::Clash(..) | Reason::Colouring(_) => {
                unreachable!("the scale has no colouring, and a clash is found before any turn")
            }
        }
    }
}
