//! Checks a chain in Eureka notation: `(2)r5c4 = (2-6)r5c2 = (6)r4c2 => r4c4<>6`.

use super::argument::{are_linked, sees_both_halves};
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::grid::{Candidate, Cell, Digit, Shape, Symbols};
use crate::step::Fact;

/// Whether each link of `text` is there, and the links give conclusions of `step`.
pub(super) fn holds(
    text: &str,
    step: &StatedStep,
    state: &CheckerState,
    symbols: &Symbols,
) -> bool {
    let notation = Notation { shape: state.filled().shape(), symbols };
    let (chain, conclusions) = text.split_once(" => ").unzip();
    let chain = chain.unwrap_or(text);
    let ring = chain.strip_suffix(" - loop");
    let Some((nodes, are_strong)) = notation.chain(ring.unwrap_or(chain)) else { return false };
    let mut links = nodes.windows(2).zip(&are_strong);
    if are_strong.len().is_multiple_of(2)
        || !nodes.iter().all(|&node| state.is_open(node))
        || !links.all(|(ends, &is_strong)| are_linked(step, state, [ends[0], ends[1]], is_strong))
    {
        return false;
    }
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let Some(conclusions) = conclusions else {
        // An odd ring of strong links.
        return step.is_contradiction() && first == last && !are_strong.contains(&false);
    };
    // If the first node is false, every second one is true.
    let facts = || (0..).zip(&nodes).map(|(at, &candidate)| Fact { candidate, holds: at % 2 == 1 });
    let follows = |Fact { candidate, holds }| match (holds, ring) {
        (true, _) => first == candidate && last == candidate,
        (false, None) => state.are_rivals(candidate, first) && state.are_rivals(candidate, last),
        (false, Some(_)) => sees_both_halves(state, candidate, facts()),
    };
    are_strong.iter().step_by(2).all(|&is_strong| is_strong)
        && (ring.is_none() || state.are_rivals(last, first))
        && conclusions.split(", ").all(|conclusion| {
            notation.fact(conclusion).is_some_and(|fact| step.concludes(fact) && follows(fact))
        })
}

struct Notation<'a> {
    shape: Shape,
    symbols: &'a Symbols,
}

impl Notation<'_> {
    /// The nodes of a chain, and whether each link between them is strong.
    fn chain(&self, text: &str) -> Option<(Vec<Candidate>, Vec<bool>)> {
        let (mut nodes, mut are_strong) = (Vec::new(), Vec::new());
        let mut words = text.split(' ');
        loop {
            let (mut digits, cell) = words.next()?.strip_prefix('(')?.rsplit_once(')')?;
            let cell = self.cell(cell)?;
            loop {
                let (digit, rest) = split_digit(digits, self.shape, self.symbols)?;
                nodes.push(Candidate::new(cell, digit));
                let Some((sign, rest)) = rest.split_at_checked(1) else {
                    if rest.is_empty() { break } else { return None }
                };
                are_strong.push(is_strong(sign)?);
                digits = rest;
            }
            let Some(sign) = words.next() else { return Some((nodes, are_strong)) };
            are_strong.push(is_strong(sign)?);
        }
    }

    /// `r4c4=6` or `r4c4<>6`.
    fn fact(&self, text: &str) -> Option<Fact> {
        let (cell, rest) = text.split_at(text.find(['=', '<'])?);
        let holds = rest.starts_with('=');
        let digit = rest.strip_prefix(if holds { "=" } else { "<>" })?;
        let (digit, "") = split_digit(digit, self.shape, self.symbols)? else { return None };
        Some(Fact { candidate: Candidate::new(self.cell(cell)?, digit), holds })
    }

    fn cell(&self, text: &str) -> Option<Cell> {
        Cell::parse(text).and_then(|cell| self.shape.cell(cell.row(), cell.column()))
    }
}

fn is_strong(sign: &str) -> Option<bool> {
    matches!(sign, "=" | "-").then_some(sign == "=")
}

/// The digit whose name starts `text`, and the rest of that.
fn split_digit<'a>(text: &'a str, shape: Shape, symbols: &Symbols) -> Option<(Digit, &'a str)> {
    let (number, rest) = match symbols.characters() {
        [] => {
            let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
            (text[..text.len() - rest.len()].parse().ok()?, rest)
        }
        list => (1..).zip(list).find_map(|(number, &it)| Some((number, text.strip_prefix(it)?)))?,
    };
    Some((shape.digit(number)?, rest))
}
