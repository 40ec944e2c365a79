//! Plain text: lines, drawn grids, tables and links, among comments and prose.
//!
//! Text has no grammar, so it goes down through stages that each decide one thing:
//!
//! ```text
//! chunks -> lines -> document -+-> rules                      a [Rules] section
//!                              +-> grids -+-> csv             a table under a header
//!                                         +-> runs            a format of several lines
//!                                         +-> loose -+-> readers         a puzzle on a line
//!                                                    +-> block -> drawn  a drawn grid
//! ```
//!
//! They are tried from the top. Each but the last is strict: it knows its format by a sure sign, or
//! declines. What is left is a row, a border or prose, and only there does the reader guess.
//!
//! A drawn grid takes four steps. [`row`] tells rows from borders and prose. [`block`] gathers rows
//! until the grid ends, while [`sheet`], [`filler`] and [`frame`] clear away labels, margins and
//! borders. [`drawn`] checks that what is left is square, and [`states`] joins a grid to the other
//! states of the same game.
//!
//! A board that is not one square grid is a [`picture`] of several lines, or a [`picture_line`].
//!
//! The variants of other programs are among the readers: see [`foreign`] and [`jigsaw`].
//!
//! Beside all this, [`statements`] takes lines such as `variant: x` to the puzzles near them,
//! [`remarks`] does so with prose that may state a rule, and [`setting`] reads `box 3x2` and the like.
//!
//! [`classify`] says what a loose line is, and [`name`] finds a puzzle's name. A field of a table,
//! of JSON or of XML is a small text of its own, which [`field`] reads.
//!
//! Most lines of a large collection are 81 digits and dots. [`classic`] reads those straight from
//! their bytes, and they skip all the rest.

mod block;
mod classic;
mod classify;
mod code;
mod csv;
mod document;
mod drawn;
mod field;
mod filler;
mod foreign;
mod frame;
mod grids;
mod hodoku;
mod jigsaw;
mod lines;
mod link;
mod lists;
mod loose;
mod markup;
mod name;
mod one_line;
mod picture;
mod picture_line;
mod picture_row;
mod readers;
mod remarks;
mod row;
mod rules;
mod runs;
mod separate_grids;
mod setting;
mod sheet;
mod statements;
mod states;
mod sukaku;

use std::io;

use super::context::Container;
use super::{Context, decode, refusal};
use crate::base::limits;
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
pub(super) use classic::{bare_puzzle, plain_lines};
use document::Document;
pub(super) use field::{cells_of_row, from_cells, one_puzzle};
pub(super) use lines::LineCutter;
pub(super) use markup::is_comment;

/// A writer that sends this many bytes at once is emptying a buffer, which can end anywhere.
const SMALLEST_BUFFER: usize = 4096;

pub(super) struct TextReader {
    lines: LineCutter,
    document: Document,
    skipped: Skipped,
    /// Whether the last line was 81 cells alone, and went the quick way.
    is_last_plain: bool,
}

/// The text since the last record.
#[derive(Default)]
struct Skipped {
    lines: usize,
    bytes: usize,
    after_record: u64,
}

impl Default for TextReader {
    fn default() -> Self {
        let document = Document::new(Some(one_puzzle));
        Self {
            lines: LineCutter::default(),
            document,
            skipped: Skipped::default(),
            is_last_plain: false,
        }
    }
}

impl Container for TextReader {
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()> {
        let allow_classic = context.hints.allow_classic();
        self.lines.feed(chunk, |number, bytes| {
            let is_quick = allow_classic && self.document.quick_line(number, bytes, context);
            self.is_last_plain = is_quick && bytes.len() == 81;
            if is_quick {
                context.is_among_lines = true;
                return Ok(());
            }
            self.document.line(number, decode::text(bytes, number)?, context);
            self.skipped.add(number, bytes.len(), context.count)
        })?;
        self.document.remember_last(context);
        // The last record is held, since rules may follow it. So are the errors just before it:
        // they may be the rows of a 5×5, which only its `regions` will show to be a grid.
        let errors = context.entries.iter().rev().take_while(|entry| entry.is_err()).count();
        context.held = errors.clamp(1, Shape::MAX_SIZE).min(context.entries.len());
        Ok(())
    }

    /// The last puzzle is handed on, unless there is a sign that rules for it are on their way.
    fn pause(&mut self, last_read: usize, context: &mut Context) {
        let unfinished = self.lines.rest().map_or(&[][..], |(_, bytes)| bytes.trim_ascii_start());
        let is_whole = if self.document.is_in_section() {
            unfinished.is_empty() && self.document.answer_section(context)
        } else {
            let is_cut_anywhere = last_read >= SMALLEST_BUFFER;
            let could_be_label = unfinished.first().is_some_and(u8::is_ascii_alphabetic);
            !(unfinished.starts_with(b"[")
                || could_be_label
                || jigsaw::has_labels(unfinished)
                || self.document.has_undecided_remark() && !context.hints.interactive
                || is_cut_anywhere && self.document.has_had_rules())
        };
        if !is_whole {
            return;
        }
        // A drawn grid waits for a later state of its game, unless someone surely waits for it.
        let is_iss = unfinished.is_empty() && self.document.holds_whole_iss();
        let has_size = context.hints.shape.is_some() || context.hints.side.is_some();
        if context.hints.interactive || has_size || is_iss {
            self.document.answer_grids(context);
        }
        // A grid that is still open may turn out to be the regions of the puzzle above it.
        if let Some(Ok(last)) = context.entries.back()
            && last.layout == TextForm::OneLine
            && self.document.has_open_rows(last.puzzle.shape().columns())
        {
            return;
        }
        context.held = 0;
    }

    fn among_plain_lines(&mut self) -> Option<&mut LineCutter> {
        (self.is_last_plain && !self.lines.is_after_return() && !self.document.is_in_table())
            .then_some(&mut self.lines)
    }

    fn abandon(&mut self, context: &mut Context) {
        self.document.abandon(context);
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        if let Some((number, bytes)) = self.lines.rest() {
            self.document.line(number, decode::text(bytes, number)?, context);
        }
        self.document.finish(context);
        Ok(())
    }
}

impl Skipped {
    fn add(&mut self, number: u64, length: usize, records: u64) -> io::Result<()> {
        if self.after_record != records {
            *self = Self { after_record: records, ..Self::default() };
        }
        self.lines += 1;
        self.bytes += length;
        if self.lines > limits::SKIPPED_LINES || self.bytes > limits::SKIPPED_BYTES {
            let limit = "the limit of 30,000 lines or 2 MiB";
            return Err(refusal(format!("line {number}: no puzzle found within {limit}")));
        }
        Ok(())
    }
}
