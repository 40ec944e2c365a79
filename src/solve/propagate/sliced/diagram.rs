//! A constraint as a decision diagram: a layer of edges for each cell, and a path for each way to
//! fill them. A candidate stays if some path through it uses only candidates.

use fearless_simd::Simd;

use super::packed::{DIGITS, Site};
use super::planes::{ByDigit, Planes};
use crate::base::bits::lanes::Lanes;
use crate::base::hash::FIBONACCI_HASH;
use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::mask::{Mask, values};
use crate::model::filters::store::CellIndex;

/// The most nodes of a diagram, which number them in ten bits.
const MOST_NODES: usize = 1 << 10;
/// The most edges of one layer, before the dead ends are pruned.
const MOST_TRIED: usize = 8 * MOST_NODES;

/// What a path has to remember.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PathState {
    /// Digits that the path has used. Those that are left at its end are known to be in the cells.
    pub used: Mask,
    pub number: i64,
}

/// The states of one layer, in the order in which they were met. Building the diagrams is much of
/// the time of a short search, and a general hash set takes several times as long as this.
struct StateList {
    states: Vec<PathState>,
    /// A hash table with linear probing. A slot has the position of a state plus 1, or else 0.
    slots: Vec<u32>,
}

impl StateList {
    fn new(most: usize) -> Self {
        Self { states: Vec::new(), slots: vec![0; (most + 1).next_power_of_two()] }
    }

    #[inline]
    fn position(&mut self, state: PathState) -> usize {
        let key = (state.number as u64) << MOST_DIGITS ^ state.used;
        let mut slot = (key.wrapping_mul(FIBONACCI_HASH) >> 44) as usize;
        loop {
            slot = (slot + 1) & (self.slots.len() - 1);
            match self.slots[slot] as usize {
                0 => {
                    self.states.push(state);
                    self.slots[slot] = self.states.len() as u32;
                    return self.states.len() - 1;
                }
                at if self.states[at - 1] == state => return at - 1,
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: u16,
    to: u16,
}

pub(super) struct Diagram {
    /// From the last cell to the first.
    layers: Vec<Layer>,
    node_count: usize,
    /// The used digits of each node at which paths end. Those nodes come first.
    ends: Vec<Mask>,
}

struct Layer {
    site: Site,
    edges: Vec<Edge>,
    /// Where the edges of each value end.
    value_ends: [u16; MOST_DIGITS],
}

/// For each node, the lanes in which it can be reached from the start, and can reach an end.
pub(super) struct Reach<S: Simd> {
    forwards: [Lanes<S>; MOST_NODES],
    backwards: [Lanes<S>; MOST_NODES],
}

impl<S: Simd> Reach<S> {
    pub fn new(none: Lanes<S>) -> Box<Self> {
        Box::new(Self { forwards: [none; _], backwards: [none; _] })
    }
}

impl Diagram {
    /// `step` takes a state, the position of a cell and a value, and gives the next state if that
    /// is allowed. `step` must refuse a last value that breaks the constraint. Returns `None` if the
    /// diagram would be too large.
    pub fn new(
        cells: &[CellIndex],
        masks: &[Mask],
        step: impl Fn(PathState, usize, i64) -> Option<PathState>,
    ) -> Option<Self> {
        // Each layer's edges as the value and the positions of the two states in their own layers.
        let mut tried: Vec<Vec<(usize, usize, usize)>> = Vec::new();
        let (mut states, mut widths) = (vec![PathState::default()], Vec::new());
        for (at, &cell) in cells.iter().enumerate() {
            let mut next = StateList::new(states.len() * MOST_DIGITS);
            let mut edges = Vec::with_capacity(states.len() * MOST_DIGITS);
            for value in values(masks[usize::from(cell)]) {
                for (from, &state) in states.iter().enumerate() {
                    if let Some(state) = step(state, at, value as i64) {
                        edges.push((value, from, next.position(state)));
                    }
                }
            }
            if edges.len() > MOST_TRIED {
                return None;
            }
            widths.push(states.len());
            tried.push(edges);
            states = next.states;
        }

        // The nodes that lead to an end are numbered from the ends back, so the start is the last.
        let mut node_count = states.len();
        let mut numbers: Vec<_> = (0..node_count).map(Some).collect();
        let mut layers = Vec::new();
        for ((&cell, tried), width) in cells.iter().zip(tried).zip(widths).rev() {
            let mut earlier = vec![None; width];
            let mut layer = Layer {
                site: Site::of(cell),
                edges: Vec::with_capacity(tried.len()),
                value_ends: [0; _],
            };
            for (value, from, to) in tried {
                let Some(to) = numbers[to] else { continue };
                let from = *earlier[from].get_or_insert_with(|| {
                    node_count += 1;
                    node_count - 1
                });
                layer.edges.push(Edge { from: from as u16, to: to as u16 });
                layer.value_ends[value] = layer.edges.len() as u16;
            }
            for value in 1..MOST_DIGITS {
                layer.value_ends[value] = layer.value_ends[value].max(layer.value_ends[value - 1]);
            }
            layers.push(layer);
            numbers = earlier;
        }
        let ends = states.iter().map(|state| state.used).collect();
        (node_count <= MOST_NODES).then_some(Self { layers, node_count: node_count.max(1), ends })
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// Whether its paths end with digits that they have used.
    pub fn knows_digits(&self) -> bool {
        self.ends.iter().any(|&used| used != 0)
    }

    /// Whether each path ends with a different digit for each cell, and so with all that it has used.
    pub fn ends_with_all_digits(&self) -> bool {
        self.ends.iter().all(|used| used.count_ones() as usize == self.layers.len())
    }

    /// Keeps the paths that avoid only `optional` digits. Returns the lanes that have no path, and
    /// those that lost a candidate.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        planes: &mut Planes<S>,
        reach: &mut Reach<S>,
        optional: Option<&ByDigit<S>>,
    ) -> [Lanes<S>; 2] {
        let (Reach { forwards, backwards }, none) = (reach, planes.none());
        // The remainder changes nothing, but spares a check of the bounds.
        let node = |number: u16| usize::from(number) % MOST_NODES;
        let start = self.node_count - 1;
        backwards[..self.node_count].fill(none);
        backwards[..self.ends.len()].fill(!none);
        if let Some(optional) = optional {
            for (&used, is_open) in self.ends.iter().zip(&mut *backwards) {
                for value in values(!used & DIGITS) {
                    *is_open &= optional[value];
                }
            }
        }
        for layer in &self.layers {
            for (edges, &plane) in layer.by_value().zip(&*planes.at(layer.site)) {
                for edge in edges {
                    backwards[node(edge.from)] |= plane & backwards[node(edge.to)];
                }
            }
        }
        forwards[..start].fill(none);
        forwards[start] = !none;
        let mut narrowed = none;
        for layer in self.layers.iter().rev() {
            for (edges, plane) in layer.by_value().zip(planes.at(layer.site)) {
                let (present, mut supported) = (*plane, none);
                for edge in edges {
                    let taken = forwards[node(edge.from)] & present;
                    forwards[node(edge.to)] |= taken;
                    supported |= taken & backwards[node(edge.to)];
                }
                narrowed |= present & !supported;
                *plane = supported;
            }
        }
        [!backwards[start], narrowed]
    }

    /// After [`narrow`](Self::narrow), the lanes in which some path avoids each digit.
    #[inline(always)]
    pub fn avoidable<S: Simd>(&self, reach: &Reach<S>, none: Lanes<S>) -> ByDigit<S> {
        let mut avoidable = [none; MOST_DIGITS];
        for (end, &used) in self.ends.iter().enumerate() {
            let reached = reach.forwards[end] & reach.backwards[end];
            for value in values(!used & DIGITS) {
                avoidable[value] |= reached;
            }
        }
        avoidable
    }
}

impl Layer {
    #[inline(always)]
    fn by_value(&self) -> impl Iterator<Item = &[Edge]> {
        let mut start = 0;
        self.value_ends.iter().map(move |&end| {
            let edges = &self.edges[start..end.into()];
            start = end.into();
            edges
        })
    }
}
