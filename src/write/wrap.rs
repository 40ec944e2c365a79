//! Breaks text into lines, for a terminal and for a printed page alike.

use std::ops::Range;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::UnicodeWidthStr;

/// How wide a piece of text is, in the unit of the room that it must fit.
pub(super) type Measure<'a> = &'a dyn Fn(&str) -> f64;

/// The [`Measure`] of a terminal.
pub(super) fn columns(text: &str) -> f64 {
    text.width() as f64
}

/// `pieces` in lines, with `gap` between each two on a line. A piece is never broken. `rooms` has
/// the width of each line in turn, and its last width serves all later lines.
pub(super) fn lines(pieces: &[&str], gap: &str, rooms: &[f64], measure: Measure) -> Vec<String> {
    ranges(pieces, gap, rooms, measure).into_iter().map(|line| pieces[line].join(gap)).collect()
}

/// The positions in `pieces` of each of the [`lines`].
pub(super) fn ranges(
    pieces: &[&str],
    gap: &str,
    rooms: &[f64],
    measure: Measure,
) -> Vec<Range<usize>> {
    let gap = measure(gap);
    let measured = Vec::from_iter(pieces.iter().map(|it| Measured { width: measure(it), gap }));
    let (mut ranges, mut start) = (Vec::new(), 0);
    for line in wrap_first_fit(&measured, rooms).into_iter().filter(|line| !line.is_empty()) {
        ranges.push(start..start + line.len());
        start += line.len();
    }
    ranges
}

#[derive(Debug)]
struct Measured {
    width: f64,
    gap: f64,
}

impl Fragment for Measured {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.gap
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}
