//! The strings in which killer sudoku are passed around.

use super::Draft;
use crate::grid::{Cell, DigitSet, Shape};
use crate::puzzle::dialect::{self, Point};
use crate::read::Hints;
use crate::read::error::FieldFault;

const CELLS: usize = 81;

/// In a short killer, the step from a cell to a neighbour in its cage.
const POINTERS: [(u8, Point); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// The totals from 0 to 45.
const TOTALS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Whether `word` was meant as a killer in either form, perhaps with a slip.
pub(in crate::read) fn is_on(word: &str) -> bool {
    word.starts_with("3x3:") && word.contains(":k:") || is_short(word)
}

/// Whether `word` has about 81 characters, of which many are pointers and some are totals.
pub(in crate::read) fn is_short(word: &str) -> bool {
    let count = |wanted: &[u8]| word.bytes().filter(|byte| wanted.contains(byte)).count();
    word.len().abs_diff(CELLS) < 10
        && count(b"<>^`") >= 12
        && count(TOTALS) > 0
        && count(TOTALS) + count(&POINTERS.map(|(sign, _)| sign)) + 2 >= word.len()
}

pub(in crate::read) fn read<'a>(word: &'a str, hints: &Hints) -> Result<Draft<'a>, FieldFault> {
    let mut draft = Draft::new(9, word, hints)?;
    match word.strip_prefix("3x3:").and_then(|rest| rest.split_once(":k:")) {
        Some((options, numbers)) => add_numbered(&mut draft, options, numbers)?,
        None => add_short(&mut draft, word)?,
    }
    Ok(draft)
}

/// JSudoku's form: for each cell, 256 times the total of its cage, plus the cage's own number.
fn add_numbered(draft: &mut Draft, options: &str, numbers: &str) -> Result<(), FieldFault> {
    match options {
        "" => {}
        "d" => draft.add("diagonals", &[], &[])?,
        _ => return Err(draft.fault(format!("this killer has the unknown option `{options}`"))),
    }
    let numbers: Vec<_> = numbers.split_terminator(':').collect();
    expect_81(draft, numbers.len())?;
    let numbers = numbers.iter().map(|text| draft.number(text)).collect::<Result<Vec<_>, _>>()?;
    let total = |cell: Cell| numbers[Shape::classic().cell_index(cell)] / 256;
    for (_, mut cells) in draft.cells_by_label(numbers.iter().map(|number| number % 256).collect())
    {
        cells.retain(|&cell| total(cell) != 0);
        let Some(&first) = cells.first() else { continue };
        if let Some(cell) = cells.iter().find(|&&cell| total(cell) != total(first)) {
            return Err(draft.fault(format!("the cage of {cell} has two totals")));
        }
        draft.add("cage", &[total(first)], &cells)?;
    }
    Ok(())
}

fn add_short(draft: &mut Draft, word: &str) -> Result<(), FieldFault> {
    expect_81(draft, word.chars().count())?;
    let shape = draft.shape();
    let heads = shape.cells().map(|cell| follow(word.as_bytes(), shape, cell));
    let heads = heads.collect::<Result<Vec<_>, _>>().map_err(|cause| draft.fault(cause))?;
    let cages = draft
        .cells_by_label(heads.iter().map(|&(head, _)| shape.cell_index(head) as i32).collect());
    cages
        .iter()
        .try_for_each(|(head, cells)| draft.add("cage", &[heads[*head as usize].1 as i32], cells))
}

/// The cell to which the pointers lead from `start`, and the total that it holds.
fn follow(signs: &[u8], shape: Shape, start: Cell) -> Result<(Cell, usize), String> {
    let mut cell = start;
    for _ in 0..CELLS {
        let sign = signs[shape.cell_index(cell)];
        if let Some(total) = TOTALS.iter().position(|&own| own == sign) {
            return Ok((cell, total));
        }
        let Some((_, (down, right))) = POINTERS.into_iter().find(|&(own, _)| own == sign) else {
            return Err(format!("{cell} holds neither a total nor a pointer"));
        };
        let (row, column) = dialect::point(cell);
        cell = dialect::cell_at(shape, (row + down, column + right))
            .ok_or_else(|| format!("{cell} points off the grid"))?;
    }
    Err(format!("the pointers from {start} run in a loop"))
}

fn expect_81(draft: &Draft, count: usize) -> Result<(), FieldFault> {
    if count == CELLS {
        Ok(())
    } else {
        Err(draft.fault(format!("this killer has {count} cells, expected {CELLS}")))
    }
}

/// SudokuWiki's form, in which a cage is a patch of one colour. Of a game under way only the givens
/// are kept.
pub(super) fn add_coloured(draft: &mut Draft, first: &str, second: &str) -> Result<(), FieldFault> {
    let numbers = |text: &str, width: usize, radix: u32| -> Option<Vec<i32>> {
        let number = |digits| i32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
        let is_whole =
            text.len() == CELLS * width && text.bytes().all(|it| it.is_ascii_alphanumeric());
        text.as_bytes().chunks(width).map(number).collect::<Option<_>>().filter(|_| is_whole)
    };
    if let (Some(colours), Some(totals)) = (numbers(first, 1, 36), numbers(second, 2, 10)) {
        return add_patches(draft, &colours, &totals);
    }
    let (Some(cages), Some(states)) = (numbers(first, 2, 32), numbers(second, 2, 32)) else {
        return Err(draft.fault("expected 81 colours, a comma and 81 totals of two digits"));
    };
    let shape = draft.shape();
    for (cell, state) in shape.cells().zip(states).filter(|(_, state)| state & 1 == 1) {
        let digits = shape.digits().into_iter().filter(|digit| state >> digit.get() & 1 == 1);
        draft.limit(cell, DigitSet::from_iter(digits));
    }
    let (colours, totals): (Vec<_>, Vec<_>) = cages.iter().map(|cage| (cage % 8, cage / 8)).unzip();
    add_patches(draft, &colours, &totals)
}

fn add_patches(draft: &mut Draft, colours: &[i32], totals: &[i32]) -> Result<(), FieldFault> {
    let shape = draft.shape();
    let colour = |cell: Cell| colours[shape.cell_index(cell)];
    let mut loose: Vec<_> = shape.cells().collect();
    while !loose.is_empty() {
        let mut patch = vec![loose.remove(0)];
        let mut reached = 0;
        while let Some(&cell) = patch.get(reached) {
            let joins = |other: &mut Cell| {
                colour(*other) == colour(cell) && dialect::share_an_edge(*other, cell)
            };
            patch.extend(loose.extract_if(.., joins));
            reached += 1;
        }
        patch.sort_unstable();
        let mut stated: Vec<_> = patch.iter().map(|&cell| totals[shape.cell_index(cell)]).collect();
        stated.retain(|&total| total != 0);
        if stated.len() != 1 {
            let cause = format!("the cage of {} has {} totals, expected 1", patch[0], stated.len());
            return Err(draft.fault(cause));
        }
        draft.add("cage", &stated, &patch)?;
    }
    Ok(())
}
