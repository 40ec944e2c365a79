//! Makes records of loose lines: puzzles, rows, titles and statements about rules.
//!
//! Rows are gathered in a [`Block`] until their grid ends. Each puzzle then takes its title and the
//! rules of the [`Statements`] beside it, and waits in [`States`] for as long as a later state of
//! its game may follow.

use std::mem;

use super::block::Block;
use super::classify::{self, LineContent, LineRole};
use super::drawn::DrawnGrid;
use super::remarks::Remarks;
use super::row::Drawing;
use super::statements::Statements;
use super::states::{GamePart, States};
use super::{jigsaw, link, name};
use crate::puzzle::record::{Record, TextForm, Unread};
use crate::read::rulebook::Rulebook;
use crate::read::scan::line::TextLine;
use crate::read::{Context, Parsed, unread};

#[derive(Default)]
pub(super) struct LooseLines {
    block: Block,
    pub states: States,
    pub statements: Statements,
    pub remarks: Remarks,
    /// Whether the last grid was drawn and is a puzzle, so that its regions or clues may follow.
    follows_drawn_puzzle: bool,
    /// The last grid, if it looks like regions or clues and no puzzle above has taken it.
    early_clues: Option<EarlyClues>,
    /// The name for the next puzzle.
    pub title: Option<String>,
    /// The author of the next puzzle.
    pub author: Option<String>,
}

/// The cells of a grid that may belong to the puzzle below it.
struct EarlyClues {
    cells: String,
    /// The grid as a record, if it shows regions. It is handed on only if no puzzle follows.
    held: Option<Parsed>,
}

impl LooseLines {
    /// Whether a puzzle that comes now depends on nothing above it.
    pub fn is_empty(&self) -> bool {
        self.block.is_empty()
            && self.states.is_empty()
            && self.statements.is_empty()
            && self.remarks.is_empty()
            && self.early_clues.is_none()
            && self.title.is_none()
            && self.author.is_none()
    }

    /// Whether a drawn grid with rows of this `width` has begun, and more rows may follow.
    pub fn has_open_rows(&self, width: usize) -> bool {
        self.block.has_row_of(width)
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
                self.remarks.end_paragraph_at_top();
                if mem::take(&mut self.remarks.follows_puzzle) {
                    self.remarks.give_back(self.states.last_mut(&mut context.entries));
                }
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
            LineRole::Comment => self.remarks.take(&line.text, true),
            LineRole::Content if self.states.part == GamePart::Notes => {}
            LineRole::Content => is_prose = self.content(line, context),
        }
        self.collect(context);
        is_prose
    }

    /// Takes a line that is a puzzle, a part of one, or prose, and says whether it was prose.
    fn content(&mut self, line: &TextLine, context: &mut Context) -> bool {
        match classify::content(line, context) {
            LineContent::Puzzle(entry) => self.puzzle(entry, &line.text, context),
            LineContent::Drawing(Drawing::Row(mut row)) => {
                if !row.is_filler {
                    row.title = self.title.take();
                    self.remarks.follows_puzzle = false;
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
        if let Some(author) = name::labelled_author(&line.text) {
            // As a title does, it ends what was said of the puzzle above. But it states no rule.
            self.remarks.take("", false);
            self.statements.prose(&line.text);
            self.author = Some(author.to_owned());
            return;
        }
        self.states.label = GamePart::labelled(&line.text);
        let title = name::title(&line.text);
        if self.states.label.is_none() || unread::is_sentence(&line.text) {
            self.remarks.take(&line.text, title.is_none());
        }
        if let Some(title) = title {
            self.statements.prose(&line.text);
            if !link::is_on(&line.text) {
                self.title = Some(title);
            }
        }
    }

    /// Queues a whole puzzle, after all that came before it. `text` is its first line.
    pub fn puzzle(&mut self, mut entry: Parsed, text: &str, context: &mut Context) {
        self.begin_whole(&mut entry, text, context);
        self.follows_drawn_puzzle = false;
        self.add_early_clues(&mut entry, context);
        self.hand_on(entry, context);
    }

    /// Takes a grid in source code, which like a drawn one may show regions or clues.
    pub fn list(&mut self, mut grid: DrawnGrid, text: &str, context: &mut Context) {
        self.begin_whole(&mut grid.entry, text, context);
        self.grid(grid, context);
    }

    /// Ends what came before `entry`, and gives it its label and title.
    fn begin_whole(&mut self, entry: &mut Parsed, text: &str, context: &mut Context) {
        self.end_block(context);
        self.states.label = GamePart::labelled(text).or(self.states.label);
        let title = self.title.take();
        if let Ok(record) = entry.as_mut()
            && record.name().is_none()
        {
            record.set_name(title);
        }
        context.is_among_lines =
            !entry.as_ref().is_ok_and(|record| record.layout == TextForm::Drawn);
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
        self.release_early_clues(context);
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
        for grid in mem::take(&mut self.block.done) {
            self.grid(grid, context);
        }
    }

    fn grid(&mut self, DrawnGrid { mut entry, clues }: DrawnGrid, context: &mut Context) {
        let is_game = self.states.label.is_some() || self.states.part != GamePart::Puzzle;
        match clues.filter(|_| !is_game) {
            Some(cells) => self.clues(entry, cells, context),
            None => {
                self.follows_drawn_puzzle = !self.add_early_clues(&mut entry, context);
                self.hand_on(entry, context);
            }
        }
    }

    /// Takes a grid whose `cells` look like regions or clues, for the puzzle above or else below.
    fn clues(&mut self, entry: Parsed, cells: String, context: &mut Context) {
        self.release_early_clues(context);
        let regions = jigsaw::drawn_regions(&cells);
        let above = self.states.last_mut(&mut context.entries).filter(|above| {
            self.follows_drawn_puzzle
                || regions.is_some() && above.layout == TextForm::OneLine && !above.has_own_rules()
        });
        if let Some(above) = above {
            let is_titled = entry.as_ref().is_ok_and(|record| record.name().is_some());
            // Under a title of its own, a grid that is not regions may as well be a broken puzzle.
            if add_clues(above, cells, &mut context.rulebook) || !is_titled {
                return;
            }
        } else if regions.is_some() && !self.follows_drawn_puzzle {
            self.early_clues = Some(EarlyClues { cells, held: Some(entry) });
            return;
        } else {
            self.early_clues = Some(EarlyClues { cells, held: None });
        }
        self.follows_drawn_puzzle = false;
        self.hand_on(entry, context);
    }

    /// Gives `entry` the clues above it, and says whether they were regions.
    fn add_early_clues(&mut self, entry: &mut Parsed, context: &mut Context) -> bool {
        let (Some(early), Ok(record)) = (self.early_clues.take(), entry) else { return false };
        if let (Some(Ok(regions)), None) = (&early.held, record.name()) {
            record.set_name(regions.name().map(str::to_owned));
        }
        add_clues(record, early.cells, &mut context.rulebook)
    }

    fn release_early_clues(&mut self, context: &mut Context) {
        if let Some(entry) = self.early_clues.take().and_then(|early| early.held) {
            self.hand_on(entry, context);
        }
    }

    fn hand_on(&mut self, mut entry: Parsed, context: &mut Context) {
        if let (author, Ok(record)) = (self.author.take(), &mut entry) {
            record.set_author(author);
        }
        self.states.note_givens(&entry);
        // A refused state or solution would be a second bad record.
        if !self.states.is_part_of_game(&entry) {
            self.remarks.apply(entry.as_mut().ok());
            entry = self.statements.apply(entry, context);
        }
        self.states.push(entry, context);
    }
}

/// Gives `record` the regions in `cells` and says so, or else notes the cells as unread.
fn add_clues(record: &mut Record, cells: String, rulebook: &mut Rulebook) -> bool {
    let is_read = jigsaw::drawn_regions(&cells)
        .is_some_and(|rule| rulebook.add_stated(record, &[rule]).is_ok());
    if !is_read {
        unread::note(record, Unread { name: "second grid".to_owned(), text: cells });
    }
    is_read
}

fn starts_yaml_item(text: &str) -> bool {
    text == "---" || text.starts_with("- ") && text.contains(": ") && !text.contains('|')
}
