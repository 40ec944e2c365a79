//! The rules in words, each beside the sample of its sign.

use super::font::Font;
use super::page::Page;
use crate::write::drawing::{Anchor, Graphic, KeyEntry, Label, Point, Rectangle, SAMPLE_ROOM};

/// In ems: the height of a line, the room between two entries, and that after a sample.
const LEADING: f32 = 1.3;
const ENTRY_GAP: f32 = 0.3;
const SAMPLE_GAP: f32 = 0.6;

/// A key that is broken into lines, and can be drawn a part at a time.
pub(super) struct TypesetKey {
    lines: Vec<KeyLine>,
    size: f32,
    /// In ems.
    indent: f32,
}

struct KeyLine {
    text: String,
    sample: Vec<Graphic>,
    /// In ems, with the gap that follows it if it ends a sentence.
    height: f32,
}

impl TypesetKey {
    /// Sets `entries` in type of this `size`, in lines of this `width`.
    pub fn new(entries: &[KeyEntry], font: &Font, size: f32, width: f32) -> Self {
        let has_samples = entries.iter().any(|entry| !entry.sample.is_empty());
        let indent = if has_samples { SAMPLE_ROOM.width + SAMPLE_GAP } else { 0.0 };
        let mut lines = Vec::new();
        for entry in entries {
            let first = lines.len();
            let room = width / size - indent;
            let texts = font.break_words(font.wrap(&entry.words, room), room).into_iter();
            lines.extend(texts.map(|text| KeyLine { text, sample: Vec::new(), height: LEADING }));
            lines[first].sample = entry.sample.clone();
            lines.last_mut().expect("a sentence has a line").height += ENTRY_GAP;
        }
        Self { lines, size, indent }
    }

    /// Leaves out the lettering of a sample where it is smaller than `least`.
    pub fn without_type_under(mut self, least: f32) -> Self {
        for line in &mut self.lines {
            line.sample.retain(|it| it.type_size().is_none_or(|size| size * self.size >= least));
        }
        self
    }

    /// The height of the lines that must start a page together.
    pub fn opening_height(&self) -> f32 {
        self.size * self.lines.iter().take(2).map(|line| line.height + ENTRY_GAP).sum::<f32>()
    }

    pub fn height(&self) -> f32 {
        self.size * self.lines.iter().map(|line| line.height).sum::<f32>()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// How many lines go in this `height`. A sentence is broken only if it is the first.
    fn fitting(&self, height: f32) -> usize {
        let (mut used, mut whole) = (0.0, None);
        for (count, line) in self.lines.iter().enumerate() {
            if (used + LEADING) * self.size > height {
                return whole.unwrap_or(count);
            }
            used += line.height;
            if line.height > LEADING {
                whole = Some(count + 1);
            }
        }
        self.lines.len()
    }

    /// Draws the lines that fit in `area`, and keeps the rest.
    pub fn draw(&mut self, page: &mut Page, area: Rectangle) {
        let mut corner = area.corner;
        for line in self.lines.drain(..self.fitting(area.height)) {
            page.0.extend(line.sample.iter().map(|graphic| graphic.placed(corner, self.size)));
            let at = corner + Point::new(self.indent, 1.0) * self.size;
            page.write(Label::new(&line.text, at, Anchor::Start, self.size));
            corner.y += line.height * self.size;
        }
    }
}
