//! The fonts and the language in which pages are written.

use std::sync::LazyLock;

use super::font::Font;
use crate::base::language::Language;
use crate::write::drawing::{Label, Weight};
use crate::write::words::{is_control, printable};

static NOTO_SANS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF]
        .map(|it| Font::parse(it).expect("the font is valid"))
});

#[derive(Clone, Copy)]
pub(crate) struct Lettering<'a> {
    pub(super) regular: &'a Font<'a>,
    pub(super) bold: &'a Font<'a>,
    pub words: &'a Language,
}

impl<'a> Lettering<'a> {
    /// Noto Sans, and English.
    pub fn standard() -> Self {
        Self::new(&[], Language::english())
    }

    /// The first of `fonts` is the regular one, and the last the bold one. None means Noto Sans.
    pub fn new(fonts: &'a [Font<'a>], words: &'a Language) -> Self {
        let fonts: &[Font] = if fonts.is_empty() { &NOTO_SANS[..] } else { fonts };
        Self { regular: &fonts[0], bold: &fonts[fonts.len() - 1], words }
    }

    pub(super) fn font(self, weight: Weight) -> &'a Font<'a> {
        if weight == Weight::Bold { self.bold } else { self.regular }
    }

    /// Whether bold type must be made by thickening the regular font.
    pub(super) fn lacks_bold(self) -> bool {
        std::ptr::eq(self.regular, self.bold)
    }

    pub(super) fn width(self, label: &Label) -> f32 {
        self.font(label.weight).width(&label.text) * label.size
    }

    /// Where the first character of `label` starts.
    pub(super) fn left(self, label: &Label) -> f32 {
        label.at.x - label.anchor.share() * self.width(label)
    }

    /// Names the first character of `text` that cannot be printed.
    pub fn check(self, text: &str) -> Result<(), String> {
        let is_lacking =
            |&it: &char| is_control(it) || self.regular.glyph(it) == 0 || self.bold.glyph(it) == 0;
        let Some(lacking) = text.chars().find(is_lacking) else { return Ok(()) };
        let (shown, code) = (printable(&lacking.to_string()), u32::from(lacking));
        Err(format!("the font lacks '{shown}' (U+{code:04X})"))
    }
}

/// `text` with one space between its words, and without the marks that only say where a line may
/// break. A space that must not break is kept.
pub(crate) fn one_line(text: &str) -> String {
    let text = text.replace(['\u{ad}', '\u{200b}', '\u{feff}'], "").replace('\u{202f}', "\u{a0}");
    let words = text.trim().split(|it: char| it.is_whitespace() && it != '\u{a0}');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
