//! The lines and tags that are never part of a puzzle.

use std::borrow::Cow;

use super::{foreign, name, picture_line};
use crate::read::Hints;
use crate::read::scan::line::{is_failed_formula, is_space};

pub(in crate::read) fn is_comment(text: &str, hints: &Hints) -> bool {
    let is_marked_row = || {
        let mut cells = text.split(|c| is_space(c) || c == '|').filter(|word| !word.is_empty());
        let is_candidates = |word: &str| word.trim_matches(['#', '*']).parse::<u32>().is_ok();
        cells.clone().count() == 9 && cells.all(is_candidates)
    };
    let is_sheet_row = || {
        let mut fields = text.split(['\t', ',', ';']);
        fields.next().is_some_and(|first| is_failed_formula(&Vec::from_iter(first.chars())))
            && fields.next().is_some_and(|second| second.len() <= 2 || second.starts_with('#'))
    };
    let starts_with = |sign: &str| text.starts_with(sign) && !text.starts_with(hints.characters());
    starts_with("//")
        || starts_with("%")
        || starts_with("```") && !text.trim_start_matches('`').ends_with('`')
        || starts_with("#")
            && !is_marked_row()
            && !is_sheet_row()
            && !picture_line::starts(text, hints)
}

/// `text` with spaces in the place of forum tags such as `[code]` and of the `>` that quotes a
/// line, so that columns stay true. A frame of `#` gets bars, so that it is no comment.
pub(super) fn without_tags<'a>(text: &'a str, hints: &Hints) -> Cow<'a, str> {
    const LAYOUT_TAGS: [&str; 4] = ["code", "quote", "pre", "br"];
    const STYLE_TAGS: [&str; 6] = ["b", "i", "u", "color", "size", "font"];
    if text.starts_with("# ")
        && text.trim_end().ends_with(" #")
        && text.contains(" # ")
        && !hints.characters().contains(&'#')
        // In a picture, `#` is a place with no cell. A middle row of a samurai has twelve.
        && hints.board().is_none()
        && text.matches('#').count() != 12
        && !(text.contains("# # # ") && text.contains(|c: char| c.is_alphanumeric() || c == '.'))
    {
        return Cow::Owned(text.replace('#', "|"));
    }
    let mut result = Cow::Borrowed(text);
    let has_signs = memchr::memchr3(b'[', b'<', b'>', text.as_bytes()).is_some();
    if !has_signs || foreign::has_pointers(text) {
        return result;
    }
    let mut blank_out =
        |start, length| result.to_mut().replace_range(start..start + length, &" ".repeat(length));
    if text.starts_with('>') && !hints.characters().contains(&'>') {
        blank_out(0, text.len() - text.trim_start_matches(['>', ' ']).len());
    }
    // What follows `Title:` or `Author:` is the setter's own text, however it is styled.
    let is_labelled = name::labelled_title(text).or(name::labelled_author(text)).is_some();
    let tags = LAYOUT_TAGS.iter().chain(if is_labelled { &[][..] } else { &STYLE_TAGS });
    for start in memchr::memchr2_iter(b'[', b'<', text.as_bytes()) {
        let rest = &text[start + 1..];
        let Some(length) = rest.bytes().take(40).position(|byte| matches!(byte, b']' | b'>'))
        else {
            continue;
        };
        let tag = &rest[..length];
        let name = tag.trim_matches(['/', ' ']).split('=').next().unwrap_or(tag);
        if tag.is_ascii() && tags.clone().any(|own| name.eq_ignore_ascii_case(own)) {
            blank_out(start, length + 2);
        }
    }
    result
}
