//! `hint`: what a player can do next.

use serde::{Deserialize, Serialize, Serializer};

use super::explain::{proof, serialize_proof, status_of, title};
use crate::grid::Symbols;
use crate::logic::explain::{Explainer, Explanation};
use crate::logic::finders::{Ladder, Position};
use crate::logic::step::{Step, Technique};
use crate::proof::Proof;
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;
use crate::read::{add_moves, is_moves, parse_played};
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Status, values,
};
use crate::write::explanation::{hint, json};
use crate::write::game;
use crate::write::json::{Fields, write_line};

/// Shows the way to the next digit, from a puzzle or from the game that its record holds.
///
/// `played` takes the place of that game. It holds the text itself, in any input form and in the
/// puzzle's own symbols. Moves such as `r1c1=1` add to the game instead. A puzzle that the text does not fit is refused.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Hint};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let played = Some("342. .... .... .1.3".to_owned());
/// let report = Hint { played, ..Hint::new() }.report(&puzzle)?;
/// assert_eq!(report.steps()[0].placements()[0].to_string(), "r1c4=1");
///
/// let nudge = Hint { nudge: true, ..Hint::new() }.report(&puzzle)?;
/// assert!(nudge.text().starts_with("Hidden single: look in "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hint {
    /// Name only the technique, and where to look
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "all"))]
    pub nudge: bool,
    /// List each step that is open now, simplest first
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// The digits that you have filled in, with or without the givens: a line, a file, or moves such as r1c1=1
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRID"))]
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::file_name()))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    pub played: Option<String>,
    /// Use only these techniques, such as basics,x-wing; explain --help names them [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::parsed")]
    pub techniques: Option<Ladder>,
}

impl Hint {
    fn game(&self, question: Question) -> Result<Option<PlayerState>, Refusal> {
        match &self.played {
            Some(text) if is_moves(text) => (question.record.latest_state())
                .and_then(|game| add_moves(text, game, question.puzzle(), question.symbols()))
                .map(Some),
            Some(text) => parse_played(text, question.puzzle(), question.symbols()).map(Some),
            None => question.record.latest_state(),
        }
        .map_err(|cause| Refusal::new(question, cause))
    }
}

impl Answering for Hint {
    type Findings = Hinted;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Hinted> {
        let (puzzle, game) = (question.puzzle(), self.game(question)?);
        let explainer = Explainer::new()
            .techniques(self.techniques.unwrap_or_else(Ladder::all))
            .solver(context.settings.solver.clone());
        let (is_nudge, lists_all) = (self.nudge, self.all && !self.nudge);
        let (explanation, available, run) = if lists_all {
            explainer.open_steps(puzzle, game.as_ref())
        } else {
            let (explanation, run) = explainer.next_digit(puzzle, game.as_ref());
            (explanation, Vec::new(), run)
        };
        context.add(run);
        let hinted = Hinted { explanation, is_nudge, lists_all, available };
        let status = hinted.nudged().map_or(status_of(&hinted.explanation), |_| Status::Partial);
        Ok(Report::new(question, status, hinted))
    }
}

/// A hint, told in the puzzle's own symbols. The JSON is a proof, unless it is a nudge.
///
/// The status is `Partial`, `Solved`, `Stuck`, `Multiple`, `NoSolution`, `Mistake` or `Timeout`.
pub type HintReport<'a> = Report<'a, Hinted>;

/// The findings of [`HintReport`].
#[derive(Clone, Debug)]
pub struct Hinted {
    explanation: Explanation,
    is_nudge: bool,
    lists_all: bool,
    available: Vec<Step>,
}

impl HintReport<'_> {
    /// The steps and the player's mistakes, as data. Even a nudge has all its steps here.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The steps to the next digit.
    pub fn steps(&self) -> &[Step] {
        self.explanation().steps()
    }

    /// Each step that is open, simplest first, if [`all`](Hint::all) were asked for.
    pub fn available(&self) -> &[Step] {
        &self.available
    }

    /// What [`Verify`](super::Verify) checks, without the way through JSON.
    pub fn proof(&self) -> Proof {
        proof(self.question(), &self.explanation)
    }

    /// The game after the steps, on one line from which the next hint can start.
    pub fn position(&self) -> String {
        let (puzzle, symbols) = (self.question().puzzle(), self.question().symbols());
        let end = self.explanation().replay(|_, _| {});
        game::hodoku_line(puzzle, &end, symbols).unwrap_or_else(|| {
            let mut line = Vec::new();
            write_line(&mut line, &SavedGame { puzzle, symbols, position: &end });
            String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
        })
    }

    /// The whole report as plain text.
    pub fn text(&self) -> String {
        self.write(false)
    }

    /// The text, with the colour codes of a terminal.
    pub fn coloured_text(&self) -> String {
        self.write(true)
    }

    fn write(&self, uses_colour: bool) -> String {
        let title = title(self.question());
        let (explanation, symbols) = (self.explanation(), self.question().symbols());
        let writer =
            hint::HintWriter { explanation, title: title.as_deref(), symbols, uses_colour };
        if self.nudged().is_some() {
            writer.nudge()
        } else if self.available.is_empty() {
            writer.steps(|| self.position())
        } else {
            writer.list(&self.available)
        }
    }
}

impl Hinted {
    /// The technique that a nudge names, if there is a step to nudge towards.
    fn nudged(&self) -> Option<Technique> {
        let first = self.explanation.steps().first().filter(|first| !first.is_contradiction())?;
        self.is_nudge.then_some(first.technique)
    }
}

impl Findings for Hinted {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let (question, explanation) = (report.question(), report.explanation());
        let symbols = question.symbols();
        let Some(technique) = report.nudged() else {
            return serialize_proof(question, explanation, serializer, |fields| {
                let available = || json::open_steps(explanation, &report.available, symbols);
                fields.optional("available", report.lists_all.then(available));
            });
        };
        let position = &explanation.origin();
        let head = Head::of(question, report.status());
        Fields::object(serializer, |fields| {
            head.add_place(fields);
            SavedGame { puzzle: question.puzzle(), symbols, position }.add_fields(head, fields);
            fields
                .field("technique", technique.name())
                .field("text", hint::nudge(explanation, symbols))
                .field("look", json::look(explanation));
        })
    }
}

/// A game as JSON that xsolve reads.
struct SavedGame<'a> {
    puzzle: &'a Puzzle,
    symbols: &'a Symbols,
    position: &'a Position,
}

impl SavedGame<'_> {
    fn add_fields<S: Serializer>(&self, head: Head, fields: &mut Fields<S>) {
        let givens = self.puzzle.with_givens(self.puzzle.givens().clone());
        Head { puzzle: Some(&givens), symbols: self.symbols, ..head }.add_puzzle(fields);
        game::add_fields(fields, self.puzzle, self.position, self.symbols);
    }
}

impl Serialize for SavedGame<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| self.add_fields(Head::bare(1, Status::Partial), fields))
    }
}
