//! The sentences of a key that say how a board differs from a plain grid.

use super::key::KeyEntry;
use super::{board, signs};
use crate::base::language::Language;
use crate::grid::{Cell, Shape, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::Hue;

/// `hue` is that of the cells that grids share.
pub(super) fn on_board(
    puzzle: &Puzzle,
    symbols: &Symbols,
    hue: Hue,
    language: &Language,
) -> Vec<KeyEntry> {
    let shape = puzzle.shape();
    if shape.is_plain() {
        return Vec::new();
    }
    let has_regions = puzzle.rules().iter().any(|rule| rule.grid_size().is_some());
    let sentences = [
        digits(shape, symbols, language),
        houses(shape, has_regions, language),
        grids(shape, language),
    ];
    let opening = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
    let mut notes = vec![KeyEntry::plain(opening)];
    if let Some(key) = shared_cells(shape) {
        let sample = signs::fitted(vec![board::tint(&[Cell::new(0, 0)], hue, 0)]);
        notes.push(KeyEntry { sample, ..KeyEntry::plain(language.text(key)) });
    }
    notes.extend(extra_cells(shape, language).map(KeyEntry::plain));
    notes
}

/// The digits, unless they are 1 to the length of a line.
fn digits(shape: Shape, symbols: &Symbols, language: &Language) -> Option<String> {
    let count = shape.digit_count();
    if shape.lowest_value() == 1 && (shape.grid_rows(), shape.grid_columns()) == (count, count) {
        return None;
    }
    let names =
        Vec::from_iter(shape.digits().into_iter().map(|digit| symbols.name(digit).into_owned()));
    let are_values =
        names.iter().zip(shape.lowest_value()..).all(|(it, value)| it.parse() == Ok(value));
    Some(match are_values {
        true => language.fill(
            "digit-range",
            &[("first", &shape.lowest_value()), ("last", &shape.highest_value())],
        ),
        false => language.fill("digit-list", &[("symbols", &language.list(&names))]),
    })
}

fn houses(shape: Shape, has_regions: bool, language: &Language) -> Option<String> {
    let places = match (shape.plan().has_lines, shape.has_boxes() && !has_regions) {
        (false, _) => "no-houses",
        (true, _) if !shape.has_one_grid() => return None,
        (true, false) => "lines-only",
        (true, true) => "lines-and-boxes",
    };
    Some(language.text(places).to_owned())
}

fn grids(shape: Shape, language: &Language) -> Option<String> {
    if shape.has_one_grid() || !shape.plan().has_lines {
        return None;
    }
    let (rows, columns, corners) = (shape.grid_rows(), shape.grid_columns(), shape.grid_corners());
    let kind = if shape.has_boxes() { "framed-sudokus" } else { "framed-latin-squares" };
    let mut words = language.fill(kind, &[("rows", &rows), ("columns", &columns)]);
    // Where three grids meet, or two share most of their cells, the eye cannot follow a frame.
    let shared = || shape.grid_cells().map(|cell| board::grids_with(shape, cell));
    if shared().any(|count| count > 2) || 2 * shape.grid_cells().len() < 3 * rows * columns {
        let corners = language.list(&Vec::from_iter(corners.iter().map(Cell::to_string)));
        words += &format!(" {}", language.fill("corners", &[("cells", &corners)]));
    }
    Some(words)
}

/// The key of the sentence on the tinted cells, if there are any.
fn shared_cells(shape: Shape) -> Option<&'static str> {
    if shape.plan().linked_houses.is_some() {
        return Some("linked-cells");
    }
    match shape.grid_cells().map(|cell| board::grids_with(shape, cell)).max()? {
        0 | 1 => None,
        2 => Some("cells-of-two-grids"),
        _ => Some("cells-of-several-grids"),
    }
}

fn extra_cells(shape: Shape, language: &Language) -> Option<String> {
    let span = |block| match shape.extra_block(block)[..] {
        [first, .., last] => language.fill("cell-range", &[("first", &first), ("last", &last)]),
        ref cells => String::from_iter(cells.iter().map(Cell::to_string)),
    };
    let spans = language.list(&Vec::from_iter((0..shape.plan().extras.len()).map(span)));
    (!spans.is_empty()).then(|| language.fill("extra-cells", &[("cells", &spans)]))
}
