//! An answer to a puzzle, as a person or a model gave it. It may be wrong, and stand amid prose.

use super::{Hints, Reader};
use crate::grid::Grid;
use crate::puzzle::record::Record;

/// The fields that may hold an answer, likeliest first. A data set that has both a `response` and
/// an `answer` keeps the true solution in the second.
const NAMES: [&str; 4] = ["response", "output", "placed", "answer"];

pub(super) fn is_answer(name: &str) -> bool {
    NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The text of the answer among the fields that `record` has kept.
pub(crate) fn answer_beside(record: &Record) -> Option<&str> {
    let named = |own: &str| record.fields().iter().find(|(name, _)| own.eq_ignore_ascii_case(name));
    NAMES.into_iter().find_map(named).map(|(_, text)| text.as_str())
}

/// The last grid in `text` that has the shape and the symbols of `record`. One who thinks aloud
/// writes the final answer last.
pub(crate) fn last_grid(text: &str, record: &Record) -> Option<Grid> {
    let hints = Hints::like(&record.puzzle, &record.symbols);
    let last = Reader::new(text.as_bytes(), hints).flatten().last()?;
    let solution = last.extras.as_ref().and_then(|extras| extras.stored_solution.clone());
    let played = last.latest_state().ok().flatten().map(|state| state.placed);
    let grid = solution.or(played).unwrap_or_else(|| last.puzzle.givens().clone());
    (grid.shape() == record.puzzle.shape()).then_some(grid)
}
