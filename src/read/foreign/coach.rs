//! The JSON in a code of sudoku.coach: givens, regions and a player's progress.

use super::Draft;
use super::presentation::is_off;
use crate::read::Hints;
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};

pub(super) fn read<'a>(object: &'a Members, hints: &Hints) -> Result<Draft<'a>, FieldFault> {
    let size = object.get("gridSize").map_or(Some(9), Value::as_u64);
    let size = size.and_then(|size| size.try_into().ok()).unwrap_or(0);
    let mut draft = Draft::new(size, "gridSize", hints)?;
    if !object.contains_key("gridSize") && !object.contains_key("givenDigits") {
        return Err(draft.fault("this code holds no single grid; export the current state"));
    }
    if let Some(givens) = object.get("givenDigits").filter(|givens| !is_off(givens)) {
        draft.add_numbers(&numbers(&draft, givens)?)?;
    }
    for (key, value) in object {
        let text = value.as_str().unwrap_or_default();
        match key.as_str() {
            "regions" if is_off(value) => draft.drop_boxes()?,
            "regions" => {
                let labels = value.elements().iter().map(|label| format!("{label} "));
                draft.add_regions(&String::from_iter(labels))?;
            }
            "gridSize" | "givenDigits" | "colours" => {}
            _ if is_off(value) => {}
            "userDigits" => {
                for (cell, number) in draft.filled(&numbers(&draft, value)?)? {
                    draft.enter(cell, number)?;
                }
            }
            "userCellCandidates" => {
                for (cell, mask) in draft.shape().cells().zip(text.split('-')) {
                    let mask = draft.number(mask)?;
                    draft.note(cell, &Vec::from_iter((1..=16).filter(|it| mask >> it & 1 == 1)));
                }
            }
            "givenColours" if !text.is_empty() && text.trim_matches(',').is_empty() => {}
            // The player's colours and corner marks.
            _ if key.starts_with("user") => {}
            _ => draft.leave_unread(key, value.to_string()),
        }
    }
    Ok(draft)
}

/// The number of each cell, from one character in base 36.
fn numbers(draft: &Draft, digits: &Value) -> Result<Vec<i32>, FieldFault> {
    let number = |sign: char| if sign == '.' { Some(0) } else { Some(sign.to_digit(36)? as i32) };
    let numbers = digits.as_str().and_then(|text| text.chars().map(number).collect());
    numbers.ok_or_else(|| draft.expected("a digit for each cell", &digits.to_string()))
}
