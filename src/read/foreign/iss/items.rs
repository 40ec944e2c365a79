//! The items that state one rule each.

use std::collections::HashSet;

use super::arguments::{Short, cell, cells, coordinate, numbers, parts};
use super::tables::{add_automaton, add_regex, add_relation};
use super::{Board, Draft};
use crate::grid::Cell;
use crate::puzzle::Rule;
use crate::puzzle::dialect::{self, IssForm, NAMES};
use crate::puzzle::rules::Side;
use crate::read::error::FieldFault;

/// Adds the item that is the draft's source. The table of names describes all but these types.
pub(super) fn add_item(draft: &mut Draft, board: &Board) -> Result<(), FieldFault> {
    let parts = parts(draft.source);
    let (name, arguments) = (parts[0], if parts.len() > 1 { &parts[1..] } else { &[""] });
    match (name, arguments) {
        ("SearchPriority", _) => Ok(()),
        ("ChaosConstruction" | "ChaosArrow" | "ChaosCount", _) => {
            Err(draft.fault(format!("{name}: xsolve has no rule for chaos construction")))
        }
        ("Doppelganger", _) => {
            Err(draft.fault("Doppelganger: xsolve has no rule for doppelgängers"))
        }
        ("Regex", [pattern, lines @ ..]) => add_regex(draft, pattern, lines),
        ("NFA", [key, lines @ ..]) => add_automaton(draft, key, lines),
        ("ConnectedValues", [group, digits]) => add_connected(draft, group, digits, ""),
        ("ConnectedValues", [group, digits, size]) => add_connected(draft, group, digits, size),
        ("RegionSumLine", _) if !board.has_own_regions() => {
            add_region_sums(draft, &board.all_pieces(draft)?, &cells(draft, arguments)?)
        }
        ("EqualSum", _) => {
            let stretches = arguments
                .split(|&argument| argument == "-")
                .map(|it| Ok(cells(draft, it)?.into_vec()));
            add_equal_sums(draft, &stretches.collect::<Result<Vec<_>, FieldFault>>()?)
        }
        ("SumLine" | "RellikCage", ["0", ..]) => {
            Err(draft.fault(format!("{name}: expected a total above 0")))
        }
        ("SumLine", [total, line @ .., "LOOP"]) => {
            draft.add("sum-loop", &[draft.number(total)?], &cells(draft, line)?)
        }
        ("LookAndSay", [clue, rest @ ..]) => {
            let numbers: Option<Vec<_>> =
                clue.chars().map(|sign| Some(sign.to_digit(10)? as i32)).collect();
            let numbers =
                numbers.ok_or_else(|| draft.expected("counts and digits such as 1223", clue))?;
            draft.add("look-and-say", &numbers, &cells(draft, rest)?)
        }
        ("FullRank", [line, clues @ ..]) if clues.len() <= 2 => {
            let rule = if board.ties == "any" { "tied-rank" } else { "full-rank" };
            add_clues(draft, rule, line, clues)
        }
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
        ("SameValues", [sets, rest @ ..])
            if usize::try_from(draft.number(sets)?) == Ok(rest.len()) =>
        {
            cells(draft, rest)?.windows(2).try_for_each(|pair| draft.add("clone", &[], pair))
        }
        _ => add_named(draft, draft.source),
    }
}

/// Adds a patch in the group of extra cells with this name, or in the grid if the name is empty.
fn add_connected(
    draft: &mut Draft,
    group: &str,
    digits: &str,
    size: &str,
) -> Result<(), FieldFault> {
    let cells = match draft.groups.get(group) {
        None if group.is_empty() => &[][..],
        None => return Err(draft.expected("a group that a Var item adds", group)),
        Some(cells) if dialect::iss_area(draft.shape(), cells[0]) == *cells => cells,
        Some(_) => {
            return Err(draft.fault("xsolve reads ConnectedValues only on a rectangle of cells"));
        }
    };
    let size = (!size.is_empty()).then(|| size.parse().map_err(|_| draft.expected("a size", size)));
    draft.push(Rule::connected(&numbers(draft, digits)?, size.transpose()?, cells))
}

/// Adds a line that the borders of `pieces` cut. With no pieces it says nothing.
fn add_region_sums(
    draft: &mut Draft,
    pieces: &[Vec<Cell>],
    line: &[Cell],
) -> Result<(), FieldFault> {
    let owners = |cell: Cell| pieces.iter().filter(move |piece| piece.contains(&cell));
    if !pieces.is_empty() && line.iter().any(|&cell| owners(cell).count() != 1) {
        return Err(draft.fault("xsolve reads RegionSumLine only if each cell has one region"));
    }
    let stretches = line.chunk_by(|&one, &next| owners(one).eq(owners(next)));
    add_equal_sums(draft, &Vec::from_iter(stretches.map(<[Cell]>::to_vec)))
}

fn add_equal_sums(draft: &mut Draft, stretches: &[Vec<Cell>]) -> Result<(), FieldFault> {
    if stretches.len() < 2 {
        return Ok(());
    }
    draft.push(Rule::with_segments("equal-sums", stretches))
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
        let mut names = arguments.iter().filter(|name| name.starts_with(['R', 'r', 'V']));
        if let Some(twice) = names.find(|name| !seen.insert(name.to_uppercase())) {
            return Err(draft.fault(format!("{name}: {twice} is named twice; name each cell once")));
        }
    }
    match (form, &arguments[..]) {
        (IssForm::Nothing, [""]) => draft.switch_on(rule),
        (IssForm::Set, _) => draft.add(rule, &[], &cells(draft, &arguments)?),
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
        let in_column = neighbours_in_short_group(draft, first);
        let later = cells[at..].iter().filter(|&&second| {
            dialect::share_an_edge(first, second) || in_column.contains(&second)
        });
        edges.extend(later.map(|&second| [first, second]));
    }
    if edges.is_empty() {
        return Err(draft.fault("no two cells of this item share an edge"));
    }
    edges.iter().try_for_each(|edge| match dialect::share_an_edge(edge[0], edge[1]) {
        true => draft.add(rule, &[], edge),
        false => add_as_pairs(draft, rule, edge),
    })
}

/// Adds what a mark on an edge says, for two cells that do not touch on our board.
fn add_as_pairs(draft: &mut Draft, rule: &str, cells: &[Cell]) -> Result<(), FieldFault> {
    let values = || draft.shape().lowest_value()..=draft.shape().highest_value();
    let allows = |&[a, b]: &[i32; 2]| match rule {
        "white-dot" => a.abs_diff(b) == 1,
        "black-dot" => a == 2 * b || b == 2 * a,
        "x" => a + b == 10,
        "v" => a + b == 5,
        _ => a > b,
    };
    let pairs = values().flat_map(|a| values().map(move |b| [a, b])).filter(allows);
    let pairs = Vec::from_iter(pairs.flatten());
    if pairs.is_empty() {
        draft.forbid();
        return Ok(());
    }
    draft.add("pairs", &pairs, cells)
}

/// The cells above and below `cell` in a group that ends in a short row. On our board that row is a
/// block of its own, but in ISS it touches the row above.
fn neighbours_in_short_group(draft: &Draft, cell: Cell) -> Vec<Cell> {
    let (shape, width) = (draft.shape(), draft.shape().grid_columns());
    let found = draft.groups.values().find_map(|group| {
        let at = group.iter().position(|&own| own == cell)?;
        (dialect::iss_area(shape, cell).len() < group.len()).then_some((group, at))
    });
    let Some((group, at)) = found else { return Vec::new() };
    let places = at.checked_sub(width).into_iter().chain([at + width]);
    places.filter_map(|place| group.get(place).copied()).collect()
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
    let (shape, is_row) = (draft.shape(), sides[0] == Side::Left);
    // A line that may lack the lowest or the highest digit has its own smallest and largest.
    let length = if is_row { shape.grid_columns() } else { shape.grid_rows() };
    if let ("sandwich", [total], true) = (rule, clues, length < shape.digit_count()) {
        let is_on_line = |cell: &Cell| index == if is_row { cell.row() } else { cell.column() };
        let cells = Vec::from_iter(shape.grid_cells().filter(is_on_line));
        return draft.add("lunchbox", &[draft.number(total)?], &cells);
    }
    for (clue, side) in clues.iter().zip(sides).filter(|(clue, _)| !clue.is_empty()) {
        draft.drop_outside(rule, side, index);
        draft.add_outside(rule, draft.number(clue)?, side, index)?;
    }
    Ok(())
}
