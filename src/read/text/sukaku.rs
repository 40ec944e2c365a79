//! Pencil marks as 729 characters: nine slots for each cell of a 9×9 grid.

use crate::grid::{Digit, DigitSet, Shape};
use crate::puzzle::record::{Record, TextForm};
use crate::read::Hints;
use crate::read::content::{self, CellContent};
use crate::read::scan::line::{Span, TextLine, is_blank};

/// The puzzle in `slots`, if each digit is in its own. Otherwise they are a 27×27 grid.
pub(super) fn read(line: &TextLine, slots: &[Span], hints: &Hints) -> Option<Record> {
    if slots.len() != 729 || !hints.allow_classic() {
        return None;
    }
    let mut sets = [DigitSet::EMPTY; 81];
    for (index, slot) in slots.iter().enumerate() {
        let digit = Digit::from_index(index % 9);
        match line[slot] {
            [blank] if is_blank(blank) => {}
            [own] if own.to_digit(10) == Some(digit.get().into()) => {
                sets[index / 9].insert(digit);
            }
            _ => return None,
        }
    }
    let contents =
        sets.map(|set| set.single().map_or(CellContent::Candidates(set), CellContent::Given));
    (sets != [DigitSet::EMPTY; 81])
        .then(|| content::record(&contents, Shape::classic(), line.number, TextForm::OneLine))
}
