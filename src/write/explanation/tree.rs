//! A proof with branches, told line by line.
//!
//! Most of its nodes say only that a digit rules out a candidate that it sees. Players take that as
//! read, so such a node is folded into the lines that use it. The digits that a rule takes from one
//! cell share a line.

use smallvec::SmallVec;

use super::line::{ArgumentLine, clash};
use super::names::{Names, grouped, or_list};
use super::{sentence, sums};
use crate::base::sort::ColdSort;
use crate::grid::Item;
use crate::logic::step::{Basis, Inference, Node, SetFact, WeightedSum};
use crate::write::words::{and_list, in_order, joined};

pub(super) fn lines(nodes: &[Node], names: Names) -> Vec<ArgumentLine> {
    let mut ends_branch = vec![false; nodes.len()];
    for node in nodes.iter().filter(|node| closes_branches(node)) {
        node.parents.iter().for_each(|&parent| ends_branch[parent] = true);
    }
    let is_plain = |at: usize| matches!(nodes[at].rule, Inference::Excluded(Some(_)));
    let is_shown = (0..nodes.len()).map(|at| ends_branch[at] || !is_plain(at)).collect();
    let mut tree = TreeWriter { nodes, names, is_shown, line_of: Vec::new() };
    let mut lines = Vec::new();
    while let Some(node) = nodes.get(tree.line_of.len()) {
        let start = tree.line_of.len();
        if !tree.is_shown[start] {
            tree.line_of.push(tree.line_of[node.parents[0]]);
            continue;
        }
        let joins = |&at: &usize| {
            !ends_branch[at]
                && matches!(node.rule, Inference::Relation(..))
                && (&nodes[at].rule, nodes[at].fact.holds) == (&node.rule, false)
                && nodes[at].fact.candidate.cell == node.fact.candidate.cell
                && nodes[at].parents.iter().all(|&parent| parent < start)
        };
        let end = start + (start..nodes.len()).take_while(joins).count().max(1);
        tree.line_of.resize(end, lines.len());
        lines.push(tree.line(&nodes[start..end]));
    }
    lines
}

fn closes_branches(node: &Node) -> bool {
    matches!(node.rule, Inference::Refuted | Inference::Cases(_) | Inference::Guardians)
}

struct TreeWriter<'a> {
    nodes: &'a [Node],
    names: Names<'a>,
    is_shown: Vec<bool>,
    /// For each node so far, the line that stands for it: its own, or else its parent's.
    line_of: Vec<usize>,
}

impl TreeWriter<'_> {
    /// The line of one node, or of several that differ only in their digits and their parents.
    fn line(&self, nodes: &[Node]) -> ArgumentLine {
        let (names, node) = (self.names, &nodes[0]);
        let parents = nodes.iter().flat_map(|node| &node.parents);
        let parents = in_order(parents.map(|&parent| self.line_of[parent]));
        let cited = and_list(parents.iter().map(|&line| reference(line)));
        let citing =
            |reason| if parents.is_empty() { reason } else { format!("{reason} ({cited})") };
        let reason = match &node.rule {
            Inference::Assumed => {
                return ArgumentLine::assuming(node.fact.into(), node.depth, names);
            }
            Inference::Excluded(item) => {
                let ends = [&self.nodes[node.parents[0]], node].map(|it| it.fact.candidate);
                citing(clash(ends, *item, names))
            }
            Inference::Relation(basis @ Basis::Balance(balance), _) => {
                let sum = WeightedSum { terms: balance.cells.clone(), total: balance.total };
                citing(format!("{}, by {}", sums::equation(&sum), names.basis(basis)))
            }
            Inference::Relation(basis, _) => citing(format!("by {}", names.basis(basis))),
            Inference::Last(item) => self.last(*item, &node.parents),
            Inference::Pattern(cover) => citing(format!("in {}", sentence::pattern(cover, names))),
            Inference::Refuted => format!("{cited} contradict each other"),
            Inference::Guardians => citing("whichever guardian is true".to_owned()),
            Inference::Cases(None) => citing("it follows either way".to_owned()),
            Inference::Cases(Some(Item::Cell(cell))) => {
                citing(format!("whichever digit {cell} holds"))
            }
            Inference::Cases(Some(Item::House(house, digit))) => {
                citing(format!("wherever {} goes in {house}", names.digit(*digit)))
            }
        };
        let (so, links) = if closes_branches(node) {
            ("So ", SmallVec::new())
        } else {
            ("", nodes.iter().flat_map(|node| self.links(node)).collect())
        };
        let statement = match nodes {
            [_] => [so, &names.fact(node.fact)].concat(),
            _ => {
                let digits = or_list(nodes.iter().map(|it| names.digit(it.fact.candidate.digit)));
                format!("{} is not {digits}", node.fact.candidate.cell)
            }
        };
        let relation = match &node.rule {
            Inference::Relation(basis, cells) => Some((basis.clone(), cells.clone())),
            _ => None,
        };
        let candidates = nodes.iter().map(|node| node.fact.candidate).collect();
        let fact = SetFact { candidates, holds: node.fact.holds };
        let line = ArgumentLine::new(fact, node.depth, statement);
        ArgumentLine { relation, reason, parents: parents.into(), links, ..line }
    }

    /// Why `item` has one candidate left: `the last 3 in box 5: not r4c4 (#1), not r6c6 (#4)`.
    fn last(&self, item: Item, parents: &[usize]) -> String {
        let ruled_out = |&parent: &usize| {
            let gone = self.nodes[parent].fact.candidate;
            let name = match item {
                Item::Cell(_) => self.names.digit(gone.digit),
                Item::House(..) => gone.cell.to_string().into(),
            };
            (self.line_of[parent], name)
        };
        let mut by_line = grouped(parents.iter().map(ruled_out));
        by_line.cold_sort();
        let causes = by_line
            .into_iter()
            .map(|(line, gone)| format!("not {} ({})", or_list(gone), reference(line)));
        let causes = joined(causes, ", ");
        match item {
            Item::Cell(_) => format!("its last candidate: {causes}"),
            Item::House(..) => format!("the last {}: {causes}", self.names.item(item)),
        }
    }

    /// The implications that lead to `node` from the lines that it cites.
    fn links(&self, node: &Node) -> Vec<[SetFact; 2]> {
        let mut links = Vec::new();
        for &parent in &node.parents {
            if !self.is_shown[parent] {
                links.extend(self.links(&self.nodes[parent]));
            }
            links.push([self.nodes[parent].fact.into(), node.fact.into()]);
        }
        links
    }
}

/// How other lines cite the line at `position`.
pub(super) fn reference(position: usize) -> String {
    format!("#{}", position + 1)
}
