//! Depth-first search, which starts again a few times with what it has learnt.

use std::ops::ControlFlow;

use super::Search;
use super::choice::Choice;
use super::mask::Mask;
use crate::search::{Budget, Effort, Stop};

/// Once it has this many solutions to pass by, a search does not start again.
const MOST_REMEMBERED: usize = 16;
/// What running one propagator costs, with the changes that it makes.
const STEPS_PER_RUN: u64 = 40;

type MaskVisitor<'a> = dyn FnMut(&[Mask]) -> ControlFlow<()> + 'a;

impl Search {
    /// Hands each solution within `root` to `visit` once, until that breaks.
    pub(super) fn walk(
        &mut self,
        root: &[Mask],
        preferred: &[Mask],
        budget: &mut Budget,
        visit: &mut MaskVisitor,
    ) -> Result<(), Stop> {
        let mut found = Vec::new();
        let mut patience = 50_i64 as u64;
        while self.attempt(root, preferred, patience, &mut found, budget, visit)?.is_continue() {
            self.network.strengthen();
            patience = patience.saturating_mul(3_i64 as u64);
            if patience > 2000_i64 as u64 && root.len() <= 81 {
                patience = u64::MAX;
            }
        }
        Ok(())
    }

    /// Searches from the root, and passes by the solutions in `found`. It breaks when it is done,
    /// and asks to go on if it gave up after `patience` conflicts.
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
        let mut is_alive = self.network.start(root).is_ok();
        loop {
            let masks = &self.network.board.masks;
            if is_alive {
                if let Some(choice) = self.chooser.choose(&self.network, preferred) {
                    untried.push(Choice { digits: !choice.digits, ..choice });
                    boards.extend_from_slice(masks);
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
            let Some(choice) = untried.pop() else { return Ok(ControlFlow::Break(())) };
            if patience == 0 && found.len() < MOST_REMEMBERED {
                return Ok(ControlFlow::Continue(()));
            }
            let start = boards.len() - root.len();
            self.network.board.restore(&boards[start..]);
            boards.truncate(start);
            is_alive = self.try_choice(choice, budget)?;
        }
    }

    /// Takes a branch, and says whether it may still lead to a solution.
    pub(super) fn try_choice(&mut self, choice: Choice, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend_node()?;
        let network = &mut self.network;
        let settled =
            network.board.keep(choice.cell, choice.digits).and_then(|()| network.settle());
        if settled.is_err() {
            self.chooser.note_conflict(choice.cell, network);
        }
        budget.spend(Effort::steps(std::mem::take(&mut network.runs) * STEPS_PER_RUN))?;
        Ok(settled.is_ok())
    }
}
