//! The table of SudokuMaker's constraints, and the rules that each one states.

use super::board::{Board, REGIONS, ROWS_AND_COLUMNS};
use super::edges::{self, BLACK, NON_CONSECUTIVE, WHITE, XV};
use super::parts::{self, cells, expected, is_on, lines, list, number, optional_number};
use super::{Document, GIVENS, Item};
use crate::grid::{Cell, Shape};
use crate::puzzle::rules::Side;
use crate::puzzle::{Rule, dialect};
use crate::read::error::FieldFault;
use crate::read::foreign::{Draft, fpuzzles};
use crate::read::value::Value;

const SCRIPT: i32 = 1000;
/// What any constraint may have. `solverIgnored` hides one only from SudokuMaker's own solver.
const COMMON_KEYS: &str = "type id name style disabled solverIgnored";

type Added = Result<(), FieldFault>;

/// How a constraint is read. A text is the name of our rule.
#[derive(Clone, Copy)]
enum Form {
    /// It is read with the board or the cells, or changes no answer.
    Elsewhere,
    Drawing(&'static str),
    Switch(&'static str),
    Cells(&'static str),
    Lines(&'static str),
    Outside(&'static str),
    Edges,
    /// Each element of the list under the row's key is read by this function.
    Each(&'static str, fn(&mut Draft, &Value, &Document) -> Added),
    Whole(fn(&mut Draft, &Value, &Document) -> Added),
}

/// Each type, with its own keys and its form. `Each` starts with the keys of an element.
#[rustfmt::skip]
const TYPES: &[(i32, &str, Form)] = {
    use Form::*;
    &[
        (GIVENS,           "",                         Elsewhere),
        (REGIONS,          "regions",                  Elsewhere),
        (10,               "",                         Switch("diagonal")),
        (11,               "",                         Switch("anti-diagonal")),
        (12,               "",                         Switch("anti-king")),
        (13,               "",                         Switch("anti-knight")),
        (14,               "",                         Whole(add_disjoint_groups)),
        (NON_CONSECUTIVE,  "",                         Edges),
        (16,               "groups",                   Whole(add_global_sets)),
        (100,              "cells",                    Cells("even")),
        (101,              "cells",                    Cells("odd")),
        (102,              "cells",                    Cells("maximum")),
        (103,              "cells",                    Cells("minimum")),
        (WHITE,            "clues negative overrideNegativeRatios",      Edges),
        (BLACK,            "clues negative overrideNegativeDifferences", Edges),
        (XV,               "clues negative",           Edges),
        (300,              "thermometers slow",        Whole(add_thermometers)),
        (301,              "cages",                    Each("cells value", add_cage)),
        (302,              "groups",                   Whole(add_clones)),
        (303,              "clues",                    Each("corner digits", add_quadruple)),
        (304,              "cages",                    Each("cells value", add_look_and_say)),
        (305,              "cells",                    Cells("different")),
        (306,              "cells",                    Cells("counting-circles")),
        (400,              "lines",                    Lines("renban")),
        (401,              "lines minDifference",      Lines("whisper")),
        (402,              "lines",                    Lines("palindrome")),
        (403,              "lines",                    Lines("between")),
        (404,              "lines singleRegionTotals", Whole(add_region_sums)),
        (405,              "lines",                    Lines("sequence")),
        (406,              "lines groups",             Whole(add_set_lines)),
        (407,              "lines",                    Lines("lockout")),
        (408,              "bulbsWithArrows",          Each("bulbCells arrows", add_arrows)),
        (409,              "lines",                    Lines("double-arrow")),
        (500,              "clues",                    Each("outerCell diagonal value", add_diagonal)),
        (501,              "clues",                    Outside("sandwich")),
        (502,              "clues",                    Outside("x-sum")),
        (503,              "clues",                    Outside("skyscraper")),
        (504,              "clues",                    Outside("numbered-room")),
        (600,              "cells",                    Cells("row-indexer")),
        (601,              "cells",                    Cells("column-indexer")),
        (2000,             "lines",                    Drawing("lines")),
        (2001,             "cages",                    Drawing("cages")),
        (2002,             "symbols params",           Drawing("symbols")),
        (ROWS_AND_COLUMNS, "areas",                    Elsewhere),
        (4000,             "cells",                    Elsewhere),
        (4001,             "patterns triggers effects overrides editor", Elsewhere),
    ]
};

/// A script may state anything, so there is no point in reading on.
pub(super) fn refuse_scripts(items: &[Item]) -> Added {
    let Some(script) = items.iter().find(|item| item.kind == SCRIPT) else { return Ok(()) };
    let name = script.fields.get(&["definition"]).and_then(|it| it.get(&["name"])?.as_str());
    let name: String = name.unwrap_or_default().chars().take(60).collect();
    let cause = format!("the constraint {name:?} is a script, and xsolve runs no scripts");
    Err(FieldFault::new("definition", cause))
}

pub(super) fn add(draft: &mut Draft, item: &Item, document: &Document) -> Added {
    let Some(&(_, keys, form)) = TYPES.iter().find(|row| row.0 == item.kind) else {
        let cause =
            format!("xsolve knows no constraint of SudokuMaker with the type {}", item.kind);
        return Err(draft.fault(cause));
    };
    let (fields, shape) = (item.fields, draft.shape());
    parts::leave_unknown(draft, fields, &format!("{COMMON_KEYS} {keys}"));
    match form {
        Form::Elsewhere => Ok(()),
        Form::Drawing(key) => {
            if let Some(drawn) = fields.get(&[key]).filter(|_| is_on(fields, key)) {
                draft.leave_unread(key, drawn.to_string());
            }
            Ok(())
        }
        Form::Switch(rule) => draft.switch_on(rule),
        Form::Cells(rule) => add_on_cells(draft, rule, &[], &cells(fields, "cells", shape)?),
        Form::Lines(rule) => {
            let gap = Vec::from_iter(optional_number(fields, "minDifference")?);
            lines(fields, "lines", shape)?.iter().try_for_each(|line| draft.add(rule, &gap, line))
        }
        Form::Outside(rule) => list(fields, keys)?.iter().try_for_each(|clue| {
            parts::leave_unknown(draft, clue, "outerCell value");
            document.value(clue)?.map_or(Ok(()), |value| add_outside(draft, rule, value, clue))
        }),
        Form::Edges => edges::add(draft, item, document),
        Form::Each(own_keys, add) => list(fields, keys)?.iter().try_for_each(|element| {
            parts::leave_unknown(draft, element, own_keys);
            add(draft, element, document)
        }),
        Form::Whole(add) => add(draft, fields, document),
    }
}

/// The editor keeps a constraint from which the setter has taken every cell.
fn add_on_cells(draft: &mut Draft, rule: &str, numbers: &[i32], cells: &[Cell]) -> Added {
    if cells.is_empty() { Ok(()) } else { draft.add(rule, numbers, cells) }
}

fn add_disjoint_groups(draft: &mut Draft, _: &Value, document: &Document) -> Added {
    if document.board.has_blocks && !draft.has_regions() {
        draft.switch_on("disjoint-groups")
    } else {
        fpuzzles::add_places(draft, &document.board.regions)
    }
}

/// The sorted `groups`, and which of low, middle and high, or of the remainders by 3 or 2, they are.
fn groups(
    fields: &Value,
    shape: Shape,
) -> Result<(Vec<Vec<i32>>, Option<&'static str>), FieldFault> {
    let mut groups = parts::groups(fields)?;
    groups.sort_unstable();
    let digits = Vec::from_iter(shape.lowest_value()..=shape.highest_value());
    let every = |step: usize| {
        let set = |skipped| digits.iter().copied().skip(skipped).step_by(step).collect::<Vec<_>>();
        Vec::from_iter((0..step).map(set))
    };
    let thirds = Vec::from_iter(digits.chunks(digits.len().div_ceil(3)).map(<[i32]>::to_vec));
    let usual = [("entropic", thirds), ("modular", every(3)), ("parity", every(2))];
    let is_meant = |name: &str| name != "entropic" || digits.len().is_multiple_of(3);
    let name = usual.into_iter().find(|(name, sets)| *sets == groups && is_meant(name));
    Ok((groups, name.map(|it| it.0)))
}

fn add_global_sets(draft: &mut Draft, fields: &Value, _: &Document) -> Added {
    match groups(fields, draft.shape())? {
        (_, Some("entropic")) => draft.switch_on("global-entropy"),
        (_, Some("modular")) => draft.switch_on("global-mod"),
        (sets, _) if sets.is_empty() => Ok(()),
        (sets, _) => draft.push(Rule::with_sets("global-sets", &sets, &[])),
    }
}

fn add_set_lines(draft: &mut Draft, fields: &Value, _: &Document) -> Added {
    let (sets, name) = groups(fields, draft.shape())?;
    lines(fields, "lines", draft.shape())?.iter().try_for_each(|line| match name {
        Some(rule) => draft.add(rule, &[], line),
        None => draft.push(Rule::with_sets("set-line", &sets, line)),
    })
}

fn add_thermometers(draft: &mut Draft, fields: &Value, _: &Document) -> Added {
    let rule = if is_on(fields, "slow") { "slow-thermo" } else { "thermo" };
    lines(fields, "thermometers", draft.shape())?.iter().try_for_each(|it| draft.add(rule, &[], it))
}

fn add_cage(draft: &mut Draft, cage: &Value, _: &Document) -> Added {
    let total = Vec::from_iter(optional_number(cage, "value")?);
    add_on_cells(draft, "cage", &total, &cells(cage, "cells", draft.shape())?)
}

fn add_clones(draft: &mut Draft, fields: &Value, _: &Document) -> Added {
    let groups = lines(fields, "groups", draft.shape())?;
    groups.iter().flat_map(|it| it.windows(2)).try_for_each(|two| draft.add("clone", &[], two))
}

fn add_quadruple(draft: &mut Draft, clue: &Value, _: &Document) -> Added {
    let (shape, corner) = (draft.shape(), number(clue, "corner")?);
    let (row, column) = parts::point(corner, shape.columns() + 1);
    let around = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
    let cells = Vec::from_iter(around.into_iter().filter_map(|it| dialect::cell_at(shape, it)));
    match parts::numbers(clue, "digits")? {
        _ if cells.is_empty() => Err(parts::off_grid("corner", corner)),
        digits if digits.is_empty() => Ok(()),
        digits => draft.add("quadruple", &digits, &cells),
    }
}

fn add_look_and_say(draft: &mut Draft, cage: &Value, _: &Document) -> Added {
    if !is_on(cage, "value") {
        return Ok(());
    }
    let clue = cage.get(&["value"]);
    let digits = |text: &str| text.chars().map(|it| Some(it.to_digit(10)? as i32)).collect();
    let numbers: Option<Vec<i32>> = clue.and_then(Value::as_str).and_then(digits);
    let numbers = numbers.ok_or_else(|| expected("a string of digits", "value", clue))?;
    add_on_cells(draft, "look-and-say", &numbers, &cells(cage, "cells", draft.shape())?)
}

fn add_region_sums(draft: &mut Draft, fields: &Value, document: &Document) -> Added {
    let (Board { has_blocks, .. }, lines) =
        (&document.board, lines(fields, "lines", draft.shape())?);
    if !has_blocks && !lines.is_empty() {
        let cause = "xsolve reads region-sum lines only if the regions are boxes or a whole jigsaw";
        return Err(draft.fault(cause));
    }
    let rule = if is_on(fields, "singleRegionTotals") { "region-total" } else { "region-sum" };
    lines.iter().try_for_each(|line| draft.add(rule, &[], line))
}

fn add_arrows(draft: &mut Draft, clue: &Value, _: &Document) -> Added {
    let bulb = cells(clue, "bulbCells", draft.shape())?;
    lines(clue, "arrows", draft.shape())?.iter().try_for_each(|arrow| {
        let cells = [&bulb, &arrow[1..]].concat();
        match bulb.len() {
            1 => draft.add("arrow", &[], &cells),
            length => draft.add("pill-arrow", &[length as i32], &cells),
        }
    })
}

/// The number of a clue's place, and its row and column, where the grid starts at 0.
fn outer_cell(clue: &Value, shape: Shape) -> Result<(i32, dialect::Point), FieldFault> {
    let number = number(clue, "outerCell")?;
    let (row, column) = parts::point(number, shape.columns() + 2);
    Ok((number, (row - 1, column - 1)))
}

fn add_diagonal(draft: &mut Draft, clue: &Value, document: &Document) -> Added {
    let Some(total) = document.value(clue)? else { return Ok(()) };
    let (shape, (place, (row, column))) = (draft.shape(), outer_cell(clue, draft.shape())?);
    let slope = match number(clue, "diagonal")? {
        slope @ (1 | -1) => slope as isize,
        _ => return Err(expected("1 or -1", "diagonal", clue.get(&["diagonal"]))),
    };
    let rays = [(1, -slope), (-1, slope)]
        .map(|step| dialect::ray(shape, (row + step.0, column + step.1), step));
    match rays.iter().find(|ray| !ray.is_empty()) {
        Some(ray) => draft.add("little-killer", &[total], ray),
        None => Err(parts::off_grid("outerCell", place)),
    }
}

fn add_outside(draft: &mut Draft, rule: &str, value: i32, clue: &Value) -> Added {
    let (shape, (place, point)) = (draft.shape(), outer_cell(clue, draft.shape())?);
    let (side, index) = match point {
        (row @ 0.., -1) => (Side::Left, row),
        (-1, column @ 0..) => (Side::Top, column),
        (row @ 0.., column) if column == shape.columns() as isize => (Side::Right, row),
        (row, column @ 0..) if row == shape.rows() as isize => (Side::Bottom, column),
        _ => {
            return Err(expected(
                "a place beside the grid",
                "outerCell",
                Some(&Value::Number(place.into())),
            ));
        }
    };
    draft.add_outside(rule, value, side, index as usize)
}
