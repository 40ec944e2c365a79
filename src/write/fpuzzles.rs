//! A puzzle as the JSON of f-puzzles, in a link that opens in SudokuPad.

use serde_json::{Value, json};

use super::drawing::shared_corner;
use super::restate::{self, is_dot};
use super::words::{in_order, joined};
use crate::grid::{Cell, HouseKind, Shape};
use crate::puzzle::dialect::{self, DIRECTIONS, FpuzzlesForm, Point, packing};
use crate::puzzle::{Puzzle, Rule};

const ADDRESS: &str = "https://sudokupad.app/fpuzzles";

/// The keys that userscripts have added to f-puzzles, each with the tag and the colour of its
/// drawing. SudokuPad shows only the drawing.
const DRAWN: [(&str, &str, &str); 15] = [
    ("renban", "Renban", "#E887E8"),
    ("whispers", "Whispers", "#6ADB6A"),
    ("regionsumline", "Region Sum Line", "#4FC3F7"),
    ("entropicline", "Entropic Line", "#FFC4A3"),
    ("modularline", "Modular Line", "#3CB4B4"),
    ("nabner", "Nabner", "#D4C86A"),
    ("doublearrow", "Double Arrow", "#C0508C"),
    ("zipperline", "Zipper Line", "#C5AAE8"),
    ("slowthermometer", "Slow Thermometer", "#B8B8B8"),
    ("lockout", "Lockout", "#9FB4EA"),
    ("rowindexer", "Row Indexer", "#2F8FC0"),
    ("columnindexer", "Column Indexer", "#C04F4F"),
    ("boxindexer", "Box Indexer", "#3FA05F"),
    ("xsum", "X Sum", "#000000"),
    ("skyscraper", "Skyscraper", "#1F4FA0"),
];

/// Adds `element` to the list that `keys` has under `key`.
fn push(keys: &mut Value, key: &str, element: Value) {
    match &mut keys[key] {
        Value::Array(list) => list.push(element),
        absent => *absent = Value::Array(vec![element]),
    }
}

/// The link, or else why there is none.
pub(crate) fn link(puzzle: &Puzzle, title: Option<&str>) -> Result<String, String> {
    let shape = puzzle.shape();
    restate::check_board(shape, "fpuzzles")?;
    if !shape.is_plain() {
        return Err(restate::cannot_hold_board("fpuzzles", shape));
    }
    let regions = restate::regions(puzzle);
    // In a jigsaw the disjoint groups of f-puzzles follow the regions, and ours the boxes.
    let by_boxes = [HouseKind::Window, HouseKind::DisjointGroup];
    let is_plain = regions.is_none() && restate::has_usual_boxes(shape);
    let rules = restate::rules(puzzle, if is_plain { &by_boxes[..1] } else { &by_boxes });

    let mut keys = json!({"size": shape.rows(), "grid": grid(puzzle, regions.as_deref())?});
    if let Some(title) = title {
        keys["title"] = json!(title);
    }
    if !puzzle.rules().is_empty() {
        keys["ruleset"] = json!(joined(puzzle.rules().iter().map(Rule::in_words), "\n"));
    }
    for rule in &rules {
        let added = equivalent(rule, &rules, puzzle).and_then(|rule| add(&mut keys, &rule, shape));
        added.ok_or_else(|| restate::cannot_hold("fpuzzles", rule.name()))?;
    }
    // The link must be the same whether or not serde_json is built to keep the order of keys.
    keys.sort_all_objects();
    Ok(format!("{ADDRESS}{}", packing::pack(&keys.to_string())))
}

fn grid(puzzle: &Puzzle, regions: Option<&[usize]>) -> Result<Value, String> {
    let shape = puzzle.shape();
    let mut cells = Vec::new();
    for cell in shape.cells() {
        let digits = restate::stated_digits(puzzle, cell);
        let mut content = match puzzle.givens()[cell] {
            Some(digit) => json!({"value": digit.get(), "given": true}),
            None if digits == shape.digits() => json!({}),
            None if digits.is_empty() => {
                return Err(
                    "fpuzzles cannot hold a cell with no candidate; use --format json".to_owned()
                );
            }
            None => {
                json!({"givenPencilMarks": Vec::from_iter(digits.into_iter().map(|it| it.get()))})
            }
        };
        if let Some(regions) = regions {
            content["region"] = json!(regions[shape.cell_index(cell)]);
        }
        cells.push(content);
    }
    Ok(json!(Vec::from_iter(cells.chunks(shape.columns()))))
}

/// A rule that f-puzzles may have, and that means the same as `rule` among `all`.
fn equivalent(rule: &Rule, all: &[Rule], puzzle: &Puzzle) -> Option<Rule> {
    let (digit_count, cells) = (puzzle.shape().digit_count(), rule.cells());
    let numbers_of =
        |name: &str| in_order(all.iter().filter(|rule| rule.name() == name).map(Rule::numbers));
    let see_each_other = || {
        let sees = |a: &Cell, b: &Cell| {
            a == b
                || a.row() == b.row()
                || a.column() == b.column()
                || puzzle.model().block_of(*a) == puzzle.model().block_of(*b)
        };
        cells.iter().all(|a| cells.iter().all(|b| sees(a, b)))
    };
    Some(match (rule.name(), rule.numbers()) {
        ("different", _) if cells.len() != digit_count => restate::rule("cage", &[], cells),
        ("greater", _) => restate::rule("thermo", &[], &[cells[1], cells[0]]),
        ("sum", total @ [1..=i32::MAX]) if see_each_other() => restate::rule("cage", total, cells),
        ("non-consecutive", _) if !all.iter().any(is_dot) => {
            restate::rule("no-white-dots", &[], &[])
        }
        // f-puzzles has one switch for negative ratios. The switch forbids every ratio that some
        // dot shows, or 2 if there are no dots.
        ("no-black-dots", ratio) => {
            let on_dots = numbers_of("black-dot");
            let fits =
                on_dots == numbers_of("no-black-dots") || on_dots.is_empty() && ratio.is_empty();
            fits.then(|| restate::rule("no-black-dots", &[], &[]))?
        }
        ("modular", [3]) => restate::rule("modular", &[], cells),
        ("lockout", &[gap]) if gap as usize == digit_count / 2 => {
            restate::rule("lockout", &[], cells)
        }
        ("modular" | "lockout", _) | ("no-white-dots", [_]) | ("cage", [0]) => return None,
        _ => rule.clone(),
    })
}

/// Adds `rule`, if f-puzzles has it.
fn add(keys: &mut Value, rule: &Rule, shape: Shape) -> Option<()> {
    let (key, form) = restate::naming(rule)?.fpuzzles?;
    let (numbers, cells) = (rule.numbers(), names(rule.cells()));
    let with_value = |mut clue: Value| {
        if let [number] = numbers {
            clue["value"] = json!(number.to_string());
        }
        clue
    };
    let clue = match form {
        FpuzzlesForm::Switch => {
            keys[key] = json!(true);
            return Some(());
        }
        FpuzzlesForm::Negative => {
            push(keys, "negative", json!(key));
            return Some(());
        }
        FpuzzlesForm::Marked => {
            cells.iter().for_each(|cell| push(keys, key, json!({"cell": cell})));
            return Some(());
        }
        FpuzzlesForm::Group => with_value(json!({"cells": cells})),
        FpuzzlesForm::Letter(letter) => json!({"cells": cells, "value": letter}),
        FpuzzlesForm::Lines => with_value(json!({"lines": [cells]})),
        FpuzzlesForm::Arrow => {
            let length = numbers.first().map_or(1, |&length| length as usize);
            json!({"cells": cells[..length], "lines": [cells[length - 1..]]})
        }
        FpuzzlesForm::Diagonal => {
            let (row, column) = dialect::point(*rule.cells().first()?);
            let (direction, step) = DIRECTIONS.into_iter().find(|&(_, step)| {
                dialect::ray(shape, (row, column), step) == rule.cells()
                    && dialect::cell_at(shape, (row - step.0, column - step.1)).is_none()
            })?;
            let outside = name((row - step.0, column - step.1));
            with_value(json!({"cell": outside, "cells": cells, "direction": direction}))
        }
        FpuzzlesForm::Outside => {
            let line = rule.line()?.cells(shape);
            let (first, second) = (dialect::point(line[0]), dialect::point(line[1]));
            with_value(json!({"cell": name((2 * first.0 - second.0, 2 * first.1 - second.1))}))
        }
        FpuzzlesForm::Digits if shared_corner(rule.cells()).is_some() => {
            json!({"cells": cells, "values": numbers})
        }
        FpuzzlesForm::Digits => return None,
        FpuzzlesForm::Clones => {
            let (first, second) = cells.split_at(cells.len() / 2);
            json!({"cells": first, "cloneCells": second})
        }
    };
    draw(keys, key, &clue, &cells);
    push(keys, key, clue);
    Some(())
}

/// Adds the drawing of `clue`, if its key is a userscript's.
fn draw(keys: &mut Value, key: &str, clue: &Value, cells: &[String]) {
    let Some(&(_, tag, colour)) = DRAWN.iter().find(|(own, ..)| *own == key) else { return };
    let mut add = |kind, mut drawing: Value| {
        drawing["outlineC"] = json!(colour);
        drawing["fontC"] = json!(colour);
        drawing["fromConstraint"] = json!(tag);
        push(keys, kind, drawing);
    };
    let Some(lines) = clue.get("lines") else {
        return match clue.get("cell") {
            Some(cell) => {
                add("text", json!({"cells": [cell], "value": clue["value"], "size": 0.7}))
            }
            None => add("cage", json!({"cells": cells})),
        };
    };
    add("line", json!({"lines": lines, "width": 0.25}));
    let (kind, ends, side, angle) = match key {
        "doublearrow" => ("circle", 2, 0.8, 0),
        "slowthermometer" => ("circle", 1, 0.7, 0),
        "lockout" => ("rectangle", 2, 0.55, 45),
        _ => return,
    };
    for end in &[cells.first(), cells.last()][..ends] {
        add(
            kind,
            json!({"cells": [end], "baseC": "#F0F0F0", "width": side, "height": side, "angle": angle}),
        );
    }
}

fn name((row, column): Point) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| name(dialect::point(cell))).collect()
}
