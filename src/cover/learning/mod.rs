//! Conflict-driven clause learning on an exact-cover matrix.
//!
//! Each option is a variable. The search decides on an option and propagates. From a conflict it
//! learns a clause, and jumps back to where that clause first forces something. It restarts often
//! and keeps what it learnt, so an early wrong choice cannot trap it, as it does plain backtracking.

mod analysis;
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

use self::analysis::Analysis;
use self::choice::Chooser;
use self::clauses::{Clauses, PERMANENT};
use self::lists::Lists;
use self::literal::Literal;
use self::path::Path;
use self::restarts::Restarts;
use self::trail::{Reason, Trail};
use super::{Matrix, OptionId, Visitor};
use crate::search::{Budget, Stop};

/// This many solutions are each ruled out by a clause, which leaves the search free to restart.
/// Later ones are passed by along a [`Path`], which takes no more memory however many there are.
pub(crate) const MAX_REMEMBERED: usize = 16;

/// What the caller knows already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leads<'a> {
    /// Solutions that are not to be visited again.
    pub found: &'a [Vec<OptionId>],
    /// Options to try before their rivals.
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
    let lists = Lists::new(matrix);
    let mut search = Search::new(matrix, &lists);
    let mut flow = search.follow(leads);
    while flow.is_continue() {
        flow = search.step(budget, visit)?;
    }
    Ok(())
}

/// Its methods break once there is nothing more to search.
struct Search<'a> {
    trail: Trail<'a>,
    clauses: Clauses,
    analysis: Analysis,
    chooser: Chooser,
    restarts: Restarts,
    path: Path,
    remembered: usize,
}

impl<'a> Search<'a> {
    fn new(matrix: &'a Matrix, lists: &'a Lists) -> Self {
        Self {
            trail: Trail::new(matrix, lists),
            clauses: Clauses::new(matrix.option_count()),
            analysis: Analysis::new(matrix.option_count()),
            chooser: Chooser::new(matrix),
            restarts: Restarts::new(),
            path: Path::default(),
            remembered: 0,
        }
    }

    fn follow(&mut self, Leads { found, likely }: Leads) -> ControlFlow<()> {
        let matrix = self.trail.matrix;
        for &option in likely {
            for entry in matrix.entries(option).iter().filter(|entry| matrix.is_primary(entry.item))
            {
                self.trail.last_cover[entry.item.index()] = Some(option);
            }
        }
        self.remembered = found.len();
        for solution in found {
            let mut clause: Vec<_> = solution.iter().copied().map(Literal::removed).collect();
            clause.retain(|&literal| !self.trail.holds(!literal));
            match clause[..] {
                [] => return Break(()),
                _ if clause.iter().any(|&literal| self.trail.holds(literal)) => {}
                [only] => self.trail.assign(only, Reason::None),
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

    fn learn(&mut self, conflict: Reason) {
        self.analysis.analyse(conflict, &self.trail, &mut self.clauses);
        self.chooser.note_conflict(&self.analysis.involved, &self.trail);
        self.restarts.note_conflict();
        self.clauses.enforce(&self.analysis.clause, self.analysis.glue, &mut self.trail);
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
