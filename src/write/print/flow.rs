//! Text that runs down one page and on to the next.

use super::key::TypesetKey;
use super::lettering::Lettering;
use super::page::Page;
use super::style::PanelStyle;
use crate::write::drawing::{Anchor, KeyEntry, Label, Point, Rectangle};

pub(super) struct Flow<'a> {
    pub lettering: Lettering<'a>,
    /// The part of each page that is written on.
    area: Rectangle,
    pages: Vec<Page>,
    /// How much of the last page's height is taken.
    used: f32,
}

impl<'a> Flow<'a> {
    /// A flow has no page until something is written.
    pub fn new(area: Rectangle, lettering: Lettering<'a>) -> Self {
        Self { lettering, area, pages: Vec::new(), used: f32::INFINITY }
    }

    /// A flow that goes on from `page`, of which so much height is `used`.
    pub fn below(page: Page, used: f32, area: Rectangle, lettering: Lettering<'a>) -> Self {
        Self { lettering, area, pages: vec![page], used }
    }

    /// The height that is left on this page, less a hair for rounding.
    pub fn room(&self) -> f32 {
        self.area.height - self.used - 0.01
    }

    /// Sets `entries` across the page.
    pub fn set(&self, entries: &[KeyEntry], size: f32) -> TypesetKey {
        TypesetKey::new(entries, self.lettering.regular, size, self.area.width)
    }

    /// Writes paragraphs of running text.
    pub fn prose(&mut self, paragraphs: &[String], size: f32) {
        for paragraph in paragraphs {
            self.paragraphs(self.set(&[KeyEntry::plain(paragraph)], size));
            self.skip(0.4 * size);
        }
    }

    /// Writes a few words in centred lines.
    pub fn centred(&mut self, text: &str, size: f32) {
        for line in self.lettering.regular.wrap_evenly(text, 0.8 * self.area.width / size) {
            let (page, strip) = self.take(1.3 * size);
            let at = strip.point(0.5, 0.0) + Point::new(0.0, size);
            page.write(Label::new(line, at, Anchor::Middle, size));
        }
        self.skip(0.7 * size);
    }

    pub fn width(&self) -> f32 {
        self.area.width
    }

    pub fn skip(&mut self, height: f32) {
        self.used += height;
    }

    /// Starts a new page, unless this one has so much room left.
    pub fn need(&mut self, height: f32) {
        if self.used + height > self.area.height {
            self.pages.push(Page::default());
            self.used = 0.0;
        }
    }

    /// The next strip of this height, and its page.
    pub fn take(&mut self, height: f32) -> (&mut Page, Rectangle) {
        self.need(height);
        let corner = self.area.corner + Point::new(0.0, self.used);
        self.used += height;
        let page = self.pages.last_mut().expect("the first strip starts a page");
        (page, Rectangle { corner, height, ..self.area })
    }

    /// Writes one bold line, at the top of a strip of this `height`.
    pub fn heading(&mut self, text: &str, size: f32, height: f32) {
        let text = self.lettering.bold.fit(text, self.area.width / size);
        let (page, strip) = self.take(height);
        page.write(
            Label::new(text, strip.corner + Point::new(0.0, size), Anchor::Start, size).bold(),
        );
    }

    /// Writes as much of `key` as the rest of the page holds.
    fn fill(&mut self, key: &mut TypesetKey) {
        let (height, whole) = (self.area.height - self.used, key.height());
        let (page, strip) = self.take(0.0);
        key.draw(page, Rectangle { height, ..strip });
        self.used += whole;
    }

    /// Writes all of `text`, on as many pages as it takes.
    pub fn paragraphs(&mut self, mut text: TypesetKey) {
        while !text.is_empty() {
            self.need(text.opening_height());
            self.fill(&mut text);
        }
    }

    /// Writes a bold `term`, with its `meaning` beside it from `indent` on.
    pub fn definition(&mut self, term: &str, indent: f32, meaning: &str, size: f32) {
        let width = self.width() - indent;
        let mut text =
            TypesetKey::new(&[KeyEntry::plain(meaning)], self.lettering.regular, size, width);
        let term = self.lettering.bold.fit(term, indent / size - 0.3);
        let (page, strip) = self.take(text.height());
        page.write(
            Label::new(term, strip.corner + Point::new(0.0, size), Anchor::Start, size).bold(),
        );
        text.draw(
            page,
            Rectangle { corner: strip.corner + Point::new(indent, 0.0), width, ..strip },
        );
    }

    /// Writes what found no room of the key of the puzzle with this `title`.
    pub fn continue_key(&mut self, title: &str, mut key: TypesetKey, style: &PanelStyle) {
        let words = self.lettering.words;
        let title = if title.is_empty() { words.text("rules") } else { title };
        let heading = words.fill("continued", &[("title", &title)]);
        while !key.is_empty() {
            self.need(style.caption_room() + key.height());
            self.heading(&heading, style.caption.0, style.caption_room());
            self.fill(&mut key);
        }
    }

    pub fn into_pages(self) -> Vec<Page> {
        self.pages
    }
}
