//! A puzzle's rules in the forms that ISS and f-puzzles come closest to.

use std::fmt::Display;

use crate::grid::{Cell, DigitSet, HouseKind, Shape};
use crate::puzzle::dialect::{self, MAX_SIZE, NAMES, Naming};
use crate::puzzle::{Puzzle, Rule};

/// Refuses a puzzle that is too large for `format`.
pub(super) fn check_size(puzzle: &Puzzle, format: &str) -> Result<(), String> {
    if puzzle.shape().size() > MAX_SIZE {
        return Err(format!("{format} holds no grid above 16x16; use --format grid or json"));
    }
    Ok(())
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
    let regions = Vec::from_iter(shape.cells().map(|cell| puzzle.model().block_of(cell).index()));
    (Shape::of_size(shape.size()).map(dialect::boxes).as_ref() != Some(&regions)).then_some(regions)
}

/// What the givens and the pencil marks allow in `cell`.
pub(super) fn stated_digits(puzzle: &Puzzle, cell: Cell) -> DigitSet {
    let marked = || puzzle.marks().map_or(puzzle.shape().digits(), |marks| marks[cell]);
    puzzle.givens()[cell].map_or_else(marked, DigitSet::of)
}

pub(super) fn rule(start: impl Display, cells: &[Cell]) -> Rule {
    let cells = String::from_iter(cells.iter().map(|cell| format!(" {cell}")));
    format!("{start}{cells}").parse().expect("it restates a rule")
}

/// The rules of `puzzle` but its regions. A dot has a number only if that is not the usual one, a
/// line always has its number, and the houses of the kinds in `spelt_out` are `different` rules.
pub(super) fn rules(puzzle: &Puzzle, spelt_out: &[HouseKind]) -> Vec<Rule> {
    let (size, model) = (puzzle.shape().size(), puzzle.model());
    let mut rules = Vec::new();
    for own in puzzle.rules().iter() {
        let (name, cells) = (own.name(), own.cells());
        match (name, own.numbers()) {
            ("regions", _) => {}
            ("windoku", _) if spelt_out.contains(&HouseKind::Window) => {}
            ("disjoint-groups", _) if spelt_out.contains(&HouseKind::DisjointGroup) => {}
            ("diagonals", _) => rules.extend(["diagonal", "anti-diagonal"].map(|it| rule(it, &[]))),
            ("white-dot" | "no-white-dots", [1]) | ("black-dot" | "no-black-dots", [2]) => {
                rules.push(rule(name, cells));
            }
            ("whisper", []) => rules.push(rule(format!("whisper {}", size.div_ceil(2)), cells)),
            ("dutch-whisper", _) => {
                rules.push(rule(format!("whisper {}", size.div_ceil(2) - 1), cells))
            }
            ("lockout", []) => rules.push(rule(format!("lockout {}", size / 2), cells)),
            ("modular", []) => rules.push(rule("modular 3", cells)),
            _ => rules.push(own.clone()),
        }
    }
    let houses = model.houses().iter().filter(|house| spelt_out.contains(&house.kind()));
    rules.extend(houses.map(|&house| rule("different", model.cells_of(house))));
    rules
}

pub(super) fn is_dot(rule: &Rule) -> bool {
    matches!(rule.name(), "white-dot" | "black-dot")
}
