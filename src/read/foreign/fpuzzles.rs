//! The JSON of f-puzzles: a grid, and a key for each kind of rule.

use super::Draft;
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::puzzle::dialect::{self, DIRECTIONS, FpuzzlesForm, NAMES, Point};
use crate::puzzle::record::Record;
use crate::puzzle::rules::Side;
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};
use crate::read::{Context, Hints, InputFormat, Warning};

/// The keys of a puzzle that state no rule.
const OTHER_KEYS: &str = "size grid title author ruleset solution successMessage fogofwar foglight \
    disabledlogic truecandidatesoptions highlightConflicts";
const DRAWINGS: &str = "line circle rectangle text cage";
const CELL_KEYS: &str = "value given givenPencilMarks region centerPencilMarks cornerPencilMarks \
    c cArray highlight candidates";
const CLUE_KEYS: &str =
    "cell cells cloneCells lines value values direction baseC fontC outlineC width";
/// The keys with which userscripts mark the drawing of a rule that is also stated.
const TAGS: [&str; 2] = ["fromConstraint", "isLLConstraint"];

fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|own| own == key)
}

/// The rules that have `key`, each with its form.
fn named(key: &str) -> impl Iterator<Item = (&'static str, FpuzzlesForm)> {
    NAMES.iter().filter_map(move |naming| {
        naming.fpuzzles.filter(|&(own, _)| own == key).map(|(_, form)| (naming.rule, form))
    })
}

/// Whether `object` is a puzzle of f-puzzles. Other programs too have a size, and rows of objects,
/// but give each cell a value.
pub(in crate::read) fn is_in(object: &Members, hints: &Hints) -> bool {
    let has_own_cells = |grid: &Value| {
        let mut cells = grid.elements().iter().flat_map(Value::elements);
        let is_own = |cell: &Value| match cell {
            Value::Object(cell) => cell.keys().all(|key| is_among(key, CELL_KEYS)),
            _ => false,
        };
        let has_rule = || object.keys().any(|key| named(key).next().is_some());
        let is_bare = |cell: &Value| matches!(cell, Value::Object(cell) if cell.is_empty());
        cells.clone().any(is_bare)
            || cells.clone().all(is_own)
                && (cells.any(|cell| cell.get(&["value"]).is_none()) || has_rule())
    };
    hints.format == Some(InputFormat::Fpuzzles)
        || object.contains_key("size") && object.get("grid").is_some_and(has_own_cells)
}

pub(in crate::read) fn read(object: &Members, context: &mut Context) -> Result<Record, FieldFault> {
    let Some((size, grid)) = object.get("size").and_then(Value::as_u64).zip(object.get("grid"))
    else {
        return Err(FieldFault::new("", "an f-puzzles object needs a `size` and a `grid`"));
    };
    let mut draft = Draft::new(size.try_into().unwrap_or(usize::MAX), "size", &context.hints)?;
    draft.source = "grid";
    let regions = add_grid(&mut draft, grid)?;
    for (key, value) in
        object.iter().filter(|(key, value)| !is_among(key, OTHER_KEYS) && !is_off(value))
    {
        draft.source = key;
        match key.as_str() {
            "negative" => add_negatives(&mut draft, value, object.get("ratio"))?,
            "disjointgroups" if draft.has_regions() => add_places(&mut draft, &regions)?,
            "regionsumline" | "boxindexer"
                if regions.concat().len() < draft.shape().cell_count() =>
            {
                return Err(
                    draft.fault(format!("xsolve reads `{key}` only if each cell has a region"))
                );
            }
            _ if !is_among(key, DRAWINGS) => add_key(&mut draft, key, value)?,
            _ if value.elements().iter().all(is_explained) => {}
            _ => context.warn(Warning::UntaggedDrawing),
        }
    }
    let mut record = draft.finish(context)?;
    let title = object.get("title").and_then(Value::as_str).filter(|title| !title.is_empty());
    record.set_name(title.map(str::to_owned));
    Ok(record)
}

fn is_off(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false))
        || value.as_array().is_some_and(<[_]>::is_empty)
}

/// Whether `drawing` is that of a stated rule, or is fog, or holds data such as `solution: ...`.
fn is_explained(drawing: &Value) -> bool {
    let is_data = |text: &str| {
        matches!(text, "FOW" | "FOGLIGHT")
            || text.split_once(':').is_some_and(|(key, _)| {
                key.len() > 1 && key.bytes().all(|byte| byte.is_ascii_alphabetic())
            })
    };
    drawing.get(&TAGS).is_some()
        || drawing.get(&["value"]).and_then(Value::as_str).is_some_and(is_data)
}

/// Refuses `value` unless it is an object whose keys are all among `keys`.
fn check_keys(draft: &Draft, value: &Value, keys: &str) -> Result<(), FieldFault> {
    let Value::Object(object) = value else {
        return Err(draft.expected(&format!("an object in `{}`", draft.source), &value.to_string()));
    };
    match object.keys().find(|key| !is_among(key, keys) && !TAGS.contains(&key.as_str())) {
        Some(key) => Err(unknown(draft, key)),
        None => Ok(()),
    }
}

fn unknown(draft: &Draft, key: &str) -> FieldFault {
    let shown: String = key.chars().take(40).collect();
    draft.fault(format!("xsolve has no rule for the f-puzzles key {shown:?}"))
}

/// Adds the givens and the regions, and returns the cells of each region.
fn add_grid(draft: &mut Draft, grid: &Value) -> Result<Vec<Vec<Cell>>, FieldFault> {
    let (shape, size) = (draft.shape(), draft.shape().rows());
    let rows = grid.elements();
    if rows.len() != size || rows.iter().any(|row| row.elements().len() != size) {
        return Err(draft.fault(format!("`grid` needs {size} rows of {size} cells")));
    }
    let boxes = dialect::boxes(shape);
    let (mut labels, mut regions) = (Vec::new(), vec![Vec::new(); size]);
    for (cell, content) in shape.cells().zip(rows.iter().flat_map(Value::elements)) {
        check_keys(draft, content, CELL_KEYS)?;
        let is_given = matches!(content.get(&["given"]), Some(Value::Bool(true)));
        let stated = numbers(draft, content, if is_given { "value" } else { "givenPencilMarks" })?;
        if !stated.is_empty() {
            draft.limit(cell, draft.digits(&stated)?);
        }
        let label = match content.get(&["region"]) {
            None => boxes[shape.cell_index(cell)],
            Some(Value::Null) => continue,
            Some(label) => label.as_u64().filter(|&label| label < size as u64).ok_or_else(|| {
                draft.expected(&format!("a region below {size} for {cell}"), &label.to_string())
            })? as usize,
        };
        labels.push(label);
        regions[label].push(cell);
    }
    if labels.len() < boxes.len() {
        draft.drop_boxes()?;
        regions.iter().try_for_each(|region| draft.add("different", &[], region))?;
    } else if labels != boxes {
        draft.add_regions(&String::from_iter(labels.iter().map(|label| format!("{label} "))))?;
    }
    Ok(regions)
}

/// Adds the disjoint groups of a jigsaw: the cells that have the same place in their regions.
fn add_places(draft: &mut Draft, regions: &[Vec<Cell>]) -> Result<(), FieldFault> {
    (0..regions.len()).try_for_each(|place| {
        let cells = regions.iter().filter_map(|region| region.get(place).copied());
        draft.add("different", &[], &Vec::from_iter(cells))
    })
}

fn add_negatives(draft: &mut Draft, words: &Value, dots: Option<&Value>) -> Result<(), FieldFault> {
    for word in words.elements() {
        let negative = |word| named(word).find(|&(_, form)| form == FpuzzlesForm::Negative);
        match (word.as_str(), word.as_str().and_then(negative)) {
            (Some("difference"), _) => draft.switch_on("no-white-dots")?,
            (Some("ratio"), Some((rule, _))) => {
                // f-puzzles has one switch for negative ratios. It forbids every ratio that some
                // dot shows, or 2 if there are no dots. A dot without a number shows 2.
                let dots = dots.and_then(Value::as_array).unwrap_or_default();
                let ratios = dots.iter().map(|dot| numbers(draft, dot, "value"));
                let mut ratios = ratios.collect::<Result<Vec<_>, _>>()?;
                ratios.cold_sort();
                ratios.dedup();
                ratios.extend(dots.is_empty().then(Vec::new));
                ratios.iter().try_for_each(|ratio| draft.add(rule, ratio, &[]))?;
            }
            (_, Some((rule, _))) => draft.switch_on(rule)?,
            _ => {
                return Err(
                    draft.expected("ratio, difference or xv in `negative`", &word.to_string())
                );
            }
        }
    }
    Ok(())
}

fn add_key(draft: &mut Draft, key: &str, value: &Value) -> Result<(), FieldFault> {
    let Some((rule, form)) = named(key).find(|&(_, form)| form != FpuzzlesForm::Negative) else {
        return Err(unknown(draft, key));
    };
    if form == FpuzzlesForm::Switch && matches!(value, Value::Bool(true)) {
        return draft.switch_on(rule);
    }
    for clue in value.elements() {
        check_keys(draft, clue, CLUE_KEYS)?;
        add_clue(draft, rule, form, clue)?;
    }
    Ok(())
}

fn add_clue(
    draft: &mut Draft,
    rule: &str,
    form: FpuzzlesForm,
    clue: &Value,
) -> Result<(), FieldFault> {
    let value = |draft: &Draft| numbers(draft, clue, "value");
    let listed = |draft: &Draft, key: &str| cells(draft, field(draft, clue, key)?);
    match form {
        FpuzzlesForm::Switch | FpuzzlesForm::Negative => {
            Err(draft.fault(format!("`{}` is not true or false", draft.source)))
        }
        FpuzzlesForm::Marked => draft.add(rule, &[], &listed(draft, "cell")?),
        FpuzzlesForm::Group => draft.add(rule, &value(draft)?, &listed(draft, "cells")?),
        FpuzzlesForm::Letter(_) => {
            let letter = clue.get(&["value"]).and_then(Value::as_str).unwrap_or_default();
            let is_it = |form| matches!(form, FpuzzlesForm::Letter(own) if own.eq_ignore_ascii_case(letter));
            let found = named(draft.source).find(|&(_, form)| is_it(form));
            let (rule, _) = found.ok_or_else(|| draft.expected("X or V", letter))?;
            draft.add(rule, &[], &listed(draft, "cells")?)
        }
        FpuzzlesForm::Lines => {
            let value = value(draft)?;
            lines(draft, clue)?.iter().try_for_each(|line| draft.add_line(rule, &value, line))
        }
        FpuzzlesForm::Arrow => {
            let bulb = listed(draft, "cells")?;
            lines(draft, clue)?.iter().filter(|line| line.len() > 1).try_for_each(|line| {
                let cells = [&bulb, &line[1..]].concat();
                match bulb.len() {
                    1 => draft.add("arrow", &[], &cells),
                    length => draft.add("pill-arrow", &[length as i32], &cells),
                }
            })
        }
        FpuzzlesForm::Diagonal => {
            let name = field(draft, clue, "direction")?.as_str().unwrap_or_default();
            let step = DIRECTIONS.into_iter().find(|&(own, _)| own == name);
            let (_, step) = step.ok_or_else(|| draft.expected("UL, UR, DL or DR", name))?;
            let (row, column) = point(draft, field(draft, clue, "cell")?)?;
            let diagonal = dialect::ray(draft.shape(), (row + step.0, column + step.1), step);
            value(draft)?.iter().try_for_each(|&total| draft.add(rule, &[total], &diagonal))
        }
        FpuzzlesForm::Outside => {
            let (place, end) = (field(draft, clue, "cell")?, draft.shape().rows() as isize);
            // A sandwich is the same from either side.
            let [right, bottom] = if rule == "sandwich" {
                [Side::Left, Side::Top]
            } else {
                [Side::Right, Side::Bottom]
            };
            let (side, index) = match point(draft, place)? {
                (row @ 0.., -1) => (Side::Left, row),
                (-1, column @ 0..) => (Side::Top, column),
                (row @ 0.., column) if column == end => (right, row),
                (row, column @ 0..) if row == end => (bottom, column),
                _ => return Err(draft.expected("a cell beside the grid", &place.to_string())),
            };
            value(draft)?
                .iter()
                .try_for_each(|&clue| draft.add_outside(rule, clue, side, index as usize))
        }
        FpuzzlesForm::Digits => match &numbers(draft, clue, "values")?[..] {
            [] => Ok(()),
            digits => draft.add(rule, digits, &listed(draft, "cells")?),
        },
        FpuzzlesForm::Clones => {
            let halves = [listed(draft, "cells")?, listed(draft, "cloneCells")?];
            if halves[0].len() != halves[1].len() {
                return Err(draft.fault("a clone needs as many `cloneCells` as `cells`"));
            }
            draft.add(rule, &[], &halves.concat())
        }
    }
}

fn field<'a>(draft: &Draft, clue: &'a Value, key: &str) -> Result<&'a Value, FieldFault> {
    clue.get(&[key])
        .ok_or_else(|| draft.fault(format!("a clue in `{}` has no `{key}`", draft.source)))
}

/// The number or the numbers under `key`, which may be strings, or blank, or absent.
fn numbers(draft: &Draft, object: &Value, key: &str) -> Result<Vec<i32>, FieldFault> {
    let values = object.get(&[key]).map_or(&[][..], Value::elements);
    let number = |value: &Value| match value {
        Value::Null => None,
        Value::String(text) => (!text.trim().is_empty()).then(|| draft.number(text)),
        _ => Some(draft.number(&value.to_string())),
    };
    values.iter().filter_map(number).collect()
}

/// The place that a name such as `R0C3` stands for.
fn point(draft: &Draft, name: &Value) -> Result<Point, FieldFault> {
    let text = name.as_str().unwrap_or_default();
    let index = |number: &str| Some(isize::from(number.parse::<u8>().ok()?) - 1);
    let parts = text.strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    let point = parts.and_then(|(row, column)| index(row).zip(index(column)));
    point.ok_or_else(|| draft.expected("a cell such as R1C1", text))
}

fn cells(draft: &Draft, names: &Value) -> Result<Vec<Cell>, FieldFault> {
    let cell = |name: &Value| {
        dialect::cell_at(draft.shape(), point(draft, name)?)
            .ok_or_else(|| draft.fault(format!("{name} in `{}` is off the grid", draft.source)))
    };
    names.elements().iter().map(cell).collect()
}

fn lines(draft: &Draft, clue: &Value) -> Result<Vec<Vec<Cell>>, FieldFault> {
    let line = |line: &Value| match line {
        Value::Array(_) => cells(draft, line),
        _ => Err(draft.expected("a list of cells in `lines`", &line.to_string())),
    };
    field(draft, clue, "lines")?.elements().iter().map(line).collect()
}
