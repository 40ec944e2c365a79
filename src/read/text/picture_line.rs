//! A board on one line, with `/` between its rows and `#` where it has no cell.

use super::picture_row::is_place;
use super::{name, one_line};
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
use crate::read::scan::find::{self, SLIPS};
use crate::read::scan::line::{Span, TextLine, is_blank, is_gap, is_space};
use crate::read::scan::picture::{self, OUTSIDE, Row};
use crate::read::scan::{cells, split};
use crate::read::{Context, Hints, Parsed};

/// The rows of the smallest layout that is found without being stated.
const FEWEST_ROWS: usize = 12;

/// Whether `text` starts with such a board, though it may look like a comment or a border.
pub(super) fn starts(text: &str, hints: &Hints) -> bool {
    let Some((top, _)) = text.split_once('/') else { return false };
    let is_plain = |c: char| c.is_ascii_digit() || is_blank(c) || c == OUTSIDE;
    let is_packed = top.chars().all(|c| is_plain(c) || c.is_alphabetic());
    let is_spaced = top.ends_with(' ')
        && top.split(' ').all(|word| word.len() <= 2 && word.chars().all(is_plain));
    let is_stated = hints.board().is_some() || text.contains(" layout=");
    let is_long = || text.contains(OUTSIDE) && text.matches('/').count() + 1 >= FEWEST_ROWS;
    (is_packed || is_spaced)
        && !top.trim_matches([OUTSIDE, ' ']).is_empty()
        && (is_stated || is_long())
}

/// The board on `line`, beside which may stand its name and its solution.
pub(super) fn read(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    let hints = &context.hints;
    let is_stated_grid = hints.size().is_some() && !line.text.contains(OUTSIDE);
    let has_few_rows = || line.text.matches('/').count() + 1 < FEWEST_ROWS;
    if hints.board().is_none() && (is_stated_grid || has_few_rows()) {
        return None;
    }
    let mut boards = line.words(line.whole(), |c| is_gap(c) && c != '/');
    boards.retain(|word| is_packed_board(&line[word], hints));
    let places = match &boards[..] {
        [] => spaced_places(line, hints)?,
        [only] => split::characters([only]),
        _ => {
            let all = Vec::from_iter(boards.iter().map(|word| split::characters([word])));
            match one_line::the_puzzle(line, &all)? {
                Ok(places) => places.to_vec(),
                Err(error) => return Some(Err(error)),
            }
        }
    };
    let rows = places.split(|place| line[place] == ['/']).map(|row| Row::new(line, row));
    let rows = Vec::from_iter(rows.filter(|row| !row.places.is_empty()));
    let entry = match (hints.board(), &rows[..]) {
        (_, []) => return None,
        (Some(board), [all]) => cells::read(&all.places, board, TextForm::OneLine, context),
        (stated, _) => stated
            .map(Ok)
            .or_else(|| picture::layout(&rows).transpose())?
            .and_then(|board| picture::read(&rows, board, TextForm::OneLine, context)),
    };
    Some(entry.map(|mut record| {
        let Span { start, end } = find::extent(if boards.is_empty() { &places } else { &boards });
        if end - start < line.chars.len() {
            let after = line.written(end..line.chars.len());
            let before = || name::before_puzzle(&line.written(0..start));
            record.set_name(name::after_puzzle(&after).or_else(before));
            record.set_rating(name::rating(line.text.as_bytes()));
        }
        record
    }))
}

/// Whether `word` is a board with one character in each place.
fn is_packed_board(word: &[char], hints: &Hints) -> bool {
    let slashes = word.iter().filter(|&&c| c == '/').count();
    let places = word.len() - slashes;
    let is_of_cells = || word.iter().filter(|&&c| is_place(c, hints)).count() * 2 > places;
    match hints.board() {
        Some(board) => has_size(board, slashes, places) && is_of_cells(),
        None => slashes + 1 >= FEWEST_ROWS && (word.contains(&OUTSIDE) || is_of_cells()),
    }
}

/// Whether so many `slashes` and `places` are meant for `board`.
fn has_size(board: Shape, slashes: usize, places: usize) -> bool {
    match slashes {
        0 => places == board.cell_count() || places == board.rows() * board.columns(),
        _ => slashes.abs_diff(board.rows() - 1) <= SLIPS && places * 2 > board.cell_count(),
    }
}

/// The places and the slashes of a board whose places have spaces between them, as numbers need.
fn spaced_places(line: &TextLine, hints: &Hints) -> Option<Vec<Span>> {
    let is_slash = |word: &Span| line[word] == ['/'];
    let is_part = |word: &Span| match line[word] {
        [only] => only == '/' || is_place(only, hints),
        [tens, units] => tens.is_ascii_digit() && units.is_ascii_digit(),
        _ => false,
    };
    let words = line.words(line.whole(), is_space);
    let run = words.split(|word| !is_part(word)).max_by_key(|run| run.len())?;
    let slashes = run.iter().filter(|word| is_slash(word)).count();
    let is_board = match hints.board() {
        Some(board) => has_size(board, slashes, run.len() - slashes),
        None => slashes + 1 >= FEWEST_ROWS,
    };
    is_board.then(|| run.to_vec())
}
