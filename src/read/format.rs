//! The formats that can be named, and what the reader for a whole input must do.

use std::io;

use super::Context;

/// A way of writing puzzles, for [`Hints::format`](crate::Hints::format).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// A puzzle to a line.
    Line,
    /// A row to a line: plain, framed, from a spreadsheet, or a list in a program's source.
    Grid,
    /// CSV or TSV with a header, and a puzzle in one column.
    Table,
    /// Web addresses that carry a puzzle.
    Link,
    /// HoDoKu's library lines.
    Hodoku,
    /// JSON or JSON Lines.
    Json,
    /// XML, such as OpenSudoku's.
    Xml,
    /// The JSON of f-puzzles, its links, and SudokuPad's links that hold the same.
    Fpuzzles,
    /// The strings and links of Interactive Sudoku Solver.
    Iss,
    /// The killer strings of JSudoku and of the forums, and SudokuWiki's killer links.
    Killer,
    /// The jigsaw strings of SumoCue and of the forums, and SudokuWiki's jigsaw links.
    Jigsaw,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::Grid,
        Self::Table,
        Self::Link,
        Self::Hodoku,
        Self::Json,
        Self::Xml,
        Self::Fpuzzles,
        Self::Iss,
        Self::Killer,
        Self::Jigsaw,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Table => "table",
            Self::Link => "link",
            Self::Hodoku => "hodoku",
            Self::Json => "json",
            Self::Xml => "xml",
            Self::Fpuzzles => "fpuzzles",
            Self::Iss => "iss",
            Self::Killer => "killer",
            Self::Jigsaw => "jigsaw",
        }
    }
}

/// The reader for one format. It never waits for input, and queues each record in the context.
pub(super) trait FormatReader: Send {
    /// Takes the next bytes of the input, which can end anywhere.
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()>;

    /// The source has no more for now, and its writer may be waiting for an answer.
    fn pause(&mut self, _context: &mut Context) {}

    /// The input has failed. Queues any puzzle that is complete.
    fn abandon(&mut self, _context: &mut Context) {}

    /// Queues what is left, at the end of the input.
    fn finish(&mut self, context: &mut Context) -> io::Result<()>;
}
