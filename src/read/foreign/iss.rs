//! The strings of Interactive Sudoku Solver: a run of items such as `.Cage~10~R1C1~R1C2`.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Draft;
use crate::grid::Cell;
use crate::puzzle::dialect::{self, IssForm, NAMES, packing};
use crate::puzzle::record::Record;
use crate::puzzle::rules::Side;
use crate::read::Context;
use crate::read::error::FieldFault;
use crate::read::hints::highest_digit;

/// The arguments or the cells of one item. A collection has millions, and nearly all are short.
type Short<T> = SmallVec<[T; 16]>;

/// The types with no arguments that are not in the table of names.
const OTHER_SWITCHES: [&str; 7] =
    ["NoBoxes", "StrictKropki", "GlobalEntropy", "GlobalMod", "Or", "And", "End"];

/// Whether `text` starts as an ISS string does, and as no row or border of a grid can.
pub(in crate::read) fn is_on(text: &str) -> bool {
    let Some(items) = text.strip_prefix('.') else { return false };
    let has_arguments = |item: &str| {
        item.split_once('~').is_some_and(|(name, arguments)| {
            name.bytes().all(|byte| byte.is_ascii_alphabetic())
                && arguments.contains(|c: char| c.is_ascii_alphanumeric())
        })
    };
    let first = items.split('.').next().unwrap_or(items).trim_end();
    let is_first = |(name, form): (&str, IssForm)| name == first && form == IssForm::Nothing;
    items.contains('~') && items.split('.').any(has_arguments)
        || OTHER_SWITCHES.contains(&first)
        || NAMES.iter().any(|naming| naming.iss.is_some_and(is_first))
}

pub(in crate::read) fn read(text: &str, context: &mut Context) -> Result<Record, FieldFault> {
    let text: Cow<str> = match text.trim() {
        packed if packed.bytes().all(|byte| byte.is_ascii_graphic()) => packed.into(),
        spaced => spaced.split_whitespace().collect(),
    };
    let items: Vec<_> = text.split('.').filter(|item| !item.is_empty()).collect();
    let shape = items.iter().copied().find(|item| item.starts_with("Shape~"));
    let (size, is_from_zero) = shape.map_or(Ok((9, false)), size_and_start)?;
    let mut draft = Draft::new(size, shape.unwrap_or(""), &context.hints)?;
    if is_from_zero {
        draft.count_from_zero()?;
    }
    let has_boxes = draft.shape().has_boxes() && !items.contains(&"NoBoxes");
    let has_jigsaw = items.iter().any(|item| item.starts_with("Jigsaw~"));
    for &item in &items {
        draft.source = item;
        let parts = parts(item);
        let (name, arguments) = (parts[0], if parts.len() > 1 { &parts[1..] } else { &[""] });
        match (name, arguments) {
            ("Shape", _) if Some(item) == shape => {}
            ("Shape", _) => return Err(draft.fault("this string states two shapes")),
            ("NoBoxes", [""]) if has_jigsaw || draft.has_regions() => {}
            ("NoBoxes", [""]) => draft.drop_boxes()?,
            ("Jigsaw", [layout] | [_, layout]) if has_boxes => add_sets(&mut draft, layout)?,
            ("Jigsaw", [layout] | [_, layout]) => draft.add_regions(layout)?,
            // With no regions there are no borders to cut the line.
            ("RegionSumLine", _) if !has_boxes && !has_jigsaw => {}
            _ => add_item(&mut draft, name, arguments)?,
        }
    }
    draft.finish(context)
}

/// What stands between the tildes. They are so close that a plain loop beats a search for each.
fn parts(item: &str) -> Short<&str> {
    let (mut parts, mut start) = (Short::new(), 0);
    for (at, _) in item.bytes().enumerate().filter(|&(_, byte)| byte == b'~') {
        parts.push(&item[start..at]);
        start = at + 1;
    }
    parts.push(&item[start..]);
    parts
}

/// The size in an item such as `Shape~6x6~0-5`, and whether its digits start at 0.
fn size_and_start(item: &str) -> Result<(usize, bool), FieldFault> {
    let mut arguments = item.split('~').skip(1).filter(|argument| !argument.is_empty());
    let sides = arguments.next().and_then(|sides| sides.split_once('x'));
    let size = sides.filter(|(rows, columns)| rows == columns).and_then(|it| it.0.parse().ok());
    match (size, &Vec::from_iter(arguments)[..]) {
        (Some(size), []) => Ok((size, false)),
        (Some(size), [digits]) if digits.trim_start_matches("1-").parse() == Ok(size) => {
            Ok((size, false))
        }
        (Some(size), [digits]) if highest_digit(digits).is_some_and(|last| last + 1 == size) => {
            Ok((size, true))
        }
        _ => {
            let cause = "Shape: xsolve reads only square grids with houses, \
                         and as many digits as rows, from 0 or 1";
            Err(FieldFault::new(item, cause))
        }
    }
}

/// Adds the pieces of a jigsaw that stands beside the boxes.
fn add_sets(draft: &mut Draft, layout: &str) -> Result<(), FieldFault> {
    if layout.chars().count() != draft.shape().cell_count() {
        return Err(draft.expected("a label for each cell", layout));
    }
    let pieces = draft.cells_by_label(layout.chars().map(|label| label as i32).collect());
    pieces.iter().try_for_each(|(_, piece)| draft.add("different", &[], piece))
}

/// Adds the item that is the draft's source. The table of names describes all but these types.
fn add_item(draft: &mut Draft, name: &str, arguments: &[&str]) -> Result<(), FieldFault> {
    match (name, arguments) {
        ("", _) => {
            for given in arguments.iter().filter(|given| !given.is_empty()) {
                let parts = given.split_once('_');
                let (place, digits) =
                    parts.ok_or_else(|| draft.expected("a given such as R1C1_5", given))?;
                let (place, digits) =
                    (cell(draft, place)?, draft.digits(&numbers(draft, digits)?)?);
                draft.limit(place, digits);
            }
            Ok(())
        }
        ("StrictKropki", [""]) => {
            draft.switch_on("no-white-dots").and(draft.switch_on("no-black-dots"))
        }
        ("Whisper", [first, ..]) if first.starts_with(['R', 'r']) => {
            draft.add_line("whisper", &[5], &cells(draft, arguments)?)
        }
        // A cell that is listed twice is added twice, and need not differ from itself.
        ("Cage", [total, rest @ ..]) => {
            let (total, cells) = (draft.number(total)?, cells(draft, rest)?);
            let mut distinct = Short::from_slice(&cells);
            distinct.sort_unstable();
            distinct.dedup();
            if distinct.len() == cells.len() {
                return draft.add("cage", &[total], &cells);
            }
            draft.add("different", &[], &distinct)?;
            let terms = Vec::from_iter(cells.into_iter().map(|cell| (cell, 1)));
            if total == 0 { Ok(()) } else { draft.add_sum(total, &terms) }
        }
        ("Sum", [total, rest @ ..]) => {
            let cells = cells(draft, rest)?;
            let (total, weights) = match total.split_once("_=_") {
                Some((total, weights)) => (total, numbers(draft, weights)?),
                None => (*total, vec![1; cells.len()]),
            };
            if weights.len() != cells.len() {
                return Err(draft.fault("Sum: expected a coefficient for each cell"));
            }
            draft.add_sum(draft.number(total)?, &Vec::from_iter(cells.into_iter().zip(weights)))
        }
        ("Quad", [corner, digits @ ..]) => {
            let corner = cell(draft, corner)?;
            let square =
                [0, 1, 2, 3].map(|at| Cell::new(corner.row() + at / 2, corner.column() + at % 2));
            match &numbers(draft, &digits.join("_"))?[..] {
                [] => Ok(()),
                digits => draft.add("quadruple", digits, &square),
            }
        }
        ("SameValues", [sets, rest @ ..]) => {
            let cells = cells(draft, rest)?;
            if usize::try_from(draft.number(sets)?) != Ok(cells.len()) {
                return Err(draft.fault("xsolve reads SameValues only with one cell in each set"));
            }
            cells.windows(2).try_for_each(|pair| draft.add("clone", &[], pair))
        }
        _ => add_named(draft, draft.source),
    }
}

/// Adds an item by the table of names.
fn add_named(draft: &mut Draft, item: &str) -> Result<(), FieldFault> {
    let found = NAMES.iter().find_map(|naming| {
        let (name, form) = naming.iss?;
        let rest = item.strip_prefix(name)?;
        Some((naming.rule, form, rest.strip_prefix('~').or(rest.is_empty().then_some(""))?))
    });
    let name: String = item.chars().take_while(|&c| c != '~').take(40).collect();
    let Some((rule, form, arguments)) = found else {
        return Err(
            draft.fault(format!("xsolve has no rule for this ISS item of the type {name:?}"))
        );
    };
    let arguments = parts(arguments);
    match (form, &arguments[..]) {
        (IssForm::Nothing, [""]) => draft.switch_on(rule),
        (IssForm::Cells, _) if rule.ends_with("indexer") => {
            draft.add(rule, &[], &cells(draft, &arguments)?)
        }
        (IssForm::Cells, _) => draft.add_line(rule, &[], &cells(draft, &arguments)?),
        (IssForm::Edges, _) => add_edges(draft, rule, &cells(draft, &arguments)?),
        (IssForm::Numbered, [number, rest @ ..]) => {
            draft.add(rule, &[draft.number(number)?], &cells(draft, rest)?)
        }
        (IssForm::Pill, [length, rest @ ..]) => {
            let (length, mut cells) = (draft.number(length)?, cells(draft, rest)?);
            if let Some(pill) = cells.get_mut(..length.unsigned_abs() as usize) {
                pill.sort_unstable();
            }
            draft.add(rule, &[length], &cells)
        }
        (IssForm::Diagonal, [total, end]) => {
            let diagonal = dialect::iss_diagonal(draft.shape(), cell(draft, end)?);
            let diagonal = diagonal.ok_or_else(|| draft.expected("the end of a diagonal", end))?;
            draft.add(rule, &[draft.number(total)?], &diagonal)
        }
        (IssForm::Digits, [digits, rest @ ..]) => {
            draft.add(rule, &numbers(draft, digits)?, &cells(draft, rest)?)
        }
        (IssForm::Relation, [key, lines @ ..]) => add_relation(draft, rule, key, lines),
        (IssForm::Across, [total, line]) => add_clues(draft, rule, line, &[total]),
        (IssForm::Ends, [line, clues @ ..]) if clues.len() <= 2 => {
            add_clues(draft, rule, line, clues)
        }
        _ => Err(draft.fault(format!("{name} has the wrong number of arguments"))),
    }
}

fn add_edges(draft: &mut Draft, rule: &str, cells: &[Cell]) -> Result<(), FieldFault> {
    if cells.len() > draft.shape().cell_count() {
        return Err(draft.fault("this item lists more cells than the grid has"));
    }
    let mut edges = Vec::new();
    for (at, &first) in cells.iter().enumerate() {
        let later = cells[at..].iter().filter(|&&second| dialect::share_an_edge(first, second));
        edges.extend(later.map(|&second| [first, second]));
    }
    if edges.is_empty() {
        return Err(draft.fault("no two cells of this item share an edge"));
    }
    edges.iter().try_for_each(|edge| draft.add(rule, &[], edge))
}

/// Adds the pairs that the bits of `key` allow, on each of the lines that `arguments` list. An
/// empty argument or a name starts a line.
fn add_relation(
    draft: &mut Draft,
    rule: &str,
    key: &str,
    arguments: &[&str],
) -> Result<(), FieldFault> {
    let (size, lowest) = (draft.shape().digit_count(), draft.shape().lowest_value());
    let mut pairs = Vec::new();
    for (at, sign) in key.chars().enumerate() {
        let bits = packing::url_base_64().position(|own| own == sign);
        let bits = bits.ok_or_else(|| draft.expected("a key in base 64", key))?;
        let set = (0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| 6 * at + bit);
        let set = set.filter(|&pair| pair < size * size);
        pairs.extend(set.flat_map(|pair| [pair / size, pair % size].map(|at| lowest + at as i32)));
    }
    for line in arguments.split(|argument| argument.is_empty() || argument.starts_with('_')) {
        match &cells(draft, line)?[..] {
            [] | [_] => {}
            _ if pairs.is_empty() => draft.forbid(),
            line => draft.add(rule, &pairs, line)?,
        }
    }
    Ok(())
}

/// Adds the clues at the near and the far end of a line such as `R3`. Either may be empty.
fn add_clues(draft: &mut Draft, rule: &str, line: &str, clues: &[&str]) -> Result<(), FieldFault> {
    let found = match *line.as_bytes() {
        [b'R' | b'r', index] => coordinate(index).zip(Some([Side::Left, Side::Right])),
        [b'C' | b'c', index] => coordinate(index).zip(Some([Side::Top, Side::Bottom])),
        _ => None,
    };
    let (index, sides) =
        found.ok_or_else(|| draft.expected("a row or a column such as R3", line))?;
    for (clue, side) in clues.iter().zip(sides).filter(|(clue, _)| !clue.is_empty()) {
        draft.add_outside(rule, draft.number(clue)?, side, index)?;
    }
    Ok(())
}

/// The row or column, from 0, that one character in base 17 names.
fn coordinate(sign: u8) -> Option<usize> {
    (char::from(sign).to_digit(17)? as usize).checked_sub(1)
}

fn cell(draft: &Draft, text: &str) -> Result<Cell, FieldFault> {
    let found = match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        _ => None,
    };
    let found = found.and_then(|(row, column)| draft.shape().cell(row, column));
    found.ok_or_else(|| draft.expected("a cell of the grid, such as R1C1", text))
}

fn cells(draft: &Draft, texts: &[&str]) -> Result<Short<Cell>, FieldFault> {
    texts.iter().map(|text| cell(draft, text)).collect()
}

/// The numbers in a list such as `1_2_-3`.
fn numbers(draft: &Draft, list: &str) -> Result<Vec<i32>, FieldFault> {
    list.split_terminator('_').map(|text| draft.number(text)).collect()
}
