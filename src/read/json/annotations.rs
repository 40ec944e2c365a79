//! The fields that say more about an object's puzzle: its box, symbols, name, rating and
//! pencil marks, as xsolve writes them.

use super::grid;
use crate::grid::{Shape, Symbols};
use crate::puzzle::record::{PlayerState, Record, Unread};
use crate::read::board::StatedBoard;
use crate::read::value::{Members, Value};
use crate::read::variant::Variant;
use crate::read::{Context, Hints, beside, text};

/// The `outer` hints, with what `object` and its `variant` say where those are silent.
pub(super) fn hints(object: &Members, variant: &Variant, outer: &Hints) -> Result<Hints, String> {
    let regions_size = variant.regions_size().or(outer.regions_size);
    let text = |key| object.get(key).and_then(Value::as_str);
    let puzzle = text("puzzle").unwrap_or_default();
    let board =
        StatedBoard::of_fields(variant, puzzle, &|key| object.get(key).map(beside::written));
    let has_layout = board.layout.is_some() || outer.board().is_some();
    let sides = object.get("box").and_then(Value::as_array).filter(|_| !has_layout);
    let shape = sides.map(|sides| shape(sides, regions_size)).transpose()?;
    let symbols = match text("symbols") {
        // Digits from 0 have these symbols by themselves, though they are too few for a list.
        Some("0" | "01" | "012") if has_layout => None,
        Some(list) if regions_size.is_some() || has_layout => Some(Symbols::of_any_count(list)),
        Some(list) => Some(list.parse()),
        None => None,
    };
    let symbols = symbols.transpose().map_err(|error| format!("bad `symbols`: {error}"))?;
    let hints = Hints {
        shape: outer.shape.or(shape),
        side: outer.side,
        digit_count: outer.digit_count,
        digits_from_zero: outer.digits_from_zero,
        symbols: outer.symbols.clone().or(symbols),
        regions_size,
        ..Hints::default()
    };
    board.added_to(&hints)
}

/// The shape whose box has these `sides`. A size that has no boxes is written as one row.
fn shape(sides: &[Value], regions_size: Option<usize>) -> Result<Shape, String> {
    let side = |side: &Value| usize::try_from(side.as_u64()?).ok();
    let [Some(rows), Some(columns)] = Vec::from_iter(sides.iter().map(side))[..] else {
        return Err("`box` is not [rows, columns]".into());
    };
    if (rows, regions_size) == (1, Some(columns))
        && Shape::of_size(columns).is_none()
        && let Some(shape) = Shape::without_boxes(columns)
    {
        return Ok(shape);
    }
    Shape::new(rows, columns).map_err(|error| format!("bad `box`: {error}"))
}

/// Adds what else `object` has for its one puzzle. With `placed`, the pencil marks are a player's.
pub(super) fn annotate(
    record: &mut Record,
    object: &Members,
    context: &mut Context,
) -> Result<(), &'static str> {
    if record.name().is_none() {
        let name = ["name", "title"].iter().find_map(|&key| object.get(key)?.as_str());
        record.set_name(name.map(str::to_owned));
    }
    add_presentation(record, object)?;
    // What a search had reached when it timed out is only a lower bound.
    let is_finished = object.get("status").and_then(Value::as_str) != Some("timeout");
    if is_finished && let Some(rating) = object.get("rating").and_then(Value::as_f64) {
        record.set_rating(Some(rating));
    }
    for part in object.get("unread").and_then(Value::as_array).unwrap_or_default() {
        let text = |key| part.get(&[key]).and_then(Value::as_str).map(str::to_owned);
        let (name, text) = text("name")
            .zip(text("text"))
            .ok_or("a part of `unread` lacks its name or its text")?;
        record.extras_mut().unread.push(Unread { name, text });
    }
    if let Some(list) = object.get("puzzle_candidates") {
        let marks = grid::marks(list, record.puzzle.givens());
        record.set_marks(marks.ok_or("`puzzle_candidates` is not a list of digits for each cell")?);
    }
    let mut placed = None;
    if let Some(value @ (Value::String(_) | Value::Array(_))) = object.get("placed")
        && !context.is_scored("placed")
    {
        let grid = beside::grid_like(record, value, text::one_puzzle, context);
        placed = Some(grid.ok_or("`placed` is not a grid like the puzzle")?);
    }
    let marks = match object.get("candidates") {
        None | Some(Value::Null) => None,
        Some(list) => {
            let marks = grid::marks(list, placed.as_ref().unwrap_or(record.puzzle.givens()));
            Some(marks.ok_or("`candidates` is not a list of digits for each cell")?)
        }
    };
    match (placed, marks) {
        (Some(placed), marks) => record.set_player_state(PlayerState { placed, marks }),
        (None, Some(marks)) => record.set_marks(marks),
        (None, None) => {}
    }
    if let (Some(steps), Some(remaining)) = (object.get("steps"), object.get("remaining")) {
        record.set_state_after_steps(after_steps(record, steps, remaining));
    }
    Ok(())
}

/// Adds the author, and the wording and the drawings that a link would show.
fn add_presentation(record: &mut Record, object: &Members) -> Result<(), &'static str> {
    let text = |key: &str| object.get(key)?.as_str().filter(|it| !it.is_empty()).map(str::to_owned);
    record.set_author(text("author"));
    if let Some(wording) = text("wording") {
        let covers = object.get("wording_covers").map_or(&[][..], Value::elements);
        let covers: Option<_> = covers.iter().map(|rule| rule.as_str()?.parse().ok()).collect();
        let extras = record.extras_mut();
        extras.wording = Some(wording);
        extras.wording_covers = covers.ok_or("`wording_covers` is not a list of rules")?;
    }
    if let Some(parts) = text("drawings") {
        record.extras_mut().fpuzzles_parts = Some(parts);
    }
    Ok(())
}

/// The game that a proof leaves: what its `steps` place, and the candidates that are `remaining`.
fn after_steps(
    record: &Record,
    steps: &Value,
    remaining: &Value,
) -> Result<PlayerState, &'static str> {
    let mut placed =
        record.player_state().map_or(record.puzzle.givens(), PlayerState::placed).clone();
    let shape = placed.shape();
    let candidate = |value: &Value| {
        let number = |key| usize::try_from(value.get(&[key])?.as_u64()?).ok();
        let cell = shape.cell(number("row")?.checked_sub(1)?, number("column")?.checked_sub(1)?)?;
        Some((cell, shape.digit_of_value(number("digit")?.try_into().ok()?)?))
    };
    let lists = steps.elements().iter().filter_map(|step| step.get(&["placements"]));
    for placement in lists.flat_map(Value::elements) {
        let (cell, digit) =
            candidate(placement).ok_or("one of the `placements` is not in the grid")?;
        placed.set(cell, Some(digit));
    }
    let marks = grid::marks(remaining, &placed)
        .ok_or("`remaining` is not a list of digits for each cell")?;
    Ok(PlayerState { placed, marks: Some(marks) })
}
