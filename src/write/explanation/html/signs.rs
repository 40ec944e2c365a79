//! The signs of a puzzle's rules and their key, as the page's script is told them.
//!
//! A rule is its position among the puzzle's rules, from 0.

use serde::Serialize;

use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{
    Graphic, Illustration, Paint, Point, Rectangle, SAMPLE_ROOM, SvgNode, Tier, board,
};

/// The side of a cell in the page's drawing, which is `CELL` in `layout.js`.
const CELL: f32 = 60.0;
/// The units of a sample to an em.
const EM: f32 = 16.0;

/// The left, top, width and height of a rectangle.
type PageBox = [f32; 4];

#[derive(Serialize)]
pub(super) struct PageSigns {
    /// From the bottom up.
    parts: Vec<PagePart>,
    key: Vec<PageKeyEntry>,
    /// The view box of each sample.
    sample: PageBox,
    /// How far the clues outside the grid reach, on the side where that is farthest.
    reach: f32,
    /// The part of a cell that is free for candidates, unless all of it is.
    clearing: Option<PageBox>,
}

#[derive(Serialize)]
struct PagePart {
    /// The tint of shared cells has none.
    rule: Option<usize>,
    /// `ground`, `under` or `over` the lines of the grid.
    level: &'static str,
    node: SvgNode,
}

#[derive(Serialize)]
struct PageKeyEntry {
    words: String,
    sample: Vec<SvgNode>,
    rules: Vec<usize>,
}

impl PageSigns {
    pub fn new(puzzle: &Puzzle, symbols: &Symbols) -> Self {
        let Illustration { tints, parts, key, bounds, clearing, .. } =
            Illustration::of(puzzle, symbols);
        let beyond = bounds.point(1.0, 1.0) - board::bounds(puzzle.shape()).point(1.0, 1.0);
        let reaches = [-bounds.corner.x, -bounds.corner.y, beyond.x, beyond.y];
        let tints =
            tints.iter().map(|it| PagePart { rule: None, level: "ground", node: node(it, CELL) });
        let parts = parts.into_iter().map(|part| PagePart {
            rule: Some(part.rule.index()),
            level: match part.tier {
                Tier::Window | Tier::Tint => "ground",
                Tier::Solid | Tier::Inside | Tier::Line | Tier::End => "under",
                Tier::Mark | Tier::Clue => "over",
            },
            node: node(&part.graphic, CELL),
        });
        let key = key.into_iter().map(|entry| PageKeyEntry {
            words: entry.words,
            sample: entry.sample.iter().map(|graphic| node(graphic, EM)).collect(),
            rules: entry.rules.iter().map(|rule| rule.index()).collect(),
        });
        Self {
            parts: tints.chain(parts).collect(),
            key: key.collect(),
            sample: page_box(SAMPLE_ROOM, EM),
            reach: CELL * reaches.into_iter().fold(0.0, f32::max),
            clearing: clearing.map(|clearing| page_box(clearing, CELL)),
        }
    }
}

/// The sign of the one rule of `puzzle`, as its key shows it.
pub(crate) fn sample_of_sign(puzzle: &Puzzle, symbols: &Symbols) -> Vec<SvgNode> {
    let entry = PageSigns::new(puzzle, symbols).key.into_iter().find(|it| !it.rules.is_empty());
    entry.map_or_else(Vec::new, |entry| entry.sample)
}

fn page_box(Rectangle { corner, width, height }: Rectangle, scale: f32) -> PageBox {
    [corner.x, corner.y, width, height].map(|length| length * scale)
}

fn node(graphic: &Graphic, scale: f32) -> SvgNode {
    SvgNode::of(&graphic.placed(Point::default(), scale), colour)
}

/// The style sheet says what the ink is and what it is mixed with, so signs suit a dark page too.
fn colour(paint: Paint) -> String {
    let Paint::Mixed(hue, percent) = paint else { return paint.hex() };
    let full =
        if hue == Hue::Grey { "var(--pen)".to_owned() } else { Paint::Mixed(hue, 100).hex() };
    format!("color-mix(in srgb,{full} {percent}%,var(--base))")
}
