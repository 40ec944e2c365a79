//! The strings of Interactive Sudoku Solver: a run of items such as `.Cage~10~R1C1~R1C2`.

use std::borrow::Cow;
use std::collections::HashSet;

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
    let items = without_replaced(items);
    let shapes = items.iter().copied().filter(|item| is_shape(item));
    let shape = shapes.clone().next();
    let (size, is_from_zero) = shape.map_or(Ok((9, false)), size_and_start)?;
    for other in shapes.skip(1) {
        if size_and_start(other)? != (size, is_from_zero) {
            return Err(FieldFault::new(other, "this string states two shapes"));
        }
    }
    let mut draft = Draft::new(size, shape.unwrap_or(""), &context.hints)?;
    if is_from_zero {
        draft.count_from_zero()?;
    }
    let has_boxes = draft.shape().has_boxes() && !items.contains(&"NoBoxes");
    let layouts = items.iter().filter(|item| item.starts_with("Jigsaw~"));
    let layouts = Vec::from_iter(layouts.filter_map(|item| item.rsplit('~').next()));
    // A lone jigsaw that covers a grid with no boxes takes their place.
    let is_regions =
        !has_boxes && matches!(layouts[..], [only] if pieces(&draft, only)?.len() == size);
    if !has_boxes && !is_regions && items.contains(&"NoBoxes") {
        draft.drop_boxes()?;
    }
    for &item in &items {
        draft.source = item;
        let parts = parts(item);
        let (name, arguments) = (parts[0], if parts.len() > 1 { &parts[1..] } else { &[""] });
        match (name, arguments) {
            ("Shape" | "SearchPriority", _) | ("NoBoxes", [""]) => {}
            ("Jigsaw", [layout] | [_, layout]) if is_regions => draft.add_regions(layout)?,
            ("Jigsaw", [layout] | [_, layout]) => {
                let pieces = pieces(&draft, layout)?;
                pieces.iter().try_for_each(|piece| draft.add("different", &[], piece))?;
            }
            // With no regions there are no borders to cut the line.
            ("RegionSumLine", _) if !has_boxes && layouts.is_empty() => {}
            ("RegionSumLine", _) if !has_boxes && !is_regions => {
                return Err(
                    draft.fault("xsolve reads RegionSumLine only if each cell has one region")
                );
            }
            _ => add_item(&mut draft, name, arguments)?,
        }
    }
    draft.finish(context)
}

pub(in crate::read) fn is_shape(item: &str) -> bool {
    item == "Shape" || item.starts_with("Shape~")
}

/// `items` without those whose place a later one takes: ISS has one quad at a corner, and one
/// total on a diagonal.
fn without_replaced(mut items: Vec<&str>) -> Vec<&str> {
    let mut seen = HashSet::new();
    items.reverse();
    items.retain(|item| match item.split_once('~') {
        Some((name @ "Quad", rest)) => seen.insert((name, rest.split('~').next())),
        Some((name @ "LittleKiller", rest)) => seen.insert((name, rest.split('~').nth(1))),
        _ => true,
    });
    items.reverse();
    items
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
    if item.trim_end_matches('~') == "Shape" {
        return Ok((9, false));
    }
    let mut arguments =
        item.trim_end_matches("~Sudoku").split('~').skip(1).filter(|argument| !argument.is_empty());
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

/// The pieces of a jigsaw. One label may have another number of cells, which are in no piece.
fn pieces(draft: &Draft, layout: &str) -> Result<Vec<Vec<Cell>>, FieldFault> {
    let (size, cell_count) = (draft.shape().rows(), draft.shape().cell_count());
    if layout.chars().count() != cell_count {
        let cause = format!("Jigsaw: expected a label for each of the {cell_count} cells");
        return Err(FieldFault::new(layout, cause));
    }
    let groups = draft.cells_by_label(layout.chars().map(|label| label as i32).collect());
    let (pieces, others): (Vec<_>, Vec<_>) =
        groups.into_iter().map(|(_, cells)| cells).partition(|cells| cells.len() == size);
    if others.len() > 1 {
        return Err(FieldFault::new(layout, format!("Jigsaw: each region needs {size} cells")));
    }
    Ok(pieces)
}

/// Adds the item that is the draft's source. The table of names describes all but these types.
fn add_item(draft: &mut Draft, name: &str, arguments: &[&str]) -> Result<(), FieldFault> {
    match (name, arguments) {
        ("" | "Given", _) => {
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
        // The former names of Pair and PairX, whose keys have two characters the other way round.
        ("Binary" | "BinaryX", [key, lines @ ..]) => {
            let swapped = |sign| match sign {
                '-' => '_',
                '_' => '-',
                _ => sign,
            };
            let rule = if name == "Binary" { "pairs" } else { "all-pairs" };
            add_relation(draft, rule, &String::from_iter(key.chars().map(swapped)), lines)
        }
        // With nothing on the line, the circles add up to 0.
        ("Arrow", [_]) | ("DoubleArrow", [_] | [_, _]) => {
            let terms = Vec::from_iter(cells(draft, arguments)?.into_iter().map(|cell| (cell, 1)));
            draft.add_sum(0, &terms)
        }
        // The ends always differ.
        ("Lockout", [gap, rest @ ..]) => {
            draft.add("lockout", &[draft.number(gap)?.max(1)], &cells(draft, rest)?)
        }
        // A cell that is listed twice is added twice, and need not differ from itself.
        ("Cage", [total, rest @ ..]) => {
            let total = if total.is_empty() { 0 } else { draft.number(total)? };
            let cells = cells(draft, rest)?;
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
    if dialect::ISS_NEEDS_DISTINCT_CELLS.contains(&rule) {
        let mut seen = HashSet::new();
        let mut names = arguments.iter().filter(|name| name.starts_with(['R', 'r']));
        if let Some(twice) = names.find(|name| !seen.insert(name.to_uppercase())) {
            return Err(draft.fault(format!("{name}: {twice} is named twice; name each cell once")));
        }
    }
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
    // A cell counts where it is first named.
    let mut seen = HashSet::new();
    let cells = Vec::from_iter(cells.iter().copied().filter(|&cell| seen.insert(cell)));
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
    let allowed = HashSet::<&[i32]>::from_iter(pairs.chunks(2));
    if rule == "all-pairs" && !allowed.iter().all(|it| allowed.contains(&[it[1], it[0]][..])) {
        return Err(draft.fault("a relation on all pairs must allow each pair both ways round"));
    }
    for line in arguments.split(|argument| argument.is_empty() || argument.starts_with('_')) {
        match &cells(draft, line)?[..] {
            [] | [_] => {}
            line if rule == "all-pairs" && HashSet::<&Cell>::from_iter(line).len() < line.len() => {
                return Err(draft.fault("a cell is named twice on one line; name each cell once"));
            }
            _ if pairs.is_empty() => draft.forbid(),
            line => draft.add(rule, &pairs, line)?,
        }
    }
    Ok(())
}

/// Adds the clues at the near and the far end of a line such as `R3`. Either may be empty.
fn add_clues(draft: &mut Draft, rule: &str, line: &str, clues: &[&str]) -> Result<(), FieldFault> {
    // Unlike a cell, a line is named in decimal. xsolve 0.1.0 wrote it in base 17.
    let index = |name: &str| match *name.as_bytes() {
        [sign] => coordinate(sign),
        _ => name.parse::<u8>().ok()?.checked_sub(1).map(usize::from),
    };
    let found = match line.split_at_checked(1) {
        Some(("R" | "r", name)) => index(name).zip(Some([Side::Left, Side::Right])),
        Some(("C" | "c", name)) => index(name).zip(Some([Side::Top, Side::Bottom])),
        _ => None,
    };
    let (index, sides) =
        found.ok_or_else(|| draft.expected("a row or a column such as R3", line))?;
    for (clue, side) in clues.iter().zip(sides).filter(|(clue, _)| !clue.is_empty()) {
        draft.drop_outside(rule, side, index);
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
