//! The search for regions that have a solution under the rules of a request.

use std::iter;

use rand::Rng;

use super::{Generator, regions, solution};
use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::setter::question::ask;
use crate::setter::symmetry::Symmetry;
use crate::solve::Run;

/// Above this size, a search seldom fills random regions.
const LARGEST_SEARCHED: usize = 12;

/// A symmetry is taken to be out of reach once so many layouts have been begun, or so many finished
/// ones have been searched in vain.
const LAYOUTS: usize = 100;
const SEARCHES: usize = 40;

impl Generator {
    /// A solution with new regions. They have as much of the symmetry as can be had.
    pub(super) fn solved_jigsaw(&self, run: &mut Run, rng: &mut impl Rng) -> Result<Puzzle, Stop> {
        let lesser = |symmetry: &Symmetry| match symmetry {
            Symmetry::None => None,
            Symmetry::Dihedral => Some(Symmetry::Rotate90),
            Symmetry::Rotate90 => Some(Symmetry::Rotate180),
            _ => Some(Symmetry::None),
        };
        let symmetries = Vec::from_iter(iter::successors(Some(self.symmetry), lesser));
        let mut effort = limits::GENERATE_LAYOUT;
        loop {
            if self.shape.digit_count() <= LARGEST_SEARCHED || !self.shape.has_boxes() {
                for &symmetry in &symmetries {
                    if let Some(solved) = self.regions_first(run, symmetry, effort, rng)? {
                        return Ok(solved);
                    }
                }
            }
            if self.shape.has_boxes()
                && let Some(solved) = self.solution_first(run, effort, rng)?
            {
                return Ok(solved);
            }
            effort = effort + effort;
        }
    }

    fn regions_first(
        &self,
        run: &mut Run,
        symmetry: Symmetry,
        effort: Effort,
        rng: &mut impl Rng,
    ) -> Result<Option<Puzzle>, Stop> {
        let mut searches = 0;
        for _ in 0..LAYOUTS {
            run.budget.poll()?;
            let Some(regions) = regions::random(self.shape, symmetry, &mut run.budget, rng)? else {
                continue;
            };
            let blank = self.blank_with(Some(regions)).expect("the rules were fitted");
            let solved = solve(run, &blank, effort, rng)?;
            searches += 1;
            if solved.is_some() || searches == SEARCHES {
                return Ok(solved);
            }
        }
        Ok(None)
    }

    fn solution_first(
        &self,
        run: &mut Run,
        effort: Effort,
        rng: &mut impl Rng,
    ) -> Result<Option<Puzzle>, Stop> {
        let with_boxes = self.blank_with(None).expect("the rules were fitted");
        let solution: Option<Grid> = if with_boxes.is_classic() {
            Some(solution::random(self.shape, rng))
        } else {
            // This one search gets as much effort as all the layouts together.
            let effort = Effort::steps(effort.in_steps().saturating_mul(SEARCHES as u64));
            solve(run, &with_boxes, effort, rng)?.map(|solved| solved.givens().clone())
        };
        let Some(solution) = solution else { return Ok(None) };
        let regions = regions::fitted_to(&solution, &mut run.budget, rng)?;
        // Some rules, such as a region sum, change with the regions.
        let blank = self.blank_with(Some(regions)).ok().filter(|it| it.rules().hold(&solution));
        Ok(blank.map(|blank| blank.with_givens(solution)))
    }
}

/// A random solution of `blank`, if a first one can be found with `effort`.
fn solve(
    run: &mut Run,
    blank: &Puzzle,
    effort: Effort,
    rng: &mut impl Rng,
) -> Result<Option<Puzzle>, Stop> {
    let found = run.within(effort, |run| ask(run, blank, |run| run.first(blank)))?;
    let Some(Some(Some(example))) = found else { return Ok(None) };
    solution::under_rules(run, &blank.with_givens(example), rng).map(Some)
}
