//! The strict formats that take several lines: a picture, a list in source code, and ISS items.
//!
//! Each holds lines back for as long as they may be its own. What comes out is whole puzzles, and
//! the lines that no format wanted, all in the order of the input.

use super::code::{CodeReader, Piece};
use super::foreign::IssLines;
use super::picture::PictureRows;
use crate::read::Context;
use crate::read::scan::line::TextLine;

#[derive(Default)]
pub(super) struct Runs {
    picture: PictureRows,
    code: CodeReader,
    iss: IssLines,
}

impl Runs {
    pub fn is_empty(&self) -> bool {
        self.picture.is_empty() && self.code.is_empty() && self.iss.is_empty()
    }

    /// Takes the next line, and returns all that is now certain.
    pub fn line(&mut self, line: TextLine, context: &mut Context) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for piece in self.picture.line(line, context) {
            self.offer_to_lists(piece, &mut pieces, context);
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
        let mut pieces = Vec::new();
        for piece in self.picture.finish(context) {
            self.offer_to_lists(piece, &mut pieces, context);
        }
        self.end_lists(&mut pieces, context);
        pieces
    }

    fn offer_to_lists(&mut self, piece: Piece, pieces: &mut Vec<Piece>, context: &mut Context) {
        if let Piece::Line(line) = piece {
            for piece in self.code.line(line, context) {
                self.offer_to_iss(piece, pieces, context);
            }
        } else {
            self.end_lists(pieces, context);
            pieces.push(piece);
        }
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
