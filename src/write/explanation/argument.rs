//! A chain or a tree of implications, told line by line.

use super::line::{ArgumentLine, add_chain, clash, strong_link};
use super::names::Names;
use super::parts::{chain_of, colouring_of};
use super::{alternating, tree};
use crate::logic::step::{Chain, Colouring, Culprit, Reason, Step};

/// The lines of the argument of `step`. There are none if its sentence says it all.
pub(super) fn lines(step: &Step, names: Names) -> Vec<ArgumentLine> {
    match (&step.reason, chain_of(step)) {
        (Reason::Forcing(nodes) | Reason::Split(_, nodes), _) => tree::lines(nodes, names),
        (Reason::Tridagon(tridagon), _) => tree::lines(&tridagon.chains, names),
        (Reason::Alternating(chain), _) => alternating::chain_lines(chain, step.technique, names),
        (Reason::Blossom(blossom), _) => alternating::blossom_lines(blossom, names),
        (_, Some(chain)) => links(chain, colouring_of(step), names),
        _ => Vec::new(),
    }
}

fn links(chain: &Chain, colouring: Option<&Colouring>, names: Names) -> Vec<ArgumentLine> {
    let is_ring = colouring.is_some_and(|colouring| colouring.culprit == Culprit::OddCycle);
    let (mut lines, facts) = (Vec::new(), Vec::from_iter(chain.facts.iter().map(|&it| it.into())));
    add_chain(&mut lines, &facts, 0, names, &mut |link| {
        let (from, to) = (chain.facts[link], chain.facts[link + 1]);
        match chain.links[link] {
            Some(item) if to.holds || is_ring => strong_link(item, names),
            item => clash([from.candidate, to.candidate], item, names),
        }
    });
    for line in lines.iter_mut().filter(|line| line.fact.holds) {
        let mut colours = colouring.iter().flat_map(|colouring| &colouring.colours);
        if let Some(&(colour, _)) = colours.find(|it| it.1.contains(&line.fact.candidates[0])) {
            line.statement.extend([" (", &names.colour(colour), ")"]);
        }
    }
    let end = if chain.is_cycle() { ", which closes the loop" } else { ": a contradiction" };
    lines[chain.links.len()].reason += end;
    lines
}
