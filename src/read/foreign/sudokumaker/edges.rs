//! SudokuMaker's marks between two cells, and what it forbids where there is none.

use std::collections::BTreeSet;

use super::parts::{self, list, number};
use super::{Document, Item};
use crate::grid::{Cell, Shape};
use crate::puzzle::dialect;
use crate::read::error::FieldFault;
use crate::read::foreign::Draft;
use crate::read::value::Value;

pub(super) const NON_CONSECUTIVE: i32 = 15;
pub(super) const WHITE: i32 = 200;
pub(super) const BLACK: i32 = 201;
pub(super) const XV: i32 = 202;

type Edges = BTreeSet<[Cell; 2]>;

/// Each row has a number for the edge on the left of each cell, and then for the edge below each.
fn edge(number: i32, shape: Shape) -> Option<[Cell; 2]> {
    let (half_row, column) = parts::point(number, shape.columns());
    let row = half_row.div_euclid(2);
    let [one, other] = match half_row % 2 {
        0 => [(row, column - 1), (row, column)],
        _ => [(row, column), (row + 1, column)],
    };
    Some([dialect::cell_at(shape, one)?, dialect::cell_at(shape, other)?])
}

fn edge_of(clue: &Value, shape: Shape) -> Result<[Cell; 2], FieldFault> {
    let number = number(clue, "edge")?;
    edge(number, shape).ok_or_else(|| parts::off_grid("edge", number))
}

pub(super) fn add(draft: &mut Draft, item: &Item, document: &Document) -> Result<(), FieldFault> {
    if item.kind == NON_CONSECUTIVE {
        return add_negative(draft, item.kind, &[1], document);
    }
    for clue in list(item.fields, "clues")? {
        parts::leave_unknown(draft, clue, "edge value");
        let cells = edge_of(clue, draft.shape())?;
        match (item.kind, number(clue, "value")?) {
            (WHITE, 1) => draft.add("white-dot", &[], &cells),
            (WHITE, gap) => draft.add("white-dot", &[gap], &cells),
            (BLACK, 2) => draft.add("black-dot", &[], &cells),
            (BLACK, ratio) => draft.add("black-dot", &[ratio], &cells),
            (_, 5) => draft.add("v", &[], &cells),
            (_, 10) => draft.add("x", &[], &cells),
            (_, total) => draft.add("sum", &[total], &cells),
        }?;
    }
    if !parts::is_on(item.fields, "negative") {
        return Ok(());
    }
    let forbidden = BTreeSet::from_iter(parts::numbers(item.fields, "negative")?);
    add_negative(draft, item.kind, &Vec::from_iter(forbidden), document)
}

/// The edges with a clue that `counts`, given its constraint.
fn marked(
    document: &Document,
    shape: Shape,
    counts: impl Fn(&Item, Option<u64>) -> bool,
) -> Result<Edges, FieldFault> {
    let mut edges = Edges::new();
    for item in document.items.iter().filter(|item| (WHITE..=XV).contains(&item.kind)) {
        for clue in list(item.fields, "clues")? {
            if counts(item, clue.get(&["value"]).and_then(Value::as_u64)) {
                edges.insert(edge_of(clue, shape)?);
            }
        }
    }
    Ok(edges)
}

/// Forbids some differences, ratios or sums on each edge that no mark exempts. One of our negative
/// rules says that if it exempts the same edges.
fn add_negative(
    draft: &mut Draft,
    kind: i32,
    forbidden: &[i32],
    document: &Document,
) -> Result<(), FieldFault> {
    let shape = draft.shape();
    let exempt = marked(document, shape, |item, _| match (kind, item.kind) {
        (WHITE | NON_CONSECUTIVE, BLACK) => {
            parts::is_on(item.fields, "overrideNegativeDifferences")
        }
        (BLACK, WHITE) => parts::is_on(item.fields, "overrideNegativeRatios"),
        (_, own) => own == kind,
    })?;
    let ours = marked(document, shape, |item, value| match kind {
        XV => item.kind == XV && matches!(value, Some(5 | 10)),
        _ => item.kind != XV,
    })?;
    match (kind, forbidden) {
        (NON_CONSECUTIVE, _) if exempt.is_empty() => return draft.switch_on("non-consecutive"),
        _ if exempt != ours => {}
        (WHITE | NON_CONSECUTIVE, [1]) => return draft.switch_on("no-white-dots"),
        (BLACK, [2]) => return draft.switch_on("no-black-dots"),
        (XV, [5, 10]) => return draft.switch_on("no-xv"),
        _ => {}
    }
    let is_forbidden = |&[a, b]: &[i32; 2]| {
        forbidden.iter().any(|&number| match kind {
            XV => a + b == number,
            BLACK => a.min(b).checked_mul(number) == Some(a.max(b)),
            _ => (a - b).abs() == number,
        })
    };
    let values = shape.lowest_value()..=shape.highest_value();
    let pairs = values.clone().flat_map(|a| values.clone().map(move |b| [a, b]));
    let allowed = Vec::from_iter(pairs.filter(|pair| !is_forbidden(pair)).flatten());
    if allowed.is_empty() {
        return Err(draft.fault("this `negative` list leaves no two digits that may be neighbours"));
    }
    let edges = (0..2 * shape.cell_count() as i32).filter_map(|number| edge(number, shape));
    edges.filter(|it| !exempt.contains(it)).try_for_each(|it| draft.add("pairs", &allowed, &it))
}
