//! The ways to write a puzzle as text, and what each can hold.

use super::question::Question;
use super::read_back::{self, Written, from_pencil_marks};
use super::refusal::Refusal;
use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::record::{Record, TextForm};
use crate::write::words::and_list;
use crate::write::{cnf, dlx, fpuzzles, iss, text};

/// A way to write a puzzle as text. It prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TextFormat {
    /// One line, in the puzzle's own symbols. It holds neither pencil marks nor rules.
    Line,
    /// One line of numbers, with 0 for a blank. It holds neither pencil marks nor rules.
    Numbers,
    /// Drawn, and followed by any rules. It holds no pencil marks.
    Grid,
    /// A drawn grid of candidates, followed by any rules. If an open cell has one candidate, and
    /// so looks like a given, the givens are drawn first.
    Pencil,
    /// The exact-cover matrix, in Knuth's format.
    Dlx,
    /// That matrix as a formula for a SAT solver, in DIMACS form.
    Cnf,
    /// A string for Interactive Sudoku Solver, on one line. It holds grids up to 16×16.
    Iss,
    /// A link that opens in SudokuPad. It holds grids up to 16×16, and most rules.
    Fpuzzles,
}

/// Whether a line would lose rules on which the solutions depend.
#[inline]
fn has_rules_to_keep(question: Question) -> bool {
    question.record.has_own_rules() && !question.puzzle().rules().ask_nothing()
}

impl TextFormat {
    /// Refuses a puzzle of which this format would lose some part. It may leave out rules that came
    /// as hints, since the same hints bring them back.
    #[inline]
    pub(crate) fn admit(self, question: Question) -> Result<(), Refusal> {
        if self == Self::Numbers {
            Refusal::of_zero_as_blank(question)?;
        }
        let cause = match (self, question.puzzle().marks()) {
            (Self::Line | Self::Numbers | Self::Grid, Some(_)) => {
                format!("{self} would lose the pencil marks; use --format pencil or json")
            }
            (Self::Line | Self::Numbers, None) if has_rules_to_keep(question) => {
                let rules = question.rule_names();
                format!("{self} would lose {rules}; use --format grid or json")
            }
            (Self::Pencil, Some(marks)) if marks.sets().iter().any(|set| set.is_empty()) => {
                "a cell with no candidate cannot be drawn; use --format json".to_owned()
            }
            (Self::Pencil, Some(_)) if hides_givens(question.puzzle()) => {
                "pencil would show an open cell as a given; use --format json".to_owned()
            }
            (Self::Dlx | Self::Cnf, _) if !question.puzzle().rules().is_exact_cover() => {
                let names = question.puzzle().rules().names_beyond_exact_cover();
                format!("{self} cannot state {}; use --format grid or json", and_list(names))
            }
            (Self::Iss | Self::Fpuzzles, _) => {
                match self.foreign(question.puzzle(), question.record) {
                    Ok(_) => return Ok(()),
                    Err(cause) => cause,
                }
            }
            _ => return Ok(()),
        };
        Err(Refusal::new(question, cause))
    }

    /// This format, or else the nearest one that can hold the puzzle.
    #[inline]
    #[must_use]
    pub fn or_wider(self, question: Question) -> Self {
        if question.puzzle().marks().is_some() {
            Self::Pencil
        } else if has_rules_to_keep(question) || question.puzzle().shape().lowest_value() == 0 {
            Self::Grid
        } else {
            self
        }
    }

    /// The line that another program reads as `puzzle`, or else why there is none.
    #[cold]
    fn foreign(self, puzzle: &Puzzle, record: &Record) -> Result<String, String> {
        if self == Self::Iss { iss::puzzle(puzzle) } else { fpuzzles::link(puzzle, record) }
    }

    /// Appends as much of `puzzle` as the format holds. The puzzle is that of `question`, or
    /// was made from that. A line has only its cells and its board, since scripts ask for those formats.
    #[inline]
    pub(crate) fn write(self, out: &mut Vec<u8>, question: Question, puzzle: &Puzzle) {
        match self {
            Self::Line => text::line(out, puzzle.givens(), question.symbols()),
            Self::Numbers => text::numbers(out, puzzle.givens()),
            _ => return self.write_named(out, question, puzzle, question.name()),
        }
        text::settings_after_cells(out, puzzle.shape());
    }

    /// Appends as much of `puzzle` and its `name` as the format holds, so that it reads back.
    #[inline]
    pub(crate) fn write_named(
        self,
        out: &mut Vec<u8>,
        question: Question,
        puzzle: &Puzzle,
        name: Option<&str>,
    ) {
        let start = out.len();
        let symbols = if self == Self::Numbers { &Symbols::NUMBERS } else { question.symbols() };
        match self {
            Self::Iss | Self::Fpuzzles => {
                let line = self.foreign(puzzle, question.record).expect("the puzzle was admitted");
                return out.extend(line.bytes().chain([b'\n']));
            }
            Self::Dlx => return out.extend_from_slice(dlx::puzzle(puzzle).as_bytes()),
            Self::Cnf => return out.extend_from_slice(cnf::puzzle(puzzle).as_bytes()),
            Self::Line => text::line(out, puzzle.givens(), symbols),
            Self::Numbers => text::numbers(out, puzzle.givens()),
            Self::Grid | Self::Pencil => self.draw(out, symbols, puzzle),
        }
        if matches!(self, Self::Line | Self::Numbers) {
            text::settings_after_cells(out, puzzle.shape());
        }
        let author = question.record.author().filter(|_| matches!(self, Self::Grid | Self::Pencil));
        if name.or(author).is_some() || !read_back::is_plain(puzzle.givens(), symbols) {
            let text = String::from_utf8(out.split_off(start)).expect("every format is UTF-8");
            let (form, puzzle) = &match self {
                Self::Line | Self::Numbers => (TextForm::OneLine, puzzle.givens().clone().into()),
                _ => (TextForm::Drawn, puzzle.clone()),
            };
            let written = Written { text: &text, form: *form, puzzle, symbols };
            out.extend_from_slice(written.signed(name, author).as_bytes());
        }
    }

    fn draw(self, out: &mut Vec<u8>, symbols: &Symbols, puzzle: &Puzzle) {
        let mut drawings = Vec::new();
        // Settings hold for one drawing, so with any the two drawings would be read as two puzzles.
        if self == Self::Grid || text::settings(puzzle.shape()).is_empty() && hides_givens(puzzle) {
            drawings.push(text::grid(puzzle, puzzle.givens(), symbols));
        }
        if self == Self::Pencil {
            let marks = puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates());
            drawings.push(text::pencil_marks(puzzle, &marks, symbols));
        }
        out.extend_from_slice(drawings.join("\n").as_bytes());
        text::rules(out, puzzle.rules());
    }
}

/// Whether the pencil marks of `puzzle` alone would not tell its givens from its open cells.
fn hides_givens(puzzle: &Puzzle) -> bool {
    from_pencil_marks(puzzle).givens() != puzzle.givens()
}
