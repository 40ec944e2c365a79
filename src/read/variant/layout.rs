//! The regions of a jigsaw as other programs write them: a label for each cell, or the cells of
//! each region.

use std::collections::HashSet;

use crate::base::sort::ColdSort;
use crate::grid::{Cell, Shape};
use crate::puzzle::Rule;
use crate::read::value::Value;

/// The `regions` rule that `value` lays out.
pub(super) fn read(value: &Value) -> Result<Rule, String> {
    let labels = from_members(value).unwrap_or_else(|| value.to_string());
    Rule::regions(&labels.replace(['[', ']', '"', '|', '/'], " ").replace("\\n", " "))
}

/// Whether `value` is a number or a few words, which nobody meant as a layout.
pub(super) fn is_too_short(value: &Value) -> bool {
    let is_words =
        |text: &str| text.len() < 16 || text.contains(['a', 'e', 'i', 'o', 'u']) && text.len() < 36;
    value.as_u64().is_some() || value.as_str().is_some_and(is_words)
}

/// The label of each cell, if `value` lists every cell once, region by region. Cells may be counted
/// from 0 or from 1.
fn from_members(value: &Value) -> Option<String> {
    let regions: Vec<_> = match value {
        Value::Object(object) => object.values().collect(),
        _ => value.as_array()?.iter().collect(),
    };
    let size = regions.len();
    let mut members = Vec::new();
    for (label, region) in regions.into_iter().enumerate() {
        for cell in region.get(&["cells"]).unwrap_or(region).as_array()? {
            members.push((position(cell, size)?, label));
        }
    }
    members.cold_sort();
    let is_each_once = members.windows(2).all(|pair| pair[0].0.checked_add(1) == Some(pair[1].0));
    is_each_once.then(|| members.iter().map(|(_, label)| format!("{label} ")).collect())
}

/// A number that grows by one from each cell to the next, for `12`, `[1, 3]`, `"r2c4"` or
/// `{"row": 1, "col": 3}`.
fn position(cell: &Value, size: usize) -> Option<u64> {
    let (row, column) = match cell {
        Value::String(name) => {
            Cell::parse(name).map(|cell| (cell.row() as u64, cell.column() as u64))?
        }
        Value::Array(pair) if pair.len() == 2 => (pair[0].as_u64()?, pair[1].as_u64()?),
        Value::Object(_) => (
            cell.get(&["row", "r", "y"])?.as_u64()?,
            cell.get(&["column", "col", "c", "x"])?.as_u64()?,
        ),
        _ => return cell.as_u64(),
    };
    row.checked_mul(size as u64)?.checked_add(column)
}

/// Whether some region has two cells side by side. The digits of a solution never do.
pub(super) fn has_neighbours(regions: &Rule) -> bool {
    let labels = regions.numbers();
    labels.chunks(labels.len().isqrt()).any(|row| row.windows(2).any(|pair| pair[0] == pair[1]))
}

/// Whether `regions` are just the boxes of `shape`.
pub(super) fn is_boxes(regions: &Rule, shape: Shape) -> bool {
    let pairs: HashSet<_> =
        shape.cells().map(|cell| shape.box_of(cell)).zip(regions.numbers()).collect();
    shape.has_boxes() && regions.grid_size() == Some(shape.rows()) && pairs.len() == shape.rows()
}

/// Whether `text` is a size alone, by which other programs mean a box, or a list of labels.
pub(super) fn is_size_or_labels(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && (!text.trim().contains(' ') || text.split(' ').any(|word| word.matches(',').count() > 1))
}
