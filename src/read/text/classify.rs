//! Says what one line of text is, when no table, list or section has claimed it.

use super::row::{self, Drawing};
use super::states::GamePart;
use super::{markup, readers, statements};
use crate::read::scan::line::TextLine;
use crate::read::{Context, Parsed};

/// What xsolve prints in the place of a puzzle that has no result.
const NO_RESULT: [&str; 4] = ["no solution", "multiple solutions", "invalid", "timeout"];

pub(super) enum LineRole<'a> {
    Empty,
    /// A key and a value that are about rules, as in `variant: x`.
    Statement(&'a str, &'a str),
    /// A heading such as `[State]`.
    Heading(GamePart),
    /// A word such as `timeout`, which reads back as a bad record.
    NoResult(Parsed),
    Comment,
    /// Anything else, which [`content`] tells apart.
    Content,
}

pub(super) enum LineContent {
    /// A whole puzzle, good or bad.
    Puzzle(Parsed),
    /// A row or a border of a drawn grid.
    Drawing(Drawing),
    Prose,
}

/// The role that `line` shows by its form alone.
pub(super) fn role<'a>(line: &'a TextLine, context: &Context) -> LineRole<'a> {
    let text = line.text.trim();
    // The empty row of the smallest spreadsheet has three tabs.
    if text.is_empty() && line.text.matches('\t').count() < 3 {
        LineRole::Empty
    } else if let Some((key, value)) = statements::parse(text) {
        LineRole::Statement(key, value)
    } else if let Some(part) = GamePart::named(text) {
        LineRole::Heading(part)
    } else if NO_RESULT.contains(&text) {
        let cause = format!("`{text}` stands here in the place of a puzzle");
        LineRole::NoResult(Err(line.error(0, cause)))
    } else if markup::is_comment(text, &context.hints) {
        LineRole::Comment
    } else {
        LineRole::Content
    }
}

pub(super) fn content(line: &TextLine, context: &mut Context) -> LineContent {
    match readers::whole_puzzle(line, context) {
        Some(entry) => LineContent::Puzzle(entry),
        None => row::drawing(line, &context.hints).map_or(LineContent::Prose, LineContent::Drawing),
    }
}
