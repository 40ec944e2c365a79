//! The exhaustive search that shows that some premises cannot all be covered.

use super::board::Board;
use super::pattern::Pattern;
use crate::grid::Item;
use crate::search::{Budget, Stop};

/// The search for one step. It learns which premises fail most, across all the step's conclusions.
pub(super) struct Refuter<'a> {
    premises: Vec<Premise>,
    pattern: Option<Pattern<'a>>,
}

struct Premise {
    item: Item,
    index: usize,
    /// One more than the number of times that it had no option left.
    failures: u64,
}

impl<'a> Refuter<'a> {
    pub fn new(board: &Board, premises: &[Item], pattern: Option<Pattern<'a>>) -> Self {
        let premise = |&item| Premise { item, index: board.shape().item_index(item), failures: 1 };
        Self { premises: premises.iter().map(premise).collect(), pattern }
    }

    /// Whether every way to cover the premises, if there is any, would give a second solution.
    ///
    /// It leaves changes on the board, for the caller to undo.
    pub fn refutes(&mut self, board: &mut Board, budget: &mut Budget) -> Result<bool, Stop> {
        let Some(premise) = self.tightest(board) else {
            let Some(pattern) = &self.pattern else { return Ok(false) };
            return pattern.can_be_rearranged(board.filled(), budget);
        };
        let item = premise.item;
        premise.failures += u64::from(board.count(premise.index) == Some(0));
        while let Some(option) = board.first_option(item) {
            budget.spend_node()?;
            let before = board.now();
            board.choose(option);
            if !self.refutes(board, budget)? {
                return Ok(false);
            }
            board.return_to(before);
            board.remove(option);
        }
        Ok(true)
    }

    /// The uncovered premise to branch on: one with no option, else with one, else with the fewest
    /// for each time that it has failed.
    fn tightest(&mut self, board: &Board) -> Option<&mut Premise> {
        let mut best: Option<(u64, &mut Premise)> = None;
        for premise in &mut self.premises {
            let Some(count) = board.count(premise.index) else { continue };
            let Some(choices) = u64::from(count).checked_sub(1) else { return Some(premise) };
            if best
                .as_ref()
                .is_none_or(|(fewest, best)| choices * best.failures < fewest * premise.failures)
            {
                best = Some((choices, premise));
            }
        }
        best.map(|(_, premise)| premise)
    }
}
