//! Puzzles in the text of one field of a table, of JSON or of XML.

use super::classic;
use super::document::Document;
use crate::read::{Context, Entry, ParseError};

/// All the records in `field`, placed by line and column within it.
pub(in crate::read) fn puzzles(field: &str, context: &mut Context) -> Vec<Entry> {
    context.with_hints(context.hints.clone(), |context| {
        let mut document = Document::new(None);
        for (number, line) in (1..).zip(field.lines()) {
            document.line(number, line, context);
        }
        document.finish(context);
        context.entries.drain(..).collect()
    })
}

/// The one puzzle that `field` should hold.
pub(in crate::read) fn one_puzzle(field: &str, context: &mut Context) -> Entry {
    if context.hints.allow_classic()
        && let Ok(cells) = field.as_bytes().try_into()
        && let Some(mut record) = classic::record(1, cells)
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
