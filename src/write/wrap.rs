//! Measures text and breaks it into lines, for a terminal and for a printed page alike.

use std::iter::repeat_n;
use std::ops::Add;

use unicode_width::UnicodeWidthStr;

/// The columns of a terminal that `text` takes.
#[inline]
pub(super) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// Appends `count` spaces.
#[inline]
pub(super) fn pad(text: &mut String, count: usize) {
    text.extend(repeat_n(' ', count));
}

/// How many pieces of these `widths` go on a line, with `gap` between each two. A piece is never
/// broken, so the first goes there even if it is wider than `room`.
pub(super) fn fitting<W: Copy + Add<Output = W> + PartialOrd>(
    mut widths: impl Iterator<Item = W>,
    gap: W,
    room: W,
) -> usize {
    let Some(mut taken) = widths.next() else { return 0 };
    let fits = |&width: &W| {
        taken = taken + gap + width;
        taken <= room
    };
    1 + widths.take_while(fits).count()
}

/// `pieces` in lines, with `gap` between each two on a line. `measure` gives the width of a text
/// in the unit of `room`.
#[cfg(feature = "print")]
pub(super) fn lines(
    mut pieces: &[&str],
    gap: &str,
    room: f32,
    measure: &dyn Fn(&str) -> f32,
) -> Vec<String> {
    let (mut lines, width) = (Vec::new(), |text: &str| f64::from(measure(text)));
    while !pieces.is_empty() {
        let count = fitting(pieces.iter().map(|piece| width(piece)), width(gap), room.into());
        lines.push(pieces[..count].join(gap));
        pieces = &pieces[count..];
    }
    lines
}
