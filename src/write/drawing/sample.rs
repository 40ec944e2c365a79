//! The small copy of a sign that stands before its sentence in the key.

use super::easel::{Easel, Motif};
use super::graphic::Graphic;
use super::plane::{Path, Point, Rectangle};
use super::{areas, lines};
use crate::grid::Cell;
use crate::puzzle::rules::look::Sign;

/// The room that a sample has, in ems of the key's type.
pub(crate) const SAMPLE_ROOM: Rectangle =
    Rectangle { corner: Point::new(0.0, 0.0), width: 3.4, height: 1.3 };
/// The most ems that a cell may take, so that a dot stays a dot.
const LARGEST_CELL: f32 = 3.2;

/// A sign like that of `motif`, in the middle of [`SAMPLE_ROOM`].
pub(super) fn of(mut easel: Easel, motif: Motif) -> Vec<Graphic> {
    // They lie off the grid's edge, so that each has all its neighbours.
    let row = |length: usize| Vec::from_iter((1..=length).map(|column| Cell::new(1, column)));
    let (cells, numbers): (_, &[i32]) = match motif.sign {
        Sign::Borders => return Vec::new(),
        Sign::Clue(_) if !easel.has_mixed_clues => return Vec::new(),
        Sign::Windows => return fitted(vec![areas::window(&row(1))]),
        Sign::Diagonals { falling, rising } => {
            let line =
                |left: f32| lines::diagonal(Point::new(0.0, left), Point::new(0.6, 0.6 - left));
            let lefts = [falling.then_some(0.0), rising.then_some(0.6)];
            return fitted(lefts.into_iter().flatten().map(line).collect());
        }
        Sign::Shading | Sign::Disc | Sign::Square | Sign::Fortress { .. } | Sign::Tint(..) => {
            (row(1), &[])
        }
        Sign::Cage(texture) => {
            let corners = Rectangle { width: 0.75, height: 0.375, ..Rectangle::default() };
            return fitted(vec![areas::cage_pen(texture).stroke(Path::rectangle(corners))]);
        }
        Sign::Twins | Sign::Line(..) | Sign::Thermometer(_) => (row(2), &[]),
        Sign::Circles(..) | Sign::Diamonds(_) => (row(3), &[]),
        Sign::Arrow if motif.numbers.is_empty() => (row(2), &[]),
        Sign::Arrow => (row(3), &[2]),
        Sign::WhiteDot | Sign::BlackDot | Sign::Letter(_) | Sign::Chevron => {
            (row(2), motif.numbers)
        }
        Sign::Quadruple | Sign::DiagonalClue | Sign::Clue(_) => {
            (motif.cells.to_vec(), motif.numbers)
        }
    };
    let mut graphics =
        easel.draw(Motif { cells: &cells, numbers, ..motif }).unwrap_or_default().graphics;
    graphics.sort_by_key(|&(tier, _)| tier);
    fitted(graphics.into_iter().map(|(_, graphic)| graphic).collect())
}

fn fitted(graphics: Vec<Graphic>) -> Vec<Graphic> {
    let bounds =
        graphics.iter().filter_map(Graphic::bounds).reduce(Rectangle::union).unwrap_or_default();
    let scale = (SAMPLE_ROOM.width / bounds.width)
        .min(SAMPLE_ROOM.height / bounds.height)
        .min(LARGEST_CELL);
    let origin = SAMPLE_ROOM.centre() - bounds.centre() * scale;
    graphics.iter().map(|graphic| graphic.placed(origin, scale)).collect()
}
