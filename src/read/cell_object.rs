//! A cell that is an object, such as `{"value": 5, "fixed": true}`.

use super::value::{Members, Value};

/// What a member of such an object says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellKey {
    Digit,
    /// Whether the digit is a given, if the member has this value.
    GivenIf(bool),
    Row,
    Column,
    Position,
    /// A player's notes, or the answer.
    Skipped,
}

fn meaning(key: &str) -> Option<CellKey> {
    let key = key.to_ascii_lowercase().replace(['_', '-'], "");
    Some(match key.strip_prefix("is").unwrap_or(&key) {
        "value" | "val" | "v" | "digit" | "number" | "num" => CellKey::Digit,
        "given" | "fixed" | "readonly" | "locked" | "initial" | "prefilled" | "clue" => {
            CellKey::GivenIf(true)
        }
        "editable" => CellKey::GivenIf(false),
        "row" | "r" | "y" => CellKey::Row,
        "column" | "col" | "c" | "x" => CellKey::Column,
        "position" | "pos" => CellKey::Position,
        "id" | "notes" | "candidates" | "earmarks" | "solution" | "answer" => CellKey::Skipped,
        _ => return None,
    })
}

fn member(cell: &Members, wanted: CellKey) -> Option<&Value> {
    cell.iter().find(|(key, _)| meaning(key) == Some(wanted)).map(|(_, value)| value)
}

/// The member that holds the digit.
pub(super) fn digit(cell: &Members) -> Option<&Value> {
    member(cell, CellKey::Digit)
}

/// Whether the digit is the player's.
pub(super) fn is_placed(cell: &Members) -> bool {
    [true, false].into_iter().any(|given| {
        matches!(member(cell, CellKey::GivenIf(given)), Some(&Value::Bool(flag)) if flag != given)
    })
}

/// The row and the column that the cell says it is in.
pub(super) fn place(cell: &Members) -> Option<[u64; 2]> {
    match member(cell, CellKey::Position).and_then(Value::as_array) {
        Some([row, column]) => Some([row.as_u64()?, column.as_u64()?]),
        _ => {
            Some([member(cell, CellKey::Row)?.as_u64()?, member(cell, CellKey::Column)?.as_u64()?])
        }
    }
}

/// A member that is not read, such as the number of a cage.
pub(super) fn unknown(cell: &Members) -> Option<(&String, &Value)> {
    cell.iter().find(|(key, value)| {
        meaning(key).is_none() && !matches!(value, Value::Null | Value::Bool(false))
    })
}
