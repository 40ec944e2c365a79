//! The smallest sets of givens whose loss makes a draft solvable.
//!
//! Each conflict must lose a given, so the search branches on the givens of one that is still
//! whole.

use crate::base::budget::Stop;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Grid};
use crate::puzzle::Puzzle;
use crate::setter::conflict::Conflict;
use crate::setter::givens::without;
use crate::setter::question::{ask, is_spent, pay};
use crate::solve::Run;

/// Solutions are counted up to this many, to put the more nearly unique drafts first.
const COUNTED: u64 = 200;

pub(super) struct Removals {
    /// What each smallest removal leaves, most promising first. There is at least one.
    pub rests: Vec<Puzzle>,
    /// Whether it is proved that no other removal is as small.
    pub is_complete: bool,
}

/// The smallest removals. There are none if the rules of `draft` have no solution by themselves.
///
/// Even after a [`Stop`], `nearest` has the solution that went with the smallest removal so far.
pub(super) fn fewest(
    run: &mut Run,
    draft: &Puzzle,
    nearest: &mut Option<Grid>,
) -> Result<Option<Removals>, Stop> {
    let mut conflicts = Vec::new();
    let Some(first) = first_removal(run, draft, &mut conflicts, nearest)? else { return Ok(None) };
    if first.is_empty() {
        return Ok(Some(Removals { rests: vec![draft.clone()], is_complete: true }));
    }
    let mut search = RemovalSearch {
        draft,
        nearest,
        conflicts,
        fates: vec![Fate::Open; draft.shape().cell_count()],
        limit: first.len(),
        rests: Vec::new(),
        is_thorough: true,
    };
    let has_ended = run.within(limits::REMOVAL_SHRINKING, |run| search.extend(run, 0))?.is_some();
    let RemovalSearch { mut rests, is_thorough, .. } = search;
    if rests.is_empty() {
        rests.push(without(draft, first));
    }
    Ok(Some(Removals { rests: ranked(run, rests)?, is_complete: has_ended && is_thorough }))
}

/// `rests`, with those that have the fewest solutions first.
fn ranked(run: &mut Run, rests: Vec<Puzzle>) -> Result<Vec<Puzzle>, Stop> {
    let mut counted: Vec<_> = rests.into_iter().map(|rest| (COUNTED, rest)).collect();
    run.within(limits::REMOVAL_GUIDING, |run| {
        for (count, rest) in &mut counted {
            let mut found = 0;
            if ask(run, rest, |run| run.count(rest, COUNTED, &mut found))?.is_some() {
                *count = found;
            }
        }
        Ok(())
    })?;
    counted.cold_sort_by_key(|&(count, _)| count);
    Ok(counted.into_iter().map(|(_, rest)| rest).collect())
}

/// Takes out whole `conflicts` until there is a solution, then puts back every given that it can.
/// Returns the cells that stay out, unless even the empty grid has no solution.
fn first_removal(
    run: &mut Run,
    draft: &Puzzle,
    conflicts: &mut Vec<Vec<Cell>>,
    nearest: &mut Option<Grid>,
) -> Result<Option<Vec<Cell>>, Stop> {
    let mut rest = draft.clone();
    let solution = loop {
        run.budget.poll()?;
        if rest.clash().is_none()
            && let Some(solution) = run.first(&rest)?
        {
            break nearest.insert(solution);
        }
        let conflict = run.within(limits::REMOVAL_GUIDING, |run| conflict(run, &rest))?;
        let conflict =
            conflict.unwrap_or_else(|| rest.givens().filled().map(Candidate::cell).collect());
        if conflict.is_empty() {
            return Ok(None);
        }
        rest = without(&rest, conflict.iter().copied());
        conflicts.push(conflict);
    };

    let mut kept = rest.givens().clone();
    run.within(limits::REMOVAL_SHRINKING, |run| {
        for &cell in conflicts.iter().flatten() {
            let mut more = kept.clone();
            more.set(cell, draft.givens()[cell]);
            if solution[cell] != more[cell] {
                let found = ask(run, draft, |run| run.first(&draft.with_givens(more.clone())))?;
                let Some(another) = found.flatten() else { continue };
                *solution = another;
            }
            kept = more;
        }
        Ok(())
    })?;
    Ok(Some(conflicts.iter().flatten().copied().filter(|&cell| kept[cell].is_none()).collect()))
}

fn conflict(run: &mut Run, puzzle: &Puzzle) -> Result<Vec<Cell>, Stop> {
    Ok(Conflict::among_givens(run, puzzle)?.givens.into_iter().map(Candidate::cell).collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Removed,
    /// An earlier branch has tried its removal.
    Kept,
}

struct RemovalSearch<'a> {
    draft: &'a Puzzle,
    nearest: &'a mut Option<Grid>,
    conflicts: Vec<Vec<Cell>>,
    fates: Vec<Fate>,
    /// The size of the smallest removal so far, and what each of that size leaves.
    limit: usize,
    rests: Vec<Puzzle>,
    is_thorough: bool,
}

impl RemovalSearch<'_> {
    fn fate(&self, cell: Cell) -> Fate {
        self.fates[self.draft.shape().cell_index(cell)]
    }

    fn decide(&mut self, cell: Cell, fate: Fate) {
        self.fates[self.draft.shape().cell_index(cell)] = fate;
    }

    /// Tries every useful way to go on from the `removed` givens that are out already.
    fn extend(&mut self, run: &mut Run, removed: usize) -> Result<(), Stop> {
        run.budget.poll()?;
        if is_spent(&run.budget) {
            self.is_thorough = false;
            return Ok(());
        }
        pay(&mut run.budget, 200 + 100 * self.conflicts.len() as u64)?;
        let whole = self.whole_conflicts();
        if removed + disjoint_count(&whole) > self.limit {
            return Ok(());
        }
        let Some(smallest) = whole.into_iter().next() else { return self.consult(run, removed) };
        for &cell in &smallest {
            self.decide(cell, Fate::Removed);
            self.extend(run, removed + 1)?;
            self.decide(cell, Fate::Kept);
        }
        smallest.into_iter().for_each(|cell| self.decide(cell, Fate::Open));
        Ok(())
    }

    /// The open cells of each conflict that has lost no given, shortest first.
    fn whole_conflicts(&self) -> Vec<Vec<Cell>> {
        let is_whole =
            |cells: &&Vec<Cell>| cells.iter().all(|&cell| self.fate(cell) != Fate::Removed);
        let open = |cells: &Vec<Cell>| {
            cells.iter().copied().filter(|&cell| self.fate(cell) == Fate::Open).collect()
        };
        let mut whole: Vec<Vec<_>> = self.conflicts.iter().filter(is_whole).map(open).collect();
        whole.cold_sort_by_key(Vec::len);
        whole
    }

    /// No known conflict is left. Either this is an answer, or there is a new conflict to learn.
    fn consult(&mut self, run: &mut Run, removed: usize) -> Result<(), Stop> {
        let cells = self.draft.shape().cells();
        let rest = without(self.draft, cells.filter(|&cell| self.fate(cell) == Fate::Removed));
        match ask(run, &rest, |run| run.first(&rest))? {
            Some(Some(solution)) => {
                if removed < self.limit {
                    *self.nearest = Some(solution);
                    self.limit = removed;
                    self.rests.clear();
                }
                self.rests.push(rest);
            }
            // Nothing more may go, so a conflict would not repay the questions that it takes.
            Some(None) if removed == self.limit => {}
            Some(None) => {
                self.conflicts.push(conflict(run, &rest)?);
                self.extend(run, removed)?;
            }
            None => self.is_thorough = false,
        }
        Ok(())
    }
}

/// How many of `conflicts` can be picked with no cell in common. Each needs its own removal.
fn disjoint_count(conflicts: &[Vec<Cell>]) -> usize {
    let mut spoken_for = Vec::new();
    let is_apart = |cells: &&Vec<Cell>| {
        let is_apart = !cells.iter().any(|cell| spoken_for.contains(cell));
        if is_apart {
            spoken_for.extend_from_slice(cells);
        }
        is_apart
    };
    conflicts.iter().filter(is_apart).count()
}
