//! How to play: the rules, the sizes, the levels and the variants that a book holds.

use indexmap::{IndexMap, IndexSet};

use super::design::Design;
use super::display;
use super::manuscript::{Manuscript, RULES, advice, levels};
use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::write::drawing::{Illustration, KeyEntry};
use crate::write::print::flow::Flow;
use crate::write::print::grid::{MEANING_OF_MARKS, marked_cells};
use crate::write::print::key::TypesetKey;
use crate::write::print::page::{CaptionedPuzzle, Page};
use crate::write::print::panel::{Caption, Panel};
use crate::write::print::style::PanelStyle;
use crate::write::print::tiling::Tiling;
use crate::write::words::{and_list, capitalized};

/// A puzzle and its solution, for a book with 9×9 grids and for any other.
const EXAMPLES: [[&str; 2]; 2] = [
    [
        ".7.1.....45....8.6...7....2..4.68.1..8.....43....3.6....5..7.3...2.......47.2...1",
        "278156394451392876693784152324968715586271943719435628165847239832519467947623581",
    ],
    ["3.2..........1.3", "3421123443122143"],
];

pub(super) fn pages(manuscript: &Manuscript, design: &Design) -> Vec<Page> {
    let mut flow = display::headed(RULES, design);
    let (size, width) = (design.typography.text, flow.width());
    let set = |entries: &[KeyEntry]| TypesetKey::new(entries, size, width);
    let puzzles = manuscript.puzzles().map(|puzzle| &puzzle.captioned);

    let has_regions =
        |entry: &CaptionedPuzzle| entry.puzzle.rules().iter().any(|it| it.grid_size().is_some());
    let house = if puzzles.clone().any(has_regions) { "box or region" } else { "box" };
    let has_odd_boards = puzzles.clone().any(|entry| !entry.puzzle.shape().is_plain());
    let exception =
        if has_odd_boards { " A note below a puzzle says how its board differs." } else { "" };
    let aim = format!(
        "Write a digit in each empty cell, so that every row, every column and every {house} with a \
         thick border holds each digit exactly once.{exception}"
    );
    let answers = "Each puzzle has exactly one solution. Its page is given below the grid.";
    let example =
        Example::new(width, puzzles.clone().any(|it| it.puzzle.shape().digit_count() == 9), design);
    let mut digits = digits(manuscript);
    let example_size = example.entry.puzzle.shape().rows();
    let is_like_example = |it: &CaptionedPuzzle| {
        it.puzzle.shape().digit_count() == example_size && it.symbols == Symbols::NUMBERS
    };
    if !puzzles.clone().all(is_like_example) {
        digits += &format!(" The example below has the digits 1 to {example_size}.");
    }
    flow.paragraphs(set(&[&*aim, &digits, answers].map(KeyEntry::plain)));
    if puzzles.clone().any(|entry| marked_cells(&entry.puzzle).next().is_some()) {
        flow.paragraphs(set(&[KeyEntry::plain(MEANING_OF_MARKS)]));
    }
    flow.skip(size);
    example.draw(&mut flow);

    // A heading goes to the next page, unless so much of its text fits below it.
    let subheading = |flow: &mut Flow, text, height_below: f32| {
        let height = 1.5 * (size + 2.0);
        flow.skip(size);
        flow.need(height + height_below);
        flow.heading(text, size + 2.0, height);
    };
    subheading(&mut flow, "The levels", 6.0 * size);
    for level in levels(manuscript.puzzles()) {
        flow.definition(&capitalized(level.name()), 5.0 * size, advice(level), size);
    }
    if puzzles.clone().any(|entry| !entry.puzzle.rules().is_empty()) {
        let lead =
            set(&[KeyEntry::plain("A further rule holds only if it is stated below the grid.")]);
        let rules = puzzles.flat_map(general_rules).map(|entry| (entry.words.clone(), entry));
        let rules = Vec::from_iter(IndexMap::<_, _>::from_iter(rules).into_values());
        let rules = set(&rules).without_type_under(design.typography.puzzle.least_type);
        subheading(&mut flow, "Further rules", lead.height() + rules.height());
        flow.paragraphs(lead);
        flow.paragraphs(rules);
    }
    flow.into_pages()
}

/// A paragraph on the digits that the grids use.
fn digits(manuscript: &Manuscript) -> String {
    let names = |CaptionedPuzzle { puzzle, symbols, .. }: &CaptionedPuzzle| {
        let digits = puzzle.shape().digits().into_iter();
        Vec::from_iter(digits.map(|digit| symbols.name(digit).to_string()))
    };
    let are_numbers =
        |set: &[String]| set.iter().zip(1..).all(|(name, number)| name.parse() == Ok(number));
    let sets = IndexSet::<_>::from_iter(manuscript.puzzles().map(|it| names(&it.captioned)));
    if sets.len() == 1 && are_numbers(&sets[0]) {
        return format!("The puzzles in this book use the digits 1 to {}.", sets[0].len());
    }
    let mut text = "A 9×9 grid has the digits 1 to 9, a 4×4 has 1 to 4, and so on.".to_owned();
    // Any other board has a note on its digits.
    let plain = manuscript.puzzles().filter(|it| it.captioned.puzzle.shape().is_plain());
    let sets = IndexSet::<_>::from_iter(plain.map(|it| names(&it.captioned)));
    for set in sets.iter().filter(|set| !are_numbers(set)) {
        let size = set.len();
        let is_shared = sets.iter().any(|other| other.len() == size && other != set);
        let which = if is_shared { "Some" } else { "The" };
        text +=
            &format!(" {which} {size}×{size} grids here use {} instead.", and_list(set.clone()));
    }
    text
}

/// The entries of a puzzle's key that name no cells, and so can be read without its grid.
fn general_rules(CaptionedPuzzle { puzzle, symbols, .. }: &CaptionedPuzzle) -> Vec<KeyEntry> {
    let mut key = Illustration::of(puzzle, symbols).key;
    // A setter's own rule borrows a sign that means something else in other puzzles.
    key.retain(|entry| entry.is_general && puzzle.rules().get(entry.rules[0]).inner().is_empty());
    key
}

/// A puzzle beside its solution.
struct Example {
    entry: CaptionedPuzzle,
    style: PanelStyle,
    side: f32,
}

impl Example {
    const GAP: f32 = 20.0;

    /// The example is a 9×9 if that `is_wanted` and is legible at half the `width`.
    fn new(width: f32, is_wanted: bool, design: &Design) -> Self {
        let caption = (design.typography.text, design.typography.text);
        let style = PanelStyle { largest_cell: 30.0, caption, ..design.typography.solution };
        let room = ((width - Self::GAP) / 2.0).min(design.block.height / 3.4);
        let example = EXAMPLES[usize::from(!is_wanted || room < 9.0 * style.least_cell)];
        let [puzzle, solution] =
            example.map(|text| text.parse::<Puzzle>().expect("the example is valid"));
        let side = room.min(style.largest_cell * puzzle.shape().rows() as f32);
        let (symbols, solution) = (Symbols::NUMBERS, Some(Ok(solution.givens().clone())));
        let entry = CaptionedPuzzle { puzzle, symbols, name: None, rating: None, solution };
        Self { entry, style, side }
    }

    fn draw(&self, flow: &mut Flow) {
        let Self { ref entry, style, side } = *self;
        let (page, area) = flow.take(side + style.caption_room());
        let tiling = Tiling { area, columns: 2, rows: 1, gap: Self::GAP };
        let panel = |name: &str| {
            Panel::new(entry, Caption { name: Some(name.to_owned()), ..Caption::default() }, style)
        };
        let slot = |place| tiling.slot(place, style.caption_room());
        panel("Example").draw_puzzle(page, slot(0));
        panel("Solution").draw_solution(page, slot(1));
    }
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
