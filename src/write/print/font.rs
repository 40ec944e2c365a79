//! A font and its measures, which are in ems.

use ttf_parser::{Face, GlyphId, OutlineBuilder, Permissions, name_id};

use crate::write::drawing::{Path, Point, Segment};
use crate::write::wrap;

pub(crate) struct Font<'a> {
    pub(super) file: &'a [u8],
    pub(super) face: Face<'a>,
}

impl<'a> Font<'a> {
    /// The font in `file`, or why a PDF cannot have it.
    pub fn parse(file: &'a [u8]) -> Result<Self, &'static str> {
        let face = Face::parse(file, 0).map_err(|_| "this is not a TrueType or OpenType font")?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() {
            return Err("this font has no outlines that a PDF can hold");
        }
        if let Some(os2) = tables.os2
            && (os2.permissions() == Some(Permissions::Restricted)
                || !os2.is_outline_embedding_allowed())
        {
            return Err("the licence in this font forbids embedding it in a PDF");
        }
        Ok(Self { file, face })
    }

    /// The PostScript name, such as `NotoSans-Bold`.
    pub(super) fn name(&self) -> String {
        let names = self.face.names().into_iter();
        let mut names = names.filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        let mut name = names.find_map(|name| name.to_string()).unwrap_or_else(|| "Font".to_owned());
        name.retain(|character| character.is_ascii_alphanumeric() || character == '-');
        name
    }

    /// The glyph of `character`, or 0, an empty box, if the font has none.
    pub fn glyph(&self, character: char) -> u16 {
        self.face.glyph_index(character).map_or(0, |glyph| glyph.0)
    }

    pub fn ems(&self, font_units: impl Into<f32>) -> f32 {
        font_units.into() / f32::from(self.face.units_per_em())
    }

    pub fn advance(&self, character: char) -> f32 {
        match self.glyph(character) {
            // An SVG viewer takes it from another font, where it may be as wide as it is high.
            0 => 1.0,
            glyph => self.ems(self.face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0)),
        }
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(&self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut left = room - self.advance('…');
        let fitting = text.chars().take_while(|&character| {
            left -= self.advance(character);
            left >= 0.0
        });
        fitting.collect::<String>().trim_end().to_owned() + "…"
    }

    /// `text` in lines that are no wider than `room`, unless one word is.
    pub fn wrap(&self, text: &str, room: f32) -> Vec<String> {
        let mut words = Vec::from_iter(text.split(' '));
        // A number that ends the sentence is not left alone on a line.
        if let [.., before, last] = words[..]
            && last.len() <= 3
        {
            words.truncate(words.len() - 2);
            words.push(&text[text.len() - before.len() - 1 - last.len()..]);
        }
        wrap::lines(&words, " ", room, &|word| self.width(word))
    }

    /// Centred `text` in lines of about one length. A word that is wider than `room` is broken.
    pub fn wrap_evenly(&self, text: &str, room: f32) -> Vec<String> {
        let count = self.wrap(text, room).len();
        let mut narrower =
            (10..20).map(|twentieths| self.wrap(text, room * twentieths as f32 / 20.0));
        let even = narrower.find(|lines| lines.len() == count);
        self.break_words(even.unwrap_or_else(|| self.wrap(text, room)), room)
    }

    /// Cuts up each of the `wrapped` lines that is wider than `room`.
    pub fn break_words(&self, wrapped: Vec<String>, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for line in wrapped {
            if self.width(&line) <= room {
                lines.push(line);
                continue;
            }
            let characters = Vec::from_iter(line.split_inclusive(|_| true));
            lines.extend(wrap::lines(&characters, "", room, &|it| self.width(it)));
        }
        lines
    }

    /// The outlines of `text`. `place` takes ems along the baseline, and above it, to the page.
    pub(super) fn outlines(&self, text: &str, place: &dyn Fn(f32, f32) -> Point) -> Path {
        let (mut segments, mut left) = (Vec::new(), 0.0);
        for character in text.chars() {
            let place = &|x: f32, y: f32| place(left + self.ems(x), self.ems(y));
            let mut outline = Outline { segments, place, last: Point::default() };
            self.face.outline_glyph(GlyphId(self.glyph(character)), &mut outline);
            segments = outline.segments;
            left += self.advance(character);
        }
        Path(segments)
    }
}

/// The outline of one glyph.
struct Outline<'a> {
    segments: Vec<Segment>,
    /// Takes a point in the font's units, from the start of the glyph, to the page.
    place: &'a dyn Fn(f32, f32) -> Point,
    last: Point,
}

impl OutlineBuilder for Outline<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.last = (self.place)(x, y);
        self.segments.push(Segment::Move(self.last));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.last = (self.place)(x, y);
        self.segments.push(Segment::Line(self.last));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, end) = ((self.place)(x1, y1), (self.place)(x, y));
        let [first, second] = [self.last, end].map(|it| it + (control - it) * (2.0 / 3.0));
        self.last = end;
        self.segments.push(Segment::Curve([first, second, end]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.last = (self.place)(x, y);
        self.segments.push(Segment::Curve([(self.place)(x1, y1), (self.place)(x2, y2), self.last]));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
