//! What the bars and borders of a drawn grid say: its boxes, and where spaces are blanks.

use super::row::{Border, Row};
use crate::read::Hints;
use crate::read::scan::line::{HEAVY_BAR, Span, is_bar, is_space};
use crate::read::scan::split;

/// As in a 25×25. A row with more panes than this has one for each cell.
const MAX_BOXES_ACROSS: usize = 5;

/// The rows and the columns of a box, as far as they are drawn.
pub(super) fn drawn_box(rows: &[Row]) -> [Option<usize>; 2] {
    let across: Vec<_> = rows[1..].iter().map(|row| row.above).collect();
    let down = |row: &Row| -> Vec<_> {
        let between = row.cells.windows(2).map(|pair| pair[0].end..pair[1].start);
        between.map(|gap| upright(&row.line[&gap])).collect()
    };
    let mut widths = rows.iter().filter(|row| !row.is_filler).map(|row| period(&down(row)));
    let first = widths.next().flatten();
    let is_same_in_all = widths.all(|width| width == first);
    [period(&across), if is_same_in_all { first } else { None }]
}

fn upright(gap: &[char]) -> Border {
    match gap.iter().filter(|&&c| is_bar(c)).count() {
        0 => Border::None,
        1 if !gap.contains(&HEAVY_BAR) => Border::Light,
        _ => Border::Heavy,
    }
}

/// How many cells lie between the strongest of `borders`, if they part the grid evenly.
fn period(borders: &[Border]) -> Option<usize> {
    let strongest = *borders.iter().max()?;
    let period = borders.iter().position(|&border| border == strongest)? + 1;
    let is_even =
        (1..).zip(borders).all(|(at, &border)| (border == strongest) == (at % period == 0));
    (is_even && period > 1 && (borders.len() + 1).is_multiple_of(period)).then_some(period)
}

/// Gives each row its cells by position, if `rows` are one framed grid with spaces for blanks.
pub(super) fn fill_blanks(rows: &mut [Row], hints: &Hints) {
    let is_inside = |row: &Row| {
        !row.is_filler || row.cells.is_empty() && row.line.chars.iter().any(|&c| is_bar(c))
    };
    let inside: Vec<_> = rows.iter().filter(|row| is_inside(row)).collect();
    let size = inside.len();
    if !hints.allow_size(size)
        || inside.iter().all(|row| row.width() == size)
        || inside.iter().any(|row| row.shows_blank() && !has_only_numbers(row, size))
    {
        return;
    }
    let by_position: Option<Vec<_>> =
        inside.iter().map(|row| cells_by_position(row, size)).collect();
    let Some(cells) = by_position.filter(|cells| is_aligned(cells)) else { return };
    for (row, cells) in rows.iter_mut().filter(|row| is_inside(row)).zip(cells) {
        row.cells = cells;
        row.is_filler = false;
    }
}

/// Whether each word is a digit. Then the 0 of a 10 is no blank.
fn has_only_numbers(row: &Row, size: usize) -> bool {
    let words = row.line.text.split(|c| is_space(c) || is_bar(c));
    words.filter(|word| !word.is_empty()).all(|word| {
        (!word.starts_with('0') || size > 9 && word.len() == 2)
            && word.parse().is_ok_and(|number: usize| (1..=size).contains(&number))
    })
}

/// The likely size of a frame with spaces for blanks, whose rows have not been given their cells.
pub(super) fn spaced_size(rows: &[Row]) -> Option<usize> {
    let first = rows.iter().find(|row| !row.is_filler)?;
    let panes = panes(first).filter(|panes| panes.len() > 1)?;
    // Boxes are most often square, and a cell takes at most three columns.
    let size = if panes.len() > MAX_BOXES_ACROSS {
        panes.len()
    } else {
        panes.len() * panes.len().max(panes[0].len() / 3)
    };
    let is_spaced = |row: &Row| !row.shows_blank() && row.texts().all(|text| text.len() == 1);
    let certain = || rows.iter().filter(|row| !row.is_filler);
    let is_ragged = certain().count() < 3 || certain().any(|row| row.width() != first.width());
    (is_ragged
        && certain().all(is_spaced)
        && certain().filter(|row| row.width() < size).count() * 2 > certain().count())
    .then_some(size)
}

/// The stretches between the bars of a row that starts and ends with one.
pub(super) fn panes(row: &Row) -> Option<Vec<Span>> {
    let frame = row.line.trim(row.line.whole(), is_space);
    matches!(row.line[&frame], [first, .., last] if is_bar(first) && is_bar(last))
        .then(|| row.line.words(frame, is_bar))
}

fn cells_by_position(row: &Row, size: usize) -> Option<Vec<Span>> {
    let line = &row.line;
    let panes = panes(row)?;
    let count = size.checked_div(panes.len()).filter(|count| count * panes.len() == size)?;
    let mut cells = Vec::with_capacity(size);
    for pane in panes {
        let width = pane.len();
        let is_regular = count == 1
            || [count, 2 * count - 1, 2 * count, 2 * count + 1, 3 * count].contains(&width)
            || size > 9 && width == 3 * count + 1;
        if !is_regular {
            return None;
        }
        let slot_start = |slot| pane.start + slot * width / count;
        let mut slots: Vec<_> = (0..count).map(|slot| slot_start(slot)..slot_start(slot)).collect();
        let mut words = line.words(pane.clone(), is_space);
        if width == count {
            words = split::characters(&words);
        }
        for word in words {
            let slot = &mut slots[(word.start + word.end - 2 * pane.start) * count / (2 * width)];
            if !Span::is_empty(slot) {
                return None;
            }
            *slot = word;
        }
        cells.append(&mut slots);
    }
    cells.is_sorted_by(|left, right| left.end <= right.start).then_some(cells)
}

/// Whether the digits of each column stand under one another, so that none can have slipped.
fn is_aligned(rows: &[Vec<Span>]) -> bool {
    (0..rows.len()).all(|column| {
        let digits = || rows.iter().map(|row| &row[column]).filter(|cell| !Span::is_empty(cell));
        digits().map(|cell| cell.start).max() < digits().map(|cell| cell.end).min()
            || digits().next().is_none()
    })
}
