//! The JSON of SudokuMaker, from a saved file or a link: a board, its cells, and a list of
//! constraints that each have a numeric type.

mod board;
mod constraints;
mod edges;
mod parts;

use super::Draft;
use super::presentation::{self, is_off};
use crate::puzzle::record::Record;
use crate::read::Context;
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};
use board::Board;
use parts::{list, number, optional_number};

const PUZZLE_KEYS: &str = "name author comment type size width height minDigit maxDigit cells constraints id \
     creationTimestamp exportSettings messages";
const CELL_KEYS: &str = "value given candidates cornerPencilMarks colors";

/// The type of the constraint that makes the givens count.
const GIVENS: i32 = 0;

/// A constraint that is switched on.
struct Item<'a> {
    kind: i32,
    fields: &'a Value,
}

/// What the reader of one constraint may need to know of the whole puzzle.
struct Document<'a> {
    items: Vec<Item<'a>>,
    board: Board,
    /// In the first version of the format, a cell or an outside clue of 0 is blank.
    is_zero_blank: bool,
}

impl Document<'_> {
    /// The `value` of a cell or of an outside clue, unless that is blank.
    fn value(&self, part: &Value) -> Result<Option<i32>, FieldFault> {
        Ok(optional_number(part, "value")?.filter(|&value| value != 0 || !self.is_zero_blank))
    }
}

/// Whether `object` is a file of SudokuMaker.
pub(in crate::read) fn is_in(object: &Members) -> bool {
    object.contains_key("formatVersion")
        && puzzle_in(object).is_some_and(|it| it.get(&["cells", "constraints"]).is_some())
}

fn puzzle_in(object: &Members) -> Option<&Value> {
    object.get("puzzle").or_else(|| object.get("sudoku"))
}

pub(in crate::read) fn read(object: &Members, context: &mut Context) -> Result<Record, FieldFault> {
    let version = object.get("formatVersion").and_then(Value::as_str).unwrap_or_default();
    let Some(puzzle) = puzzle_in(object).filter(|_| version.starts_with("1.")) else {
        let cause = "expected a SudokuMaker `puzzle`, with a `formatVersion` that starts with 1";
        return Err(FieldFault::new("formatVersion", cause));
    };
    let mut items = Vec::new();
    for fields in list(puzzle, "constraints")?.iter().filter(|it| !parts::is_on(it, "disabled")) {
        items.push(Item { kind: number(fields, "type")?, fields });
    }
    constraints::refuse_scripts(&items)?;
    let (board, mut draft) = Board::read(puzzle, &items, &context.hints)?;
    let document = Document { items, board, is_zero_blank: version == "1.0.0" };
    draft.source = "constraints";
    document.items.iter().try_for_each(|item| constraints::add(&mut draft, item, &document))?;
    draft.source = "cells";
    add_cells(&mut draft, list(puzzle, "cells")?, &document)?;
    add_texts(&mut draft, puzzle);
    parts::leave_unknown(&mut draft, puzzle, PUZZLE_KEYS);
    draft.finish(context)
}

/// Adds the givens. Other values are the setter's solution if they fill the grid, or else progress.
fn add_cells(draft: &mut Draft, contents: &[Value], document: &Document) -> Result<(), FieldFault> {
    let shape = draft.shape();
    if contents.len() != shape.cell_count() {
        let (count, expected) = (contents.len(), shape.cell_count());
        return Err(draft.fault(format!("this puzzle has {count} `cells`, expected {expected}")));
    }
    let values = contents.iter().map(|it| document.value(it)).collect::<Result<Vec<_>, _>>()?;
    let full = values.iter().copied().collect::<Option<Vec<_>>>();
    draft.extras.stored_solution = full.and_then(|values| presentation::full_grid(shape, &values));
    let has_givens = document.items.iter().any(|item| item.kind == GIVENS);
    for ((cell, content), value) in shape.cells().zip(contents).zip(values) {
        if !matches!(content, Value::Object(_)) {
            return Err(draft.expected(&format!("an object for {cell}"), &content.to_string()));
        }
        parts::leave_unknown(draft, content, CELL_KEYS);
        match value {
            Some(value) if has_givens && parts::is_on(content, "given") => {
                draft.limit(cell, draft.digits(&[value])?);
            }
            Some(value) if draft.extras.stored_solution.is_none() => draft.enter(cell, value)?,
            Some(_) => {}
            None => {
                let notes = content.get(&["candidates"]).and_then(Value::as_u64);
                draft.note(cell, &parts::digits_in(notes.unwrap_or(0)));
            }
        }
    }
    Ok(())
}

fn add_texts(draft: &mut Draft, puzzle: &Value) {
    let text = |key| Some(puzzle.get(&[key]).filter(|it| !is_off(it))?.as_str()?.trim().to_owned());
    (draft.extras.name, draft.extras.author) = (text("name"), text("author"));
    draft.extras.wording = text("comment");
    // The reader's last review drops prose that only says that the usual rules hold.
    if let Some(prose) = text("comment") {
        draft.leave_unread("comment", prose);
    }
}
