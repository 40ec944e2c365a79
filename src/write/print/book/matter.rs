//! The front and back matter that the publisher writes: the copyright page, and pages of text.

use super::design::Design;
use super::display;
use super::edition::{Copyright, TextSection};
use crate::write::drawing::KeyEntry;
use crate::write::print::flow::Flow;
use crate::write::print::lettering::one_line;
use crate::write::print::page::Page;

/// The notice stands at the foot of its page, in the type of the running heads.
pub(super) fn copyright(title: &str, copyright: &Copyright, design: &Design) -> Vec<Page> {
    let (Copyright { year, holder, publisher, isbn, text }, words) =
        (copyright, design.lettering.words);
    let notice = one_line(&words.fill("copyright", &[("year", year), ("holder", holder)]));
    let isbn = if isbn.is_empty() { String::new() } else { words.fill("isbn", &[("isbn", isbn)]) };
    let mut lines = vec![title, &notice, words.text("rights")];
    lines.retain(|line| !line.is_empty());
    lines.extend(text.iter().map(String::as_str));
    lines.extend([publisher, &isbn].map(String::as_str).into_iter().filter(|it| !it.is_empty()));
    let size = design.typography.head;
    let text = design.flow().set(&Vec::from_iter(lines.into_iter().map(KeyEntry::plain)), size);
    let above = (design.block.height - text.height() - size).max(0.0);
    let mut flow = Flow::below(Page::default(), above, design.block, design.lettering);
    flow.paragraphs(text);
    flow.into_pages()
}

/// A few words with no title are centred, as a dedication is.
pub(super) fn section(TextSection { title, text }: &TextSection, design: &Design) -> Vec<Page> {
    let size = design.typography.text;
    let length: f32 = text.iter().map(|it| design.lettering.regular.width(it) * size).sum();
    if title.is_empty() && length < 4.0 * design.block.width {
        let above = 0.3 * design.block.height;
        let mut flow = Flow::below(Page::default(), above, design.block, design.lettering);
        text.iter().for_each(|paragraph| flow.centred(paragraph, size));
        return flow.into_pages();
    }
    let mut flow = if title.is_empty() { design.flow() } else { display::headed(title, design) };
    flow.prose(text, size);
    flow.into_pages()
}
