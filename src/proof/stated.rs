//! A proof as it is stated, before anything in it has been checked.

use super::StatedSymmetry;
use crate::grid::{Candidate, Cell, Grid, House, Item, Marks, Shape, Symbols};
use crate::logic::explain::Mistake;
use crate::logic::step::{
    Balance, Basis, Chain, Fact, Inference, Node, Reason, SetFact, Step, Technique,
};
use crate::puzzle::{Puzzle, RuleNumber};

/// The latest version of the format. A proof states the lowest version that can hold it, so that
/// earlier releases read all that they can check.
pub(crate) const LATEST_VERSION: u64 = 4;

/// The first version in which a line of an argument can be about a set of candidates.
pub(crate) const VERSION_WITH_SETS: u64 = 2;

/// The first version in which a step can rest on cells holding the same digits, whichever they are.
pub(crate) const VERSION_WITH_MATCHING: u64 = 4;

/// The first version in which several conclusions can draw on the branches of one tree.
pub(crate) const VERSION_WITH_SPLITS: u64 = 4;

/// The first version in which a step can state a symmetry.
pub(crate) const VERSION_WITH_SYMMETRY: u64 = 4;

/// The version of a proof of `puzzle`. Version 2 adds rules, and version 3 adds the samurai and up
/// to ten digits from 0. Version 4 adds every other board.
pub(crate) fn version_for(puzzle: &Puzzle) -> u64 {
    let shape = puzzle.shape();
    match (shape.is_plain(), puzzle.rules().is_empty()) {
        (true, true) => 1,
        (true, false) => 2,
        _ if shape.is_single_grid() && shape.digit_count() <= 10 || shape == Shape::samurai() => 3,
        _ => 4,
    }
}

/// Some steps from a puzzle, and what is claimed of them. Nothing in it has been checked, except
/// that it fits its grid.
///
/// Parse one from the JSON of `explain`, read many with a [`ProofReader`](crate::ProofReader), or
/// make one from an [`Explanation`](crate::Explanation). [`Verify`](crate::report::Verify) checks it.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) name: Option<String>,
    /// The line on which it starts, from 1, if it was read.
    pub(crate) line: Option<u64>,
    pub(crate) symbols: Symbols,
    pub(crate) puzzle: Puzzle,
    /// Where the steps start: the puzzle, or a player's digits and marks.
    pub(crate) start: Puzzle,
    pub(crate) steps: Vec<StatedStep>,
    pub(crate) claim: Claim,
    pub(crate) solution: Option<Grid>,
    pub(crate) remaining: Option<Marks>,
    pub(crate) mistakes: Option<Vec<Mistake>>,
    pub(crate) typos: Option<Vec<Candidate>>,
}

impl Proof {
    /// The puzzle that the proof is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's name, as the input's own text, which may hold control characters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The positions, from 0, of the steps whose technique this release does not know. Such a step
    /// must follow like any other, but is held to no form and no rating.
    pub fn unknown_steps(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().enumerate().filter(|(_, step)| step.technique.is_none()).map(|it| it.0)
    }

    /// Whether the steps may have been picked from a longer run, as those that the last one needs.
    pub(super) fn may_be_excerpt(&self) -> bool {
        matches!(self.claim, Claim::Partial | Claim::NoSolution)
    }

    /// What the first step starts from beyond the givens, which no step proves.
    pub fn taken_on_trust(&self) -> Option<Trusted> {
        match (self.start.givens() != self.puzzle.givens(), self.start.marks().is_some()) {
            (true, true) => Some(Trusted::DigitsAndMarks),
            (true, false) => Some(Trusted::Digits),
            (false, true) => Some(Trusted::Marks),
            (false, false) => None,
        }
    }
}

/// What a [`Proof`] takes on trust. Each variant prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Trusted {
    /// The digits that a player has placed.
    #[strum(to_string = "digits")]
    Digits,
    /// Pencil marks that rule out more than the digits do.
    #[strum(to_string = "pencil marks")]
    Marks,
    /// Both the digits and the pencil marks.
    #[strum(to_string = "digits and pencil marks")]
    DigitsAndMarks,
}

/// What the status of a proof says, beyond that its steps hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Claim {
    Partial,
    Stuck,
    Timeout,
    Solved,
    NoSolution,
    Multiple,
    /// The puzzle has a solution, but the start has none.
    Mistake,
}

/// All of a step but its prose.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(Default))]
pub(crate) struct StatedStep {
    /// `None` for a technique that a later release added.
    pub technique: Option<Technique>,
    pub placements: Vec<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub premises: Vec<Item>,
    /// The premises that are rules. The puzzle may have none of such a number.
    pub rules: Vec<RuleNumber>,
    pub balances: Vec<StatedBalance>,
    pub pattern: Vec<Cell>,
    pub symmetry: Option<Box<StatedSymmetry>>,
    pub rating: Option<f64>,
    pub eureka: Option<Box<str>>,
    pub argument: Vec<StatedLine>,
    pub colouring: Option<Box<StatedColouring>>,
}

/// The claim that some weighted houses and sums come to an equation on `cells`.
#[derive(Clone, Debug)]
pub(crate) struct StatedBalance {
    pub houses: Vec<(House, i32)>,
    pub sums: Vec<CitedSum>,
    pub cells: Vec<(Cell, i32)>,
    pub total: i32,
}

/// One of a rule's sums, as a part of a balance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CitedSum {
    pub rule: RuleNumber,
    /// The position of the sum among those of its rule, from 0.
    pub index: usize,
    pub weight: i32,
}

impl From<&Balance> for StatedBalance {
    fn from(Balance { houses, sums, cells, total }: &Balance) -> Self {
        let sums =
            sums.iter().map(|&(sum, weight)| CitedSum { rule: sum.rule, index: sum.index, weight });
        Self { houses: houses.clone(), sums: sums.collect(), cells: cells.clone(), total: *total }
    }
}

/// One line of an argument.
#[derive(Clone, Debug)]
pub(crate) struct StatedLine {
    pub fact: Fact,
    /// With the candidate of `fact`, these make a set: one of it is true, or all of it is false.
    pub others: Box<[Candidate]>,
    pub depth: u32,
    /// The numbers, from 1, of the lines that it cites.
    pub from: Box<[u32]>,
    pub basis: Option<Box<LineBasis>>,
}

/// The rule or balance by which a line of a tree follows, and the cells that must keep to it.
#[derive(Clone, Debug)]
pub(crate) struct LineBasis {
    pub source: ConditionSource,
    pub cells: Vec<Cell>,
}

impl LineBasis {
    /// A line of `step` names only those of its `cells` that are open.
    fn of(basis: &Basis, cells: &[Cell], step: &Step) -> Option<Self> {
        let source = match basis {
            Basis::Rule(rule) => ConditionSource::Rule(*rule),
            Basis::Balance(own) => {
                ConditionSource::Balance(step.balances.iter().position(|it| it == own)?)
            }
        };
        let open = cells.iter().copied().filter(|cell| !step.filled.contains(cell));
        Some(Self { source, cells: open.collect() })
    }
}

/// Where a condition on some cells comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ConditionSource {
    Rule(RuleNumber),
    /// The balance at this position among those of the step, from 0.
    Balance(usize),
}

impl StatedLine {
    /// A line about a set, which must not be empty.
    pub fn of_set(SetFact { candidates, holds }: SetFact, depth: u32, from: Box<[u32]>) -> Self {
        let fact = Fact { candidate: candidates[0], holds };
        Self { fact, others: candidates[1..].into(), depth, from, basis: None }
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        [self.fact.candidate].into_iter().chain(self.others.iter().copied())
    }

    /// A fact for each candidate. The line implies them all, unless it is about a true set.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.candidates().map(|candidate| Fact { candidate, ..self.fact })
    }

    /// The positions of the lines that it cites. The number 0 is past every line.
    pub fn cited(&self) -> impl Iterator<Item = usize> {
        self.from.iter().map(|&number| (number as usize).wrapping_sub(1))
    }
}

/// A colour map. Colours go by their positions in it, and opposites differ in the lowest bit.
#[derive(Clone, Debug)]
pub(crate) struct StatedColouring {
    pub colours: Vec<Vec<Candidate>>,
    pub direct: Vec<[u32; 2]>,
    pub closure: Vec<[u32; 2]>,
    pub false_colours: Vec<u32>,
}

impl StatedStep {
    pub fn concludes(&self, Fact { candidate, holds }: Fact) -> bool {
        if holds { &self.placements } else { &self.eliminations }.contains(&candidate)
    }

    pub fn is_contradiction(&self) -> bool {
        self.placements.is_empty() && self.eliminations.is_empty()
    }
}

impl From<&Step> for StatedStep {
    fn from(step: &Step) -> Self {
        let of_node = |node: &Node| StatedLine {
            fact: node.fact,
            others: Box::default(),
            depth: node.depth as u32,
            from: node.parents.iter().map(|&parent| parent as u32 + 1).collect(),
            basis: match &node.rule {
                Inference::Relation(basis, cells) => {
                    LineBasis::of(basis, cells, step).map(Box::new)
                }
                _ => None,
            },
        };
        let of_link = |(position, fact): (u32, SetFact)| {
            StatedLine::of_set(fact, 0, (position > 0).then_some(position).into_iter().collect())
        };
        let of_chain = |chain: &Chain| {
            (0..).zip(chain.facts.iter().map(|&it| it.into())).map(of_link).collect()
        };
        let argument = match &step.reason {
            Reason::Forcing(nodes) | Reason::Split(_, nodes) => nodes.iter().map(of_node).collect(),
            Reason::Tridagon(tridagon) => tridagon.chains.iter().map(of_node).collect(),
            Reason::Chain(chain) => of_chain(chain),
            Reason::Alternating(chain) => (0..).zip(chain.facts()).map(of_link).collect(),
            Reason::Blossom(blossom) => {
                let of_case = |(position, fact): (u32, SetFact)| {
                    let from = (position % 3 > 0).then_some(position).into_iter().collect();
                    StatedLine::of_set(fact, 1, from)
                };
                let ends = (1..=blossom.petals.len() as u32).map(|case| 3 * case).collect();
                let cases = (0..).zip(blossom.cases().flatten()).map(of_case);
                cases.chain([StatedLine::of_set(blossom.outcome(), 0, ends)]).collect()
            }
            Reason::Colouring(colouring) => of_chain(&colouring.chain),
            _ => Vec::new(),
        };
        Self {
            technique: Some(step.technique),
            placements: step.placements.clone(),
            eliminations: step.eliminations.clone(),
            premises: step.premises.clone(),
            rules: step.rules.clone(),
            balances: step.balances.iter().map(|balance| balance.as_ref().into()).collect(),
            pattern: step.pattern().to_vec(),
            symmetry: step.symmetry().map(|map| Box::new(map.into())),
            rating: step.difficulty.map(f64::from),
            eureka: None,
            argument,
            colouring: None,
        }
    }
}
