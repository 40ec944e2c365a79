//! A solved puzzle that shows how to play.

use super::design::Design;
use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::write::print::flow::Flow;
use crate::write::print::page::CaptionedPuzzle;
use crate::write::print::panel::{Caption, Panel};
use crate::write::print::style::PanelStyle;
use crate::write::print::tiling::Tiling;

/// A puzzle and its solution, for a book with 9×9 grids and for any other.
const EXAMPLES: [[&str; 2]; 2] = [
    [
        ".7.1.....45....8.6...7....2..4.68.1..8.....43....3.6....5..7.3...2.......47.2...1",
        "278156394451392876693784152324968715586271943719435628165847239832519467947623581",
    ],
    ["3.2..........1.3", "3421123443122143"],
];

const GAP: f32 = 20.0;
/// The cell of an example, where there is room and its signs need no more.
const CELL: f32 = 30.0;

/// A plain sudoku. It is a 9×9 if that `is_wanted` and is legible beside its solution.
pub(super) fn classic(is_wanted: bool, design: &Design) -> CaptionedPuzzle {
    let is_legible = classic_side(design) >= 9.0 * design.typography.solution.least_cell;
    let [puzzle, solution] = EXAMPLES[usize::from(!is_wanted || !is_legible)]
        .map(|text| text.parse::<Puzzle>().expect("the example is valid"));
    let (symbols, solution) = (Symbols::NUMBERS, Some(Ok(solution.givens().clone())));
    CaptionedPuzzle { puzzle, symbols, name: None, rating: None, solution }
}

fn classic_side(design: &Design) -> f32 {
    ((design.block.width - GAP) / 2.0).min(design.block.height / 3.4)
}

pub(super) fn draw_classic(flow: &mut Flow, entry: &CaptionedPuzzle, design: &Design) {
    let side = classic_side(design).min(CELL * entry.puzzle.shape().rows() as f32);
    draw(flow, entry, side, true, design);
}

/// Draws the puzzle beside its solution if both are legible so, and otherwise the solution alone.
pub(super) fn draw_variant(flow: &mut Flow, entry: &CaptionedPuzzle, design: &Design) {
    let least = panel(entry, "example", design).least_picture() * 1.001;
    let (half, caption) = ((flow.width() - GAP) / 2.0, style(design).caption_room());
    let is_pair = least.x <= half;
    let widest = if is_pair { half } else { flow.width() };
    let cell = if is_pair { CELL } else { design.typography.puzzle.largest_cell };
    let usual = least.y.max(cell * entry.puzzle.shape().rows() as f32);
    let highest = usual.min(least.y * widest / least.x);
    flow.need((least.y.min(highest) + caption).min(design.block.height));
    draw(flow, entry, highest.min(flow.room() - caption), is_pair, design);
}

fn draw(flow: &mut Flow, entry: &CaptionedPuzzle, height: f32, is_pair: bool, design: &Design) {
    let (page, area) = flow.take(height + style(design).caption_room());
    if is_pair {
        let tiling = Tiling { area, columns: 2, rows: 1, gap: GAP };
        panel(entry, "example", design).draw_puzzle(page, tiling.share(0));
        panel(entry, "solution", design).draw_solution(page, tiling.share(1));
    } else {
        panel(entry, "solved-example", design).draw_solution(page, area);
    }
}

fn style(design: &Design) -> PanelStyle {
    let caption = (design.typography.text, design.typography.text);
    PanelStyle { largest_cell: f32::INFINITY, caption, ..design.typography.solution }
}

fn panel<'a>(entry: &'a CaptionedPuzzle, key: &str, design: &Design<'a>) -> Panel<'a> {
    let name = Some(design.lettering.words.text(key).to_owned());
    Panel::new(entry, Caption { name, ..Caption::default() }, style(design), design.lettering)
        .without_key()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Solver;

    #[test]
    fn each_example_has_the_one_solution_that_is_shown() {
        for [puzzle, solution] in EXAMPLES {
            let found = Solver::new().start().solutions(&puzzle.parse().unwrap(), 2).unwrap();
            assert_eq!(Vec::from_iter(found.iter().map(ToString::to_string)), [solution]);
        }
    }
}
