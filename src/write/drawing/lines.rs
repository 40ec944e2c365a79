//! Signs that run from cell to cell, in pale colours so that digits can be read over them.

use super::board;
use super::graphic::{Cap, Graphic, Paint, Pen};
use super::outline::way_between;
use super::plane::{Path, Point};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier};
use crate::grid::Cell;
use crate::puzzle::rules::look::{Hue, Texture};

const BULB: f32 = 0.37;
const RING: f32 = 0.39;
const DIAMOND: f32 = 0.46;
const PALE_GREY: Paint = Paint::Mixed(Hue::Grey, 21);

/// The diagonals of each grid.
pub(super) fn diagonals(context: &SignContext, falling: bool, rising: bool) -> Sketch {
    let mut sketch = Sketch::default();
    for grid in board::grids(context.puzzle.shape()) {
        for (is_drawn, left) in [(falling, 0.0), (rising, 1.0)] {
            if is_drawn {
                sketch
                    .add(Tier::Line, diagonal(grid.point(0.0, left), grid.point(1.0, 1.0 - left)));
            }
        }
    }
    sketch
}

pub(super) fn diagonal(from: Point, to: Point) -> Graphic {
    let pen = Pen::new(Paint::Mixed(Hue::Blue, 55), 0.04).capped(Cap::Butt);
    pen.stroke(Path::through([from, to]))
}

pub(super) fn line(
    context: &SignContext,
    spec: SignSpec,
    hue: Hue,
    texture: Texture,
) -> Option<Sketch> {
    if spec.is_divisible && spec.tag.is_none() {
        let (mut sketch, points) = to_and_fro(spec.cells)?;
        sketch.can_branch = true;
        trace(&mut sketch, &points, hue, texture);
        return Some(sketch);
    }
    let (mut sketch, mut points) = along(spec.cells)?;
    let (first, last) = (spec.cells[0], spec.cells[spec.cells.len() - 1]);
    // An end stops short of another such line, or the two would read as one, with another meaning.
    let gap = |end| if first != last && context.uses(spec.sign, end) > 1 { 0.3 } else { 0.0 };
    shorten(&mut points, [gap(first), gap(last)]);
    trace(&mut sketch, &points, hue, texture);
    Some(sketch)
}

pub(super) fn thermometer(cells: &[Cell], texture: Texture) -> Option<Sketch> {
    let (mut sketch, points) = along(cells)?;
    sketch.sites.push(Site::Centre(cells[0]));
    sketch.can_branch = true;
    let mut add = |tier, paint, wall: f32| {
        sketch.add(tier, Pen::new(paint, 0.28 - 2.0 * wall).stroke(Path::through(points.clone())));
        sketch.add(tier, Graphic::Fill(Path::circle(points[0], BULB - wall), paint));
    };
    if texture == Texture::Hollow {
        add(Tier::Solid, Paint::Mixed(Hue::Grey, 32), 0.0);
        // On a tier of its own, the inside stays open where branches part.
        add(Tier::Inside, Paint::PAPER, 0.05);
    } else {
        add(Tier::Solid, PALE_GREY, 0.0);
    }
    Some(sketch)
}

pub(super) fn arrow(spec: SignSpec) -> Option<Sketch> {
    let (pill, shaft) =
        spec.cells.split_at_checked(spec.numbers.first().map_or(1, |&it| it as usize))?;
    let &tail = shaft.first()?;
    let is_read = |way| pill.windows(2).all(|two| way_between(two[0], two[1]) == way);
    if !is_read((0, 1)) && !is_read((1, 0)) || shaft.iter().any(|cell| pill.contains(cell)) {
        return None;
    }
    let distance = |cell: &Cell| Point::centre_of(*cell).distance_to(Point::centre_of(tail));
    let root = pill.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (mut sketch, mut points) = along(&[&[root], shaft].concat())?;
    sketch.sites.extend(pill.iter().copied().map(Site::Ring));
    sketch.can_branch = true;

    let way = points[points.len() - 2].towards(points[points.len() - 1]);
    shorten(&mut points, [RING, -0.08]);
    let head = Path::chevron(points[points.len() - 1], way, 0.19, 0.16);
    let ring = Path::pill(Point::centre_of(pill[0]), Point::centre_of(pill[pill.len() - 1]), RING);
    let pen = Pen::new(Paint::Mixed(Hue::Grey, 40), 0.05);
    sketch.add(Tier::Line, pen.stroke(Path::from_iter([ring, Path::through(points), head])));
    Some(sketch)
}

pub(super) fn between_circles(cells: &[Cell], hue: Hue, texture: Texture) -> Option<Sketch> {
    between(cells, hue, texture, |centre| Path::circle(centre, RING))
}

pub(super) fn between_diamonds(cells: &[Cell], hue: Hue) -> Option<Sketch> {
    between(cells, hue, Texture::Thin, |centre| Path::diamond(centre, DIAMOND))
}

/// A line with the shape that `end` makes at each end.
fn between(cells: &[Cell], hue: Hue, texture: Texture, end: fn(Point) -> Path) -> Option<Sketch> {
    let (mut sketch, points) = along(cells)?;
    let ends = [cells[0], cells[cells.len() - 1]];
    sketch.sites.extend(ends.map(Site::Ring));
    sketch.sites.extend(ends.map(Site::Centre));
    sketch.can_branch = true;
    trace(&mut sketch, &points, hue, texture);
    let shapes = Path::from_iter(ends.map(Point::centre_of).map(end));
    sketch.add(Tier::End, Graphic::Fill(shapes.clone(), Paint::Mixed(hue, 7)));
    sketch.add(Tier::End, Pen::new(pale(hue, 60), 0.05).stroke(shapes));
    Some(sketch)
}

/// As [`to_and_fro`], for a line that may not double back, since it would hide part of itself.
fn along(cells: &[Cell]) -> Option<(Sketch, Vec<Point>)> {
    to_and_fro(cells).filter(|(sketch, _)| sketch.sites.len() == cells.len().saturating_sub(1))
}

/// A sketch that takes the way through `cells`, and their centres. Each must touch the next, or
/// the line would cross cells that are not on it.
fn to_and_fro(cells: &[Cell]) -> Option<(Sketch, Vec<Point>)> {
    let mut sketch = Sketch::default();
    for two in cells.windows(2) {
        let (down, right) = way_between(two[0], two[1]);
        let stretch = Site::Stretch(two[0].min(two[1]), two[0].max(two[1]));
        if down.abs().max(right.abs()) != 1 {
            return None;
        }
        if !sketch.sites.contains(&stretch) {
            sketch.sites.push(stretch);
        }
    }
    (cells.len() > 1).then(|| (sketch, cells.iter().copied().map(Point::centre_of).collect()))
}

/// Takes these lengths off the start and the end of a line.
fn shorten(points: &mut [Point], [start, end]: [f32; 2]) {
    let last = points.len() - 1;
    points[0] = points[0] + points[0].towards(points[1]) * start;
    points[last] = points[last] + points[last].towards(points[last - 1]) * end;
}

/// Ink is darker than any hue, so it is thinned more.
fn pale(hue: Hue, percent: u8) -> Paint {
    Paint::Mixed(hue, if hue == Hue::Grey { percent / 2 } else { percent })
}

fn trace(sketch: &mut Sketch, points: &[Point], hue: Hue, texture: Texture) {
    let pen = |percent, width| Pen::new(pale(hue, percent), width);
    let whole = |pen: Pen| vec![pen.stroke(Path::through(points.iter().copied()))];
    let bars = |width, dashes: [f32; 2]| {
        repeated(points, &pen(55, width).capped(Cap::Butt).dashed(&dashes), dashes[1] / 2.0)
    };
    // A thread under dashes shows where the line turns and ends.
    let thread = whole(pen(55, 0.04));
    let (lower, upper) = match texture {
        Texture::Solid => (whole(pen(50, 0.17)), Vec::new()),
        Texture::Veined => (whole(pen(42, 0.26)), whole(pen(76, 0.035))),
        Texture::Thin => (whole(pen(60, 0.09)), Vec::new()),
        Texture::Hollow => (whole(pen(55, 0.25)), whole(pen(12, 0.16))),
        Texture::Pierced => {
            (whole(pen(60, 0.23)), repeated(points, &pen(0, 0.1).dotted(0.25), 0.0))
        }
        Texture::Dotted => (thread, repeated(points, &pen(55, 0.16).dotted(0.25), 0.0)),
        Texture::DashDot => {
            (thread, repeated(points, &pen(55, 0.15).dashed(&[0.002, 0.258, 0.48, 0.26]), 0.0))
        }
        Texture::Dashed => (thread, bars(0.16, [0.33, 0.17])),
        Texture::Barred => (whole(pen(55, 0.07)), bars(0.25, [0.055, 0.195])),
        Texture::Beaded => {
            let beads = points.iter().map(|&centre| Path::circle(centre, 0.16)).collect();
            (whole(pen(45, 0.07)), vec![Graphic::Fill(beads, pale(hue, 45))])
        }
    };
    lower.into_iter().chain(upper).for_each(|graphic| sketch.add(Tier::Line, graphic));
}

/// Fits the dashes of `pen` a whole number of times between each two points, so that every bend
/// looks alike. The dashes start after `lead`.
fn repeated(points: &[Point], pen: &Pen, lead: f32) -> Vec<Graphic> {
    // Rounding must not lose a dot at the very end.
    const OVERRUN: f32 = 0.01;
    let period: f32 = pen.dashes.iter().sum();
    let stretch = |two: &[Point]| {
        let (way, periods) = (two[0].towards(two[1]), two[0].distance_to(two[1]) / period);
        let scale = periods / periods.round().max(1.0);
        let dashes = Vec::from_iter(pen.dashes.iter().map(|length| length * scale));
        let path = Path::through([two[0] + way * (lead * scale), two[1] + way * OVERRUN]);
        pen.clone().dashed(&dashes).stroke(path)
    };
    points.windows(2).map(stretch).collect()
}
