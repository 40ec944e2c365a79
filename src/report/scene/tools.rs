//! The workbench's palette: each kind of clue that can be drawn, and each rule for a whole grid.

use serde::Serialize;

use crate::grid::{Grid, Shape, Symbols};
use crate::puzzle::rules::drawable::{Drawable, Figure};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::write::drawing::SvgNode;
use crate::write::explanation::html::sample_of_sign;

#[derive(Serialize)]
pub(super) struct Tool {
    name: &'static str,
    /// How its cells are picked. It is empty for a rule on the whole grid.
    gesture: &'static str,
    /// The fewest cells of one that is drawn in a single stroke. It is 0 if that is not to be expected.
    fewest: usize,
    /// Whether the setter must say its numbers.
    is_numbered: bool,
    words: String,
    sample: Vec<SvgNode>,
}

pub(super) fn for_board(shape: Shape) -> Vec<Tool> {
    let tool = |rule: Rule, drawable: Option<Drawable>| {
        let rules = Rules::new(shape, vec![rule.clone()]).ok()?;
        let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules).ok()?;
        let (gesture, fewest) = gesture(drawable.map_or(Figure::Whole, |it| it.figure));
        Some(Tool {
            name: rule.name(),
            gesture,
            fewest,
            is_numbered: drawable.is_some_and(Drawable::is_numbered),
            words: rule.meaning_of_sign(shape.digit_count()).unwrap_or_else(|| rule.in_words()),
            sample: sample_of_sign(&puzzle, &Symbols::NUMBERS),
        })
    };
    let clues = Drawable::all().filter(|it| it.figure != Figure::Whole);
    let clues = clues.filter_map(|it| tool(it.example(shape)?, Some(it)));
    clues.chain(Rule::names().filter_map(|name| tool(name.parse().ok()?, None))).collect()
}

fn gesture(figure: Figure) -> (&'static str, usize) {
    match figure {
        Figure::Line(..) => ("Draw the line from its start.", 2),
        Figure::PillLine(..) => ("Draw over the two cells of the pill, and on along the arrow.", 3),
        Figure::Patch(..) | Figure::Strip(..) => ("Pick its cells.", 2),
        Figure::Twins(..) => ("Pick one shape, and then its copy in the same order.", 0),
        Figure::Scatter => ("Pick all its cells.", 0),
        Figure::Cell | Figure::Summit => ("Pick its cells.", 1),
        Figure::Edge => ("Draw from one cell to its neighbour.", 2),
        Figure::Corner => ("Pick the four cells round a corner.", 4),
        Figure::Outside | Figure::Beside => {
            ("Draw along the row or column, away from the clue.", 2)
        }
        Figure::Diagonal => ("Draw along the diagonal, away from the clue.", 2),
        Figure::Whole => ("", 0),
    }
}
