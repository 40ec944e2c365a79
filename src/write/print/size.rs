//! The size of a page, and its names.

use std::fmt;
use std::str::FromStr;

use crate::base::limits;

/// In points.
pub(super) const INCH: f32 = 72.0;
pub(super) const MILLIMETRE: f32 = INCH / 25.4;

/// The width and the height of a page, from 100 to 1,200 mm each.
///
/// Parse one from `a4`, `a5` or `letter`, from inches such as `6x9`, or from millimetres such as
/// `156x234mm`. A size prints in inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl PageSize {
    pub(crate) const A4: Self = Self { width: 595.28, height: 841.89 };
    pub(crate) const A5: Self = Self { width: 419.53, height: 595.28 };
    /// US letter, 8.5 by 11 inches.
    pub const LETTER: Self = Self::inches(8.5, 11.0);

    pub(crate) const fn inches(width: f32, height: f32) -> Self {
        Self { width: width * INCH, height: height * INCH }
    }

    /// Whether it is at least as wide and as high as `other`.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.width >= other.width && self.height >= other.height
    }
}

impl Default for PageSize {
    /// A4.
    fn default() -> Self {
        Self::A4
    }
}

impl fmt::Display for PageSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inches = |points: f32| (points / INCH * 100.0).round() / 100.0;
        write!(f, "{}x{}", inches(self.width), inches(self.height))
    }
}

/// Why some text is not a [`PageSize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PageSizeError {
    /// The text is neither a name nor two lengths.
    #[error("expected a4, a5, letter, inches such as 6x9, or millimetres such as 156x234mm")]
    Unknown,
    /// A side is too short or too long.
    #[error(
        "each side must be from {} to {} mm; a size is in inches unless it ends in mm",
        limits::PAGE_MILLIMETRES.start(),
        limits::PAGE_MILLIMETRES.end()
    )]
    OutOfRange,
}

impl FromStr for PageSize {
    type Err = PageSizeError;

    fn from_str(text: &str) -> Result<Self, PageSizeError> {
        let text = text.trim().to_ascii_lowercase();
        let (sides, unit) = match (&*text, text.strip_suffix("mm")) {
            ("a4", _) => return Ok(Self::A4),
            ("a5", _) => return Ok(Self::A5),
            ("letter", _) => return Ok(Self::LETTER),
            (_, Some(sides)) => (sides, MILLIMETRE),
            (_, None) => (text.strip_suffix("in").unwrap_or(&text), INCH),
        };
        let side = |number: &str| {
            let number: f32 = number.trim().parse().map_err(|_| PageSizeError::Unknown)?;
            if !limits::PAGE_MILLIMETRES.contains(&(number * (unit / MILLIMETRE))) {
                return Err(PageSizeError::OutOfRange);
            }
            Ok(number * unit)
        };
        let (width, height) = sides.split_once(['x', '×']).ok_or(PageSizeError::Unknown)?;
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}
