//! The values of `--format`.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ValueEnum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// One line, in the input's own symbols
    Line,
    /// One line of numbers, with 0 for a blank
    Numbers,
    /// Drawn, with box borders
    Grid,
    /// One JSON object on a line for each answer
    Json,
    /// A grid of candidates
    Pencil,
    /// The exact-cover matrix, in Knuth's format
    Dlx,
    /// Plain text
    Text,
    /// One web page that needs no other file
    Html,
    /// A picture
    Svg,
    /// Pages to print
    Pdf,
}

impl Format {
    /// The formats that most commands have.
    pub const COMMON: &[Self] = &[Self::Line, Self::Numbers, Self::Grid, Self::Json];

    /// The format that the extension of `path` suggests.
    pub fn suggested_by(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sdm" => Some(Self::Line),
            "ss" => Some(Self::Grid),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "dlx" => Some(Self::Dlx),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    /// Whether an answer takes several lines, and so needs an empty one before it.
    pub fn is_block(self) -> bool {
        !matches!(self, Self::Line | Self::Numbers | Self::Json)
    }

    /// Whether the whole output is one document, which a line such as `invalid` would spoil.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Dlx | Self::Html | Self::Svg | Self::Pdf)
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Limits a command's `--format` to `formats`, in its help and completions too.
    pub fn only(formats: &'static [Self]) -> impl FnOnce(Arg) -> Arg {
        let names = PossibleValuesParser::new(formats.iter().filter_map(Self::to_possible_value));
        |arg| arg.value_parser(names.try_map(|name| Self::from_str(&name, false)))
    }
}
