//! A logical step as data: what it concludes, what it relies on, and why it holds.

mod alternating;
mod balance;
mod chain;
mod clashes;
mod classes;
mod classify;
mod colouring;
mod difficulty;
mod finder;
mod forcing;
mod letters;
mod pattern;
mod rule;
mod symmetry;
mod technique;
mod tridagon;

pub(crate) use alternating::{AlmostLockedSet, AlternatingChain, Blossom, Ground, StrongLink};
pub(crate) use balance::{Balance, Basis, StatedSum};
pub(crate) use chain::{Chain, Fact, SetFact};
pub(crate) use clashes::TiedPair;
pub(crate) use classes::{ClassCase, ClassCluster, ClassColouring, ClassCount, Pressure};
pub(crate) use colouring::{Colour, Colouring, Culprit, ImplicationMatrix};
pub use difficulty::Difficulty;
pub(crate) use finder::{Family, Finder, LinkKinds};
pub(crate) use forcing::{Inference, Node};
pub(crate) use letters::{Sighting, Witness};
pub(crate) use pattern::{Arm, BaseAndCover, Deadly, Escape, Exocet, Fish, Mirror, SueDeCoq};
pub(crate) use rule::{
    Blocker, BoundedGroup, Finding, Limit, Matching, ParityGroup, RuleArgument, Scope, WeightedSum,
};
pub(crate) use symmetry::Automorphism;
pub use technique::Technique;
pub(crate) use tridagon::{Diagonal, Tridagon};

use std::sync::Arc;

use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, Item};
use crate::puzzle::RuleNumber;

/// One deduction. With no placement and no elimination, it is a contradiction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) placements: Vec<Candidate>,
    /// What goes by the argument itself, and not merely because a placement sees it.
    pub(crate) eliminations: Vec<Candidate>,
    /// The items that must be covered for the argument to hold. None is repeated or covered.
    pub(crate) premises: Vec<Item>,
    /// The rules that the step relies on as well, in order and each once.
    pub(crate) rules: Vec<RuleNumber>,
    /// The equations that the step draws from houses and from those rules.
    pub(crate) balances: Vec<Arc<Balance>>,
    /// The filled cells whose digits those rules and equations use.
    pub(crate) filled: Vec<Cell>,
    pub(crate) reason: Reason,
}

/// The argument of a step, in enough detail to tell it and to draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A contradiction: two givens cover this item.
    Clash(Item, [Candidate; 2]),
    /// A contradiction: this item has no candidate left.
    Empty(Item),
    /// The placement is the last candidate of this item.
    Single(Item),
    /// Locked candidates, a subset or a fish.
    Cover(BaseAndCover),
    /// Locked candidates, a subset or a fish under rules. Each of these groups has a true candidate,
    /// so whatever clashes with a whole group goes.
    Cornered(Vec<Vec<Candidate>>),
    /// The pattern rules out `removed`, which leaves the placement as the last candidate of `item`.
    Direct {
        cover: BaseAndCover,
        removed: Vec<Candidate>,
        item: Item,
    },
    /// A finned or franken fish.
    Fish(Fish),
    Exocet(Box<Exocet>),
    SueDeCoq(Box<SueDeCoq>),
    /// Whatever `pivot` holds, it or one of the `pincers` holds `digit`.
    Wing {
        pivot: Cell,
        pincers: [Cell; 2],
        digit: Digit,
    },
    /// With an eliminated candidate, each way to fill `cells` repeats a digit in a house or empties
    /// one of the `witnesses`, each of which sees all of `cells`.
    Exclusion {
        cells: Vec<Cell>,
        witnesses: Vec<Cell>,
    },
    /// The puzzle has one solution, so this pattern cannot arise.
    Deadly(Deadly),
    /// The puzzle has one solution, so that shares this symmetry. Each elimination clashes with its image.
    Symmetry(Box<Automorphism>),
    /// This pattern cannot be filled without one of its guardians.
    Tridagon(Box<Tridagon>),
    /// One line of implications.
    Chain(Chain),
    /// A chain or a loop whose nodes are sets of candidates.
    Alternating(AlternatingChain),
    /// Almost-locked sets around a cell.
    Blossom(Blossom),
    /// A false colour, or a candidate that the colours rule out.
    Colouring(Box<Colouring>),
    /// Cells that use up a class of digits in a house.
    ClassCount(Box<ClassCount>),
    /// What the colours of classes of digits rule out.
    ClassColouring(Box<ClassColouring>),
    /// A proof with branches. Its last node states the step's only conclusion.
    Forcing(Vec<Node>),
    /// The cases of this item, with none inside them. Each node under no assumption is a conclusion.
    Split(Item, Vec<Node>),
    /// What a rule leaves, or the rule of 45.
    Rule(Box<RuleArgument>),
    /// Two sets of cells hold the same digits.
    Matching(Box<Matching>),
    /// Unknown digits, followed through the grid. The conclusions are about that of the last sighting.
    Letters(Vec<Sighting>),
}

impl Step {
    /// A step with no conclusions yet, at the lowest difficulty of its technique. A premise that is
    /// named twice is kept once.
    pub(crate) fn new(technique: Technique, mut premises: Vec<Item>, reason: Reason) -> Self {
        premises.sort_unstable();
        premises.dedup();
        let (placements, eliminations) = (Vec::new(), Vec::new());
        Self {
            technique,
            difficulty: technique.difficulty(),
            placements,
            eliminations,
            premises,
            rules: Vec::new(),
            balances: Vec::new(),
            filled: Vec::new(),
            reason,
        }
    }

    /// Notes that the step relies on `basis`, and so on the rules behind that.
    pub(crate) fn rely_on(&mut self, basis: &Basis) {
        match basis {
            Basis::Rule(rule) => self.rules.push(*rule),
            Basis::Balance(balance) if self.balances.contains(balance) => {}
            Basis::Balance(balance) => {
                self.rules.extend(balance.sums.iter().map(|(sum, _)| sum.rule));
                self.balances.push(Arc::clone(balance));
            }
        }
        self.rules.cold_sort();
        self.rules.dedup();
    }

    /// The technique that found the step.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The step's place on the Sudoku Explainer scale. Colouring and contradictions have none.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// The digits that the step places.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that the step rules out, other than those that a placement sees.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// The items on which the step relies: it follows from each of them being covered.
    pub fn premises(&self) -> &[Item] {
        &self.premises
    }

    /// The puzzle's rules on which the step relies too. One that only makes digits differ is not listed.
    pub fn rules(&self) -> &[RuleNumber] {
        &self.rules
    }

    /// Whether the step shows that there is no solution.
    #[inline]
    pub fn is_contradiction(&self) -> bool {
        self.placements.is_empty() && self.eliminations.is_empty()
    }

    /// The symmetry of the puzzle from which the step argues, if it does.
    pub(crate) fn symmetry(&self) -> Option<&Automorphism> {
        match &self.reason {
            Reason::Symmetry(symmetry) => Some(symmetry),
            _ => None,
        }
    }

    /// The cells of the step's deadly pattern. Other steps have none.
    pub(crate) fn pattern(&self) -> &[Cell] {
        match &self.reason {
            Reason::Deadly(deadly) => &deadly.cells,
            _ => &[],
        }
    }
}
