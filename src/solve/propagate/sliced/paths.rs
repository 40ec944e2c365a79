//! The [`Layers`] of an automaton, walked in every lane.
//!
//! Unlike a [`diagram`](super::diagram), this may have many thousands of nodes. The boards of one
//! batch are much alike, so it passes by the nodes that none of them reaches.

use fearless_simd::Simd;

use super::packed::{DIGITS, Site};
use super::planes::Planes;
use crate::base::bits::lanes::Lanes;
use crate::base::hash::Numbering;
use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::layers::{Edge, Layer, Layers};
use crate::model::filters::mask::{Mask, values};

const LABELS: usize = DIGITS as usize + 1;

pub(super) struct Paths {
    pub automaton: Layers,
    /// For each layer, its cell and its *labels*: each set of digits that is on some edge.
    layers: Vec<(Site, Vec<Mask>)>,
    node_count: usize,
}

/// Room for one walk.
pub(super) struct Trail<S: Simd> {
    /// For each node in turn, the lanes that reach it, and later those that also go on to the end.
    nodes: Vec<Lanes<S>>,
    /// For each label, the lanes in which the cell has one of its digits.
    open: Box<[Lanes<S>; LABELS]>,
    /// For each label, the lanes in which an edge with it is on a path.
    used: Box<[Lanes<S>; LABELS]>,
}

impl<S: Simd> Trail<S> {
    pub fn new(none: Lanes<S>) -> Self {
        Self { nodes: Vec::new(), open: Box::new([none; _]), used: Box::new([none; _]) }
    }
}

/// The remainder changes nothing, but spares a check of the bounds.
#[inline(always)]
fn label(edge: &Edge) -> usize {
    edge.digits as usize % LABELS
}

#[inline(always)]
fn is_empty<S: Simd>(lanes: Lanes<S>) -> bool {
    lanes[0] | lanes[1] | lanes[2] | lanes[3] == 0
}

impl Paths {
    pub fn new(automaton: &Layers) -> Self {
        let labels = |layer: &Layer| Numbering::from_iter(layer.edges().iter().map(|it| it.digits));
        let layers = automaton.cells.iter().zip(&*automaton.layers);
        Self {
            layers: layers
                .map(|(&cell, it)| (Site::of(cell), Vec::from_iter(labels(it))))
                .collect(),
            node_count: automaton.layers.iter().map(Layer::node_count).sum::<usize>() + 1,
            automaton: automaton.clone(),
        }
    }

    /// Returns the lanes that have no path, and how many edges it walked.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        planes: &mut Planes<S>,
        trail: &mut Trail<S>,
    ) -> (Lanes<S>, usize) {
        let (Trail { nodes, open, used }, none) = (trail, planes.none());
        if self.automaton.layers[0].node_count() == 0 {
            return (!none, 0);
        }
        nodes.clear();
        nodes.resize(self.node_count, none);
        nodes[0] = !none;
        let (mut start, mut walked) = (0, 0);
        for (layer, (site, labels)) in self.automaton.layers.iter().zip(&self.layers) {
            find_open(planes.at(*site), labels, open);
            let (here, next) = nodes[start..].split_at_mut(layer.node_count());
            for (node, &reached) in here.iter().enumerate() {
                if !is_empty(reached) {
                    walked += layer.edges_of(node).len();
                    for edge in layer.edges_of(node) {
                        next[edge.to as usize] |= reached & open[label(edge)];
                    }
                }
            }
            start += layer.node_count();
        }
        for (layer, (site, labels)) in self.automaton.layers.iter().zip(&self.layers).rev() {
            let own = planes.at(*site);
            find_open(own, labels, open);
            for &label in labels {
                used[label as usize] = none;
            }
            start -= layer.node_count();
            let (here, next) = nodes[start..].split_at_mut(layer.node_count());
            for (node, reached) in here.iter_mut().enumerate() {
                let (before, mut onward) = (*reached, none);
                if !is_empty(before) {
                    for edge in layer.edges_of(node) {
                        let taken = before & next[edge.to as usize] & open[label(edge)];
                        used[label(edge)] |= taken;
                        onward |= taken;
                    }
                    *reached = onward;
                }
            }
            let mut supported = [none; MOST_DIGITS];
            for &label in labels {
                for value in values(label) {
                    supported[value] |= used[label as usize];
                }
            }
            planes.keep(*site, &supported);
        }
        (!nodes[0], walked)
    }
}

#[inline(always)]
fn find_open<S: Simd>(own: &[Lanes<S>], labels: &[Mask], open: &mut [Lanes<S>; LABELS]) {
    for &label in labels {
        let mut lanes = own[label.trailing_zeros() as usize];
        for value in values(label & (label - 1)) {
            lanes |= own[value];
        }
        open[label as usize] = lanes;
    }
}
