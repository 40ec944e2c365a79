//! A puzzle as a string for Interactive Sudoku Solver (ISS).
//!
//! A rule that ISS has is written under its name there. The others are compiled, and written as
//! the candidates, pairs, sums and automata that they come to.

mod arguments;
mod board;
mod compiled;
mod general;
mod named;

use std::collections::HashMap;

use super::restate::{self, holds_within, is_dot};
use crate::grid::{HouseKind, Marks, Shape};
use crate::puzzle::{Puzzle, Rule};

/// Some items, without their leading dots, or else why there are none. An `Or` or the like, with
/// all that it holds, counts as one.
type Items = Result<Vec<String>, String>;

/// Writes the parts of one puzzle.
#[derive(Clone, Copy)]
struct Writer<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
}

/// The string, or else why there is none. The string has at least two items, so that no reader
/// takes it for one line of a longer puzzle.
pub(crate) fn puzzle(puzzle: &Puzzle) -> Result<String, String> {
    let shape = puzzle.shape();
    let writer = Writer { puzzle, shape };
    let mut items = writer.board()?;
    let by_boxes = [HouseKind::Window, HouseKind::DisjointGroup];
    // On other boards the groups may be too small for houses, so their rules are compiled.
    let keeps_rules = !shape.is_single_grid() || restate::has_usual_boxes(shape);
    let mut rules = restate::rules(puzzle, if keeps_rules { &[] } else { &by_boxes });
    // ISS has no fog, which changes no answer.
    rules.retain(|rule| !rule.is_fog());
    items.extend(take_strict_kropki(&mut rules));
    items.extend(take_rank_ties(&mut rules));

    let mut marks = Marks::from_fn(shape, |cell| restate::stated_digits(puzzle, cell));
    let has_nested_xv =
        rules.iter().any(|rule| holds_within(rule, &|it| matches!(it.name(), "x" | "v")));
    let mut clues = HashMap::new();
    for rule in rules {
        // ISS would keep only the last of two clues in one place, so a second one is nested.
        let is_second =
            writer.place(&rule).is_some_and(|it| *clues.entry(it).or_insert(rule.clone()) != rule);
        if is_second {
            items.push(general::group("And", writer.items(&rule, "")?));
        } else if rule.name() == "no-xv" && has_nested_xv {
            items.extend(writer.compiled(&rule, "", &mut marks)?);
        } else {
            items.extend(writer.items_and_marks(&rule, "", &mut marks)?);
        }
    }
    items.push(writer.givens(&marks));
    Ok(format!(".{}", items.join(".")))
}

/// Takes out the two negative rules on dots, if ISS's one item for both means the same.
fn take_strict_kropki(rules: &mut Vec<Rule>) -> Option<String> {
    let is_negative = |rule: &Rule| matches!(rule.name(), "no-white-dots" | "no-black-dots");
    let has = |name| rules.iter().any(|rule| rule.name() == name);
    let mut kropki = rules.iter().filter(|rule| is_dot(rule) || is_negative(rule));
    let is_strict = has("no-white-dots")
        && has("no-black-dots")
        && kropki.all(|rule| rule.numbers().is_empty() && rule.inner().is_empty())
        && !rules.iter().any(|rule| holds_within(rule, &is_dot));
    is_strict.then(|| {
        rules.retain(|rule| !is_negative(rule));
        "StrictKropki".to_owned()
    })
}

/// Restates the ranks as `full-rank`, if one `FullRankTies` item says which of them may tie.
fn take_rank_ties(rules: &mut Vec<Rule>) -> Option<String> {
    let has = |name| rules.iter().any(|rule| rule.name() == name);
    let is_rank = |rule: &Rule| matches!(rule.name(), "full-rank" | "tied-rank");
    let ties = match (has("no-rank-ties"), has("full-rank"), has("tied-rank")) {
        (_, false, false) | (false, true, _) => return None,
        (true, ..) => "none",
        _ if rules.iter().any(|rule| holds_within(rule, &is_rank)) => return None,
        _ => "any",
    };
    rules.retain(|rule| rule.name() != "no-rank-ties");
    for rule in rules.iter_mut().filter(|rule| is_rank(rule)) {
        *rule = Rule::outside("full-rank", rule.numbers()[0], rule.line()?).ok()?;
    }
    Some(format!("FullRankTies~{ties}"))
}
