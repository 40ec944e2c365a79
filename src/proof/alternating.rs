//! Checks an `argument` whose lines may speak of sets of candidates.

use super::fault::Flaw;
use super::links::Links;
use super::outline::ArgumentStyle;
use super::stated::StatedLine;
use crate::grid::{Candidate, Item};

/// The style of the step's argument, or else its flaw. Each line cites only earlier ones.
pub(super) fn check(links: Links) -> Result<ArgumentStyle, Flaw> {
    let lines = &links.step.argument[..];
    let nodes = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.candidates())));
    let follows = |at: usize| {
        let (from, to) = (&lines[at - 1], &lines[at]);
        let is_link = if to.fact.holds { Links::is_strong } else { Links::is_weak };
        (from.depth, !from.fact.holds) == (to.depth, to.fact.holds)
            && to.cited().eq([at - 1])
            && is_link(links, &nodes[at - 1], &nodes[at])
    };
    let (style, is_conclusive) = if lines[0].depth == 0 {
        if let Some(at) = (1..lines.len()).find(|&at| !follows(at)) {
            return Err(Flaw::Line(at));
        }
        (ArgumentStyle::Alternating, !lines[0].fact.holds && chain_concludes(links, &nodes))
    } else {
        let opens = |line: &StatedLine| line.depth == 1 && line.fact.holds && line.from.is_empty();
        let is_sound = |at| if at % 3 == 0 { opens(&lines[at]) } else { follows(at) };
        if let Some(at) = (0..lines.len() - 1).find(|&at| !is_sound(at)) {
            return Err(Flaw::Line(at));
        }
        (ArgumentStyle::Blossom, blossom_concludes(links, &nodes))
    };
    let only_eliminates = links.step.placements.is_empty() && !links.step.eliminations.is_empty();
    if is_conclusive && only_eliminates { Ok(style) } else { Err(Flaw::Inconclusive) }
}

/// A loop ends with its first node again.
fn chain_concludes(links: Links, nodes: &[Vec<Candidate>]) -> bool {
    let is_loop = nodes.len() % 2 == 1;
    let ring = &nodes[..nodes.len() - usize::from(is_loop)];
    !ring.is_empty()
        && (!is_loop || nodes.first() == nodes.last())
        && links.step.eliminations.iter().all(|&victim| links.rule_out(ring, is_loop, victim))
}

/// Each candidate of the stem has three lines, and the last line gathers where they lead.
fn blossom_concludes(links: Links, nodes: &[Vec<Candidate>]) -> bool {
    let Links { step, state } = links;
    let (last, outcome) = (&step.argument[nodes.len() - 1], &nodes[nodes.len() - 1]);
    let (stem, cases) = (Item::Cell(nodes[0][0].cell), || nodes.chunks_exact(3));
    nodes.len() % 3 == 1
        && (last.depth, last.fact.holds) == (0, true)
        && last.cited().eq((2..nodes.len()).step_by(3))
        && step.premises.contains(&stem)
        && state.options(stem).all(|option| cases().any(|case| case[0] == [option]))
        && cases().flat_map(|case| &case[2]).all(|candidate| outcome.contains(candidate))
        && step.eliminations.iter().all(|&victim| links.is_weak(outcome, &[victim]))
}
