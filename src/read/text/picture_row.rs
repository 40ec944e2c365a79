//! Tells the rows of a picture from other lines, and cuts them into places.

use crate::grid::Shape;
use crate::read::Hints;
use crate::read::scan::alphabet::could_hold;
use crate::read::scan::find::SLIPS;
use crate::read::scan::line::{Span, TextLine, is_bar, is_blank, is_gap, is_space};
use crate::read::scan::picture::{BOX_SIDE, OUTSIDE, cells_in_row};
use crate::read::scan::split;

/// The cells in the top row of one grid, when the layout is to be found.
const GRID_WIDTH: usize = 9;

fn is_between(character: char) -> bool {
    is_gap(character) || character == '+'
}

/// Whether `character` is at home in a place. Small letters are more likely a title.
pub(super) fn is_place(character: char, hints: &Hints) -> bool {
    let named = hints.characters();
    character.is_ascii_digit()
        || is_blank(character)
        || character == OUTSIDE
        || (!character.is_lowercase() || named.contains(&character))
            && could_hold(character, hints.size().unwrap_or(GRID_WIDTH), named)
}

/// How many in a hundred of the characters of `line` are at home in a place, gaps apart.
pub(super) fn cell_share(line: &TextLine, hints: &Hints) -> usize {
    let written = line.chars.iter().filter(|&&c| !is_between(c));
    100 * written.clone().filter(|&&c| is_place(c, hints)).count() / written.count().max(1)
}

/// Whether `line` is empty or a border. Dashes with spaces between them are blanks.
pub(super) fn is_rule(line: &TextLine) -> bool {
    line.chars.iter().all(|&c| is_between(c) || "-=~".contains(c))
        && (line.chars.windows(2).any(|pair| matches!(pair, ['-', '-' | '+'] | ['=' | '~', _]))
            || !line.chars.contains(&'-'))
}

/// The places of a row that should have one of these `widths`: its words, as in pencil marks, or its
/// fields or characters. If it `has_lists`, commas stand within a place.
pub(super) fn places(line: &TextLine, widths: [usize; 2], has_lists: bool) -> Vec<Span> {
    let has_lists = has_lists && !line.text.contains(", ");
    let lists = has_lists.then(|| line.words(line.whole(), |c| is_between(c) && c != ','));
    let words = line.words(line.whole(), is_between);
    let characters = split::characters(&words);
    let is_delimiter = |c| matches!(c, ',' | '\t' | ';');
    let fields = line.text.contains(is_delimiter).then(|| {
        let fields = line.fields(line.whole(), is_delimiter);
        fields.into_iter().map(|field| line.trim(field, is_space)).collect()
    });
    let cuts = lists.into_iter().chain([words]).chain(fields).chain([characters]);
    cuts.min_by_key(|cut| {
        let [full, ragged] = widths.map(|width| cut.len().abs_diff(width));
        (full.min(ragged), full)
    })
    .unwrap_or_default()
}

/// The places of `line`, if it is meant as the row `at` of `board`.
pub(super) fn of_board(
    line: &TextLine,
    board: Shape,
    at: usize,
    hints: &Hints,
) -> Option<Vec<Span>> {
    let cells = cells_in_row(board, at);
    if cells == 0 && line.text.trim().is_empty() {
        return Some(Vec::new());
    }
    let is_comment = line.text.starts_with(OUTSIDE) && board.cell(at, 0).is_some();
    if is_comment || line.text.contains('/') || is_rule(line) || cell_share(line, hints) < 75 {
        return None;
    }
    let row = places(line, [board.columns(), cells], board.digit_count() > 9);
    (row.len() <= board.columns() + SLIPS).then_some(row)
}

/// The places of `line`, if it has whole grids' worth of cells and whole boxes' worth of `#`. Unless
/// it could be a comment, it may have a slip.
pub(super) fn marked_top(line: &TextLine, hints: &Hints) -> Option<Vec<Span>> {
    let fillers = memchr::memchr_iter(OUTSIDE as u8, line.text.as_bytes()).count();
    if fillers == 0 || !fillers.is_multiple_of(BOX_SIDE) || line.text.contains('/') {
        return None;
    }
    let words = line.words(line.whole(), is_between);
    let is_spaced = words.iter().any(|word| line[word] == [OUTSIDE]);
    let row = if is_spaced { words } else { split::characters(&words) };
    let has_gap = row.windows(BOX_SIDE).any(|three| three.iter().all(|it| line[it] == [OUTSIDE]));
    let cells = row.len().checked_sub(fillers)?;
    let is_exact = cells >= GRID_WIDTH && cells.is_multiple_of(BOX_SIDE);
    let is_plain = cell_share(line, hints) > 75;
    let is_top = if line.text.trim_start().starts_with(OUTSIDE) {
        is_exact && is_plain && line.chars.iter().any(|&c| c.is_alphanumeric() || c == '.')
    } else {
        is_exact || is_plain && cells + SLIPS >= GRID_WIDTH
    };
    (has_gap && is_top && row.len() <= Shape::MAX_SIZE).then_some(row)
}

/// How many digits and blanks `line` has, if it has nothing else but spaces and bars.
pub(super) fn plain_width(line: &TextLine) -> Option<usize> {
    let mut written = line.chars.iter().filter(|&&c| !is_space(c) && !is_bar(c));
    written.try_fold(0, |count, &c| (c.is_ascii_digit() || is_blank(c)).then_some(count + 1))
}

/// The places of such a line.
pub(super) fn plain(line: &TextLine) -> Option<Vec<Span>> {
    plain_width(line)?;
    let words = line.words(line.whole(), is_between);
    // Among single characters, a longer word is a number or a list of candidates.
    let singles = words.iter().filter(|word| word.len() == 1).count();
    (singles == 0 || singles == words.len()).then(|| split::characters(&words))
}
