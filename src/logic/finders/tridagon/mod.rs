//! Tridagons: twelve cells that three digits cannot fill.
//!
//! One of their other candidates, the *guardians*, must be true. So whatever each guardian rules out
//! goes, be that at sight or at the end of a short chain. `patterns` finds the cells, and `chains`
//! follows the guardians.

mod chains;
mod patterns;

use super::finds::Finds;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Item};
use crate::logic::step::{Reason, Step, Technique, Tridagon};

/// Offers each tridagon that rules something out.
pub(super) fn search(
    open: &OpenCandidates,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if finds.most_premises() < Tridagon::CELLS {
        return Ok(());
    }
    budget.within(limits::TRIDAGON, |budget| {
        let found = patterns::all(open, budget)?;
        for tridagon in &found {
            let eliminations = match tridagon.guarded_cell() {
                Some(cell) => {
                    let digits = open.digits(cell) & tridagon.digits;
                    digits.into_iter().map(|digit| Candidate { cell, digit }).collect()
                }
                None => seen_by_all(open, &tridagon.guardians),
            };
            if !eliminations.is_empty() {
                finds.offer(step(Technique::Tridagon, tridagon.clone(), eliminations));
            }
        }
        if finds.allows(Technique::TridagonChains) && !finds.has_one() {
            for tridagon in &found {
                chains::offer(open, tridagon, finds, budget)?;
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// The open candidates that share a cell or a house with each of the `guardians`.
fn seen_by_all(open: &OpenCandidates, guardians: &[Candidate]) -> Vec<Candidate> {
    let (incidence, model) = (&open.incidence, &open.incidence.model);
    let clashes = |one: Candidate, other: Candidate| {
        one != other && model.items_of(one).any(|item| model.items_of(other).any(|it| it == item))
    };
    let items = model.items_of(guardians[0]).map(|item| incidence.item_index(item));
    let rivals = items.flat_map(|item| open.candidates(item)).map(|it| incidence.candidate(it));
    let is_seen = |&rival: &Candidate| guardians.iter().all(|&it| clashes(rival, it));
    let mut seen = Vec::from_iter(rivals.filter(is_seen));
    seen.sort_unstable();
    seen.dedup();
    seen
}

fn step(technique: Technique, tridagon: Tridagon, eliminations: Vec<Candidate>) -> Step {
    let premises = tridagon.cells().map(Item::Cell).chain(tridagon.links()).collect();
    Step { eliminations, ..Step::new(technique, premises, Reason::Tridagon(Box::new(tridagon))) }
}
