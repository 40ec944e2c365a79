//! Capital letters that tell signs apart, where one sign has several meanings in a puzzle.

use indexmap::{IndexMap, IndexSet};

use super::graphic::{Graphic, Label, Paint, Pen};
use super::outline::first_of_each_piece;
use super::plane::{Path, Point, Rectangle};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier, nth_letter};
use super::statements::{Instance, Statement};
use crate::grid::Cell;
use crate::puzzle::rules::look::{Hue, Sign};

const TYPE_SIZE: f32 = 0.24;
/// Where the first and the second tag of a cell stand. The top is left for totals.
const IN_CELL: [Point; 2] = [Point::new(0.82, 0.82), Point::new(0.18, 0.82)];

/// The tag of each of `count` meanings, if its sign needs one.
pub(super) fn assign(statements: &[Statement], count: usize) -> Vec<Option<String>> {
    let mut sharing: IndexMap<_, IndexSet<usize>> = IndexMap::new();
    for Statement { meaning, instances, .. } in statements {
        for instance in instances {
            sharing.entry(appearance(instance)).or_default().extend(*meaning);
        }
    }
    let shared = sharing.into_values().filter(|meanings| meanings.len() > 1);
    let mut tags = vec![None; count];
    for (place, meaning) in IndexSet::<usize>::from_iter(shared.flatten()).into_iter().enumerate() {
        tags[meaning] = Some(nth_letter(place).to_uppercase());
    }
    tags
}

/// What a reader tells a sign by, even in grey. A dot shows its number, and an arrow the length of
/// its pill.
fn appearance(instance: &Instance) -> (Sign, Option<i32>) {
    match instance.sign {
        Sign::WhiteDot | Sign::BlackDot | Sign::Arrow => {
            (instance.sign, instance.numbers.first().copied())
        }
        Sign::Line(_, texture) => (Sign::Line(Hue::Grey, texture), None),
        sign => (sign, None),
    }
}

/// Adds any tag of `spec` to its `sketch`. Returns `None` if there is no room.
pub(super) fn add(context: &SignContext, spec: SignSpec, mut sketch: Sketch) -> Option<Sketch> {
    let Some(tag) = spec.tag else { return Some(sketch) };
    let cells = match spec.sign {
        // A dot holds its own tag.
        Sign::WhiteDot | Sign::BlackDot if spec.numbers.is_empty() => return Some(sketch),
        Sign::CornerDot => return Some(sketch),
        Sign::Line(..)
        | Sign::Thermometer(_)
        | Sign::Arrow
        | Sign::Circles(..)
        | Sign::Diamonds(_) => {
            let (site, centre) = place_on_line(context, spec.cells)?;
            sketch.sites.push(site);
            sketch.graphics.extend(badge(tag, centre).map(|graphic| (Tier::Mark, graphic)));
            return Some(sketch);
        }
        Sign::Cage(_) => vec![*spec.cells.iter().max()?],
        Sign::Shading => first_of_each_piece(spec.cells),
        Sign::Disc | Sign::Square | Sign::Ring | Sign::Diamond => spec.cells.to_vec(),
        Sign::Tint(..) | Sign::Fortress { .. } | Sign::Twins => spec.cells.to_vec(),
        _ => {
            let bounds = sketch.graphics.iter().filter_map(|(_, graphic)| graphic.bounds());
            let centre = bounds.reduce(Rectangle::union)?.point(1.0, 0.0) + Point::new(0.11, -0.03);
            let tier = sketch.graphics.last()?.0;
            sketch.graphics.extend(badge(tag, centre).map(|graphic| (tier, graphic)));
            return Some(sketch);
        }
    };
    for cell in cells {
        let place = (0..IN_CELL.len()).find(|&place| context.is_free(Site::Tag(cell, place)))?;
        sketch.sites.push(Site::Tag(cell, place));
        let centre = Point::corner_of(cell) + IN_CELL[place];
        sketch.graphics.extend(badge(tag, centre).map(|graphic| (Tier::Mark, graphic)));
    }
    Some(sketch)
}

/// A free place between two cells of a line, as near to its middle as can be. A corner is the last
/// resort, since another line may cross there.
fn place_on_line(context: &SignContext, cells: &[Cell]) -> Option<(Site, Point)> {
    let place = |two: &[Cell]| {
        let (first, second) = (two[0].min(two[1]), two[0].max(two[1]));
        let site = match first.row() == second.row() || first.column() == second.column() {
            true => Site::Side(first, second, 0),
            false => Site::Corner(Cell::new(second.row(), first.column().max(second.column()))),
        };
        (site, (Point::centre_of(first) + Point::centre_of(second)) * 0.5)
    };
    let places = cells.windows(2).map(place).enumerate();
    let free = places.filter(|(_, (site, _))| context.is_free(*site));
    let middle = (cells.len() - 1) / 2;
    let best =
        free.min_by_key(|(at, (site, _))| (matches!(site, Site::Corner(_)), at.abs_diff(middle)));
    best.map(|(_, place)| place)
}

/// The letter in a small box.
pub(super) fn badge(tag: &str, centre: Point) -> [Graphic; 3] {
    let frame = Path::rectangle(Rectangle::around(centre, 0.13));
    [
        Graphic::Fill(frame.clone(), Paint::PAPER),
        Pen::new(Paint::Mixed(Hue::Grey, 70), 0.016).stroke(frame),
        Label::centred_within(tag, centre, TYPE_SIZE, 0.2).bold().into(),
    ]
}
