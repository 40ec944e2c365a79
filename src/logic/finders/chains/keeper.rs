//! Where the search for chains puts its steps, and how it learns which are worth spelling out.

use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::FactIndex;
use crate::logic::finders::{Ladder, graph};
use crate::logic::step::{Chain, Difficulty, Finder, Reason, Step, Technique};

pub(super) trait Keeper {
    /// Whether it could keep some step of `technique` that has this many nodes.
    fn has_room(&self, technique: Technique, nodes: usize) -> bool;

    /// Whether, given that it has room, it has a use for this proof of `fact`.
    fn has_use(&self, technique: Technique, fact: FactIndex, premises: usize) -> bool;

    fn keep(&mut self, step: Step, nodes: usize);
}

/// The nodes of a chain or a cycle, as the scale counts them.
pub(super) fn nodes(chain: &Chain) -> usize {
    chain.facts.len() - usize::from(chain.is_cycle())
}

pub(super) fn difficulty(technique: Technique, nodes: usize) -> Difficulty {
    graph::difficulty(technique.difficulty().unwrap_or_default(), nodes)
}

/// Keeps the one step that is least difficult, and then has the fewest nodes.
pub(super) struct Easiest {
    /// The kinds of cycle and chain that the ladder allows.
    techniques: Vec<Technique>,
    pub best: Option<((Difficulty, usize), Step)>,
}

impl Easiest {
    pub fn new(ladder: Ladder) -> Self {
        let techniques = ladder.techniques().filter(|it| it.finder() == Finder::Chains).collect();
        Self { techniques, best: None }
    }
}

impl Keeper for Easiest {
    fn has_room(&self, technique: Technique, nodes: usize) -> bool {
        self.techniques.contains(&technique)
            && self
                .best
                .as_ref()
                .is_none_or(|(best, _)| (difficulty(technique, nodes), nodes) < *best)
    }

    fn has_use(&self, _: Technique, _: FactIndex, _: usize) -> bool {
        true
    }

    fn keep(&mut self, step: Step, nodes: usize) {
        if self.has_room(step.technique, nodes) {
            self.best = Some(((difficulty(step.technique, nodes), nodes), step));
        }
    }
}

impl Keeper for Finds {
    fn has_room(&self, technique: Technique, nodes: usize) -> bool {
        // Each premise has two nodes, and the candidate that an open chain removes has two more.
        self.allows(technique) && nodes / 2 - 1 <= self.most_premises()
    }

    fn has_use(&self, technique: Technique, fact: FactIndex, premises: usize) -> bool {
        self.wants(technique, fact, premises)
    }

    fn keep(&mut self, step: Step, _: usize) {
        if !matches!(&step.reason, Reason::Chain(chain) if graph::holds_shorter(chain)) {
            self.offer(step);
        }
    }
}
