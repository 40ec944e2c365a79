//! Ranges of clues and of ratings, as they are typed. Either end can be left open.

use std::ops::RangeInclusive;

use crate::logic::rate::Level;
use crate::logic::step::Difficulty;

pub(super) const RATING_HELP: &str = "A rating on the Sudoku Explainer scale, such as 7.2, or a \
    level: easy, medium, hard, expert or extreme. Two of those make a range, such as 3-4.5 or \
    easy-hard. One end can be left open, as in 9-.";

pub(super) fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let count = |end: &str| end.parse().ok().map(|count| count..=count);
    parse_range(text, 0..=usize::MAX, count)
        .ok_or("expected a number, or a range from low to high such as 26-30")
}

pub(super) fn parse_rating(text: &str) -> Result<RangeInclusive<Difficulty>, &'static str> {
    let level = |end: &str| Level::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(end));
    let ratings = |end: &str| level(end).map(Level::ratings).or(number(end).map(|it| it..=it));
    parse_range(text, Difficulty::default()..=Difficulty::BEYOND_SCALE, ratings).ok_or(
        "expected a rating in tenths, a level such as hard, or a range from low to high such as \
         3-4.5 or 9-",
    )
}

fn number(text: &str) -> Option<Difficulty> {
    let (units, tenths) = text.split_once('.').unwrap_or((text, "0"));
    let tenths = format!("{units}{tenths}").parse().ok().filter(|_| tenths.len() == 1);
    tenths.filter(|_| !units.is_empty()).map(Difficulty::from_tenths)
}

/// Each end stands for the range that `meaning` gives it, and an open end for `everything`.
fn parse_range<T: Copy + Ord>(
    text: &str,
    everything: RangeInclusive<T>,
    meaning: impl Fn(&str) -> Option<RangeInclusive<T>>,
) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let (low, high) = match (low.trim(), high.trim()) {
        ("", high) => (everything, meaning(high)?),
        (low, "") => (meaning(low)?, everything),
        (low, high) => (meaning(low)?, meaning(high)?),
    };
    Some(*low.start()..=*high.end()).filter(|range| !range.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_is_a_number_a_level_or_open() {
        let tenths =
            |text| parse_rating(text).ok().map(|it| [it.start(), it.end()].map(|end| end.tenths()));
        assert_eq!(tenths("Hard"), Some([26, 44]));
        assert_eq!(tenths("medium-5"), Some([16, 50]));
        assert_eq!(tenths("-3.4"), Some([0, 34]));
        assert_eq!(tenths("9-"), Some([90, Difficulty::BEYOND_SCALE.tenths()]));
        assert_eq!(["-", "", "hard-easy", "7.25", "tough"].map(tenths), [None; 5]);
        assert_eq!(parse_clues("-22"), Ok(0..=22));
    }
}
