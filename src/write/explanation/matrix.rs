//! The implication matrix as a table.

use super::names::Names;
use crate::step::{Colour, ImplicationMatrix};
use crate::write::words::{and_list, thousands};

pub(super) const NONE: char = '.';
pub(super) const DIRECT: char = 'x';
pub(super) const ADDED: char = '+';

/// With more colours than this, text lists what each implies.
const MAX_COLUMNS: usize = 64;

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

/// The part of the closed matrix that has the rows and columns of `colours`, which are in order.
pub(super) fn rows(matrix: &ImplicationMatrix, colours: &[Colour]) -> Vec<Vec<char>> {
    let mut rows = vec![vec![NONE; colours.len()]; colours.len()];
    for (entries, sign) in [(&matrix.closure, ADDED), (&matrix.direct, DIRECT)] {
        for (from, to) in entries {
            if let (Ok(row), Ok(column)) = (colours.binary_search(from), colours.binary_search(to))
            {
                rows[row][column] = sign;
            }
        }
    }
    rows
}

/// The matrix before or after closure. A row's colour implies each column's that has an entry.
pub(super) fn lines(matrix: &ImplicationMatrix, is_closed: bool, names: Names) -> Vec<String> {
    let colours: Vec<_> = matrix.colours.iter().map(|&(colour, _)| colour).collect();
    let labels: Vec<_> = colours.iter().map(|&colour| names.colour(colour)).collect();
    let margin = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let is_table = colours.len() <= MAX_COLUMNS;

    // The names of the columns read downwards.
    let heading = |place| {
        let signs = labels.iter().flat_map(|label| [' ', label.chars().nth(place).unwrap_or(' ')]);
        format!("{:margin$} {}", "", String::from_iter(signs).trim_end())
    };
    let mut lines = if is_table { (0..margin).map(heading).collect() } else { Vec::new() };
    for ((colour, label), row) in colours.iter().zip(&labels).zip(rows(matrix, &colours)) {
        let signs =
            row.into_iter().map(|sign| if sign == ADDED && !is_closed { NONE } else { sign });
        let entries: String = if is_table {
            signs.flat_map(|sign| [' ', sign]).collect()
        } else {
            let implied = signs.zip(&labels).filter(|&(sign, _)| sign != NONE);
            implied
                .map(|(sign, to)| format!(" {}{to}", if sign == ADDED { "+" } else { "" }))
                .collect()
        };
        let is_false = is_closed && matrix.false_colours.contains(colour);
        if !entries.is_empty() {
            let (arrow, verdict) =
                (if is_table { "" } else { "=>" }, if is_false { "  false" } else { "" });
            lines.push(format!("{label:margin$} {arrow}{entries}{verdict}"));
        }
    }
    lines
}
