//! A puzzle as a string for Interactive Sudoku Solver (ISS).
//!
//! A rule that ISS has is written under its name there. The others are compiled, and written as
//! the candidates, pairs and sums that they come to.

use std::collections::{HashMap, HashSet};

use super::restate::{self, is_dot};
use super::words::joined;
use crate::grid::{Cell, Digit, DigitSet, Grid, HouseKind, Marks, Shape};
use crate::model::Constraint;
use crate::puzzle::dialect::{self, IssForm, packing};
use crate::puzzle::rules::Side;
use crate::puzzle::{Puzzle, Rule, Rules};

/// ISS refuses a sum with a larger coefficient, of either sign.
const MAX_WEIGHT: i32 = 100;

/// The string, or else why there is none. The string has at least two items, so that no reader
/// takes it for one line of a longer puzzle.
pub(crate) fn puzzle(puzzle: &Puzzle) -> Result<String, String> {
    let shape = puzzle.shape();
    restate::check_board(shape, "iss")?;
    let mut items = vec![format!("Shape~{}x{}", shape.rows(), shape.columns())];
    if shape.lowest_value() == 0 {
        items[0] += &format!("~0-{}", shape.highest_value());
    }
    if let Some(regions) = restate::regions(puzzle) {
        items.push(format!(
            "NoBoxes.Jigsaw~{}",
            String::from_iter(regions.into_iter().map(coordinate))
        ));
    }
    let has_usual_boxes = restate::has_usual_boxes(shape);
    let by_boxes = [HouseKind::Window, HouseKind::DisjointGroup];
    let mut rules = restate::rules(puzzle, if has_usual_boxes { &[] } else { &by_boxes });

    let is_negative = |rule: &Rule| matches!(rule.name(), "no-white-dots" | "no-black-dots");
    let has = |name| rules.iter().any(|rule| rule.name() == name);
    let mut kropki = rules.iter().filter(|rule| is_dot(rule) || is_negative(rule));
    if has("no-white-dots") && has("no-black-dots") && kropki.all(|rule| rule.numbers().is_empty())
    {
        items.push("StrictKropki".to_owned());
        rules.retain(|rule| !is_negative(rule));
    }
    // A negative rule spares the edges that have dots, so the dots must be compiled with it.
    let compiles_dots = rules.iter().any(is_negative);
    let mut unnamed = Vec::new();
    let mut marks = Marks::from_fn(shape, |cell| restate::stated_digits(puzzle, cell));
    let mut clues = HashMap::new();
    for rule in rules {
        match named_item(&rule, shape).filter(|_| !(compiles_dots && is_dot(&rule))) {
            // ISS would keep only the last of two clues in one place, which cannot both hold.
            Some(item)
                if place(&rule)
                    .is_some_and(|it| *clues.entry(it).or_insert(item.clone()) != item) =>
            {
                *marks.at_mut(Cell::new(0, 0)) = DigitSet::EMPTY;
            }
            Some(item) => items.push(item),
            None => unnamed.push(rule),
        }
    }
    if !unnamed.is_empty() {
        unnamed.extend(puzzle.rules().iter().filter(|rule| rule.grid_size().is_some()).cloned());
        items.extend(compiled_items(unnamed, &mut marks)?);
    }
    items.push(String::from_iter(shape.cells().map(|cell| given(cell, &marks))));
    Ok(format!(".{}", items.join(".")))
}

/// What tells an outside clue from those in other places.
fn place(rule: &Rule) -> Option<String> {
    let place = match (rule.name(), line_name(rule)) {
        ("little-killer", _) => list(&[*rule.cells().iter().min()?, *rule.cells().iter().max()?]),
        ("sandwich", line) => line?.0,
        (_, line) => line.map(|(line, side)| format!("{line} {}", side as u8))?,
    };
    Some(format!("{} {place}", rule.name()))
}

/// The item that states `rule`, if ISS has one that means just the same.
fn named_item(rule: &Rule, shape: Shape) -> Option<String> {
    let (name, form) = restate::naming(rule)?.iss?;
    let (numbers, cells) = (rule.numbers(), rule.cells());
    if !means_the_same(rule, shape) {
        return None;
    }
    let arguments = match (form, numbers) {
        (IssForm::Nothing | IssForm::Cells | IssForm::Set | IssForm::Edges, []) => list(cells),
        (IssForm::Numbered, []) => format!("~0{}", list(cells)),
        (IssForm::Numbered, [number @ (1..)]) => format!("~{number}{}", list(cells)),
        (IssForm::Pill, &[length @ (2 | 3)]) if is_pill(&cells[..length as usize]) => {
            format!("~{length}{}", list(cells))
        }
        (IssForm::Diagonal, [total @ (1..)]) => {
            // ISS knows the long diagonal only by its upper end.
            let ends = [*cells.iter().min()?, *cells.iter().max()?];
            let names_it = |&&(end, other): &&(Cell, Cell)| {
                dialect::iss_diagonal(shape, end).is_some_and(|own| own.last() == Some(&other))
            };
            let (end, _) = *[(ends[0], ends[1]), (ends[1], ends[0])].iter().find(names_it)?;
            format!("~{total}{}", list(&[end]))
        }
        (IssForm::Digits, [_, ..]) => format!("~{}{}", joined(numbers, "_"), list(cells)),
        (IssForm::Relation, _) => {
            let allows =
                |a, b| numbers.chunks(2).any(|pair| pair == [shape.value(a), shape.value(b)]);
            format!("~{}{}", key(shape, &allows), list(cells))
        }
        (IssForm::Across, [total]) => format!("~{total}~{}", line_name(rule)?.0),
        (IssForm::Ends, [clue @ (1..)]) => match line_name(rule)? {
            (line, Side::Left | Side::Top) => format!("~{line}~{clue}~"),
            (line, _) => format!("~{line}~~{clue}"),
        },
        _ => return None,
    };
    Some(format!("{name}{arguments}"))
}

/// Whether ISS takes the arguments of `rule` under its name there, and understands them as we do.
fn means_the_same(rule: &Rule, shape: Shape) -> bool {
    let (numbers, cells) = (rule.numbers(), rule.cells());
    match rule.name() {
        "whisper" | "pairs" => true,
        _ if HashSet::<&Cell>::from_iter(cells).len() < cells.len() => false,
        "entropic" => shape.digit_count() == 9 && shape.is_plain(),
        // These read a digit as a place, which 0 makes doubtful.
        "row-indexer" | "column-indexer" => shape.is_plain(),
        "between" => cells.len() > 2,
        "quadruple" => numbers.len() <= cells.len(),
        "skyscraper" => numbers[0] as usize <= shape.house_length(),
        "all-pairs" => {
            let (pairs, _) = numbers.as_chunks();
            pairs.iter().all(|&[a, b]| pairs.contains(&[b, a]))
        }
        _ => true,
    }
}

/// Whether ISS can read `cells` as a number: each is one step right, down or both from the last.
fn is_pill(cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| {
        let (from, to) = (dialect::point(pair[0]), dialect::point(pair[1]));
        matches!((to.0 - from.0, to.1 - from.1), (0 | 1, 0 | 1))
    })
}

/// The items that state what `rules` compile to. What they say of single cells goes into `marks`.
fn compiled_items(rules: Vec<Rule>, marks: &mut Marks) -> Result<Vec<String>, String> {
    let shape = marks.shape();
    let rules = Rules::new(shape, rules).expect("they are some of a puzzle's rules");
    let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules).expect("it is their shape");
    let model = puzzle.model();
    let regions = model.houses().iter().filter(|house| {
        !matches!(
            house.kind(),
            HouseKind::Row | HouseKind::Column | HouseKind::Box | HouseKind::Region
        )
    });
    let sets = regions.map(|&house| model.cells_of(house));
    let sets = sets.chain(model.distinct_sets().iter().map(Vec::as_slice));
    let mut items = Vec::from_iter(sets.map(|set| format!("AllDifferent{}", list(set))));
    let line = |ends: &[Cell; 2], inner: &[Cell]| list(&[&ends[..1], inner, &ends[1..]].concat());
    for constraint in puzzle.model().constraints() {
        items.push(match constraint {
            &Constraint::Allowed { cell, digits } => {
                *marks.at_mut(cell) = marks[cell] & digits;
                continue;
            }
            Constraint::Run { .. } => continue,
            Constraint::Pair { cells, partners } => {
                format!(
                    "Pair~{}{}",
                    key(shape, &|a, b| partners[a.index()].contains(b)),
                    list(cells)
                )
            }
            Constraint::Sum { terms, .. } if terms.iter().any(|it| it.1.abs() > MAX_WEIGHT) => {
                return Err(format!(
                    "iss holds no sum with a weight above {MAX_WEIGHT}; use --format grid or json"
                ));
            }
            Constraint::Sum { terms, total } => {
                let (cells, weights): (Vec<_>, Vec<_>) = terms.iter().copied().unzip();
                format!("Sum~{total}_=_{}{}", joined(weights, "_"), list(&cells))
            }
            Constraint::Contains { cells, digits } => {
                format!("ContainAtLeast~{}{}", values(digits, shape), list(cells))
            }
            Constraint::Between { ends, inner } => format!("Between{}", line(ends, inner)),
            // In ISS the ends always differ.
            Constraint::Lockout { gap: 0, .. } => {
                return Err(restate::cannot_hold("iss", "lockout 0"));
            }
            Constraint::Lockout { ends, inner, gap } => {
                format!("Lockout~{gap}{}", line(ends, inner))
            }
            Constraint::Sandwich { .. } => return Err(restate::cannot_hold("iss", "sandwich")),
            Constraint::Automaton { .. }
            | Constraint::AnyOf { .. }
            | Constraint::Connected { .. } => {
                return Err(restate::cannot_hold("iss", "general rule"));
            }
            Constraint::XSum { .. } => return Err(restate::cannot_hold("iss", "x-sum")),
            Constraint::Skyscraper { .. } => return Err(restate::cannot_hold("iss", "skyscraper")),
        });
    }
    Ok(items)
}

/// What the item of givens says of `cell`.
fn given(cell: Cell, marks: &Marks) -> String {
    let name = list(&[cell]);
    match marks[cell] {
        digits if digits == marks.shape().digits() => String::new(),
        // ISS has no empty list, but it intersects two lists for one cell.
        digits if digits == DigitSet::EMPTY => {
            let lowest = marks.shape().lowest_value();
            format!("{name}_{lowest}{name}_{}", lowest + 1)
        }
        digits => format!("{name}_{}", values(&Vec::from_iter(digits), marks.shape())),
    }
}

/// A relation as a bit for each pair of digits, six to a character.
fn key(shape: Shape, allows: &dyn Fn(Digit, Digit) -> bool) -> String {
    let digits = || shape.digits().into_iter();
    let pairs = digits().flat_map(|a| digits().map(move |b| (a, b)));
    packing::set_key(&Vec::from_iter(pairs.map(|(a, b)| allows(a, b))))
}

/// The row or column of an outside clue, such as `R3`, and its side.
fn line_name(rule: &Rule) -> Option<(String, Side)> {
    let line = rule.line()?;
    let axis = if matches!(line.side, Side::Left | Side::Right) { 'R' } else { 'C' };
    Some((format!("{axis}{}", line.index + 1), line.side))
}

/// The character for a row, a column or a region that counts from 0.
fn coordinate(index: usize) -> char {
    char::from_digit(index as u32 + 1, 17).expect("the grid is at most 16x16")
}

fn list(cells: &[Cell]) -> String {
    let name = |cell: &Cell| format!("~R{}C{}", coordinate(cell.row()), coordinate(cell.column()));
    cells.iter().map(name).collect()
}

fn values(digits: &[Digit], shape: Shape) -> String {
    joined(digits.iter().map(|&digit| shape.value(digit)), "_")
}
