//! An automaton laid out along its line, with a layer of nodes before each cell.
//!
//! Every node is on some path from the first layer to the last, and no two nodes of a layer have
//! the same edges. The filter keeps the digits that are on such a path (Pesant, 2004).

use std::collections::HashMap;

use indexmap::IndexSet;
use smallvec::{SmallVec, smallvec};

use super::mask::{Mask, values};
use super::store::{CellIndex, Narrowing, Store, require};
use crate::model::Automaton;

/// The digits that lead from a node to one in the next layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub digits: Mask,
    pub to: u32,
}

/// The nodes before one cell.
pub(crate) struct Layer {
    /// Where the edges of each node start, and where the last end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Layer {
    fn new(nodes: IndexSet<Vec<Edge>>) -> Self {
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for node in nodes {
            edges.extend(node);
            starts.push(edges.len() as u32);
        }
        Self { starts, edges }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// The first layer has one node, or none if nothing is accepted. After the last comes one node.
pub(crate) struct Layers {
    pub layers: Vec<Layer>,
    /// A set of the nodes of one layer takes this many words.
    words: usize,
}

impl Layers {
    /// `is_digit` says for each place on the line whether it is a cell, as opposed to a break.
    pub fn new(automaton: &Automaton, is_digit: &[bool]) -> Self {
        let mut reached = vec![Vec::from_iter(0..automaton.start_count)];
        for (at, &is_digit) in is_digit.iter().enumerate() {
            let targets = reached[at].iter().flat_map(|&it| automaton.states[it].targets(is_digit));
            reached.push(IndexSet::<usize>::from_iter(targets).into_iter().collect());
        }
        // The nodes of the next layer that each state stands for. A break can make them several.
        let last = reached[is_digit.len()].iter().filter(|&&it| automaton.states[it].is_accepting);
        let mut nodes_of: HashMap<usize, SmallVec<[u32; 2]>> =
            last.map(|&it| (it, smallvec![0])).collect();
        let mut layers = Vec::new();
        for (states, &is_digit) in reached.iter().zip(is_digit).rev() {
            let (after, mut nodes) = (std::mem::take(&mut nodes_of), IndexSet::new());
            let nodes_after = |state: &usize| after.get(state).into_iter().flatten().copied();
            for &at in states {
                let state = &automaton.states[at];
                if is_digit {
                    let edges = joined(state.moves.iter().flat_map(|(next, digits)| {
                        nodes_after(next).map(|to| Edge { digits: digits.bits(), to })
                    }));
                    if !edges.is_empty() {
                        nodes_of.insert(at, smallvec![nodes.insert_full(edges).0 as u32]);
                    }
                } else {
                    let nodes =
                        IndexSet::<u32>::from_iter(state.after_break.iter().flat_map(nodes_after));
                    nodes_of.insert(at, nodes.into_iter().collect());
                }
            }
            layers.extend(is_digit.then(|| Layer::new(nodes)));
        }
        layers.reverse();
        let first = nodes_of.values().flatten().flat_map(|&it| layers[0].edges_of(it as usize));
        let root = Some(joined(first.copied())).filter(|edges| !edges.is_empty());
        layers[0] = Layer::new(root.into_iter().collect());
        let widest = layers.iter().map(Layer::node_count).fold(1, usize::max);
        Self { layers, words: widest.div_ceil(64) }
    }

    /// `cells` has a cell for each layer.
    pub fn narrow(&self, store: &mut (impl Store + ?Sized), cells: &[CellIndex]) -> Narrowing {
        require(self.layers[0].node_count() > 0)?;
        let words = self.words;
        let mut sets: SmallVec<[u64; 96]> = smallvec![0; words * (cells.len() + 1)];
        let sets = &mut sets[..];
        sets[0] = 1;
        for (at, (layer, &cell)) in self.layers.iter().zip(cells).enumerate() {
            let (here, next) = sets[at * words..].split_at_mut(words);
            let mask = store.mask(cell);
            for (word, &nodes) in here.iter().enumerate() {
                for node in values(nodes) {
                    for edge in layer.edges_of(word * 64 + node) {
                        next[edge.to as usize / 64] |=
                            u64::from(edge.digits & mask != 0) << (edge.to % 64);
                    }
                }
            }
        }
        for (at, (layer, &cell)) in self.layers.iter().zip(cells).enumerate().rev() {
            let (here, next) = sets[at * words..].split_at_mut(words);
            let (mask, mut supported) = (store.mask(cell), 0);
            for (word, nodes) in here.iter_mut().enumerate() {
                for node in values(*nodes) {
                    let onward = layer.edges_of(word * 64 + node).iter().fold(0, |onward, edge| {
                        let is_alive = next[edge.to as usize / 64] >> (edge.to % 64) & 1;
                        onward | edge.digits & is_alive.wrapping_neg()
                    });
                    supported |= onward;
                    *nodes &= !(u64::from(onward & mask == 0) << node);
                }
            }
            store.keep(cell, supported)?;
        }
        Ok(())
    }
}

/// One edge for each node that `edges` lead to, in order.
fn joined(edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
    let mut edges = Vec::from_iter(edges);
    edges.sort_unstable_by_key(|edge| edge.to);
    edges.dedup_by(|later, earlier| {
        earlier.digits |= if later.to == earlier.to { later.digits } else { 0 };
        later.to == earlier.to
    });
    edges
}
