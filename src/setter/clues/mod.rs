//! Drawn clues, such as thermometers and dots, for `generate`, `harden` and `suggest`.
//!
//! A [`pen`] draws one clue wherever there is [`room`]. A draft [grows](grow) by the clues that give
//! the logic most, until it has one solution, and then loses those that it does not need. The
//! [`search`] rubs out a few clues and grows the draft again, for as long as that brings it nearer
//! to the request.

mod grow;
mod kinds;
mod pen;
mod room;
mod search;

pub(super) use grow::{Draft, Easel};
pub(super) use kinds::ClueKind;
pub use kinds::ClueKinds;
pub(super) use pen::Pen;
pub(super) use room::Room;
pub(super) use search::{Aim, Search};

use super::givens::with;
use super::symmetry::{Symmetry, figure_images};
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Grid, Shape};
use crate::puzzle::rules::drawable::Canvas;
use crate::puzzle::{Puzzle, Rule, Rules};

/// A rule or a given, with its images under the symmetry. They come and go together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clue {
    pub kind: ClueKind,
    pub rules: Vec<Rule>,
    pub givens: Vec<Candidate>,
}

impl Clue {
    pub fn fits(&self, canvas: &Canvas) -> bool {
        self.givens.iter().all(|given| canvas.marks[given.cell].contains(given.digit))
            && self.rules.iter().all(|rule| canvas.admits(rule))
    }

    /// The cells that it speaks of.
    pub fn cells(&self, shape: Shape) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.givens.iter().map(|given| given.cell));
        self.rules.iter().for_each(|rule| cells.extend(rule.cells_on(shape)));
        cells
    }

    /// The rules of `puzzle` that could have been drawn, each with its images among them.
    pub fn all_of(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Vec<Self> {
        let (shape, mut clues) = (puzzle.shape(), Vec::<Self>::new());
        for rule in puzzle.rules().iter() {
            let Some(kind) = ClueKind::of(rule) else { continue };
            let images = outlines(rule, shape, symmetries);
            let is_image = |clue: &&mut Self| {
                clue.kind == kind && images.contains(&sorted(clue.rules[0].cells_on(shape)))
            };
            match clues.iter_mut().find(is_image) {
                Some(clue) => clue.rules.push(rule.clone()),
                None => clues.push(Self { kind, rules: vec![rule.clone()], givens: Vec::new() }),
            }
        }
        clues
    }
}

/// Every symmetry that the drawn clues of `puzzle` have.
pub(super) fn symmetries_of(puzzle: &Puzzle) -> Vec<Symmetry> {
    let shape = puzzle.shape();
    let rules = Vec::from_iter(puzzle.rules().iter().filter(|rule| ClueKind::of(rule).is_some()));
    let drawn = Vec::from_iter(rules.iter().map(|rule| sorted(rule.cells_on(shape))));
    let is_kept = |&symmetry: &Symmetry| {
        let has_images =
            |rule: &&Rule| outlines(rule, shape, &[symmetry]).iter().all(|it| drawn.contains(it));
        symmetry.fits(shape) && rules.iter().all(has_images)
    };
    Symmetry::ALL.iter().copied().filter(is_kept).collect()
}

/// `base` with `clues` too, unless one of them does not suit the board.
pub(super) fn puzzle_with(base: &Puzzle, clues: &[Clue]) -> Option<Puzzle> {
    let mut rules = Vec::from_iter(base.rules().iter().cloned());
    let own = rules.len();
    clues.iter().for_each(|clue| rules.extend_from_slice(&clue.rules));
    rules[own..].cold_sort_by_key(|rule| (rule.name(), rule.line(), rule.cells().first().copied()));
    let puzzle = with(base, clues.iter().flat_map(|clue| clue.givens.iter().copied()));
    if rules.len() == own {
        return Some(puzzle);
    }
    puzzle.with_rules(Rules::new(base.shape(), rules).ok()?).ok()
}

/// Whether the full `grid` is a solution of `puzzle`, which has no pencil marks.
pub(super) fn solves(grid: &Grid, puzzle: &Puzzle) -> bool {
    grid.shape() == puzzle.shape()
        && puzzle.givens().filled().all(|given| grid[given.cell] == Some(given.digit))
        && puzzle.rules().hold(grid)
}

/// Whether `solution` still solves `puzzle` with its digits in reverse order, as 1 to 9 become 9 to 1.
/// No number of whispers or renbans can tell those two grids apart.
fn is_reversible(solution: &Grid, puzzle: &Puzzle) -> bool {
    let (shape, mut reversed) = (solution.shape(), solution.clone());
    for Candidate { cell, digit } in solution.filled() {
        let value = shape.lowest_value() + shape.highest_value() - shape.value(digit);
        reversed.set(cell, shape.digit_of_value(value));
    }
    solves(&reversed, puzzle)
}

/// The cells of each image of `rule`, in order.
fn outlines(rule: &Rule, shape: Shape, symmetries: &[Symmetry]) -> Vec<Vec<Cell>> {
    figure_images(&rule.cells_on(shape), shape, symmetries).into_iter().map(sorted).collect()
}

fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.cold_sort();
    cells
}
