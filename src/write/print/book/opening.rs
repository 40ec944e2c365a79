//! The pages that open a chapter, and the solutions.

use std::ops::Range;

use super::design::Design;
use super::display::CentredPage;
use super::manuscript::{Chapter, advice, levels, numbers, range_of_levels};
use super::{example, rules};
use crate::write::drawing::{Anchor, KeyEntry, Weight};
use crate::write::print::flow::Flow;
use crate::write::print::page::Page;
use crate::write::words::capitalized;

/// In ems. More would not fit above the rule of a chapter's opening, on the smallest page.
const LONGEST_HEADING: f32 = 55.0;
/// How far the heading moves up to make room for rules or a long text, as a share of the page.
const LIFT: f32 = 0.19;

/// `puzzles` are the chapter's indices in the book.
pub(super) fn of_chapter(
    number: usize,
    chapter: &Chapter,
    puzzles: Range<usize>,
    design: &Design,
) -> Vec<Page> {
    let (words, size) = (design.lettering.words, design.typography.text);
    let rules = rules::general(&chapter.puzzles, words, true);
    let is_brief = match &chapter.text[..] {
        [only] => design.lettering.regular.width(only) * size < 2.2 * design.block.width,
        text => text.is_empty(),
    };
    let lift = if is_brief && rules.is_empty() && chapter.example.is_none() { 0.0 } else { LIFT };
    let mut centred = heading(&chapter.title, lift, design);
    let (em, label) = (centred.em, words.fill("chapter", &[("number", &number)]));
    centred.write(&label, Weight::Regular, 1.1 * em, 0.12 - lift..0.24 - lift, Anchor::End);
    let range = numbers(puzzles, words);
    centred.write(&range, Weight::Regular, 1.1 * em, 0.43 - lift..0.51 - lift, Anchor::Start);

    let mut flow = below(centred, 0.5 - lift, design);
    match levels(&chapter.puzzles)[..] {
        [level] if chapter.title.to_lowercase() == words.text(level.name()).to_lowercase() => {
            if chapter.text.is_empty() {
                flow.centred(advice(level, words), size);
            }
        }
        ref levels => {
            if let Some(range) = range_of_levels(levels, words) {
                flow.centred(&capitalized(&range), size);
            }
        }
    }
    match &chapter.text[..] {
        [only] if is_brief => flow.centred(only, size),
        text => flow.prose(text, size),
    }
    if !rules.is_empty() {
        let lead = flow.set(&[KeyEntry::plain(words.text("rules-of-chapter"))], size);
        let rules = flow.set(&rules, size).without_type_under(design.typography.puzzle.least_type);
        rules::subheading(&mut flow, "rules", size, lead.height() + rules.opening_height());
        flow.paragraphs(lead);
        flow.paragraphs(rules);
    }
    if let Some(entry) = &chapter.example {
        flow.skip(size);
        example::draw_variant(&mut flow, entry, design);
    }
    flow.into_pages()
}

pub(super) fn of_solutions(design: &Design) -> Vec<Page> {
    let words = design.lettering.words;
    let mut flow = below(heading(words.text("solutions"), 0.0, design), 0.43, design);
    flow.centred(words.text("givens-are-bold"), design.typography.text);
    flow.into_pages()
}

fn heading<'a>(title: &str, lift: f32, design: &Design<'a>) -> CentredPage<'a> {
    let mut centred = CentredPage::new(design);
    let title = design.lettering.bold.fit(title, LONGEST_HEADING);
    centred.write(
        &title,
        Weight::Bold,
        2.8 * centred.em,
        0.25 - lift..0.385 - lift,
        Anchor::Middle,
    );
    centred.rule(0.4 - lift);
    centred
}

/// A flow that starts at the share `down` of the page.
fn below<'a>(centred: CentredPage, down: f32, design: &Design<'a>) -> Flow<'a> {
    Flow::below(centred.page, down * design.block.height, design.block, design.lettering)
}
