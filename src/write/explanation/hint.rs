//! A hint as plain text: the steps to a digit, a nudge towards them, or a list of open steps.

use super::names::{Names, house_list};
use super::typesetter::{INDENT, Styles, Typesetter};
use super::{eureka, sentence, text};
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Digit, House, HouseKind, Item, Symbols};
use crate::logic::explain::{Explanation, Outcome};
use crate::logic::step::{Basis, Matching, Reason, Step};
use crate::model::Model;
use crate::solve::Verdict;
use crate::write::words::{counted, printable};

/// A nudge names at most this many boxes.
const MOST_BLOCKS: usize = 3;

pub(crate) struct HintWriter<'a> {
    pub explanation: &'a Explanation,
    pub title: Option<&'a str>,
    pub symbols: &'a Symbols,
    pub uses_colour: bool,
}

impl HintWriter<'_> {
    /// The steps and then the new `position`, or else why there are none.
    pub fn steps(&self, position: impl FnOnce() -> String) -> String {
        let Explanation { steps, outcome, .. } = self.explanation;
        if steps.is_empty() && *outcome == Outcome::Multiple {
            let mut out = self.start();
            out.wrap("", "The techniques give no further digit, and the puzzle has more than one solution. Check that no given is missing.");
            return out.finish();
        }
        let told = text::write(self.explanation, self.title, self.symbols, self.uses_colour);
        match outcome {
            _ if steps.is_empty() => told,
            Outcome::NoSolution => told,
            Outcome::Solved => format!("{told}\nThe finished game is:\n{}\n", position()),
            _ => format!(
                "{told}\nFor the next hint, pass this position in single quotes:\n{}\n",
                position()
            ),
        }
    }

    pub fn nudge(&self) -> String {
        let mut out = self.start();
        out.wrap("", &nudge(self.explanation, self.symbols));
        self.finish(out)
    }

    /// The steps that are `available` at the start, each in a sentence and any chain in notation.
    pub fn list(&self, available: &[Step]) -> String {
        let (mut out, position) = (self.start(), self.explanation.origin());
        let names = Names::new(&self.explanation.puzzle, self.symbols);
        for (step, number) in available.iter().zip(1..) {
            let heading = format!("{number}. {}:", step.technique.title());
            out.entry(&heading, &sentence::of(step, &position, names));
            if let Some(eureka) = eureka::of(step, names) {
                out.line(INDENT, &format!("Eureka: {eureka}"));
            }
        }
        out.gap();
        let verb = if available.len() == 1 { "is" } else { "are" };
        out.wrap("", &format!("{} {verb} open.", counted(available.len() as u64, "step")));
        self.finish(out)
    }

    fn start(&self) -> Typesetter {
        let mut out = Typesetter::new(Styles { is_on: self.uses_colour });
        if let Some(title) = self.title {
            out.title(&printable(title));
        }
        out
    }

    fn finish(&self, mut out: Typesetter) -> String {
        if self.explanation.verdict == Some(Verdict::Multiple) {
            out.wrap("", "Note that the puzzle has more than one solution.");
        }
        out.finish()
    }
}

/// The technique of the first step and where to look for it. A nudge names no cell, and no digit that
/// the step places, unless that is part of the name of a rule.
pub(crate) fn nudge(explanation: &Explanation, symbols: &Symbols) -> String {
    let [first, later @ ..] = &explanation.steps[..] else { return String::new() };
    let names = Names::new(&explanation.puzzle, symbols);
    let place = Place::of(first, explanation).in_words(names);
    let mut text = format!("{}: {place}.", first.technique.title());
    if later.last().is_some_and(|last| !last.placements.is_empty()) {
        text +=
            &format!(" The next digit takes {} after that.", counted(later.len() as u64, "step"));
    }
    text
}

/// Where a nudge says to look.
pub(super) enum Place<'a> {
    Basis(&'a Basis),
    Matching(&'a Matching),
    /// These hold the step, or else most of it.
    Houses {
        houses: Vec<House>,
        hold_all: bool,
    },
    Digit(Digit),
    WholePuzzle,
}

impl<'a> Place<'a> {
    pub fn of_first_step(explanation: &'a Explanation) -> Option<Self> {
        Some(Self::of(explanation.steps.first()?, explanation))
    }

    fn of(step: &'a Step, explanation: &Explanation) -> Self {
        let (model, position) = (explanation.puzzle.model(), explanation.origin());
        match &step.reason {
            Reason::Rule(found) => return Self::Basis(&found.scope.basis),
            Reason::Matching(law) => return Self::Matching(law),
            Reason::Symmetry(_) => return Self::WholePuzzle,
            _ => {}
        }
        if let Some(house) = common_house(step, model) {
            return Self::Houses { houses: vec![house], hold_all: true };
        }
        let used: Vec<_> =
            step.premises.iter().flat_map(|&item| position.candidates_of(item)).collect();
        if let [first, rest @ ..] = &used[..]
            && rest.iter().all(|other| other.digit == first.digit)
            && step.placements.is_empty()
        {
            return Self::Digit(first.digit);
        }
        let cells = used.iter().map(|it| it.cell).chain(step.pattern().iter().copied());
        // Where there are no boxes, a row of the board says where to look.
        let area =
            |cell: Cell| model.block_of(cell).unwrap_or(House::new(HouseKind::Row, cell.row()));
        let mut blocks: Vec<_> = cells.map(area).collect();
        blocks.cold_sort();
        let mut busiest: Vec<_> = blocks.chunk_by(House::eq).collect();
        busiest.cold_sort_by_key(|uses| std::cmp::Reverse(uses.len()));
        let mut houses: Vec<_> = busiest.iter().take(MOST_BLOCKS).map(|uses| uses[0]).collect();
        houses.cold_sort();
        Self::Houses { houses, hold_all: busiest.len() <= MOST_BLOCKS }
    }

    /// `look in row 4`, `look at the digit 5` or `look in boxes 1 and 2`.
    fn in_words(&self, names: Names) -> String {
        match self {
            Self::Basis(basis) => format!("look at {}", names.basis(basis)),
            Self::Matching(Matching { houses: [one, other], .. }) => {
                format!("compare {} with {}", house_list(one), house_list(other))
            }
            Self::Houses { houses, hold_all } => {
                format!("look {}in {}", if *hold_all { "" } else { "chiefly " }, house_list(houses))
            }
            Self::WholePuzzle => "look at the puzzle as it was given".to_owned(),
            Self::Digit(digit) => format!("look at the digit {}", names.digit(*digit)),
        }
    }
}

/// A house that holds all the premises of `step`, and a box or region if there is a choice.
fn common_house(step: &Step, model: &Model) -> Option<House> {
    let has = |house, cell: Cell| model.houses_of(cell).contains(&house);
    let holds_all = |&house: &House| {
        step.pattern().iter().all(|&cell| has(house, cell))
            && step.premises.iter().all(|&premise| match premise {
                Item::Cell(cell) => has(house, cell),
                Item::House(own, _) => own == house,
            })
    };
    match *step.premises.first()? {
        Item::House(house, _) => Some(house).filter(holds_all),
        Item::Cell(cell) => {
            let houses = model.houses_of(cell).iter().copied();
            model.block_of(cell).into_iter().chain(houses).find(holds_all)
        }
    }
}
