//! Eureka notation, in which forums write chains: `=` is a strong link and `-` a weak one.

use super::names::Names;
use super::parts::{chain_of, colouring_of};
use crate::step::{Culprit, Fact, Step};

/// The chain of `step`, if it has one: `(2)r5c4 = (2-6)r5c2 = (6)r4c2 => r4c4<>6`.
pub(super) fn of(step: &Step, names: Names) -> Option<String> {
    let chain = chain_of(step)?;
    let (facts, start) = (&chain.facts[..], chain.facts[0]);
    if colouring_of(step).is_some_and(|colouring| colouring.culprit == Culprit::OddCycle) {
        return Some(nodes(facts, names, |_| '='));
    }
    // The notation starts and ends with a strong link, so a refuted candidate stays out of it.
    let (facts, ending) = match (chain.is_cycle(), start.holds) {
        (true, true) => (&facts[1..], " - loop"),
        (true, false) => (&facts[..facts.len() - 1], " - loop"),
        (false, true) => (&facts[1..facts.len() - 1], ""),
        (false, false) => (facts, ""),
    };
    let conclusions: Vec<_> = if chain.is_cycle() {
        step.eliminations.iter().map(|&candidate| Fact { candidate, holds: false }).collect()
    } else {
        vec![!start]
    };
    let conclusions = conclusions.into_iter().map(|Fact { candidate, holds }| {
        format!(
            "{}{}{}",
            candidate.cell,
            if holds { "=" } else { "<>" },
            names.digit(candidate.digit)
        )
    });
    let chain = nodes(facts, names, |next| if next.holds { '=' } else { '-' });
    Some(format!("{chain}{ending} => {}", conclusions.collect::<Vec<_>>().join(", ")))
}

/// `facts`, with those of one cell in one bracket. `sign` gives the link that leads to a fact.
fn nodes(facts: &[Fact], names: Names, sign: impl Fn(Fact) -> char) -> String {
    let mut text = String::new();
    for in_cell in facts.chunk_by(|a, b| a.candidate.cell == b.candidate.cell) {
        if !text.is_empty() {
            text.extend([' ', sign(in_cell[0]), ' ']);
        }
        for (place, &fact) in in_cell.iter().enumerate() {
            text.push(if place == 0 { '(' } else { sign(fact) });
            text += &names.digit(fact.candidate.digit);
        }
        text += &format!("){}", in_cell[0].candidate.cell);
    }
    text
}
