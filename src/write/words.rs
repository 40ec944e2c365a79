//! Pieces of English sentences, and users' text made safe to show.

use std::fmt::{self, Display, Write};

use crate::base::sort::ColdSort;

/// Like `write!`, for a `&mut String`, which takes any write.
macro_rules! append {
    ($text:expr, $($format:tt)*) => {
        $crate::write::words::append_formatted($text, format_args!($($format)*))
    };
}
pub(super) use append;

/// The work of [`append`].
#[inline]
pub(super) fn append_formatted(text: &mut String, formatted: fmt::Arguments) {
    text.write_fmt(formatted).expect("a string takes any write");
}

/// Whether a terminal would act on `character`, or reorder the text around it, and not show it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a visible character in place of each control character, so columns stay the same.
pub(crate) fn printable(text: &str) -> String {
    let visible = |character| match character {
        '\t' => ' ',
        // Unicode has a picture for each of these.
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('?'),
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(visible).collect()
}

/// `text` as it must be written in HTML or SVG, in an element or a quoted attribute.
#[cfg(feature = "print")]
pub(crate) fn escape_markup(text: &str) -> String {
    let printable = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(printable).into_owned()
}

/// `1234567` as `1,234,567`.
pub(crate) fn thousands(number: u64) -> String {
    wide_thousands(number.into())
}

fn wide_thousands(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", wide_thousands(high), number % 1000),
    }
}

/// `1 puzzle`, or `1,500 puzzles`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    wide_counted(number.into(), noun)
}

/// [`counted`], for a number that may pass 64 bits.
pub(crate) fn wide_counted(number: u128, noun: &str) -> String {
    format!("{} {noun}{}", wide_thousands(number), if number == 1 { "" } else { "s" })
}

/// `text` as the start of a sentence.
pub(crate) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Each of `things` once, in order.
pub(super) fn in_order<T: Ord>(things: impl Iterator<Item = T>) -> Vec<T> {
    let mut things = Vec::from_iter(things);
    things.cold_sort();
    things.dedup();
    things
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn and_list(things: impl IntoIterator<Item: Display>) -> String {
    list(things, ", ", " and ")
}

/// `things` with `separator` between each two.
pub(super) fn joined(things: impl IntoIterator<Item: Display>, separator: &str) -> String {
    list(things, separator, separator)
}

/// `things` with `separator` between each two, but for the last two, which have `last_separator`.
pub(super) fn list(
    things: impl IntoIterator<Item: Display>,
    separator: &str,
    last_separator: &str,
) -> String {
    let mut list = ListWriter { text: String::with_capacity(64), separator, last_start: None };
    for thing in things {
        list.push(&thing);
    }
    list.finish(last_separator)
}

/// The work of [`list`], which is compiled once for all the types that are listed.
struct ListWriter<'a> {
    text: String,
    separator: &'a str,
    /// Where the last thing so far starts in `text`.
    last_start: Option<usize>,
}

impl ListWriter<'_> {
    fn push(&mut self, thing: &dyn Display) {
        if self.last_start.is_some() {
            self.text += self.separator;
        }
        self.last_start = Some(self.text.len());
        append!(&mut self.text, "{thing}");
    }

    fn finish(mut self, last_separator: &str) -> String {
        if let Some(start @ 1..) = self.last_start
            && last_separator != self.separator
        {
            self.text.replace_range(start - self.separator.len()..start, last_separator);
        }
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("é\x1b[2J\t\u{9b}\u{202e}\x7f"), "é␛[2J \u{fffd}\u{fffd}\u{fffd}");
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(counted(28_200_060, "cell"), "28,200,060 cells");
        assert_eq!([1, 2, 3].map(|last| and_list(1..=last)), ["1", "1 and 2", "1, 2 and 3"]);
    }
}
