//! A puzzle's rules in the forms that ISS and f-puzzles come closest to.

use crate::grid::{Cell, DigitSet, HouseKind, Shape};
use crate::puzzle::dialect::{self, MAX_SIZE, NAMES, Naming};
use crate::puzzle::rules::look::{Look, Sign};
use crate::puzzle::{Puzzle, Rule};

/// Refuses a board that is not one grid of a size that `format` has.
pub(super) fn check_board(shape: Shape, format: &str) -> Result<(), String> {
    if !shape.is_single_grid() {
        return Err(cannot_hold_board(format, shape));
    }
    if shape.rows() > MAX_SIZE {
        return Err(format!("{format} holds no grid above 16x16; use --format grid or json"));
    }
    Ok(())
}

pub(super) fn cannot_hold_board(format: &str, shape: Shape) -> String {
    format!("{format} cannot hold {}; use --format grid or json", shape.in_words())
}

/// Whether the boxes of `shape` are those that both programs give a grid of its size.
pub(super) fn has_usual_boxes(shape: Shape) -> bool {
    Shape::of_jigsaw(shape.rows()).is_some_and(|usual| usual.box_rows() == shape.box_rows())
}

pub(super) fn cannot_hold(format: &str, rule: &str) -> String {
    format!("{format} cannot hold this puzzle's {rule} rule; use --format grid or json")
}

pub(super) fn naming(rule: &Rule) -> Option<&'static Naming> {
    NAMES.iter().find(|naming| naming.rule == rule.name())
}

/// The region of each cell, unless the regions are the boxes that both programs would assume.
pub(super) fn regions(puzzle: &Puzzle) -> Option<Vec<usize>> {
    let shape = puzzle.shape();
    let regions = Vec::from_iter(
        shape.cells().filter_map(|cell| Some(puzzle.model().block_of(cell)?.index())),
    );
    (Shape::of_size(shape.rows()).map(dialect::boxes).as_ref() != Some(&regions)).then_some(regions)
}

/// What the givens and the pencil marks allow in `cell`.
pub(super) fn stated_digits(puzzle: &Puzzle, cell: Cell) -> DigitSet {
    let marked = || puzzle.marks().map_or(puzzle.shape().digits(), |marks| marks[cell]);
    puzzle.givens()[cell].map_or_else(marked, DigitSet::of)
}

pub(super) fn rule(name: &str, numbers: &[i32], cells: &[Cell]) -> Rule {
    Rule::new(name, numbers, cells).expect("it restates a rule")
}

/// `own`, but a dot has a number only if that is not the usual one, and a line always has its number.
pub(super) fn with_usual_numbers(own: &Rule, shape: Shape) -> Rule {
    let (name, cells) = (own.name(), own.cells());
    match (name, own.numbers(), own.look()) {
        ("white-dot" | "no-white-dots", [1], _) | ("black-dot" | "no-black-dots", [2], _) => {
            rule(name, &[], cells)
        }
        ("modular", [], _) => rule(name, &[3], cells),
        // A Dutch whisper is a whisper with a number of its own.
        (_, [], Look::Numbered(.., usual)) => {
            rule(name.trim_start_matches("dutch-"), &[usual(shape.digit_count()) as i32], cells)
        }
        _ => own.clone(),
    }
}

/// The rules of `puzzle` but its regions, [`with_usual_numbers`]. The houses of the kinds in
/// `spelt_out` are `different` rules.
pub(super) fn rules(puzzle: &Puzzle, spelt_out: &[HouseKind]) -> Vec<Rule> {
    let model = puzzle.model();
    let mut rules = Vec::new();
    for own in puzzle.rules().iter().filter(|rule| rule.grid_size().is_none()) {
        match own.name() {
            "windoku" if spelt_out.contains(&HouseKind::Window) => {}
            "disjoint-groups" if spelt_out.contains(&HouseKind::DisjointGroup) => {}
            "diagonals" => rules.extend(["diagonal", "anti-diagonal"].map(|it| rule(it, &[], &[]))),
            _ => rules.push(with_usual_numbers(own, puzzle.shape())),
        }
    }
    let houses = model.houses().iter().filter(|house| spelt_out.contains(&house.kind()));
    rules.extend(houses.map(|&house| rule("different", &[], model.cells_of(house))));
    rules
}

pub(super) fn is_dot(rule: &Rule) -> bool {
    matches!(rule.look().sign(), Some(Sign::WhiteDot | Sign::BlackDot))
}

/// Whether one of the rules within `rule` passes `test`.
pub(super) fn holds_within(rule: &Rule, test: &dyn Fn(&Rule) -> bool) -> bool {
    rule.inner().iter().any(|inner| test(inner) || holds_within(inner, test))
}
