//! The drawings of rules that SudokuPad would not draw by itself.

use serde_json::{Value, json};

use super::{name, names, push};
use crate::grid::{Cell, Shape};
use crate::puzzle::Rule;
use crate::puzzle::dialect::{self, DRAWN, Point};
use crate::puzzle::rules::look::{Hue, Sign};

const GREY: &str = "#B8B8B8";
const WHITE: &str = "#FFFFFF";
const BLACK: &str = "#000000";

/// Adds the drawing of `clue`, if its key is a userscript's.
pub(super) fn draw(keys: &mut Value, key: &str, clue: &Value, cells: &[String]) {
    let Some(&(_, tag, colour)) = DRAWN.iter().find(|(own, ..)| *own == key) else { return };
    let mut add = |kind, mut drawing: Value| {
        drawing["outlineC"] = json!(colour);
        drawing["fontC"] = json!(colour);
        drawing["fromConstraint"] = json!(tag);
        push(keys, kind, drawing);
    };
    let Some(lines) = clue.get("lines") else {
        return match clue.get("cell") {
            Some(cell) => {
                add("text", json!({"cells": [cell], "value": clue["value"], "size": 0.7}))
            }
            None => add("cage", json!({"cells": cells})),
        };
    };
    add("line", json!({"lines": lines, "width": 0.25}));
    let (kind, ends, side, angle) = match key {
        "doublearrow" => ("circle", 2, 0.8, 0),
        "slowthermometer" => ("circle", 1, 0.7, 0),
        "lockout" => ("rectangle", 2, 0.55, 45),
        _ => return,
    };
    for end in &[cells.first(), cells.last()][..ends] {
        add(
            kind,
            json!({"cells": [end], "baseC": "#F0F0F0", "width": side, "height": side, "angle": angle}),
        );
    }
}

/// Draws `sign` for a rule that f-puzzles cannot state. The drawings have no tag, since they are
/// not the picture of any key, and so a reader knows that there is a rule that it has not read.
pub(super) fn draw_sign(keys: &mut Value, sign: Sign, rule: &Rule, shape: Shape) {
    let number = match rule.numbers() {
        [number] if rule.has_total() || !matches!(sign, Sign::Cage(_)) => number.to_string(),
        _ => String::new(),
    };
    let whole = rule.line().map_or_else(|| rule.cells().to_vec(), |line| line.cells(shape));
    let (Some(&first), Some(&last)) = (whole.first(), whole.last()) else { return };
    let mut pen = Pen(keys);
    let mut lines = rule.segments();
    if lines.len() < 2 {
        lines = vec![&whole];
    }
    match sign {
        Sign::Cage(_) => {
            let cage =
                json!({"cells": names(&whole), "value": number, "outlineC": BLACK, "fontC": BLACK});
            push(keys, "cage", cage);
        }
        Sign::Line(hue, _) => pen.lines(&lines, colour(hue), 0.25),
        Sign::Thermometer(_) => {
            pen.lines(&lines, GREY, 0.4);
            pen.mark("circle", &[first], [GREY, GREY], 0.8, 0);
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
        Sign::Circles(hue, _) | Sign::Diamonds(hue) => {
            let (kind, side, angle) = if matches!(sign, Sign::Circles(..)) {
                ("circle", 0.8, 0)
            } else {
                ("rectangle", 0.55, 45)
            };
            pen.lines(&lines, colour(hue), 0.15);
            [first, last]
                .iter()
                .for_each(|&end| pen.mark(kind, &[end], [WHITE, colour(hue)], side, angle));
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
            let before = (from.0 - (next.0 - from.0).signum(), from.1 - (next.1 - from.1).signum());
            let arrow = if matches!(sign, Sign::Clue(_)) { "" } else { pointer(from, next) };
            pen.text(name(before), &format!("{number}{arrow}"), BLACK);
        }
        Sign::Disc => pen.in_each(&whole, "circle", [GREY, GREY], 0.7, 0),
        Sign::Square => pen.in_each(&whole, "rectangle", [GREY, GREY], 0.7, 0),
        Sign::Ring => pen.in_each(&whole, "circle", [WHITE, BLACK], 0.8, 0),
        Sign::Diamond => pen.in_each(&whole, "rectangle", [WHITE, BLACK], 0.55, 45),
        // The wording names the cells, so shading is enough to lead the eye to them.
        _ => pen.in_each(&whole, "rectangle", ["#DDDDDD"; 2], 0.9, 0),
    }
}

/// Adds drawings to the keys of a puzzle.
struct Pen<'a>(&'a mut Value);

impl Pen<'_> {
    fn lines(&mut self, lines: &[&[Cell]], colour: &str, width: f64) {
        let lines = Vec::from_iter(lines.iter().map(|line| names(line)));
        push(self.0, "line", json!({"lines": lines, "outlineC": colour, "width": width}));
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
        push(self.0, kind, mark);
    }

    fn in_each(&mut self, cells: &[Cell], kind: &str, colours: [&str; 2], side: f64, angle: u8) {
        cells.chunks(1).for_each(|cell| self.mark(kind, cell, colours, side, angle));
    }

    fn text(&mut self, place: String, text: &str, colour: &str) {
        push(
            self.0,
            "text",
            json!({"cells": [place], "value": text, "fontC": colour, "size": 0.6}),
        );
    }
}

/// The arrow that points from one place towards another.
fn pointer(from: Point, to: Point) -> &'static str {
    let side = |step: isize| (step.signum() + 1) as usize;
    [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]][side(to.0 - from.0)][side(to.1 - from.1)]
}

/// The pale form of `hue`, on which digits stay legible.
fn colour(hue: Hue) -> &'static str {
    match hue {
        Hue::Grey => GREY,
        Hue::Green => "#6ADB6A",
        Hue::Orange => "#FFA94D",
        Hue::Purple => "#C58AE8",
        Hue::Yellow => "#E6D24A",
        Hue::Peach => "#FFC4A3",
        Hue::Teal => "#3CB4B4",
        Hue::Red => "#F07070",
        Hue::Blue => "#4FC3F7",
        Hue::Pink => "#F7A1CB",
    }
}
