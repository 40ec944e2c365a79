//! The formats that can be named.

use strum::{IntoStaticStr, VariantArray};

/// A way of writing puzzles, for [`Hints::format`](crate::Hints::format).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
