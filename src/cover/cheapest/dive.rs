//! One depth-first search for the solutions that cost less than a ceiling.

use super::Ranking;
use super::relaxation::Relaxation;
use crate::base::budget::{Budget, Stop};
use crate::cover::OptionId;
use crate::cover::slack::{Mark, Prospect, Residue};

/// An option that was taken by choice. The other branch strikes it out.
struct Decision {
    option: OptionId,
    before: Mark,
    spent: u64,
}

pub(super) struct Dive<'a> {
    residue: Residue<'a>,
    relaxation: Relaxation<'a>,
    costs: &'a [u64],
    pub ceiling: u64,
    decisions: Vec<Decision>,
    /// The cost of the options that have been taken.
    spent: u64,
    /// About how many entries it has looked at.
    pub work: u64,
}

impl<'a> Dive<'a> {
    pub fn new(
        residue: Residue<'a>,
        relaxation: Relaxation<'a>,
        costs: &'a [u64],
        ceiling: u64,
    ) -> Self {
        Self { residue, relaxation, costs, ceiling, decisions: Vec::new(), spent: 0, work: 0 }
    }

    /// Goes on for about so much more `work`. Returns whether the search has ended.
    pub fn advance(
        &mut self,
        work: u64,
        ranking: &mut Ranking,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let end = self.work + work;
        while self.work < end {
            budget.spend_node()?;
            if let Some(option) = self.next_choice(ranking, budget)? {
                let (before, spent) = (self.residue.mark(), self.spent);
                self.decisions.push(Decision { option, before, spent });
                self.take(option);
            } else if let Some(Decision { option, before, spent }) = self.decisions.pop() {
                self.residue.undo(before);
                self.residue.strike(option);
                self.spent = spent;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take(&mut self, option: OptionId) {
        self.residue.take(option);
        self.spent += self.costs[option.index()];
    }

    /// Makes the forced moves, and returns the option to branch on unless the node is finished.
    fn next_choice(
        &mut self,
        ranking: &mut Ranking,
        budget: &mut Budget,
    ) -> Result<Option<OptionId>, Stop> {
        let cutoff = self.ceiling.min(ranking.cutoff());
        // With nothing to beat, no bound can prune.
        let mut is_bounded = cutoff == u64::MAX;
        while self.spent < cutoff {
            self.work += self.relaxation.item_count() as u64 + 1;
            budget.watch(self.relaxation.item_count())?;
            match self.residue.prospect() {
                Prospect::Hopeless => break,
                Prospect::Settled => {
                    ranking.offer(self.spent, self.residue.taken());
                    break;
                }
                Prospect::Open { item, slack: 0 } => {
                    let forced = self.residue.live_options_of(item).next();
                    self.take(forced.expect("an open item has an option"));
                }
                Prospect::Open { item, .. } if is_bounded => {
                    let price = |&option: &OptionId| self.relaxation.reduced_cost(option);
                    let options = self.residue.live_options_of(item);
                    return Ok(options.min_by(|a, b| price(a).total_cmp(&price(b))));
                }
                Prospect::Open { .. } => {
                    let (residue, allowance) = (&mut self.residue, cutoff - self.spent);
                    if !self.relaxation.narrow(residue, allowance, &mut self.work, budget)? {
                        break;
                    }
                    is_bounded = true;
                }
            }
        }
        Ok(None)
    }
}
