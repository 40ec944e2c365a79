//! The learnt clauses: their store, their propagation by two watched literals, and their deletion.

use std::cmp::Reverse;
use std::mem;
use std::ops::Range;

use super::antecedent::{Antecedent, ClauseId};
use super::literal::Literal;
use super::trail::Trail;
use crate::base::sort::ColdSort;

/// A clause of this LBD is never deleted.
pub(super) const PERMANENT: u32 = 0;

/// A clause of at most this LBD is kept before any other, whether it is used or not.
const GOOD_LBD: u32 = 2;

/// How many clauses are learnt between two deletions: at first, more each time, and at most.
/// Each deletion halves the store, so it stays within about twice the room.
const FIRST_ROOM: usize = 1_000;
const MORE_ROOM: usize = 100;
const MAX_ROOM: usize = 30_000;
/// The room for their literals is limited too, since a large problem has long clauses.
const LITERAL_ROOM: usize = 1 << 22;

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// The number of levels among the literals of the clause when it was learnt. Fewer is better.
    lbd: u32,
    /// Whether it has led to a conflict since the last deletion.
    is_used: bool,
}

impl Clause {
    #[inline]
    fn places(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another of its literals. While that holds, the clause need not be read.
    blocker: Literal,
}

/// Each clause says that one of its literals holds. Its first two are the watched ones.
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
    /// How much of the trail the clauses have seen.
    seen: usize,
    /// What the last deletion left, and how many more clauses fit before the next.
    kept_clauses: usize,
    kept_literals: usize,
    room: usize,
    /// The solutions since the last deletion.
    solutions: usize,
}

impl Clauses {
    pub fn new(option_count: usize) -> Self {
        Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); 2 * option_count],
            seen: 0,
            kept_clauses: 0,
            kept_literals: 0,
            room: FIRST_ROOM,
            solutions: 0,
        }
    }

    /// Whether it is time for [`thin_out`](Self::thin_out).
    #[inline]
    pub fn is_full(&self) -> bool {
        self.clauses.len() > self.kept_clauses + self.room
            || self.literals.len() > self.kept_literals + LITERAL_ROOM
            || self.solutions > self.watches.len()
    }

    /// Where solutions are dense, clauses cost more than they save. So enough solutions to pay for
    /// a deletion bring one on, and the room does not grow.
    #[inline]
    pub fn note_solution(&mut self) {
        self.solutions += 1;
    }

    #[inline]
    pub fn literals(&self, id: ClauseId) -> &[Literal] {
        &self.literals[self.clauses[id.0 as usize].places()]
    }

    #[inline]
    pub fn note_use(&mut self, id: ClauseId) {
        self.clauses[id.0 as usize].is_used = true;
    }

    /// Stores a clause of two or more literals.
    pub fn add(&mut self, literals: &[Literal], lbd: u32) -> ClauseId {
        let id = ClauseId(self.clauses.len() as u32);
        let (start, len) = (self.literals.len() as u32, literals.len() as u32);
        self.clauses.push(Clause { start, len, lbd, is_used: false });
        self.literals.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause: id, blocker });
        }
        id
    }

    /// Assigns all that the items and the clauses force. The error is what was violated.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Antecedent> {
        trail.cover_urgent_items()?;
        if self.clauses.is_empty() {
            self.seen = trail.literals.len();
        }
        while let Some(&literal) = trail.literals.get(self.seen) {
            self.seen += 1;
            if !self.watches[(!literal).index()].is_empty() {
                self.visit_watches(!literal, trail)?;
                trail.cover_urgent_items()?;
            }
        }
        Ok(())
    }

    /// Stores a violated clause, goes back to where it forces its first literal, and assigns that.
    /// The literals are sorted by level, latest first, and the first is alone in its level.
    pub fn enforce(&mut self, literals: &[Literal], lbd: u32, trail: &mut Trail) {
        let (level, antecedent) = match literals.get(1) {
            Some(second) => {
                (trail.origin(second.option()).level, Antecedent::Clause(self.add(literals, lbd)))
            }
            None => (0, Antecedent::None),
        };
        self.undo(level as usize, trail);
        trail.assign(literals[0], antecedent);
    }

    /// Undoes the levels of `trail` above `level`.
    #[inline]
    pub fn undo(&mut self, level: usize, trail: &mut Trail) {
        trail.undo(level);
        self.seen = self.seen.min(trail.literals.len());
    }

    fn visit_watches(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Antecedent> {
        let mut watches = mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.holds(watch.blocker) || result.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.clauses[watch.clause.0 as usize].places()];
            let other = if literals[0] == falsified { literals[1] } else { literals[0] };
            watch.blocker = other;
            if trail.holds(other) {
                return true;
            }
            if let Some(at) = (2..literals.len()).find(|&at| !trail.holds(!literals[at])) {
                (literals[0], literals[1], literals[at]) = (other, literals[at], falsified);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if trail.holds(!other) {
                result = Err(Antecedent::Clause(watch.clause));
            } else {
                trail.assign(other, Antecedent::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        result
    }

    /// Deletes the less useful half. `trail` must be at level 0 with nothing left to propagate.
    pub fn thin_out(&mut self, trail: &Trail) {
        let mut clauses = mem::take(&mut self.clauses);
        let literals = mem::take(&mut self.literals);
        for clause in &clauses {
            for watched in &literals[clause.places()][..2] {
                self.watches[watched.index()].clear();
            }
        }
        let permanent = clauses.iter().filter(|clause| clause.lbd == PERMANENT).count();
        clauses.cold_sort_by_key(|clause| {
            (clause.lbd > GOOD_LBD && !clause.is_used, clause.lbd, Reverse(clause.start))
        });
        clauses.truncate(permanent.midpoint(clauses.len()));
        let mut open = Vec::new();
        for clause in clauses {
            let literals = &literals[clause.places()];
            if !literals.iter().any(|&literal| trail.holds(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|literal| trail.is_open(literal.option())));
                self.add(&open, clause.lbd);
            }
        }
        (self.kept_clauses, self.kept_literals) = (self.clauses.len(), self.literals.len());
        if mem::take(&mut self.solutions) <= self.watches.len() {
            self.room = MAX_ROOM.min(self.room + MORE_ROOM);
        }
    }
}
