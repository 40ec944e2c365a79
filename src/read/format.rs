//! Recognises the format of an input by how it starts.

use std::io;

use super::json::Json;
use super::text::Text;
use super::xml::Xml;
use super::{Context, decode};

/// The reader for one format. It queues each record in the context as soon as that is certain.
pub(super) trait Format: Send {
    /// Takes the next bytes of the input, which can end anywhere.
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()>;

    /// Queues any puzzle that is complete, though more input might have added to it.
    fn answer(&mut self, _context: &mut Context) {}

    /// Queues what is left, at the end of the input.
    fn finish(&mut self, context: &mut Context) -> io::Result<()>;
}

enum Kind {
    Text,
    Json,
    Xml,
}

/// The reader for the input that starts with `head`, or `None` if it takes more to tell.
pub(super) fn recognise(head: &[u8], is_all: bool) -> Option<Box<dyn Format>> {
    Some(
        match after_comments(decode::without_mark(head))
            .and_then(kind)
            .or(is_all.then_some(Kind::Text))?
        {
            Kind::Text => Box::<Text>::default(),
            Kind::Json => Box::<Json>::default(),
            Kind::Xml => Box::<Xml>::default(),
        },
    )
}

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

fn kind(head: &[u8]) -> Option<Kind> {
    let (first, rest) = head.split_first()?;
    let second = *rest.trim_ascii_start().first()?;
    Some(match (first, second) {
        (b'{', b'"' | b'}') | (b'[', b'{' | b'"' | b']') => Kind::Json,
        (b'[', b'[' | b'0'..=b'9' | b'-' | b'n') => list_kind(head, second)?,
        (b'<', b'?' | b'!') => Kind::Xml,
        (b'<', b'a'..=b'z' | b'A'..=b'Z') => {
            let tag = &rest[..rest.iter().position(|byte| !byte.is_ascii_alphabetic())?];
            if matches!(tag, b"pre" | b"code" | b"b" | b"i" | b"u") {
                Kind::Text
            } else {
                Kind::Xml
            }
        }
        _ => Kind::Text,
    })
}

/// The text reader takes what only looks like JSON: the lists of Python, NumPy and C, and a
/// bracketed row on each line.
fn list_kind(head: &[u8], second: u8) -> Option<Kind> {
    let Some(end) = memchr::memchr(b']', head) else {
        return (head.len() > 4096).then_some(Kind::Json);
    };
    let first_list = &head[..end];
    let has = |wanted: &[u8]| first_list.iter().any(|byte| wanted.contains(byte));
    let is_json =
        (has(b",") || !has(b"0123456789")) && !has(b"'N") && (second == b'[' || has(b"\r\n"));
    Some(if is_json { Kind::Json } else { Kind::Text })
}
