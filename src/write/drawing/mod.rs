//! The picture of a puzzle's rules, which the web page, SVG, PDF and PNG all draw.
//!
//! An [`Illustration`] is the [`Graphic`]s of each rule's sign, in units of a cell, and a key. The
//! table of rules says which sign a rule has. [`areas`], [`lines`], [`marks`] and [`clues`] each
//! make a [`sketch`] of some [`signs`], which is dropped if it would hide an earlier one. A rule that
//! gets no sign, for either reason, is spelt out in the [`key`], so that none is ever lost.

mod areas;
mod clues;
mod graphic;
mod key;
mod lines;
mod marks;
mod outline;
mod plane;
mod signs;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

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
pub(crate) use sketch::Tier;
use sketch::{SignContext, SignSpec};
pub(crate) use svg::SvgNode;

use super::words::and_list;
use crate::base::sort::ColdSort;
use crate::grid::{HouseKind, Symbols};
use crate::puzzle::rules::look::Sign;
use crate::puzzle::{Puzzle, Rule, RuleNumber};

/// A part of a rule's sign.
pub(crate) struct SignPart {
    pub rule: RuleNumber,
    pub tier: Tier,
    pub graphic: Graphic,
}

pub(crate) struct Illustration {
    /// From the bottom up.
    pub parts: Vec<SignPart>,
    pub key: Vec<KeyEntry>,
    /// The grid with the clues outside it.
    pub bounds: Rectangle,
    /// The part of a cell that the signs leave free for pencil marks, if they take any.
    pub clearing: Option<Rectangle>,
}

impl Illustration {
    pub fn of(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        let shape = puzzle.shape();
        let mut context = SignContext::new(puzzle, symbols);
        let (mut parts, mut has_headings) = (Vec::new(), false);
        let mut key = KeyWriter::default();
        let mut meanings = HashMap::new();
        for (index, rule) in puzzle.rules().iter().enumerate() {
            let number = RuleNumber::from_index(index);
            let drawn = spec(rule).and_then(|spec| {
                let meaning = rule.meaning_of_sign(shape.digit_count())?;
                // A sign has one meaning in a puzzle, unless it shows its own number.
                let is_usual =
                    *meanings.entry(rule.name()).or_insert_with(|| meaning.clone()) == meaning;
                let is_clear = is_usual || matches!(spec.sign, Sign::WhiteDot | Sign::BlackDot);
                Some((spec, meaning, is_clear.then(|| signs::draw(&mut context, spec))??))
            });
            let Some((spec, meaning, sketch)) = drawn else {
                key.spell_out(number, rule);
                continue;
            };
            let sample = || signs::sample(SignContext::for_samples(puzzle, symbols), spec);
            key.add_sign(number, meaning, sketch.is_scattered, sample);
            has_headings |= sketch.has_heading;
            let part = |(tier, graphic)| SignPart { rule: number, tier, graphic };
            parts.extend(sketch.graphics.into_iter().map(part));
        }
        parts.cold_sort_by_key(|part| part.tier);
        let key = key.finish(puzzle.rules());
        let clues = parts.iter().filter(|part| part.tier == Tier::Clue);
        let grid = Rectangle::square(Point::default(), shape.rows() as f32);
        let bounds = clues.filter_map(|part| part.graphic.bounds()).fold(grid, Rectangle::union);
        let has_marks = parts.iter().any(|part| part.tier == Tier::Mark);
        Self { parts, key, bounds, clearing: has_marks.then(|| clearing(has_headings)) }
    }

    /// No sign and no key, for a grid with so many rows.
    #[cfg(feature = "print")]
    pub fn bare(size: usize) -> Self {
        let bounds = Rectangle::square(Point::default(), size as f32);
        Self { parts: Vec::new(), key: Vec::new(), bounds, clearing: None }
    }
}

/// For a picture with no letters, a sentence on each region that its borders leave in pieces.
pub(crate) fn scattered_regions(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let regions = areas::houses(puzzle, HouseKind::Region).into_iter();
    let scattered = regions.map(outline::first_of_each_piece).filter(|firsts| firsts.len() > 1);
    scattered.map(|firsts| format!("The pieces that hold {} are one region.", and_list(firsts)))
}

fn spec(rule: &Rule) -> Option<SignSpec<'_>> {
    let (name, sign) = (rule.name(), rule.look().sign()?);
    Some(SignSpec { name, sign, cells: rule.cells(), numbers: rule.numbers(), line: rule.line() })
}

/// What is left of a cell inside its cage and its dots, and below anything written at its top.
fn clearing(has_headings: bool) -> Rectangle {
    let top = if has_headings { 0.27 } else { 0.125 };
    Rectangle { corner: Point::new(0.125, top), width: 0.75, height: 0.885 - top }
}
