//! How an explanation ends, in words.

use super::fog;
use super::names::{Names, or_list};
use crate::base::budget::Stop;
use crate::grid::{Candidate, Cell, House};
use crate::logic::explain::{Explanation, Goal, Mistake, Outcome};
use crate::logic::finders::{Position, Purpose};
use crate::logic::step::{Difficulty, Fact, Step, Technique};
use crate::model::Model;
use crate::solve::Verdict;
use crate::write::words::counted;

/// What there is to say after the last step, which leaves `end`.
pub(super) fn sentences(explanation: &Explanation, end: &Position, names: Names) -> Vec<String> {
    let Explanation { goal, verdict, steps, mistakes, outcome, .. } = explanation;
    if !mistakes.is_empty() {
        let caveat = (*verdict == Some(Verdict::Multiple)).then(|| {
            "The puzzle has several solutions, so an entry may be wrong only beside your others."
                .to_owned()
        });
        return mistakes.iter().map(|&it| mistake(it, end, names)).chain(caveat).collect();
    }
    let steps_taken = counted(steps.len() as u64, "step");
    let main = match (outcome, goal) {
        (Outcome::Solved, _) if steps.is_empty() => Some("The grid is already solved.".to_owned()),
        (Outcome::Solved, _) => Some(format!("Solved in {steps_taken}.")),
        (Outcome::Partial, Goal::Why(candidate)) => Some(fate(*candidate, explanation, end, names)),
        (Outcome::Partial, Goal::WhyCell(cell)) => Some(filling(*cell, explanation, end, names)),
        (Outcome::Partial, _) => None,
        (Outcome::Stuck, _) if end.darkness().is_some() => fog::stuck(explanation, end),
        (Outcome::Stuck, _) => {
            Some(format!("Stuck after {steps_taken}: none of the techniques finds another."))
        }
        (Outcome::Multiple, _) if explanation.is_exhausted => Some(format!(
            "Logic stops after {steps_taken}. The puzzle has more than one solution, and each \
             candidate that is left is in one of them."
        )),
        (Outcome::Multiple, _) => Some(format!(
            "Stuck after {steps_taken}. The puzzle has more than one solution, so no technique \
             could finish it."
        )),
        (Outcome::NoSolution, _) if steps.last().is_some_and(Step::is_contradiction) => {
            Some("So the puzzle has no solution.".to_owned())
        }
        (Outcome::NoSolution, Goal::Next | Goal::Why(_) | Goal::WhyCell(_)) => {
            Some("No step is offered, as the puzzle has no solution.".to_owned())
        }
        (Outcome::NoSolution, _) => Some(format!(
            "Stuck after {steps_taken}. A search shows that the puzzle has no solution, but none \
             of the techniques leads to the contradiction."
        )),
        (Outcome::Stopped(Stop::Cancelled), _) => Some(format!("Cancelled after {steps_taken}.")),
        (Outcome::Stopped(_), _) => Some(format!("Time ran out after {steps_taken}.")),
    };
    let warning = match (outcome, verdict) {
        (Outcome::Partial | Outcome::Solved, Some(Verdict::Multiple)) => {
            Some("Note that the puzzle has more than one solution.")
        }
        _ => None,
    };
    main.into_iter().chain(warning.map(str::to_owned)).collect()
}

/// Which digits may have been mistyped, in a puzzle with no solution.
pub(super) fn typos(explanation: &Explanation, names: Names) -> Option<String> {
    let typos = explanation.typos()?;
    let list = or_list(typos.iter().map(|&typo| names.candidate(typo)));
    Some(match typos {
        [] => "The grid cannot be completed, and removing one digit would not mend it.".to_owned(),
        [_] => format!("The grid cannot be completed. Removing {list} would mend it."),
        _ => format!("The grid cannot be completed. Removing any one of {list} would mend it."),
    })
}

/// What is wrong in one cell of `position`, without giving away the right digit.
pub(super) fn mistake(mistake: Mistake, position: &Position, names: Names) -> String {
    match mistake {
        Mistake::WrongDigit(placed) => {
            let (cell, digit) = (placed.cell, names.digit(placed.digit));
            match same_digit_in_sight(placed, position, names.model) {
                Some((other, Some(house))) => {
                    format!("{cell} is wrong: {house} also has {digit} in {other}.")
                }
                Some((other, None)) => {
                    format!("{cell} is wrong: it must differ from {other}, which is also {digit}.")
                }
                None => format!("{cell} is wrong: it cannot be {digit}."),
            }
        }
        Mistake::MissingCandidate(cell) => {
            format!("{cell} is wrong: its pencil marks leave out the right digit.")
        }
    }
}

/// What became of the cell that was asked about.
fn filling(cell: Cell, explanation: &Explanation, end: &Position, names: Names) -> String {
    match names.shape.cell(cell.row(), cell.column()).and_then(|cell| end.placed()[cell]) {
        Some(digit) => fate(Candidate { cell, digit }, explanation, end, names),
        None => format!("The grid has no {cell}."),
    }
}

/// What became of the candidate that was asked about.
fn fate(candidate: Candidate, explanation: &Explanation, end: &Position, names: Names) -> String {
    let Candidate { cell, digit } = candidate;
    if names.shape.cell(cell.row(), cell.column()).is_none()
        || !names.shape.digits().contains(digit)
    {
        return format!("The grid has no {cell}={}.", names.shape.value(digit));
    }
    let is_old = explanation.steps.is_empty();
    let cause = match (end.placed()[cell], same_digit_in_sight(candidate, end, names.model)) {
        (Some(held), _) if held != digit => format!(", as it is {}", names.digit(held)),
        (Some(_), _) if explanation.puzzle.givens()[cell].is_some() => {
            ", as that is a given".to_owned()
        }
        (Some(_), _) if is_old => ", as it is already placed".to_owned(),
        (None, Some((other, Some(house)))) => {
            format!(", as {house} has {} in {other}", names.digit(digit))
        }
        (None, Some((other, None))) => {
            format!(", as it must differ from the {} in {other}", names.digit(digit))
        }
        (None, None) if is_old => ", as its pencil marks leave that out".to_owned(),
        _ => String::new(),
    };
    let fact = names.fact(Fact { candidate, holds: end.placed()[cell] == Some(digit) });
    format!("{}{fact}{cause}.", if is_old { "" } else { "That is why " })
}

/// A peer that holds the digit of `candidate`, with the house that the two share. There is no house
/// if only a distinct set joins them.
fn same_digit_in_sight(
    Candidate { cell, digit }: Candidate,
    position: &Position,
    model: &Model,
) -> Option<(Cell, Option<House>)> {
    let holder_among = |cells: &[Cell]| {
        cells
            .iter()
            .copied()
            .find(|&other| other != cell && position.placed()[other] == Some(digit))
    };
    for &house in model.houses_of(cell) {
        if let Some(other) = holder_among(model.cells_of(house)) {
            return Some((other, Some(house)));
        }
    }
    Some((holder_among(model.peers(cell))?, None))
}

/// How often a technique was used.
pub(super) struct TechniqueCount {
    pub technique: Technique,
    pub steps: usize,
    pub rating: Option<Difficulty>,
}

/// The techniques that were used, from the simplest up.
pub(super) fn tally(explanation: &Explanation) -> Vec<TechniqueCount> {
    let mut used = vec![false; Technique::ALL.len()];
    explanation.steps.iter().for_each(|step| used[step.technique.index()] = true);
    let is_listed = |it: &&Technique| used[it.index()] && **it != Technique::Contradiction;
    let uses = Technique::ALL.iter().filter(is_listed).map(|&technique| {
        let own = || explanation.steps.iter().filter(move |step| step.technique == technique);
        TechniqueCount { technique, steps: own().count(), rating: rating(explanation, own()) }
    });
    uses.collect()
}

/// The highest rating of `steps`. There is none unless the steps come from the ladder of the
/// scale, since a rating from another ladder would mislead.
pub(super) fn rating<'a>(
    explanation: &Explanation,
    steps: impl IntoIterator<Item = &'a Step>,
) -> Option<Difficulty> {
    let is_on_scale = explanation.ladder.purpose() == Purpose::Rate && !explanation.is_shortest;
    if is_on_scale { steps.into_iter().filter_map(|step| step.difficulty).max() } else { None }
}
