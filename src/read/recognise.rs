//! Recognises the format of an input by how it starts.

use super::context::Container;
use super::format::InputFormat;
use super::json::JsonReader;
use super::page::{Markup, PageReader};
use super::text::TextReader;
use super::xml::XmlReader;
use super::{html, latex};

/// The reader for the `hinted` format, or else for the input that starts with `head`. It is `None`
/// if it takes more to tell.
pub(super) fn recognise(
    head: &[u8],
    is_all: bool,
    hinted: Option<InputFormat>,
) -> Option<Box<dyn Container>> {
    // A puzzle of f-puzzles comes as JSON or as a link.
    let hinted = hinted.filter(|&format| format != InputFormat::Fpuzzles);
    let format = hinted.or_else(|| after_comments(head).and_then(kind));
    if matches!(hinted, None | Some(InputFormat::Grid | InputFormat::Table))
        && format != Some(InputFormat::Json)
    {
        if let Some(markup) = markup(head) {
            return Some(Box::new(PageReader::new(markup)));
        } else if format == Some(InputFormat::Xml) && !is_all {
            // Only a later tag may show this to be HTML, and both are read whole anyway.
            return None;
        }
    }
    Some(match format {
        None if !is_all => return None,
        Some(InputFormat::Json) => Box::<JsonReader>::default(),
        Some(InputFormat::Xml) => Box::<XmlReader>::default(),
        _ => Box::<TextReader>::default(),
    })
}

/// The markup of a page, if a line of `head` starts with a sure sign of one.
fn markup(head: &[u8]) -> Option<Markup> {
    memchr::memchr2(b'<', b'\\', head)?;
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    head.lines().map(str::trim_start).find_map(|line| {
        let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
        let opens_table = |(at, _)| latex::opened_table(&line[at..]).is_some();
        if line.starts_with('<') && has(&["<!doctype html", "<html", "<td>", "<td "]) {
            Some(html::passages as Markup)
        } else if line.starts_with(['\\', '$'])
            && (has(&["\\documentclass"]) || line.match_indices('\\').any(opens_table))
        {
            Some(latex::passages as Markup)
        } else {
            None
        }
    })
}

/// The text reader tells its own formats apart, line by line, so any of them stands for all.
const TEXT: InputFormat = InputFormat::Line;

/// No row is this many bytes long, so a list that has not closed by then holds whole puzzles.
const LONGEST_ROW: usize = 4096;

/// `head` from its first line that is not empty, a comment or the fence of a code block.
fn after_comments(mut head: &[u8]) -> Option<&[u8]> {
    loop {
        head = head.trim_ascii_start();
        if !matches!(head, [b'/', b'/', ..] | [b'#', b' ', ..] | [b'`', ..]) {
            return Some(head);
        }
        let end = memchr::memchr2(b'\n', b'\r', head)?;
        head = &head[end..];
    }
}

fn kind(head: &[u8]) -> Option<InputFormat> {
    let (first, rest) = head.split_first()?;
    let second = *rest.trim_ascii_start().first()?;
    Some(match (first, second) {
        (b'{', b'"' | b'}') | (b'[', b'{' | b'"' | b']') => InputFormat::Json,
        (b'[', b'[' | b'0'..=b'9' | b'-' | b'n') => list_kind(head, second)?,
        (b'<', b'?' | b'!') => InputFormat::Xml,
        (b'<', b'a'..=b'z' | b'A'..=b'Z') => {
            let tag = &rest[..rest.iter().position(|byte| !byte.is_ascii_alphabetic())?];
            if matches!(tag, b"pre" | b"code" | b"b" | b"i" | b"u") {
                TEXT
            } else {
                InputFormat::Xml
            }
        }
        _ => TEXT,
    })
}

/// The text reader takes what only looks like JSON: the lists of Python, NumPy and C, and a
/// bracketed row on each line.
fn list_kind(head: &[u8], second: u8) -> Option<InputFormat> {
    let Some(end) = memchr::memchr(b']', head) else {
        return (head.len() > LONGEST_ROW).then_some(InputFormat::Json);
    };
    let first_list = &head[..end];
    let has = |wanted: &[u8]| first_list.iter().any(|byte| wanted.contains(byte));
    let is_json =
        (has(b",") || !has(b"0123456789")) && !has(b"'N") && (second == b'[' || has(b"\r\n"));
    Some(if is_json { InputFormat::Json } else { TEXT })
}
