//! The values of `--format`.

use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ValueEnum};

/// Extensions of archives, and of compression other than gzip.
const PACKED: &[&str] =
    &["7z", "br", "bz2", "lz", "lz4", "lzma", "rar", "tar", "tgz", "xz", "zip", "zst"];

/// Extensions that plainly mean a format which no command writes.
const FOREIGN: &[&str] = &[
    "arrow",
    "avif",
    "bmp",
    "db",
    "doc",
    "docx",
    "eps",
    "epub",
    "feather",
    "gif",
    "heic",
    "jpeg",
    "jpg",
    "lp",
    "mps",
    "npy",
    "npz",
    "odp",
    "ods",
    "odt",
    "opensudoku",
    "parquet",
    "pkl",
    "ppt",
    "pptx",
    "ps",
    "rtf",
    "smt2",
    "sqlite",
    "tex",
    "tif",
    "tiff",
    "toml",
    "tsv",
    "webp",
    "xls",
    "xlsm",
    "xlsx",
    "xml",
    "yaml",
    "yml",
];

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
    /// A table with the input's own columns, and then the answer
    Csv,
    /// A grid of candidates
    Pencil,
    /// The exact-cover matrix, in Knuth's format
    Dlx,
    /// A formula for a SAT solver, in DIMACS form
    Cnf,
    /// Plain text
    Text,
    /// One web page that needs no other file
    Html,
    /// A picture
    Svg,
    /// A picture in pixels
    Png,
    /// Pages to print
    Pdf,
    /// A string for Interactive Sudoku Solver
    Iss,
    /// A link that opens in SudokuPad
    Fpuzzles,
}

impl Format {
    /// The format of the file at `path`: the one that was `asked` for, or else the one that its
    /// extension means, which must be `offered`. An ending of `.gz` is looked past.
    pub fn of_file(path: &Path, asked: Option<Self>, offered: &[Self]) -> Result<Option<Self>> {
        let inner = path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new);
        let Some(extension) = inner.extension() else { return Ok(asked) };
        let extension = extension.to_string_lossy().to_ascii_lowercase();
        if PACKED.contains(&&*extension) {
            bail!(
                "xsolve does not write .{extension} files; an output that ends in .gz is compressed"
            );
        }
        let meant = match Self::of_extension(&extension) {
            _ if asked.is_some() => return Ok(asked),
            Some(format) if !offered.contains(&format) => format.name(),
            None if FOREIGN.contains(&&*extension) => extension,
            format => return Ok(format),
        };
        bail!(
            "the output file's extension suggests {meant}, which this command does not write; use another name, or --format"
        )
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "sdm" => Some(Self::Line),
            "ss" => Some(Self::Grid),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "csv" => Some(Self::Csv),
            "cnf" | "dimacs" => Some(Self::Cnf),
            "dlx" => Some(Self::Dlx),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    /// Whether an answer takes several lines, and so needs an empty one before it.
    pub fn is_block(self) -> bool {
        !matches!(
            self,
            Self::Line | Self::Numbers | Self::Json | Self::Csv | Self::Iss | Self::Fpuzzles
        )
    }

    /// Whether the whole output is one document, which a line such as `invalid` would spoil.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Dlx | Self::Cnf | Self::Html | Self::Svg | Self::Png | Self::Pdf)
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

/// Whether the name of an output asks for it to be compressed.
pub(crate) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
