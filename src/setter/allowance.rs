//! A fixed amount of work for a task that could otherwise have no end.

use crate::grid::{Grid, Puzzle, Shape};
use crate::search::Stop;
use crate::solve::Run;

/// Work, in units of about a nanosecond. It is counted and not timed, so results never vary.
pub(super) type Cost = u64;

pub(super) const SECOND: Cost = 1_000_000_000;

/// Searches in grids of one shape, paid for from one sum.
pub(super) struct Allowance<'a> {
    run: &'a mut Run,
    shape: Shape,
    left: Cost,
}

impl<'a> Allowance<'a> {
    pub fn new(run: &'a mut Run, shape: Shape, sum: Cost) -> Self {
        Self { run, shape, left: sum }
    }

    pub fn left(&self) -> Cost {
        self.left
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    #[inline]
    pub fn spend(&mut self, cost: Cost) {
        self.left = self.left.saturating_sub(cost);
    }

    /// Checks the deadline, for long work that asks nothing.
    pub fn poll(&self) -> Result<(), Stop> {
        self.run.budget.poll()
    }

    /// What a question costs before its first node.
    pub fn question_cost(&self) -> Cost {
        if self.is_classic() { 3000 } else { 400 * self.shape.cell_count() as Cost }
    }

    fn node_cost(&self) -> Cost {
        if self.is_classic() { 300 } else { 100 * self.shape.size() as Cost }
    }

    fn is_classic(&self) -> bool {
        self.shape == Shape::classic()
    }

    /// The answer to `question`, unless it would take over a quarter of what is left.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Run) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.poll()?;
        if self.is_spent() {
            return Ok(None);
        }
        let before = self.run.budget.work.nodes;
        let answer = within(self.run, self.left / 4 / self.node_cost(), question);
        self.spend(self.question_cost() + (self.run.budget.work.nodes - before) * self.node_cost());
        answer
    }

    /// Whether `puzzle` has a solution, if that can be afforded.
    pub fn is_solvable(&mut self, puzzle: &Puzzle) -> Result<Option<bool>, Stop> {
        self.ask(|run| Ok(run.first(puzzle)?.is_some()))
    }

    /// Every solution, if there are at most `limit` and they can be afforded.
    pub fn solutions(&mut self, puzzle: &Puzzle, limit: usize) -> Result<Option<Vec<Grid>>, Stop> {
        let listed = self.ask(|run| run.solutions(puzzle, limit + 1))?;
        Ok(listed.filter(|solutions| solutions.len() <= limit))
    }

    /// Whether each puzzle has exactly one solution, as far as that can be afforded.
    pub fn are_unique(&mut self, puzzles: &[Puzzle]) -> Result<Vec<Option<bool>>, Stop> {
        if !self.is_classic() {
            let is_unique = |run: &mut Run, puzzle| Ok(run.solutions(puzzle, 2)?.len() == 1);
            return puzzles.iter().map(|puzzle| self.ask(|run| is_unique(run, puzzle))).collect();
        }
        self.poll()?;
        self.spend(self.question_cost() * puzzles.len() as Cost);
        let counts = self.run.count_each(&Vec::from_iter(puzzles), 2);
        Ok(counts.into_iter().map(|count| Some(count == 1)).collect())
    }
}

/// The answer to `question`, if it takes at most `nodes` nodes.
pub(super) fn within<T>(
    run: &mut Run,
    nodes: u64,
    question: impl FnOnce(&mut Run) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    match run.with_nodes(nodes, question) {
        Err(Stop::OutOfNodes) => Ok(None),
        answer => answer.map(Some),
    }
}
