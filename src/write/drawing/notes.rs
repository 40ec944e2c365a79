//! The sentences of a key that say how a board differs from a plain grid.

use super::key::KeyEntry;
use super::{board, signs};
use crate::grid::{Cell, Shape, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::Hue;
use crate::write::words::and_list;

/// `hue` is that of the cells that grids share.
pub(super) fn on_board(puzzle: &Puzzle, symbols: &Symbols, hue: Hue) -> Vec<KeyEntry> {
    let shape = puzzle.shape();
    if shape.is_plain() {
        return Vec::new();
    }
    let has_regions = puzzle.rules().iter().any(|rule| rule.grid_size().is_some());
    let sentences = [digits(shape, symbols), houses(shape, has_regions), grids(shape)];
    let opening = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    let mut notes = vec![KeyEntry::plain(opening)];
    if let Some(words) = shared_cells(shape) {
        let sample = signs::fitted(vec![board::tint(&[Cell::new(0, 0)], hue, 0)]);
        notes.push(KeyEntry { sample, ..KeyEntry::plain(words) });
    }
    notes.extend(extra_cells(shape).map(KeyEntry::plain));
    notes
}

/// The digits, unless they are 1 to the length of a line.
fn digits(shape: Shape, symbols: &Symbols) -> Option<String> {
    let count = shape.digit_count();
    if shape.lowest_value() == 1 && (shape.grid_rows(), shape.grid_columns()) == (count, count) {
        return None;
    }
    let names = Vec::from_iter(shape.digits().into_iter().map(|digit| symbols.name(digit)));
    let are_values =
        names.iter().zip(shape.lowest_value()..).all(|(it, value)| it.parse() == Ok(value));
    Some(match are_values {
        true => format!("Use the digits {} to {}.", shape.lowest_value(), shape.highest_value()),
        false => format!("Use the digits {}.", and_list(names)),
    })
}

fn houses(shape: Shape, has_regions: bool) -> Option<String> {
    let places = match (shape.plan().has_lines, shape.has_boxes() && !has_regions) {
        (false, _) => "Digits may repeat in a row or a column.",
        (true, _) if !shape.has_one_grid() => return None,
        (true, false) => "No digit repeats in a row or a column.",
        (true, true) => "No digit repeats in a row, a column or a box.",
    };
    Some(places.to_owned())
}

fn grids(shape: Shape) -> Option<String> {
    if shape.has_one_grid() || !shape.plan().has_lines {
        return None;
    }
    let (rows, columns, corners) = (shape.grid_rows(), shape.grid_columns(), shape.grid_corners());
    let kind = if shape.has_boxes() { "sudoku" } else { "Latin square" };
    let mut words = format!("Each {rows}×{columns} grid with a heavy frame is a {kind}.");
    // Where three grids meet, or two share most of their cells, the eye cannot follow a frame.
    let shared = || shape.grid_cells().map(|cell| board::grids_with(shape, cell));
    if shared().any(|count| count > 2) || 2 * shape.grid_cells().len() < 3 * rows * columns {
        words += &format!(" Their top left cells are {}.", and_list(corners));
    }
    Some(words)
}

fn shared_cells(shape: Shape) -> Option<&'static str> {
    if shape.plan().linked_houses.is_some() {
        return Some("The tinted cells, pushed together, make one more sudoku.");
    }
    match shape.grid_cells().map(|cell| board::grids_with(shape, cell)).max()? {
        0 | 1 => None,
        2 => Some("A tinted cell belongs to two grids, and its digit must suit both."),
        _ => Some("A tinted cell belongs to several grids: the darker, the more."),
    }
}

fn extra_cells(shape: Shape) -> Option<String> {
    let span = |block| match shape.extra_block(block)[..] {
        [first, .., last] => format!("{first} to {last}"),
        ref cells => and_list(cells),
    };
    let spans = and_list((0..shape.plan().extras.len()).map(span));
    (!spans.is_empty()).then(|| {
        format!("Fill in the extra cells below the grid too: {spans}. Digits may repeat there, unless a rule forbids it.")
    })
}
