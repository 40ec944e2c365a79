//! One puzzle in a rectangle: its caption, its grid with any clues round it, and its key.

use super::grid::{PlacedGrid, marked_cells, smallest_type};
use super::key::TypesetKey;
use super::lettering::Lettering;
use super::page::{CaptionedPuzzle, Page};
use super::style::PanelStyle;
use super::tiling::Tiling;
use crate::logic::rate::Grade;
use crate::write::drawing::{
    Anchor, Graphic, Illustration, KeyEntry, Label, Paint, Path, Pen, Point, Rectangle,
};
use crate::write::words::printable;

/// The room between a grid and its key.
const KEY_GAP: f32 = 9.0;
/// The shares of its full size that a grid may shrink to, to make room for its key.
const SHRINKING: [f32; 9] = [1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];

/// The words round a grid.
#[derive(Default)]
pub(super) struct Caption {
    /// The puzzle's place among several, from 1.
    pub number: Option<usize>,
    pub name: Option<String>,
    /// Above the grid, on the right.
    pub remark: String,
    /// In the place of a remark.
    pub stars: Option<u8>,
    /// Below the grid, on the right.
    pub footnote: String,
}

impl Caption {
    /// The number and the name, which stand above the grid on the left.
    pub fn title(&self, lettering: Lettering) -> String {
        match (self.number, self.name.as_deref().map(printable)) {
            (Some(number), Some(name)) => format!("{number}. {name}"),
            (Some(number), None) => numbered(number, lettering),
            (None, name) => name.unwrap_or_default(),
        }
    }

    /// The width in which nothing but a name is cut short.
    fn least_width(&self, style: &PanelStyle, lettering: Lettering) -> f32 {
        let number = self.number.map_or(0.0, |it| lettering.bold.width(&numbered(it, lettering)));
        let above = number + 1.1 + self.remark_width(lettering);
        (above * style.caption.0).max(lettering.regular.width(&self.footnote) * style.footnote)
    }

    /// In ems.
    fn remark_width(&self, lettering: Lettering) -> f32 {
        self.stars
            .map_or_else(|| lettering.regular.width(&self.remark), |_| Grade::MOST_STARS.into())
    }
}

fn numbered(number: usize, lettering: Lettering) -> String {
    lettering.words.fill("number", &[("number", &number)])
}

/// A row of stars that ends at `end`, of which `count` are filled. Few fonts have them.
fn draw_stars(page: &mut Page, count: u8, end: Point, size: f32) {
    for star in 0..Grade::MOST_STARS {
        let centre =
            end + Point::new(f32::from(star) + 0.5 - f32::from(Grade::MOST_STARS), -0.35) * size;
        let outline = Path::polygon((0..10_u8).map(|corner| {
            let (sine, cosine) = (f32::from(corner) * std::f32::consts::PI / 5.0).sin_cos();
            centre + Point::new(sine, -cosine) * (size * if corner % 2 == 0 { 0.44 } else { 0.19 })
        }));
        if star < count {
            page.0.push(Graphic::Fill(outline.clone(), Paint::INK));
        }
        page.0.push(Pen::new(Paint::INK, 0.04 * size).stroke(outline));
    }
}

pub(super) struct Panel<'a> {
    entry: &'a CaptionedPuzzle,
    pub caption: Caption,
    style: PanelStyle,
    lettering: Lettering<'a>,
    illustration: Illustration,
    /// The least side of a cell that keeps to the style.
    least_cell: f32,
}

impl<'a> Panel<'a> {
    pub fn new(
        entry: &'a CaptionedPuzzle,
        caption: Caption,
        style: PanelStyle,
        lettering: Lettering<'a>,
    ) -> Self {
        let mut illustration =
            Illustration::in_language(&entry.puzzle, &entry.symbols, lettering.words);
        if !illustration.key.is_empty() && marked_cells(&entry.puzzle).next().is_some() {
            illustration.key.push(KeyEntry::plain(lettering.words.text("pencil-marks")));
        }
        let legible = style.least_type / smallest_type(&entry.puzzle, &illustration);
        Self {
            entry,
            caption,
            style,
            lettering,
            illustration,
            least_cell: style.least_cell.max(legible),
        }
    }

    /// A panel for a solution that is so small that signs would only hide its digits.
    pub fn miniature(
        entry: &'a CaptionedPuzzle,
        caption: Caption,
        style: PanelStyle,
        lettering: Lettering<'a>,
    ) -> Self {
        let illustration = Illustration::bare(entry.puzzle.shape());
        Self { entry, caption, style, lettering, illustration, least_cell: style.least_cell }
    }

    /// The panel with its signs alone.
    pub fn without_key(mut self) -> Self {
        self.illustration.key.clear();
        self
    }

    /// The width and the height of the smallest legible grid, with any clues round it.
    pub fn least_picture(&self) -> Point {
        let Rectangle { width, height, .. } = self.illustration.bounds;
        Point::new(width, height) * self.least_cell
    }

    pub fn has_key(&self) -> bool {
        !self.illustration.key.is_empty()
    }

    /// Whether `area` has room for a legible grid, its caption and its whole key.
    pub fn fits(&self, area: Rectangle) -> bool {
        self.largest_cell(area) >= self.least_cell.min(self.style.largest_cell)
            && self.holds_words(area)
    }

    /// Whether `area` has room for the caption and the whole key, however small the grid.
    pub fn holds_words(&self, area: Rectangle) -> bool {
        let (cell, key) = self.fit(area);
        area.width.min(area.height) >= self.caption.least_width(&self.style, self.lettering)
            && key.height() <= self.key_area(area, cell).height.max(0.0)
    }

    /// The area for a panel with no key, at this `place`. A small grid has the middle of its slot.
    pub fn slot(&self, tiling: Tiling, place: usize) -> Rectangle {
        if !self.is_square() {
            return tiling.share(place);
        }
        let slot = tiling.slot(place, self.words_height());
        let spare = slot.width - self.cell_limit() * self.entry.puzzle.shape().rows() as f32;
        slot.grown(-spare.max(0.0) / 2.0)
    }

    /// The area for any panel at this `place`, with its spare height shared above and below it.
    pub fn centred(&self, tiling: Tiling, place: usize) -> Rectangle {
        if !self.has_key() && self.is_square() {
            return tiling.slot(place, self.words_height());
        }
        let share = tiling.share(place);
        let (cell, key) = self.fit(share);
        let spare = self.key_area(share, cell).height - key.height();
        let drop = if tiling.columns == 1 { 0.4 * spare.max(0.0) } else { 0.0 };
        Rectangle { corner: share.corner + Point::new(0.0, drop), ..share }
    }

    /// Draws the puzzle at the top of `area`, and returns what found no room there of its key.
    pub fn draw_puzzle(&self, page: &mut Page, area: Rectangle) -> TypesetKey {
        let (cell, mut key) = self.fit(area);
        let (picture, mut room) = (self.picture_area(area, cell), self.key_area(area, cell));
        // A long title may use the width that the grid gave up to make room for its key.
        let size = self.style.caption.0;
        let title = (self.lettering.bold.width(&self.caption.title(self.lettering)) + 1.0) * size;
        let is_cut =
            title.max(self.caption.least_width(&self.style, self.lettering)) > picture.width;
        let is_wide = is_cut && !key.is_empty() && picture.width < room.width;
        let corner = Point::new(room.corner.x, picture.corner.y);
        let wide = Rectangle { corner, width: room.width, ..picture };
        self.draw_caption(page, if is_wide { wide } else { picture });
        let grid = self.grid(picture, cell);
        grid.draw(page, self.entry.puzzle.givens());
        grid.draw_candidates(page);
        if key.height() > room.height && !key.is_empty() {
            room.height -= self.style.caption_room();
            let at = room.point(1.0, 1.0) + Point::new(0.0, size);
            let size = self.style.footnote.max(8.0);
            page.write(
                Label::new(self.lettering.words.text("turn-over"), at, Anchor::End, size).bold(),
            );
        }
        key.draw(page, room);
        key
    }

    /// Draws the solution at the top of `area`, with the signs but no key, or says why there is none.
    pub fn draw_solution(&self, page: &mut Page, area: Rectangle) {
        let cell = self.largest_cell(area);
        let picture = self.picture_area(area, cell);
        self.draw_caption(page, picture);
        let grid = self.grid(picture, cell);
        match &self.entry.solution {
            Some(Ok(solution)) => grid.draw(page, solution),
            Some(Err(words)) => {
                page.write(Label::centred(words, picture.centre(), self.style.caption.0))
            }
            None => grid.draw(page, self.entry.puzzle.givens()),
        }
    }

    fn is_square(&self) -> bool {
        self.entry.puzzle.shape().rows() == self.entry.puzzle.shape().columns()
    }

    fn words_height(&self) -> f32 {
        self.style.caption_room() + self.style.footnote_room()
    }

    /// The style's largest cell, unless the grid would then be narrower than its caption.
    fn cell_limit(&self) -> f32 {
        let width = self.caption.least_width(&self.style, self.lettering);
        self.style.largest_cell.max(width / self.illustration.bounds.width)
    }

    fn largest_cell(&self, area: Rectangle) -> f32 {
        let bounds = self.illustration.bounds;
        (area.width / bounds.width)
            .min((area.height - self.words_height()) / bounds.height)
            .min(self.cell_limit())
    }

    /// The largest side of a cell that leaves room for the key, or else the least, and that key.
    fn fit(&self, area: Rectangle) -> (f32, TypesetKey) {
        let largest = self.largest_cell(area);
        let with_share = |share: f32| {
            let cell = (share * largest).max(self.least_cell.min(largest));
            let width = self.key_area(area, cell).width;
            let size = (width / 36.0).clamp(self.style.key.0, self.style.key.1);
            let key = TypesetKey::new(&self.illustration.key, self.lettering.regular, size, width);
            (cell, key.without_type_under(self.style.least_type))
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
        let corner =
            area.corner + Point::new((area.width - width) / 2.0, self.style.caption_room());
        Rectangle { corner, width, height }
    }

    fn key_area(&self, area: Rectangle, cell: f32) -> Rectangle {
        let picture = self.picture_area(area, cell);
        let width = picture.width.max(self.style.narrowest_key * self.style.key.0).min(area.width);
        let below = self.style.footnote_room() + KEY_GAP;
        let corner = picture.point(0.5, 1.0) + Point::new(-width / 2.0, below);
        Rectangle { corner, width, height: area.corner.y + area.height - corner.y }
    }

    fn draw_caption(&self, page: &mut Page, picture: Rectangle) {
        let (Caption { remark, footnote, .. }, style) = (&self.caption, &self.style);
        let (least, most) = style.caption;
        let size = (least * picture.width / 300.0).clamp(least, most);
        let room = picture.width / size - self.caption.remark_width(self.lettering) - 1.0;
        let title = self.lettering.bold.fit(&self.caption.title(self.lettering), room);
        let at = |across| picture.point(across, 0.0) - Point::new(0.0, 0.7 * size);
        page.write(Label::new(title, at(0.0), Anchor::Start, size).bold());
        page.write(Label::new(remark, at(1.0), Anchor::End, size));
        if let Some(stars) = self.caption.stars {
            draw_stars(page, stars, at(1.0), size);
        }
        let at = picture.point(1.0, 1.0) + Point::new(0.0, 1.45 * style.footnote);
        page.write(Label::new(footnote, at, Anchor::End, style.footnote));
    }

    fn grid(&self, picture: Rectangle, cell: f32) -> PlacedGrid<'_> {
        let origin = picture.corner - self.illustration.bounds.corner * cell;
        let (entry, illustration) = (self.entry, &self.illustration);
        PlacedGrid { entry, illustration, origin, cell, style: &self.style }
    }
}
