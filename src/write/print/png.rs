//! Pages as one PNG picture. Each is trimmed to what is on it, and they stand one below another.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::lettering::Lettering;
use super::page::Page;
use crate::base::limits;
use crate::write::drawing::{Cap, Graphic, Label, Paint, Path, Pen, Point, Rectangle, Segment};

/// The white border of each page, in points.
const BORDER: f32 = 12.0;

/// The picture, with `scale` pixels to a point, unless that would pass the limit on pixels.
pub(super) fn picture(pages: impl Iterator<Item = Page>, scale: f32) -> Option<Vec<u8>> {
    let mut trimmed = Vec::new();
    let (mut whole, mut height) = (None, 0.0);
    for page in pages {
        let bounds = bounds(&page).grown(BORDER);
        let across = whole.insert(bounds.union(whole.unwrap_or(bounds))).width;
        trimmed.push((page, height - bounds.corner.y));
        height += bounds.height;
        if across * height * scale * scale > limits::PNG_PIXELS as f32 {
            return None;
        }
    }
    let whole: Rectangle = whole.unwrap_or_default();
    let pixels = |points: f32| ((points * scale).ceil() as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(whole.width), pixels(height))?;
    pixmap.fill(Color::WHITE);
    for (page, down) in trimmed {
        let place = Transform::from_translate(-whole.corner.x, down).post_scale(scale, scale);
        for graphic in &page.0 {
            draw(&mut pixmap, graphic, place);
        }
    }
    Some(pixmap.encode_png().expect("memory takes any write"))
}

/// A picture of the whole `page`, so many pixels wide, unless that would pass the limit on pixels.
/// It states its `pixels_per_inch`, by which a layout program places it.
#[cfg(feature = "cli")]
pub(super) fn whole(
    page: &Page,
    size: super::PageSize,
    width: u32,
    pixels_per_inch: f32,
) -> Option<Vec<u8>> {
    /// The bytes of the signature and the header.
    const START: usize = 33;
    let scale = width as f32 / size.width;
    let height = ((size.height * scale).round() as u32).max(1);
    width.checked_mul(height).filter(|&pixels| pixels <= limits::PNG_PIXELS)?;
    let mut pixmap = Pixmap::new(width, height)?;
    pixmap.fill(Color::WHITE);
    for graphic in &page.0 {
        draw(&mut pixmap, graphic, Transform::from_scale(scale, scale));
    }
    let png = pixmap.encode_png().expect("memory takes any write");
    let per_metre = ((pixels_per_inch / 0.0254).round() as u32).to_be_bytes();
    let chunk = [&b"pHYs"[..], &per_metre, &per_metre, &[1]].concat();
    let mut check = flate2::Crc::new();
    check.update(&chunk);
    Some(
        [&png[..START], &9_u32.to_be_bytes(), &chunk, &check.sum().to_be_bytes(), &png[START..]]
            .concat(),
    )
}

fn bounds(page: &Page) -> Rectangle {
    let of = |graphic: &Graphic| match graphic {
        Graphic::Text(label) => {
            let corner = Point::new(Lettering::standard().left(label), label.at.y - label.size);
            Some(Rectangle {
                corner,
                width: Lettering::standard().width(label),
                height: label.size,
            })
        }
        _ => graphic.bounds(),
    };
    page.0.iter().filter_map(of).reduce(Rectangle::union).unwrap_or_default()
}

fn draw(pixmap: &mut Pixmap, graphic: &Graphic, place: Transform) {
    let (path, paint) = match graphic {
        Graphic::Fill(path, paint) | Graphic::Stroke(path, Pen { paint, .. }) => {
            (traced(path), paint)
        }
        Graphic::Text(label) => (lettered(label), &label.paint),
    };
    let Some(path) = path else { return };
    match graphic {
        Graphic::Stroke(_, pen) => {
            pixmap.stroke_path(&path, &colour(*paint), &stroke(pen), place, None)
        }
        _ => pixmap.fill_path(&path, &colour(*paint), FillRule::Winding, place, None),
    }
}

fn colour(paint: Paint) -> tiny_skia::Paint<'static> {
    let [red, green, blue] = paint.rgb();
    let mut colour = tiny_skia::Paint::default();
    colour.set_color_rgba8(red, green, blue, u8::MAX);
    colour
}

fn stroke(pen: &Pen) -> Stroke {
    let line_cap = match pen.cap {
        Cap::Butt => LineCap::Butt,
        Cap::Round => LineCap::Round,
        Cap::Square => LineCap::Square,
    };
    let dash = StrokeDash::new(pen.dashes.clone(), 0.0);
    Stroke { width: pen.width, line_cap, line_join: LineJoin::Round, dash, ..Stroke::default() }
}

fn traced(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}

/// The outlines of a label's glyphs, unless it has only spaces.
fn lettered(label: &Label) -> Option<tiny_skia::Path> {
    let lettering = Lettering::standard();
    let start = Point::new(lettering.left(label), label.at.y);
    let place = |along: f32, up: f32| start + Point::new(along, -up) * label.size;
    traced(&lettering.font(label.weight).outlines(&label.text, &place))
}
