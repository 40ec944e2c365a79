//! The smallest sets of givens whose loss makes a draft solvable.
//!
//! Each conflict must lose a given, so the search branches on the givens of one that is still whole.

use std::collections::BTreeSet;

use crate::grid::{Candidate, Cell, Grid, Puzzle};
use crate::search::Stop;
use crate::setter::allowance::{Allowance, Cost, SECOND};
use crate::setter::conflict::Conflict;
use crate::setter::without;
use crate::solve::Run;

/// Solutions are counted up to this many, to put the more nearly unique drafts first.
const COUNTED: u64 = 200;

/// What each smallest removal leaves, most promising first, and whether the list is proved whole.
pub(super) fn fewest(run: &mut Run, draft: &Grid) -> Result<(Vec<Grid>, bool), Stop> {
    let (conflicts, first) = first_removal(run, draft)?;
    if first.is_empty() {
        return Ok((vec![draft.clone()], true));
    }
    let mut search = Search {
        allowance: Allowance::new(run, draft.shape(), 2 * SECOND),
        draft,
        conflicts,
        fates: vec![Fate::Open; draft.shape().cell_count()],
        limit: first.len(),
        rests: Vec::new(),
        is_thorough: true,
    };
    search.extend(0)?;
    let Search { mut rests, is_thorough, .. } = search;
    if rests.is_empty() {
        rests.push(without(draft, first));
    }

    let allowance = &mut Allowance::new(run, draft.shape(), SECOND);
    let mut counted = Vec::new();
    for rest in rests {
        let mut count = 0;
        let is_counted = allowance.ask(|run| run.count(&rest, COUNTED, &mut count))?.is_some();
        counted.push((if is_counted { count } else { COUNTED }, rest.givens().clone()));
    }
    counted.sort_by_key(|&(count, _)| count);
    Ok((counted.into_iter().map(|(_, rest)| rest).collect(), is_thorough))
}

/// Takes out whole conflicts until there is a solution, then puts back every given that it can.
/// Returns those conflicts, and the cells that stay out.
fn first_removal(run: &mut Run, draft: &Grid) -> Result<(Vec<Vec<Cell>>, Vec<Cell>), Stop> {
    let (mut rest, mut conflicts) = (Puzzle::from(draft.clone()), Vec::new());
    let mut solution = loop {
        run.budget.poll()?;
        if rest.clash().is_none()
            && let Some(solution) = run.first(&rest)?
        {
            break solution;
        }
        let conflict = conflict(&mut Allowance::new(run, draft.shape(), SECOND), &rest)?;
        rest = without(rest.givens(), conflict.iter().copied());
        conflicts.push(conflict);
    };

    let allowance = &mut Allowance::new(run, draft.shape(), 2 * SECOND);
    let (mut kept, mut removed) = (rest.givens().clone(), Vec::new());
    for &cell in conflicts.iter().flatten() {
        kept.set(cell, draft[cell]);
        if solution[cell] != draft[cell] {
            match allowance.ask(|run| run.first(&kept.clone().into()))?.flatten() {
                Some(another) => solution = another,
                None => {
                    kept.set(cell, None);
                    removed.push(cell);
                }
            }
        }
    }
    Ok((conflicts, removed))
}

fn conflict(allowance: &mut Allowance, puzzle: &Puzzle) -> Result<Vec<Cell>, Stop> {
    Ok(Conflict::among(allowance, puzzle.givens())?
        .givens
        .into_iter()
        .map(Candidate::cell)
        .collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Removed,
    /// An earlier branch has tried its removal.
    Kept,
}

struct Search<'a> {
    allowance: Allowance<'a>,
    draft: &'a Grid,
    conflicts: Vec<Vec<Cell>>,
    fates: Vec<Fate>,
    /// The size of the smallest removal so far, and what each of that size leaves.
    limit: usize,
    rests: Vec<Puzzle>,
    is_thorough: bool,
}

impl Search<'_> {
    fn fate(&self, cell: Cell) -> Fate {
        self.fates[self.draft.shape().cell_index(cell)]
    }

    fn decide(&mut self, cell: Cell, fate: Fate) {
        self.fates[self.draft.shape().cell_index(cell)] = fate;
    }

    /// Tries every useful way to go on from the `removed` givens that are out already.
    fn extend(&mut self, removed: usize) -> Result<(), Stop> {
        self.allowance.poll()?;
        if self.allowance.is_spent() {
            self.is_thorough = false;
            return Ok(());
        }
        let whole = self.whole_conflicts();
        if removed + disjoint_count(&whole) > self.limit {
            return Ok(());
        }
        let Some(smallest) = whole.into_iter().next() else { return self.consult(removed) };
        for &cell in &smallest {
            self.decide(cell, Fate::Removed);
            self.extend(removed + 1)?;
            self.decide(cell, Fate::Kept);
        }
        smallest.into_iter().for_each(|cell| self.decide(cell, Fate::Open));
        Ok(())
    }

    /// The open cells of each conflict that has lost no given, shortest first.
    fn whole_conflicts(&mut self) -> Vec<Vec<Cell>> {
        self.allowance.spend(200 + 100 * self.conflicts.len() as Cost);
        let is_whole =
            |cells: &&Vec<Cell>| cells.iter().all(|&cell| self.fate(cell) != Fate::Removed);
        let open = |cells: &Vec<Cell>| {
            cells.iter().copied().filter(|&cell| self.fate(cell) == Fate::Open).collect()
        };
        let mut whole: Vec<Vec<_>> = self.conflicts.iter().filter(is_whole).map(open).collect();
        whole.sort_by_key(Vec::len);
        whole
    }

    /// No known conflict is left. Either this is an answer, or there is a new conflict to learn.
    fn consult(&mut self, removed: usize) -> Result<(), Stop> {
        let cells = self.draft.shape().cells();
        let rest = without(self.draft, cells.filter(|&cell| self.fate(cell) == Fate::Removed));
        match self.allowance.is_solvable(&rest)? {
            Some(true) => {
                if removed < self.limit {
                    self.limit = removed;
                    self.rests.clear();
                }
                self.rests.push(rest);
            }
            // Nothing more may go, so a conflict would not repay the questions that it takes.
            Some(false) if removed == self.limit => {}
            Some(false) => {
                self.conflicts.push(conflict(&mut self.allowance, &rest)?);
                self.extend(removed)?;
            }
            None => self.is_thorough = false,
        }
        Ok(())
    }
}

/// How many of `conflicts` can be picked with no cell in common. Each needs its own removal.
fn disjoint_count(conflicts: &[Vec<Cell>]) -> usize {
    let mut spoken_for = BTreeSet::new();
    let is_apart = |cells: &&Vec<Cell>| {
        let is_apart = !cells.iter().any(|cell| spoken_for.contains(cell));
        if is_apart {
            spoken_for.extend(cells.iter().copied());
        }
        is_apart
    };
    conflicts.iter().filter(is_apart).count()
}
