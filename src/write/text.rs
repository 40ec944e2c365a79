//! Puzzles as plain text: a grid on one line or drawn in its frame, and then any rules.

use std::borrow::Cow;

use anstyle::Style;

use super::frame::TextFrame;
use super::words::{append, joined};
use super::wrap::{columns, pad};
use crate::grid::{Cell, Digit, Grid, Marks, Shape, Symbols};
use crate::puzzle::{Puzzle, Rules};

/// How givens stand out from the other digits.
const GIVEN: Style = Style::new().bold();
const FOUND: Style = anstyle::AnsiColor::Cyan.on_default();

/// Appends `grid` on one line, in `symbols`.
#[inline]
pub(crate) fn line(out: &mut Vec<u8>, grid: &Grid, symbols: &Symbols) {
    if *symbols == Symbols::NUMBERS && grid.shape().rows() <= 9 && grid.shape().is_single_grid() {
        let byte = |digit: &Option<Digit>| digit.map_or(b'.', |digit| b'0' + digit.get());
        match grid.digits().as_array::<81>() {
            // With a known length, the compiler does it all in vectors.
            Some(classic) => out.extend(classic.iter().map(byte)),
            None => out.extend(grid.digits().iter().map(byte)),
        }
    } else {
        out.extend_from_slice(symbols.line(grid).as_bytes());
    }
    out.push(b'\n');
}

/// Appends `grid` on one line of numbers, with 0 for a blank.
pub(crate) fn numbers(out: &mut Vec<u8>, grid: &Grid) {
    if !grid.shape().is_single_grid() {
        let line = Symbols::NUMBERS.rows_on_one_line(grid, true).replace('.', "0");
        return out.extend(line.bytes().chain([b'\n']));
    }
    for number in grid.digits().iter().map(|digit| digit.map_or(0, Digit::get)) {
        if number > 9 {
            out.push(b'0' + number / 10);
        }
        out.extend_from_slice(&[b'0' + number % 10, b' ']);
    }
    out.pop();
    out.push(b'\n');
}

/// Appends the section that follows a puzzle's grid in any of these forms, if it has `rules`.
#[inline]
pub(crate) fn rules(out: &mut Vec<u8>, rules: &Rules) {
    if rules.is_empty() {
        return;
    }
    out.extend_from_slice(b"[Rules]\n");
    for rule in rules.iter() {
        out.extend_from_slice(format!("{rule}\n").as_bytes());
    }
}

/// Draws `digits` in the boxes or regions of `puzzle`.
pub(crate) fn grid(puzzle: &Puzzle, digits: &Grid, symbols: &Symbols) -> String {
    styled_grid(puzzle, digits, symbols, [Style::new(); 2])
}

/// The [`grid`], with terminal colours that set the givens apart from the other digits.
pub(crate) fn coloured_grid(puzzle: &Puzzle, digits: &Grid, symbols: &Symbols) -> String {
    styled_grid(puzzle, digits, symbols, [GIVEN, FOUND])
}

fn styled_grid(puzzle: &Puzzle, digits: &Grid, symbols: &Symbols, styles: [Style; 2]) -> String {
    let content = |cell| match digits[cell] {
        Some(digit) => (styles[usize::from(puzzle.givens()[cell].is_none())], symbols.name(digit)),
        None => (Style::new(), ".".into()),
    };
    setting_lines(puzzle.shape()) + &symbols_in_frame(puzzle, symbols, &content)
}

/// What a reader must be told of `shape`, since its picture does not show it. Most boards need nothing.
pub(crate) fn settings(shape: Shape) -> Vec<(&'static str, String)> {
    let digits =
        shape.unusual_digits().map(|it| ("digits", format!("{}-{}", it.start(), it.end())));
    let has_outline = |layout: &String| {
        shape.layout_name() == Some(layout) && shape.cell_count() < shape.rows() * shape.columns()
    };
    let layout = shape.layout().filter(|layout| digits.is_some() || !has_outline(layout));
    layout.map(|layout| ("layout", layout)).into_iter().chain(digits).collect()
}

/// Puts the [`settings`] of `shape` at the end of the line that was last appended.
#[inline]
pub(crate) fn settings_after_cells(out: &mut Vec<u8>, shape: Shape) {
    if shape.is_plain() {
        return;
    }
    out.pop();
    for (key, value) in settings(shape) {
        out.extend(format!(" {key}={}", value.replace(' ', "+")).bytes());
    }
    out.push(b'\n');
}

fn setting_lines(shape: Shape) -> String {
    settings(shape).iter().map(|(key, value)| format!("{key} {value}\n")).collect()
}

/// Draws the walls of `puzzle` around cells whose `content` is no wider than one of `symbols`.
pub(super) fn symbols_in_frame(
    puzzle: &Puzzle,
    symbols: &Symbols,
    content: &dyn Fn(Cell) -> (Style, Cow<'static, str>),
) -> String {
    let (shape, width) = (puzzle.shape(), symbols.columns(puzzle.shape()));
    framed(puzzle, &vec![width; shape.columns()], &|out, cell| {
        let (style, text) = content(cell);
        if style.is_plain() {
            pad(out, width.saturating_sub(columns(&text)));
            *out += &text;
        } else {
            append!(out, "{style}{}{text}{style:#}", padding(&text, width));
        }
    })
}

/// The spaces with which `text` fills `width` columns of a terminal, where 九 takes two.
pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(columns(text)))
}

/// Draws the candidates of each cell in the boxes or regions of `puzzle`, with commas between them
/// above 9×9. A cell with none is `.`.
pub(crate) fn pencil_marks(puzzle: &Puzzle, marks: &Marks, symbols: &Symbols) -> String {
    let shape = marks.shape();
    let separator = if shape.digit_count() > 9 { "," } else { "" };
    let list = |cell| match marks[cell] {
        digits if digits.is_empty() => ".".to_owned(),
        digits => joined(digits.into_iter().map(|digit| symbols.name(digit)), separator),
    };
    let mut widths = vec![0; shape.columns()];
    for cell in shape.cells() {
        widths[cell.column()] = widths[cell.column()].max(columns(&list(cell)));
    }
    setting_lines(shape)
        + &framed(puzzle, &widths, &|out, cell| {
            let list = list(cell);
            *out += &list;
            pad(out, widths[cell.column()] - columns(&list));
        })
}

/// Draws the walls of `puzzle` around cells, whose `content` must fill the width of its column.
/// A place that has no cell is `#`.
fn framed(puzzle: &Puzzle, widths: &[usize], content: &dyn Fn(&mut String, Cell)) -> String {
    let (shape, frame) = (puzzle.shape(), TextFrame::new(puzzle.model()));
    let mut text = String::new();
    for row in 0..shape.rows() {
        frame.border_above(&mut text, "", row, widths);
        frame.row(&mut text, row, |out, column| match shape.cell(row, column) {
            Some(cell) => content(out, cell),
            None => append!(out, "#{}", padding("#", widths[column])),
        });
    }
    frame.border_above(&mut text, "", shape.rows(), widths);
    text
}
