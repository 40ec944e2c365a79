//! Numbers outside the grid. A number whose place is taken stands farther out.

use super::graphic::{Label, Paint, Pen};
use super::outline::{RowColumn, moved, place_of, point, way_between};
use super::plane::{Path, Point, Rectangle};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier};
use crate::puzzle::rules::look::Surround;

const SIZE: f32 = 0.44;
/// How many clues may stand one behind another.
const DEEPEST: i32 = 3;

pub(super) fn by_line(context: &SignContext, spec: SignSpec, surround: Surround) -> Option<Sketch> {
    let line = spec.line?.cells(context.puzzle.shape());
    let (first, way) = (place_of(line[0]), way_between(line[0], *line.get(1)?));
    let (mut sketch, centre) = before(context, first, way)?;
    let centre = centre + point(way) * 0.05;
    let path = match surround {
        Surround::Nothing => None,
        Surround::Circle => Some(Path::circle(centre, 0.34)),
        Surround::Square => Some(Path::rectangle(Rectangle::around(centre, 0.3))),
        Surround::Diamond => Some(Path::diamond(centre, 0.43)),
        Surround::Hexagon => {
            let corners = [(-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1)];
            let corner = |(x, y): (i8, i8)| Point::new(0.19 * f32::from(x), 0.33 * f32::from(y));
            Some(Path::polygon(corners.map(|it| centre + corner(it))))
        }
        Surround::Underline => {
            Some(Path::through([-0.25, 0.25].map(|x| centre + Point::new(x, 0.26))))
        }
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

/// An arrow before `cells`, if those run straight across the board from one edge to another.
pub(super) fn pointer(context: &SignContext, spec: SignSpec) -> Option<Sketch> {
    let cells = spec.cells;
    let way = way_between(*cells.first()?, *cells.get(1)?);
    let is_straight = cells.windows(2).all(|two| way_between(two[0], two[1]) == way);
    let runs_on = context.has_cell(moved(place_of(*cells.last()?), way));
    if !is_straight || runs_on || way.0.abs().max(way.1.abs()) != 1 {
        return None;
    }
    let (mut sketch, centre) = before(context, place_of(cells[0]), way)?;
    let way = centre.towards(centre + point(way));
    let (tail, tip) = (centre - way * 0.15, centre + way * 0.33);
    let arrow = Path::from_iter([Path::through([tail, tip]), Path::chevron(tip, way, 0.17, 0.14)]);
    sketch.add(Tier::Clue, Pen::new(Paint::INK, 0.045).stroke(arrow));
    Some(sketch)
}

/// A sketch that takes the nearest free place from which `way` leads to `first`, and its centre.
fn before(context: &SignContext, first: RowColumn, way: RowColumn) -> Option<(Sketch, Point)> {
    let places = (1..=DEEPEST).map(|depth| (first.0 - depth * way.0, first.1 - depth * way.1));
    // A clue may stand between grids, but never on a cell.
    let mut places = places.take_while(|&place| !context.has_cell(place));
    let place = places.find(|&place| context.is_free(Site::Outside(place)))?;
    Some((Sketch::on([Site::Outside(place)]), point(place) + Point::new(0.5, 0.5)))
}
