//! `hint`: what a player can do next.

use serde::{Serialize, Serializer};

use super::{Command, Costs, ExplainReport, Head, Question, Refusal, Report, Status};
use crate::grid::Symbols;
use crate::logic::explain::{Explainer, Explanation};
use crate::logic::finders::{Ladder, Position};
use crate::logic::step::{Step, Technique};
use crate::proof::Proof;
use crate::puzzle::Puzzle;
use crate::puzzle::record::{PlayerState, Record};
use crate::read::parse_played;
use crate::solve::Solver;
use crate::write::explanation::{hint, json};
use crate::write::game;
use crate::write::json::{Fields, write_line};

/// Shows the way to the next digit, from a puzzle or from the game that its record holds.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Hint};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let report = Hint::new().played("342. .... .... .1.3").report(&puzzle)?;
/// assert_eq!(report.steps()[0].placements()[0].to_string(), "r1c4=1");
///
/// let nudge = Hint::new().nudge().report(&puzzle)?;
/// assert!(nudge.text().starts_with("Hidden single: look in "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hint {
    explainer: Explainer,
    extent: Extent,
    played: Option<String>,
}

/// How much a hint tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Nudge,
    NextDigit,
    All,
}

impl Default for Hint {
    fn default() -> Self {
        let explainer = Explainer::new().techniques(Ladder::all());
        Self { explainer, extent: Extent::NextDigit, played: None }
    }
}

impl Hint {
    /// Gives the fewest, simplest steps to the next digit, from all techniques.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses only the techniques of `ladder`.
    #[must_use]
    pub fn techniques(self, ladder: Ladder) -> Self {
        Self { explainer: self.explainer.techniques(ladder), ..self }
    }

    /// Takes the time limit and the cancellation of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { explainer: self.explainer.solver(solver), ..self }
    }

    /// Tells only the first step's technique, and where to look. It overrides [`all`](Self::all).
    #[must_use]
    pub fn nudge(self) -> Self {
        Self { extent: Extent::Nudge, ..self }
    }

    /// Lists each step that is open, and takes none. It overrides [`nudge`](Self::nudge).
    #[must_use]
    pub fn all(self) -> Self {
        Self { extent: Extent::All, ..self }
    }

    /// Starts from the digits in `grid`, in the place of any game that a record holds.
    ///
    /// It is text in any input form, in the puzzle's own symbols, with or without the givens. A
    /// puzzle that it does not fit is refused.
    #[must_use]
    pub fn played(self, grid: impl Into<String>) -> Self {
        Self { played: Some(grid.into()), ..self }
    }

    fn game(&self, question: Question) -> Result<Option<PlayerState>, Refusal> {
        match &self.played {
            Some(text) => parse_played(text, question.puzzle, question.symbols()).map(Some),
            None => question.record.map_or(Ok(None), Record::latest_state),
        }
        .map_err(|cause| Refusal::new(question, cause))
    }
}

impl Command for Hint {
    type Report<'a> = HintReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<HintReport<'a>, Refusal> {
        let (puzzle, game) = (question.puzzle, self.game(question)?);
        let (explanation, available, run) = if self.extent == Extent::All {
            self.explainer.open_steps(puzzle, game.as_ref())
        } else {
            let (explanation, run) = self.explainer.next_digit(puzzle, game.as_ref());
            (explanation, Vec::new(), run)
        };
        costs.add(run);
        Ok(HintReport {
            explained: ExplainReport::new(question, explanation),
            extent: self.extent,
            available,
        })
    }
}

/// A hint, told in the puzzle's own symbols. Its JSON is a proof, unless it is a nudge.
///
/// Its status is `Partial`, `Solved`, `Stuck`, `Multiple`, `NoSolution`, `Mistake` or `Timeout`.
#[derive(Clone, Debug)]
pub struct HintReport<'a> {
    explained: ExplainReport<'a>,
    extent: Extent,
    available: Vec<Step>,
}

impl<'a> HintReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.explained.question()
    }

    /// The steps and the player's mistakes, as data. Even a nudge has all its steps here.
    pub fn explanation(&self) -> &Explanation {
        self.explained.explanation()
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
        self.explained.proof()
    }

    /// The game after the steps, on one line from which the next hint can start.
    pub fn position(&self) -> String {
        let (puzzle, symbols) = (self.question().puzzle, self.question().symbols());
        let end = self.explanation().replay(|_, _| {});
        game::hodoku_line(puzzle, &end, symbols).unwrap_or_else(|| {
            let mut line = Vec::new();
            write_line(&mut line, &SavedGame { puzzle, symbols, position: &end });
            String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
        })
    }

    /// All of it as plain text.
    pub fn text(&self) -> String {
        self.write(false)
    }

    /// The same text, with the colour codes of a terminal.
    pub fn coloured_text(&self) -> String {
        self.write(true)
    }

    fn write(&self, uses_colour: bool) -> String {
        let title = self.explained.title();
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

    /// The technique that a nudge names, if there is a step to nudge towards.
    fn nudged(&self) -> Option<Technique> {
        let first = self.steps().first().filter(|first| !first.is_contradiction())?;
        (self.extent == Extent::Nudge).then_some(first.technique)
    }
}

impl Report for HintReport<'_> {
    fn status(&self) -> Status {
        if self.nudged().is_some() { Status::Partial } else { self.explained.status() }
    }
}

impl Serialize for HintReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (question, explanation) = (self.question(), self.explanation());
        let symbols = question.symbols();
        let Some(technique) = self.nudged() else {
            return self.explained.serialize_with(serializer, |fields| {
                let available = || json::open_steps(explanation, &self.available, symbols);
                fields.optional("available", (self.extent == Extent::All).then(available));
            });
        };
        let position = &Position::new(&explanation.start);
        let head = Head::of(question, self.status());
        Fields::object(serializer, |fields| {
            head.add_place(fields);
            SavedGame { puzzle: question.puzzle, symbols, position }.add_fields(head, fields);
            fields
                .field("technique", technique.name())
                .field("text", hint::nudge(explanation, symbols));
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
