//! How many solutions have each candidate, up to a limit.

use std::ops::ControlFlow;

use super::propagate::Propagation;
use super::{Run, TrueCandidates};
use crate::base::budget::Stop;
use crate::grid::{Candidate, DigitSet, Grid, Shape};
use crate::puzzle::Puzzle;

/// A number for each candidate of a board.
#[derive(Clone, Debug)]
struct Tally {
    shape: Shape,
    numbers: Vec<u64>,
}

impl Tally {
    fn new(shape: Shape) -> Self {
        Self { shape, numbers: vec![0; shape.cell_count() * shape.digit_count()] }
    }

    fn place(&self, Candidate { cell, digit }: Candidate) -> usize {
        self.shape.cell_index(cell) * self.shape.digit_count() + digit.index()
    }

    fn add(&mut self, solution: &Grid) {
        let cells = self.numbers.chunks_mut(self.shape.digit_count());
        for (numbers, digit) in cells.zip(solution.digits().iter().flatten()) {
            numbers[digit.index()] += 1;
        }
    }

    fn raise_to(&mut self, other: &Self) {
        self.numbers.iter_mut().zip(&other.numbers).for_each(|(own, &its)| *own = its.max(*own));
    }
}

/// The number of solutions with each candidate. After a [`Stop`] they are lower bounds.
#[derive(Clone, Debug)]
pub(crate) struct CandidateCounts {
    at_least: Tally,
    limit: u64,
}

impl CandidateCounts {
    pub fn new(shape: Shape, limit: u64) -> Self {
        Self { at_least: Tally::new(shape), limit }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The solutions that have `candidate`, or the limit if they are more.
    pub fn of(&self, candidate: Candidate) -> u64 {
        self.at_least.numbers[self.at_least.place(candidate)].min(self.limit)
    }

    /// Finds the counts of `puzzle`, and settles its true candidates in `found`.
    pub fn settle(
        &mut self,
        run: &mut Run,
        puzzle: &Puzzle,
        found: &mut TrueCandidates,
    ) -> Result<(), Stop> {
        // The searches for the digits of just one cell could list as many.
        let mut left = self.limit.saturating_mul(puzzle.shape().digit_count() as u64);
        run.visit(puzzle, &mut |solution| {
            found.note(solution);
            self.at_least.add(solution);
            count_down(&mut left)
        })?;
        if left > 0 {
            found.rule_out_unseen();
            return Ok(());
        }
        found.settle(run)?;
        self.count_each(run, puzzle, found)
    }

    /// Lists the solutions of each true candidate that is still short of the limit.
    ///
    /// A search that reaches the limit takes many other candidates there too. One that ends sooner
    /// has all the solutions of its candidate, so later searches leave that candidate out.
    fn count_each(
        &mut self,
        run: &mut Run,
        puzzle: &Puzzle,
        found: &TrueCandidates,
    ) -> Result<(), Stop> {
        let (shape, possible) = (puzzle.shape(), found.possible());
        let mut shared_search = (run.must_propagate(puzzle))
            .then(|| Propagation::new(puzzle, &mut run.budget))
            .transpose()?;
        // The tally of the solutions that lie outside the marks of `rest`.
        let (mut outside, mut rest) = (Tally::new(shape), possible.clone());
        for cell in shape.cells() {
            for digit in possible[cell] {
                if self.of(Candidate { cell, digit }) == self.limit {
                    continue;
                }
                run.budget.poll()?;
                let (mut marks, mut tally, mut left) = (rest.clone(), outside.clone(), self.limit);
                *marks.at_mut(cell) = DigitSet::of(digit);
                let mut visit = |solution: &Grid| {
                    tally.add(solution);
                    count_down(&mut left)
                };
                match &mut shared_search {
                    Some(search) => search.visit(&marks, &mut run.budget, &mut visit)?,
                    None => run.visit(&puzzle.with_marks(marks), &mut visit)?,
                }
                self.at_least.raise_to(&tally);
                if left > 0 {
                    outside = tally;
                    *rest.at_mut(cell) -= DigitSet::of(digit);
                    if rest[cell].is_empty() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}

fn count_down(left: &mut u64) -> ControlFlow<()> {
    *left -= 1;
    if *left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
