//! Depth-first search, which starts again a few times with what it has learnt.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::board::MaskVisitor;
use super::choice::{Branch, Chooser};
use super::network::Network;
use super::pacing::Forecast;
use super::sliced::SlicedSearch;
use crate::base::budget::{Budget, Effort, Stop};
use crate::model::filters::mask::Mask;
use crate::model::filters::store::Store;

/// The conflicts before the first new start. Each later attempt gets three times as many.
const FIRST_PATIENCE: u64 = 50;
/// Up to 9×9, the attempt that would get this many is bit-sliced, and runs to its end.
const SLICED_PATIENCE: u64 = 9 * FIRST_PATIENCE;
/// Once it has this many solutions to pass by, a search does not start again.
const MOST_REMEMBERED: usize = 16;
/// What running one propagator costs, with the changes that it makes.
const STEPS_PER_RUN: u64 = 60;

/// The rules of a puzzle, compiled once for any number of questions. Each question comes with its
/// own marks, and gains from the conflicts of those before it.
#[derive(Clone)]
pub(crate) struct Propagation {
    pub(super) network: Network,
    pub(super) chooser: Chooser,
    pub(super) forecast: Forecast,
}

impl Propagation {
    /// Hands each solution within `root` to `visit` once, until that breaks.
    pub(super) fn walk(
        &mut self,
        root: &[Mask],
        preferred: &[Mask],
        budget: &mut Budget,
        visit: &mut MaskVisitor,
    ) -> Result<(), Stop> {
        let mut found = Vec::new();
        let mut patience = FIRST_PATIENCE;
        while self.attempt(root, preferred, patience, &mut found, budget, visit)?.is_continue() {
            self.network.strengthen(budget)?;
            patience = patience.saturating_mul(3);
            if patience == SLICED_PATIENCE
                && SlicedSearch::suits(self.network.table.shape)
                && self.network.start(root, budget)?
                && let Some(sliced) = SlicedSearch::new(&self.network, budget)?
            {
                let mut if_new = |masks: &[Mask]| {
                    let is_known = found.iter().any(|known| known == masks);
                    if is_known { ControlFlow::Continue(()) } else { visit(masks) }
                };
                return sliced.walk(&mut self.chooser, preferred, budget, &mut if_new);
            }
        }
        Ok(())
    }

    /// Searches from the root, and passes by the solutions in `found`. Returns `Break` when the
    /// search is done, and `Continue` if it gave up after `patience` conflicts.
    fn attempt(
        &mut self,
        root: &[Mask],
        preferred: &[Mask],
        mut patience: u64,
        found: &mut Vec<Vec<Mask>>,
        budget: &mut Budget,
        visit: &mut MaskVisitor,
    ) -> Result<ControlFlow<()>, Stop> {
        let found_before = found.len();
        // The branches that are yet to be tried, and the board before each.
        let (mut untried, mut boards) = (Vec::new(), Vec::new());
        // The subtrees that are under way: the depth, the freedom and the nodes before each.
        let mut subtrees: Vec<(usize, usize, u64)> = Vec::new();
        let mut is_alive = self.network.start(root, budget)?;
        loop {
            let masks = &self.network.board.masks;
            if is_alive {
                if let Some(choice) = self.choose(preferred) {
                    let freedom = Forecast::freedom(masks);
                    subtrees.push((untried.len(), freedom, budget.work.nodes));
                    untried.push((Branch { digits: !choice.digits, ..choice }, freedom));
                    boards.extend_from_slice(masks);
                    self.network.is_thorough = self.forecast.is_large(freedom);
                    is_alive = self.try_choice(choice, budget)?;
                    continue;
                }
                if !found[..found_before].contains(masks) {
                    if visit(masks).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    if found.len() < MOST_REMEMBERED {
                        found.push(masks.clone());
                    }
                }
            } else {
                patience = patience.saturating_sub(1);
            }
            while let Some((_, freedom, before)) = subtrees.pop_if(|it| it.0 >= untried.len()) {
                self.forecast.note(freedom, budget.work.nodes - before);
            }
            let Some((choice, freedom)) = untried.pop() else { return Ok(ControlFlow::Break(())) };
            if patience == 0 && found.len() < MOST_REMEMBERED {
                return Ok(ControlFlow::Continue(()));
            }
            self.network.is_thorough = self.forecast.is_large(freedom);
            let start = boards.len() - root.len();
            self.network.board.restore(&boards[start..]);
            boards.truncate(start);
            is_alive = self.try_choice(choice, budget)?;
        }
    }

    /// The next branch from the present position, unless every cell is filled.
    pub(super) fn choose(&self, preferred: &[Mask]) -> Option<Branch> {
        let Self { network, chooser, .. } = self;
        // Looking at every house pays only above a large subtree.
        let houses = (network.is_thorough && network.is_strengthened).then_some(&network.table);
        let (masks, hot) = (&network.board.masks, chooser.hot_digit());
        dispatch!(Level::new(), _ => chooser.choose(masks, hot, preferred, houses))
    }

    /// Takes a branch, and says whether it may still lead to a solution.
    pub(super) fn try_choice(&mut self, choice: Branch, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend_node()?;
        let network = &mut self.network;
        let is_alive =
            network.board.keep(choice.cell, choice.digits).is_ok() && network.settle(budget)?;
        if !is_alive {
            if let Some(culprit) = network.culprit() {
                self.chooser.blame(&culprit.cells(), 1.0);
            }
            self.chooser.note_conflict(choice, &network.table);
        }
        budget.spend(Effort::steps(std::mem::take(&mut network.runs) * STEPS_PER_RUN))?;
        Ok(is_alive)
    }
}
