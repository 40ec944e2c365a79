//! The picture of a puzzle's rules, which the web page, SVG, PDF and PNG all draw.
//!
//! An [`Illustration`] is the [`Graphic`]s of each rule's sign, in units of a cell, and a key. The
//! table of rules says which sign a rule has. [`areas`], [`lines`], [`marks`] and [`clues`] each
//! make a [`sketch`] of some [`signs`], which is dropped if it would hide an earlier one. A rule that
//! gets no sign, for either reason, is spelt out in the [`key`], so that none is ever lost.
//! [`statements`] takes nested rules apart, [`tags`] letters a sign that has several meanings, and
//! [`board`] and its [`notes`] show what is unusual about the board itself.

mod areas;
pub(crate) mod board;
mod clues;
mod graphic;
mod key;
mod lines;
mod marks;
mod notes;
mod outline;
mod plane;
mod signs;
mod sketch;
mod statements;
mod svg;
mod tags;
#[cfg(test)]
mod tests;

#[cfg(feature = "print")]
pub(crate) use graphic::{Anchor, Cap, DIGIT_HEIGHT, Label, Pen, Weight};
pub(crate) use graphic::{Graphic, Paint};
pub(crate) use key::KeyEntry;
use key::KeyWriter;
pub(super) use outline::shared_corner;
#[cfg(feature = "print")]
pub(crate) use plane::{Path, Segment};
pub(crate) use plane::{Point, Rectangle};
pub(crate) use signs::SAMPLE_ROOM;
use sketch::SignContext;
pub(crate) use sketch::Tier;
pub(super) use sketch::nth_letter;
use statements::Statement;
pub(crate) use svg::SvgNode;

use super::words::and_list;
use crate::base::language::Language;
use crate::base::sort::ColdSort;
use crate::grid::{HouseKind, Symbols};
use crate::puzzle::rules::look::Hue;
use crate::puzzle::{Puzzle, Rule, RuleNumber};

/// A part of a rule's sign.
pub(crate) struct SignPart {
    pub rule: RuleNumber,
    pub tier: Tier,
    pub graphic: Graphic,
}

pub(crate) struct Illustration {
    /// The cells that grids share, below all else.
    pub tints: Vec<Graphic>,
    /// From the bottom up.
    pub parts: Vec<SignPart>,
    pub key: Vec<KeyEntry>,
    /// The rules that their sign alone does not state: they are spelt out, or tied by letters.
    pub unclear: Vec<Rule>,
    /// The grid with the clues outside it.
    pub bounds: Rectangle,
    /// The part of a cell that the signs leave free for pencil marks, if they take any.
    pub clearing: Option<Rectangle>,
}

impl Illustration {
    pub fn of(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        Self::in_language(puzzle, symbols, Language::english())
    }

    pub fn in_language(puzzle: &Puzzle, symbols: &Symbols, language: &Language) -> Self {
        let (statements, meanings) = statements::of(puzzle, language);
        let tags = tags::assign(&statements, meanings.len());
        let mut context = SignContext::new(puzzle, symbols, &statements);
        let (mut parts, mut has_headings) = (Vec::new(), false);
        let (mut key, mut unclear) = (KeyWriter::new(language), Vec::new());
        for Statement { number, rule, meaning, instances } in &statements {
            let drawn = meaning.and_then(|meaning| {
                let tag = tags[meaning].as_deref();
                let specs = instances.iter().map(move |it| it.spec(meaning, tag));
                let sketches: Vec<_> = context.attempt(|context| {
                    specs.clone().map(|it| signs::draw(context, it)).collect()
                })?;
                Some(specs.zip(sketches))
            });
            let Some(drawn) = drawn else {
                key.spell_out(*number, rule);
                unclear.push(rule.clone());
                continue;
            };
            for (spec, sketch) in drawn {
                let sample = || signs::sample(context.for_samples(), spec);
                key.add_sign(
                    *number,
                    &meanings[spec.meaning],
                    spec.tag,
                    sketch.is_scattered,
                    sample,
                );
                unclear.extend(sketch.is_scattered.then(|| rule.clone()));
                has_headings |= sketch.has_heading;
                let part = |(tier, graphic)| SignPart { rule: *number, tier, graphic };
                parts.extend(sketch.graphics.into_iter().map(part));
            }
        }
        parts.cold_sort_by_key(|part| part.tier);
        // Grey would be taken for the shading of a rule.
        let has_shading = parts.iter().any(|part| part.tier == Tier::Tint);
        let hue = if has_shading { Hue::Orange } else { Hue::Grey };
        let mut notes = notes::on_board(puzzle, symbols, hue, language);
        notes.extend(key.finish());
        let clues = parts.iter().filter(|part| part.tier == Tier::Clue);
        let whole = board::bounds(puzzle.shape());
        let bounds = clues.filter_map(|part| part.graphic.bounds()).fold(whole, Rectangle::union);
        let has_marks = parts.iter().any(|part| part.tier == Tier::Mark);
        let clearing = has_marks.then(|| clearing(has_headings));
        Self {
            tints: board::tints(puzzle.shape(), hue),
            parts,
            key: notes,
            unclear,
            bounds,
            clearing,
        }
    }

    /// The board alone, with no sign and no key.
    #[cfg(feature = "print")]
    pub fn bare(shape: crate::grid::Shape) -> Self {
        let (tints, bounds) = (board::tints(shape, Hue::Grey), board::bounds(shape));
        Self {
            tints,
            parts: Vec::new(),
            key: Vec::new(),
            unclear: Vec::new(),
            bounds,
            clearing: None,
        }
    }
}

/// For a picture with no letters, a sentence on each region that its borders leave in pieces.
pub(crate) fn scattered_regions(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let regions = areas::houses(puzzle, HouseKind::Region).into_iter();
    let scattered = regions.map(outline::first_of_each_piece).filter(|firsts| firsts.len() > 1);
    scattered.map(|firsts| format!("The pieces that hold {} are one region.", and_list(firsts)))
}

/// What is left of a cell inside its cage and its dots, and below anything written at its top.
fn clearing(has_headings: bool) -> Rectangle {
    let top = if has_headings { 0.27 } else { 0.125 };
    Rectangle { corner: Point::new(0.125, top), width: 0.75, height: 0.885 - top }
}
