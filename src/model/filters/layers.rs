//! An automaton laid out along its line, with a layer of nodes before each cell.
//!
//! Every node is on some path from the first layer to the last, and no two nodes of a layer have
//! the same edges. The filter keeps the digits that are on such a path (Pesant, 2004).

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::mask::{Mask, values};
use super::store::{CellList, CellOrder, Narrowing, Store, require};
use crate::base::hash::Numbering;
use crate::grid::Cell;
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
    fn new(nodes: impl IntoIterator<Item = Vec<Edge>>) -> Self {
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

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    pub fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// The first layer has one node, or none if nothing is accepted. After the last comes one node.
#[derive(Clone)]
pub(crate) struct Layers {
    /// The cell of each layer.
    pub cells: CellList,
    /// Whether some cell has several layers. The filter does not know that they read one digit.
    pub has_repeats: bool,
    pub layers: Arc<[Layer]>,
    /// A set of the nodes of one layer takes this many words.
    words: usize,
}

impl Layers {
    pub(super) fn new(order: &dyn CellOrder, automaton: &Automaton, line: &[Option<Cell>]) -> Self {
        let (reached, _) = automaton.reach(line.iter().map(Option::is_some), usize::MAX);
        // The nodes of a layer that each state stands for, which a break can make several. Only
        // the entries of the states that are reached there are up to date.
        let mut nodes_of = vec![SmallVec::<[u32; 4]>::new(); automaton.states.len()];
        let mut after = nodes_of.clone();
        for &at in &reached[line.len()] {
            nodes_of[at].extend(automaton.states[at].is_accepting.then_some(0));
        }
        let (mut layers, mut edges) = (Vec::new(), Vec::new());
        for (states, is_digit) in reached.iter().zip(line.iter().map(Option::is_some)).rev() {
            std::mem::swap(&mut nodes_of, &mut after);
            let mut nodes = Numbering::<Vec<Edge>>::default();
            for &at in states {
                let (state, own) = (&automaton.states[at], &mut nodes_of[at]);
                own.clear();
                if !is_digit {
                    own.extend(state.after_break.iter().flat_map(|&it| after[it].iter().copied()));
                    own.sort_unstable();
                    own.dedup();
                    continue;
                }
                edges.clear();
                for &(next, digits) in &state.moves {
                    edges.extend(after[next].iter().map(|&to| Edge { digits: digits.bits(), to }));
                }
                if !edges.is_empty() {
                    join(&mut edges);
                    let known = nodes.get_index_of(&edges);
                    own.push(known.unwrap_or_else(|| nodes.insert_full(edges.clone()).0) as u32);
                }
            }
            layers.extend(is_digit.then(|| Layer::new(nodes)));
        }
        layers.reverse();
        let first =
            Numbering::<u32>::from_iter(reached[0].iter().flat_map(|&it| nodes_of[it].clone()));
        let mut root =
            Vec::from_iter(first.iter().flat_map(|&it| layers[0].edges_of(it as usize)).copied());
        join(&mut root);
        layers[0] = Layer::new((!root.is_empty()).then_some(root));
        let widest = layers.iter().map(Layer::node_count).fold(1, usize::max);
        let cells: CellList = line.iter().flatten().map(|&cell| order.index(cell)).collect();
        let has_repeats = Numbering::from_iter(&cells).len() < cells.len();
        Self { cells, has_repeats, layers: layers.into(), words: widest.div_ceil(64) }
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        require(self.layers[0].node_count() > 0)?;
        match self.words {
            // With a constant size, a set of nodes stays in a register.
            1 => self.narrow_in(store, 1),
            words => self.narrow_in(store, words),
        }
    }

    #[inline(always)]
    fn narrow_in(&self, store: &mut (impl Store + ?Sized), words: usize) -> Narrowing {
        let cells = &self.cells[..];
        let word_of = |edge: &Edge| if words == 1 { 0 } else { edge.to as usize / 64 };
        let mut sets: SmallVec<[u64; 32]> = smallvec![0; words * (cells.len() + 1)];
        let sets = &mut sets[..];
        sets[0] = 1;
        for (at, (layer, &cell)) in self.layers.iter().zip(cells).enumerate() {
            let (here, next) = sets[at * words..].split_at_mut(words);
            let mask = store.mask(cell);
            for (word, &nodes) in here.iter().enumerate() {
                for node in values(nodes) {
                    for edge in layer.edges_of(word * 64 + node) {
                        next[word_of(edge)] |= u64::from(edge.digits & mask != 0) << (edge.to % 64);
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
                        let is_alive = next[word_of(edge)] >> (edge.to % 64) & 1;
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

/// Leaves one edge for each node that `edges` lead to, in order.
fn join(edges: &mut Vec<Edge>) {
    edges.sort_unstable_by_key(|edge| edge.to);
    edges.dedup_by(|later, earlier| {
        earlier.digits |= if later.to == earlier.to { later.digits } else { 0 };
        later.to == earlier.to
    });
}
