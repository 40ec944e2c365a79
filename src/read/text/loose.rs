//! Makes records of loose lines: puzzles, rows, titles and statements about rules.
//!
//! Rows are gathered in a [`Block`] until their grid ends. Each puzzle then takes its title and the
//! rules of the [`Statements`] beside it, and waits in [`States`] for as long as a later state of
//! its game may follow.

use std::mem;

use super::block::Block;
use super::classify::{self, LineContent, LineRole};
use super::row::Drawing;
use super::statements::{Statements, note_variant_in_prose};
use super::states::{GamePart, States};
use super::{link, name};
use crate::puzzle::record::{Record, TextForm};
use crate::read::scan::line::TextLine;
use crate::read::{Context, Parsed};

#[derive(Default)]
pub(super) struct LooseLines {
    block: Block,
    pub states: States,
    pub statements: Statements,
    /// The name for the next puzzle.
    pub title: Option<String>,
}

impl LooseLines {
    /// Whether a puzzle that comes now depends on nothing above it.
    pub fn is_empty(&self) -> bool {
        self.block.is_empty()
            && self.states.is_empty()
            && self.statements.is_empty()
            && self.title.is_none()
    }

    /// Takes the next line, and says whether it was prose.
    pub fn line(&mut self, line: &TextLine, context: &mut Context) -> bool {
        if starts_yaml_item(line.text.trim()) {
            self.close(context);
            self.statements.new_item();
        }
        let mut is_prose = false;
        match classify::role(line, context) {
            LineRole::Empty => {
                self.block.empty_line(context);
                self.states.end_notes();
                self.collect(context);
                self.statements.empty_line();
            }
            LineRole::Statement(key, value) => {
                self.close(context);
                self.states.remember_last(context);
                if self.states.awaits_puzzle() {
                    self.statements.new_item();
                }
                self.statements.take(line, key, value, context);
            }
            LineRole::Heading(part) => {
                self.end_block(context);
                self.states.part = part;
            }
            LineRole::NoResult(entry) => self.puzzle(entry, "", context),
            LineRole::Comment => note_variant_in_prose(line.number, &line.text, context),
            LineRole::Content if self.states.part == GamePart::Notes => {}
            LineRole::Content => is_prose = self.content(line, context),
        }
        self.collect(context);
        is_prose
    }

    /// Takes a line that is a puzzle, a part of one, or prose, and says whether it was prose.
    fn content(&mut self, line: &TextLine, context: &mut Context) -> bool {
        match classify::content(line, context) {
            LineContent::Puzzle(entry) => {
                let name = entry.as_ref().ok().and_then(Record::name).unwrap_or("");
                note_variant_in_prose(line.number, name, context);
                self.puzzle(entry, &line.text, context);
            }
            LineContent::Drawing(Drawing::Row(mut row)) => {
                if !row.is_filler {
                    row.title = self.title.take();
                }
                self.block.row(row, context);
            }
            LineContent::Drawing(Drawing::Border(border)) => self.block.border(border, context),
            LineContent::Prose => {
                self.prose(line, context);
                return true;
            }
        }
        false
    }

    fn prose(&mut self, line: &TextLine, context: &mut Context) {
        self.block.text(context);
        self.collect(context);
        self.states.label = GamePart::labelled(&line.text);
        if let Some(title) = name::title(&line.text) {
            self.statements.prose(line.number, context);
            if !link::is_on(&line.text) {
                self.title = Some(title);
            }
        }
        note_variant_in_prose(line.number, &line.text, context);
    }

    /// Queues a whole puzzle, after all that came before it. `text` is its first line.
    pub fn puzzle(&mut self, mut entry: Parsed, text: &str, context: &mut Context) {
        self.end_block(context);
        self.states.label = GamePart::labelled(text).or(self.states.label);
        let title = self.title.take();
        if let Ok(record) = &mut entry
            && record.name().is_none()
        {
            record.set_name(title);
        }
        context.is_among_lines =
            !entry.as_ref().is_ok_and(|record| record.layout == TextForm::Drawn);
        self.hand_on(entry, context);
    }

    /// Queues any grid that is complete, though more lines might have added to it.
    pub fn answer(&mut self, context: &mut Context) {
        self.block.finish_if_whole(context);
        self.collect(context);
        self.states.answer(context);
    }

    /// Queues all that is held.
    pub fn finish(&mut self, context: &mut Context) {
        self.end_block(context);
        self.states.finish(context);
    }

    /// Queues the grids so far, so that the last in the queue is the one above.
    fn close(&mut self, context: &mut Context) {
        self.end_block(context);
        self.states.close(context);
    }

    fn end_block(&mut self, context: &mut Context) {
        self.block.finish(context);
        self.collect(context);
    }

    /// Hands on the grids that the block has completed.
    fn collect(&mut self, context: &mut Context) {
        for entry in mem::take(&mut self.block.done) {
            self.hand_on(entry, context);
        }
    }

    fn hand_on(&mut self, mut entry: Parsed, context: &mut Context) {
        self.states.note_givens(&entry);
        // A refused state or solution would be a second bad record.
        if !self.states.is_part_of_game(&entry) {
            entry = self.statements.apply(entry, context);
        }
        self.states.push(entry, context);
    }
}

fn starts_yaml_item(text: &str) -> bool {
    text == "---" || text.starts_with("- ") && text.contains(": ") && !text.contains('|')
}
