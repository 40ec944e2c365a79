//! Gurth's symmetry: a puzzle with one solution shares each of its symmetries with that solution.
//!
//! So a candidate is true only along with its image, and it goes if the two clash. The symmetries are
//! those of what the puzzle itself allows, which no step and no player changes.

mod automorphisms;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::rc::Rc;

use super::Position;
use super::finds::Finds;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::logic::step::{Automorphism, Reason, Step, Technique};

/// The symmetries of one puzzle. They are sought when they are first needed, and copies share them.
#[derive(Clone, Default)]
pub(super) struct Symmetries(Rc<OnceCell<Vec<Automorphism>>>);

impl Symmetries {
    /// Offers a step for each symmetry that rules something out, and first the one that rules out most.
    pub fn search(
        &self,
        open: &OpenCandidates,
        position: &Position,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (incidence, mut steps) = (&open.incidence, Vec::new());
        for symmetry in self.of(position, budget)? {
            budget.spend(Effort::steps(incidence.candidate_count() as u64))?;
            let clashes = |&own: &Candidate| {
                let image = symmetry.image(own);
                match own.cell == image.cell {
                    true => own.digit != image.digit,
                    false => own.digit == image.digit && incidence.sees(own.cell, image.cell),
                }
            };
            let eliminations =
                Vec::from_iter(open.all().map(|it| incidence.candidate(it)).filter(clashes));
            if !eliminations.is_empty() {
                let reason = Reason::Symmetry(Box::new(symmetry.clone()));
                let step = Step::new(Technique::Symmetry, Vec::new(), reason);
                steps.push(Step { eliminations, ..step });
            }
        }
        steps.cold_sort_by_key(|step| Reverse(step.eliminations.len()));
        let _ = steps.into_iter().try_for_each(|step| finds.visit(step));
        Ok(())
    }

    fn of(&self, position: &Position, budget: &mut Budget) -> Result<&[Automorphism], Stop> {
        if let Some(known) = self.0.get() {
            return Ok(known);
        }
        let found = automorphisms::all(position.model(), position.allowed(), budget)?;
        Ok(self.0.get_or_init(|| found))
    }
}
