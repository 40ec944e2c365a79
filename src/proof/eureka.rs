//! Checks a chain in Eureka notation: `(2)r5c4 = (2-6)r5c2 = (6)r4c2 => r4c4<>6`.

use super::links::Links;
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::grid::{Candidate, Cell, Digit, Shape, Symbols};
use crate::logic::step::Fact;

/// Whether each link of `text` is there, and the links give conclusions of `step`.
pub(super) fn holds(
    text: &str,
    step: &StatedStep,
    state: &CheckerState,
    symbols: &Symbols,
) -> bool {
    let (notation, links) = (Notation { state, symbols }, Links { step, state });
    let (chain, conclusions) = text.split_once(" => ").unzip();
    let chain = chain.unwrap_or(text);
    let ring = chain.strip_suffix(" - loop");
    let Some((nodes, are_strong)) = notation.chain(ring.unwrap_or(chain)) else { return false };
    // Every second link must be weak, even if it is written as strong. So must all of an odd ring.
    let is_there = |(at, (ends, &is_strong)): (usize, (&[Vec<Candidate>], &bool))| {
        (!is_strong || links.is_strong(&ends[0], &ends[1]))
            && ((at % 2 == 0 && conclusions.is_some()) || links.is_weak(&ends[0], &ends[1]))
    };
    if are_strong.len().is_multiple_of(2)
        || !nodes.windows(2).zip(&are_strong).enumerate().all(is_there)
    {
        return false;
    }
    let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
    let Some(conclusions) = conclusions else {
        // An odd ring of strong links.
        return step.is_contradiction() && first == last && !are_strong.contains(&false);
    };
    let follows = |Fact { candidate, holds }| {
        if holds {
            first == last && *first == [candidate]
        } else {
            links.rule_out(&nodes, ring.is_some(), candidate)
        }
    };
    are_strong.iter().step_by(2).all(|&is_strong| is_strong)
        && (ring.is_none() || links.is_weak(last, first))
        && conclusions.split(", ").all(|conclusion| {
            notation.fact(conclusion).is_some_and(|fact| step.concludes(fact) && follows(fact))
        })
}

struct Notation<'a> {
    state: &'a CheckerState<'a>,
    symbols: &'a Symbols,
}

impl Notation<'_> {
    fn shape(&self) -> Shape {
        self.state.filled().shape()
    }

    /// The nodes of a chain, and whether each link between them is strong. A node is the open
    /// candidates of its digit in the cells after its bracket.
    fn chain(&self, text: &str) -> Option<(Vec<Vec<Candidate>>, Vec<bool>)> {
        let (mut nodes, mut are_strong) = (Vec::new(), Vec::new());
        let mut words = text.split(' ');
        loop {
            let (mut digits, cells) = words.next()?.strip_prefix('(')?.rsplit_once(')')?;
            let cells = self.cells(cells)?;
            loop {
                let (digit, rest) = split_digit(digits, self.shape(), self.symbols)?;
                let node = cells.iter().map(|&cell| Candidate::new(cell, digit));
                let node = Vec::from_iter(node.filter(|&it| self.state.is_open(it)));
                nodes.push(Some(node).filter(|node| !node.is_empty())?);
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
        let (digit, "") = split_digit(digit, self.shape(), self.symbols)? else { return None };
        Some(Fact { candidate: Candidate::new(self.cell(cell)?, digit), holds })
    }

    fn cell(&self, text: &str) -> Option<Cell> {
        Cell::parse(text).and_then(|cell| self.shape().cell(cell.row(), cell.column()))
    }

    /// `r1c2,r2c3`, or up to 9×9 also `r12c3`. More cells than a house has are refused.
    fn cells(&self, text: &str) -> Option<Vec<Cell>> {
        let size = self.shape().house_length();
        let mut cells = Vec::new();
        for block in text.split(',') {
            if self.shape().rows() > 9 || self.cell(block).is_some() {
                cells.push(self.cell(block)?);
                continue;
            }
            let (rows, columns) = block.strip_prefix('r')?.split_once('c')?;
            let index = |figure: char| (figure.to_digit(10)? as usize).checked_sub(1);
            let pairs = rows.chars().flat_map(|row| columns.chars().map(move |it| (row, it)));
            for (row, column) in pairs.take(size + 1) {
                cells.push(self.shape().cell(index(row)?, index(column)?)?);
            }
        }
        (cells.len() <= size).then_some(cells)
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
