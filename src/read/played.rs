//! The digits that a player has filled in, given apart from the puzzle.

use std::fmt::Display;

use super::{Hints, parse_one};
use crate::grid::{Candidate, DigitSet, Grid, Marks, Symbols};
use crate::logic::explain::{Goal, GoalQuery};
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

/// Whether `text` is moves such as `r1c1=1 r2c3<>4`, even faulty ones, and not a grid.
pub(crate) fn is_moves(text: &str) -> bool {
    let cell = text.split(['=', '<', '!', '≠']).next().filter(|cell| cell.len() < text.len());
    cell.is_some_and(|cell| cell.parse::<GoalQuery>().is_ok())
}

/// `game`, or else the start of `puzzle`, after the moves in `text`.
pub(crate) fn add_moves(
    text: &str,
    game: Option<PlayerState>,
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> Result<PlayerState, String> {
    let shape = puzzle.shape();
    let PlayerState { mut placed, mut marks } =
        game.unwrap_or_else(|| PlayerState { placed: puzzle.givens().clone(), marks: None });
    // Spaces may stand round a sign as well as between moves.
    let mut moves = Vec::<String>::new();
    for word in text.split(|it: char| it.is_whitespace() || it == ',' || it == ';') {
        match moves.last_mut() {
            Some(last) if !word.starts_with(['r', 'R']) || last.ends_with(['=', '>', '≠']) => {
                *last += word
            }
            _ => moves.push(word.to_owned()),
        }
    }
    for typed in moves.iter().filter(|typed| !typed.is_empty()) {
        let goal = typed.parse().and_then(|query: GoalQuery| query.resolve(shape, symbols));
        let fault = |cause: &dyn Display| format!("the move {:?} cannot be played: {cause}", typed);
        let Goal::Why(Candidate { cell, digit }) = goal.map_err(|cause| fault(&cause))? else {
            return Err(fault(&"expected a digit too, as in r4c8=3 or r4c8<>3"));
        };
        if ["<>", "!=", "≠"].iter().any(|sign| typed.contains(sign)) {
            if placed[cell] == Some(digit) {
                return Err(fault(&"the cell holds that digit"));
            }
            *marks.get_or_insert_with(|| Marks::full(shape)).at_mut(cell) -= DigitSet::of(digit);
        } else {
            placed.set(cell, Some(digit));
            marks.iter_mut().for_each(|marks| *marks.at_mut(cell) = DigitSet::of(digit));
        }
    }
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
