//! Finds grids among the lists of a program or a data file, in any language.
//!
//! Languages differ in all that stands around a list, and hardly at all inside one. So only the
//! inside is parsed: brackets, separators, comments and cells. Anything else spoils the open lists.

use crate::base::limits;
use crate::grid::Shape;
use crate::read::Hints;
use crate::read::scan::alphabet::{is_blank_cell, number};
use crate::read::scan::line::{Span, TextLine, is_space};

/// What languages call a missing value.
const NOTHING: [&str; 9] =
    ["null", "none", "nil", "nothing", "undefined", "missing", "na", "nan", "~"];

/// A cell in a list. An empty span is a blank.
#[derive(Clone)]
pub(super) struct Element {
    pub line: u64,
    pub span: Span,
    number: usize,
}

/// The lists that are open and have held nothing but cells.
#[derive(Default)]
pub(super) struct Lists {
    open: Vec<List>,
    elements: Vec<Element>,
    /// Whether a list has opened or a comma has come, and no element since.
    awaits_element: bool,
    /// Whether a comma has stood for a blank, as in JavaScript's `[1,,3]`.
    has_holes: bool,
    /// The lists that have closed, and are grids.
    pub grids: Vec<Vec<Element>>,
}

struct List {
    /// The index of its first element.
    start: usize,
    /// The length of each list inside it.
    rows: Vec<usize>,
}

/// The cells of each grid that is a list within `line`.
pub(super) fn grids_on(line: &TextLine, hints: &Hints) -> Vec<Vec<Span>> {
    let mut lists = Lists::default();
    lists.scan(line, hints);
    let spans = |grid: Vec<Element>| grid.into_iter().map(|element| element.span).collect();
    lists.grids.into_iter().map(spans).collect()
}

impl Lists {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn scan(&mut self, line: &TextLine, hints: &Hints) {
        let mut at = 0;
        while at < line.chars.len() {
            let rest = &line.chars[at..];
            let mut length = 1;
            match *rest {
                ['#' | '%', ..] | ['/', '/' | '*', ..] | ['-', '-', ' ', ..] => return,
                [',', ..] => {
                    if self.awaits_element {
                        self.has_holes = true;
                        self.element(line, at..at);
                    }
                    self.awaits_element = true;
                }
                [c, ..] if is_separator(c) => {}
                [c, ..] if is_opening(c) => self.open(),
                [c, ..] if is_closing(c) => self.close(hints),
                [quote @ ('"' | '\''), ref inside @ ..] => {
                    length += inside.iter().position(|&c| c == quote).map_or(0, |end| end + 1);
                    self.element(line, at..at + length);
                }
                _ => {
                    let ends = |&c: &char| is_separator(c) || is_opening(c) || is_closing(c);
                    length = rest.iter().position(ends).unwrap_or(rest.len());
                    // As in `c(`, `Some(` and `vec![`.
                    let is_constructor = rest.get(length).is_some_and(|&c| is_opening(c));
                    if !is_constructor && rest[..length] != ['.'; 3] {
                        self.element(line, at..at + length);
                    }
                }
            }
            at += length;
        }
    }

    pub fn open(&mut self) {
        if self.open.len() == limits::NESTING {
            self.forget();
        }
        self.awaits_element = true;
        self.open.push(List { start: self.elements.len(), rows: Vec::new() });
    }

    pub fn close(&mut self, hints: &Hints) {
        self.awaits_element = false;
        let Some(list) = self.open.pop() else { return };
        let elements = &self.elements[list.start..];
        if is_grid(elements, &list.rows, self.has_holes, hints) {
            self.grids.push(elements.to_vec());
            return self.forget();
        }
        match self.open.last_mut() {
            Some(outer) if elements.len() > 1 => outer.rows.push(elements.len()),
            Some(_) => {}
            None => self.forget(),
        }
    }

    /// Adds the cell that `word` is, or else forgets the open lists.
    pub fn element(&mut self, line: &TextLine, word: Span) {
        self.awaits_element = false;
        let has_room = !self.open.is_empty() && self.elements.len() < Shape::MAX_SIZE.pow(2);
        match has_room.then(|| cell(line, word)).flatten() {
            Some(span) => {
                let number = number(&line[&span]).unwrap_or(0);
                self.elements.push(Element { line: line.number, span, number });
            }
            None => self.forget(),
        }
    }

    pub fn forget(&mut self) {
        self.has_holes = false;
        self.open.clear();
        self.elements.clear();
    }
}

/// The symbol in `word`, if it is one cell.
pub(super) fn cell(line: &TextLine, word: Span) -> Option<Span> {
    let text = &line[&word];
    let is_spelt = |name: &&str| name.chars().eq(text.iter().map(char::to_ascii_lowercase));
    match text {
        _ if number(text).is_some() || is_blank_cell(text, 0) => Some(word),
        [whole @ .., '.', '0'] if number(whole).is_some() => Some(word.start..word.end - 2),
        [first @ ('"' | '\''), .., last] if first == last => {
            let inside = line.trim(word.start + 1..word.end - 1, is_space);
            (inside.len() <= 1 || number(&line[&inside]).is_some()).then_some(inside)
        }
        _ => NOTHING.iter().any(is_spelt).then_some(word.start..word.start),
    }
}

/// Whether a list of `elements`, whose inner lists have the lengths `rows`, is surely one grid.
fn is_grid(elements: &[Element], rows: &[usize], has_holes: bool, hints: &Hints) -> bool {
    let size = elements.len().isqrt();
    if size * size != elements.len() || !hints.allow_size(size) {
        return false;
    }
    let lines: Vec<_> = elements.chunk_by(|a, b| a.line == b.line).map(<[_]>::len).collect();
    // A long row must not make up for a short one. A hole at a line end belongs to neither line.
    let rows = if rows.is_empty() && !has_holes && lines.len() == size { &lines } else { rows };
    let is_square = match rows {
        // A shorter list could be one row of a large grid.
        [] => elements.len() > Shape::MAX_SIZE,
        _ => rows == vec![size; size],
    };
    let largest = elements.iter().map(|element| element.number).max().unwrap_or(0);
    let could_be_small_puzzles = size > 9 && largest <= size.isqrt();
    is_square
        && largest <= size
        && hints.size().map_or(!could_be_small_puzzles, |hinted| hinted == size)
}

fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '|')
}

fn is_opening(character: char) -> bool {
    matches!(character, '[' | '{' | '(')
}

fn is_closing(character: char) -> bool {
    matches!(character, ']' | '}' | ')')
}
