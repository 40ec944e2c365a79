//! A chain or a tree of implications, told line by line.

use super::names::Names;
use super::{chain_of, colouring_of, tree};
use crate::grid::Item;
use crate::step::{Chain, Colouring, Culprit, Fact, Reason, Step};

/// One line of an argument.
pub(super) struct Line {
    pub fact: Fact,
    /// How many assumptions of a tree are in force. In a chain it is 0.
    pub depth: usize,
    pub is_assumed: bool,
    /// `r4c8 is not 3`.
    pub statement: String,
    /// Why that is so. An assumption has no reason.
    pub reason: String,
    /// The earlier lines that it follows from, by position.
    pub parents: Vec<usize>,
    /// The single implications that it sums up, for drawing.
    pub links: Vec<[Fact; 2]>,
}

impl Line {
    pub fn assuming(fact: Fact, depth: usize, names: Names) -> Self {
        Self {
            fact,
            depth,
            is_assumed: true,
            statement: format!("Suppose {}", names.fact(fact)),
            reason: String::new(),
            parents: Vec::new(),
            links: Vec::new(),
        }
    }
}

/// The argument of `step`. It has no lines if its sentence says it all.
pub(super) fn lines(step: &Step, names: Names) -> Vec<Line> {
    match (&step.reason, chain_of(step)) {
        (Reason::Forcing(nodes), _) => tree::lines(nodes, names),
        (_, Some(chain)) => links(chain, colouring_of(step), names),
        _ => Vec::new(),
    }
}

fn links(chain: &Chain, colouring: Option<&Colouring>, names: Names) -> Vec<Line> {
    let is_ring = colouring.is_some_and(|colouring| colouring.culprit == Culprit::OddCycle);
    let mut lines = vec![Line::assuming(chain.facts[0], 0, names)];
    for (parent, (ends, &item)) in chain.facts.windows(2).zip(&chain.links).enumerate() {
        let (from, fact) = (ends[0], ends[1]);
        lines.push(Line {
            fact,
            depth: 0,
            is_assumed: false,
            statement: names.fact(fact),
            reason: if fact.holds || is_ring { strong(item, names) } else { weak(item, names) },
            parents: vec![parent],
            links: vec![[from, fact]],
        });
    }
    for line in lines.iter_mut().filter(|line| line.fact.holds) {
        let mut colours = colouring.iter().flat_map(|colouring| &colouring.colours);
        if let Some(&(colour, _)) = colours.find(|it| it.1.contains(&line.fact.candidate)) {
            line.statement += &format!(" ({})", names.colour(colour));
        }
    }
    let end = if chain.is_cycle() { ", which closes the loop" } else { ": a contradiction" };
    lines[chain.links.len()].reason += end;
    lines
}

fn strong(item: Item, names: Names) -> String {
    match item {
        Item::Cell(_) => "the cell has only two candidates".to_owned(),
        Item::House(house, digit) => {
            format!("{house} has only two places for {}", names.digit(digit))
        }
    }
}

pub(super) fn weak(item: Item, names: Names) -> String {
    match item {
        Item::Cell(_) => "a cell holds one digit".to_owned(),
        Item::House(house, digit) => format!("{house} holds one {}", names.digit(digit)),
    }
}
