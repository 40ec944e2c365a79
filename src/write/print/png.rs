//! Pages as one PNG picture. Each is trimmed to what is on it, and they stand one below another.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::{GlyphId, OutlineBuilder};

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

fn bounds(page: &Page) -> Rectangle {
    let of = |graphic: &Graphic| match graphic {
        Graphic::Text(label) => {
            let corner = Point::new(label.left(), label.at.y - label.size);
            Some(Rectangle { corner, width: label.width(), height: label.size })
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
    let (weight, unit) = (label.weight, label.size * label.weight.ems(1.0_f32));
    let mut glyphs = GlyphOutlines { builder: PathBuilder::new(), left: 0.0 };
    for character in label.text.chars() {
        weight.face().outline_glyph(GlyphId(weight.glyph(character)), &mut glyphs);
        glyphs.left += weight.advance(character) * label.size / unit;
    }
    // In a font, y counts upwards.
    let place = Transform::from_row(unit, 0.0, 0.0, -unit, label.left(), label.at.y);
    glyphs.builder.finish()?.transform(place)
}

/// Glyphs side by side, in the units of their font.
struct GlyphOutlines {
    builder: PathBuilder,
    /// Where the next one starts.
    left: f32,
}

impl OutlineBuilder for GlyphOutlines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.builder.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.builder.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.builder.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.builder.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
