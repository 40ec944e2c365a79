//! The links between nodes of a chain. A node is some candidates, and is true if any of them is.

use super::state::CheckerState;
use super::stated::StatedStep;
use crate::grid::{Candidate, Cell, DigitSet, Item, Shape};

/// The links that the premises of a step give, in the position before it.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    pub step: &'a StatedStep,
    pub state: &'a CheckerState<'a>,
}

impl Links<'_> {
    /// Whether two nodes cannot both be true.
    pub fn is_weak(self, one: &[Candidate], other: &[Candidate]) -> bool {
        one.iter().all(|&ours| other.iter().all(|&theirs| self.state.are_rivals(ours, theirs)))
    }

    /// Whether two nodes cannot both be false.
    pub fn is_strong(self, one: &[Candidate], other: &[Candidate]) -> bool {
        let is_gone = |option| one.contains(&option) || other.contains(&option);
        let mut items = self.state.model().items_of(one[0]);
        items.any(|it| self.step.premises.contains(&it) && self.state.options(it).all(is_gone))
            || self.is_starved_near(one[0].cell, is_gone)
    }

    /// Whether `victim` goes by `nodes`, between which the links are strong and weak in turn.
    pub fn rule_out(self, nodes: &[Vec<Candidate>], is_loop: bool, victim: Candidate) -> bool {
        let sees = |node: &Vec<Candidate>| self.is_weak(node, &[victim]);
        let sees_both_halves = |sees: &dyn Fn(&Vec<Candidate>) -> bool| {
            nodes.iter().step_by(2).any(sees) && nodes.iter().skip(1).step_by(2).any(sees)
        };
        if is_loop {
            // Whichever end of a link is false, the victim would take a second digit from its set.
            let starves = |end: &Vec<Candidate>| {
                let is_gone = |it| end.contains(&it) || self.state.are_rivals(it, victim);
                self.is_starved_near(end[0].cell, is_gone)
            };
            sees_both_halves(&sees) || nodes.chunks(2).any(|link| link.iter().all(starves))
        } else if self.is_remote_pair(nodes) {
            sees_both_halves(&sees)
        } else {
            sees(&nodes[0]) && sees(&nodes[nodes.len() - 1])
        }
    }

    /// Whether each strong link is in a cell and on the same two digits, and each of those cells
    /// sees the next. Then the weak links are strong too, so that one half of the nodes is true and
    /// the other false.
    fn is_remote_pair(self, nodes: &[Vec<Candidate>]) -> bool {
        let digits: DigitSet = nodes.iter().flatten().map(|it| it.digit).collect();
        let is_cell = |link: &[Vec<Candidate>]| match link.concat()[..] {
            [one, other] => one.cell == other.cell && one.digit != other.digit,
            _ => false,
        };
        let is_plain = |link: &[Vec<Candidate>]| self.state.share_an_item(link[0][0], link[1][0]);
        digits.len() == 2
            && nodes.chunks(2).all(is_cell)
            && nodes[1..].chunks_exact(2).all(is_plain)
    }

    /// Whether some premises in a house or distinct set of `cell` are cells with too few digits
    /// left to fill them.
    fn is_starved_near(self, cell: Cell, is_gone: impl Fn(Candidate) -> bool) -> bool {
        let is_starved = |group: &[Cell]| {
            let cells = group.iter().map(|&cell| Item::Cell(cell));
            let left =
                |cell| self.state.options(cell).filter(|&it| !is_gone(it)).map(Candidate::digit);
            let cells = cells.filter(|cell| self.step.premises.contains(cell));
            let mut holders = [DigitSet::EMPTY; Shape::MAX_SIZE];
            !cells
                .map(|cell| left(cell).collect())
                .all(|it| augment(it, &mut holders, &mut DigitSet::default()))
        };
        self.state.groups_of(cell).any(is_starved)
    }
}

/// One augmenting path of a matching: gives a cell one of its `digits`, and moves other cells to
/// make room. For each digit, `holders` has all the digits of the cell that holds it, if one does.
fn augment(digits: DigitSet, holders: &mut [DigitSet], tried: &mut DigitSet) -> bool {
    while let Some(digit) = (digits - *tried).first() {
        tried.insert(digit);
        let holder = holders[digit.index()];
        if holder.is_empty() || augment(holder, holders, tried) {
            holders[digit.index()] = digits;
            return true;
        }
    }
    false
}

/// The premises that `candidate` covers.
pub(super) fn premises_of(
    step: &StatedStep,
    state: &CheckerState,
    candidate: Candidate,
) -> impl Iterator<Item = Item> {
    state.model().items_of(candidate).filter(|item| step.premises.contains(item))
}
