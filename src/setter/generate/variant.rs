//! The tries at one puzzle that is not plain sudoku: its regions, its solution, its cages, and last its givens.

use rand::Rng;

use super::cages::{Cages, Grain, uncaged_cells};
use super::{GenerateError, Generated, Generator, Miss, regions, solution};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Rule, RuleError, Rules};
use crate::setter::demand::Demand;
use crate::setter::dig::{Dig, is_large};
use crate::setter::overlaps;
use crate::setter::symmetry::Orbit;
use crate::solve::Run;

/// So many sets of cages in a row may fail to leave one solution before a killer gets givens.
const AMBIGUOUS: usize = 100;

/// So many more tries may be too hard than too easy before the next such one is made easier.
const TOO_HARD: usize = 4;

/// So many misses on one side change the grain of the cages.
const MISSES_PER_GRAIN: isize = 4;

/// The further changes that are tried on large cages, for each try that was still too easy.
const HARDENING_PER_MISS: usize = 15;

/// The rules whose meaning changes with the regions.
const BOUND_TO_REGIONS: [&str; 3] = ["region-sum", "region-total", "box-indexer"];

/// What came of the earlier tries at a puzzle, which guides the next.
#[derive(Default)]
struct History {
    tries: u64,
    /// How many of the latest had cages that left several solutions.
    ambiguous: usize,
    /// The tries that were too hard, less those that were too easy.
    too_hard: usize,
    /// How far to lean towards larger cages, or below 0 towards smaller ones.
    lean: isize,
}

impl History {
    fn note(&mut self, miss: Miss) {
        self.tries += 1;
        self.ambiguous = if miss == Miss::Ambiguous { self.ambiguous + 1 } else { 0 };
        let change = match miss {
            Miss::TooEasy => 1,
            Miss::TooHard => -1,
            Miss::Ambiguous | Miss::Clues | Miss::GridAlone => 0,
        };
        self.too_hard = self.too_hard.saturating_add_signed(-change);
        self.lean += change;
    }

    fn grain(&self) -> Grain {
        Grain::usual_plus(self.lean / MISSES_PER_GRAIN)
    }

    /// How many changes to try on cages, once larger ones have not proved hard enough.
    fn hardening(&self) -> usize {
        HARDENING_PER_MISS * usize::try_from(self.lean - 2 * MISSES_PER_GRAIN).unwrap_or(0)
    }
}

impl Generator {
    /// A grid with no givens under the rules of the request. In a jigsaw, rows stand in for the
    /// regions that are yet to be drawn.
    pub(crate) fn blank(&self) -> Result<Puzzle, RuleError> {
        let is_jigsaw = self.is_jigsaw && self.shape.is_single_grid();
        let needs_regions = !self.has_regions() && (is_jigsaw || self.shape.needs_regions());
        self.blank_with(needs_regions.then(|| regions::rule(self.shape, Cell::row)))
    }

    pub(super) fn blank_with(&self, regions: Option<Rule>) -> Result<Puzzle, RuleError> {
        let rules = Rules::new(self.shape, self.rules.iter().cloned().chain(regions).collect())?;
        Puzzle::from(Grid::empty(self.shape)).with_rules(rules)
    }

    /// One solution of the rules, from which those of the puzzles are reached. There is none to
    /// give if one square grid has no rules, or if each puzzle will have its own regions.
    pub(crate) fn example(&self, run: &mut Run) -> Result<Option<Puzzle>, GenerateError> {
        if self.rules.is_empty() && self.shape.is_single_grid() {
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

    /// A random solution, under the rules and any new regions.
    pub(super) fn solved(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        rng: &mut impl Rng,
    ) -> Result<Puzzle, Stop> {
        match example {
            Some(example) => solution::under_rules(run, example, rng),
            None if self.is_jigsaw => self.solved_jigsaw(run, rng),
            None => Ok(solution::random(self.shape, rng).into()),
        }
    }

    /// Puzzle number `index` of a request with rules, cages or regions, if sampling finds it.
    pub(super) fn variant(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        demand: &Demand,
        index: u64,
    ) -> Result<Option<Generated>, Stop> {
        let mut history = History::default();
        while history.tries < self.samples() {
            let rng = &mut self.rng(index, history.tries);
            let solved = self.solved(run, example, rng)?;
            let outcome = if self.is_killer {
                self.try_killer(run, &solved, demand, &history, rng)?
            } else {
                let dig = self.dug(run, solved, false, rng)?;
                self.accept(run, demand, dig, self.has_missed(history.too_hard, TOO_HARD))?
            };
            match outcome {
                Ok(made) => return Ok(Some(made)),
                Err(miss) => history.note(miss),
            }
        }
        Ok(None)
    }

    /// Givens are the last resort, whether to make it unique or to make it easier.
    fn try_killer(
        &self,
        run: &mut Run,
        solved: &Puzzle,
        demand: &Demand,
        history: &History,
        rng: &mut impl Rng,
    ) -> Result<Result<Generated, Miss>, Stop> {
        let uncaged = uncaged_cells(solved);
        let mut cages =
            Cages::new(solved, &uncaged, self.symmetry, history.grain(), &mut run.budget, rng)?;
        let is_unique = cages.make_unique(run, rng)?;
        if !is_unique
            && self.clue_range().is_none()
            && !self.has_missed(history.ambiguous, AMBIGUOUS)
        {
            return Ok(Err(Miss::Ambiguous));
        }
        if is_unique {
            cages.harden(run, history.hardening(), rng)?;
            cages.interlock(run, rng)?;
        }
        let dig = self.dug(run, cages.solved(), is_unique, rng)?;
        if self.feel.is_stated() {
            // Players expect givens in a gentle killer, and those are far quicker to find.
            return self.accept(run, demand, dig, self.has_missed(history.too_hard, TOO_HARD));
        }
        let outcome = self.accept(run, demand, dig, false)?;
        if !matches!(outcome, Err(Miss::TooHard)) || !self.has_missed(history.too_hard, TOO_HARD) {
            return Ok(outcome);
        }
        let is_unique = cages.ease(demand, &mut run.budget, rng)?;
        let may_give = self.has_missed(history.too_hard, 2 * TOO_HARD);
        if !is_unique && !may_give {
            return Ok(outcome);
        }
        let dig = self.dug(run, cages.solved(), is_unique, rng)?;
        self.accept(run, demand, dig, may_give)
    }

    /// Whether `misses` are enough to settle for less. Above 9×9, tries are too slow to waste.
    fn has_missed(&self, misses: usize, enough: usize) -> bool {
        is_large(self.shape) || misses >= enough
    }

    /// A finished dig into `solved`. It takes no search if the rules alone leave one solution.
    pub(super) fn dug(
        &self,
        run: &mut Run,
        solved: Puzzle,
        is_only_solution: bool,
        rng: &mut impl Rng,
    ) -> Result<Dig, Stop> {
        let effort = self.effort_per_clue(&solved);
        let swaps = overlaps::swaps(run, &solved, rng)?;
        let mut dig = self.dig(solved, &Orbit::all(self.shape, &[self.symmetry]), &swaps, rng);
        if is_only_solution {
            dig.finish_unasked();
        } else {
            Dig::finish_all(run, std::slice::from_mut(&mut dig), effort)?;
        }
        Ok(dig)
    }
}
