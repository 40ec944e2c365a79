//! The readers of a puzzle that stands on one line, in the order in which they are tried.
//!
//! Each returns `None` for a line that is not in its format, and an error for one that is but has
//! a fault. To add a format, write such a function and give it a row above the forgiving reader.

use super::{foreign, hodoku, jigsaw, link, one_line, picture_line, row};
use crate::read::foreign::links::SITES;
use crate::read::scan::line::TextLine;
use crate::read::{Context, InputFormat, ParseError, Parsed, Remedy};

type LineReader = fn(&TextLine, &mut Context) -> Option<Parsed>;

/// The readers that follow those of [`SITES`]. The strict ones know their format by a sure sign.
/// The last forgives much, so it comes last.
const READERS: &[(InputFormat, LineReader)] = &[
    (InputFormat::Iss, foreign::iss),
    (InputFormat::Killer, foreign::killer),
    (InputFormat::Line, picture_line::read),
    (InputFormat::Link, link::read),
    (InputFormat::Jigsaw, jigsaw::read),
    (InputFormat::Hodoku, hodoku::read),
    (InputFormat::Line, one_line::read),
];

/// The puzzle that `line` holds by itself. One in another format than the hinted one is an error,
/// so that it is not skipped as prose.
pub(super) fn whole_puzzle(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    // The dots, slashes and `#` of an empty board would pass for a border.
    if row::is_border(&line.chars) && !picture_line::starts(line.text.trim(), &context.hints) {
        return None;
    }
    let mut first_of = |is_allowed: bool| {
        let link = SITES.iter().find_map(|&(format, follow)| {
            let allows = context.hints.allow(format) || context.hints.allow(InputFormat::Link);
            (allows == is_allowed).then(|| foreign::link(line, follow, context))?
        });
        link.or_else(|| {
            READERS.iter().find_map(|&(format, read)| {
                (context.hints.allow(format) == is_allowed).then(|| read(line, context))?
            })
        })
    };
    first_of(true).or_else(|| first_of(false).map(|_| Err(wrong_format(line))))
}

pub(super) fn wrong_format(line: &TextLine) -> Box<ParseError> {
    line.error(0, "this puzzle is not in the format that was named")
        .with_remedy(Remedy::CheckFormat)
}
