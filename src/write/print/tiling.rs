//! The places of several panels on one page.

use crate::write::drawing::{Point, Rectangle};

/// An area that is cut into columns and rows, with a gap between them.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub area: Rectangle,
    pub columns: usize,
    pub rows: usize,
    pub gap: f32,
}

impl Tiling {
    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// One of the area's equal parts, which count from 0, row by row.
    pub fn share(self, place: usize) -> Rectangle {
        let Self { area, columns, rows, gap } = self;
        let step =
            Point::new((area.width + gap) / columns as f32, (area.height + gap) / rows as f32);
        let corner = area.corner + self.offset(place, step);
        Rectangle { corner, width: step.x - gap, height: step.y - gap }
    }

    /// A part like a [`share`](Self::share), but just large enough for a square and for words of this height.
    pub fn slot(self, place: usize, words: f32) -> Rectangle {
        let Self { area, columns, rows, gap } = self;
        let share = self.share(0);
        let side = share.width.min(share.height - words);
        // Spare room goes mostly to the margins, so that the grids stay together.
        let step = Point::new(
            (share.width + gap).min(side + 1.6 * gap),
            (share.height + gap).min(side + (3.0 * gap).max(words + 2.0 * gap)),
        );
        let spare_width = area.width - step.x * (columns - 1) as f32 - side;
        let spare_height = area.height - words - step.y * (rows - 1) as f32 - side;
        let first = area.corner + Point::new(spare_width / 2.0, spare_height * 0.4);
        Rectangle { corner: first + self.offset(place, step), width: side, height: side + words }
    }

    fn offset(self, place: usize, step: Point) -> Point {
        Point::new((place % self.columns) as f32 * step.x, (place / self.columns) as f32 * step.y)
    }
}
