//! The pieces and the outlines of a set of cells.

use super::plane::{Path, Point};
use crate::grid::Cell;
use crate::write::words::in_order;

/// A row and a column, which may lie outside the grid, or the top left corner of that place.
pub(super) type RowColumn = (i32, i32);

/// Left, up, right and down: each is a quarter turn clockwise from the one before.
pub(super) const WAYS: [RowColumn; 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];

pub(super) fn place_of(cell: Cell) -> RowColumn {
    (cell.row() as i32, cell.column() as i32)
}

pub(super) fn moved((row, column): RowColumn, (down, right): RowColumn) -> RowColumn {
    (row + down, column + right)
}

pub(super) fn way_between(from: Cell, to: Cell) -> RowColumn {
    let (row, column) = place_of(from);
    moved(place_of(to), (-row, -column))
}

pub(super) fn point((row, column): RowColumn) -> Point {
    Point::new(column as f32, row as f32)
}

/// The first cell, row by row, of each part of `cells` that hangs together.
pub(super) fn first_of_each_piece(cells: &[Cell]) -> Vec<Cell> {
    let mut left = in_order(cells.iter().copied().map(place_of));
    let mut firsts = Vec::new();
    while let Some(&first) = left.first() {
        firsts.push(Cell::new(first.0 as usize, first.1 as usize));
        let mut reached = vec![left.remove(0)];
        while let Some(place) = reached.pop() {
            for way in WAYS {
                reached.extend(left.binary_search(&moved(place, way)).map(|at| left.remove(at)));
            }
        }
    }
    firsts
}

/// The corners of each loop that runs `inset` inside the edge of `cells`, with the cells on its
/// right. The first loop starts at the top left of the first cell.
pub(super) fn loops(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    let places = in_order(cells.iter().copied().map(place_of));
    let has = |place, way: usize| places.binary_search(&moved(place, WAYS[way])).is_ok();
    // Each side that is part of the edge: its cell, and the way out across it.
    let all_sides = places.iter().flat_map(|&place| (0..4).map(move |out| (place, out)));
    let mut sides = Vec::from_iter(all_sides.filter(|&(place, out)| !has(place, out)));
    let mut loops = Vec::new();
    while let Some(&(mut place, mut out)) = sides.first() {
        let mut corners = Vec::new();
        while let Ok(at) = sides.binary_search(&(place, out)) {
            sides.remove(at);
            let (outwards, onwards) = (WAYS[out], WAYS[(out + 1) % 4]);
            let level = point(place) + Point::new(0.5, 0.5) + point(outwards) * (0.5 - inset);
            let ahead = moved(place, onwards);
            if !has(place, (out + 1) % 4) {
                corners.push(level + point(onwards) * (0.5 - inset));
                out = (out + 1) % 4;
            } else if has(ahead, out) {
                corners.push(level + point(onwards) * (0.5 + inset));
                (place, out) = (moved(ahead, outwards), (out + 3) % 4);
            } else {
                place = ahead;
            }
        }
        loops.push(corners);
    }
    loops
}

/// All those loops as one path.
pub(super) fn outline(cells: &[Cell], inset: f32) -> Path {
    loops(cells, inset).into_iter().map(Path::polygon).collect()
}

/// The last of four cells that make a square. That cell's top left corner is the one that all share.
pub(in crate::write) fn shared_corner(cells: &[Cell]) -> Option<Cell> {
    let last = cells.iter().copied().max().filter(|_| cells.len() == 4)?;
    let is_beside = |own: usize, last: usize| own == last || own + 1 == last;
    let touches =
        |it: &Cell| is_beside(it.row(), last.row()) && is_beside(it.column(), last.column());
    (cells.iter().all(touches) && in_order(cells.iter().copied()).len() == 4).then_some(last)
}
