//! An answer to a puzzle, as a person or a model gave it. It may be wrong, and stand amid prose.

use std::mem::take;

use super::{Hints, parse_one};
use crate::grid::{Digit, Grid};
use crate::puzzle::record::Record;

/// The fields that may hold an answer, likeliest first. A data set that has both a `response` and
/// an `answer` keeps the true solution in the second.
const NAMES: [&str; 8] = [
    "response",
    "completion",
    "prediction",
    "model_output",
    "output",
    "messages",
    "placed",
    "answer",
];

pub(super) fn is_answer(name: &str) -> bool {
    NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The text of the answer among the fields that `record` has kept.
pub(crate) fn answer_beside(record: &Record) -> Option<&str> {
    let named = |own: &str| record.fields().iter().find(|(name, _)| own.eq_ignore_ascii_case(name));
    NAMES.into_iter().find_map(named).map(|(_, text)| text.as_str())
}

/// The last grid in `text` that has the shape and the symbols of `record`, and is not just its
/// puzzle again. One who thinks aloud writes the final answer last.
pub(crate) fn last_grid(text: &str, record: &Record) -> Option<Grid> {
    let givens = record.puzzle.givens();
    if let Ok(read) = parse_one(text, &Hints::like(&record.puzzle, &record.symbols))
        && let Ok(Some(game)) = read.latest_state()
    {
        return Some(game.placed).filter(|grid| grid.shape() == givens.shape());
    }
    let (mut grids, count) = (Vec::new(), givens.digits().len());
    for run in runs_of_cells(text, record) {
        let mut cells = run.concat();
        if cells.len() % count != 0 {
            let rows = run.iter().filter_map(|line| whole_rows(line, givens.shape().columns()));
            cells = Vec::from_iter(rows.flatten().copied());
        }
        if cells.len() % count != 0 {
            continue;
        }
        for digits in cells.chunks(count) {
            let mut grid = Grid::empty(givens.shape());
            givens.shape().cells().zip(digits).for_each(|(cell, &digit)| grid.set(cell, digit));
            grids.push(grid);
        }
    }
    grids.iter().rfind(|&grid| grid != givens).or(grids.last()).cloned()
}

type Cells = Vec<Option<Digit>>;

/// The cells of `line`, less any full stop, if they make whole rows. A stray number does not.
fn whole_rows(line: &[Option<Digit>], columns: usize) -> Option<&[Option<Digit>]> {
    match (line.len() % columns, line) {
        (0, cells) | (1, [cells @ .., None]) => Some(cells),
        _ => None,
    }
}

/// The stretches of `text` that hold only digits, blanks and punctuation, apart from labels of rows.
/// Each comes line by line.
fn runs_of_cells(text: &str, record: &Record) -> Vec<Vec<Cells>> {
    let (shape, symbols) = (record.puzzle.shape(), record.symbols.characters());
    let has_long_numbers = symbols.is_empty() && shape.highest_value() > 9;
    // `None` is no cell, and `Some(None)` is a blank.
    let cell = |word: &str| match symbols.iter().position(|&it| word.chars().eq([it])) {
        Some(index) => Some(Some(Digit::from_index(index))),
        None if matches!(word, "." | "_" | "0" | "?" | "·") => Some(None),
        None if symbols.is_empty() => shape.digit_of_value(word.parse().ok()?).map(Some),
        None => None,
    };
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for line in text.split('\n').flat_map(|line| line.split("\\n")).map(without_label) {
        let (mut rest, mut cells) = (line, Vec::new());
        while let Some(first) = rest.chars().next() {
            let figures = rest.bytes().take_while(|it| has_long_numbers && it.is_ascii_digit());
            let word;
            (word, rest) = rest.split_at(figures.count().max(first.len_utf8()));
            if let Some(digit) = cell(word) {
                cells.push(digit);
            } else if first.is_alphanumeric() || first == ':' {
                run.extend((!cells.is_empty()).then(|| take(&mut cells)));
                runs.extend((!run.is_empty()).then(|| take(&mut run)));
                // Dots straight after a word end its sentence.
                if first != ':' {
                    rest = rest.trim_start_matches(['.', '?']);
                }
            }
        }
        run.extend((!cells.is_empty()).then_some(cells));
    }
    runs.push(run);
    runs
}

/// `line` without a start such as `Row 3:` or `**R3:`.
fn without_label(line: &str) -> &str {
    let is_label = |start: &str| {
        let word = start.trim_matches(|it: char| !it.is_alphabetic());
        start.len() < 16 && ["row", "r"].iter().any(|own| own.eq_ignore_ascii_case(word))
    };
    line.split_once(':').filter(|(start, _)| is_label(start)).map_or(line, |(_, cells)| cells)
}
