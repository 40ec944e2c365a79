//! Conflict-driven clause learning (CDCL) on an exact-cover matrix.
//!
//! This is a SAT solver in which each option is a variable, and a [`literal`] says that an option
//! is chosen or that it is removed. An item needs no clauses: it is a native exactly-one or
//! at-most-one constraint. [`Cdcl::step`] is the main loop, and it has five parts.
//!
//! - **Propagation.** The [`trail`] holds the true literals in order, each with its decision level
//!   and its [`antecedent`], and propagates the items. The learnt [`clauses`] propagate by two
//!   watched literals.
//! - **Learning.** After a conflict, [`analysis`] resolves back to the first unique implication
//!   point (first UIP): the latest literal of the last level that leads to the conflict alone. The
//!   search keeps the resulting clause, and jumps back to where that clause forces something.
//! - **Deciding.** [`choice`] picks an item by its VSIDS activity, a decaying count of the
//!   conflicts that it took part in. It picks an option of that item by [`beliefs`], which are odds
//!   from belief propagation with damping. Phase saving favours the option that was there before.
//! - **Restarting and forgetting.** [`restarts`] follow Luby's sequence, so an early wrong choice
//!   cannot trap the search, as it does plain backtracking. Now and then half of the clauses are
//!   deleted. Those that stay were used lately, or have a low literal block distance (LBD), which
//!   is the number of decision levels among their literals.
//! - **Listing solutions.** Each of the first few is ruled out by a blocking clause. Later ones are
//!   passed by along a guiding [`path`] of assumptions.

mod analysis;
mod antecedent;
mod beliefs;
mod choice;
mod clauses;
mod lists;
mod literal;
mod path;
mod restarts;
#[cfg(test)]
mod tests;
mod trail;

use std::ops::ControlFlow::{self, Break, Continue};

use self::analysis::ConflictAnalysis;
use self::antecedent::Antecedent;
use self::choice::Chooser;
use self::clauses::{Clauses, PERMANENT};
use self::lists::Lists;
use self::literal::Literal;
use self::path::GuidingPath;
use self::restarts::Restarts;
use self::trail::Trail;
use super::{Matrix, OptionId, Visitor};
use crate::base::budget::{Budget, Stop};

/// This many solutions are each ruled out by a clause, which leaves the search free to restart.
/// Later ones are passed by along a [`GuidingPath`], which takes no more memory however many there
/// are.
pub(crate) const MAX_REMEMBERED: usize = 16;

/// What the caller knows already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leads<'a> {
    /// Solutions that are not to be visited again.
    pub found: &'a [Vec<OptionId>],
    /// Options to try before the other options of their items.
    pub likely: &'a [OptionId],
}

/// Hands each solution of `matrix` to `visit`, until that breaks.
pub(crate) fn search(
    matrix: &Matrix,
    budget: &mut Budget,
    visit: &mut Visitor,
) -> Result<(), Stop> {
    search_from(Leads::default(), matrix, budget, visit)
}

/// Like [`search`], but it takes over from one that has already been made.
pub(crate) fn search_from(
    leads: Leads,
    matrix: &Matrix,
    budget: &mut Budget,
    visit: &mut Visitor,
) -> Result<(), Stop> {
    let lists = Lists::new(matrix, budget)?;
    let mut search = Cdcl::new(matrix, &lists);
    let mut flow = search.take_leads(leads);
    while flow.is_continue() {
        flow = search.step(budget, visit)?;
    }
    Ok(())
}

/// Conflict-driven clause learning. A method breaks once there is nothing more to search.
struct Cdcl<'a> {
    trail: Trail<'a>,
    clauses: Clauses,
    analysis: ConflictAnalysis,
    chooser: Chooser,
    restarts: Restarts,
    path: GuidingPath,
    remembered: usize,
}

impl<'a> Cdcl<'a> {
    fn new(matrix: &'a Matrix, lists: &'a Lists) -> Self {
        Self {
            trail: Trail::new(matrix, lists),
            clauses: Clauses::new(matrix.option_count()),
            analysis: ConflictAnalysis::new(matrix.option_count()),
            chooser: Chooser::new(matrix),
            restarts: Restarts::new(),
            path: GuidingPath::default(),
            remembered: 0,
        }
    }

    fn take_leads(&mut self, Leads { found, likely }: Leads) -> ControlFlow<()> {
        let matrix = self.trail.matrix;
        for &option in likely {
            for entry in matrix.entries(option).iter().filter(|entry| matrix.is_primary(entry.item))
            {
                self.trail.saved_phases[entry.item.index()] = Some(option);
            }
        }
        self.remembered = found.len();
        for solution in found {
            let mut clause: Vec<_> = solution.iter().copied().map(Literal::removed).collect();
            clause.retain(|&literal| !self.trail.holds(!literal));
            match clause[..] {
                [] => return Break(()),
                _ if clause.iter().any(|&literal| self.trail.holds(literal)) => {}
                [only] => self.trail.assign(only, Antecedent::None),
                _ => _ = self.clauses.add(&clause, PERMANENT),
            }
        }
        Continue(())
    }

    /// Propagates, then does the most pressing thing.
    fn step(&mut self, budget: &mut Budget, visit: &mut Visitor) -> Result<ControlFlow<()>, Stop> {
        if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
            if self.trail.level() == 0 {
                return Ok(Break(()));
            }
            budget.spend_node()?;
            self.learn(conflict);
        } else if self.clauses.is_full() {
            self.undo(0);
            self.clauses.thin_out(&self.trail);
        } else if let Some(assumed) = self.path.assumption(self.trail.level()) {
            if self.trail.holds(!assumed) {
                return Ok(self.leave(self.trail.level() + 1));
            }
            budget.spend_node()?;
            self.trail.decide(assumed);
        } else if self.restarts.is_due() {
            self.undo(self.path.len());
            self.restarts.start_next_run();
            self.chooser.note_restart(&self.trail, budget)?;
        } else if let Some(option) = self.chooser.choose(&self.trail) {
            budget.spend_node()?;
            self.trail.decide(Literal::chosen(option));
        } else if visit(&self.trail.chosen).is_break() {
            return Ok(Break(()));
        } else {
            return Ok(self.pass_solution());
        }
        Ok(Continue(()))
    }

    fn learn(&mut self, conflict: Antecedent) {
        self.analysis.analyse(conflict, &self.trail, &mut self.clauses);
        self.chooser.note_conflict(&self.analysis.involved, &self.trail);
        self.restarts.note_conflict();
        self.clauses.enforce(&self.analysis.clause, self.analysis.lbd, &mut self.trail);
    }

    /// Makes sure that the solution on the trail never comes again.
    fn pass_solution(&mut self) -> ControlFlow<()> {
        self.restarts.note_solution();
        self.clauses.note_solution();
        if self.remembered < MAX_REMEMBERED && self.trail.level() > 0 {
            self.remembered += 1;
            let decisions = self.trail.decisions_above(0).rev();
            let clause: Vec<_> = decisions.map(|decision| !decision).collect();
            self.clauses.enforce(&clause, PERMANENT, &mut self.trail);
            return Continue(());
        }
        self.path.extend(self.trail.decisions_above(self.path.len()));
        self.leave(self.path.len())
    }

    fn leave(&mut self, depth: usize) -> ControlFlow<()> {
        let Some(level) = self.path.leave(depth) else { return Break(()) };
        self.undo(level);
        Continue(())
    }

    fn undo(&mut self, level: usize) {
        self.clauses.undo(level, &mut self.trail);
    }
}
