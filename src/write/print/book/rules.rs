//! How to play: the rules, the sizes, the levels and the variants that a book holds.

use indexmap::{IndexMap, IndexSet};

use super::design::Design;
use super::manuscript::{GradedPuzzle, Manuscript, advice, levels};
use super::{display, example};
use crate::base::language::Language;
use crate::grid::Symbols;
use crate::write::drawing::{Illustration, KeyEntry};
use crate::write::print::flow::Flow;
use crate::write::print::grid::marked_cells;
use crate::write::print::page::{CaptionedPuzzle, Page};
use crate::write::words::capitalized;

pub(super) fn pages(manuscript: &Manuscript, design: &Design) -> Vec<Page> {
    let (words, size) = (design.lettering.words, design.typography.text);
    let mut flow = display::headed(words.text("how-to-play"), design);
    let plain = |key| KeyEntry::plain(words.text(key));
    let puzzles = manuscript.puzzles().map(|puzzle| &puzzle.captioned);

    let has_regions =
        |entry: &CaptionedPuzzle| entry.puzzle.rules().iter().any(|it| it.grid_size().is_some());
    let mut aim = plain(if puzzles.clone().any(has_regions) { "aim-with-regions" } else { "aim" });
    if puzzles.clone().any(|entry| !entry.puzzle.shape().is_plain()) {
        aim.words += &format!(" {}", words.text("other-boards"));
    }
    let example =
        example::classic(puzzles.clone().any(|it| it.puzzle.shape().digit_count() == 9), design);
    let mut digits = digits(manuscript);
    let example_size = example.puzzle.shape().rows();
    let is_like_example = |it: &CaptionedPuzzle| {
        it.puzzle.shape().digit_count() == example_size && it.symbols == Symbols::NUMBERS
    };
    if !puzzles.clone().all(is_like_example) {
        digits += &format!(" {}", words.fill("digits-of-example", &[("last", &example_size)]));
    }
    flow.paragraphs(flow.set(&[aim, KeyEntry::plain(digits), plain("one-solution")], size));
    if puzzles.clone().any(|entry| marked_cells(&entry.puzzle).next().is_some()) {
        flow.paragraphs(flow.set(&[plain("pencil-marks")], size));
    }
    flow.skip(size);
    example::draw_classic(&mut flow, &example, design);

    if manuscript.puzzles().any(|puzzle| puzzle.stars.is_some()) {
        let text = flow.set(&[plain("meaning-of-stars")], size);
        subheading(&mut flow, "the-stars", size, text.height());
        flow.paragraphs(text);
    }
    let levels = levels(manuscript.puzzles());
    let names = Vec::from_iter(levels.iter().map(|level| capitalized(words.text(level.name()))));
    if let Some(widest) = names.iter().map(|it| design.lettering.bold.width(it)).reduce(f32::max) {
        subheading(&mut flow, "the-levels", size, 6.0 * size);
        let indent = ((widest + 0.8) * size).min(0.5 * flow.width());
        for (name, &level) in names.iter().zip(&levels) {
            flow.definition(name, indent, advice(level, words), size);
        }
    }
    if puzzles.clone().any(|entry| !entry.puzzle.rules().is_empty()) {
        let lead = flow.set(&[plain("where-rules-hold")], size);
        let rules = flow.set(&general(manuscript.puzzles(), words, false), size);
        let rules = rules.without_type_under(design.typography.puzzle.least_type);
        subheading(&mut flow, "further-rules", size, lead.height() + rules.height());
        flow.paragraphs(lead);
        flow.paragraphs(rules);
    }
    flow.into_pages()
}

/// Writes the heading of `key`. It goes to the next page, unless so much of its text fits below it.
pub(super) fn subheading(flow: &mut Flow, key: &str, size: f32, height_below: f32) {
    let height = 1.5 * (size + 2.0);
    flow.skip(size);
    flow.need(height + height_below);
    flow.heading(flow.lettering.words.text(key), size + 2.0, height);
}

/// A paragraph on the digits that the grids use.
fn digits(manuscript: &Manuscript) -> String {
    let words = manuscript.lettering.words;
    let names = |CaptionedPuzzle { puzzle, symbols, .. }: &CaptionedPuzzle| {
        let digits = puzzle.shape().digits().into_iter();
        Vec::from_iter(digits.map(|digit| symbols.name(digit).to_string()))
    };
    let are_numbers =
        |set: &[String]| set.iter().zip(1..).all(|(name, number)| name.parse() == Ok(number));
    let sets = IndexSet::<_>::from_iter(manuscript.puzzles().map(|it| names(&it.captioned)));
    if sets.len() == 1 && are_numbers(&sets[0]) {
        return words.fill("digits-of-book", &[("last", &sets[0].len())]);
    }
    let mut text = words.text("digits-by-size").to_owned();
    // Any other board has a note on its digits.
    let plain = manuscript.puzzles().filter(|it| it.captioned.puzzle.shape().is_plain());
    let sets = IndexSet::<_>::from_iter(plain.map(|it| names(&it.captioned)));
    for set in sets.iter().filter(|set| !are_numbers(set)) {
        let size = set.len();
        let is_shared = sets.iter().any(|other| other.len() == size && other != set);
        let key = if is_shared { "symbols-of-some" } else { "symbols-of-all" };
        text += &format!(" {}", words.fill(key, &[("size", &size), ("symbols", &words.list(set))]));
    }
    text
}

/// The entries of the puzzles' keys that can be read without a grid, each once. The notes on their
/// boards are among them, if `with_boards`.
pub(super) fn general<'a>(
    puzzles: impl IntoIterator<Item = &'a GradedPuzzle>,
    words: &Language,
    with_boards: bool,
) -> Vec<KeyEntry> {
    let mut entries = IndexMap::new();
    for GradedPuzzle { captioned: CaptionedPuzzle { puzzle, symbols, .. }, .. } in puzzles {
        for entry in Illustration::in_language(puzzle, symbols, words).key {
            // A setter's own rule borrows a sign that means something else in other puzzles.
            let is_general =
                |&rule| entry.is_general && puzzle.rules().get(rule).inner().is_empty();
            if entry.rules.first().map_or(with_boards, is_general) {
                entries.entry(entry.words.clone()).or_insert(entry);
            }
        }
    }
    entries.into_values().collect()
}
