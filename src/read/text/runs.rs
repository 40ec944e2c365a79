//! The strict formats that take several lines: a samurai, a list in source code, and ISS items.
//!
//! Each holds lines back for as long as they may be its own. What comes out is whole puzzles, and
//! the lines that no format wanted, all in the order of the input.

use super::code::{CodeReader, Piece};
use super::foreign::IssLines;
use super::samurai::SamuraiRows;
use crate::read::Context;
use crate::read::scan::line::TextLine;

#[derive(Default)]
pub(super) struct Runs {
    samurai: SamuraiRows,
    code: CodeReader,
    iss: IssLines,
}

impl Runs {
    pub fn is_empty(&self) -> bool {
        self.samurai.is_empty() && self.code.is_empty() && self.iss.is_empty()
    }

    /// Takes the next line, and returns all that is now certain.
    pub fn line(&mut self, line: TextLine, context: &mut Context) -> Vec<Piece> {
        let is_first = self.samurai.is_empty();
        let mut pieces = Vec::new();
        if self.samurai.take(&line, context) {
            if is_first {
                self.end_lists(&mut pieces, context);
            } else if self.samurai.is_whole() {
                pieces.extend(self.samurai.finish(context).map(Piece::Grid));
            }
            return pieces;
        }
        pieces.extend(self.samurai.finish(context).map(Piece::Grid));
        for piece in self.code.line(line, context) {
            self.offer_to_iss(piece, &mut pieces, context);
        }
        pieces
    }

    pub fn holds_whole_iss(&self) -> bool {
        self.iss.may_be_whole()
    }

    /// Returns the puzzle of any ISS items so far, though more might have followed.
    pub fn end_iss(&mut self, context: &mut Context) -> Option<Piece> {
        self.iss.finish(context).map(Piece::Grid)
    }

    /// Returns all that is held.
    pub fn finish(&mut self, context: &mut Context) -> Vec<Piece> {
        let mut pieces = Vec::from_iter(self.samurai.finish(context).map(Piece::Grid));
        self.end_lists(&mut pieces, context);
        pieces
    }

    fn end_lists(&mut self, pieces: &mut Vec<Piece>, context: &mut Context) {
        for piece in self.code.finish(context) {
            self.offer_to_iss(piece, pieces, context);
        }
        pieces.extend(self.end_iss(context));
    }

    fn offer_to_iss(&mut self, piece: Piece, pieces: &mut Vec<Piece>, context: &mut Context) {
        if let Piece::Line(line) = &piece
            && self.iss.takes(line, context)
        {
            pieces.extend(self.iss.push(line, context).map(Piece::Grid));
        } else {
            pieces.extend(self.end_iss(context));
            pieces.push(piece);
        }
    }
}
