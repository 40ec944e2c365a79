//! The digits that a player has filled in, given apart from the puzzle.

use super::{Hints, parse_one};
use crate::grid::{Grid, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;

/// The game of `puzzle` that `text` shows, or why it shows none. It may leave out the givens.
pub(crate) fn parse_played(
    text: &str,
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> Result<PlayerState, String> {
    let read = parse_one(text, &Hints::like(puzzle, symbols))
        .map_err(|error| format!("the played grid cannot be read: {error}"))?;
    let (mut placed, marks) = match read.latest_state()? {
        Some(PlayerState { placed, marks }) => (placed, marks),
        None => (read.puzzle.givens().clone(), read.puzzle.marks().cloned()),
    };
    add_givens(&mut placed, puzzle, symbols)?;
    Ok(PlayerState { placed, marks })
}

/// Adds the givens that a player's grid leaves out, unless it changes one.
pub(super) fn add_givens(
    placed: &mut Grid,
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> Result<(), String> {
    if placed.shape() != puzzle.shape() {
        return Err("the played grid has another shape than the puzzle".to_owned());
    }
    for given in puzzle.givens().filled() {
        if let Some(other) = placed[given.cell].filter(|&digit| digit != given.digit) {
            let [given_digit, other] = [given.digit, other].map(|digit| symbols.name(digit));
            return Err(format!(
                "{} is given as {given_digit}, but the played grid has {other} there",
                given.cell
            ));
        }
        placed.set(given.cell, Some(given.digit));
    }
    Ok(())
}
