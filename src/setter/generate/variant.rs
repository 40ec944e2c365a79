//! The tries at one puzzle with rules: its regions, its solution, its cages, and last its givens.

use rand::Rng;

use super::cages::{Cages, Grain, uncaged_cells};
use super::demand::Demand;
use super::{GenerateError, Generated, Generator, Miss, regions, solution};
use crate::grid::{Cell, Grid, Puzzle, Rule, RuleError, Rules};
use crate::limits;
use crate::search::Stop;
use crate::setter::dig::Dig;
use crate::setter::symmetry::Orbit;
use crate::solve::Run;

/// Up to 9×9, so many sets of cages may fail to leave one solution before a killer gets givens.
const TRIES_AT_CAGES_ALONE: u64 = 100;

/// Up to 9×9, so many tries may be too hard before a puzzle gets givens to make it easier.
const TRIES_TOO_HARD: usize = 4;

/// The rules whose meaning changes with the regions.
const BOUND_TO_REGIONS: [&str; 2] = ["region-sum", "box-indexer"];

impl Generator {
    /// A grid with no givens under the rules of the request. In a jigsaw, rows stand in for the
    /// regions that are yet to be drawn.
    pub(crate) fn blank(&self) -> Result<Puzzle, RuleError> {
        let needs_regions = !self.has_regions() && (self.is_jigsaw || !self.shape.has_boxes());
        self.blank_with(needs_regions.then(|| regions::rule(self.shape, Cell::row)))
    }

    pub(super) fn blank_with(&self, regions: Option<Rule>) -> Result<Puzzle, RuleError> {
        let rules = Rules::new(self.shape, self.rules.iter().cloned().chain(regions).collect())?;
        Puzzle::from(Grid::empty(self.shape)).with_rules(rules)
    }

    /// One solution of the rules, from which those of the puzzles are reached. There is none to
    /// give if there are no rules, or if each puzzle will have its own regions.
    pub(crate) fn example(&self, run: &mut Run) -> Result<Option<Puzzle>, GenerateError> {
        if self.rules.is_empty() {
            return Ok(None);
        }
        let blank = self.blank().expect("the rules were fitted");
        if !self.is_jigsaw {
            let solution = run.first(&blank)?.ok_or(GenerateError::NoSolution)?;
            return Ok(Some(blank.with_givens(solution)));
        }
        // Rows ask nothing new, so what fails with them fails with any regions.
        if !self.rules.iter().any(|rule| BOUND_TO_REGIONS.contains(&rule.name()))
            && run.within(limits::GENERATE_PROOF, |run| run.first(&blank))? == Some(None)
        {
            return Err(GenerateError::NoSolution);
        }
        Ok(None)
    }

    /// Puzzle number `index`, for a request with rules, cages or regions.
    pub(super) fn variant(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        demand: &Demand,
        index: u64,
    ) -> Result<Generated, Stop> {
        let is_large = self.shape.size() > 9;
        let (mut grain, mut nth, mut too_hard) = (Grain::USUAL, 0, 0);
        loop {
            let rng = &mut self.rng(index, nth);
            nth += 1;
            let solved = match example {
                Some(example) => solution::under_rules(run, example, rng)?,
                None if self.is_jigsaw => self.solved_jigsaw(run, rng)?,
                None => Puzzle::from(solution::random(self.shape, rng)),
            };
            let may_ease = is_large || too_hard >= TRIES_TOO_HARD;
            let outcome = if self.is_killer {
                let uncaged = uncaged_cells(&solved);
                let mut cages = Cages::new(&solved, &uncaged, self.symmetry, grain, rng);
                let is_unique = cages.make_unique(run, rng)?;
                if !is_unique && !is_large && nth <= TRIES_AT_CAGES_ALONE && self.clues.is_none() {
                    continue;
                }
                let dig = self.dug(run, cages.solved(), is_unique, rng)?;
                match self.accept(run, demand, dig, false)? {
                    Err(Miss::TooHard) => {
                        let is_unique = cages.ease(demand, &mut run.budget, rng)?;
                        if is_unique || may_ease {
                            let dig = self.dug(run, cages.solved(), is_unique, rng)?;
                            self.accept(run, demand, dig, may_ease)?
                        } else {
                            Err(Miss::TooHard)
                        }
                    }
                    outcome => outcome,
                }
            } else {
                let dig = self.dug(run, solved, false, rng)?;
                self.accept(run, demand, dig, may_ease)?
            };
            match outcome {
                Ok(made) => return Ok(made),
                Err(Miss::TooEasy) => grain = grain.coarser(),
                Err(Miss::TooHard) => (grain, too_hard) = (grain.finer(), too_hard + 1),
                Err(Miss::Clues) => {}
            }
        }
    }

    /// A finished dig into `solved`. It takes no search if the rules alone leave one solution.
    fn dug(
        &self,
        run: &mut Run,
        solved: Puzzle,
        is_only_solution: bool,
        rng: &mut impl Rng,
    ) -> Result<Dig, Stop> {
        let effort = self.effort_per_clue(&solved);
        let mut dig = self.dig(solved, &Orbit::all(self.shape, &[self.symmetry]), rng);
        if is_only_solution {
            dig.finish_unasked();
        } else {
            Dig::finish_all(run, std::slice::from_mut(&mut dig), effort)?;
        }
        Ok(dig)
    }
}
