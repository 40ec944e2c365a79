//! Gives `learning` turns beside a backtracking search that is finding few solutions.
//!
//! Backtracking can be trapped for ever under one early mistake, where `learning` answers at once.
//! Elsewhere it is far the faster. The shape of a problem does not tell which, so they race. Turns
//! are measured in nodes, so that the winner is the same on every run.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::walk::Walk;
use super::{Matrix, OptionId, Visitor, learning};
use crate::base::budget::{Budget, Effort, Stop};

/// A side that has found this many solutions since the last turn began is doing well.
const PLENTY: u128 = 64;
/// The walk's nodes before the first turn. Each later turn comes after `GROWTH` times as many.
const FIRST_TURN: u64 = 1 << 14;
const GROWTH: u64 = 4;
/// A walk looks trapped if it has passed less of its tree than this since the last turn.
const HEADWAY: f64 = 1e-3;
/// The walk's nodes for each one of a turn. A conflict costs as much as some fifty nodes of the
/// walk, but a further solution costs little.
const ODDS: u64 = 512;
const ODDS_IF_TRAPPED: u64 = 32;
const ODDS_IF_FRUITFUL: u64 = 4;
/// Visited solutions are kept, so that the other side does not repeat them. The side that passes
/// this many bytes of them goes on alone, and so does a walk that has found this many.
const MAX_BYTES: usize = 64 << 20;
const MAX_ARRIVALS: u128 = 1 << 13;

/// The state of the race, which the walk consults whenever it pauses or arrives.
pub(super) struct Race<'a> {
    matrix: &'a Matrix,
    next_turn: u64,
    /// The walk's fraction and solutions when the last turn was due.
    last_seen: (f64, u128),
    /// The solutions that `learning` found in its last turn, and the most of any turn.
    found: u128,
    pub most_found: u128,
    /// The solutions that either side has visited during the race, each sorted.
    visited: HashSet<Box<[OptionId]>>,
    bytes: usize,
    pub has_run: bool,
}

impl<'a> Race<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        Self {
            matrix,
            // Either side needs up to a node for each item just to reach a solution.
            next_turn: FIRST_TURN + matrix.primary_count() as u64,
            last_seen: (0.0, 0),
            found: 0,
            most_found: 0,
            visited: HashSet::new(),
            bytes: 0,
            has_run: false,
        }
    }

    /// Takes a turn if one is due, and breaks if `most_found` is then the count up to `limit`.
    pub fn count(
        &mut self,
        walk: &dyn Walk,
        limit: Option<u128>,
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>, Stop> {
        self.take_turn(walk, budget, |race, _| {
            if limit.is_none_or(|limit| race.found < limit) { Continue(()) } else { Break(()) }
        })
    }

    /// Takes a turn if one is due, and breaks if that ends the search.
    pub fn visit(
        &mut self,
        walk: &dyn Walk,
        budget: &mut Budget,
        visit: &mut Visitor,
    ) -> Result<ControlFlow<()>, Stop> {
        let mut is_full = false;
        let flow = self.take_turn(walk, budget, |race, solution| {
            if race.keep(solution) {
                visit(solution)?;
                is_full = race.bytes > MAX_BYTES;
            }
            if is_full { Break(()) } else { Continue(()) }
        })?;
        if is_full {
            learning::search(self.matrix, budget, &mut |solution| {
                if self.visited.contains(&sorted(solution)) {
                    Continue(())
                } else {
                    visit(solution)
                }
            })?;
        }
        Ok(flow)
    }

    /// Whether the solution at which `walk` has arrived is yet to be visited.
    #[inline]
    pub fn admits(&mut self, walk: &dyn Walk) -> bool {
        if walk.found() < MAX_ARRIVALS && self.bytes <= MAX_BYTES {
            return self.keep(walk.path());
        }
        self.next_turn = u64::MAX;
        self.most_found == 0 || !self.visited.contains(&sorted(walk.path()))
    }

    /// Notes that `solution` is visited, and returns whether it is new.
    fn keep(&mut self, solution: &[OptionId]) -> bool {
        let is_new = self.visited.insert(sorted(solution));
        self.bytes +=
            usize::from(is_new) * (size_of_val(solution) + 2 * size_of::<Box<[OptionId]>>());
        is_new
    }

    /// Searches afresh if a turn is due, and breaks if that search ends within the turn.
    fn take_turn(
        &mut self,
        walk: &dyn Walk,
        budget: &mut Budget,
        mut take: impl FnMut(&mut Self, &[OptionId]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let (matrix, nodes) = (self.matrix, walk.nodes());
        if nodes < self.next_turn {
            return Ok(Continue(()));
        }
        self.next_turn = nodes.saturating_mul(GROWTH);
        let (fraction, found) =
            std::mem::replace(&mut self.last_seen, (walk.fraction(), walk.found()));
        if walk.found() - found >= PLENTY {
            return Ok(Continue(()));
        }
        let odds = match (walk.fraction() - fraction < HEADWAY, self.found >= PLENTY) {
            (false, _) => ODDS,
            (true, false) => ODDS_IF_TRAPPED,
            (true, true) => ODDS_IF_FRUITFUL,
        };
        (self.found, self.has_run) = (0, true);
        let turn = Effort::nodes(nodes / odds + matrix.primary_count() as u64);
        let ended = budget.within(turn, |budget| {
            learning::search(matrix, budget, &mut |solution| {
                self.found += 1;
                self.most_found = self.most_found.max(self.found);
                take(self, solution)
            })
        })?;
        Ok(if ended.is_some() { Break(()) } else { Continue(()) })
    }
}

fn sorted(options: &[OptionId]) -> Box<[OptionId]> {
    let mut options = Box::<[_]>::from(options);
    options.sort_unstable();
    options
}
