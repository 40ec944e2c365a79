//! Tries every way to add no clue, then one, then two, for as long as that can be afforded.

use super::base::Base;
use super::sieve::{STEPS_PER_TRIAL, Sieve};
use crate::base::budget::Stop;
use crate::grid::{Cell, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::setter::givens::clue_count;
use crate::setter::question::are_unique;
use crate::setter::symmetry::Orbit;
use crate::solve::{BATCH, Price, Run};

/// Replaces `best` if it finds better. Returns a number of clues that `base` cannot get below.
pub(super) fn search(run: &mut Run, base: &Base, best: &mut Grid) -> Result<usize, Stop> {
    let mut sieve =
        (!base.puzzle.rules().is_empty()).then(|| Sieve::new(run, &base.puzzle)).transpose()?;
    let (candidates, price) = match &sieve {
        Some(sieve) => (sieve.candidates(run)?, STEPS_PER_TRIAL),
        None => (base.puzzle.candidates(), Price::of(&base.puzzle).start),
    };
    let clues = base.least_clues()..clue_count(best);
    for (added, ways) in ways_to_add(base, &candidates, clues.len()).into_iter().enumerate() {
        if ways.saturating_mul(price) > run.budget.left().in_steps() / 2 {
            return Ok(clues.start + added);
        }
        let mut trials = Trials {
            run,
            draft: &base.puzzle,
            sieve: &mut sieve,
            givens: base.puzzle.givens().clone(),
            waiting: Vec::new(),
            unique: None,
            is_thorough: true,
        };
        trials.fill(&candidates, &base.forced, &base.free, added)?;
        trials.ask()?;
        if let Some(unique) = trials.unique {
            *best = unique;
            return Ok(clues.start + added);
        }
        if !trials.is_thorough {
            return Ok(clues.start + added);
        }
    }
    Ok(clues.end)
}

/// For each number of free cells below `limit`, how many ways there are to fill that many.
fn ways_to_add(base: &Base, candidates: &Marks, limit: usize) -> Vec<u64> {
    let fillings = |cells: &[Cell]| {
        cells.iter().map(|&cell| candidates[cell].len() as u64).fold(1, u64::saturating_mul)
    };
    let mut ways: Vec<_> =
        (0..limit).map(|added| if added == 0 { fillings(&base.forced) } else { 0 }).collect();
    for orbit in &base.free {
        for added in (orbit.len()..limit).rev() {
            let with_orbit = ways[added - orbit.len()].saturating_mul(fillings(orbit));
            ways[added] = ways[added].saturating_add(with_orbit);
        }
    }
    ways
}

struct Trials<'a, 'draft> {
    run: &'a mut Run,
    draft: &'a Puzzle,
    /// Only a variant has a sieve, which answers each trial at once.
    sieve: &'a mut Option<Sieve<'draft>>,
    givens: Grid,
    /// Puzzles that are gathered for one batch.
    waiting: Vec<Puzzle>,
    unique: Option<Grid>,
    /// Whether every question has had its answer.
    is_thorough: bool,
}

impl Trials<'_, '_> {
    /// Fills `cells`, and then `more` cells in whole `orbits`, with `candidates` in every way.
    fn fill(
        &mut self,
        candidates: &Marks,
        cells: &[Cell],
        orbits: &[Orbit],
        more: usize,
    ) -> Result<(), Stop> {
        if self.unique.is_some() {
            return Ok(());
        }
        if let Some((&cell, rest)) = cells.split_first() {
            for digit in candidates[cell] {
                self.givens.set(cell, Some(digit));
                self.fill(candidates, rest, orbits, more)?;
            }
            self.givens.set(cell, None);
        } else if more > 0 {
            let narrowed = match self.sieve {
                Some(sieve) => sieve.narrowed(self.run, &self.givens, candidates)?,
                None => Some(candidates.clone()),
            };
            let Some(narrowed) = narrowed else { return Ok(()) };
            for (at, orbit) in orbits.iter().enumerate().filter(|(_, orbit)| orbit.len() <= more) {
                self.fill(&narrowed, orbit, &orbits[at + 1..], more - orbit.len())?;
            }
        } else if let Some(sieve) = self.sieve {
            let answer = sieve.is_unique(self.run, &self.givens)?;
            self.is_thorough &= answer.is_some();
            self.unique = (answer == Some(true)).then(|| self.givens.clone());
        } else {
            self.waiting.push(self.draft.with_givens(self.givens.clone()));
            if self.waiting.len() == BATCH {
                self.ask()?;
            }
        }
        Ok(())
    }

    fn ask(&mut self) -> Result<(), Stop> {
        let answers = are_unique(self.run, &self.waiting)?;
        self.is_thorough &= !answers.contains(&None);
        if let Some(first) = answers.iter().position(|&answer| answer == Some(true)) {
            self.unique = Some(self.waiting[first].givens().clone());
        }
        self.waiting.clear();
        Ok(())
    }
}
