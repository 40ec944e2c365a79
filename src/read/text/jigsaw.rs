//! The strings in which jigsaw sudoku are passed around: SumoCue's, and the forums', in which the
//! givens are followed by a label for the region of each cell.

use super::{foreign, one_line};
use crate::grid::Shape;
use crate::puzzle::Rule;
use crate::puzzle::record::Record;
use crate::read::error::FieldFault;
use crate::read::foreign::Draft;
use crate::read::scan::line::{Span, TextLine, is_space};
use crate::read::scan::split;
use crate::read::{Context, Hints, InputFormat, ParseError, Parsed};

const SUMOCUE: &str = "SumoCueV1";

/// The jigsaw that `line` starts with.
pub(super) fn read(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    let words = line.words(line.whole(), |c| is_space(c) || matches!(c, ',' | ';'));
    let first = words.first()?;
    if line.text.trim_start().starts_with(SUMOCUE) {
        let record = sumocue(&String::from_iter(&line[first]), context);
        let record = record.map_err(|fault| line.error(first.start, fault.cause));
        return Some(record.map(|record| foreign::named(record, line, first)));
    }
    let middle = first.start + first.len() / 2;
    let halves = (first.start..middle, middle..first.end);
    let apart = words.get(1).map(|second| (first.clone(), second.clone()));
    let is_named = context.hints.format == Some(InputFormat::Jigsaw);
    let (givens, labels) = [halves].into_iter().chain(apart).find(|(givens, labels)| {
        let size = size_of(labels.len());
        givens.len() == labels.len() && size.is_some() && (is_named || is_layout(&line[labels]))
    })?;
    let record = read_givens(line, &givens, context);
    let record = record.and_then(|record| with_regions(record, line, &labels, context));
    Some(record.map(|record| foreign::named(record, line, &labels)))
}

/// `=`, a digit, `J` and a region for each cell.
fn sumocue(word: &str, context: &mut Context) -> Result<Record, FieldFault> {
    let mut draft = Draft::new(9, word, &context.hints)?;
    let (mut givens, mut labels) = (Vec::new(), String::new());
    for cell in word.split('=').skip(1) {
        let &[given, b'J', label] = cell.as_bytes() else {
            return Err(draft.fault(format!("expected a cell such as =5J0, but found `={cell}`")));
        };
        givens.push(char::from(given));
        labels.push(char::from(label));
    }
    draft.add_givens(givens)?;
    draft.add_regions(&labels)?;
    draft.finish(context)
}

/// Whether `line` has the labels of a 9×9, at its start or after the givens and a gap. It is asked
/// of every line of a large collection, so two quick counts first rule out puzzles and solutions.
#[inline(always)]
pub(super) fn has_labels(line: &[u8]) -> bool {
    let are_labels = |labels: &[u8; 81]| {
        labels.iter().map(|&label| u8::from(label == labels[0])).sum::<u8>() == 9
            && labels.iter().zip(&labels[1..]).map(|(a, b)| u8::from(a == b)).sum::<u8>() > 8
            && is_layout(&labels.map(char::from))
    };
    [0, 82]
        .into_iter()
        .any(|start| line.get(start..).and_then(<[u8]>::first_chunk).is_some_and(are_labels))
}

/// If `text` is the labels for the puzzle on the line above, gives that its regions and says so.
/// Below 9×9 a line of labels could not be told from the row of a larger grid.
pub(super) fn join(number: u64, text: &str, context: &mut Context) -> bool {
    let length = text.trim().len();
    if length < 81 || size_of(length).is_none() || context.count == 0 {
        return false;
    }
    let line = TextLine::new(number, text, &context.hints);
    let labels = line.trim(line.whole(), is_space);
    if !is_layout(&line[&labels]) {
        return false;
    }
    let givens = match context.entries.back() {
        None => Err(ParseError::too_late(number)),
        Some(Ok(record)) if record.line + 1 == number => context.take_last().expect("it is there"),
        // Without its regions, the line above was refused for its size or for its format.
        Some(Err(error)) if error.line + 1 == number => {
            let above = TextLine::new(error.line, &error.text, &context.hints);
            context.take_last();
            read_givens(&above, &above.trim(above.whole(), is_space), context)
        }
        Some(_) => return false,
    };
    let entry = givens.and_then(|record| with_regions(record, &line, &labels, context));
    context.push(entry);
    true
}

/// The regions that the `cells` of a drawn grid label, if they do.
pub(super) fn drawn_regions(cells: &str) -> Option<Rule> {
    let labels = cells.replace([' ', '\n'], "");
    is_layout(&Vec::from_iter(labels.chars())).then(|| Rule::regions(&labels).ok())?
}

/// The size of the grid that has `cells` cells.
fn size_of(cells: usize) -> Option<usize> {
    let sizes = Shape::MIN_SIZE..=Shape::MAX_SIZE;
    Some(cells.isqrt()).filter(|size| size * size == cells && sizes.contains(size))
}

/// Whether `labels` lie in patches of about the size of a region, as digits and blanks never do.
fn is_layout(labels: &[char]) -> bool {
    let Some(size) = size_of(labels.len()) else { return false };
    let mut counts = [0; 128];
    for &label in labels {
        if !label.is_ascii_alphanumeric() {
            return false;
        }
        counts[label as usize] += 1;
    }
    let joined = |step: usize| labels.iter().zip(&labels[step..]).filter(|(a, b)| a == b).count();
    // Each region that hangs together has at least one join fewer than it has cells.
    counts.iter().all(|&count| count <= size + 2)
        && counts.iter().filter(|&&count| count > 0).count() <= size + 1
        && joined(1) + joined(size) >= size * (size - 1) * 2 / 3
}

fn read_givens(line: &TextLine, givens: &Span, context: &mut Context) -> Parsed {
    let hints = Hints { regions_size: size_of(givens.len()), ..context.hints.clone() };
    let cells = split::characters([givens]);
    context.with_hints(hints, |context| one_line::from_cells(line, &cells, context))
}

fn with_regions(
    mut record: Record,
    line: &TextLine,
    labels: &Span,
    context: &mut Context,
) -> Parsed {
    let error = |cause: String| -> Box<ParseError> { line.error(labels.start, cause) };
    let rule = Rule::regions(&line.written(labels.clone()));
    let rule = rule.map_err(|cause| error(format!("regions: {cause}")))?;
    context.rulebook.add_stated(&mut record, &[rule]).map_err(|misfit| error(misfit.cause))?;
    Ok(record)
}
