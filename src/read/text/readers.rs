//! The readers of a puzzle that stands on one line, in the order in which they are tried.
//!
//! Each returns `None` for a line that is not in its format, and an error for one that is but has
//! a fault. To add a format, write such a function and give it a row above the forgiving reader.

use super::line::Line;
use super::{hodoku, link, one_line, row};
use crate::read::{Context, Entry, InputFormat, ParseError, Remedy};

type LineReader = fn(&Line, &mut Context) -> Option<Entry>;

/// The strict readers know their format by a sure sign. The last forgives much, so it comes last.
const READERS: &[(InputFormat, LineReader)] = &[
    (InputFormat::Link, link::read),
    (InputFormat::Hodoku, hodoku::read),
    (InputFormat::Line, one_line::read),
];

/// The puzzle that `line` holds by itself. One in another format than the hinted one is an error,
/// so that it is not skipped as prose.
pub(super) fn whole_puzzle(line: &Line, context: &mut Context) -> Option<Entry> {
    if row::is_border(&line.chars) {
        return None;
    }
    let mut first_of = |is_allowed: bool| {
        READERS.iter().find_map(|&(format, read)| {
            (context.hints.allow(format) == is_allowed).then(|| read(line, context))?
        })
    };
    first_of(true).or_else(|| first_of(false).map(|_| Err(wrong_format(line))))
}

pub(super) fn wrong_format(line: &Line) -> Box<ParseError> {
    line.error(0, "this puzzle is not in the format that was named")
        .with_remedy(Remedy::CheckFormat)
}
