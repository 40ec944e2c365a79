//! Opens 256 nodes of a [`Subproblem`] at once.
//!
//! The nodes wait on a stack, as rows of bits. A batch is taken from the top and transposed, so
//! that one vector says of one column which nodes have blocked it. A few passes over the entries
//! then do for all lanes what Algorithm X does for one node, with no branch that depends on them.

use fearless_simd::prelude::*;

use super::counters::Counters;
use super::subproblem::Subproblem;
use crate::base::bits::lanes::{self, LANES, Lanes, WORDS};

/// The most words on the stack: 8 MiB.
const MOST_WORDS: usize = 1 << 20;

/// What the nodes of a batch were, other than dead ends.
pub struct Opened {
    pub solutions: u64,
    pub branches: u64,
}

pub struct Batch<'a, S: Simd> {
    simd: S,
    problem: &'a Subproblem,
    /// The nodes that are yet to be opened.
    stack: Vec<u64>,
    /// The node in each lane.
    nodes: Vec<u64>,
    /// For each column, the lanes in which it is blocked.
    blocked: Vec<Lanes<S>>,
    /// For each option, the lanes in which it is live.
    live: Vec<Lanes<S>>,
    /// For each primary item, the lanes that branch on it.
    chosen: Vec<Lanes<S>>,
    /// Each option that some lanes are to try, with those lanes.
    tried: Vec<(Lanes<S>, u32)>,
    /// Each option that some lanes of one word are to try.
    tries: Vec<Try>,
}

#[derive(Clone, Copy, Default)]
struct Try {
    lanes: u64,
    first_lane: u32,
    option: u32,
}

impl<'a, S: Simd> Batch<'a, S> {
    /// Starts with the root on the stack.
    #[inline(always)]
    pub fn new(simd: S, problem: &'a Subproblem) -> Self {
        let none = Lanes::splat(simd, 0);
        Self {
            simd,
            problem,
            stack: vec![0; problem.words],
            nodes: vec![0; LANES * problem.words],
            blocked: vec![none; 64 * problem.words + 1],
            live: vec![none; problem.options + 1],
            chosen: vec![none; problem.items + 1],
            tried: vec![(none, 0); problem.options],
            tries: vec![Try::default(); WORDS * problem.options],
        }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    /// Whether the stack is full, so that nodes may have been lost.
    #[inline(always)]
    pub fn has_overflowed(&self) -> bool {
        self.stack.len() > MOST_WORDS
    }

    /// Replaces the top nodes of the stack with their children.
    #[inline(always)]
    pub fn open(&mut self) -> Opened {
        // Most subproblems have short nodes, whose loops are worth unrolling.
        let filled = match self.problem.words {
            1 => self.take_nodes(1),
            2 => self.take_nodes(2),
            words => self.take_nodes(words),
        };
        self.find_live_options();
        let (solved, branching) = self.choose_items(filled);
        let tries = self.list_tries();
        match self.problem.words {
            1 => self.push_children(tries, 1),
            2 => self.push_children(tries, 2),
            words => self.push_children(tries, words),
        }
        Opened { solutions: lanes::count(solved), branches: lanes::count(branching) }
    }

    /// Fills as many lanes as the stack allows, and returns them.
    #[inline(always)]
    fn take_nodes(&mut self, words: usize) -> Lanes<S> {
        let count = LANES.min(self.stack.len() / words);
        let rest = self.stack.len() - count * words;
        let nodes = &mut self.nodes[..LANES * words];
        nodes[..count * words].copy_from_slice(&self.stack[rest..]);
        self.stack.truncate(rest);
        for (word, rows) in self.blocked.as_chunks_mut::<64>().0[..words].iter_mut().enumerate() {
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = Lanes::from_fn(self.simd, |at| nodes[(64 * at + lane) * words + word]);
            }
            lanes::transpose(self.simd, rows);
        }
        lanes::first(self.simd, count)
    }

    #[inline(always)]
    fn find_live_options(&mut self) {
        let blocked = &self.blocked[..];
        for (live, columns) in self.live.iter_mut().zip(self.problem.columns_of_options.iter()) {
            *live = !union(self.simd, blocked, columns);
        }
    }

    /// Gives each of the `filled` lanes the first uncovered item with the fewest live options.
    /// Returns the lanes that have no item left, and those whose item has an option.
    #[inline(always)]
    fn choose_items(&mut self, filled: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
        let none = Lanes::splat(self.simd, 0);
        let live = &self.live[..];
        let mut fewest = Counters::filled(!none);
        let mut solved = filled;
        let items = self.problem.options_of_items.iter().zip(&self.blocked);
        for (chosen, (options, &covered)) in self.chosen.iter_mut().zip(items) {
            let uncovered = filled & !covered;
            *chosen = none;
            if uncovered.simd_eq(none).all_true() {
                continue;
            }
            let mut sizes = Counters::filled(none);
            for quad in options {
                sizes.add(gather(live, quad));
            }
            // A lane takes its first uncovered item, however large that is.
            *chosen = fewest.lower_to(sizes, uncovered) | (solved & uncovered);
            solved &= covered;
        }
        // The last item that a lane took is its best.
        let branching = filled & !solved & fewest.nonzero();
        let mut undecided = branching;
        for chosen in self.chosen.iter_mut().rev() {
            *chosen &= undecided;
            undecided ^= *chosen;
        }
        (solved, branching)
    }

    /// Lists the live options of the chosen items, and says how long the list is.
    #[inline(always)]
    fn list_tries(&mut self) -> usize {
        let (chosen, tried) = (&self.chosen[..], &mut self.tried[..]);
        let mut options = 0;
        for (option, (&live, items)) in
            self.live.iter().zip(self.problem.items_of_options.iter()).enumerate()
        {
            let lanes = live & union(self.simd, chosen, items);
            tried[options] = (lanes, option as u32);
            options += usize::from(lanes.simd_eq(0).any_false());
        }
        let tries = &mut self.tries[..];
        let mut count = 0;
        for (lanes, option) in &tried[..options] {
            for (word, &lanes) in lanes.iter().enumerate() {
                tries[count] = Try { lanes, first_lane: 64 * word as u32, option: *option };
                count += usize::from(lanes != 0);
            }
        }
        count
    }

    /// Each round makes one child for each try that has a lane left. A loop over the lanes of one
    /// try would be short, and its end mispredicted.
    #[inline(always)]
    fn push_children(&mut self, mut count: usize, words: usize) {
        let (nodes, blocks) = (&self.nodes[..], &self.problem.blocks[..]);
        while count > 0 && !self.has_overflowed() {
            let start = self.stack.len();
            self.stack.resize(start + count * words, 0);
            let tries = &mut self.tries[..count];
            count = 0;
            for (at, child) in self.stack[start..].chunks_exact_mut(words).enumerate() {
                let Try { lanes, first_lane, option } = tries[at];
                let lane = (first_lane + lanes.trailing_zeros()) as usize;
                let node = &nodes[lane * words..][..words];
                let blocked = &blocks[option as usize * words..][..words];
                for word in 0..words {
                    child[word] = node[word] | blocked[word];
                }
                let lanes = lanes & (lanes - 1);
                tries[count] = Try { lanes, first_lane, option };
                count += usize::from(lanes != 0);
            }
        }
    }
}

/// The lanes that are in any of the `sets` that `quads` name.
#[inline(always)]
fn union<S: Simd>(simd: S, sets: &[Lanes<S>], quads: &[[u16; 4]]) -> Lanes<S> {
    let mut union = Lanes::splat(simd, 0);
    for quad in quads {
        let [a, b, c, d] = gather(sets, quad);
        union |= a | b | c | d;
    }
    union
}

#[inline(always)]
fn gather<S: Simd>(sets: &[Lanes<S>], &[a, b, c, d]: &[u16; 4]) -> [Lanes<S>; 4] {
    [sets[a as usize], sets[b as usize], sets[c as usize], sets[d as usize]]
}
