//! A proof with branches, told line by line.
//!
//! Most of its nodes say only that a digit rules out a candidate that it sees. Players take that as
//! read, so such a node is folded into the lines that use it.

use super::line::{ArgumentLine, weak_link};
use super::names::{Names, grouped, or_list};
use super::sentence;
use crate::grid::Item;
use crate::step::{Inference, Node, SetFact};
use crate::write::words::and_list;

pub(super) fn lines(nodes: &[Node], names: Names) -> Vec<ArgumentLine> {
    let mut is_shown: Vec<_> =
        nodes.iter().map(|it| !matches!(it.rule, Inference::Excluded(_))).collect();
    for node in nodes.iter().filter(|node| closes_branches(node)) {
        node.parents.iter().for_each(|&parent| is_shown[parent] = true);
    }
    let mut tree = TreeTeller { nodes, names, is_shown, line_of: Vec::new() };
    let mut lines = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        if tree.is_shown[position] {
            tree.line_of.push(lines.len());
            lines.push(tree.line(node));
        } else {
            tree.line_of.push(tree.line_of[node.parents[0]]);
        }
    }
    lines
}

fn closes_branches(node: &Node) -> bool {
    matches!(node.rule, Inference::Refuted | Inference::Cases(_))
}

struct TreeTeller<'a> {
    nodes: &'a [Node],
    names: Names<'a>,
    is_shown: Vec<bool>,
    /// For each node so far, the line that stands for it: its own, or else its parent's.
    line_of: Vec<usize>,
}

impl TreeTeller<'_> {
    fn line(&self, node: &Node) -> ArgumentLine {
        let names = self.names;
        let mut parents: Vec<_> = node.parents.iter().map(|&parent| self.line_of[parent]).collect();
        parents.sort_unstable();
        parents.dedup();
        let cited = and_list(parents.iter().map(|&line| reference(line)));
        let citing =
            |reason| if parents.is_empty() { reason } else { format!("{reason} ({cited})") };
        let reason = match &node.rule {
            Inference::Assumed => return ArgumentLine::assuming(node.fact, node.depth, names),
            Inference::Excluded(item) => citing(weak_link(*item, names)),
            Inference::Last(item) => self.last(*item, &node.parents),
            Inference::Pattern(cover) => citing(format!("in {}", sentence::pattern(cover, names))),
            Inference::Refuted => format!("{cited} contradict each other"),
            Inference::Cases(None) => citing("it follows either way".to_owned()),
            Inference::Cases(Some(Item::Cell(cell))) => {
                citing(format!("whichever digit {cell} holds"))
            }
            Inference::Cases(Some(Item::House(house, digit))) => {
                citing(format!("wherever {} goes in {house}", names.digit(*digit)))
            }
        };
        let (so, links) =
            if closes_branches(node) { ("So ", Vec::new()) } else { ("", self.links(node)) };
        ArgumentLine {
            fact: node.fact.into(),
            depth: node.depth,
            is_assumed: false,
            statement: format!("{so}{}", names.fact(node.fact)),
            reason,
            parents,
            links,
        }
    }

    /// Why `item` has one candidate left: `the last 3 in box 5: not r4c4 (#1), not r6c6 (#4)`.
    fn last(&self, item: Item, parents: &[usize]) -> String {
        let ruled_out = |&parent: &usize| {
            let gone = self.nodes[parent].fact.candidate;
            let name = match item {
                Item::Cell(_) => self.names.digit(gone.digit),
                Item::House(..) => gone.cell.to_string(),
            };
            (self.line_of[parent], name)
        };
        let mut by_line = grouped(parents.iter().map(ruled_out));
        by_line.sort_unstable();
        let causes = by_line
            .into_iter()
            .map(|(line, gone)| format!("not {} ({})", or_list(gone), reference(line)));
        let causes = causes.collect::<Vec<_>>().join(", ");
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
