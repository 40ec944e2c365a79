//! Exact-cover problems as matrices of 0s and 1s: a column for each item, and a row for each option.

use super::ParseError;
use crate::cover::{Entry, ItemId, MatrixBuilder, NamedProblem};

const SEPARATORS: [char; 6] = [',', ';', ' ', '\t', '\r', '\n'];

/// Whether a file with `line` as its first or second could be a matrix.
pub(super) fn could_start(line: &[u8]) -> bool {
    line.starts_with(b"[")
        || str::from_utf8(line).is_ok_and(|row| fields(row).all(|it| bit(it).is_some()))
}

pub(super) fn read(text: &str) -> Result<NamedProblem, Box<ParseError>> {
    let fault = |part: &str, cause: &str| {
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let (line, column) =
            (before.matches('\n').count() + 1, before[start..].chars().count() + 1);
        ParseError::new(line as u64, column, cause, text[start..].lines().next().unwrap_or(""))
    };
    let is_list = text.trim_start().starts_with('[');
    let rows: Box<dyn Iterator<Item = &str>> = if is_list {
        check_brackets(text).map_err(|at| fault(at, "a matrix is one list of rows in brackets"))?;
        Box::new(text.split('[').filter_map(|row| Some(row.split_once(']')?.0)))
    } else {
        Box::new(
            text.lines()
                .filter(|it| !it.trim_matches(SEPARATORS).is_empty() && !it.starts_with("# ")),
        )
    };
    let mut rows = rows.peekable();
    let first = rows.next().ok_or_else(|| fault(text, "the matrix has no rows"))?;
    let width = fields(rows.peek().unwrap_or(&first)).count();
    let is_bits = fields(first).all(|it| bit(it).is_some());
    let is_width = !is_list && width > 1 && first.trim().parse() == Ok(width);
    let is_headings = !is_list && !is_bits && !is_width && rows.peek().is_some();
    let mut names = Vec::from_iter((1..=width).map(|column| column.to_string().into_boxed_str()));
    if is_headings {
        names = headings(first, width).ok_or_else(|| {
            fault(first, "this is not a row of 0s and 1s, the width, or a name for each column")
                .with_remedy("give only the rows of the matrix, with no labels")
        })?;
    }
    let (mut builder, mut idle_lines) = (MatrixBuilder::new(width, 0), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for row in (!is_width && !is_headings).then_some(first).into_iter().chain(rows) {
        let found = fields(row).count();
        if found != width {
            return Err(fault(
                row,
                &format!("this row has {found} columns, and another has {width}"),
            ));
        }
        let mut is_idle = true;
        for (column, field) in fields(row).enumerate() {
            if bit(field).ok_or_else(|| fault(field, "a matrix holds only 0 and 1"))? {
                let entry = Entry { item: ItemId::new(column), colour: None };
                builder.add_entry(entry).map_err(|error| fault(field, &error.to_string()))?;
                is_idle = false;
            }
        }
        builder.end_option();
        if is_idle {
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            line += text[counted..start].matches('\n').count() as u64;
            counted = start;
            idle_lines.push(line);
        }
    }
    Ok(NamedProblem::new(builder.into_matrix(), names, Vec::new(), idle_lines))
}

/// The fields of `row`: between commas or semicolons, or else between spaces, or else each digit.
fn fields(row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    let row = row.trim();
    if row.contains([',', ';']) {
        Box::new(row.split_terminator([',', ';']).map(|field| field.trim().trim_matches('"')))
    } else if !row.is_empty() && row.bytes().all(|byte| byte.is_ascii_digit()) {
        Box::new(row.split_inclusive(|_| true))
    } else {
        Box::new(row.split_whitespace())
    }
}

fn bit(field: &str) -> Option<bool> {
    match field {
        "0" | "0." | "0.0" | "false" | "False" | "FALSE" => Some(false),
        "1" | "1." | "1.0" | "true" | "True" | "TRUE" => Some(true),
        _ => None,
    }
}

/// The names in `row`, if it has a different one for each column. Numbers must count up, or else
/// they are sizes or a row with a slip in it.
fn headings(row: &str, width: usize) -> Option<Vec<Box<str>>> {
    let names = Vec::from_iter(fields(row));
    let counts_from =
        |first: usize| names.iter().zip(first..).all(|(name, at)| name.parse() == Ok(at));
    let is_word = |name: &&str| {
        !name.is_empty() && name.parse::<f64>().is_err() && !name.contains(['|', ':'])
    };
    let are_distinct = std::collections::BTreeSet::from_iter(&names).len() == width;
    (names.len() == width
        && are_distinct
        && (names.iter().all(is_word) || counts_from(0) || counts_from(1)))
    .then(|| names.iter().map(|name| name.replace(' ', "_").into()).collect())
}

/// Checks that `text` is rows in brackets, with or without brackets around them all. An error is
/// the text from the fault on.
fn check_brackets(text: &str) -> Result<(), &str> {
    let text = text.trim();
    let is_wrapped = text[1..].trim_start().starts_with('[');
    let mut rest = if is_wrapped { text[1..].strip_suffix(']').ok_or(text)? } else { text };
    loop {
        rest = rest.trim_start_matches(SEPARATORS);
        if rest.is_empty() {
            return Ok(());
        }
        let (row, after) = rest.strip_prefix('[').and_then(|it| it.split_once(']')).ok_or(rest)?;
        if row.contains('[') || row.trim().is_empty() {
            return Err(rest);
        }
        rest = after;
    }
}
