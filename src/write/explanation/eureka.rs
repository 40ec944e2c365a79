//! Eureka notation, in which forums write chains: `=` is a strong link and `-` a weak one.

use smallvec::{SmallVec, smallvec};

use super::names::Names;
use super::parts::{chain_of, colouring_of};
use crate::grid::{Candidate, Cell, Digit};
use crate::logic::step::{AlternatingChain, Culprit, Fact, Reason, Step, StrongLink};

/// A node as it is written: a digit, and the cells in which it may be.
type EurekaNode = (Digit, SmallVec<[Cell; 8]>);

/// The chain of `step`, if it has one: `(2)r5c4 = (2-6)r5c2 = (6)r4c2 => r4c4<>6`.
pub(super) fn of(step: &Step, names: Names) -> Option<String> {
    let eliminations = || {
        Vec::from_iter(step.eliminations.iter().map(|&candidate| Fact { candidate, holds: false }))
    };
    if let Reason::Alternating(chain) = &step.reason {
        return Some(with_conclusions(chain, &eliminations(), names));
    }
    let chain = chain_of(step)?;
    if colouring_of(step).is_some_and(|colouring| colouring.culprit == Culprit::OddCycle) {
        let terms =
            chain.facts.iter().map(|fact| (fact.candidate.digit, smallvec![fact.candidate.cell]));
        return Some(join(&Vec::from_iter(terms), ['='; 2], names));
    }
    // The notation starts and ends with a strong link, so a refuted candidate stays out of it.
    let links = AlternatingChain::from(chain);
    Some(if chain.is_cycle() {
        with_conclusions(&links, &eliminations(), names)
    } else {
        with_conclusions(&links, &[!chain.facts[0]], names)
    })
}

fn with_conclusions(chain: &AlternatingChain, facts: &[Fact], names: Names) -> String {
    let conclusions = Vec::from_iter(facts.iter().map(|&it| fact(it, names)));
    format!("{} => {}", of_chain(chain, names), conclusions.join(", "))
}

/// `r4c4=6`, or `r4c4<>6`.
pub(super) fn fact(Fact { candidate, holds }: Fact, names: Names) -> String {
    let sign = if holds { "=" } else { "<>" };
    format!("{}{sign}{}", candidate.cell, names.digit(candidate.digit))
}

/// `chain` without its conclusions.
pub(super) fn of_chain(chain: &AlternatingChain, names: Names) -> String {
    of_links(&chain.links, names) + if chain.is_loop { " - loop" } else { "" }
}

/// Strong links, with a weak one between each two.
pub(super) fn of_links(links: &[StrongLink], names: Names) -> String {
    join(&Vec::from_iter(links.iter().flat_map(terms)), ['-', '='], names)
}

/// The ends of `link`. Those in an almost-locked set are written with all its cells.
fn terms(link: &StrongLink) -> [EurekaNode; 2] {
    [&link.from, &link.to].map(|node| match link.ground.cells() {
        [] => (node[0].digit, node.iter().copied().map(Candidate::cell).collect()),
        cells => (node[0].digit, cells.into()),
    })
}

/// `terms`, with those in the same cells in one bracket. `signs` lead to the even and the odd ones.
fn join(terms: &[EurekaNode], signs: [char; 2], names: Names) -> String {
    let (mut text, mut position) = (String::with_capacity(128), 0);
    for bracket in terms.chunk_by(|one, other| one.1 == other.1) {
        if position > 0 {
            text.extend([' ', signs[position % 2], ' ']);
        }
        for (place, (digit, _)) in bracket.iter().enumerate() {
            text.push(if place == 0 { '(' } else { signs[position % 2] });
            text += &names.digit(*digit);
            position += 1;
        }
        text.extend([")", &names.cells(&bracket[0].1)]);
    }
    text
}
