//! What is wrong with a draft, drawn and in words. None of it shows a solution.

use anstyle::{AnsiColor, Style};
use std::cmp::Reverse;

use super::text::symbols_in_frame;
use super::words::{and_list, counted, joined};
use crate::grid::{Candidate, Cell, Symbols};
use crate::puzzle::{Puzzle, Rule};
use crate::setter::{Ambiguity, Attempt, Conflict, Distance, Redundancy};

const OPEN: Style = AnsiColor::Yellow.on_default();
const AT_FAULT: Style = AnsiColor::BrightRed.on_default().bold();

/// Longer lists are cut short. The drawing and the JSON have them whole.
const LISTED: usize = 24;

/// What is wrong with a puzzle: a sentence, and the drawing that goes under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagnosisText {
    words: String,
    /// With terminal colours, or empty where a drawing would add nothing.
    drawing: String,
}

impl DiagnosisText {
    fn of_words(words: impl Into<String>) -> Self {
        Self { words: words.into(), drawing: String::new() }
    }

    /// The sentence.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// The grid, with the cells that the sentence speaks of, or nothing if it needs no grid.
    pub fn drawing(&self) -> String {
        let mut parts = self.drawing.split('\x1b');
        let first = parts.next().unwrap_or_default();
        // Each colour code runs from the escape character to an `m`.
        let rest = parts.filter_map(|part| Some(part.split_once('m')?.1));
        std::iter::once(first).chain(rest).collect()
    }

    /// The [`drawing`](Self::drawing), with terminal colours.
    pub fn coloured_drawing(&self) -> &str {
        &self.drawing
    }
}

pub(crate) fn ambiguity(
    ambiguity: &Ambiguity,
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> DiagnosisText {
    let Ambiguity { open, swap, is_complete } = ambiguity;
    let swappable =
        format!("the digits of {} can be swapped", list(swap.iter().map(Cell::to_string)));
    let at_least = if *is_complete { "" } else { "at least " };
    let left_open =
        format!("the givens leave {at_least}{} open", counted(open.len() as u64, "cell"));
    let words = if open == swap {
        format!("{left_open} (*): {swappable}")
    } else {
        format!("{left_open} (? and *); for one, {swappable} (*)")
    };
    let drawing = symbols_in_frame(puzzle, symbols, &|cell| match puzzle.givens()[cell] {
        Some(digit) => (Style::new(), symbols.name(digit)),
        None if swap.binary_search(&cell).is_ok() => (AT_FAULT, "*".into()),
        None if open.binary_search(&cell).is_ok() => (OPEN, "?".into()),
        None => (Style::new(), ".".into()),
    });
    DiagnosisText { words, drawing }
}

pub(crate) fn conflict(conflict: &Conflict, puzzle: &Puzzle, symbols: &Symbols) -> DiagnosisText {
    let Conflict { rules, givens, is_minimal } = conflict;
    let proviso = if *is_minimal { "" } else { ", and fewer may be to blame" };
    let listed = givens_and_rules(givens, rules, symbols);
    let words = match (givens.len(), rules.len()) {
        (0, 0) => "the regions have no solution, even with no givens".to_owned(),
        (0, 1) => format!("this rule has no solution, even with no givens{proviso}: {listed}"),
        (0, count) => {
            format!("these {count} rules have no solution, even with no givens{proviso}: {listed}")
        }
        (1, 0) => format!("this given cannot stand in these regions{proviso}: {listed}"),
        (count, 0) => format!("these {count} givens cannot stand together{proviso}: {listed}"),
        (givens, rules) => {
            let (givens, rules) = (counted(givens as u64, "given"), counted(rules as u64, "rule"));
            format!("{givens} and {rules} cannot stand together{proviso}: {listed}")
        }
    };
    let is_named = |cell| rules.iter().any(|rule| rule.cells().contains(&cell));
    if givens.is_empty() && !puzzle.shape().cells().any(is_named) {
        return DiagnosisText::of_words(words);
    }
    let drawing = symbols_in_frame(puzzle, symbols, &|cell| match givens
        .iter()
        .find(|given| given.cell == cell)
    {
        Some(given) => (AT_FAULT, symbols.name(given.digit)),
        None if is_named(cell) => (OPEN, "*".into()),
        None => (Style::new(), ".".into()),
    });
    DiagnosisText { words, drawing }
}

pub(crate) fn marks() -> DiagnosisText {
    DiagnosisText::of_words("the givens have a solution, but the pencil marks rule it out")
}

pub(crate) fn redundant(redundancy: &Redundancy, symbols: &Symbols) -> DiagnosisText {
    let Redundancy { givens, rules } = redundancy;
    let listed = givens_and_rules(givens, rules, symbols);
    DiagnosisText::of_words(match (givens.len(), rules.len()) {
        (1, 0) => format!("the clue {listed} is not needed"),
        (0, 1) => format!("the rule {listed} is not needed"),
        (count, 0) => format!("any one of {count} clues can go: {listed}"),
        (0, count) => format!("any one of {count} rules can go: {listed}"),
        (givens, rules) => {
            let (givens, rules) = (counted(givens as u64, "clue"), counted(rules as u64, "rule"));
            format!("any one of {givens} and {rules} can go: {listed}")
        }
    })
}

/// `removed r1c1=4; added r2c3=5 and r8c7=1`, or `nothing changed`.
pub(crate) fn changes(
    (removed, removed_rules): (&[Candidate], &[Rule]),
    (added, added_rules): (&[Candidate], &[Rule]),
    symbols: &Symbols,
) -> String {
    let done = [
        ("removed", givens_and_rules(removed, removed_rules, symbols)),
        ("added", givens_and_rules(added, added_rules, symbols)),
    ];
    let done = done.into_iter().filter(|(_, listed)| !listed.is_empty());
    let parts = done.map(|(verb, listed)| format!("{verb} {listed}"));
    parts.reduce(|first, second| format!("{first}; {second}")).unwrap_or("nothing changed".into())
}

fn clues(clues: &[Candidate], symbols: &Symbols) -> String {
    list(clues.iter().map(|clue| format!("{}={}", clue.cell, symbols.name(clue.digit))))
}

/// `r1c1=4 and r2c3=5; cage 3 r1c2 r1c3; diagonals`.
fn givens_and_rules(givens: &[Candidate], rules: &[Rule], symbols: &Symbols) -> String {
    let givens = (!givens.is_empty()).then(|| clues(givens, symbols));
    joined(givens.into_iter().chain(cut_short(rules.iter().map(Rule::to_string))), "; ")
}

fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    and_list(cut_short(names))
}

fn cut_short(names: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let shown = if names.len() > LISTED { LISTED / 2 } else { names.len() };
    let rest = (shown < names.len()).then(|| format!("{} more", names.len() - shown));
    names.take(shown).chain(rest)
}

/// Where a puzzle of a climb stands, as the end of a sentence about it.
pub(crate) fn standing(Attempt { puzzle, distance }: &Attempt) -> String {
    match *distance {
        Distance::Met(_) => "meets the request".to_owned(),
        Distance::Mistimed { grade, .. } => format!("has {grade}"),
        Distance::EmptyHouses(count) => format!("has {}", counted(count as u64, "empty house")),
        Distance::Below(Reverse(rating)) => format!("is rated {rating}"),
        Distance::Above { .. } | Distance::FarAbove { .. } => "is rated too high".to_owned(),
        Distance::NeedsMore { .. } => "needs that technique, but others too".to_owned(),
        Distance::NeedsOther { .. } => "needs other techniques instead".to_owned(),
        Distance::NeedsLess => "yields to simpler techniques".to_owned(),
        Distance::Lacks(count) => format!("lacks {} of clue", counted(count as u64, "kind")),
        Distance::GridsAlone(count) => {
            format!("has {} that can be solved alone", counted(count as u64, "grid"))
        }
        Distance::Clues(_) => {
            format!("has {}", counted(puzzle.givens().filled().count() as u64, "clue"))
        }
        Distance::Solutions(count) => format!("has at least {}", counted(count as u64, "solution")),
    }
}
