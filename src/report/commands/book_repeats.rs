//! The puzzles of a book that a player would find to be the same.

use std::collections::HashMap;
use std::hash::Hash;

use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;
use crate::puzzle::canon::Canonical;
use crate::write::print::book::Chapter;

/// Smaller grids have so few solutions that some are alike by chance.
const LEAST_SIZE_FOR_DISGUISE: usize = 7;

/// A sentence on the puzzles that repeat others, and one on the rest whose solutions do.
pub(super) fn repeats(chapters: &[Chapter]) -> Vec<String> {
    let entries = chapters.iter().flat_map(|chapter| &chapter.puzzles).map(|it| &it.captioned);
    let puzzles = pairs(entries.clone().map(|entry| representative(&entry.puzzle)));
    let mut solutions = pairs(entries.map(|entry| match &entry.solution {
        Some(Ok(solution)) => undisguised(solution),
        _ => unreachable!("each puzzle of a book has its solution"),
    }));
    solutions.retain(|(_, later)| puzzles.binary_search_by_key(later, |pair| pair.1).is_err());
    let sentence = |(pairs, verb): (Vec<(usize, usize)>, &str)| {
        let (earlier, later) = pairs.first()?;
        let more = match pairs.len() - 1 {
            0 => String::new(),
            count => format!(", and {count} more repeat others"),
        };
        Some(format!(
            "puzzle {later} of the book {verb} puzzle {earlier}, perhaps relabelled or \
             rearranged{more}"
        ))
    };
    let kinds = [(puzzles, "repeats"), (solutions, "repeats the solution of")];
    kinds.into_iter().filter_map(sentence).collect()
}

/// The numbers, from 1, of an earlier and a later key that are equal, in the order of the later.
fn pairs<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> Vec<(usize, usize)> {
    let mut seen = HashMap::new();
    keys.zip(1..).filter_map(|(key, number)| Some((seen.insert(key, number)?, number))).collect()
}

/// The canonical form of `puzzle` if it has one, and otherwise the puzzle itself.
fn representative(puzzle: &Puzzle) -> Puzzle {
    let is_plain =
        puzzle.shape().is_plain() && puzzle.rules().is_empty() && puzzle.marks().is_none();
    match is_plain.then(|| Canonical::of(puzzle.givens())) {
        Some(Ok(canonical)) => puzzle.with_givens(canonical.form),
        _ => puzzle.clone(),
    }
}

/// What `solution` shares with its relabellings, rotations and reflections.
fn undisguised(solution: &Grid) -> Vec<usize> {
    let shape = solution.shape();
    if shape.digit_count() < LEAST_SIZE_FOR_DISGUISE || shape.rows() != shape.columns() {
        return solution.digits().iter().flatten().map(|&it| Digit::get(it).into()).collect();
    }
    let view = |symmetry: u8| {
        let flip = |bit, at| if symmetry & bit == 0 { at } else { shape.rows() - 1 - at };
        let digits = shape.cells().filter_map(|cell| {
            let (row, column) = (flip(1, cell.row()), flip(2, cell.column()));
            let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            solution[shape.cell(row, column)?]
        });
        let mut labels = indexmap::IndexSet::new();
        Vec::from_iter(digits.map(|digit| labels.insert_full(digit.get()).0))
    };
    (0..8).map(view).min().unwrap_or_default()
}
