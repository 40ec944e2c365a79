//! The options of every command that reads puzzles.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::values;
use crate::grid::{Shape, Symbols};
use crate::puzzle::Rule;
use crate::read::{Hints, InputFormat, StatedBoard};

/// How to read the puzzles.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct ReadOptions {
    /// The format of the input [default: as its content shows]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::choice(InputFormat::ALL, InputFormat::name)))]
    #[serde(deserialize_with = "values::input_format")]
    from: Option<InputFormat>,

    /// Boxes of R rows and C columns [default: as drawn, else the squarest]
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "RxC", help_heading = "Input"))]
    #[serde(rename = "box", deserialize_with = "values::parsed")]
    shape: Option<Shape>,

    /// The number of rows, as in 6 for a 6x6 grid [default: as the input shows, else 9]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_size))]
    #[serde(deserialize_with = "values::size")]
    size: Option<Shape>,

    /// The board: a name such as samurai, corners such as "0,0 6,6", or a size such as 6x8
    /// [default: as the picture shows]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYOUT", help_heading = "Input"))]
    layout: Option<String>,

    /// The values of the digits, such as 0-8 [default: from 1, one for each cell of a row]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_digits))]
    #[serde(deserialize_with = "values::digits")]
    digits: Option<RangeInclusive<i32>>,

    /// The digits in order, where the guess is wrong: 0123456789ABCDEF
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::parsed")]
    symbols: Option<Symbols>,

    /// A rule for every puzzle, such as diagonals; it can be repeated
    #[cfg_attr(feature = "cli", arg(long = "rule", value_name = "RULE", help_heading = "Input"))]
    #[cfg_attr(feature = "cli", arg(long_help = values::rule_help()))]
    #[serde(rename = "rule", deserialize_with = "values::repeated")]
    rules: Vec<Rule>,
}

impl ReadOptions {
    pub const NAMES: &[&str] = &["from", "box", "size", "layout", "digits", "symbols", "rule"];

    /// The hints for the reader, or why the options do not fit together.
    pub fn hints(&self) -> Result<Hints, String> {
        let board = StatedBoard::of_options(
            self.layout.clone(),
            self.digits.clone(),
            self.shape,
            self.size,
        )?;
        let listed = self.symbols.as_ref().and_then(Symbols::list).map(|list| list.chars().count());
        if let (Some(shape), Some(listed)) = (self.shape.or(self.size), listed)
            && board.layout.is_none()
            && listed != shape.digit_count()
        {
            let needed = shape.digit_count();
            let flag = board.side.map_or(format!("--box {shape}"), |side| format!("--size {side}"));
            return Err(format!("{flag} needs {needed} symbols, but --symbols lists {listed}"));
        }
        let hints = Hints::new().rules(self.rules.iter().cloned());
        board.added_to(&Hints { symbols: self.symbols.clone(), format: self.from, ..hints })
    }
}
