//! One puzzle in a rectangle: its caption, its grid with any clues round it, and its key.

use super::grid::{PlacedGrid, marked_cells};
use super::key::TypesetKey;
use super::{CaptionedPuzzle, Page};
use crate::write::drawing::{Anchor, Illustration, KeyEntry, Label, Point, Rectangle, Weight};
use crate::write::words::printable;

pub(super) const CAPTION_SIZE: f32 = 10.5;
pub(super) const CAPTION_ROOM: f32 = 18.0;
/// A 4×4 that filled the page would look like a poster.
pub(super) const LARGEST_CELL: f32 = 56.0;
/// The room between a grid and its key.
const KEY_GAP: f32 = 9.0;
/// A key may be wider than a grid that is narrower than this.
const NARROWEST_KEY: f32 = 300.0;
/// The shares of its full size that a grid may shrink to, to make room for its key.
const SHRINKING: [f32; 9] = [1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];

pub(super) struct Panel<'a> {
    entry: &'a CaptionedPuzzle,
    /// Its place in a book of several puzzles, from 1.
    number: Option<usize>,
    illustration: Illustration,
}

impl<'a> Panel<'a> {
    pub fn new(entry: &'a CaptionedPuzzle, number: Option<usize>) -> Self {
        let mut illustration = Illustration::of(&entry.puzzle, &entry.symbols);
        if !illustration.key.is_empty() && marked_cells(&entry.puzzle).next().is_some() {
            let words = "A cell with small digits holds one of them.".to_owned();
            illustration.key.push(KeyEntry { words, sample: Vec::new(), rules: Vec::new() });
        }
        Self { entry, number, illustration }
    }

    /// The number and the name.
    pub fn title(&self) -> String {
        match (self.number, self.entry.name.as_deref().map(printable)) {
            (Some(number), Some(name)) => format!("{number}. {name}"),
            (Some(number), None) => format!("No. {number}"),
            (None, name) => name.unwrap_or_default(),
        }
    }

    /// Whether the puzzle's whole key would find room in `area`.
    pub fn fits(&self, area: Rectangle) -> bool {
        let (cell, key) = self.fit(area);
        key.height() <= self.key_area(area, cell).height.max(0.0)
    }

    /// Draws the puzzle at the top of `area`, and returns what found no room there of its key.
    pub fn draw_puzzle(&self, page: &mut Page, area: Rectangle) -> TypesetKey {
        let (cell, mut key) = self.fit(area);
        let (picture, mut room) = (self.picture_area(area, cell), self.key_area(area, cell));
        // A long title may use the width that the grid gave up to make room for its key.
        let is_cut = Weight::Bold.width(&self.title()) > picture.width / CAPTION_SIZE - 1.0;
        let is_wide = is_cut && !key.is_empty() && picture.width < room.width;
        let corner = Point::new(room.corner.x, picture.corner.y);
        self.caption(page, if is_wide { Rectangle { corner, ..room } } else { picture });
        let grid = self.grid(picture, cell);
        grid.draw(page, self.entry.puzzle.givens());
        grid.draw_candidates(page);
        if key.height() > room.height && !key.is_empty() {
            room.height -= CAPTION_ROOM;
            let at = room.point(1.0, 1.0) + Point::new(0.0, CAPTION_SIZE);
            page.write(Label::new("The rules go on overleaf.", at, Anchor::End, 8.0).bold());
        }
        key.draw(page, room);
        key
    }

    /// Draws the solution at the top of `area`, with the signs but no key, or says why there is none.
    pub fn draw_solution(&self, page: &mut Page, area: Rectangle) {
        let cell = self.largest_cell(area);
        let picture = self.picture_area(area, cell);
        self.caption(page, picture);
        let grid = self.grid(picture, cell);
        match &self.entry.solution {
            Some(Ok(solution)) => grid.draw(page, solution),
            Some(Err(words)) => page.write(Label::centred(words, picture.centre(), CAPTION_SIZE)),
            None => grid.draw(page, self.entry.puzzle.givens()),
        }
    }

    fn largest_cell(&self, area: Rectangle) -> f32 {
        let bounds = self.illustration.bounds;
        (area.width / bounds.width)
            .min((area.height - CAPTION_ROOM) / bounds.height)
            .min(LARGEST_CELL)
    }

    /// The largest side of a cell that leaves room for the key, or else the least, and that key.
    fn fit(&self, area: Rectangle) -> (f32, TypesetKey) {
        let with_share = |share: f32| {
            let cell = share * self.largest_cell(area);
            let width = self.key_area(area, cell).width;
            (cell, TypesetKey::new(&self.illustration.key, (width / 36.0).clamp(7.5, 10.5), width))
        };
        let has_room = |(cell, key): &(f32, TypesetKey)| {
            key.is_empty() || key.height() <= self.key_area(area, *cell).height
        };
        let least = || with_share(SHRINKING[SHRINKING.len() - 1]);
        SHRINKING.into_iter().map(with_share).find(has_room).unwrap_or_else(least)
    }

    /// Where the grid stands with its clues.
    fn picture_area(&self, area: Rectangle, cell: f32) -> Rectangle {
        let Rectangle { width, height, .. } = self.illustration.bounds;
        let (width, height) = (width * cell, height * cell);
        let corner = area.corner + Point::new((area.width - width) / 2.0, CAPTION_ROOM);
        Rectangle { corner, width, height }
    }

    fn key_area(&self, area: Rectangle, cell: f32) -> Rectangle {
        let picture = self.picture_area(area, cell);
        let width = picture.width.max(NARROWEST_KEY).min(area.width);
        let corner = picture.point(0.5, 1.0) + Point::new(-width / 2.0, KEY_GAP);
        Rectangle { corner, width, height: area.corner.y + area.height - corner.y }
    }

    /// Writes the title on the left and the rating on the right, above `picture`.
    fn caption(&self, page: &mut Page, picture: Rectangle) {
        let rating = self.entry.rating.map(|it| format!("Rating {it:.1}")).unwrap_or_default();
        let size = CAPTION_SIZE * (picture.width / 300.0).clamp(1.0, 1.3);
        let room = picture.width / size - Weight::Regular.width(&rating) - 1.0;
        let at = |across| picture.point(across, 0.0) - Point::new(0.0, 0.7 * size);
        page.write(
            Label::new(Weight::Bold.fit(&self.title(), room), at(0.0), Anchor::Start, size).bold(),
        );
        page.write(Label::new(rating, at(1.0), Anchor::End, size));
    }

    fn grid(&self, picture: Rectangle, cell: f32) -> PlacedGrid<'_> {
        let origin = picture.corner - self.illustration.bounds.corner * cell;
        PlacedGrid { entry: self.entry, illustration: &self.illustration, origin, cell }
    }
}
