//! What a step costs its reader, and the classes in which the search asks for steps.

use crate::base::budget::{Budget, Effort, Stop};
use crate::logic::finders::Reasoner;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::FactIndex;
use crate::logic::step::{Finder, LinkKinds, Step, Technique};

/// The cost of one premise. It is more than 1 to leave room for the choice of technique.
pub(super) const PREMISE: u32 = 10;
/// The cost of an advanced step, apart from its premises.
pub(super) const PLAIN_STEP: u32 = 100;
/// The costs of a premise and of a step in a forcing chain. They make one worth about four plain steps.
const BRANCHING_PREMISE: u32 = 15;
const BRANCHING_STEP: u32 = 340;
/// No advanced step costs less, as each has at least two premises.
pub(super) const CHEAPEST_LEG: u32 = PLAIN_STEP + 2 * PREMISE;

/// Whether `step` belongs on a route.
pub(super) fn is_advanced(step: &Step) -> bool {
    !step.is_contradiction() && !step.technique.is_basic()
}

/// What it costs a reader to follow `step`. Of two as long, the simpler technique costs less.
pub(super) fn cost(step: &Step) -> u32 {
    let class = Class::of(step.technique).filter(|_| !is_routine(step.technique));
    let (fixed, each) = class.map_or((PREMISE, PREMISE), Class::prices);
    fixed + each * step.premises.len() as u32 + step.technique.place() as u32 / 4
}

pub(super) fn total_cost(steps: &[Step]) -> u32 {
    steps.iter().map(cost).sum()
}

/// Whether a player of variants finds `technique` as easy as the basics.
fn is_routine(technique: Technique) -> bool {
    technique.needs_rules() && technique.place() <= Technique::Pointing.place()
}

/// Some advanced techniques, by how hard they are to read and to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// Patterns, and chains that run in one line.
    Plain,
    /// Case splits, and forcing chains of singles.
    Branching,
    /// Forcing chains with patterns, which are sought only where there is no other step.
    LastResort,
    /// Nested forcing chains, which are too slow to search among.
    Nested,
}

impl Class {
    /// Those whose steps may be worth taking even where there are others.
    pub const USUAL: [Self; 2] = [Self::Plain, Self::Branching];
    pub const SEARCHED: [Self; 3] = [Self::Plain, Self::Branching, Self::LastResort];

    pub fn of(technique: Technique) -> Option<Self> {
        match technique {
            _ if technique.is_basic() => None,
            Technique::Contradiction => None,
            Technique::NestedForcingChains => Some(Self::Nested),
            Technique::PatternForcingChains => Some(Self::LastResort),
            _ if matches!(technique.finder(), Finder::Split | Finder::Forcing) => {
                Some(Self::Branching)
            }
            _ => Some(Self::Plain),
        }
    }

    /// The cost of a step, and that of each of its premises.
    fn prices(self) -> (u32, u32) {
        match self {
            Self::Plain => (PLAIN_STEP, PREMISE),
            _ => (BRANCHING_STEP, BRANCHING_PREMISE),
        }
    }

    /// The most premises that a step can have and cost less than `ceiling`.
    pub fn premises_under(self, ceiling: u32) -> usize {
        let (fixed, each) = self.prices();
        (ceiling.saturating_sub(fixed + 1) / each) as usize
    }

    /// The shortest step of this class that `reasoner` has for each of `targets`: a fact, and the
    /// most premises that it is worth.
    pub fn steps(
        self,
        reasoner: &Reasoner,
        targets: &[(FactIndex, usize)],
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let (open, ladder) = (reasoner.open(), reasoner.ladder());
        let is_needless = |technique| wider(technique).is_some_and(|it| ladder.contains(it));
        let own = ladder.only(|technique| Self::of(technique) == Some(self));
        // The finder of the widest alternating chains gives each its narrowest name.
        let names = own.only(|technique| technique.is_alternating() || !is_needless(technique));
        let finds = Finds::shortest(open, names, targets);
        if finds.most_premises() == 0 {
            return Ok(Vec::new());
        }
        // This is roughly what the finders spend without counting it.
        let for_each_item = if self == Self::Plain { 2_000 } else { 15_000 };
        budget.spend(Effort::steps(for_each_item * open.incidence.item_count() as u64))?;
        reasoner.fork(|it| own.contains(it) && !is_needless(it)).list(finds, budget)
    }
}

/// A technique that proves nearly all that `technique` does, with no more premises.
fn wider(technique: Technique) -> Option<Technique> {
    match technique.finder() {
        Finder::Colouring | Finder::Chains => Some(Technique::Aic),
        Finder::Alternating(LinkKinds::Sets) | Finder::Exclusion(3) => Some(Technique::AlsAic),
        _ => (technique == Technique::Nishio).then_some(Technique::DynamicForcingChains),
    }
}
