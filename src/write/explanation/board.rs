//! What a reader must know of a board that is not a plain sudoku.

use crate::grid::{LinkedGrid, Shape};
use crate::write::words::and_list;

/// A paragraph for each thing that sets the board apart.
pub(super) fn in_words(shape: Shape) -> Vec<String> {
    let (plan, mut paragraphs) = (shape.plan(), Vec::new());
    if !shape.has_one_grid() {
        let numbered = "Rows, columns and boxes are numbered across the whole board.";
        paragraphs.push(format!("{} {numbered}", grids(shape)));
    }
    paragraphs.extend(plan.linked_houses.map(|linked| tenth_grid(linked).to_owned()));
    if shape.lowest_value() == 0 || plan.digit_count != plan.rows.max(plan.columns) {
        let (lowest, highest) = (shape.lowest_value(), shape.highest_value());
        paragraphs.push(format!("The digits are {lowest} to {highest}."));
    }
    let box_cells = plan.boxes.map(|(rows, columns)| rows * columns);
    let sizes =
        [("a row", Some(plan.columns)), ("a column", Some(plan.rows)), ("a box", box_cells)];
    let short = sizes.iter().filter(|it| it.1.is_some_and(|size| size < plan.digit_count));
    let short = Vec::from_iter(short.map(|it| it.0));
    if !plan.has_lines {
        paragraphs
            .push("A digit may repeat in a row or a column, and there are no boxes.".to_owned());
    } else if !short.is_empty() {
        let short = and_list(short);
        paragraphs.push(format!("Digits do not repeat, but not all of them appear, in {short}."));
    }
    if let Some(first) = shape.cells().find(|&cell| shape.is_extra(cell)) {
        let row = first.row() + 1;
        paragraphs
            .push(format!("From row {row} down the cells are extra: only the rules limit them."));
    }
    paragraphs
}

fn grids(shape: Shape) -> String {
    if shape.layout_name() == Some("samurai") {
        return "Grids 1 and 2 are at the top, grid 3 is in the middle, and grids 4 and 5 are at the \
                bottom."
            .to_owned();
    }
    let corners = shape.grid_corners();
    format!("The top left cells of grids 1 to {} are {}.", corners.len(), and_list(corners))
}

fn tenth_grid(linked: LinkedGrid) -> &'static str {
    match linked {
        LinkedGrid::BoxCentres => {
            "The centre cells of the boxes make a tenth grid. Its rows are extra houses 1 to 9, its \
             columns are 10 to 18, and its boxes are 19 to 27."
        }
        LinkedGrid::CentreBoxes => {
            "The centre boxes of the grids make a tenth grid. Its rows are extra houses 1 to 9, and \
             its columns are 10 to 18."
        }
    }
}
