//! The implication matrix as a table.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::names::Names;
use super::typesetter::{INDENT, WIDTH, wrapped};
use crate::base::sort::ColdSort;
use crate::logic::step::{Colour, ImplicationMatrix};
use crate::write::text::padding;
use crate::write::words::{and_list, thousands};

pub(super) const NONE: char = '.';
pub(super) const DIRECT: char = 'x';
pub(super) const ADDED: char = '+';

/// With more colours than this, text lists what each implies.
const MAX_COLUMNS: usize = 64;

/// What ends the row of a false colour.
const VERDICT: &str = " false";

/// `34 colours and 24 entries. Closure adds 35, which makes 59.`
pub(super) fn summary(matrix: &ImplicationMatrix, names: Names) -> String {
    let (direct, closure) = (matrix.direct.len(), matrix.closure.len());
    let [colours, direct, added, closure] =
        [matrix.colours.len(), direct, closure - direct, closure].map(|n| thousands(n as u64));
    let found = match and_list(matrix.false_colours.iter().map(|&colour| names.colour(colour))) {
        list if list.is_empty() => "No colour is false".to_owned(),
        list if matrix.false_colours.len() == 1 => format!("{list} is the only false colour"),
        list => format!("{list} are false"),
    };
    let entries = if direct == "1" { "entry" } else { "entries" };
    format!(
        "There are {colours} colours. The matrix has {direct} {entries}, and closure adds {added}, \
         which makes {closure}. {found}."
    )
}

/// The part of the closed matrix that has the rows and columns of `colours`.
pub(super) fn rows(matrix: &ImplicationMatrix, colours: &[Colour]) -> Vec<Vec<char>> {
    let mut rows = vec![vec![NONE; colours.len()]; colours.len()];
    let places: HashMap<_, usize> = colours.iter().zip(0..).collect();
    for (entries, sign) in [(&matrix.closure, ADDED), (&matrix.direct, DIRECT)] {
        for (from, to) in entries {
            if let (Some(&row), Some(&column)) = (places.get(from), places.get(to)) {
                rows[row][column] = sign;
            }
        }
    }
    rows
}

/// The matrix before or after closure. A row's colour implies each column's that has an entry.
pub(super) fn lines(matrix: &ImplicationMatrix, is_closed: bool, names: Names) -> Vec<String> {
    let mut colours: Vec<_> = matrix.colours.iter().map(|&(colour, _)| colour).collect();
    colours.cold_sort_by_key(|&colour| names.colour_rank(colour));
    let row = |(colour, mut signs): (&Colour, Vec<char>)| {
        signs.iter_mut().filter(|sign| **sign == ADDED && !is_closed).for_each(|sign| *sign = NONE);
        let is_false = is_closed && matrix.false_colours.contains(colour);
        MatrixRow {
            label: names.colour(*colour),
            signs,
            verdict: if is_false { VERDICT } else { "" },
        }
    };
    let rows: Vec<_> = colours.iter().zip(rows(matrix, &colours)).map(row).collect();
    let margin = rows.iter().map(|row| row.label.width()).max().unwrap_or(0);
    let room = WIDTH - INDENT.len() - margin - VERDICT.len();
    if rows.len() <= MAX_COLUMNS { table(&rows, margin, room) } else { list(&rows, margin, room) }
}

struct MatrixRow {
    label: String,
    signs: Vec<char>,
    verdict: &'static str,
}

/// Each entry takes two columns, which is as wide as a symbol gets. A table that needs more than
/// `room` is cut into equal strips.
fn table(rows: &[MatrixRow], margin: usize, room: usize) -> Vec<String> {
    let strips = rows.len().div_ceil(room / 2).max(1);
    let length = rows.len().div_ceil(strips).max(1);
    let height = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (strip, columns) in rows.chunks(length).enumerate() {
        if strip > 0 {
            lines.push(String::new());
        }
        // The names of the columns read downwards.
        for place in 0..height {
            let symbols = columns.iter().map(|it| it.label.chars().nth(place).unwrap_or(' '));
            lines.push(format!("{:margin$}{}", "", entries(symbols)).trim_end().to_owned());
        }
        for MatrixRow { label, signs, verdict } in rows {
            let signs = entries(signs.iter().copied().skip(strip * length).take(length));
            lines.push(format!("{label}{}{signs}{verdict}", padding(label, margin)));
        }
    }
    lines
}

fn entries(signs: impl Iterator<Item = char>) -> String {
    signs.map(String::from).map(|sign| format!("{}{sign}", padding(&sign, 2))).collect()
}

/// What each colour implies, if anything.
fn list(rows: &[MatrixRow], margin: usize, room: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for MatrixRow { label, signs, verdict } in rows {
        let implied = signs.iter().zip(rows).filter(|&(&sign, _)| sign != NONE);
        let implied = implied
            .map(|(&sign, to)| format!("{}{}", if sign == ADDED { "+" } else { "" }, to.label));
        let mut lead = format!("{label}{} => ", padding(label, margin));
        let implied = Vec::from_iter(implied).join(" ");
        let parts = Vec::from_iter(wrapped(&implied, room - " => ".len()));
        for (index, part) in parts.iter().enumerate() {
            lines.push(format!(
                "{lead}{part}{}",
                if index + 1 == parts.len() { verdict } else { "" }
            ));
            lead = " ".repeat(lead.width());
        }
    }
    lines
}
