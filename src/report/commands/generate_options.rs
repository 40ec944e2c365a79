//! The options of `generate`, and the request that they make.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Deserialize;

use super::generate::Generate;
use crate::grid::{Pattern, Shape, Symbols};
use crate::logic::finders::Ladder;
use crate::logic::step::Difficulty;
use crate::puzzle::Rule;
use crate::read::{Hints, StatedBoard};
use crate::report::{Settings, values};
use crate::setter::{ClueKinds, Generator, Symmetry};

/// The options of `generate`, as a front end has them. `pattern` holds the text itself.
///
/// From Rust it is simpler to give [`Generate`] a [`Generator`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GenerateOptions {
    /// How many puzzles to make
    #[cfg_attr(feature = "cli", arg(value_name = "N", default_value = "1"))]
    pub count: Option<u64>,
    /// Boxes of R rows and C columns [default: 3x3]
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "RxC"))]
    #[serde(rename = "box", deserialize_with = "values::parsed")]
    pub shape: Option<Shape>,
    /// The number of rows, with the usual boxes; a jigsaw can have any, such as 7
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = values::parse_size))]
    #[cfg_attr(feature = "cli", arg(conflicts_with = "shape"))]
    #[serde(deserialize_with = "values::size")]
    pub size: Option<Shape>,
    /// The board, such as samurai, 6x8, or corners such as '0,0 6,6' [default: one square grid]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LAYOUT", conflicts_with = "size"))]
    pub layout: Option<String>,
    /// The values of the digits, such as 0-8 [default: from 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_digits))]
    #[serde(deserialize_with = "values::digits")]
    pub digits: Option<RangeInclusive<i32>>,
    /// The digits in order, such as 0123456789ABCDEF or WORD [default: numbers]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::parsed")]
    pub symbols: Option<Symbols>,
    /// A rule for every puzzle, such as diagonals; it can be repeated
    #[cfg_attr(feature = "cli", arg(long = "rule", value_name = "RULE"))]
    #[cfg_attr(feature = "cli", arg(long_help = values::rule_help()))]
    #[serde(rename = "rule", deserialize_with = "values::repeated")]
    pub rules: Vec<Rule>,
    /// Draw clues of these kinds, such as thermo,arrow,white-dot
    #[cfg_attr(feature = "cli", arg(long, value_name = "KINDS", long_help = values::kinds_help()))]
    #[serde(deserialize_with = "values::parsed")]
    pub with: Option<ClueKinds>,
    /// Cover each puzzle with cages, and give no clues unless it needs them
    #[cfg_attr(feature = "cli", arg(long))]
    pub killer: bool,
    /// Draw irregular regions in place of the boxes
    #[cfg_attr(feature = "cli", arg(long))]
    pub jigsaw: bool,
    /// The same seed gives the same puzzles [default: random]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The symmetry of the pattern of clues, and of new cages and regions
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::symmetry_choice()))]
    #[cfg_attr(feature = "cli", arg(default_value = "none"))]
    #[serde(deserialize_with = "values::symmetry")]
    pub symmetry: Option<Symmetry>,
    /// Put the clues where FILE has x, #, * or a digit; it has . for a blank
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::file_name()))]
    pub pattern: Option<String>,
    /// A number of clues, or a range such as 26-30
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_clues))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::clues")]
    pub clues: Option<RangeInclusive<usize>>,
    /// A rating, a level such as hard, or a range such as 3-4.5 or 9-
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_rating))]
    #[cfg_attr(feature = "cli", arg(long_help = values::RATING_HELP, allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::rating")]
    pub rating: Option<RangeInclusive<Difficulty>>,
    /// How hard it feels, from 1 for a beginner to 5
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = values::parse_stars))]
    #[serde(deserialize_with = "values::stars")]
    pub stars: Option<u8>,
    /// How long an ordinary player needs, such as 5-10 or 20-
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_minutes))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::minutes")]
    pub minutes: Option<RangeInclusive<Duration>>,
    /// A technique, or a group of them, that each puzzle calls for
    #[cfg_attr(feature = "cli", arg(long, value_name = "T"))]
    #[serde(deserialize_with = "values::parsed")]
    pub needs: Option<Ladder>,
}

impl GenerateOptions {
    /// The board that was asked for, or else the one that the other options imply.
    fn shape(&self, pattern: Option<&Pattern>) -> Result<Shape, String> {
        let implied_size = self
            .rules
            .iter()
            .find_map(Rule::grid_size)
            .or(pattern.map(Pattern::size))
            .or(self.digits.as_ref().map(|digits| digits.size_hint().0))
            .or(self.symbols.as_ref().map(|symbols| symbols.characters().len()));
        let is_open = self.shape.is_none() && self.layout.is_none();
        let size = self.size.or(implied_size.filter(|_| is_open).and_then(Shape::of_jigsaw));
        let board =
            StatedBoard::of_options(self.layout.clone(), self.digits.clone(), self.shape, size)?;
        // A jigsaw can have a size with no boxes. The generator refuses that for any other puzzle.
        let hints = board.added_to(&Hints { regions_size: board.side, ..Hints::new() });
        Ok(hints.map_err(|cause| format!("there is no such board: {cause}"))?.blank_board())
    }

    /// The request, with the time limit and the handles of `settings`, or what is wrong with it.
    pub(crate) fn generator(
        &self,
        pattern: Option<Pattern>,
        settings: &Settings,
    ) -> Result<Generator, String> {
        if !settings.shard.is_whole() && self.seed.is_none() {
            return Err("--shard needs a --seed, so that the shares belong together".to_owned());
        }
        let seed = self.seed.unwrap_or_else(values::random_seed);
        let mut generator = Generator::new(self.shape(pattern.as_ref())?, seed);
        generator.best_so_far = settings.best_so_far.clone();
        if self.killer {
            generator = generator.killer();
        }
        if self.jigsaw {
            generator = generator.jigsaw();
        }
        generator = self.symmetry.into_iter().fold(generator, Generator::symmetry);
        generator = pattern.into_iter().fold(generator, Generator::pattern);
        generator = self.clues.clone().into_iter().fold(generator, Generator::clues);
        generator = self.rating.clone().into_iter().fold(generator, Generator::rating);
        generator = self.stars.into_iter().fold(generator, Generator::stars);
        generator = self.minutes.clone().into_iter().fold(generator, Generator::minutes);
        generator = self.needs.into_iter().fold(generator, Generator::needs);
        generator = settings.timeout.into_iter().fold(generator, Generator::timeout);
        generator = settings.cancel.clone().into_iter().fold(generator, Generator::cancel);
        let with_rules = generator.rules(self.rules.iter().cloned());
        with_rules
            .map_err(|cause| format!("a --rule does not fit the grid: {cause}"))?
            .with(&self.with.clone().unwrap_or_default())
            .map_err(|cause| format!("the request cannot be met: {cause}"))
    }

    /// Readies `generator` to write these options' symbols, unless its request cannot be met.
    pub(crate) fn prepare(&self, generator: Generator) -> Result<Generate, String> {
        Generate::new(generator)
            .and_then(|generate| generate.symbols(self.symbols.clone().unwrap_or_default()))
            .map_err(|cause| format!("the request cannot be met: {cause}"))
    }
}
