//! Grids as plain text: on one line, or drawn with box borders.

use anstyle::Style;

use crate::grid::{Cell, Digit, Grid, Marks, Shape, Symbols};

/// How givens stand out from the other digits.
const GIVEN: Style = Style::new().bold();
const FOUND: Style = anstyle::AnsiColor::Cyan.on_default();

/// Appends `grid` on one line, in `symbols`.
#[inline]
pub(crate) fn line(out: &mut Vec<u8>, grid: &Grid, symbols: &Symbols) {
    if *symbols == Symbols::NUMBERS && grid.shape().size() <= 9 {
        // One byte for each cell, in a loop that the compiler turns into vector code.
        out.extend(
            grid.digits().iter().map(|digit| digit.map_or(b'.', |digit| b'0' + digit.get())),
        );
    } else {
        out.extend_from_slice(symbols.line(grid).as_bytes());
    }
    out.push(b'\n');
}

/// Appends `grid` on one line of numbers, with 0 for a blank.
pub(crate) fn numbers(out: &mut Vec<u8>, grid: &Grid) {
    for number in grid.digits().iter().map(|digit| digit.map_or(0, Digit::get)) {
        if number > 9 {
            out.push(b'0' + number / 10);
        }
        out.extend_from_slice(&[b'0' + number % 10, b' ']);
    }
    out.pop();
    out.push(b'\n');
}

/// Draws `grid`. With `givens`, terminal colours set those cells apart from the rest.
pub(crate) fn drawn(grid: &Grid, symbols: &Symbols, givens: Option<&Grid>) -> String {
    let width = symbols.width(grid.shape());
    frame(grid.shape(), &vec![width; grid.shape().size()], |cell| {
        let Some(digit) = grid[cell] else { return format!("{:>width$}", '.') };
        let style = givens
            .map_or(Style::new(), |givens| if givens[cell].is_some() { GIVEN } else { FOUND });
        format!("{style}{:>width$}{style:#}", symbols.name(digit))
    })
}

/// Draws the candidates of each cell, with commas between them above 9×9. A cell with none is `.`.
pub(crate) fn pencil(marks: &Marks, symbols: &Symbols) -> String {
    let shape = marks.shape();
    let separator = if shape.size() > 9 { "," } else { "" };
    let list = |cell| {
        let names: Vec<_> = marks[cell].into_iter().map(|digit| symbols.name(digit)).collect();
        if names.is_empty() { ".".to_owned() } else { names.join(separator) }
    };
    let mut widths = vec![0; shape.size()];
    for cell in shape.cells() {
        widths[cell.column()] = widths[cell.column()].max(list(cell).chars().count());
    }
    frame(shape, &widths, |cell| format!("{:1$}", list(cell), widths[cell.column()]))
}

/// Draws box borders around cells, whose `content` must fill the width of its column.
pub(crate) fn frame(shape: Shape, widths: &[usize], content: impl Fn(Cell) -> String) -> String {
    let mut border = String::new();
    for stack in widths.chunks(shape.box_columns()) {
        border += "+";
        border += &"-".repeat(stack.iter().sum::<usize>() + stack.len() + 1);
    }
    border += "+\n";

    let mut text = border.clone();
    for cell in shape.cells() {
        if cell.column().is_multiple_of(shape.box_columns()) {
            text += "| ";
        }
        text += &content(cell);
        text += " ";
        if cell.column() + 1 == shape.size() {
            text += "|\n";
            if (cell.row() + 1).is_multiple_of(shape.box_rows()) {
                text += &border;
            }
        }
    }
    text
}
