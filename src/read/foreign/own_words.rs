//! The sentences that xsolve itself writes into the prose of f-puzzles.
//!
//! Most give the meaning of a sign. Others spell out one rule, as stored links do for all. Those may
//! describe it as it was before the writer restated it, so a rule stands for any of several.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::grid::{Cell, Grid, HouseKind, Shape};
use crate::puzzle::dialect::LIMITS_IN_WORDS;
use crate::puzzle::dialect::wording::{self, EXCEPTIONS, JIGSAW_RULES, USUAL_RULES};
use crate::puzzle::{Puzzle, Rule, Rules};

/// The rules that the writer spells out as sets of different digits.
const SPELT_OUT: [(&str, HouseKind); 2] =
    [("windoku", HouseKind::Window), ("disjoint-groups", HouseKind::DisjointGroup)];

/// The rules that f-puzzles states for one cell at a time.
const MARKS: [&str; 4] = ["odd", "even", "maximum", "minimum"];

/// The setter's part of `prose`, and one of each kind among `rules` that it alone must explain.
pub(super) fn setters_part(prose: &str, rules: &[Rule], shape: Shape) -> (String, Vec<Rule>) {
    let size = shape.digit_count();
    let mut meanings = HashMap::new();
    // The reader drops a cage of one cell with no total.
    let cage = Rule::new("cage", &[], &[Cell::new(0, 0)]).ok();
    for rule in rules.iter().chain(&cage) {
        let meaning = wording::meaning(rule, size);
        meanings.insert(wording::with_look(rule, size), meaning.clone());
        meanings.insert(meaning.clone(), meaning);
    }
    let mut covered = wording::meanings(rules.iter(), size);
    let mut others = Vec::new();
    for line in prose.lines().filter(|&line| line != LIMITS_IN_WORDS) {
        match meanings.get(line.strip_suffix(EXCEPTIONS).unwrap_or(line)) {
            Some(meaning) => _ = covered.remove(meaning),
            None => others.push(line),
        }
    }
    let others = others.join("\n");
    let rest = without_spelt_out(&others, rules, shape);
    if ["", USUAL_RULES, JIGSAW_RULES].contains(&rest.as_str()) {
        return Default::default();
    }
    // Our sentences for single rules have gone from the prose, so those rules need words again.
    if rest != others.trim() {
        covered.clear();
    }
    let firsts = rules.iter().filter(|rule| covered.remove(&wording::meaning(rule, size)));
    (rest, firsts.cloned().collect())
}

/// `prose` without the lines that spell out some of `rules` in our own words.
fn without_spelt_out(prose: &str, rules: &[Rule], shape: Shape) -> String {
    if prose.is_empty() {
        return String::new();
    }
    let mut own: HashSet<_> = rules.iter().flat_map(|rule| sentences(rule, shape)).collect();
    let has = |name| rules.iter().any(|rule| rule.name() == name);
    own.extend(words("diagonals", &[], &[]).filter(|_| has("diagonal") && has("anti-diagonal")));
    for (name, kind) in SPELT_OUT {
        let is_stated = |it: &String| prose.contains(it) && has_houses(name, kind, rules, shape);
        own.extend(words(name, &[], &[]).filter(is_stated));
    }
    // Regions that are the usual boxes are not written.
    own.extend(Rule::regions(&"1234".repeat(4)).ok().as_ref().map(Rule::in_words));
    // A set of one cell says nothing, so the reader has dropped it.
    let named = prose.lines().filter_map(|line| cells_in(line).first().copied());
    own.extend(named.filter_map(|cell| words("cage", &[], &[cell])));
    let marks = rules.iter().filter(|rule| MARKS.contains(&rule.name()));
    let marks: HashSet<_> =
        marks.flat_map(|rule| rule.cells().iter().map(|&cell| (rule.name(), cell))).collect();
    let lists_marks = |line: &str| {
        let cells = cells_in(line);
        MARKS.iter().any(|&name| {
            cells.iter().all(|&cell| marks.contains(&(name, cell)))
                && words(name, &[], &cells).as_deref() == Some(line)
        })
    };
    let others = prose.lines().filter(|&line| !own.contains(line) && !lists_marks(line));
    Vec::from_iter(others).join("\n").trim().to_owned()
}

fn cells_in(line: &str) -> Vec<Cell> {
    line.split([' ', ',', '.']).filter_map(Cell::parse).collect()
}

fn words(name: &str, numbers: &[i32], cells: &[Cell]) -> Option<String> {
    Rule::new(name, numbers, cells).ok().map(|rule| rule.in_words())
}

/// The words of `rule`, and of each rule that is written as `rule`.
fn sentences(rule: &Rule, shape: Shape) -> Vec<String> {
    let (name, numbers, cells) = (rule.name(), rule.numbers(), rule.cells());
    let size = shape.digit_count() as i32;
    let others = match (name, numbers) {
        ("cage", []) => vec![words("different", &[], cells)],
        ("cage", _) => vec![words("sum", numbers, cells)],
        ("thermo", _) if cells.len() == 2 => vec![words("greater", &[], &[cells[1], cells[0]])],
        ("arrow", _) => vec![words("pill-arrow", &[1], cells)],
        ("white-dot", []) => vec![words(name, &[1], cells)],
        ("no-white-dots", []) => vec![words(name, &[1], &[]), words("non-consecutive", &[], &[])],
        ("black-dot" | "no-black-dots", []) => vec![words(name, &[2], cells)],
        ("modular", []) => vec![words(name, &[3], cells)],
        ("lockout", []) => vec![words(name, &[size / 2], cells)],
        ("whisper", &[gap]) => vec![
            words("dutch-whisper", numbers, cells),
            words(name, &[], cells).filter(|_| gap == (size + 1) / 2),
            words("dutch-whisper", &[], cells).filter(|_| gap == (size - 1) / 2),
        ],
        _ => Vec::new(),
    };
    others.into_iter().flatten().chain([rule.in_words()]).collect()
}

/// Whether `rules` list each house of `kind` that the rule `name` makes, for some shape of boxes.
fn has_houses(name: &str, kind: HouseKind, rules: &[Rule], shape: Shape) -> bool {
    let set = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied());
    let sets = rules.iter().filter(|rule| rule.name() == "different");
    let sets = BTreeSet::from_iter(sets.map(|rule| set(rule.cells())));
    let fits = |boxes: Shape| {
        let rules = Rules::new(boxes, vec![Rule::new(name, &[], &[]).ok()?]).ok()?;
        let puzzle = Puzzle::from(Grid::empty(boxes)).with_rules(rules).ok()?;
        let model = puzzle.model();
        let mut houses = model.houses().iter().filter(|house| house.kind() == kind);
        Some(houses.all(|&house| sets.contains(&set(model.cells_of(house)))))
    };
    let size = shape.rows();
    let heights = (2..size).filter(|&rows| size.is_multiple_of(rows));
    heights.filter_map(|rows| Shape::new(rows, size / rows).ok()).any(|it| fits(it) == Some(true))
}
