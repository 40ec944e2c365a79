//! The techniques, and the ladder that tries them. Nothing here guesses or sees a solution.

mod ladder;
mod position;

pub use ladder::{Ladder, LadderError};
pub(crate) use position::Position;

use crate::grid::Puzzle;
use crate::search::{Budget, Stop};
use crate::step::{Reason, Step, Technique};

/// Solves a puzzle one step at a time.
pub(crate) struct Reasoner {
    position: Position,
    ladder: Ladder,
    unique: bool,
    with_matrix: bool,
}

impl Reasoner {
    /// Starts on `puzzle`. `unique` says that it is proved to have exactly one solution.
    pub fn new(puzzle: &Puzzle, ladder: Ladder, unique: bool) -> Self {
        Self { position: Position::new(puzzle), ladder, unique, with_matrix: false }
    }

    /// Whether colouring steps carry their whole matrix.
    pub fn with_matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// The position after the steps taken so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Finds the simplest step and takes it. There is none once the grid is solved, the ladder is
    /// stuck or a contradiction has been returned.
    pub fn next_step(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        budget.poll()?;
        let step = self.position.shape().items().find_map(|item| {
            let technique = match item {
                crate::grid::Item::Cell(_) => Technique::NakedSingle,
                _ => Technique::HiddenSingle,
            };
            let placements = self.position.candidates_of(item);
            (placements.len() == 1 && self.ladder.contains(technique)).then(|| Step {
                technique,
                difficulty: technique.difficulty(),
                placements,
                eliminations: Vec::new(),
                premises: vec![item],
                reason: Reason::Single(item),
            })
        });
        Ok(step.inspect(|step| self.position.apply(step)))
    }
}
