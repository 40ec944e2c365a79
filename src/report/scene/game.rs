//! A player's digits and marks, and the numbers by which a scene names cells and candidates.

use serde::{Deserialize, Serialize};

use crate::grid::{Candidate, Cell, DigitSet, Marks, Shape};
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;
use crate::write::frame::place_of;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Game {
    /// The digits beside the givens.
    placed: Vec<usize>,
    /// A cell that has none of these may hold any digit.
    marks: Vec<usize>,
}

impl Game {
    pub fn of(state: &PlayerState, puzzle: &Puzzle) -> Self {
        let placed = state.placed.filled().filter(|it| puzzle.givens()[it.cell].is_none());
        let marks = state.marks.iter().flat_map(Marks::candidates);
        let marks = marks.filter(|it| state.placed[it.cell].is_none());
        Self { placed: numbers(placed, puzzle.shape()), marks: numbers(marks, puzzle.shape()) }
    }

    pub fn state(&self, puzzle: &Puzzle) -> Result<PlayerState, String> {
        let (shape, mut placed) = (puzzle.shape(), puzzle.givens().clone());
        for &number in &self.placed {
            let Candidate { cell, digit } = candidate(number, shape)?;
            placed.set(cell, placed[cell].or(Some(digit)));
        }
        let mut marked = Marks::from_fn(shape, |_| DigitSet::EMPTY);
        for &number in &self.marks {
            let Candidate { cell, digit } = candidate(number, shape)?;
            marked.at_mut(cell).insert(digit);
        }
        let allowed = |cell: Cell| match placed[cell] {
            Some(digit) => DigitSet::of(digit),
            None if marked[cell].is_empty() => shape.digits(),
            None => marked[cell],
        };
        let marks = (!self.marks.is_empty()).then(|| Marks::from_fn(shape, allowed));
        Ok(PlayerState { placed, marks })
    }
}

pub(super) fn cell(place: usize, shape: Shape) -> Result<Cell, String> {
    let cell = shape.cell(place / shape.columns(), place % shape.columns());
    cell.ok_or_else(|| format!("the board has no cell {place}"))
}

pub(super) fn candidate(number: usize, shape: Shape) -> Result<Candidate, String> {
    let digit = shape.digits().into_iter().nth(number % shape.digit_count());
    Ok(Candidate::new(cell(number / shape.digit_count(), shape)?, digit.expect("it is in range")))
}

pub(super) fn numbers(candidates: impl Iterator<Item = Candidate>, shape: Shape) -> Vec<usize> {
    candidates.map(|it| place_of(it.cell, shape) * shape.digit_count() + it.digit.index()).collect()
}
