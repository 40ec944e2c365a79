//! The JSON of f-puzzles: a grid, and a key for each kind of rule.

use super::Draft;
use super::presentation::{self, is_off};
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::puzzle::dialect::{self, DIRECTIONS, FpuzzlesForm, NAMES, OWN_KEY, Point, TAGS};
use crate::puzzle::record::Record;
use crate::puzzle::rules::Side;
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};
use crate::read::{Context, Hints, InputFormat};

const CELL_KEYS: &str = "value given givenPencilMarks region centerPencilMarks cornerPencilMarks \
    c cArray highlight candidates";
const CLUE_KEYS: &str = "cell cells cloneCells lines value values direction baseC fontC outlineC width height size angle";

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
    // The members, or the parts of members, that state no rule of ours.
    let mut rest = Members::new();
    for (key, value) in object.iter().filter(|(_, value)| !is_off(value)) {
        draft.source = key;
        let left = match key.as_str() {
            "size" => continue,
            OWN_KEY => {
                for rule in value.elements() {
                    let text = rule.as_str();
                    let text = text.ok_or_else(|| draft.expected("a rule", &rule.to_string()))?;
                    draft.push(text.parse())?;
                }
                continue;
            }
            "grid" => Value::Array(cell_leftovers(&draft, value)),
            "negative" => Value::Array(add_negatives(&mut draft, value, object.get("ratio"))?),
            "disjointgroups" if draft.has_regions() => {
                add_places(&mut draft, &regions)?;
                continue;
            }
            "regionsumline" | "boxindexer"
                if regions.concat().len() < draft.shape().cell_count() =>
            {
                return Err(
                    draft.fault(format!("xsolve reads `{key}` only if each cell has a region"))
                );
            }
            _ => add_key(&mut draft, key, value)?,
        };
        if !is_off(&left) {
            rest.insert(key.clone(), left);
        }
    }
    presentation::read(&mut draft, rest, object)?;
    draft.source = "grid";
    add_progress(&mut draft, grid)?;
    draft.finish(context)
}

/// The members of `value`, which must be an object.
fn members<'a>(draft: &Draft, value: &'a Value) -> Result<&'a Members, FieldFault> {
    match value {
        Value::Object(object) => Ok(object),
        _ => Err(draft.expected(&format!("an object in `{}`", draft.source), &value.to_string())),
    }
}

fn is_given(content: &Value) -> bool {
    content.get(&["given"]).is_some_and(|given| !is_off(given) && given.as_u64() != Some(0))
}

/// The setter's colours and the unknown members of each cell that has any, with its name as `cell`.
fn cell_leftovers(draft: &Draft, grid: &Value) -> Vec<Value> {
    let is_left = |(key, value): &(&String, &Value)| match key.as_str() {
        "c" | "cArray" => value.elements().iter().any(presentation::is_shade),
        _ => !is_among(key, CELL_KEYS) && !is_off(value),
    };
    let leftovers = |(cell, content): (Cell, &Value)| {
        let left = members(draft, content).ok()?.iter().filter(is_left);
        let mut left = Members::from_iter(left.map(|(key, value)| (key.clone(), value.clone())));
        left.first()?;
        left.shift_insert(0, "cell".to_owned(), Value::String(cell.to_string().to_uppercase()));
        Some(Value::Object(left))
    };
    let contents = grid.elements().iter().flat_map(Value::elements);
    draft.shape().cells().zip(contents).filter_map(leftovers).collect()
}

/// Adds a player's digits and centre marks. As in SudokuPad, a full grid is the setter's solution.
fn add_progress(draft: &mut Draft, grid: &Value) -> Result<(), FieldFault> {
    let contents = Vec::from_iter(grid.elements().iter().flat_map(Value::elements));
    let values = contents.iter().map(|content| numbers(draft, content, "value"));
    let values = values.map(|value| Ok(value?.first().copied().unwrap_or(0)));
    let values = values.collect::<Result<Vec<_>, FieldFault>>()?;
    let is_full = !values.contains(&0);
    if is_full && draft.extras.stored_solution.is_none() {
        draft.extras.stored_solution = presentation::full_grid(draft.shape(), &values);
    }
    for ((cell, content), value) in draft.shape().cells().zip(contents).zip(values) {
        if value == 0 {
            draft.note(cell, &numbers(draft, content, "centerPencilMarks").unwrap_or_default());
        } else if !is_full && !is_given(content) {
            draft.enter(cell, value)?;
        }
    }
    Ok(())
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
        members(draft, content)?;
        let mut stated = numbers(draft, content, "givenPencilMarks")?;
        if is_given(content) && content.get(&["value"]).is_some_and(|value| !is_off(value)) {
            stated = numbers(draft, content, "value")?;
        }
        if !stated.is_empty() {
            draft.limit(cell, draft.digits(&stated)?);
        }
        let label = match content.get(&["region"]) {
            None => boxes[shape.cell_index(cell)],
            Some(Value::Null) => continue,
            Some(label) => match numbers(draft, content, "region").as_deref() {
                Ok(&[label]) if (0..size as i32).contains(&label) => label as usize,
                _ => {
                    let expected = format!("a region below {size} for {cell}");
                    return Err(draft.expected(&expected, &label.to_string()));
                }
            },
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
pub(super) fn add_places(draft: &mut Draft, regions: &[Vec<Cell>]) -> Result<(), FieldFault> {
    (0..regions.len()).try_for_each(|place| {
        let cells = regions.iter().filter_map(|region| region.get(place).copied());
        draft.add("different", &[], &Vec::from_iter(cells))
    })
}

/// Adds the negative rules, and returns the words that name none.
fn add_negatives(
    draft: &mut Draft,
    words: &Value,
    dots: Option<&Value>,
) -> Result<Vec<Value>, FieldFault> {
    let mut left = Vec::new();
    for word in words.elements() {
        let negative = |word| named(word).find(|&(_, form)| form == FpuzzlesForm::Negative);
        match (word.as_str(), word.as_str().and_then(negative)) {
            (Some("difference"), _) => draft.switch_on("no-white-dots")?,
            (Some("ratio"), Some((rule, _))) => {
                // f-puzzles has one switch for negative ratios. It forbids every ratio that some
                // dot shows, or 2 if there are no dots. A dot without a number shows 2.
                let dots = dots.and_then(Value::as_array).unwrap_or_default();
                let ratios = dots.iter().filter_map(|dot| numbers(draft, dot, "value").ok());
                let mut ratios = Vec::from_iter(ratios);
                ratios.cold_sort();
                ratios.dedup();
                ratios.extend(dots.is_empty().then(Vec::new));
                ratios.iter().try_for_each(|ratio| draft.add(rule, ratio, &[]))?;
            }
            (_, Some((rule, _))) => draft.switch_on(rule)?,
            _ => left.push(word.clone()),
        }
    }
    Ok(left)
}

/// Adds the rules under `key`, and returns what is not wholly read.
fn add_key(draft: &mut Draft, key: &str, value: &Value) -> Result<Value, FieldFault> {
    let Some((rule, form)) = named(key).find(|&(_, form)| form != FpuzzlesForm::Negative) else {
        return Ok(value.clone());
    };
    if form == FpuzzlesForm::Switch && matches!(value, Value::Bool(true)) {
        return draft.switch_on(rule).map(|()| Value::Null);
    }
    let mut left = Vec::new();
    for clue in value.elements() {
        let is_known = |key: &String| is_among(key, CLUE_KEYS) || TAGS.contains(&key.as_str());
        let has_known_keys = members(draft, clue)?.keys().all(is_known);
        let has_known_value = match (form, clue.get(&["value"]).filter(|value| !is_off(value))) {
            (FpuzzlesForm::Letter(_), Some(letter)) => letter.as_str().and_then(lettered).is_some(),
            _ => numbers(draft, clue, "value").is_ok(),
        };
        if has_known_value {
            add_clue(draft, rule, form, clue)?;
        } else if rule == "cage" {
            // Whatever its label means, the digits of a killer cage differ.
            draft.add(rule, &[], &cells(draft, field(draft, clue, "cells")?)?)?;
        }
        if !has_known_keys || !has_known_value {
            left.push(clue.clone());
        }
    }
    Ok(Value::Array(left))
}

/// The rule that has `letter` as its value.
fn lettered(letter: &str) -> Option<&'static str> {
    let is_it =
        |form| matches!(form, FpuzzlesForm::Letter(own) if own.eq_ignore_ascii_case(letter));
    named("xv").find(|&(_, form)| is_it(form)).map(|(rule, _)| rule)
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
            match clue.get(&["value"]).and_then(Value::as_str).and_then(lettered) {
                Some(rule) => draft.add(rule, &[], &listed(draft, "cells")?),
                None => Ok(()),
            }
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
            // As on a cage, 0 stands for no total.
            let mut totals = value(draft)?.into_iter().filter(|&total| total != 0);
            totals.try_for_each(|total| draft.add(rule, &[total], &diagonal))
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
