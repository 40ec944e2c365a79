//! Finds the weak links of a step that come from rules, so that the step can name those rules.

use super::{Reason, Step};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::puzzle::rules::{Tie, Ties};

/// Two candidates that a rule keeps from both being true.
pub(crate) type TiedPair<'a> = ([Candidate; 2], &'a Tie);

impl Step {
    /// Adds to the step's rules each rule on a pair of cells that gives it a weak link.
    pub(crate) fn relying_on(mut self, ties: &Ties) -> Self {
        if !ties.is_empty() {
            let used = self.ties_in_lines(ties).into_iter().chain(self.ties_in_pattern(ties));
            self.rules.extend(used.filter(|(_, tie)| !tie.is_distinct()).map(|(_, tie)| tie.rule));
            self.rules.cold_sort();
            self.rules.dedup();
        }
        self
    }

    /// The ties that are weak links of its chain.
    fn ties_in_lines<'a>(&self, ties: &'a Ties) -> Vec<TiedPair<'a>> {
        let chain = match &self.reason {
            Reason::Chain(chain) => chain,
            Reason::Colouring(colouring) => &colouring.chain,
            Reason::Alternating(chain) => {
                let facts = chain.facts();
                let weak = facts.windows(2).filter(|ends| ends[0].holds);
                return weak
                    .flat_map(|it| tied(ties, &it[0].candidates, &it[1].candidates))
                    .collect();
            }
            Reason::Blossom(blossom) => {
                let weak = |[stem, lost, _]: [super::SetFact; 3]| {
                    tied(ties, &stem.candidates, &lost.candidates)
                };
                return blossom.cases().flat_map(weak).collect();
            }
            _ => return Vec::new(),
        };
        let ends = chain.facts.windows(2);
        ends.flat_map(|ends| tied(ties, &[ends[0].candidate], &[ends[1].candidate])).collect()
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
                let within = groups.iter().flat_map(|group| tied(ties, group, group));
                let within = within.filter(|([one, other], _)| one < other);
                within.chain(groups.iter().flat_map(|group| to_victims(group))).collect()
            }
            Reason::Alternating(chain) if chain.is_loop => {
                let next = chain.links.iter().cycle().skip(1);
                let ends = chain.links.iter().zip(next).map(|(a, b)| [&a.to[..], &b.from].concat());
                ends.flat_map(|ends| to_victims(&ends)).collect()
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
    let pairs = some.iter().flat_map(|&one| others.iter().map(move |&other| [one, other]));
    pairs.filter_map(|pair| Some((pair, ties.between(pair[0], pair[1])?))).collect()
}
