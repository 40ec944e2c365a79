//! The sketch of each kind of sign, and the small copy that stands before its sentence in the key.

use super::graphic::Graphic;
use super::plane::{Path, Point, Rectangle};
use super::sketch::{SignContext, SignSpec, Sketch};
use super::{areas, clues, lines, marks, tags};
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::puzzle::rules::look::{Sign, Surround};

/// The room that a sample has, in ems of the key's type.
pub(crate) const SAMPLE_ROOM: Rectangle =
    Rectangle { corner: Point::new(0.0, 0.0), width: 3.4, height: 1.3 };
/// The most ems that a cell may take, so that a dot stays a dot.
const LARGEST_CELL: f32 = 3.2;

/// Draws `spec` and takes its sites, unless its sign would not say what it means.
pub(super) fn draw(context: &mut SignContext, spec: SignSpec) -> Option<Sketch> {
    let cells = spec.cells;
    let sketch = match spec.sign {
        Sign::Diagonals { falling, rising } => Some(lines::diagonals(context, falling, rising)),
        Sign::Windows => Some(areas::windows(context)),
        Sign::Borders => Some(areas::region_letters(context)),
        Sign::Shading => Some(areas::shading(context, cells)),
        Sign::Twins => areas::twins(context, cells),
        Sign::Cage(texture) => areas::cage(context, spec, texture),
        Sign::Fortress { outwards } => Some(areas::fortress(context, spec, outwards)),
        Sign::Tint(hue, letter) => Some(areas::tint(cells, hue, letter)),
        Sign::Line(hue, texture) => lines::line(context, spec, hue, texture),
        Sign::Thermometer(texture) => lines::thermometer(cells, texture),
        Sign::Arrow => lines::arrow(spec),
        Sign::Circles(hue, texture) => lines::between_circles(cells, hue, texture),
        Sign::Diamonds(hue) => lines::between_diamonds(cells, hue),
        Sign::WhiteDot => marks::dot(context, spec, false),
        Sign::BlackDot => marks::dot(context, spec, true),
        Sign::Letter(letter) => marks::letter(context, cells, letter),
        Sign::Chevron => marks::chevron(context, cells),
        Sign::Quadruple => marks::quadruple(context, spec),
        Sign::Disc | Sign::Square | Sign::Ring | Sign::Diamond => {
            let mut sketch = marks::in_cells(cells, spec.sign);
            areas::tie_cells(context, spec, &mut sketch);
            Some(sketch)
        }
        Sign::CornerDot => marks::corner_dot(spec),
        Sign::Pointer => clues::pointer(context, spec),
        Sign::DiagonalClue => clues::on_diagonal(context, spec),
        Sign::Clue(surround) => {
            let surround = if context.has_mixed_clues { surround } else { Surround::Nothing };
            clues::by_line(context, spec, surround)
        }
    };
    let sketch = tags::add(context, spec, sketch?)?;
    context.place(sketch, spec)
}

/// A sign like that of `spec`, in the middle of [`SAMPLE_ROOM`].
pub(super) fn sample(mut context: SignContext, spec: SignSpec) -> Vec<Graphic> {
    // The cells lie away from the grid's edge, so that each has all its neighbours.
    let row = |length: usize| Vec::from_iter((1..=length).map(|column| Cell::new(1, column)));
    let (cells, numbers): (_, &[i32]) = match spec.sign {
        Sign::Borders => return Vec::new(),
        Sign::Clue(_) if !context.has_mixed_clues && spec.tag.is_none() => return Vec::new(),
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
        Sign::Ring | Sign::Diamond => (row(1), &[]),
        Sign::Cage(texture) => {
            let corners = Rectangle { width: 0.75, height: 0.375, ..Rectangle::default() };
            let mut graphics = vec![areas::cage_pen(texture).stroke(Path::rectangle(corners))];
            graphics.extend(spec.tag.into_iter().flat_map(|it| tags::badge(it, corners.centre())));
            return fitted(graphics);
        }
        Sign::Twins | Sign::Line(..) | Sign::Thermometer(_) => (row(2), &[]),
        Sign::Circles(..) | Sign::Diamonds(_) => (row(3), &[]),
        Sign::Arrow if spec.numbers.is_empty() => (row(2), &[]),
        Sign::Arrow => (row(3), &[2]),
        Sign::WhiteDot | Sign::BlackDot | Sign::Letter(_) | Sign::Chevron => (row(2), spec.numbers),
        Sign::Quadruple | Sign::CornerDot | Sign::Pointer | Sign::DiagonalClue | Sign::Clue(_) => {
            (spec.cells.to_vec(), spec.numbers)
        }
    };
    let mut graphics = draw(&mut context, SignSpec { cells: &cells, numbers, ..spec })
        .unwrap_or_default()
        .graphics;
    graphics.cold_sort_by_key(|&(tier, _)| tier);
    fitted(graphics.into_iter().map(|(_, graphic)| graphic).collect())
}

pub(super) fn fitted(graphics: Vec<Graphic>) -> Vec<Graphic> {
    let bounds =
        graphics.iter().filter_map(Graphic::bounds).reduce(Rectangle::union).unwrap_or_default();
    let scale = (SAMPLE_ROOM.width / bounds.width)
        .min(SAMPLE_ROOM.height / bounds.height)
        .min(LARGEST_CELL);
    let origin = SAMPLE_ROOM.centre() - bounds.centre() * scale;
    graphics.iter().map(|graphic| graphic.placed(origin, scale)).collect()
}
