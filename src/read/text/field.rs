//! Puzzles in the text of one field of a table, of JSON or of XML.

use super::classic;
use super::document::Document;
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
use crate::read::scan::line::TextLine;
use crate::read::scan::{cells, split};
use crate::read::{Context, Hints, ParseError, Parsed, review};

/// All the records in `field`, placed by line and column within it.
fn puzzles(field: &str, context: &mut Context) -> Vec<Parsed> {
    context.with_hints(context.hints.clone(), |context| {
        let mut document = Document::new(None);
        for (number, line) in (1..).zip(field.lines()) {
            document.line(number, line, context);
        }
        document.finish(context);
        let count = context.entries.len();
        review::join_solutions(&mut context.entries, count, &mut None);
        context.entries.drain(..).collect()
    })
}

/// The text of each cell in a field that holds one row.
pub(in crate::read) fn cells_of_row(field: &str, hints: &Hints) -> Vec<String> {
    let line = TextLine::new(1, &field.replace(['\n', '\r'], " "), hints);
    split::cells(&line, line.whole(), hints).into_iter().map(|cell| line.written(cell)).collect()
}

/// The grid of `shape` that has a field for each cell. An error's line is the number of its row.
pub(in crate::read) fn from_cells(
    fields: &[String],
    shape: Shape,
    context: &mut Context,
) -> Parsed {
    let mut lines = Vec::new();
    for (row, fields) in (1..).zip(fields.chunks(shape.columns())) {
        for field in fields {
            let line =
                TextLine::new(row, if field.is_empty() { "." } else { field }, &context.hints);
            lines.push((line.whole(), line));
        }
    }
    let written: Vec<_> = lines.iter().map(|(span, line)| (line, span)).collect();
    cells::read(&written, shape, TextForm::OneLine, context)
}

/// The one puzzle that `field` should hold.
pub(in crate::read) fn one_puzzle(field: &str, context: &mut Context) -> Parsed {
    if context.hints.allow_classic()
        && let Some(mut record) = classic::record(1, field.as_bytes())
    {
        record.box_guessed = context.hints.shape.is_none();
        return Ok(record);
    }
    match <[Parsed; 1]>::try_from(puzzles(field, context)) {
        Ok([entry]) => entry,
        Err(none) if none.is_empty() => {
            Err(ParseError::new(1, 1, "this field holds no puzzle", ""))
        }
        Err(_) => Err(ParseError::new(1, 1, "this field holds more than one puzzle", "")),
    }
}
