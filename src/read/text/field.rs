//! Puzzles in the text of one field of a table, of JSON or of XML.

use super::document::Document;
use super::line::Line;
use super::{cells, classic, split};
use crate::grid::Shape;
use crate::puzzle::record::Layout;
use crate::read::{Context, Entry, Hints, ParseError};

/// All the records in `field`, placed by line and column within it.
fn puzzles(field: &str, context: &mut Context) -> Vec<Entry> {
    context.with_hints(context.hints.clone(), |context| {
        let mut document = Document::new(None);
        for (number, line) in (1..).zip(field.lines()) {
            document.line(number, line, context);
        }
        document.finish(context);
        context.entries.drain(..).collect()
    })
}

/// The text of each cell in a field that holds one row.
pub(in crate::read) fn cells_of_row(field: &str, hints: &Hints) -> Vec<String> {
    let line = Line::new(1, &field.replace(['\n', '\r'], " "), hints);
    split::cells(&line, line.whole(), hints).into_iter().map(|cell| line.written(cell)).collect()
}

/// The grid of `shape` that has a field for each cell. An error's line is the number of its row.
pub(in crate::read) fn from_cells(fields: &[String], shape: Shape, context: &mut Context) -> Entry {
    let mut lines = Vec::new();
    for (row, fields) in (1..).zip(fields.chunks(shape.columns())) {
        for field in fields {
            let line = Line::new(row, if field.is_empty() { "." } else { field }, &context.hints);
            lines.push((line.whole(), line));
        }
    }
    let written: Vec<_> = lines.iter().map(|(span, line)| (line, span)).collect();
    cells::read(&written, shape, Layout::OneLine, context)
}

/// The one puzzle that `field` should hold.
pub(in crate::read) fn one_puzzle(field: &str, context: &mut Context) -> Entry {
    if context.hints.allow_classic()
        && let Some(mut record) = classic::record(1, field.as_bytes())
    {
        record.box_guessed = context.hints.shape.is_none();
        return Ok(record);
    }
    match <[Entry; 1]>::try_from(puzzles(field, context)) {
        Ok([entry]) => entry,
        Err(none) if none.is_empty() => {
            Err(ParseError::new(1, 1, "this field holds no puzzle", ""))
        }
        Err(_) => Err(ParseError::new(1, 1, "this field holds more than one puzzle", "")),
    }
}
