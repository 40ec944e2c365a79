//! A puzzle as the JSON of f-puzzles, in a link that opens in SudokuPad.

mod drawings;
mod kept;
mod prose;

use serde_json::{Value, json};

use self::kept::Kept;
pub(crate) use self::kept::{erase_drawings_of, has_unstated_fog};
use self::prose::Shown;
use super::drawing::shared_corner;
use super::restate::{self, holds_within, is_dot};
use super::words::{in_order, joined};
use crate::grid::{Cell, HouseKind, Shape};
use crate::puzzle::dialect::{
    self, DIRECTIONS, FpuzzlesForm, LIMITS_IN_WORDS, LIMITS_TAG, OWN_KEY, Point, packing,
};
use crate::puzzle::record::{Extras, Record};
use crate::puzzle::{Puzzle, Rule};

const ADDRESS: &str = "https://sudokupad.app/fpuzzles";

/// Adds `element` to the list that `keys` has under `key`.
fn push(keys: &mut Value, key: &str, element: Value) {
    match &mut keys[key] {
        Value::Array(list) => list.push(element),
        absent => *absent = Value::Array(vec![element]),
    }
}

/// The link, or else why there is none. The puzzle is that of `record`, or was made from that.
pub(crate) fn link(puzzle: &Puzzle, record: &Record) -> Result<String, String> {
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
    let rules = rules.iter().flat_map(|rule| unpacked(rule, shape));
    let rules = Vec::from_iter(rules.map(|rule| restate::with_usual_numbers(&rule, shape)));

    let mut keys = json!({"size": shape.rows(), "grid": grid(puzzle, regions.as_deref())?});
    let no_extras = Extras::default();
    let extras = record.extras.as_deref().unwrap_or(&no_extras);
    let mut kept = Kept::of(extras);
    let has_limits = draw_limits(&mut keys, puzzle);
    if puzzle == record.puzzle() {
        add_game(&mut keys, puzzle, extras);
    }
    let (fogs, rules): (Vec<_>, Vec<_>) = rules.into_iter().partition(Rule::is_fog);
    let (unclear, mut shown) = (prose::unclear_rules(puzzle), Vec::new());
    for rule in &rules {
        let stated =
            equivalent(rule, &rules, puzzle).filter(|it| add(&mut keys, it, shape).is_some());
        if stated.is_none() {
            add_unstated(&mut keys, rule, shape)?;
        }
        // A rule on the whole grid is best put in its own words.
        let drawn = stated.filter(|it| it.look().sign().is_some()).unwrap_or_else(|| rule.clone());
        shown.push(Shown { rule: drawn, is_clear: !unclear.contains(rule), is_restyled: false });
    }
    drawings::draw_stated(&mut keys, &mut shown, shape, &mut kept);
    if !extras.wording_covers.iter().any(|rule| rule.name() == "clone") {
        drawings::letter_clones(&mut keys, &shown);
    }
    for fog in fogs {
        names(fog.cells()).iter().for_each(|name| push(&mut keys, "foglight", json!(name)));
        shown.push(Shown { rule: fog, is_clear: true, is_restyled: false });
    }
    let mut lines = prose::lines(puzzle, &shown, extras, &kept);
    lines.extend(has_limits.then(|| LIMITS_IN_WORDS.to_owned()));
    keys["ruleset"] = json!(lines.join("\n"));
    for (key, text) in [("title", &extras.name), ("author", &extras.author)] {
        if let Some(text) = text {
            keys[key] = json!(text);
        }
    }
    kept.add_to(&mut keys);
    // The link must be the same whether or not serde_json is built to keep the order of keys.
    keys.sort_all_objects();
    Ok(format!("{ADDRESS}{}", packing::pack(&keys.to_string())))
}

/// The rules that an `all-of` or a `repeat` comes to, or else `rule` itself.
fn unpacked(rule: &Rule, shape: Shape) -> Vec<Rule> {
    match rule.name() {
        "all-of" | "repeat" => {
            rule.copies(shape).iter().flat_map(|it| unpacked(it, shape)).collect()
        }
        _ => vec![rule.clone()],
    }
}

/// Draws a rule that f-puzzles has no key for, and lists it under our own. The prose alone is
/// enough to show a rule in the setter's words, or one on the whole grid.
fn add_unstated(keys: &mut Value, rule: &Rule, shape: Shape) -> Result<(), String> {
    let has_key = restate::naming(rule).is_some_and(|naming| naming.fpuzzles.is_some());
    let is_on_whole_grid =
        rule.cells().is_empty() && rule.line().is_none() && rule.inner().is_empty();
    match rule.look().sign() {
        // Its sign would be taken for the rule that f-puzzles has.
        // So would the words of `non-consecutive`, for the rule that spares the dots.
        _ if has_key || rule.name() == "non-consecutive" => {
            return Err(restate::cannot_hold("fpuzzles", rule.name()));
        }
        Some(sign) => drawings::draw_unstated(keys, sign, rule, shape),
        None if rule.label().is_some() || is_on_whole_grid => {}
        None => return Err(restate::cannot_hold("fpuzzles", rule.name())),
    }
    push(keys, OWN_KEY, json!(rule.to_string()));
    Ok(())
}

/// Draws the digits to which cells are limited, and returns whether there are any.
fn draw_limits(keys: &mut Value, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    for cell in shape.cells().filter(|&cell| puzzle.givens()[cell].is_none()) {
        let digits = restate::stated_digits(puzzle, cell);
        if digits != shape.digits() {
            let gap = if shape.digit_count() > 9 { " " } else { "" };
            let text = joined(digits.into_iter().map(|digit| digit.get()), gap);
            // The size, in hundredths, at which the text fits its cell.
            let size = (300 / text.len()).min(45) as f64 / 100.0;
            let drawing = json!({
                "cells": names(&[cell]), "value": text, "size": size,
                "fontC": "#000000", "fromConstraint": LIMITS_TAG,
            });
            push(keys, "text", drawing);
        }
    }
    keys.get("text").is_some()
}

/// Adds the stored solution and the player's progress.
fn add_game(keys: &mut Value, puzzle: &Puzzle, extras: &Extras) {
    if let Some(solution) = &extras.stored_solution {
        let numbers = solution.digits().iter().map(|digit| digit.map_or(0, |digit| digit.get()));
        keys["solution"] = json!(Vec::from_iter(numbers));
    }
    let Some(state) = &extras.player_state else { return };
    for cell in puzzle.shape().cells().filter(|&cell| puzzle.givens()[cell].is_none()) {
        let content = &mut keys["grid"][cell.row()][cell.column()];
        let notes = state.marks().map(|marks| marks[cell]);
        if let Some(digit) = state.placed()[cell] {
            content["value"] = json!(digit.get());
        } else if let Some(notes) = notes.filter(|&it| it != restate::stated_digits(puzzle, cell)) {
            content["centerPencilMarks"] =
                json!(Vec::from_iter(notes.into_iter().map(|it| it.get())));
        }
    }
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
    let is_nested = |test: &dyn Fn(&Rule) -> bool| all.iter().any(|it| holds_within(it, test));
    Some(match (rule.name(), rule.numbers()) {
        // A nested dot or letter is only drawn, so f-puzzles would not spare its edge.
        ("no-white-dots" | "no-black-dots", _) if is_nested(&is_dot) => return None,
        ("no-xv", _) if is_nested(&|it| matches!(it.name(), "x" | "v")) => return None,
        (mark @ ("maximum" | "minimum"), _) if is_nested(&|it| it.name() == mark) => return None,
        ("different", _) if cells.len() != digit_count => restate::rule("cage", &[], cells),
        ("pill-arrow", [1]) => restate::rule("arrow", &[], cells),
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
        ("modular" | "lockout", _) | ("no-white-dots", [_]) | ("cage" | "little-killer", [0]) => {
            return None;
        }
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
    push(keys, key, clue);
    Some(())
}

fn name((row, column): Point) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| name(dialect::point(cell))).collect()
}
