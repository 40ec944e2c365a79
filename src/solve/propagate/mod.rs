//! Search over the candidates of each cell, with a propagator for each constraint. It takes every
//! rule, sums included.
//!
//! A [`board`] has the candidates of each cell, and the [`table`] says which cells differ. The
//! [`network`] narrows the board by running each [`propagator`] that a change has woken: those of
//! [`houses`], of a [`cage`], and the model's other [filters](crate::model::filters). When nothing
//! more follows, the [`walk`] copies the board and makes a [`choice`]. A search that proves hard
//! starts again with [`implied`] sums, and [`pacing`] rests those that find little. A search that
//! stays hard goes on [`sliced`], with many boards at once.

mod board;
mod cage;
mod choice;
mod houses;
mod implied;
mod network;
mod pacing;
mod propagator;
mod sliced;
mod table;
mod walk;

use std::ops::ControlFlow;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use self::choice::{Branch, Chooser};
use self::network::Network;
use self::pacing::Forecast;
pub(crate) use self::walk::Propagation;
use crate::base::budget::{Budget, Stop};
use crate::grid::{Digit, DigitSet, Grid, Marks, Shape};
use crate::model::filters::mask::{Mask, count, least, values};
use crate::model::filters::store::{CellIndex, CellOrder, Store};
use crate::puzzle::Puzzle;

impl Propagation {
    /// Takes the rules of `puzzle`, but neither its givens nor its marks.
    pub fn new(puzzle: &Puzzle, budget: &mut Budget) -> Result<Self, Stop> {
        let network = Network::new(puzzle, budget)?;
        Ok(Self { chooser: Chooser::new(&network), forecast: Forecast::default(), network })
    }

    /// Hands each solution within `marks` to `visit`, until that breaks.
    pub fn visit(
        &mut self,
        marks: &Marks,
        budget: &mut Budget,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let shape = marks.shape();
        self.walk(&masks_of(marks), &[], budget, &mut |masks| visit(&grid_of(shape, masks)))
    }

    /// Calls `note` for each solution within `marks`, until that breaks.
    pub fn note_each(
        &mut self,
        marks: &Marks,
        budget: &mut Budget,
        note: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.walk(&masks_of(marks), &[], budget, &mut |_| note())
    }

    /// A solution within `marks`. Each cell tries its `preferred` digits first.
    pub fn find(
        &mut self,
        marks: &Marks,
        preferred: &Marks,
        budget: &mut Budget,
    ) -> Result<Option<Grid>, Stop> {
        let mut found = None;
        self.walk(&masks_of(marks), &masks_of(preferred), budget, &mut |masks| {
            found = Some(grid_of(marks.shape(), masks));
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// A solution within `marks` that is not `known`, and is likely to be near it.
    pub fn rival(
        &mut self,
        marks: &Marks,
        known: &Grid,
        budget: &mut Budget,
    ) -> Result<Option<Grid>, Stop> {
        let bits = |digit: &Option<Digit>| DigitSet::from_iter(*digit).bits();
        let (known, mut found) = (Vec::from_iter(known.digits().iter().map(bits)), None);
        self.walk(&masks_of(marks), &known, budget, &mut |masks| {
            if masks == known {
                return ControlFlow::Continue(());
            }
            found = Some(grid_of(marks.shape(), masks));
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// A solution within `marks`, near some random digits.
    pub fn any(
        &mut self,
        marks: &Marks,
        random: &mut dyn Rng,
        budget: &mut Budget,
    ) -> Result<Option<Grid>, Stop> {
        let pick = |cell| marks[cell].into_iter().choose(random).into_iter().collect();
        self.find(marks, &Marks::from_fn(marks.shape(), pick), budget)
    }

    /// What is left of `marks` without any branching, unless that shows them to have no solution.
    pub fn narrowed(&mut self, marks: &Marks, budget: &mut Budget) -> Result<Option<Marks>, Stop> {
        self.network.strengthen(budget)?;
        Ok(self.network.start(&masks_of(marks), budget)?.then(|| self.marks()))
    }

    /// Divides the solutions within `marks` among about `count` narrower marks.
    pub fn split(
        &mut self,
        marks: &Marks,
        count: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Marks>, Stop> {
        let mut open = std::collections::VecDeque::from_iter(self.narrowed(marks, budget)?);
        let mut parts = Vec::new();
        while parts.len() + open.len() < count
            && let Some(part) = open.pop_front()
        {
            let masks = masks_of(&part);
            self.network.board.restore(&masks);
            let Some(Branch { cell, digits }) = self.choose(&[]) else {
                parts.push(part);
                continue;
            };
            for digits in [digits, !digits] {
                self.network.board.restore(&masks);
                if self.try_choice(Branch { cell, digits }, budget)? {
                    open.push_back(self.marks());
                }
            }
        }
        parts.extend(open);
        Ok(parts)
    }

    /// Fills the cell with the fewest candidates at random, again and again. If that ends in a
    /// solution, returns the natural logarithm of the product of the numbers of candidates.
    ///
    /// The mean of that product, with 0 for a dead end, is the number of solutions (Knuth, 1975).
    pub fn descend(
        &mut self,
        marks: &Marks,
        random: &mut impl Rng,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Stop> {
        self.network.strengthen(budget)?;
        budget.spend_node()?;
        let mut is_alive = self.network.start(&masks_of(marks), budget)?;
        let mut logarithm = 0.0;
        while is_alive {
            let counts = self.network.board.masks.iter().map(|&mask| count(mask)).enumerate();
            let fewest = counts.filter(|&(_, count)| count > 1).min_by_key(|&(_, count)| count);
            let Some((cell, count)) = fewest else { return Ok(Some(logarithm)) };
            let value = values(self.network.board.masks[cell]).nth(random.random_range(0..count));
            let digits = value.map_or(0, |value| 1 << value);
            logarithm += (count as f64).ln();
            is_alive = self.try_choice(Branch { cell: cell as CellIndex, digits }, budget)?;
        }
        Ok(None)
    }

    fn marks(&self) -> Marks {
        let Network { table, board, .. } = &self.network;
        Marks::from_fn(table.shape, |cell| DigitSet::from_bits(board.mask(table.index(cell))))
    }
}

fn masks_of(marks: &Marks) -> Vec<Mask> {
    marks.sets().iter().map(|digits| digits.bits()).collect()
}

fn grid_of(shape: Shape, masks: &[Mask]) -> Grid {
    let mut grid = Grid::empty(shape);
    for (cell, &mask) in shape.cells().zip(masks) {
        grid.set(cell, Some(Digit::from_index(least(mask) as usize)));
    }
    grid
}
