//! One line of a chain or a tree, and the words for its links.

use smallvec::{SmallVec, smallvec};

use super::names::Names;
use super::ties;
use crate::grid::{Candidate, Cell, Item};
use crate::logic::step::{Basis, SetFact};

/// One line of an argument.
pub(super) struct ArgumentLine {
    pub fact: SetFact,
    /// How many assumptions of a tree are in force. In a chain it is 0.
    pub depth: usize,
    pub is_assumed: bool,
    /// `r4c8 is not 3`.
    pub statement: String,
    /// Why that is so. An assumption has no reason.
    pub reason: String,
    /// The earlier lines that it follows from, by position.
    pub parents: SmallVec<[usize; 2]>,
    /// The rule or the balance by which a line of a tree follows, with its cells.
    pub relation: Option<(Basis, Vec<Cell>)>,
    /// The single implications that it sums up, for drawing.
    pub links: SmallVec<[[SetFact; 2]; 1]>,
}

impl ArgumentLine {
    /// A line that so far has no reason, and cites nothing.
    pub fn new(fact: SetFact, depth: usize, statement: String) -> Self {
        let (reason, parents, links) = Default::default();
        Self { fact, depth, is_assumed: false, statement, reason, parents, relation: None, links }
    }

    pub fn assuming(fact: SetFact, depth: usize, names: Names) -> Self {
        let statement = format!("Suppose {}", names.statement(&fact.candidates, fact.holds));
        Self { is_assumed: true, ..Self::new(fact, depth, statement) }
    }
}

/// Adds a line for each of `facts`: a supposition, and then each as it follows from the one before.
/// `reason` is asked for each link in turn, by its position.
pub(super) fn add_chain(
    lines: &mut Vec<ArgumentLine>,
    facts: &[SetFact],
    depth: usize,
    names: Names,
    reason: &mut dyn FnMut(usize) -> String,
) {
    lines.reserve(facts.len());
    lines.push(ArgumentLine::assuming(facts[0].clone(), depth, names));
    for (link, ends) in facts.array_windows::<2>().enumerate() {
        let statement = names.statement(&ends[1].candidates, ends[1].holds);
        lines.push(ArgumentLine {
            reason: reason(link),
            parents: smallvec![lines.len() - 1],
            links: smallvec![ends.clone()],
            ..ArgumentLine::new(ends[1].clone(), depth, statement)
        });
    }
}

/// Why one of two candidates of `item` must be true.
pub(super) fn strong_link(item: Item, names: Names) -> String {
    match item {
        Item::Cell(_) => "the cell has only two candidates".to_owned(),
        Item::House(house, digit) => {
            format!("{house} has only two places for {}", names.digit(digit))
        }
    }
}

/// Why two candidates cannot both be true: by `item` or, with none, by a rule.
pub(super) fn clash([one, other]: [Candidate; 2], item: Option<Item>, names: Names) -> String {
    match item {
        Some(Item::Cell(_)) => "a cell holds one digit".to_owned(),
        Some(Item::House(house, digit)) => format!("{house} holds one {}", names.digit(digit)),
        None => {
            ties::reason(one, other, names).unwrap_or_else(|| "the cells see each other".to_owned())
        }
    }
}
