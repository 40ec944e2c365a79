//! A grid part of the way through solving.

use std::sync::Arc;

use crate::grid::{Candidate, DigitSet, Grid, Item, Marks, Shape};
use crate::logic::step::Step;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::Darkness;

/// The digits placed so far, and the candidates that remain.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    placed: Grid,
    marks: Marks,
    allowed: Arc<Marks>,
    model: Arc<Model>,
    fog: Option<Box<Fog>>,
}

/// The fog over a position, which then has only what a player can see.
#[derive(Clone, Debug)]
struct Fog {
    whole: Puzzle,
    darkness: Darkness,
    /// The puzzle as it was seen when the fog last lifted.
    seen: Puzzle,
}

impl Position {
    /// The givens of `puzzle`, and those of its candidates that no given sees.
    pub fn new(puzzle: &Puzzle) -> Self {
        let model = Arc::clone(puzzle.model());
        let marks = puzzle.starting_marks();
        let (placed, allowed) = (puzzle.givens().clone(), Arc::new(marks.clone()));
        Self { placed, allowed, marks, model, fog: None }
    }

    /// What a player sees of `puzzle` at `start`. Steps lift the fog, if it has any.
    pub fn under_fog(puzzle: &Puzzle, start: &Puzzle) -> Self {
        if !puzzle.rules().has_fog() {
            return Self::new(start);
        }
        let filled = start.givens().filled().map(|it| it.cell);
        let darkness = puzzle.rules().darkness(filled.filter(|&it| puzzle.givens()[it].is_none()));
        Self::seen_through(puzzle.clone(), darkness, start.givens(), &start.bare_marks())
    }

    fn seen_through(whole: Puzzle, darkness: Darkness, placed: &Grid, marks: &Marks) -> Self {
        let seen = whole.seen_through(&darkness, placed, marks);
        let position = Self::new(&seen);
        Self { fog: Some(Box::new(Fog { whole, darkness, seen })), ..position }
    }

    /// The cells that are under fog, if there are any.
    pub fn darkness(&self) -> Option<&Darkness> {
        self.fog.as_ref().map(|fog| &fog.darkness).filter(|darkness| !darkness.is_empty())
    }

    /// In a puzzle with fog, what is known of it here, as a puzzle to reason on.
    pub fn seen(&self) -> Option<Puzzle> {
        Some(self.fog.as_ref()?.seen.limited_to(self.placed.clone(), &self.marks))
    }

    /// Treats the position as the work of a player on `puzzle`.
    ///
    /// A proof does not tell the marks of a puzzle from those of its player. So if the puzzle has
    /// any, all that the player has done counts as part of it.
    pub fn within(self, puzzle: &Puzzle) -> Self {
        if puzzle.marks().is_some() {
            return self;
        }
        Self { allowed: Arc::new(puzzle.candidates()), ..self }
    }

    /// What the puzzle itself allows in each cell, and so what a second solution could have there.
    pub fn allowed(&self) -> &Marks {
        &self.allowed
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.placed.shape()
    }

    /// The houses and distinct sets of the puzzle.
    #[inline]
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The givens and the placements.
    #[inline]
    pub fn placed(&self) -> &Grid {
        &self.placed
    }

    /// The candidates of each cell. A filled cell has its digit alone.
    #[inline]
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The number of cells that are not filled.
    pub fn open_cells(&self) -> usize {
        self.placed.digits().iter().filter(|digit| digit.is_none()).count()
    }

    /// Whether every cell is filled.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.placed.digits().iter().all(Option::is_some)
    }

    /// The candidates of `item` that are neither placed nor ruled out.
    pub fn candidates_of(&self, item: Item) -> Vec<Candidate> {
        let mut all: Vec<_> = match item {
            Item::Cell(cell) => {
                self.marks[cell].into_iter().map(|digit| Candidate { cell, digit }).collect()
            }
            Item::House(house, digit) => {
                self.model.cells_of(house).iter().map(|&cell| Candidate { cell, digit }).collect()
            }
        };
        all.retain(|it| self.placed[it.cell].is_none() && self.marks[it.cell].contains(it.digit));
        all
    }

    /// Makes the eliminations and the placements of `step`, and lifts any fog round the placements.
    pub fn apply(&mut self, step: &Step) {
        for gone in &step.eliminations {
            self.marks.at_mut(gone.cell).remove(gone.digit);
        }
        for &Candidate { cell, digit } in &step.placements {
            for &peer in self.model.peers(cell) {
                self.marks.at_mut(peer).remove(digit);
            }
            self.placed.set(cell, Some(digit));
            *self.marks.at_mut(cell) = DigitSet::of(digit);
        }
        if let Some(Fog { whole, darkness, .. }) = self.fog.as_deref_mut()
            && step.placements.iter().filter(|it| darkness.light_round(it.cell)).count() > 0
        {
            *self = Self::seen_through(whole.clone(), darkness.clone(), &self.placed, &self.marks);
        }
    }
}
