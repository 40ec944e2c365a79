//! From rows to records.

use super::row::{Border, Row};
use super::{filler, frame, one_line, readers, sheet};
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
use crate::read::scan::alphabet::number;
use crate::read::scan::cells;
use crate::read::scan::likeness::{are_small_puzzles, could_be_puzzles, repeats_digit};
use crate::read::scan::line::is_bar;
use crate::read::{Context, Hints, InputFormat, ParseError, Parsed, Remedy};

pub(super) struct DrawnGrid {
    pub entry: Parsed,
    /// The cells, if so many rows repeat a digit that they are more likely regions or clues.
    pub clues: Option<String>,
}

/// Reads `rows` as whole grids, as a puzzle to a line, or else as one bad grid.
pub(super) fn read(mut rows: Vec<Row>, context: &mut Context, entries: &mut Vec<DrawnGrid>) {
    sheet::tidy(&mut rows, &context.hints);
    let size = sheet::size(&rows, &context.hints);
    let needed = filler::needed(&rows, size, &context.hints);
    let is_whole = needed.is_some();
    let needed = needed.unwrap_or_else(|| rows.iter().map(|row| !row.is_filler).collect());
    let rows = filler::keep(rows, &needed);
    let is_caption = |row: &Row| {
        let is_code = row.line.text.contains(char::is_alphabetic);
        row.could_be_caption() && row.width() <= 8 && (is_code || rows.len() == 1)
    };
    if !is_whole && !context.is_among_lines && rows.iter().all(is_caption) {
        return;
    }
    let fitting = rows.iter().filter(|row| row.width() == size).count();
    if fitting * 2 < size
        && rows.iter().all(|row| row.could_be_log(&context.hints) || is_caption(row))
        && rows.iter().any(|row| row.could_be_log(&context.hints))
    {
        return;
    }
    let is_divisible = is_whole || could_be_puzzles(size, &context.hints);
    for rows in rows.chunks(if is_divisible { size } else { usize::MAX }) {
        let format = context.hints.format;
        if !matches!(format, None | Some(InputFormat::Line | InputFormat::Grid)) {
            entries
                .push(DrawnGrid { entry: Err(readers::wrong_format(&rows[0].line)), clues: None });
        } else if format
            .map_or_else(|| are_puzzles(rows, size, context), |own| own == InputFormat::Line)
        {
            entries.extend(
                rows.iter().map(|row| DrawnGrid { entry: read_line(row, context), clues: None }),
            );
            context.is_among_lines = true;
        } else {
            let entry = read_grid(rows, size, context).map_err(|error| with_advice(error, rows));
            entries.push(DrawnGrid { entry, clues: clues(rows) });
            context.is_among_lines = false;
        }
    }
}

fn clues(rows: &[Row]) -> Option<String> {
    clues_in(&Vec::from_iter(rows.iter().map(|row| row.texts().collect())))
}

/// The text of `rows`, if they are more likely regions or clues than a puzzle.
pub(super) fn clues_in(rows: &[Vec<&[char]>]) -> Option<String> {
    // Longer cells could be lists of candidates, which do repeat.
    let repeats = |row: &&Vec<&[char]>| {
        repeats_digit(&Vec::from_iter(row.iter().copied().filter(|it| it.len() == 1)))
    };
    let text =
        |row: &Vec<&[char]>| Vec::from_iter(row.iter().copied().map(String::from_iter)).join(" ");
    (rows.iter().filter(repeats).count() >= (rows.len() / 3).max(3))
        .then(|| Vec::from_iter(rows.iter().map(text)).join("\n"))
}

/// Says how to state cages, if `rows` have labels that repeat or numbers that are no digits.
fn with_advice(error: Box<ParseError>, rows: &[Row]) -> Box<ParseError> {
    let has_total =
        |row: &&Row| row.texts().filter_map(number).any(|it| it > rows.len().max(row.width()));
    let has_candidates = rows.iter().flat_map(Row::texts).any(|text| text.len() > 2);
    let is_map = clues(rows).is_some() || rows.iter().filter(has_total).count() >= 3;
    if error.remedy.is_some() || has_candidates || !is_map {
        return error;
    }
    error.with_remedy(
        "a map of cages or totals is not read; give the digits alone, and below them `[Rules]` \
         and a line such as `cage 10 r1c1 r2c1` for each cage",
    )
}

/// Whether `rows` are one puzzle, whatever may follow.
pub(super) fn is_surely_whole(mut rows: Vec<Row>, hints: &Hints) -> bool {
    // Until it is closed, a frame with spaces for blanks could have more rows.
    let frame_size = hints.size().or(frame::spaced_size(&rows));
    sheet::tidy(&mut rows, hints);
    let size = frame_size.unwrap_or(sheet::size(&rows, hints));
    let is_small_puzzle =
        |row: &Row| could_be_puzzles(size, hints) && repeats_digit(&Vec::from_iter(row.texts()));
    size > 0 && sheet::height(&rows) == size || matches!(&rows[..], [row] if is_small_puzzle(row))
}

/// Whether each of `rows` was meant as a puzzle of its own.
fn are_puzzles(rows: &[Row], size: usize, context: &Context) -> bool {
    let has_bars = rows.iter().any(|row| row.line.chars.iter().any(|&c| is_bar(c)));
    if has_bars && rows.iter().any(|row| row.above >= Border::Light) {
        return false;
    }
    if could_be_puzzles(size, &context.hints) {
        let texts = Vec::from_iter(rows.iter().map(|row| row.texts().collect()));
        return rows.len() == 1 || are_small_puzzles(&texts, size);
    }
    let is_stray = rows.len() * 2 < size || !context.hints.allow_size(size);
    rows.len() == 1 && rows[0].width() > 12 || context.is_among_lines && is_stray
}

fn read_line(row: &Row, context: &mut Context) -> Parsed {
    let mut record = one_line::from_cells(&row.line, &row.cells, context)?;
    record.set_name(row.title.clone());
    Ok(record)
}

fn read_grid(rows: &[Row], size: usize, context: &mut Context) -> Parsed {
    check_square(rows, size, &context.hints)?;
    let drawn = drawn_shape(rows, &context.hints)?;
    let shape = drawn.or(context.hints.shape_of(size)).ok_or_else(|| {
        rows[0].line.error(0, format!("a {size}x{size} grid cannot be divided into boxes"))
    })?;
    let cells: Vec<_> =
        rows.iter().flat_map(|row| row.cells.iter().map(|cell| (&row.line, cell))).collect();
    let read = if drawn.is_some() { cells::read_as } else { cells::read };
    let mut record = read(&cells, shape, TextForm::Drawn, context)?;
    record.box_guessed &= drawn.is_none();
    record.set_name(rows[0].title.clone());
    Ok(record)
}

fn check_square(rows: &[Row], size: usize, hints: &Hints) -> Result<(), Box<ParseError>> {
    if frame::spaced_size(rows).is_some() {
        let error = rows[0]
            .line
            .error(0, "the frame that starts here lacks a row, or its cells are out of line");
        return Err(error.with_remedy("write a dot for each blank"));
    }
    if let Some(row) = rows.iter().find(|row| row.width() != size) {
        return Err(row.line.miscount("row", &row.cells, size).with_hinted_size(hints));
    }
    if let Some(row) = rows[1..].iter().find(|row| row.follows_text) {
        return Err(row
            .line
            .error(0, "the line above this one is inside a grid, but is not a row"));
    }
    if rows.len() != size {
        let count =
            if rows.len() == 1 { "1 row".to_owned() } else { format!("{} rows", rows.len()) };
        let cause =
            format!("the grid that starts here has {count} of {size} cells, so it is not square");
        return Err(rows[0].line.error(0, cause).with_hinted_size(hints));
    }
    Ok(())
}

/// The shape that the borders show, unless the user named one.
fn drawn_shape(rows: &[Row], hints: &Hints) -> Result<Option<Shape>, Box<ParseError>> {
    let size = rows.len();
    let (height, width) = match frame::drawn_box(rows) {
        _ if hints.shape.is_some() => return Ok(None),
        [None, None] => return Ok(None),
        [Some(height), None] => (height, size / height),
        [None, Some(width)] => (size / width, width),
        [Some(height), Some(width)] => (height, width),
    };
    if height * width != size {
        let cause =
            format!("the borders draw boxes of {height}x{width}, which do not hold {size} digits");
        let may_overlap = (height, width) == (3, 3) && size > 9;
        let remedy = if may_overlap { Remedy::NameLayout } else { Remedy::NameBoxes };
        return Err(rows[0].line.error(0, cause).with_remedy(remedy));
    }
    Ok(Shape::new(height, width).ok())
}
