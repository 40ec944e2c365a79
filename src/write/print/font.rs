//! The typeface, Noto Sans, and its measures. A `Weight` measures in ems.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::write::drawing::{Label, Weight};
use crate::write::wrap;

impl Weight {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn name(self) -> &'static str {
        ["NotoSans-Regular", "NotoSans-Bold"][self as usize]
    }

    pub fn file(self) -> &'static [u8] {
        [notosans::REGULAR_TTF, notosans::BOLD_TTF][self as usize]
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            Weight::ALL.map(|weight| Face::parse(weight.file(), 0).expect("the font is valid"))
        });
        &FACES[self as usize]
    }

    /// The glyph of `character`, or 0, an empty box, if the font has none.
    pub fn glyph(self, character: char) -> u16 {
        self.face().glyph_index(character).map_or(0, |glyph| glyph.0)
    }

    pub fn ems(self, font_units: impl Into<f32>) -> f32 {
        font_units.into() / f32::from(self.face().units_per_em())
    }

    pub fn advance(self, character: char) -> f32 {
        match self.glyph(character) {
            // An SVG viewer takes it from another font, where it may be as wide as it is high.
            0 => 1.0,
            glyph => self.ems(self.face().glyph_hor_advance(GlyphId(glyph)).unwrap_or(0)),
        }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(self, text: &str, room: f32) -> String {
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
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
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
    pub fn wrap_evenly(self, text: &str, room: f32) -> Vec<String> {
        let count = self.wrap(text, room).len();
        let mut narrower =
            (10..20).map(|twentieths| self.wrap(text, room * twentieths as f32 / 20.0));
        let even = narrower.find(|lines| lines.len() == count);
        self.break_words(even.unwrap_or_else(|| self.wrap(text, room)), room)
    }

    /// Cuts up each of the `wrapped` lines that is wider than `room`.
    pub fn break_words(self, wrapped: Vec<String>, room: f32) -> Vec<String> {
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
}

impl Label {
    pub fn width(&self) -> f32 {
        self.weight.width(&self.text) * self.size
    }

    /// Where its first character starts.
    pub fn left(&self) -> f32 {
        self.at.x - self.anchor.share() * self.width()
    }
}
