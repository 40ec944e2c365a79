//! The strings of Interactive Sudoku Solver: a run of items such as `.Cage~10~R1C1~R1C2`.

mod arguments;
mod board;
mod items;
mod nesting;
mod tables;

use std::borrow::Cow;
use std::collections::HashSet;

use super::Draft;
use crate::puzzle::dialect::{IssForm, NAMES};
use crate::puzzle::record::Record;
use crate::read::Context;
use crate::read::error::FieldFault;
use board::Board;

/// The types with no arguments that are not in the table of names.
const OTHER_SWITCHES: [&str; 8] = [
    "NoBoxes",
    "StrictKropki",
    "RegionSameValues",
    "ChaosConstruction",
    "Doppelganger",
    "Or",
    "And",
    "End",
];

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
    let tree = without_replaced(nesting::tree(&items)?);
    let outermost = Vec::from_iter(tree.iter().map(|node| node.item));
    let (board, mut draft) = Board::read(&outermost, &context.hints)?;
    for node in &tree {
        draft.source = node.item;
        if !board.add_layout(&mut draft, node.item)? {
            node.add(&mut draft, &board)?;
        }
    }
    draft.finish(context)
}

pub(in crate::read) fn is_shape(item: &str) -> bool {
    item == "Shape" || item.starts_with("Shape~")
}

/// `items` without those whose place a later one takes: ISS has one quad at a corner, and one
/// total on a diagonal or across a line.
fn without_replaced(mut items: Vec<nesting::Node>) -> Vec<nesting::Node> {
    let mut seen = HashSet::new();
    items.reverse();
    items.retain(|node| match node.item.split_once('~') {
        Some((name @ "Quad", rest)) => seen.insert((name, rest.split('~').next())),
        Some((name @ ("LittleKiller" | "Sandwich"), rest)) => {
            seen.insert((name, rest.split('~').nth(1)))
        }
        _ => true,
    });
    items.reverse();
    items
}
