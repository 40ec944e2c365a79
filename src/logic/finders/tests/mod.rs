mod alternating;
mod boards;
mod classes;
mod general;
mod limits;
mod locked_sets;
mod patterns;
mod positions;
mod random;
mod rules;
mod same_digits;
mod symmetry;
mod ties;
mod tridagon;
mod unwind;
mod variants;

use super::{Ladder, Proved, Reasoner};
use crate::base::budget::Budget;
use crate::logic::step::Step;
use crate::puzzle::Puzzle;

fn steps(reasoner: &mut Reasoner) -> impl Iterator<Item = Step> {
    std::iter::from_fn(|| reasoner.next_step(&mut Budget::default()).unwrap())
}

/// A reasoner with the techniques of `list`, as `explain --techniques` would make it.
fn reasoner(puzzle: &Puzzle, list: &str, proved: Proved) -> Reasoner {
    Reasoner::new(puzzle, ladder(list), ladder(list).purpose(), proved)
}

fn ladder(list: &str) -> Ladder {
    list.parse().unwrap()
}
