//! Finds the weak links of a step that come from rules, so that the step can name those rules.

use super::{Chain, Reason, Step};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::puzzle::rules::{Tie, Ties};

/// Two candidates that a rule keeps from both being true.
pub(crate) type TiedPair<'a> = ([Candidate; 2], &'a Tie);

impl Step {
    /// Adds to the step's rules each rule on a pair of cells that gives it a weak link.
    pub(crate) fn relying_on(mut self, ties: &Ties) -> Self {
        if !ties.is_empty() {
            for (_, tie) in [self.ties_in_lines(ties), self.ties_in_pattern(ties)].concat() {
                self.rules.extend(tie.rule.filter(|_| !tie.is_distinct()));
            }
            self.rules.cold_sort();
            self.rules.dedup();
        }
        self
    }

    /// The ties that are weak links of the step's chain.
    fn ties_in_lines<'a>(&self, ties: &'a Ties) -> Vec<TiedPair<'a>> {
        let mut used = Vec::new();
        let mut note =
            |some: &[Candidate], others: &[Candidate]| used.extend(tied(ties, some, others));
        let mut note_chain = |chain: &Chain| {
            for ends in chain.facts.windows(2) {
                note(&[ends[0].candidate], &[ends[1].candidate]);
            }
        };
        match &self.reason {
            Reason::Chain(chain) => note_chain(chain),
            Reason::Colouring(colouring) => note_chain(&colouring.chain),
            Reason::Alternating(chain) => {
                for ends in chain.facts().windows(2).filter(|ends| ends[0].holds) {
                    note(&ends[0].candidates, &ends[1].candidates);
                }
            }
            Reason::Blossom(blossom) => {
                for [stem, lost, _] in blossom.cases() {
                    note(&stem.candidates, &lost.candidates);
                }
            }
            _ => {}
        }
        used
    }

    /// The ties that no line of its argument tells: those within a pattern, and those to its victims.
    pub(crate) fn ties_in_pattern<'a>(&self, ties: &'a Ties) -> Vec<TiedPair<'a>> {
        if ties.is_empty() {
            return Vec::new();
        }
        let to_victims = |group: &[Candidate]| {
            let clashes = |victim: &&Candidate| group.iter().all(|&it| ties.clash(**victim, it));
            tied(ties, &Vec::from_iter(self.eliminations.iter().filter(clashes).copied()), group)
        };
        let mut used = match &self.reason {
            Reason::Cornered(groups) if self.premises.len() == 1 => to_victims(&groups[0]),
            Reason::Cornered(groups) => {
                let mut used = Vec::new();
                for group in groups {
                    used.extend(tied(ties, group, group).into_iter().filter(|([a, b], _)| a < b));
                    used.extend(to_victims(group));
                }
                used
            }
            Reason::Alternating(chain) if chain.is_loop => {
                let mut used = Vec::new();
                for (link, next) in chain.links.iter().zip(chain.links.iter().cycle().skip(1)) {
                    used.extend(to_victims(&[&link.to[..], &next.from].concat()));
                }
                used
            }
            Reason::Alternating(chain) => to_victims(&chain.ends().concat()),
            Reason::Fish(fish) => to_victims(&fish.fins),
            Reason::Blossom(blossom) => to_victims(&blossom.outcome().candidates),
            &Reason::Wing { pivot, pincers, digit } => {
                let [pivot, one, other] =
                    [pivot, pincers[0], pincers[1]].map(|it| Candidate::new(it, digit));
                [tied(ties, &[pivot], &[one, other]), to_victims(&[one, other])].concat()
            }
            _ => Vec::new(),
        };
        used.cold_sort_by_key(|&(pair, _)| pair);
        used.dedup_by_key(|&mut (pair, _)| pair);
        used
    }
}

/// Each tie between one of `some` candidates and one of the `others`.
fn tied<'a>(ties: &'a Ties, some: &[Candidate], others: &[Candidate]) -> Vec<TiedPair<'a>> {
    let mut found = Vec::new();
    for &one in some {
        for &other in others {
            found.extend(ties.between(one, other).map(|tie| ([one, other], tie)));
        }
    }
    found
}
