//! The drawings of rules that SudokuPad would not draw by itself.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::kept::{Kept, Places};
use super::prose::Shown;
use super::{name, names, push};
use crate::grid::{Cell, Shape};
use crate::puzzle::Rule;
use crate::puzzle::dialect::{self, CLONE_TAG, DRAWN, OWN_KEY, Point, wording};
use crate::puzzle::rules::look::{Hue, Sign, Texture};
use crate::write::drawing::nth_letter;
use crate::write::restate;

const GREY: &str = "#B8B8B8";
const WHITE: &str = "#FFFFFF";
const BLACK: &str = "#000000";

/// Colours whose red, green and blue lie within this distance, on scales of 255, have one name.
const SAME_HUE: i32 = 45;

/// Draws the rules that have a userscript's key, unless the setter has. A line takes the colour
/// that the setter gave to others of its kind.
pub(super) fn draw_stated(keys: &mut Value, shown: &mut [Shown], shape: Shape, kept: &mut Kept) {
    let size = shape.digit_count();
    let (mut colours, mut undrawn) = (HashMap::new(), Vec::new());
    for Shown { rule, .. } in shown.iter() {
        let key = restate::naming(rule).and_then(|naming| naming.fpuzzles).map(|(key, _)| key);
        let Some(&(_, tag)) = DRAWN.iter().find(|&&(own, _)| Some(own) == key) else { continue };
        let Some(sign) = wording::sign(rule, size) else { continue };
        // The userscript draws one cage round all the indexers of a kind.
        if matches!(sign, Sign::Tint(..)) {
            let kind = shown.iter().filter(|it| it.rule.name() == rule.name());
            let all = Vec::from_iter(kind.flat_map(|it| names(it.rule.cells())));
            if kept.claim(&all.iter().map(String::as_str).collect()) {
                continue;
            }
        }
        let places = match rule.line() {
            Some(line) => vec![name(before(&line.cells(shape)))],
            None => names(rule.cells()),
        };
        let places = Places::from_iter(places.iter().map(String::as_str));
        if !kept.claim(&places) {
            undrawn.push((rule, sign, tag));
        } else if let Some(own) = kept.colour_of_line(&places) {
            colours.insert(wording::meaning(rule, size), own.to_owned());
        }
    }
    for (rule, sign, tag) in undrawn {
        let own = colours.get(&wording::meaning(rule, size));
        let ink = own.map_or(line_colour(sign), String::as_str);
        draw_sign(Pen { keys, tag }, sign, ink, rule, shape);
    }
    for it in shown {
        let own = colours.get(&wording::meaning(&it.rule, size));
        let ours = wording::sign(&it.rule, size).map(line_colour);
        it.is_restyled = own.zip(ours).is_some_and(|(own, ours)| !is_same_hue(own, ours));
    }
}

/// Whether a player would call two colours of the form `#RRGGBB` by the same name.
fn is_same_hue(one: &str, other: &str) -> bool {
    let channel = |colour: &str, at: usize| i32::from_str_radix(colour.get(at..at + 2)?, 16).ok();
    let squares = [1, 3, 5].map(|at| Some((channel(one, at)? - channel(other, at)?).pow(2)));
    squares.into_iter().sum::<Option<i32>>().is_some_and(|sum| sum <= SAME_HUE.pow(2))
}

/// Marks the two shapes of each clone with a letter, to which our sentence for clones refers.
pub(super) fn letter_clones(keys: &mut Value, shown: &[Shown]) {
    let mut letters: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    for (index, clone) in shown.iter().filter(|it| it.rule.name() == "clone").enumerate() {
        let (one, other) = clone.rule.cells().split_at(clone.rule.cells().len() / 2);
        for &first in [one, other].iter().filter_map(|half| half.iter().min()) {
            letters.entry(first).or_default().push(nth_letter(index));
        }
    }
    let mut pen = Pen { keys, tag: CLONE_TAG };
    for (cell, letters) in letters {
        pen.corner_text(cell, &letters.join(","));
    }
}

/// Draws `sign` for a rule that f-puzzles cannot state.
pub(super) fn draw_unstated(keys: &mut Value, sign: Sign, rule: &Rule, shape: Shape) {
    for part in rule.parts(shape).iter() {
        draw_sign(Pen { keys, tag: OWN_KEY }, sign, line_colour(sign), part, shape);
    }
}

/// Draws `sign` on the cells of `rule`, with any line in the colour `ink`.
fn draw_sign(mut pen: Pen, sign: Sign, ink: &str, rule: &Rule, shape: Shape) {
    let number = match rule.numbers() {
        [number] if rule.has_total() || !matches!(sign, Sign::Cage(_)) => number.to_string(),
        _ => String::new(),
    };
    let whole = rule.cells_on(shape);
    let (Some(&first), Some(&last)) = (whole.first(), whole.last()) else { return };
    let mut lines = rule.segments();
    if lines.len() < 2 {
        lines = vec![&whole];
    }
    match sign {
        // SudokuPad knows the tags of indexers, and tints their cages.
        Sign::Tint(hue, _) => pen
            .add("cage", json!({"cells": names(&whole), "outlineC": colour(hue), "fontC": BLACK})),
        Sign::Cage(_) => {
            let cage =
                json!({"cells": names(&whole), "value": number, "outlineC": BLACK, "fontC": BLACK});
            pen.add("cage", cage);
        }
        Sign::Line(..) => pen.lines(&lines, ink, 0.35),
        Sign::Thermometer(texture) => {
            let is_hollow = texture == Texture::Hollow;
            pen.lines(&lines, ink, 0.6);
            if is_hollow {
                pen.lines(&lines, WHITE, 0.4);
            }
            pen.mark("circle", &[first], [if is_hollow { WHITE } else { ink }, ink], 0.8, 0);
        }
        Sign::Chevron => {
            // It points to the second cell, and SudokuPad turns text clockwise.
            let (from, to) = (dialect::point(first), dialect::point(last));
            let angle = ((to.0 - from.0) as f64).atan2((to.1 - from.1) as f64).to_degrees().round();
            let chevron = json!({
                "cells": names(&whole), "value": ">", "fontC": BLACK, "size": 0.8, "angle": angle as i32,
            });
            pen.add("text", chevron);
        }
        Sign::Arrow => {
            pen.lines(&lines, GREY, 0.1);
            pen.mark("circle", &[first], [WHITE, GREY], 0.8, 0);
            if let [.., before, _] = whole[..] {
                pen.text(
                    name(dialect::point(last)),
                    pointer(dialect::point(before), dialect::point(last)),
                    GREY,
                );
            }
        }
        Sign::Circles(..) | Sign::Diamonds(_) => {
            let (kind, side, angle) = if matches!(sign, Sign::Circles(..)) {
                ("circle", 0.8, 0)
            } else {
                ("rectangle", 0.55, 45)
            };
            pen.lines(&lines, ink, 0.15);
            [first, last].iter().for_each(|&end| pen.mark(kind, &[end], [WHITE, ink], side, angle));
        }
        Sign::WhiteDot | Sign::BlackDot => {
            let fill = if sign == Sign::WhiteDot { WHITE } else { BLACK };
            let edges = lines.iter().flat_map(|line| line.windows(line.len().clamp(1, 2)));
            edges.for_each(|edge| pen.mark("circle", edge, [fill, BLACK], 0.25, 0));
        }
        Sign::CornerDot | Sign::Quadruple => pen.mark("circle", &whole, [WHITE, BLACK], 0.3, 0),
        Sign::Pointer | Sign::DiagonalClue | Sign::Clue(_) => {
            let (from, next) =
                (dialect::point(first), dialect::point(*whole.get(1).unwrap_or(&first)));
            let arrow = if matches!(sign, Sign::Clue(_)) { "" } else { pointer(from, next) };
            pen.text(name(before(&whole)), &format!("{number}{arrow}"), BLACK);
        }
        Sign::Disc => pen.in_each(&whole, "circle", [GREY, GREY], 0.7, 0),
        Sign::Square => pen.in_each(&whole, "rectangle", [GREY, GREY], 0.7, 0),
        Sign::Ring => pen.in_each(&whole, "circle", [WHITE, BLACK], 0.8, 0),
        Sign::Diamond => pen.in_each(&whole, "rectangle", [WHITE, BLACK], 0.55, 45),
        // The wording names the cells, so shading is enough to lead the eye to them.
        _ => pen.in_each(&whole, "rectangle", ["#DDDDDD"; 2], 0.9, 0),
    }
}

/// The place from which a clue looks along `cells`, of which there is at least one.
fn before(cells: &[Cell]) -> Point {
    let (from, next) =
        (dialect::point(cells[0]), dialect::point(*cells.get(1).unwrap_or(&cells[0])));
    (from.0 - (next.0 - from.0).signum(), from.1 - (next.1 - from.1).signum())
}

/// Adds drawings to the keys of a puzzle, with a tag that says what they are the picture of.
struct Pen<'a> {
    keys: &'a mut Value,
    tag: &'static str,
}

impl Pen<'_> {
    fn add(&mut self, kind: &str, mut drawing: Value) {
        drawing["fromConstraint"] = json!(self.tag);
        push(self.keys, kind, drawing);
    }

    /// Small text near the top left of `cell`. A drawing stands at the mean of its places.
    fn corner_text(&mut self, cell: Cell, text: &str) {
        let (row, column) = dialect::point(cell);
        let places = [0, 0, 1].map(|back| name((row - back, column - back)));
        self.add("text", json!({"cells": places, "value": text, "fontC": BLACK, "size": 0.45}));
    }

    fn lines(&mut self, lines: &[&[Cell]], colour: &str, width: f64) {
        let lines = Vec::from_iter(lines.iter().map(|line| names(line)));
        self.add("line", json!({"lines": lines, "outlineC": colour, "width": width}));
    }

    /// One circle or rectangle, in the middle of `cells`.
    fn mark(
        &mut self,
        kind: &str,
        cells: &[Cell],
        [fill, outline]: [&str; 2],
        side: f64,
        angle: u8,
    ) {
        let mark = json!({
            "cells": names(cells), "baseC": fill, "outlineC": outline, "fontC": BLACK,
            "width": side, "height": side, "angle": angle,
        });
        self.add(kind, mark);
    }

    fn in_each(&mut self, cells: &[Cell], kind: &str, colours: [&str; 2], side: f64, angle: u8) {
        cells.chunks(1).for_each(|cell| self.mark(kind, cell, colours, side, angle));
    }

    fn text(&mut self, place: String, text: &str, colour: &str) {
        self.add("text", json!({"cells": [place], "value": text, "fontC": colour, "size": 0.8}));
    }
}

/// The arrow that points from one place towards another.
fn pointer(from: Point, to: Point) -> &'static str {
    let side = |step: isize| (step.signum() + 1) as usize;
    [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]][side(to.0 - from.0)][side(to.1 - from.1)]
}

fn line_colour(sign: Sign) -> &'static str {
    match sign {
        Sign::Line(hue, _) | Sign::Circles(hue, _) | Sign::Diamonds(hue) => colour(hue),
        _ => GREY,
    }
}

/// The pale form of `hue`, on which digits stay legible.
fn colour(hue: Hue) -> &'static str {
    match hue {
        Hue::Grey => GREY,
        Hue::Green => "#6ADB6A",
        Hue::Orange => "#FFA94D",
        Hue::Purple => "#E887E8",
        Hue::Yellow => "#D4C86A",
        Hue::Peach => "#FFC4A3",
        Hue::Teal => "#3CB4B4",
        Hue::Red => "#F07070",
        Hue::Blue => "#4FC3F7",
        Hue::Pink => "#F7A1CB",
    }
}
