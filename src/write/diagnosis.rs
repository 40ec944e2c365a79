//! What is wrong with a draft, drawn and in words. None of it shows a solution.

use anstyle::{AnsiColor, Style};

use super::text::frame;
use super::words::{and_list, counted};
use crate::grid::{Candidate, Cell, Grid, Symbols};
use crate::setter::{Ambiguity, Conflict};

const OPEN: Style = AnsiColor::Yellow.on_default();
const AT_FAULT: Style = AnsiColor::BrightRed.on_default().bold();

/// Longer lists are cut short. The drawing and the JSON have them whole.
const LISTED: usize = 24;

/// A sentence, and the drawing that goes under it.
pub(crate) struct Diagnosis {
    pub words: String,
    pub drawing: String,
}

pub(crate) fn ambiguity(ambiguity: &Ambiguity, givens: &Grid, symbols: &Symbols) -> Diagnosis {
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
    let drawing = draw(givens, symbols, |cell| match givens[cell] {
        Some(digit) => (Style::new(), symbols.name(digit)),
        None if swap.binary_search(&cell).is_ok() => (AT_FAULT, "*".into()),
        None if open.binary_search(&cell).is_ok() => (OPEN, "?".into()),
        None => (Style::new(), ".".into()),
    });
    Diagnosis { words, drawing }
}

pub(crate) fn conflict(conflict: &Conflict, givens: &Grid, symbols: &Symbols) -> Diagnosis {
    let count = counted(conflict.givens.len() as u64, "given");
    let proviso = if conflict.is_minimal { "" } else { ", and fewer may be to blame" };
    let words = format!(
        "these {count} cannot stand together{proviso}: {}",
        clues(&conflict.givens, symbols)
    );
    let drawing = draw(givens, symbols, |cell| {
        match conflict.givens.iter().find(|given| given.cell == cell) {
            Some(given) => (AT_FAULT, symbols.name(given.digit)),
            None => (Style::new(), ".".into()),
        }
    });
    Diagnosis { words, drawing }
}

pub(crate) fn redundant(redundant: &[Candidate], symbols: &Symbols) -> String {
    match redundant {
        [_] => format!("the clue {} is not needed", clues(redundant, symbols)),
        _ => format!("any one of {} clues can go: {}", redundant.len(), clues(redundant, symbols)),
    }
}

/// `removed r1c1=4; added r2c3=5 and r8c7=1`, or `nothing changed`.
pub(crate) fn changes(removed: &[Candidate], added: &[Candidate], symbols: &Symbols) -> String {
    let done =
        [("removed", removed), ("added", added)].into_iter().filter(|(_, some)| !some.is_empty());
    let parts = done.map(|(verb, some)| format!("{verb} {}", clues(some, symbols)));
    parts.reduce(|first, second| format!("{first}; {second}")).unwrap_or("nothing changed".into())
}

fn clues(clues: &[Candidate], symbols: &Symbols) -> String {
    list(clues.iter().map(|clue| format!("{}={}", clue.cell, symbols.name(clue.digit))))
}

fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    let shown = if names.len() > LISTED { LISTED / 2 } else { names.len() };
    let rest = (shown < names.len()).then(|| format!("{} more", names.len() - shown));
    and_list(names.take(shown).chain(rest))
}

fn draw(givens: &Grid, symbols: &Symbols, content: impl Fn(Cell) -> (Style, String)) -> String {
    let (shape, width) = (givens.shape(), symbols.width(givens.shape()));
    frame(shape, &vec![width; shape.size()], |cell| {
        let (style, text) = content(cell);
        format!("{style}{text:>width$}{style:#}")
    })
}
