//! What a text says of how its next puzzle is written: `layout sohei`, `digits 0-8`, `box 3x2` or
//! `symbols ABCD` on a line above it, or the same with `=` after its cells.

use std::ops::RangeInclusive;

use super::picture_line;
use crate::grid::{Shape, Symbols};
use crate::read::Hints;
use crate::read::board::{self, StatedBoard, parse_digits};

pub(super) enum Setting {
    Layout(String),
    Digits(RangeInclusive<i32>),
    Boxes(Shape),
    Symbols(Symbols),
}

impl Setting {
    /// The setting that `text` is, with nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let (key, value) = text.trim().split_once([' ', ':', '='])?;
        let value = value.trim_start();
        let bare = value.trim_start_matches([':', '=', ' ']);
        // With a capital, some lines are more likely a title, such as `Symbols used`.
        match key.to_ascii_lowercase().as_str() {
            "digits" if key == "digits" || bare.starts_with('0') => {
                parse_digits(bare).ok().map(Self::Digits)
            }
            "box" => bare.parse().ok().map(Self::Boxes),
            _ if key == "symbols" => Symbols::of_any_count(value).ok().map(Self::Symbols),
            // Other programs write `layout: 3x3` for the boxes.
            _ if key == "layout" && (!text.contains(':') || board::layout_name(bare).is_some()) => {
                let layout = bare.replace('+', " ");
                board::is_layout(&layout).then_some(Self::Layout(layout))
            }
            _ => None,
        }
    }

    /// The settings that follow the cells in `text`, and the text with spaces in their place.
    pub fn after_cells(text: &str) -> Option<(Vec<Self>, String)> {
        const SMALLEST_PUZZLE: usize = Shape::MIN_SIZE.pow(2);
        memchr::memchr(b'=', text.as_bytes())
            .filter(|_| !text.starts_with("# ") || picture_line::starts(text, &Hints::new()))?;
        // A board with a layout may be smaller than any square grid.
        let fewest = if text.contains(" layout=") { 0 } else { SMALLEST_PUZZLE };
        let (mut settings, mut rest) = (Vec::new(), String::new());
        for word in text.split_inclusive([' ', '\t']) {
            match Self::parse(word).filter(|_| word.contains('=') && rest.len() > fewest) {
                Some(setting) => {
                    settings.push(setting);
                    rest.extend(word.chars().map(|_| ' '));
                }
                None => rest.push_str(word),
            }
        }
        (!settings.is_empty()).then_some((settings, rest))
    }

    /// `hints` with `settings`, where they are silent. Of two settings of a kind, the first counts.
    pub fn apply(settings: Vec<Self>, hints: &Hints) -> Result<Hints, String> {
        let (mut board, mut symbols) = (StatedBoard::default(), None);
        for setting in settings.into_iter().rev() {
            match setting {
                Self::Layout(layout) => board.layout = Some(layout),
                Self::Digits(digits) => board.digits = Some(digits),
                Self::Boxes(shape) => board.boxes = shape.plan().boxes,
                Self::Symbols(list) => symbols = Some(list),
            }
        }
        board.added_to(&Hints { symbols: hints.symbols.clone().or(symbols), ..hints.clone() })
    }
}
