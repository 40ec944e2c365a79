//! A JSON list of cells or of rows as one grid. The lists give its size, and each cell is read as
//! it would be in text, so that blanks and alphabets follow the same rules.

use crate::base::sort::ColdSort;
use crate::grid::{DigitSet, Grid, Marks, Shape};
use crate::read::field::{could_be_part, is_cell};
use crate::read::scan::{likeness, picture};
use crate::read::value::Value;
use crate::read::{Context, Hints, ParseError, Parsed, cell_object, text, unread};

/// The grid that `parts` make, good or bad, unless each is meant as a puzzle of its own.
/// An error's line is the number of its row.
pub(super) fn read(parts: &[&Value], context: &mut Context) -> Option<Parsed> {
    let hints = &context.hints;
    if let Some((board, cells)) = of_board(parts, hints) {
        return Some(grid(parts, &cells, board, context));
    }
    if parts.iter().filter(|part| is_cell(part)).count() * 2 > parts.len() {
        let size = hints.size().unwrap_or((parts.len() as f64).sqrt().round() as usize);
        if parts.len() != size * size {
            let size = if hints.allow_size(size) { size } else { Shape::classic().rows() };
            let cause = format!("this list has {} cells, expected {}", parts.len(), size * size);
            return Some(Err(refuse(1, cause).with_hinted_size(hints)));
        }
        let cells = Vec::from_iter(parts.iter().map(|cell| cell_text(cell)));
        return Some(square(parts, &cells, context));
    }
    if !(3..=Shape::MAX_SIZE).contains(&parts.len()) || !parts.iter().all(|it| could_be_part(it)) {
        return None;
    }
    let rows: Vec<_> = parts.iter().map(|row| row_cells(row, hints)).collect();
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.cold_sort();
    let width = widths[widths.len() / 2];
    if are_puzzles(parts, &rows, width, hints) {
        return None;
    }
    let size = hints.size().unwrap_or(width);
    let error = match rows.iter().position(|row| row.len() != size) {
        Some(at) => {
            refuse(at + 1, format!("row {} has {} cells, expected {size}", at + 1, rows[at].len()))
        }
        None if rows.len() == size => return Some(square(parts, &rows.concat(), context)),
        None => refuse(1, format!("this list has {} rows, expected {size}", rows.len())),
    };
    Some(Err(error.with_hinted_size(hints)))
}

/// The text of each place, if `parts` are the places or the rows of the board that is stated, or of
/// a named one that is not square.
fn of_board(parts: &[&Value], hints: &Hints) -> Option<(Shape, Vec<String>)> {
    const FEWEST_ROWS: usize = 21;
    let fit = |board: Shape| {
        let counts = [board.rows() * board.columns(), board.cell_count()];
        let counts = &counts[..if hints.board().is_some() { 2 } else { 1 }];
        if counts.contains(&parts.len()) && parts.iter().all(|part| is_cell(part)) {
            return Some((board, parts.iter().map(|cell| cell_text(cell)).collect()));
        }
        let is_rows = parts.len() == board.rows() && parts.iter().all(|it| could_be_part(it));
        let rows =
            is_rows.then(|| Vec::from_iter(parts.iter().map(|row| row_cells(row, hints))))?;
        let is_ragged =
            || (0..).zip(&rows).all(|(at, row)| row.len() == picture::cells_in_row(board, at));
        (rows.iter().all(|row| row.len() == board.columns()) || counts.len() > 1 && is_ragged())
            .then(|| (board, rows.concat()))
    };
    match hints.board() {
        Some(board) => fit(board),
        None if hints.size().is_some() || parts.len() < FEWEST_ROWS || parts.len() == 81 => None,
        None => picture::named().filter(|board| board.rows() != board.columns()).find_map(fit),
    }
}

/// Whether `rows`, most of which have `width` cells, are small puzzles.
fn are_puzzles(parts: &[&Value], rows: &[Vec<String>], width: usize, hints: &Hints) -> bool {
    if likeness::could_be_puzzles(width, hints) {
        let characters =
            |row: &Vec<String>| Vec::from_iter(row.iter().map(|it| Vec::from_iter(it.chars())));
        let rows = Vec::from_iter(rows.iter().map(characters));
        let texts = Vec::from_iter(rows.iter().map(|row| row.iter().map(Vec::as_slice).collect()));
        return likeness::are_small_puzzles(&texts, width);
    }
    let is_puzzle =
        |part: &&Value| part.as_str().is_some_and(|it| likeness::looks_like_puzzle(it, hints));
    hints.size().is_some_and(|size| width == size * size)
        || width != hints.size().unwrap_or(rows.len()) && parts.iter().any(is_puzzle)
}

/// The grid of `cells`, whose number is a square. They are the text of `parts`.
fn square(parts: &[&Value], cells: &[String], context: &mut Context) -> Parsed {
    let size = cells.len().isqrt();
    let Some(shape) = context.hints.shape_of(size) else {
        return Err(refuse(1, format!("a {size}x{size} grid cannot be divided into boxes")));
    };
    grid(parts, cells, shape, context)
}

/// The puzzle of `shape` whose places have `cells`, which are the text of `parts`.
fn grid(parts: &[&Value], cells: &[String], shape: Shape, context: &mut Context) -> Parsed {
    let size = shape.columns();
    // In text, 12 could be two candidates.
    for (row, part) in (1..).zip(parts) {
        let mut numbers = part.elements().iter().filter_map(Value::as_f64);
        if let Some(number) = numbers.find(|&number| number > shape.digit_count() as f64) {
            let cause = format!("symbol {number} is out of range for {}", shape.in_words());
            return Err(refuse(row, cause));
        }
    }
    let objects =
        Vec::from_iter(parts.iter().flat_map(|part| part.elements()).map(|cell| match cell {
            Value::Object(cell) => Some(cell),
            _ => None,
        }));
    let places =
        objects.iter().zip(0..).filter_map(|(cell, at)| Some((cell_object::place((*cell)?)?, at)));
    let is_in_order = |first: u64| {
        places
            .clone()
            .all(|(place, at)| place == [at / size, at % size].map(|it| it as u64 + first))
    };
    if !is_in_order(0) && !is_in_order(1) {
        let error = refuse(1, "the cells of this list are not all there, row by row".to_owned());
        return Err(error.with_remedy("list every cell in order, the blanks too"));
    }
    let mut record = text::from_cells(cells, shape, context)?;
    if let Some((key, value)) = objects.into_iter().flatten().find_map(cell_object::unknown) {
        unread::note(&mut record, unread::shared(key, &value.to_string()));
    }
    Ok(record)
}

fn refuse(row: usize, cause: String) -> Box<ParseError> {
    ParseError::new(row as u64, 1, cause, "")
}

fn row_cells(row: &Value, hints: &Hints) -> Vec<String> {
    match row {
        Value::String(row) => text::cells_of_row(row, hints),
        _ => row.elements().iter().map(cell_text).collect(),
    }
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(digits) => Vec::from_iter(digits.iter().map(cell_text)).join(","),
        Value::Object(object) => match cell_object::digit(object).map(cell_text) {
            Some(digit)
                if cell_object::is_placed(object)
                    && digit.starts_with(|c| matches!(c, '1'..='9')) =>
            {
                format!("u{digit}")
            }
            Some(digit) => digit,
            None => cell.to_string(),
        },
        // Some programs write every number with a fraction.
        _ => cell.as_f64().map_or_else(|| cell.to_string(), |number| number.to_string()),
    }
}

/// The marks in a list of the digits of each cell, which may be grouped by row.
/// A cell that is `filled` holds its digit alone.
pub(super) fn marks(list: &Value, filled: &Grid) -> Option<Marks> {
    let shape = filled.shape();
    let mut cells: Vec<_> = list.as_array()?.iter().collect();
    if cells.len() == shape.rows() && cells.len() != shape.cell_count() {
        cells = cells.iter().filter_map(|row| row.as_array()).flatten().collect();
    }
    let set = |cell: &Value| -> Option<DigitSet> {
        let digit = |number: &Value| shape.digit_of_value(number.as_u64()?.try_into().ok()?);
        cell.as_array()?.iter().map(digit).collect()
    };
    let sets: Vec<_> = cells.into_iter().map(set).collect::<Option<_>>()?;
    (sets.len() == shape.cell_count()).then(|| {
        Marks::from_fn(shape, |cell| {
            filled[cell].map_or(sets[shape.cell_index(cell)], DigitSet::of)
        })
    })
}
