//! The exhaustive search that shows that some premises cannot all be covered.

use super::conditions::Conditions;
use super::pattern::DeadlyPattern;
use super::state::CheckerState;
use crate::base::budget::{Budget, Stop};
use crate::grid::Item;

/// The search for one step, which learns which premises fail most, across all the step's conclusions.
pub(super) struct Refuter<'a> {
    premises: Vec<Premise>,
    conditions: Option<Conditions<'a>>,
    pattern: Option<DeadlyPattern<'a>>,
}

struct Premise {
    item: Item,
    index: usize,
    /// One more than the number of times that it had no option left.
    failures: u64,
}

impl<'a> Refuter<'a> {
    pub fn new(
        state: &CheckerState,
        premises: &[Item],
        conditions: Option<Conditions<'a>>,
        pattern: Option<DeadlyPattern<'a>>,
    ) -> Self {
        let premise = |&item| Premise { item, index: state.model().item_index(item), failures: 1 };
        Self { premises: premises.iter().map(premise).collect(), conditions, pattern }
    }

    /// Whether every way to cover the premises and keep the conditions, if there is any, would give
    /// a second solution.
    ///
    /// The search leaves changes in the state, for the caller to undo.
    pub fn refutes(&mut self, state: &mut CheckerState, budget: &mut Budget) -> Result<bool, Stop> {
        if let Some(conditions) = &self.conditions
            && !conditions.may_hold(state, budget)?
        {
            return Ok(true);
        }
        let Some(premise) = self.tightest(state) else {
            let Some(pattern) = &self.pattern else { return Ok(false) };
            return pattern.can_be_rearranged(state.model(), state.filled(), budget);
        };
        let item = premise.item;
        premise.failures += u64::from(state.count(premise.index) == Some(0));
        while let Some(option) = state.first_option(item) {
            budget.spend_node()?;
            let before = state.checkpoint();
            state.suppose(option);
            if !self.refutes(state, budget)? {
                return Ok(false);
            }
            state.return_to(before);
            state.remove(option);
        }
        Ok(true)
    }

    /// The uncovered premise to branch on: one with no option, else with one, else with the fewest
    /// for each time that it has failed.
    fn tightest(&mut self, state: &CheckerState) -> Option<&mut Premise> {
        let mut best: Option<(u64, &mut Premise)> = None;
        for premise in &mut self.premises {
            let Some(count) = state.count(premise.index) else { continue };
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
