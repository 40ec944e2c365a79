//! The readers of a puzzle that stands on one line, in the order in which they are tried.
//!
//! Each returns `None` for a line that is not in its format, and an error for one that is but has
//! a fault. To add a format, write such a function and give it a row above the forgiving reader.

use super::line::Line;
use super::{foreign, hodoku, jigsaw, link, one_line, row, samurai};
use crate::read::{Context, Entry, InputFormat, ParseError, Remedy};

type LineReader = fn(&Line, &mut Context) -> Option<Entry>;

/// The strict readers know their format by a sure sign. The last forgives much, so it comes last.
/// Each stands with the formats under which it may be named.
const READERS: &[(&[InputFormat], LineReader)] = &[
    (&[InputFormat::Fpuzzles, InputFormat::Link], foreign::fpuzzles_link),
    (&[InputFormat::Iss, InputFormat::Link], foreign::iss_link),
    (&[InputFormat::Killer, InputFormat::Link], foreign::killer_link),
    (&[InputFormat::Jigsaw, InputFormat::Link], foreign::jigsaw_link),
    (&[InputFormat::Iss], foreign::iss),
    (&[InputFormat::Killer], foreign::killer),
    (&[InputFormat::Line], samurai::on_line),
    (&[InputFormat::Link], link::read),
    (&[InputFormat::Jigsaw], jigsaw::read),
    (&[InputFormat::Hodoku], hodoku::read),
    (&[InputFormat::Line], one_line::read),
];

/// The puzzle that `line` holds by itself. One in another format than the hinted one is an error,
/// so that it is not skipped as prose.
pub(super) fn whole_puzzle(line: &Line, context: &mut Context) -> Option<Entry> {
    // The dots, slashes and `#` of an empty samurai would pass for a border.
    if row::is_border(&line.chars) && !line.text.contains("/######") {
        return None;
    }
    let mut first_of = |is_allowed: bool| {
        READERS.iter().find_map(|&(formats, read)| {
            let allows = formats.iter().any(|&format| context.hints.allow(format));
            (allows == is_allowed).then(|| read(line, context))?
        })
    };
    first_of(true).or_else(|| first_of(false).map(|_| Err(wrong_format(line))))
}

pub(super) fn wrong_format(line: &Line) -> Box<ParseError> {
    line.error(0, "this puzzle is not in the format that was named")
        .with_remedy(Remedy::CheckFormat)
}
