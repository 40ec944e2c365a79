//! The values of options, as they are typed on the command line or written in JSON.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::grid::Shape;
use crate::logic::rate::{Grade, Level};
use crate::logic::step::Difficulty;
use crate::read::InputFormat;
pub(crate) use crate::read::parse_digits;
use crate::setter::Symmetry;

#[cfg(feature = "cli")]
pub(super) const RATING_HELP: &str = "A rating on the Sudoku Explainer scale, such as 7.2, or a \
    level: easy, medium, hard, expert or extreme. Two of those make a range, such as 3-4.5 or \
    easy-hard. One end can be left open, as in 9-.";

/// A seed for one who has named none. It has 53 bits, which is as many as JSON readers keep.
pub(crate) fn random_seed() -> u64 {
    // In WebAssembly the hasher's keys are not random, so the clock has a part too.
    RandomState::new().hash_one((web_time::SystemTime::now(), web_time::Instant::now())) >> 11
}

/// A number of clues, or a range. Either end can be left open.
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

pub(super) fn parse_stars(text: &str) -> Result<u8, &'static str> {
    let stars = text.trim().parse().ok().filter(|stars| (1..=Grade::MOST_STARS).contains(stars));
    stars.ok_or("expected a number of stars from 1 to 5")
}

/// A range of minutes, of which either end can be left open. One number allows a tenth more or less.
pub(super) fn parse_minutes(text: &str) -> Result<RangeInclusive<Duration>, &'static str> {
    let time = |end: &str| {
        let time = Duration::try_from_secs_f64((end.parse::<f64>().ok()? * 60.0).round()).ok()?;
        let slack = if text.contains('-') { Duration::ZERO } else { time / 10 };
        Some(time - slack..=time.saturating_add(slack))
    };
    parse_range(text, Duration::ZERO..=Duration::MAX, time)
        .ok_or("expected a number of minutes, or a range from low to high such as 5-10 or 20-")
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

pub(super) fn parse_size(text: &str) -> Result<Shape, &'static str> {
    text.parse().ok().and_then(Shape::of_jigsaw).ok_or("expected a number of rows from 4 to 64")
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 2.5"),
    }
}

/// The one of `all` that is called `text`.
pub(super) fn named<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    text: &str,
) -> Result<T, String> {
    all.iter().copied().find(|&value| name(value) == text).ok_or_else(|| {
        format!("expected one of {}", Vec::from_iter(all.iter().copied().map(name)).join(", "))
    })
}

/// Reads one of `all` by its name, and offers the names in help and completions.
#[cfg(feature = "cli")]
pub(crate) fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};

    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |text| named(all, name, &text))
}

#[cfg(feature = "cli")]
pub(super) fn symmetry_choice() -> impl clap::builder::TypedValueParser<Value = Symmetry> {
    choice(Symmetry::ALL, Symmetry::name)
}

/// Accepts an argument that is no UTF-8. The program puts the text of that file in its place.
#[cfg(feature = "cli")]
pub(super) fn file_name() -> impl clap::builder::TypedValueParser<Value = String> {
    use clap::builder::{OsStringValueParser, TypedValueParser};

    OsStringValueParser::new().map(|name| name.to_string_lossy().into_owned())
}

#[cfg(feature = "cli")]
pub(super) fn rule_help() -> String {
    format!(
        "A rule that every puzzle obeys, besides its own, such as diagonals or 'different r1c1 \
         r5c5'. It can be repeated.\n\nThe names are {}.",
        crate::write::words::and_list(crate::puzzle::Rule::names())
    )
}

#[cfg(feature = "cli")]
pub(super) fn kinds_help() -> String {
    let names = crate::puzzle::rules::drawable::Drawable::all().map(|kind| kind.name());
    format!(
        "The kinds of clue to draw, with commas between, such as thermo,arrow,white-dot.\n\nThe \
         kinds are given, dots, xv, {}.",
        crate::write::words::and_list(names)
    )
}

/// Reads a JSON string or number as `parse` reads an argument. `null` leaves the option out.
pub(super) fn typed<'de, D: Deserializer<'de>, T, E: Display>(
    json: D,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let text = match Value::deserialize(json)? {
        Value::Null => return Ok(None),
        Value::String(text) => text,
        Value::Number(number) => number.to_string(),
        other => return Err(Error::custom(format!("expected a string or a number, not {other}"))),
    };
    parse(&text).map(Some).map_err(|cause| Error::custom(format!("{text:?}: {cause}")))
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    json: D,
) -> Result<Option<T>, D::Error> {
    typed(json, str::parse)
}

/// Reads an option that can be repeated, from one value or a list of them.
pub(super) fn repeated<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    let values = match Value::deserialize(json)? {
        Value::Array(values) => values,
        value => vec![value],
    };
    values.into_iter().filter_map(|it| parsed(it).map_err(Error::custom).transpose()).collect()
}

/// A number, for which `true` stands for 1.
pub(super) fn number_or_switch<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<NonZero<u64>>, D::Error> {
    match Value::deserialize(json)? {
        Value::Bool(is_on) => Ok(NonZero::new(is_on.into())),
        value => parsed(value).map_err(Error::custom),
    }
}

/// Defines a function for serde's `deserialize_with` from each parser.
macro_rules! json_readers {
    ($($name:ident: $value:ty = $parse:expr;)+) => {$(
        pub(super) fn $name<'de, D: Deserializer<'de>>(
            json: D,
        ) -> Result<Option<$value>, D::Error> {
            typed(json, $parse)
        }
    )+};
}

json_readers! {
    clues: RangeInclusive<usize> = parse_clues;
    digits: RangeInclusive<i32> = parse_digits;
    rating: RangeInclusive<Difficulty> = parse_rating;
    minutes: RangeInclusive<Duration> = parse_minutes;
    stars: u8 = parse_stars;
    seconds: Duration = parse_seconds;
    size: Shape = parse_size;
    symmetry: Symmetry = |text| named(Symmetry::ALL, Symmetry::name, text);
    input_format: InputFormat = |text| named(InputFormat::ALL, InputFormat::name, text);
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
