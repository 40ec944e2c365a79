//! What a text says of how its next puzzle is written: `digits 0-8`, `box 3x2` or `symbols ABCD` on
//! a line above it, or the same with `=` after its cells.

use crate::grid::{Shape, Symbols};
use crate::read::Hints;
use crate::read::hints::highest_digit;

pub(super) enum Setting {
    DigitsFromZeroTo(usize),
    Boxes(Shape),
    Symbols(Symbols),
}

impl Setting {
    /// The setting that `text` is, with nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let (key, value) = text.trim().split_once([' ', ':', '='])?;
        let value = value.trim_start();
        let bare = value.trim_start_matches([':', '=', ' ']);
        match key.to_ascii_lowercase().as_str() {
            "digits" => highest_digit(bare).map(Self::DigitsFromZeroTo),
            "box" => bare.parse().ok().map(Self::Boxes),
            // With a capital, the line is more likely a title such as `Symbols used`.
            _ if key == "symbols" => Symbols::of_any_count(value).ok().map(Self::Symbols),
            _ => None,
        }
    }

    /// The settings that follow the cells in `text`, and the text with spaces in their place.
    pub fn after_cells(text: &str) -> Option<(Vec<Self>, String)> {
        const SMALLEST_PUZZLE: usize = Shape::MIN_SIZE.pow(2);
        memchr::memchr(b'=', text.as_bytes()).filter(|_| !text.starts_with("# "))?;
        let (mut settings, mut rest) = (Vec::new(), String::new());
        for word in text.split_inclusive([' ', '\t']) {
            match Self::parse(word).filter(|_| word.contains('=') && rest.len() > SMALLEST_PUZZLE) {
                Some(setting) => {
                    settings.push(setting);
                    rest.extend(word.chars().map(|_| ' '));
                }
                None => rest.push_str(word),
            }
        }
        (!settings.is_empty()).then_some((settings, rest))
    }

    /// `hints` with this setting, where they are silent.
    pub fn added_to(self, hints: &Hints) -> Result<Hints, String> {
        let mut hints = hints.clone();
        match self {
            Self::DigitsFromZeroTo(highest) => return hints.with_digits_from_zero(highest),
            Self::Boxes(shape) => hints.shape = hints.shape.or(Some(shape)),
            Self::Symbols(symbols) => hints.symbols = hints.symbols.or(Some(symbols)),
        }
        if hints.agree() {
            Ok(hints)
        } else {
            Err("the box and the symbols are of different sizes".into())
        }
    }
}
