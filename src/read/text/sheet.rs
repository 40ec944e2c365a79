//! Measures a run of rows, and clears away what is not the grid: margins, labels and captions.

use super::row::{Border, Row};
use super::{frame, name};
use crate::base::sort::ColdSort;
use crate::grid::Shape;
use crate::read::Hints;
use crate::read::scan::alphabet::number;
use crate::read::scan::find::SLIPS;

/// The size of the grid that `rows` belong to: the width that most of them have.
pub(super) fn size(rows: &[Row], hints: &Hints) -> usize {
    hints.size().or_else(|| frame::spaced_size(rows)).unwrap_or_else(|| usual_width(rows))
}

fn usual_width(rows: &[Row]) -> usize {
    let only_fillers = height(rows) == 0;
    let counted = rows.iter().filter(|row| only_fillers || !row.is_filler);
    let mut widths: Vec<_> = counted.map(Row::width).collect();
    widths.cold_sort();
    let merit = |same: &&[usize]| (same.len(), Shape::of_size(same[0]).is_some(), same[0] == 9);
    widths.chunk_by(usize::eq).max_by_key(merit).map_or(0, |same| same[0])
}

/// How many of `rows` are certainly rows.
pub(super) fn height(rows: &[Row]) -> usize {
    rows.iter().filter(|row| !row.is_filler).count()
}

/// How many rows, up to about `most`, hold the first grids of an unbroken run.
pub(super) fn first_grids(rows: &[Row], most: usize, hints: &Hints) -> usize {
    let mut tidied = rows[..most].to_vec();
    trim_margins(&mut tidied, hints);
    let size = size(&tidied, hints);
    (1..=most)
        .rev()
        .find(|&length| {
            let height = height(&rows[..length]);
            height > 0 && height.is_multiple_of(size)
        })
        .unwrap_or(most)
}

/// Leaves only the cells of the grid in a paragraph.
pub(super) fn tidy(rows: &mut Vec<Row>, hints: &Hints) {
    drop_captions(rows, hints);
    drop_table_head(rows);
    drop_labels(rows);
    trim_margins(rows, hints);
    frame::fill_blanks(rows, hints);
}

/// Drops the lone numbers and short codes that cannot be rows, and makes titles of them.
fn drop_captions(rows: &mut Vec<Row>, hints: &Hints) {
    let size = size(rows, hints);
    let is_odd = |row: &Row| {
        !row.is_filler && row.width() != size && (row.could_be_caption() || row.could_be_log(hints))
    };
    let others = height(rows) - rows.iter().filter(|row| is_odd(row)).count();
    let slack = if others.is_multiple_of(size) { 0 } else { SLIPS };
    let mut caption: Option<Option<String>> = None;
    rows.retain_mut(|row| {
        if others > 1 && is_odd(row) && row.width().abs_diff(size) > slack {
            caption = Some(name::title(&row.line.text).or(row.title.take()));
            return false;
        }
        if let Some(title) = caption.take() {
            (row.title, row.follows_text) = (title, true);
        }
        true
    });
}

/// Drops the first row of a Markdown table, if it is empty or only labels the columns.
fn drop_table_head(rows: &mut Vec<Row>) {
    let [head, next, ..] = &rows[..] else { return };
    let Some(panes) = frame::panes(head) else { return };
    let is_border = |row: &Row| row.is_filler && !row.cells.is_empty();
    if panes.len() >= 4
        && panes.len() == rows[1..].iter().filter(|row| !is_border(row)).count()
        && head.above < Border::Light
        && (is_border(next) || next.above >= Border::Light)
        && is_sequence(&Vec::from_iter(head.texts()))
    {
        let title = rows.remove(0).title;
        rows[0].title = title.or(rows[0].title.take());
    }
}

/// Drops the numbers or letters that head the columns and the rows.
fn drop_labels(rows: &mut Vec<Row>) {
    let Some(top) = rows.iter().position(|row| !row.is_filler) else { return };
    let size = height(rows) - 1;
    let headings: Vec<_> = rows[top].texts().filter(|text| !text.is_empty()).collect();
    let has_headings = headings.len() == size && is_sequence(&headings);
    let body = &rows[top + usize::from(has_headings)..];
    let size = height(body);
    let labels = |at: usize| -> Vec<_> {
        body.iter().filter(|row| !row.is_filler).filter_map(|row| row.texts().nth(at)).collect()
    };
    // The dashes of a list in YAML or Markdown are no blanks, if the grid has no others.
    let dashes = || {
        body.iter()
            .filter(|row| !row.is_filler)
            .flat_map(Row::texts)
            .filter(|&text| text == ['-'])
            .count()
    };
    let is_bulleted =
        |at| at == 0 && labels(0).iter().all(|&text| text == ['-']) && dashes() == size;
    let is_labelled =
        |at| labels(at).len() == size && (is_sequence(&labels(at)) || is_bulleted(at));
    let width = usual_width(body);
    let left = usize::from(width > size && is_labelled(0));
    let right = usize::from(width > size + left && is_labelled(width - 1));
    if size < 4 || width != left + size + right {
        return;
    }
    // Otherwise the headings could be the first row of a grid that has one too many.
    let is_set_off = left + right > 0
        || body[0].is_filler
        || body[0].above >= Border::Light
        || headings.iter().any(|text| text.iter().any(|c| c.is_alphabetic())) && size <= 9;
    if has_headings && is_set_off {
        let title = rows.drain(..=top).find_map(|row| row.title);
        rows[0].title = title;
    }
    for row in rows.iter_mut().filter(|row| !row.is_filler || row.width() == width) {
        row.cells.truncate(row.width().saturating_sub(right));
        row.cells.drain(..left.min(row.width()));
    }
}

/// Whether `labels` count up from 0, 1 or A. Letters may skip I.
fn is_sequence(labels: &[&[char]]) -> bool {
    let labels = || labels.iter().map(|label| label.iter().collect::<String>().to_uppercase());
    let numbers = |from: usize| {
        labels()
            .zip(from..)
            .all(|(label, at)| label.trim_start_matches(char::is_alphabetic).parse() == Ok(at))
    };
    let letters = |skipped: char| {
        let mut letters = ('A'..='Z').filter(|&letter| letter != skipped).map(String::from);
        labels().all(|label| Some(label) == letters.next())
    };
    numbers(0) || numbers(1) || letters(' ') || letters('I')
}

/// Drops the empty columns that a spreadsheet has beside the grid, or a delimiter that ends rows.
fn trim_margins(rows: &mut [Row], hints: &Hints) {
    if rows.iter().any(Row::shows_blank) && !rows.iter().any(has_empty_field_inside) {
        for row in rows.iter_mut().filter(|row| !row.is_filler) {
            row.cells.retain(|cell| !cell.is_empty());
        }
        return;
    }
    let certain = || rows.iter().filter(|row| !row.is_filler).map(Row::texts);
    let left = certain().filter_map(|mut texts| texts.position(|text| !text.is_empty())).min();
    let right = certain().filter_map(|texts| texts.rev().position(|text| !text.is_empty())).min();
    let (left, right) = left.zip(right).unwrap_or_default();
    let width = usual_width(rows);
    let has_last_digit = rows.iter().flat_map(Row::texts).any(|text| number(text) == Some(width));
    // Unless a digit 10 or 26 shows otherwise, such a width is a 9×9 or a 25×25 with a margin.
    let is_usual = |size: usize| Shape::of_size(size).is_some() && size != 10 && size != 26;
    let (left, right) = match width.saturating_sub(left + right) {
        _ if hints.size() == Some(width) => return,
        inner if hints.size() == Some(inner) => (left, right),
        _ if right > 0 && hints.size() == Some(width - 1) => (0, 1),
        _ if has_last_digit && hints.allow_size(width) && height(rows) <= width => return,
        9 | 16 | 25 if height(rows) < width => (left, right),
        _ if !is_usual(width) && right > 0 && is_usual(width - 1) => (0, 1),
        _ => return,
    };
    for row in rows.iter_mut().filter(|row| row.width() >= left + right) {
        row.cells.truncate(row.width() - right);
        row.cells.drain(..left);
    }
}

fn has_empty_field_inside(row: &Row) -> bool {
    let mut after_gap =
        row.texts().skip_while(|text| text.is_empty()).skip_while(|text| !text.is_empty());
    after_gap.any(|text| !text.is_empty())
}
