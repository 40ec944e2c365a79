//! A puzzle on one line, among names, ratings and solutions.

use super::{lists, name, sukaku};
use crate::puzzle::record::TextForm;
use crate::read::content::is_full;
use crate::read::scan::alphabet::is_blank_cell;
use crate::read::scan::line::{Span, TextLine};
use crate::read::scan::{cells, find, picture};
use crate::read::{Context, Hints, ParseError, Parsed, review};

/// The puzzle on `line`, good or bad, unless the line is prose or could be the row of a grid.
pub(super) fn read(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    let words = find::words(line);
    if let Some(word) = words.iter().find(|word| find::is_rounded(&line[word])) {
        let cause = "the puzzle was saved as a number in scientific notation";
        let remedy = "format the column as text, and enter the puzzles again";
        return Some(Err(line.error(word.start, cause).with_remedy(remedy)));
    }
    let mut found = find::puzzles(line, &words, &context.hints);
    // The other arguments of a call, as in `matrix(c(...), 9, 9)`, would count as cells.
    if !found.iter().any(|cells| find::is_square(cells.len())) {
        let mut listed = lists::grids_on(line, &context.hints);
        listed.retain(|cells| cells.len() > find::WIDEST_ROW);
        if !listed.is_empty() {
            found = listed;
        }
    }
    Some(the_puzzle(line, &found)?.and_then(|cells| {
        let mut record = from_cells(line, cells, context)?;
        let Span { start, end } = find::extent(cells);
        // A solution with spaces in it would pass for words.
        let is_spaced = |other: &&Vec<Span>| find::extent(other).len() > other.len();
        let solution =
            found.iter().filter(is_spaced).map(|other| other[0].start).find(|&at| at >= end);
        let after = name::after_puzzle(&line.written(end..solution.unwrap_or(line.chars.len())));
        record.set_name(after.or_else(|| name::before_puzzle(&line.written(0..start))));
        record.set_rating(name::rating(line.text.as_bytes()));
        let others =
            found.iter().filter(|other| other.len() == cells.len() && other[0] != cells[0]);
        let mut others = others.filter_map(|other| from_cells(line, other, context).ok());
        if let Some(solution) = others.find(|other| is_full(other.puzzle.givens())) {
            review::store_solution(&solution, &mut record);
        }
        Ok(record)
    }))
}

/// The one of the grids on a line that is not a solution.
pub(super) fn the_puzzle<'a>(
    line: &TextLine,
    grids: &'a [Vec<Span>],
) -> Option<Result<&'a [Span], Box<ParseError>>> {
    let has_blanks = |cells: &&Vec<Span>| {
        let blanks = || {
            cells
                .iter()
                .map(|cell| &line[cell])
                .filter(|text| is_blank_cell(text, cells.len().isqrt()))
        };
        let is_hexadecimal = cells.len() == 256 && blanks().eq([['0']; 16]);
        blanks().next().is_some() && !is_hexadecimal
    };
    let mut unsolved = grids.iter().filter(has_blanks);
    let first = unsolved.next().or(grids.first())?;
    let digit =
        |cell: &Span| Some(&line[cell]).filter(|text| !is_blank_cell(text, first.len().isqrt()));
    let is_another = |other: &&Vec<Span>| !other.iter().map(digit).eq(first.iter().map(digit));
    Some(match unsolved.find(is_another) {
        Some(second) if find::is_square(first.len()) => Err(line
            .error(second[0].start, "this line holds more than one puzzle")
            .with_remedy("put each on a line of its own, or head the right column `puzzle`")),
        _ => Ok(first),
    })
}

/// The puzzle whose cells these are.
pub(super) fn from_cells(line: &TextLine, cells: &[Span], context: &mut Context) -> Parsed {
    if let Some(record) = sukaku::read(line, cells, &context.hints) {
        return Ok(record);
    }
    let hints = &context.hints;
    let oblong = (cells.len() > 9 * 9 && hints.size().is_none() && !find::is_square(cells.len()))
        .then(|| picture::named().find(|board| board.rows() * board.columns() == cells.len()));
    match oblong.flatten().or_else(|| hints.shape_of(hints.size().unwrap_or(cells.len().isqrt()))) {
        Some(shape) if shape.cell_count() == cells.len() || !shape.is_single_grid() => {
            let cells: Vec<_> = cells.iter().map(|span| (line, span)).collect();
            cells::read(&cells, shape, TextForm::OneLine, context)
        }
        _ => Err(wrong_count(line, cells, &context.hints)),
    }
}

fn wrong_count(line: &TextLine, cells: &[Span], hints: &Hints) -> Box<ParseError> {
    let size = hints.size().unwrap_or_else(|| likely_size(cells.len()));
    line.miscount("puzzle", cells, size * size).with_hinted_size(hints)
}

/// The size that a puzzle with a wrong `count` of cells was meant to have.
fn likely_size(count: usize) -> usize {
    let distance = |size: &usize| (size * size).abs_diff(count);
    let small = [4, 6, 8].into_iter().find(|size| distance(size) <= size / 2);
    small.or([9, 12, 16, 25, 27, 36, 49, 64].into_iter().min_by_key(distance)).unwrap_or(9)
}
