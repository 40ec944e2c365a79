//! A puzzle on one line, among names, ratings and solutions.

use super::alphabet::{could_hold, is_blank_cell, number};
use super::line::{Line, Span, is_blank, is_gap};
use super::{cells, sukaku};
use super::{name, split};
use crate::grid::Shape;
use crate::read::{Context, Entry, Hints, Layout, ParseError};

/// The most cells that a row can have. A line with more holds a whole puzzle.
const WIDEST_ROW: usize = Shape::MAX_SIZE;

/// The puzzle on `line`, good or bad, unless the line is prose or could be the row of a grid.
pub(super) fn read(line: &Line, context: &mut Context) -> Option<Entry> {
    let words = line.words(line.whole(), |c| is_gap(c) || matches!(c, '=' | '#' | '<' | '>'));
    if let Some(word) = words.iter().find(|word| is_rounded(&line[word])) {
        let error =
            line.error(word.start, "the puzzle was saved as a number in scientific notation");
        return Some(Err(
            error.with_remedy("format the column as text, and enter the puzzles again")
        ));
    }
    let cells = match find_apart(line, &words, &context.hints) {
        Some(cells) => cells,
        None => match find_packed(line, &words, &context.hints)? {
            Ok(word) => split::characters(&[word]),
            Err(error) => return Some(Err(error)),
        },
    };
    Some(from_cells(line, &cells, context).map(|mut record| {
        let after = line.written(cells[cells.len() - 1].end..line.chars.len());
        let before = || name::before_puzzle(&line.written(0..cells[0].start));
        record.set_name(name::after_puzzle(&after).or_else(before));
        record
    }))
}

/// The puzzle whose cells these are.
pub(super) fn from_cells(line: &Line, cells: &[Span], context: &mut Context) -> Entry {
    if let Some(record) = sukaku::read(line, cells, &context.hints) {
        return Ok(record);
    }
    let size = context.hints.size().unwrap_or(cells.len().isqrt());
    match context.hints.shape_of(size) {
        Some(shape) if shape.cell_count() == cells.len() => {
            let cells: Vec<_> = cells.iter().map(|span| (line, span)).collect();
            cells::read(&cells, shape, Layout::OneLine, context)
        }
        _ => Err(wrong_count(line, cells, &context.hints)),
    }
}

fn wrong_count(line: &Line, cells: &[Span], hints: &Hints) -> Box<ParseError> {
    let count = cells.len();
    let is_close = |size: &usize| (size * size).abs_diff(count) <= size / 2;
    let usual = [9, 4, 6, 8, 12, 16, 25, 36, 49, 64].into_iter();
    let nearest = || {
        usual.clone().skip(4).chain([9]).min_by_key(|size: &usize| (size * size).abs_diff(count))
    };
    let size = hints.size().or(usual.clone().find(is_close)).or_else(nearest).unwrap_or(9);
    let expected = size * size;
    let at =
        cells.get(expected).map_or(cells.last().map_or(0, |last| last.end), |extra| extra.start);
    let error = line.error(at, format!("this puzzle has {count} cells, expected {expected}"));
    match hints.flag() {
        Some(flag) => error.with_remedy(format!("{flag} asks for a {size}x{size} grid")),
        None => error,
    }
}

/// The cells of a puzzle that has gaps between its cells or its rows.
fn find_apart(line: &Line, words: &[Span], hints: &Hints) -> Option<Vec<Span>> {
    let is_short = |word: &Span| {
        word.len() == 1 || number(&line[word]).is_some() || is_blank_cell(&line[word], 0)
    };
    let alike =
        |left: &Span, right: &Span| left.len() == right.len() || is_short(left) && is_short(right);
    let length = |run: &&[Span]| run.iter().map(Span::len).sum::<usize>();
    let run = words.chunk_by(alike).max_by_key(length).unwrap_or_default();
    let in_run = run.first().zip(run.last()).map(|(first, last)| first.start..last.end);
    let is_puzzle = |cells: &Vec<Span>| {
        let is_whole = hints.size().is_some_and(|size| cells.len() * 2 > size * size + size);
        (cells.len() > WIDEST_ROW || is_whole) && split::look_like_cells(line, cells, hints)
    };
    if words.iter().any(|word| word.len() > WIDEST_ROW) || words.len() < 4 {
        return None;
    }
    let has_fields = line.chars.iter().filter(|c| matches!(c, ',' | ';' | '\t')).count() >= 15;
    let whole = || {
        let mut cells = split::cells(line, line.whole(), hints);
        if cells.last().is_some_and(Span::is_empty) && is_square(cells.len() - 1) {
            cells.pop();
        }
        cells
    };
    let has_empty_fields = |cells: &Vec<Span>| cells.iter().any(Span::is_empty);
    if let Some(cells) = has_fields.then(whole).filter(has_empty_fields) {
        return Some(cells).filter(is_puzzle);
    }
    let cells = in_run.filter(|_| run.len() >= 3).map(|span| split::cells(line, span, hints));
    match cells.filter(is_puzzle) {
        Some(cells) if is_square(cells.len()) => Some(cells),
        nearly => Some(whole()).filter(is_puzzle).or(nearly),
    }
}

/// The word that holds the puzzle. Ids, solutions and ratings can stand on either side.
pub(super) fn find_packed(
    line: &Line,
    words: &[Span],
    hints: &Hints,
) -> Option<Result<Span, Box<ParseError>>> {
    let is_alone = words.len() == 1;
    let mut found: Vec<_> =
        words.iter().filter(|word| is_puzzle(&line[word], is_alone, hints)).collect();
    let longest = found.iter().map(|word| word.len()).max()?;
    // Beside a large puzzle, a much shorter word is an id.
    found.retain(|word| longest <= WIDEST_ROW || word.len() * 2 > longest);
    let has_blanks = |word: &&&Span| {
        let zeros = line[word].iter().filter(|&&c| c == '0').count();
        line[word].iter().any(|&c| is_blank(c) && (c != '0' || word.len() != 256 || zeros != 16))
    };
    let mut unsolved = found.iter().filter(has_blanks);
    let first = *unsolved.next().unwrap_or(&found[0]);
    Some(match unsolved.find(|other| is_square(first.len()) && line[other] != line[first]) {
        None => Ok(first.clone()),
        Some(second) => Err(line
            .error(second.start, "this line holds more than one puzzle")
            .with_remedy("put each on a line of its own, or head the right column `puzzle`")),
    })
}

/// Whether `word` is a puzzle, or nearly one. A short word that is alone could be a row.
pub(super) fn is_puzzle(word: &[char], is_alone: bool, hints: &Hints) -> bool {
    let length = word.len();
    if length < 14 {
        return false;
    }
    let size = hints.size().unwrap_or((length + 2).isqrt());
    let could_be_cell = |c: char| could_hold(c, size, hints.characters());
    let is_plain = |c: char| c.is_ascii_digit() || is_blank(c);
    let share =
        |test: &dyn Fn(char) -> bool| 8 * word.iter().filter(|&&c| test(c)).count() / length;
    if length > WIDEST_ROW {
        let is_near_square = length.abs_diff(size * size) <= 2;
        return share(&is_plain) >= 4
            || length == 81
            || share(&could_be_cell) >= 7 && (is_near_square || share(&is_blank) >= 1);
    }
    if is_alone {
        return hints.size().is_some_and(|size| length * 2 > size * size + size)
            && share(&could_be_cell) >= 4;
    }
    let is_small = length.abs_diff(size * size) <= 2 && share(&could_be_cell) >= 7;
    let is_cut_short = length >= 24 && share(&is_plain) >= 7;
    let is_leader = word.iter().all(|&c| is_blank(c)) && length != size * size;
    (is_small || is_cut_short) && !is_leader
}

/// Whether `word` is what a spreadsheet makes of a long number, such as `5.00130E+79`.
pub(super) fn is_rounded(word: &[char]) -> bool {
    match word {
        [mantissa @ .., 'E' | 'e', '+', '1'..='9', '0'..='9'] => {
            !mantissa.is_empty()
                && mantissa.iter().all(|&c| c.is_ascii_digit() || c == '.' || c == ',')
        }
        _ => false,
    }
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}
