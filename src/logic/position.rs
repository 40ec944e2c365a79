//! A grid part of the way through solving.

use std::sync::Arc;

use crate::grid::{Candidate, DigitSet, Geometry, Grid, Item, Marks, Puzzle, Shape};
use crate::step::Step;

/// The digits placed so far, and the candidates that remain.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    placed: Grid,
    marks: Marks,
    geometry: Arc<Geometry>,
}

impl Position {
    /// The givens of `puzzle`, and those of its candidates that no given sees.
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = Arc::clone(puzzle.geometry());
        Self { placed: puzzle.givens().clone(), marks: puzzle.candidates(), geometry }
    }

    pub fn shape(&self) -> Shape {
        self.placed.shape()
    }

    /// The houses and distinct sets of its puzzle.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The givens and the placements.
    pub fn placed(&self) -> &Grid {
        &self.placed
    }

    /// The candidates of each cell. A filled cell has its digit alone.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        self.placed.digits().iter().all(Option::is_some)
    }

    /// The candidates of `item` that are neither placed nor ruled out.
    pub fn candidates_of(&self, item: Item) -> Vec<Candidate> {
        let all: Vec<_> = match item {
            Item::Cell(cell) => {
                self.marks[cell].into_iter().map(|digit| Candidate { cell, digit }).collect()
            }
            Item::House(house, digit) => self
                .geometry
                .cells_of(house)
                .iter()
                .map(|&cell| Candidate { cell, digit })
                .collect(),
        };
        all.into_iter()
            .filter(|each| {
                self.placed[each.cell].is_none() && self.marks[each.cell].contains(each.digit)
            })
            .collect()
    }

    /// Makes the eliminations and the placements of `step`.
    pub fn apply(&mut self, step: &Step) {
        for gone in &step.eliminations {
            self.marks.at_mut(gone.cell).remove(gone.digit);
        }
        for &Candidate { cell, digit } in &step.placements {
            for &peer in self.geometry.peers(cell) {
                self.marks.at_mut(peer).remove(digit);
            }
            self.placed.set(cell, Some(digit));
            *self.marks.at_mut(cell) = DigitSet::of(digit);
        }
    }
}
