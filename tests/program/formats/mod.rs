//! Puzzles as people save, paste and type them.

mod boards;
mod code;
mod foreign;
mod grids;
mod iss;
mod labels;
mod layouts;
mod limits;
mod lines;
mod links;
mod round_trip;
mod samples;
mod structured;
mod sudokumaker;
mod unread;
mod variants;
mod workbooks;

use crate::common::{UNWIND, xsolve};
use serde_json::Value;

/// A second puzzle. Its first row and its last column are blank.
const OTHER: &str =
    "..........18.2..7.73...856.9..56......39..2..62...718.3..1......6.83..4..94.7..1.";

/// What each record of `input` is read as.
fn records(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    xsolve(&[&["convert", "--format", "json"], flags].concat(), input).objects()
}

/// The field `name` of each record, or the error of a bad one.
fn fields(name: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let text = |record: &Value| match (&record["error"], &record[name]) {
        (Value::String(error), _) => format!("line {}: {error}", record["line"]),
        (_, Value::String(text)) => text.clone(),
        (_, other) => other.to_string(),
    };
    records(&[], input).iter().map(text).collect()
}

/// Asserts that `input` holds these puzzles. A bad record is given as `line N: part of its cause`.
#[track_caller]
fn assert_reads(input: &str, expected: &[&str]) {
    let found = fields("puzzle", input);
    let agrees = |(found, expected): (&String, &&str)| match expected.split_once(": ") {
        Some((line, cause)) => found.starts_with(&format!("{line}:")) && found.contains(cause),
        None => found == expected,
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(agrees),
        "{input}\nis read as {found:#?}\nand not as {expected:#?}"
    );
}

/// Fills each `@` of `template` with the next cell of `puzzle`, over and over until none is left.
fn fill(template: &str, puzzle: &str, blank: &str) -> String {
    let text = template.repeat(puzzle.len() / template.matches('@').count());
    let cells =
        puzzle.chars().map(|cell| if cell == '.' { blank.into() } else { cell.to_string() });
    let parts = text.split('@').zip(cells.chain([String::new()]));
    parts.map(|(part, cell)| part.to_owned() + &cell).collect()
}

/// Nine rows of nine characters.
fn rows(puzzle: &str) -> String {
    fill("@@@@@@@@@\n", puzzle, ".")
}

#[test]
fn the_library_parses_exactly_one_puzzle() {
    let parse = |text: &str| text.parse::<xsolve::Puzzle>();
    assert_eq!(parse(&rows(UNWIND)).unwrap().to_string(), UNWIND);
    assert_eq!(parse(&format!("{UNWIND}\n{OTHER}")).unwrap_err().line(), 2);
    let error = parse(&format!("Title\n{}", UNWIND.replace('7', "$"))).unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 21));
    assert!(parse("").unwrap_err().to_string().contains("no puzzle"));
}
