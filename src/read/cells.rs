//! From the text of each cell to a record.

use super::alphabet::{Alphabet, OutOfRange, Spacing};
use super::line::{Line, Span, is_markup};
use super::record::Progress;
use super::{Context, Entry, Layout, ParseError, Record};
use crate::grid::{Digit, DigitSet, Grid, Marks, Puzzle, Shape};

/// The text of one cell, and where it stands.
pub(super) type Written<'a> = (&'a Line, &'a Span);

/// What one cell holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Blank,
    Given(Digit),
    /// By the player.
    Placed(Digit),
    Candidates(DigitSet),
}

/// Reads one cell for each of `shape`.
pub(super) fn read(
    cells: &[Written],
    shape: Shape,
    layout: Layout,
    context: &mut Context,
) -> Entry {
    let texts: Vec<_> = cells.iter().map(|&(line, span)| &line[span]).collect();
    let is_packed = cells.windows(2).any(|pair| {
        let [(line, left), (next_line, right)] = [pair[0], pair[1]];
        line.number == next_line.number && left.end == right.start
    });
    let spacing = if is_packed { Spacing::Packed } else { Spacing::Apart };
    let alphabet = Alphabet::choose(&texts, spacing, shape, context);
    let mut contents = Vec::with_capacity(cells.len());
    for (&text, &cell) in texts.iter().zip(cells) {
        contents.push(content(text, &alphabet, shape).map_err(|_| out_of_range(cell, shape))?);
    }
    let mut record = assemble(&contents, shape, cells[0].0.number, layout);
    record.symbols = alphabet.symbols;
    record.box_guessed = context.hints.shape.is_none();
    Ok(record)
}

fn content(text: &[char], alphabet: &Alphabet, shape: Shape) -> Result<Content, OutOfRange> {
    if let Ok(digit) = alphabet.digit(text) {
        return Ok(digit.map_or(Content::Blank, Content::Given));
    }
    if let ['u', symbol] = *text
        && let Ok(Some(digit)) = alphabet.digit(&[symbol])
    {
        return Ok(Content::Placed(digit));
    }
    // A minus in front is more likely a negative number than markup.
    if matches!(text, ['-', ..]) {
        return Err(OutOfRange);
    }
    let bare: Vec<_> = text.iter().copied().filter(|&c| !is_markup(c)).collect();
    let symbols: Vec<_> = match shape.size() {
        ..=9 => bare.chunks(1).filter(|&symbol| symbol != [',']).collect(),
        _ => bare.split(|&c| c == ',').collect(),
    };
    let mut candidates = DigitSet::EMPTY;
    for symbol in symbols {
        match alphabet.digit(symbol)? {
            Some(digit) if !candidates.contains(digit) => candidates.insert(digit),
            _ => return Err(OutOfRange),
        };
    }
    match candidates.single() {
        Some(digit) => Ok(Content::Given(digit)),
        None if candidates.is_empty() => Err(OutOfRange),
        None => Ok(Content::Candidates(candidates)),
    }
}

fn out_of_range((line, span): Written, shape: Shape) -> Box<ParseError> {
    let size = shape.size();
    let symbol = line.written(span.start..span.end.min(span.start + 20));
    let error =
        line.error(span.start, format!("symbol {symbol} is out of range for a {size}x{size} grid"));
    match line[span] {
        ['O' | 'o'] => error.with_remedy("for a blank, write a zero or a dot"),
        [only] if only.is_alphabetic() => {
            error.with_remedy("if it is a digit, list all the digits in order with --symbols")
        }
        _ => error,
    }
}

/// The record of a grid in plain numbers. Pencil marks are the puzzle, unless placed digits show
/// them to be a player's notes.
pub(super) fn assemble(contents: &[Content], shape: Shape, line: u64, layout: Layout) -> Record {
    let progress = progress(contents, shape);
    let givens = givens(contents, shape);
    let is_played = givens != progress.placed;
    let puzzle = match &progress.marks {
        Some(marks) if !is_played => Puzzle::from(marks.clone()),
        _ => Puzzle::from(givens),
    };
    let mut record = Record::new(puzzle, line, layout);
    if is_played || progress.marks.is_some() {
        record.extras_mut().progress = Some(progress);
    }
    record
}

pub(super) fn givens(contents: &[Content], shape: Shape) -> Grid {
    let mut givens = Grid::empty(shape);
    for (cell, &content) in shape.cells().zip(contents) {
        if let Content::Given(digit) = content {
            givens.set(cell, Some(digit));
        }
    }
    givens
}

pub(super) fn progress(contents: &[Content], shape: Shape) -> Progress {
    let mut placed = Grid::empty(shape);
    for (cell, &content) in shape.cells().zip(contents) {
        if let Content::Given(digit) | Content::Placed(digit) = content {
            placed.set(cell, Some(digit));
        }
    }
    let candidates = |cell| match contents[shape.cell_index(cell)] {
        Content::Blank => shape.digits(),
        Content::Given(digit) | Content::Placed(digit) => DigitSet::of(digit),
        Content::Candidates(candidates) => candidates,
    };
    let has_marks = contents.iter().any(|content| matches!(content, Content::Candidates(_)));
    Progress { placed, marks: has_marks.then(|| Marks::from_fn(shape, candidates)) }
}
