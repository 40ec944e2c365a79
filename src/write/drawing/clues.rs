//! Numbers outside the grid. A number whose place is taken stands farther out.

use super::graphic::{Label, Paint, Pen};
use super::outline::{RowColumn, place_of, point, way_between};
use super::plane::{Path, Point, Rectangle};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier};
use crate::puzzle::rules::look::Surround;

const SIZE: f32 = 0.44;
/// How many clues may stand one behind another.
const DEEPEST: i32 = 3;

pub(super) fn by_line(context: &SignContext, spec: SignSpec, surround: Surround) -> Option<Sketch> {
    let line = spec.line?.cells(context.puzzle.shape());
    let (first, way) = (place_of(line[0]), way_between(line[0], line[1]));
    let (mut sketch, centre) = before(context, first, way)?;
    let centre = centre + point(way) * 0.05;
    let path = match surround {
        Surround::Nothing => None,
        Surround::Circle => Some(Path::circle(centre, 0.34)),
        Surround::Square => Some(Path::rectangle(Rectangle::around(centre, 0.3))),
    };
    let room = if path.is_some() { 0.46 } else { 0.76 };
    sketch.add(Tier::Clue, Label::centred_within(spec.numbers[0], centre, SIZE, room));
    if let Some(path) = path {
        sketch.add(Tier::Clue, Pen::new(Paint::INK, 0.022).stroke(path));
    }
    Some(sketch)
}

pub(super) fn on_diagonal(context: &SignContext, spec: SignSpec) -> Option<Sketch> {
    let first = place_of(spec.cells[0]);
    let way = match spec.cells.get(1) {
        Some(&second) => way_between(spec.cells[0], second),
        // A lone cell is a corner of the grid, which its diagonal cuts off.
        None => (if first.0 == 0 { 1 } else { -1 }, if first.1 == 0 { -1 } else { 1 }),
    };
    let (mut sketch, centre) = before(context, first, way)?;
    let along = |share: f32| centre + point(way) * share;
    let head = Path::chevron(along(0.42), centre.towards(along(1.0)), 0.11, 0.08);
    let arrow = Path::from_iter([Path::through([along(0.22), along(0.42)]), head]);
    sketch.add(Tier::Clue, Label::centred_within(spec.numbers[0], along(-0.03), 0.9 * SIZE, 0.6));
    sketch.add(Tier::Clue, Pen::new(Paint::INK, 0.03).stroke(arrow));
    Some(sketch)
}

/// A sketch that takes the nearest free place from which `way` leads to `first`, and its centre.
fn before(context: &SignContext, first: RowColumn, way: RowColumn) -> Option<(Sketch, Point)> {
    let mut places = (1..=DEEPEST).map(|depth| (first.0 - depth * way.0, first.1 - depth * way.1));
    let place = places.find(|&place| context.is_free(Site::Outside(place)))?;
    Some((Sketch::on([Site::Outside(place)]), point(place) + Point::new(0.5, 0.5)))
}
