//! An explanation as a forum post has it: one line for each advanced step.

use super::names::Names;
use super::typesetter::{Styles, Typesetter};
use super::{ending, notation};
use crate::grid::Symbols;
use crate::logic::explain::{Explanation, Goal};
use crate::write::words::printable;

/// The outline of `explanation`. Its steps keep the numbers that they have in the full text.
pub(crate) fn write(
    explanation: &Explanation,
    title: Option<&str>,
    symbols: &Symbols,
    uses_colour: bool,
) -> String {
    let names = Names::new(&explanation.puzzle, symbols);
    let mut out = Typesetter::new(Styles { is_on: uses_colour });
    if let Some(title) = title {
        out.title(&printable(title));
    }
    let mut number = 0;
    let end = explanation.replay(|step, position| {
        number += 1;
        // Short of a whole solution, a basic step may be the very answer.
        if step.technique.is_basic() && explanation.goal == Goal::Solution {
            return;
        }
        let rating = ending::rating(explanation, [step]).map(|rating| format!(" ({rating})"));
        let heading =
            format!("{number}. {}{}:", step.technique.title(), rating.unwrap_or_default());
        let mut line = String::new();
        out.styles.paint(&mut line, Styles::STRONG, &heading);
        line.extend([" ", &notation::of(step, position, names)]);
        out.line("", &line);
    });
    let sentences = ending::sentences(explanation, &end, names);
    for sentence in sentences.into_iter().chain(ending::typos(explanation, names)) {
        out.wrap("", &sentence);
    }
    out.finish()
}
