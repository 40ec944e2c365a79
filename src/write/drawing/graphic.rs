//! All that a picture is made of: filled paths, stroked paths and labels.

use super::plane::{Path, Point, Rectangle};
use crate::puzzle::rules::look::Hue;

/// The height of a digit in ems, by which it is centred.
pub(crate) const DIGIT_HEIGHT: f32 = 0.714;
/// The width of a digit in ems.
const DIGIT_WIDTH: f32 = 0.572;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    /// So many per cent of a hue, mixed with the paper. All of grey is the ink, so a dark page can
    /// swap the two.
    Mixed(Hue, u8),
    /// For dots, whose colour is their meaning on any paper.
    White,
    Black,
    /// The red, green and blue of a book's cover.
    #[cfg(feature = "print")]
    Exact([u8; 3]),
}

impl Paint {
    pub const INK: Self = Self::Mixed(Hue::Grey, 100);
    pub const PAPER: Self = Self::Mixed(Hue::Grey, 0);

    /// The red, green and blue on white paper.
    pub fn rgb(self) -> [u8; 3] {
        let (hue, share) = match self {
            Self::Mixed(hue, percent) => (hue, f32::from(percent) / 100.0),
            Self::White => return [255; 3],
            Self::Black => return [0; 3],
            #[cfg(feature = "print")]
            Self::Exact(rgb) => return rgb,
        };
        let full: [u8; 3] = match hue {
            Hue::Grey => [0, 0, 0],
            Hue::Green => [20, 175, 60],
            Hue::Orange => [250, 130, 0],
            Hue::Purple => [160, 60, 220],
            Hue::Yellow => [225, 180, 0],
            Hue::Peach => [240, 115, 75],
            Hue::Teal => [0, 160, 160],
            Hue::Red => [230, 40, 45],
            Hue::Blue => [25, 125, 235],
            Hue::Pink => [235, 70, 165],
        };
        full.map(|part| 255 - (f32::from(255 - part) * share).round() as u8)
    }

    pub fn hex(self) -> String {
        let [red, green, blue] = self.rgb();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The shape of a stroke's ends. Bends are always round.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Clone)]
pub(crate) struct Pen {
    pub paint: Paint,
    pub width: f32,
    pub cap: Cap,
    /// The lengths of dashes and gaps in turn. A solid line has none.
    pub dashes: Vec<f32>,
}

impl Pen {
    pub fn new(paint: Paint, width: f32) -> Self {
        Self { paint, width, cap: Cap::Round, dashes: Vec::new() }
    }

    pub fn capped(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    pub fn dashed(self, dashes: &[f32]) -> Self {
        Self { dashes: dashes.to_vec(), ..self }
    }

    /// With round dots, whose centres are so far apart.
    pub fn dotted(self, spacing: f32) -> Self {
        // Some viewers leave out a dash of no length.
        const DOT: f32 = 0.002;
        self.dashed(&[DOT, spacing - DOT])
    }

    pub fn stroke(self, path: Path) -> Graphic {
        Graphic::Stroke(path, self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// The part of a label that stands at its point.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of a label that comes before its point.
    pub fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// A line of text whose baseline passes through `at`.
#[derive(Clone)]
pub(crate) struct Label {
    pub text: String,
    pub at: Point,
    pub anchor: Anchor,
    pub size: f32,
    pub weight: Weight,
    pub paint: Paint,
}

impl Label {
    pub fn new(text: impl ToString, at: Point, anchor: Anchor, size: f32) -> Self {
        let text = text.to_string();
        Self { text, at, anchor, size, weight: Weight::Regular, paint: Paint::INK }
    }

    pub fn centred(text: impl ToString, centre: Point, size: f32) -> Self {
        Self::new(text, centre + Point::new(0.0, size * DIGIT_HEIGHT / 2.0), Anchor::Middle, size)
    }

    /// A centred label, which is made smaller if it would be wider than `room`.
    pub fn centred_within(text: impl ToString, centre: Point, size: f32, room: f32) -> Self {
        let width = Self::centred(text.to_string(), centre, size).bounds().width;
        Self::centred(text, centre, size * (room / width).min(1.0))
    }

    pub fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    /// The room that it takes if its characters are digits.
    pub fn bounds(&self) -> Rectangle {
        let width = self.text.chars().count() as f32 * DIGIT_WIDTH * self.size;
        let height = DIGIT_HEIGHT * self.size;
        let corner = self.at - Point::new(self.anchor.share() * width, height);
        Rectangle { corner, width, height }
    }
}

#[derive(Clone)]
pub(crate) enum Graphic {
    /// A loop that runs the other way round makes a hole.
    Fill(Path, Paint),
    Stroke(Path, Pen),
    Text(Label),
}

impl From<Label> for Graphic {
    fn from(label: Label) -> Self {
        Self::Text(label)
    }
}

impl Graphic {
    /// A copy that is `scale` times as large, with its origin moved to `origin`.
    pub fn placed(&self, origin: Point, scale: f32) -> Self {
        let place = |point: &mut Point| *point = origin + *point * scale;
        let place_all =
            |path: &mut Path| path.0.iter_mut().flat_map(|it| it.points()).for_each(place);
        let mut copy = self.clone();
        match &mut copy {
            Self::Fill(path, _) => place_all(path),
            Self::Stroke(path, pen) => {
                place_all(path);
                pen.width *= scale;
                pen.dashes.iter_mut().for_each(|length| *length *= scale);
            }
            Self::Text(label) => {
                place(&mut label.at);
                label.size *= scale;
            }
        }
        copy
    }

    /// The size of its type, if it is text.
    #[cfg(feature = "print")]
    pub fn type_size(&self) -> Option<f32> {
        let Self::Text(label) = self else { return None };
        Some(label.size)
    }

    /// The room that it takes, unless it is an empty path.
    pub fn bounds(&self) -> Option<Rectangle> {
        let (mut path, reach) = match self {
            Self::Fill(path, _) => (path.clone(), 0.0),
            Self::Stroke(path, pen) => (path.clone(), pen.width / 2.0),
            Self::Text(label) => return Some(label.bounds()),
        };
        let points = path.0.iter_mut().flat_map(|segment| segment.points());
        points.map(|point| Rectangle::around(*point, reach)).reduce(Rectangle::union)
    }
}
