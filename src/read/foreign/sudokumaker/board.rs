//! The board of a SudokuMaker puzzle. Its regions are always a constraint, and on a custom grid so
//! are its rows and columns.

use std::collections::BTreeMap;

use super::Item;
use super::parts::{self, expected, number, optional_number};
use crate::grid::{BoardPlan, Cell, Shape};
use crate::read::Hints;
use crate::read::error::FieldFault;
use crate::read::foreign::Draft;
use crate::read::value::Value;

pub(super) const REGIONS: i32 = 1;
pub(super) const ROWS_AND_COLUMNS: i32 = 2003;

pub(super) struct Board {
    /// The cells of each region, in reading order.
    pub regions: Vec<Vec<Cell>>,
    /// Whether those are the boxes of the shape, or its `regions`, and not mere sets of cells.
    pub has_blocks: bool,
}

impl Board {
    /// The board, and a draft that has all its houses.
    pub fn read<'a>(
        puzzle: &Value,
        items: &[Item],
        hints: &Hints,
    ) -> Result<(Self, Draft<'a>), FieldFault> {
        let of_kind = |kind| items.iter().filter(move |it| it.kind == kind).map(|it| it.fields);
        let mut plan = bare_plan(puzzle)?;
        plan.has_lines |= of_kind(ROWS_AND_COLUMNS).any(|it| !parts::is_on(it, "areas"));
        let bare = shape_of(plan.clone())?;
        let mut regions = Vec::new();
        for fields in of_kind(REGIONS) {
            regions.extend(regions_in(fields, bare)?);
        }
        regions.sort_unstable();
        regions.dedup();

        let (side, is_one_layer) = (plan.digit_count, of_kind(REGIONS).count() == 1);
        let is_jigsaw = plan.has_lines
            && is_one_layer
            && [plan.rows, plan.columns, regions.len()] == [side; 3]
            && regions.iter().all(|region| region.len() == side);
        let boxed = with_boxes(&plan, &regions);
        if let Some(usual) = Shape::of_jigsaw(side).filter(|_| is_jigsaw) {
            plan.boxes = usual.plan().boxes;
        }
        let mut draft = Draft::on(boxed.map_or_else(|| shape_of(plan), Ok)?, "size", hints)?;
        draft.source = "regions";
        match (boxed, is_jigsaw) {
            (Some(_), _) => {}
            (None, true) => {
                let label = |cell| regions.iter().take_while(|it| !it.contains(&cell)).count();
                draft.add_regions(&String::from_iter(
                    bare.cells().map(|it| format!("{} ", label(it))),
                ))?;
            }
            (None, false) => regions.iter().try_for_each(|it| draft.add("different", &[], it))?,
        }
        for fields in of_kind(ROWS_AND_COLUMNS).filter(|it| parts::is_on(it, "areas")) {
            parts::list(fields, "areas")?.iter().try_for_each(|area| add_area(&mut draft, area))?;
        }
        Ok((Self { regions, has_blocks: boxed.is_some() || is_jigsaw }, draft))
    }
}

fn shape_of(plan: BoardPlan) -> Result<Shape, FieldFault> {
    Shape::of_plan(plan).map_err(|error| FieldFault::new("puzzle", error.to_string()))
}

/// The board before any constraint is read.
fn bare_plan(puzzle: &Value) -> Result<BoardPlan, FieldFault> {
    let count = |key| match optional_number(puzzle, key)?.unwrap_or(9) {
        count if (1..=Shape::MAX_SIZE as i32).contains(&count) => Ok(count as usize),
        _ => Err(expected("a number from 1 to 64", key, puzzle.get(&[key]))),
    };
    let kind = puzzle.get(&["type"]);
    let is_custom = match kind.map(Value::as_str) {
        None | Some(Some("sudoku")) => false,
        Some(Some("custom")) => true,
        _ => return Err(expected("\"sudoku\" or \"custom\"", "type", kind)),
    };
    let [rows, columns] = if is_custom { ["height", "width"] } else { ["size"; 2] }.map(count);
    let (rows, columns) = (rows?, columns?);
    let lowest_value = match optional_number(puzzle, "minDigit")?.unwrap_or(1) {
        lowest @ (0 | 1) => lowest,
        _ => return Err(expected("0 or 1", "minDigit", puzzle.get(&["minDigit"]))),
    };
    let digit_count = match is_custom || puzzle.get(&["maxDigit"]).is_some() {
        true => count("maxDigit")? + 1 - lowest_value as usize,
        false => rows,
    };
    let (boxes, has_lines) = (None, !is_custom);
    Ok(BoardPlan { boxes, has_lines, lowest_value, digit_count, ..BoardPlan::grid(rows, columns) })
}

fn regions_in(fields: &Value, shape: Shape) -> Result<Vec<Vec<Cell>>, FieldFault> {
    let labels = parts::numbers(fields, "regions")?;
    if labels.len() != shape.cell_count() {
        return Err(expected("a label for each cell", "regions", fields.get(&["regions"])));
    }
    let mut regions = BTreeMap::<i32, Vec<Cell>>::new();
    for (cell, label) in shape.cells().zip(labels).filter(|&(_, label)| label >= 0) {
        regions.entry(label).or_default().push(cell);
    }
    Ok(regions.into_values().collect())
}

/// The shape whose boxes are the sorted `regions`, if there is one.
fn with_boxes(plan: &BoardPlan, regions: &[Vec<Cell>]) -> Option<Shape> {
    let corner = regions.first()?.last()?;
    let boxes = Some((corner.row() + 1, corner.column() + 1)).filter(|it| it.0 > 1);
    let shape = Shape::of_plan(BoardPlan { boxes: Some(boxes?), ..plan.clone() }).ok()?;
    let mut cells = Vec::from_iter(shape.cells());
    cells.sort_unstable_by_key(|&cell| (shape.box_of(cell), cell));
    cells
        .chunks(regions[0].len())
        .eq(regions)
        .then_some(shape)
        .filter(|_| regions[0].len() == shape.box_rows() * shape.box_columns())
}

/// Makes the digits differ in each row and column of a rectangle.
fn add_area(draft: &mut Draft, area: &Value) -> Result<(), FieldFault> {
    let span = |start, length, limit: usize| {
        let (start, length) = (number(area, start)?, number(area, length)?);
        let span = usize::try_from(start).ok().zip(usize::try_from(length).ok());
        let span = span.map(|(start, length)| start..start + length).filter(|it| it.end <= limit);
        span.ok_or_else(|| expected("a rectangle on the grid", "areas", Some(area)))
    };
    let rows = span("y", "height", draft.shape().rows())?;
    let columns = span("x", "width", draft.shape().columns())?;
    let across = rows.clone().map(|row| columns.clone().map(|it| Cell::new(row, it)).collect());
    let down = columns.clone().map(|column| rows.clone().map(|it| Cell::new(it, column)).collect());
    across.chain(down).try_for_each(|line: Vec<_>| draft.add("different", &[], &line))
}
