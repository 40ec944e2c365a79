//! Whether written text says enough to be read as the same puzzle.

use crate::grid::{Shape, Symbols};
use crate::puzzle::Puzzle;
use crate::read::{Hints, parse_one};

/// Whether every text of this shape and these symbols is read rightly without flags. No flag names
/// a samurai or digits from 0.
#[inline]
pub(crate) fn is_plain(shape: Shape, symbols: &Symbols) -> bool {
    *symbols == Symbols::NUMBERS
        && (shape == Shape::classic() || Shape::of_size(shape.rows()) == Some(shape))
        || !shape.is_plain()
}

/// The puzzle that the pencil marks of `puzzle` are read as. A lone candidate becomes a given.
pub(crate) fn from_pencil_marks(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_marks(puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates()))
}

/// The flags that it takes to read `text` as `puzzle`, if it takes any.
pub(crate) fn flags_needed(text: &[u8], puzzle: &Puzzle, symbols: &Symbols) -> Option<String> {
    let text = String::from_utf8_lossy(text);
    let reads_back = |&(with_box, with_symbols): &(bool, bool)| {
        let (shape, symbols) =
            (with_box.then(|| puzzle.shape()), with_symbols.then(|| symbols.clone()));
        parse_one(&text, &Hints { shape, symbols, ..Hints::default() })
            .is_ok_and(|read| read.puzzle == *puzzle)
    };
    let fewest = [(false, false), (true, false), (false, true)].into_iter().find(reads_back);
    let (with_box, with_symbols) = fewest.unwrap_or((true, true));
    let box_flag = with_box.then(|| format!("--box {}", puzzle.shape()));
    let symbols_flag =
        symbols.list().filter(|_| with_symbols).map(|list| format!("--symbols {list}"));
    box_flag.into_iter().chain(symbols_flag).reduce(|first, second| format!("{first} {second}"))
}
