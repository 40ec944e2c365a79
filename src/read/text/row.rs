//! The lines that a drawn grid is made of: rows and borders.

use crate::grid::Shape;
use crate::read::Hints;
use crate::read::scan::alphabet::could_hold;
use crate::read::scan::line::{Span, TextLine, is_bar, is_blank, is_space};
use crate::read::scan::{find, split};

/// What parts a row from the one above, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Border {
    #[default]
    None,
    EmptyLine,
    Light,
    Heavy,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: TextLine,
    pub cells: Vec<Span>,
    /// Dashes, delimiters or an empty frame: a row of blanks if the grid needs one.
    pub is_filler: bool,
    pub above: Border,
    /// Whether prose stands between this row and the last.
    pub follows_text: bool,
    pub title: Option<String>,
}

/// One line of a drawn grid.
pub(super) enum Drawing {
    Row(Row),
    Border(Border),
}

/// The row or the border that `line` draws, unless it is prose.
pub(super) fn drawing(line: &TextLine, hints: &Hints) -> Option<Drawing> {
    let body = without_remark(line);
    let visible = || line[&body].iter().copied().filter(|&c| !is_space(c));
    let is_filler = ['-', '_', '*', ',', ';']
        .iter()
        .any(|&fill| visible().all(|c| c == fill || is_bar(c) || c == '"'));
    let is_too_wide = visible().count() > 3 * Shape::MAX_SIZE;
    if is_filler && is_too_wide || !is_filler && is_border(&line[&body]) {
        let is_heavy = visible().any(|c| c == '=');
        return Some(Drawing::Border(if is_heavy { Border::Heavy } else { Border::Light }));
    }
    let is_framed = visible().filter(|&c| is_bar(c)).count() >= 3;
    let is_row = |cells: &Vec<Span>| {
        (cells.len() >= 4 || is_framed)
            && cells.len() <= 2 * Shape::MAX_SIZE
            && (split::look_like_cells(line, cells, hints) || is_lettered(line, cells, hints))
            && !is_date(line.text.trim())
    };
    let cells = split::cells(line, body.clone(), hints);
    let cells = if is_filler || is_row(&cells) { cells } else { find::row_in_prose(line)? };
    let (line, above) = (line.clone(), Border::None);
    Some(Drawing::Row(Row { line, cells, is_filler, above, follows_text: false, title: None }))
}

/// Whether `cells` are a row in letters of the setter's choice, which only a hint can put in order.
fn is_lettered(line: &TextLine, cells: &[Span], hints: &Hints) -> bool {
    let texts = || cells.iter().map(|cell| &line[cell]);
    hints.symbols.is_none()
        && cells.len() >= 9
        && hints.allow_size(cells.len())
        && texts().all(|text| matches!(*text, [only] if only == '.' || only.is_uppercase()))
        && texts().rev().skip_while(|&text| text == ['.']).any(|text| text == ['.'])
}

/// Whether `chars` draw a line across the grid.
pub(super) fn is_border(chars: &[char]) -> bool {
    let is_drawing = |&c: &char| is_space(c) || is_bar(c) || "-=_~+*#.,:'`´/\\oO".contains(c);
    let count = |wanted: &str| chars.iter().filter(|&&c| wanted.contains(c)).count();
    let is_dotted_row = || chars.contains(&'.') && !chars.windows(5).any(|five| five == ['.'; 5]);
    chars.iter().all(is_drawing)
        && (count("-=_~") > count(".,oO") || count("+#") > 0 && !is_dotted_row() || count("*") > 64)
}

/// The line less a comment, a note to the right of its frame, or the code that opens a list.
fn without_remark(line: &TextLine) -> Span {
    let chars = &line.chars;
    let starts_remark = |at: &usize| {
        matches!(chars[*at..], [' ', '/', '/', ..] | [' ', '#', ' ', ..] | [' ', '<', ..])
    };
    let mut end = line.whole().find(starts_remark).unwrap_or(chars.len());
    if chars.iter().find(|&&c| !is_space(c)).is_some_and(|&c| is_bar(c))
        && let Some(last) = chars[..end].iter().rposition(|&c| is_bar(c))
        && chars[last..end].windows(3).any(|three| three.iter().all(char::is_ascii_lowercase))
        && !chars[..last].iter().any(char::is_ascii_lowercase)
    {
        end = last + 1;
    }
    let list = chars[..end].iter().position(|c| matches!(c, '[' | '{'));
    list.filter(|&at| matches!(line[&line.trim(0..at, is_space)], [.., '=' | '('])).unwrap_or(0)
        ..end
}

/// Whether `text` starts with a date, such as `2024-01-31` or `31.1.2024`.
fn is_date(text: &str) -> bool {
    let first = text.split([' ', ',', ';', '\t']).next().unwrap_or(text);
    let parts: Option<Vec<u16>> =
        first.split(['-', '.', '/']).map(|part| part.parse().ok()).collect();
    matches!(parts.as_deref(), Some([1900..=2099, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2099]))
        && (first.len() == 10 || first.contains('/'))
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &[char]> {
        self.cells.iter().map(|cell| &self.line[cell])
    }

    /// Whether the row has a blank that is written out.
    pub fn shows_blank(&self) -> bool {
        let is_shown = |text: &[char]| {
            matches!(*text, ['-', '1']) || matches!(*text, [only] if is_blank(only))
        };
        !self.is_filler && self.texts().any(is_shown)
    }

    /// Whether the row has a word or a setting, as a line of a solver's log does. A row of a grid
    /// in letters can too, so that is decided by the rows around it.
    pub fn could_be_log(&self, hints: &Hints) -> bool {
        // The smallest puzzles, which pass for rows, end at H. An X or an O may be meant as a blank.
        let is_foreign = |&c: &char| match hints.characters() {
            [] => !matches!(c.to_ascii_lowercase(), 'a'..='h' | 'x' | 'o'),
            named => !could_hold(c, named.len(), named),
        };
        let is_word = |three: &[char]| {
            three.iter().all(|c| c.is_alphabetic()) && three.iter().any(is_foreign)
        };
        let text = self.line.text.trim();
        let is_time =
            text.ends_with('s') && text.trim_end_matches(['m', 'u', 's']).parse::<f64>().is_ok();
        let cells = &self.line[&find::extent(&self.cells)];
        let has_blanks = text.trim_end_matches('.').contains("..");
        let is_packed = self.texts().all(|text| text.len() <= 2);
        !has_blanks
            && (is_time || cells.contains(&'=') || is_packed && cells.windows(3).any(is_word))
    }

    /// Whether the row could be a count or a serial number, such as `1024` or `p017`.
    pub fn could_be_caption(&self) -> bool {
        let text = self.line.text.trim_matches([' ', '\t', ',', ';']);
        let label = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_label = label.contains(char::is_alphabetic)
            && !label.starts_with(is_blank)
            && !label.contains(char::is_numeric);
        (1..=14).contains(&text.len()) && (is_label || label.is_empty() && !text.starts_with('0'))
    }
}
