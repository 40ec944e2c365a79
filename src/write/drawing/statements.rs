//! A puzzle's rules as a reader meets them. A `repeat` or an `all-of` is taken apart if that gives
//! any signs, and a setter's own rule lends its sign to each rule inside it.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::sketch::SignSpec;
use crate::base::language::Language;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Shape};
use crate::puzzle::rules::Line;
use crate::puzzle::rules::look::Sign;
use crate::puzzle::{Puzzle, Rule, RuleNumber};

/// The lines whose rule is about each two neighbours alone. Such lines mean the same however they
/// are cut up, so they may meet, branch and run over each other.
const JOINING_LINES: [&str; 3] = ["whisper", "dutch-whisper", "parity"];
/// The rules that are about each of their cells alone.
const CELL_BY_CELL: [&str; 3] = ["odd", "even", "candidates"];

/// A rule that is either drawn whole or spelt out whole.
pub(super) struct Statement {
    /// The rule of the puzzle that it is, or is part of.
    pub number: RuleNumber,
    pub rule: Rule,
    /// The place of its sign's sentence among the meanings, if it has a sign.
    pub meaning: Option<usize>,
    pub instances: Vec<Instance>,
}

/// One place where the sign of a statement stands.
pub(super) struct Instance {
    pub sign: Sign,
    pub cells: Vec<Cell>,
    pub numbers: Vec<i32>,
    line: Option<Line>,
    is_divisible: bool,
}

impl Instance {
    pub fn spec<'a>(&'a self, meaning: usize, tag: Option<&'a str>) -> SignSpec<'a> {
        let Self { sign, ref cells, ref numbers, line, is_divisible } = *self;
        SignSpec { meaning, tag, sign, cells, numbers, line, is_divisible }
    }
}

/// The statements of `puzzle`, and the different sentences that explain their signs.
pub(super) fn of(puzzle: &Puzzle, language: &Language) -> (Vec<Statement>, IndexSet<String>) {
    let shape = puzzle.shape();
    let (mut statements, mut meanings) = (Vec::new(), IndexSet::new());
    for (index, stated) in puzzle.rules().iter().enumerate() {
        let mut waiting = vec![stated.clone()];
        while let Some(rule) = waiting.pop() {
            if is_bundle(&rule) && has_sign(&rule) {
                waiting.extend(rule.copies(shape).iter().rev().cloned());
                continue;
            }
            let instances = instances(&rule, shape);
            let meaning = rule.sign_in_language(shape.digit_count(), language);
            let meaning = meaning.filter(|_| !instances.is_empty());
            let meaning = meaning.map(|words| meanings.insert_full(words).0);
            statements.push(Statement {
                number: RuleNumber::from_index(index),
                rule,
                meaning,
                instances,
            });
        }
    }
    (statements, meanings)
}

fn is_bundle(rule: &Rule) -> bool {
    matches!(rule.name(), "all-of" | "repeat")
}

fn has_sign(rule: &Rule) -> bool {
    rule.look().sign().is_some() || is_bundle(rule) && rule.inner().iter().any(has_sign)
}

fn instances(rule: &Rule, shape: Shape) -> Vec<Instance> {
    let Some(sign) = rule.look().sign() else { return Vec::new() };
    if rule.label().is_none() {
        let is_divisible = [JOINING_LINES, CELL_BY_CELL].as_flattened().contains(&rule.name());
        let (cells, numbers) = (rule.cells().to_vec(), rule.numbers().to_vec());
        return vec![Instance { sign, cells, numbers, line: rule.line(), is_divisible }];
    }
    let mut instances = Vec::new();
    for part in rule.parts(shape) {
        let has_total =
            matches!(sign, Sign::Cage(_)) && (part.has_total() || part.name() == "product");
        let numbers = if has_total { part.numbers() } else { &[] };
        let is_divisible = CELL_BY_CELL.contains(&part.name());
        for cells in part.segments().into_iter().filter(|cells| !cells.is_empty()) {
            let (cells, numbers) = (cells.to_vec(), numbers.to_vec());
            instances.push(Instance { sign, cells, numbers, line: None, is_divisible });
        }
    }
    let mut instances = outermost(instances);
    // A line that is stated as a rule for each two neighbours is drawn as one.
    let are_pairs = instances.len() > 1 && instances.iter().all(|it| it.cells.len() == 2);
    if are_pairs && matches!(sign, Sign::Line(..)) {
        instances.iter_mut().for_each(|it| it.is_divisible = true);
    }
    instances
}

/// Leaves out each instance whose cells all lie in another, as when two rules are about one line.
fn outermost(mut instances: Vec<Instance>) -> Vec<Instance> {
    instances.cold_sort_by_key(|it| (usize::MAX - it.cells.len(), it.numbers.is_empty()));
    let mut kept: Vec<Instance> = Vec::new();
    let mut through: HashMap<Cell, Vec<usize>> = HashMap::new();
    for instance in instances {
        let covers = |&at: &usize| {
            instance.numbers.is_empty()
                && instance.cells.iter().all(|it| kept[at].cells.contains(it))
        };
        if !through.get(&instance.cells[0]).is_some_and(|others| others.iter().any(covers)) {
            instance
                .cells
                .iter()
                .for_each(|&cell| through.entry(cell).or_default().push(kept.len()));
            kept.push(instance);
        }
    }
    kept
}
