//! Small signs in a cell, on a side or on a corner.

use super::graphic::{Graphic, Label, Paint, Pen};
use super::outline::{WAYS, shared_corner, way_between};
use super::plane::{Path, Point, Rectangle};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier};
use crate::grid::Cell;
use crate::puzzle::rules::look::{Hue, Sign};

const OUTLINE: f32 = 0.022;
const QUADRUPLE: f32 = 0.26;
/// How far from the middle of a side its first, second and third mark stand.
const ALONG_SIDE: [f32; 3] = [0.0, 0.28, -0.28];

/// A disc, a square, a diamond or a ring in each cell.
pub(super) fn in_cells(cells: &[Cell], sign: Sign) -> Sketch {
    let shape = |centre| match sign {
        Sign::Square => Path::rectangle(Rectangle::around(centre, 0.35)),
        Sign::Diamond => Path::diamond(centre, 0.45),
        Sign::Ring => Path::circle(centre, 0.4),
        _ => Path::circle(centre, 0.37),
    };
    let shapes = Path::from_iter(cells.iter().copied().map(Point::centre_of).map(shape));
    let site = if sign == Sign::Ring { Site::Ring } else { Site::Centre };
    let mut sketch = Sketch::on(cells.iter().copied().map(site));
    sketch.can_branch = true;
    if sign == Sign::Ring {
        sketch.add(Tier::End, Pen::new(Paint::Mixed(Hue::Grey, 70), 0.03).stroke(shapes));
    } else {
        sketch.add(Tier::Solid, Graphic::Fill(shapes, Paint::Mixed(Hue::Grey, 21)));
    }
    sketch
}

pub(super) fn corner_dot(spec: SignSpec) -> Option<Sketch> {
    let corner = shared_corner(spec.cells)?;
    let (mut sketch, centre) = (Sketch::on([Site::Corner(corner)]), Point::corner_of(corner));
    add_disc(&mut sketch, centre, 0.16, Paint::Mixed(Hue::Grey, 22));
    if let Some(tag) = spec.tag {
        sketch.add(Tier::Mark, Label::centred_within(tag, centre, 0.24, 0.22).bold());
    }
    Some(sketch)
}

/// A dot, with any number that its rule states, or else any tag.
pub(super) fn dot(context: &SignContext, spec: SignSpec, is_black: bool) -> Option<Sketch> {
    let (mut sketch, centre) = on_side(context, spec.cells)?;
    let (fill, paint) =
        if is_black { (Paint::Black, Paint::White) } else { (Paint::White, Paint::Black) };
    let text = spec.numbers.first().map(i32::to_string).or(spec.tag.map(str::to_owned));
    add_disc(&mut sketch, centre, if text.is_some() { 0.15 } else { 0.11 }, fill);
    if let Some(text) = text {
        sketch.add(
            Tier::Mark,
            Label { paint, ..Label::centred_within(text, centre, 0.24, 0.22).bold() },
        );
    }
    Some(sketch)
}

pub(super) fn letter(context: &SignContext, cells: &[Cell], letter: char) -> Option<Sketch> {
    let (mut sketch, centre) = on_side(context, cells)?;
    sketch.add(Tier::Mark, Graphic::Fill(Path::circle(centre, 0.16), Paint::PAPER));
    sketch.add(Tier::Mark, Label::centred(letter, centre, 0.32).bold());
    Some(sketch)
}

pub(super) fn chevron(context: &SignContext, cells: &[Cell]) -> Option<Sketch> {
    let (mut sketch, centre) = on_side(context, cells)?;
    let way = Point::centre_of(cells[0]).towards(Point::centre_of(cells[1]));
    let path = Path::chevron(centre + way * 0.07, way, 0.14, 0.15);
    sketch.add(Tier::Mark, Graphic::Fill(Path::circle(centre, 0.15), Paint::PAPER));
    sketch.add(Tier::Mark, Pen::new(Paint::INK, 0.04).stroke(path));
    Some(sketch)
}

/// The digits stand in rows of two.
pub(super) fn quadruple(context: &SignContext, spec: SignSpec) -> Option<Sketch> {
    let corner = shared_corner(spec.cells).filter(|_| (1..=4).contains(&spec.numbers.len()))?;
    let (mut sketch, centre) = (Sketch::on([Site::Corner(corner)]), Point::corner_of(corner));
    add_disc(&mut sketch, centre, QUADRUPLE, Paint::PAPER);
    let rows = spec.numbers.chunks(2);
    let middle = (rows.len() - 1) as f32 / 2.0;
    for (row, numbers) in rows.enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            let name = context.symbols.name(context.puzzle.shape().digit_of_value(number)?);
            let across = column as f32 - (numbers.len() - 1) as f32 / 2.0;
            let at = centre + Point::new(0.18 * across, 0.2 * (row as f32 - middle));
            sketch.add(Tier::Mark, Label::centred_within(name, at, 0.21, 0.155));
        }
    }
    Some(sketch)
}

/// A sketch that takes the first free place on the side between two cells, and that place.
fn on_side(context: &SignContext, cells: &[Cell]) -> Option<(Sketch, Point)> {
    let &[one, other] = cells else { return None };
    let (first, second) = (one.min(other), one.max(other));
    if !WAYS.contains(&way_between(first, second)) {
        return None;
    }
    let site = |place| Site::Side(first, second, place);
    let place = (0..ALONG_SIDE.len()).find(|&place| context.is_free(site(place)))?;
    let (from, to) = (Point::centre_of(first), Point::centre_of(second));
    let centre = (from + to) * 0.5 + from.towards(to).turned() * ALONG_SIDE[place];
    Some((Sketch::on([site(place)]), centre))
}

fn add_disc(sketch: &mut Sketch, centre: Point, radius: f32, fill: Paint) {
    sketch.add(Tier::Mark, Graphic::Fill(Path::circle(centre, radius), fill));
    sketch.add(Tier::Mark, Pen::new(Paint::INK, OUTLINE).stroke(Path::circle(centre, radius)));
}
