//! From the text of each cell to a record.

use super::alphabet::{Alphabet, Doubt, OutOfRange, Spacing};
use super::line::{Span, TextLine, is_markup};
use super::picture::{self, BOX_SIDE, Row};
use crate::grid::{DigitSet, Shape};
use crate::puzzle::record::TextForm;
use crate::read::content::{self, CellContent};
use crate::read::{Context, ParseError, Parsed, Remedy};

/// The text of one cell, and where it stands.
pub(crate) type Written<'a> = (&'a TextLine, &'a Span);

/// Reads one text for each cell of `shape`, or for each of its places. Unless `shape` was stated,
/// the places may turn out to be a picture of overlapping grids.
pub(crate) fn read(
    places: &[Written],
    shape: Shape,
    form: TextForm,
    context: &mut Context,
) -> Parsed {
    let (hints, width) = (&context.hints, shape.columns());
    let is_open = hints.size().is_none() && width > 9 && width.is_multiple_of(BOX_SIDE);
    if (is_open || picture::has_gaps(shape)) && places.len() == shape.rows() * width {
        let rows = Row::cut(places, width);
        if let Some(board) = if is_open { picture::layout(&rows)? } else { Some(shape) } {
            return picture::read(&rows, board, form, context);
        }
    }
    read_as(places, shape, form, context)
}

/// Reads one cell for each of `shape`.
pub(crate) fn read_as(
    cells: &[Written],
    shape: Shape,
    layout: TextForm,
    context: &mut Context,
) -> Parsed {
    let (first_line, count) = (cells[0].0, cells.len());
    let from_zero = context.hints.digits_from_zero.then(|| shape.with_digits_from_zero()).flatten();
    let shape = from_zero.unwrap_or(shape);
    if count != shape.cell_count() {
        let cause = format!("this puzzle has {count} cells, so it is not {}", shape.in_words());
        return Err(first_line.error(0, cause));
    }
    let texts: Vec<_> = cells.iter().map(|&(line, span)| &line[span]).collect();
    let is_packed = cells.windows(2).any(|pair| {
        let [(line, left), (next_line, right)] = [pair[0], pair[1]];
        line.number == next_line.number && left.end == right.start && left.len() * right.len() == 1
    });
    let spacing = if is_packed { Spacing::Packed } else { Spacing::Apart };
    let alphabet = Alphabet::choose(&texts, spacing, shape, &context.hints)
        .map_err(|Doubt(cause, remedy)| first_line.error(0, cause).with_remedy(remedy))?;
    let is_list = |text: &&[char]| text.len() > 2 && text.iter().all(char::is_ascii_digit);
    let has_lists = shape.digit_count() <= 9 && texts.iter().any(is_list);
    let mut contents = Vec::with_capacity(cells.len());
    for (&text, &cell) in texts.iter().zip(cells) {
        let text = if has_lists { without_tag(text, &alphabet) } else { text };
        contents.push(
            content(text, &alphabet, shape).map_err(|_| out_of_range(cell, shape, &alphabet))?,
        );
    }
    let mut record = content::record(&contents, shape, first_line.number, layout);
    record.symbols = alphabet.symbols;
    record.box_guessed = context.hints.shape.is_none();
    Ok(record)
}

/// A list of candidates less the minus or the letter with which forums tag it, as in `-159` and
/// `15a`. In any other grid those are more likely a negative number or a slip.
fn without_tag<'a>(text: &'a [char], alphabet: &Alphabet) -> &'a [char] {
    match text {
        ['u', _] => text,
        _ if alphabet.digit(text).is_ok() || !alphabet.symbols.characters().is_empty() => text,
        ['-' | 'a'..='z', list @ ..] | [list @ .., 'a'..='z'] if !list.is_empty() => list,
        _ => text,
    }
}

fn content(text: &[char], alphabet: &Alphabet, shape: Shape) -> Result<CellContent, OutOfRange> {
    if let Ok(digit) = alphabet.digit(text) {
        return Ok(digit.map_or(CellContent::Blank, CellContent::Given));
    }
    if let ['u', symbol @ ..] = text
        && let Ok(Some(digit)) = alphabet.digit(symbol)
    {
        return Ok(CellContent::Placed(digit));
    }
    // A minus in front is more likely a negative number than markup.
    if matches!(text, ['-', ..]) {
        return Err(OutOfRange);
    }
    let bare: Vec<_> = text.iter().copied().filter(|&c| !is_markup(c)).collect();
    let symbols: Vec<_> = match shape.digit_count() {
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
        Some(digit) => Ok(CellContent::Given(digit)),
        None if candidates.is_empty() => Err(OutOfRange),
        None => Ok(CellContent::Candidates(candidates)),
    }
}

fn out_of_range((line, span): Written, shape: Shape, alphabet: &Alphabet) -> Box<ParseError> {
    let symbol = line.written(span.start..span.end.min(span.start + 20));
    let error =
        line.error(span.start, format!("symbol {symbol} is out of range for {}", shape.in_words()));
    match line[span] {
        ['O' | 'o'] if alphabet.symbols.characters().is_empty() => {
            error.with_remedy("for a blank, write a zero or a dot")
        }
        [only] if only.is_alphabetic() => error.with_remedy(Remedy::ListSymbols),
        _ => error,
    }
}
