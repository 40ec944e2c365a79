//! Signs that cover whole cells: cages, shading and tints.

use std::collections::HashSet;

use super::graphic::{Anchor, Cap, Graphic, Label, Paint, Pen};
use super::outline::{
    WAYS, first_of_each_piece, loops, moved, outline, place_of, point, way_between,
};
use super::plane::{Path, Point};
use super::sketch::{SignContext, SignSpec, Site, Sketch, Tier};
use crate::grid::{Cell, HouseKind};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::{Hue, Texture};

const CAGE_INSET: f32 = 0.09;
/// This inset keeps apart two shaded areas that touch.
const SHADING_INSET: f32 = 0.06;
const SHADE: Paint = Paint::Mixed(Hue::Grey, 13);
/// The type and the baseline of what is written at the top of a cell.
const HEADING_SIZE: f32 = 0.24;
const HEADING_BASELINE: f32 = 0.26;

pub(super) fn cage(context: &SignContext, spec: SignSpec, texture: Texture) -> Option<Sketch> {
    let &[first] = &first_of_each_piece(spec.cells)[..] else { return None };
    let mut sketch = Sketch::on(spec.cells.iter().copied().map(Site::Rim));
    let mut loops = loops(spec.cells, CAGE_INSET).into_iter();
    let mut outer = loops.next()?;
    let outer = match spec.numbers.first() {
        None => Path::polygon(outer),
        Some(total) => {
            let corner = Point::corner_of(first);
            let indent = if context.circled_corners.contains(&first) { 0.28 } else { 0.08 };
            let at = corner + Point::new(indent, HEADING_BASELINE);
            let label = Label::new(total, at, Anchor::Start, HEADING_SIZE);
            let end = label.bounds().point(1.0, 0.0).x + 0.03;
            if end > corner.x + 1.0 - CAGE_INSET {
                return None;
            }
            sketch.add(Tier::Mark, label);
            sketch.has_heading = true;
            // The outline breaks off for the total, so that nothing need be painted out behind it.
            outer[0].x = end;
            outer.push(corner + Point::new(CAGE_INSET, HEADING_BASELINE + 0.05));
            Path::through(outer)
        }
    };
    let path = [outer].into_iter().chain(loops.map(Path::polygon)).collect();
    sketch.add(Tier::Mark, cage_pen(texture).stroke(path));
    Some(sketch)
}

pub(super) fn cage_pen(texture: Texture) -> Pen {
    let ink = Paint::Mixed(Hue::Grey, 85);
    match texture {
        Texture::Dotted => Pen::new(ink, 0.034).dotted(0.08),
        Texture::Solid => Pen::new(ink, 0.02),
        Texture::DashDot => Pen::new(ink, 0.024).dashed(&[0.13, 0.06, 0.002, 0.06]),
        _ => Pen::new(ink, 0.02).capped(Cap::Butt).dashed(&[0.075, 0.05]),
    }
}

pub(super) fn windows(context: &SignContext) -> Sketch {
    let mut sketch = Sketch::default();
    for cells in houses(context.puzzle, HouseKind::Window) {
        sketch.add(Tier::Window, window(cells));
    }
    sketch
}

pub(super) fn window(cells: &[Cell]) -> Graphic {
    Graphic::Fill(outline(cells, 0.0), Paint::Mixed(Hue::Blue, 15))
}

/// Letters for the regions that are in several pieces. The borders show the rest.
pub(super) fn region_letters(context: &mut SignContext) -> Sketch {
    let mut sketch = Sketch::default();
    for cells in houses(context.puzzle, HouseKind::Region) {
        tie_pieces(context, cells, &mut sketch);
    }
    sketch
}

pub(super) fn shading(context: &mut SignContext, cells: &[Cell]) -> Sketch {
    let mut sketch = filled(cells, SHADING_INSET, SHADE);
    tie_pieces(context, cells, &mut sketch);
    sketch
}

/// Two shapes, if the second half of `cells` is the first one moved clear of itself. A shape that is
/// drawn already passes its letter to the other.
pub(super) fn twins(context: &mut SignContext, cells: &[Cell]) -> Option<Sketch> {
    let (original, copy) = cells.split_at(cells.len() / 2);
    let shift = way_between(original[0], copy[0]);
    let is_moved = original.iter().zip(copy).all(|(&from, &to)| way_between(from, to) == shift);
    let is_clear = HashSet::<&Cell>::from_iter(cells).len() == cells.len();
    if !is_moved || !is_clear || first_of_each_piece(original).len() > 1 {
        return None;
    }
    let (letter, shapes) = match [original, copy].map(|shape| context.twins.get(shape).cloned()) {
        [None, None] => (context.next_letter(), vec![original, copy]),
        [Some(letter), None] => (letter, vec![copy]),
        [None, Some(letter)] => (letter, vec![original]),
        [Some(letter), Some(other)] if letter == other => (letter, Vec::new()),
        [Some(_), Some(_)] => return None,
    };
    let mut sketch = Sketch::on(shapes.concat().into_iter().map(Site::Ground));
    if !sketch.sites.iter().all(|&site| context.is_free(site)) {
        return None;
    }
    for shape in shapes {
        context.twins.insert(shape.to_vec(), letter.clone());
        let path = outline(shape, SHADING_INSET);
        let pen = Pen::new(Paint::Mixed(Hue::Yellow, 100), 0.025).capped(Cap::Square);
        sketch.add(Tier::Tint, Graphic::Fill(path.clone(), Paint::Mixed(Hue::Yellow, 22)));
        sketch.add(Tier::Tint, pen.stroke(path));
        head(&mut sketch, *shape.iter().min()?, &letter);
    }
    Some(sketch)
}

pub(super) fn tint(cells: &[Cell], hue: Hue, letter: char) -> Sketch {
    let mut sketch = filled(cells, 0.0, Paint::Mixed(hue, 20));
    sketch.can_branch = true;
    cells.iter().for_each(|&cell| head(&mut sketch, cell, &letter.to_string()));
    sketch
}

/// Shaded cells, with a chevron on each side that faces a cell which is not such a one.
pub(super) fn fortress(context: &SignContext, spec: SignSpec, outwards: bool) -> Sketch {
    let mut sketch = filled(spec.cells, 0.0, SHADE);
    sketch.can_branch = true;
    let is_outsider = |(row, column): (i32, i32)| {
        let cell = context.puzzle.shape().cell(row.try_into().ok()?, column.try_into().ok()?)?;
        Some(context.uses(spec.sign, cell) == 0)
    };
    let mut chevrons = Vec::new();
    for &cell in spec.cells {
        for way in
            WAYS.into_iter().filter(|&it| is_outsider(moved(place_of(cell), it)) == Some(true))
        {
            let (reach, facing) = if outwards { (0.44, 1.0) } else { (0.35, -1.0) };
            let tip = Point::centre_of(cell) + point(way) * reach;
            chevrons.push(Path::chevron(tip, point(way) * facing, 0.09, 0.12));
        }
    }
    if !chevrons.is_empty() {
        let pen = Pen::new(Paint::Mixed(Hue::Grey, 75), 0.03);
        sketch.add(Tier::Mark, pen.stroke(chevrons.into_iter().collect()));
    }
    sketch
}

pub(super) fn houses(puzzle: &Puzzle, kind: HouseKind) -> Vec<&[Cell]> {
    let model = puzzle.model();
    model.houses_of_kind(kind).iter().map(|&house| model.cells_of(house)).collect()
}

fn filled(cells: &[Cell], inset: f32, paint: Paint) -> Sketch {
    let mut sketch = Sketch::on(cells.iter().copied().map(Site::Ground));
    sketch.add(Tier::Tint, Graphic::Fill(outline(cells, inset), paint));
    sketch
}

/// Gives all the pieces of `cells` one letter, if there are several.
fn tie_pieces(context: &mut SignContext, cells: &[Cell], sketch: &mut Sketch) {
    let firsts = first_of_each_piece(cells);
    if firsts.len() > 1 {
        let letter = context.next_letter();
        firsts.into_iter().for_each(|cell| head(sketch, cell, &letter));
        sketch.is_scattered = true;
    }
}

/// Gives all the cells of `spec` one letter, if its marks could be taken for those of another rule.
pub(super) fn tie_cells(context: &mut SignContext, spec: SignSpec, sketch: &mut Sketch) {
    if !spec.is_divisible && spec.cells.len() > 1 && context.has_others_like(spec) {
        let letter = context.next_letter();
        for &cell in spec.cells {
            // The mark reaches the letter's place, and is painted out there.
            let behind = Path::circle(Point::corner_of(cell) + Point::new(0.82, 0.19), 0.12);
            sketch.add(Tier::Mark, Graphic::Fill(behind, Paint::PAPER));
            head(sketch, cell, &letter);
        }
        (sketch.is_scattered, sketch.can_branch) = (true, false);
    }
}

/// Writes at the top right of `cell`, which leaves the left for a total.
fn head(sketch: &mut Sketch, cell: Cell, text: &str) {
    let at = Point::corner_of(cell) + Point::new(0.88, HEADING_BASELINE - 0.01);
    sketch.add(Tier::Mark, Label::new(text, at, Anchor::End, 0.85 * HEADING_SIZE).bold());
    sketch.has_heading = true;
}
