//! `Or`, `And` and `Replicate`, which hold the items up to their `End`.

use super::arguments::{cell, parts};
use super::items::add_item;
use super::{Board, Draft};
use crate::base::limits;
use crate::grid::Cell;
use crate::puzzle::Rule;
use crate::puzzle::dialect::{self, packing};
use crate::read::error::FieldFault;

/// An item, with those that it holds.
pub(super) struct Node<'a> {
    pub item: &'a str,
    inner: Vec<Node<'a>>,
}

fn type_of(item: &str) -> &str {
    item.split('~').next().unwrap_or(item)
}

fn is_group(item: &str) -> bool {
    matches!(item, "Or" | "And" | "Replicate") || item.starts_with("Replicate~")
}

/// The outermost of `items`.
pub(super) fn tree<'a>(items: &[&'a str]) -> Result<Vec<Node<'a>>, FieldFault> {
    let mut nodes = Vec::with_capacity(items.len());
    // Each group that has not ended, with the nodes that stand before it.
    let mut open = Vec::new();
    for &item in items {
        if is_group(item) {
            if open.len() == limits::RULE_NESTING {
                return Err(FieldFault::new(item, "the items are nested too deeply"));
            }
            open.push((item, std::mem::take(&mut nodes)));
        } else if item == "End" {
            let cause = "this End has no Or, And or Replicate before it";
            let (item, before) = open.pop().ok_or_else(|| FieldFault::new(item, cause))?;
            let inner = std::mem::replace(&mut nodes, before);
            nodes.push(Node { item, inner });
        } else {
            nodes.push(Node { item, inner: Vec::new() });
        }
    }
    match open.pop() {
        Some((item, _)) => Err(FieldFault::new(item, format!("this {} has no End", type_of(item)))),
        None => Ok(nodes),
    }
}

impl<'a> Node<'a> {
    pub fn add(&self, draft: &mut Draft<'a>, board: &Board) -> Result<(), FieldFault> {
        draft.source = self.item;
        if !is_group(self.item) {
            return add_item(draft, board);
        }
        let mut members = Vec::new();
        for node in &self.inner {
            let rules = draft.nested(|draft| node.add(draft, board))?;
            if self.item == "Or" {
                node.check_branch(board)?;
                members.push(draft.all_of(rules)?);
            } else {
                members.extend(rules);
            }
        }
        draft.source = self.item;
        match self.item {
            "Or" => draft.push(Rule::any_of(members)),
            "And" => draft.push(Rule::all_of(members)),
            _ => add_copies(draft, draft.all_of(members)?),
        }
    }

    /// A `Strict` rule spares the edges with marks, so it has no meaning if a mark is in doubt.
    fn check_branch(&self, board: &Board) -> Result<(), FieldFault> {
        let strict = match type_of(self.item) {
            "WhiteDot" | "BlackDot" if board.has_strict_dots => "StrictKropki",
            "X" | "V" if board.has_strict_xv => "StrictXV",
            _ => return self.inner.iter().try_for_each(|node| node.check_branch(board)),
        };
        Err(FieldFault::new(self.item, format!("beside {strict}, this item cannot be in an Or")))
    }
}

/// Adds the copies of `template` that the `Replicate` item at the draft's source asks for.
fn add_copies(draft: &mut Draft, template: Rule) -> Result<(), FieldFault> {
    let (key, origin) = match parts(draft.source)[1..] {
        [] => ("", "R1C1"),
        [key] | [key, ""] => (key, "R1C1"),
        [key, origin] => (key, origin),
        _ => return Err(draft.fault("Replicate has the wrong number of arguments")),
    };
    let origin = cell(draft, origin)?;
    let steps = packing::set_of_key(key).ok_or_else(|| draft.expected("a key in base 64", key))?;
    if steps.is_empty() {
        return Ok(());
    }
    let Some(&first) = template.cells().first() else { return draft.push(Ok(template)) };
    let area = dialect::iss_area(draft.shape(), origin);
    let start = area.binary_search(&origin).expect("a cell is in its area");
    let shifted = |cell: Cell, step: usize| {
        let target = *area.get(start + step)?;
        let row = (cell.row() + target.row()).checked_sub(origin.row())?;
        let column = (cell.column() + target.column()).checked_sub(origin.column())?;
        draft.shape().cell(row, column).filter(|cell| area.binary_search(cell).is_ok())
    };
    let target = |&step: &usize| {
        let fits = template.cells().iter().all(|&cell| shifted(cell, step).is_some());
        shifted(first, step).filter(|_| fits)
    };
    let cause = "Replicate: a copy leaves the grid, or the rectangle of extra cells, of its origin";
    let targets: Option<Vec<_>> = steps.iter().map(target).collect();
    let targets = targets.ok_or_else(|| draft.fault(cause))?;
    draft.push(Rule::repeat(&targets, template))
}
