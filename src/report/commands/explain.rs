//! `explain`: a solution by logic, step by step.

use serde::{Deserialize, Serializer};

use crate::logic::explain::{Explainer, Explanation, Goal, GoalQuery, Outcome};
use crate::logic::finders::Ladder;
use crate::proof::Proof;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, RecordCount, Refusal, Report, Settings,
    Status, values,
};
use crate::write::explanation::{brief, html, json, text};
use crate::write::json::Fields;

/// Explains a puzzle, or goes on from the game that its record holds.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Explain};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let report = Explain { why: Some("r1c2=4".parse()?), ..Explain::new() }.report(&puzzle)?;
/// assert!(report.text().ends_with("That is why r1c2 is 4.\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Explain {
    /// Give the next step, and nothing more
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "why"))]
    pub next: bool,
    /// Search for a solution with few and short advanced steps, from all techniques
    #[cfg_attr(feature = "cli", arg(long, conflicts_with_all = ["next", "matrix"]))]
    pub shortest: bool,
    /// Give a short proof for one cell or candidate, such as r4c8, r4c8=3 or 'r4c8<>3'
    #[cfg_attr(feature = "cli", arg(long, value_name = "CANDIDATE"))]
    #[serde(deserialize_with = "values::parsed")]
    pub why: Option<GoalQuery>,
    /// Add the colour map to each colouring step, and the matrix before and after closure
    #[cfg_attr(feature = "cli", arg(long))]
    pub matrix: bool,
    /// In the text, give one line for each advanced step, in the notation of the forums
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "matrix"))]
    pub brief: bool,
    /// Use only these techniques, such as basics,x-wing or all,-forcing-chains
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", long_help = techniques_help()))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::parsed")]
    pub techniques: Option<Ladder>,
}

#[cfg(feature = "cli")]
fn techniques_help() -> String {
    use crate::logic::finders::aliases::ALIASES;
    use crate::write::words::and_list;

    format!(
        "Use only these techniques, with commas between them. They are tried from the \
         simplest up. The group default has the basics, then colouring, then the named patterns, \
         and last forcing chains. With --shortest the default is all. \
         The group se is the ladder of the rating. On a puzzle with rules, default, all and se also have the \
         group rules. A minus leaves one out, as in all,-forcing-chains.\n\nThe names are {}.\n\n\
         Other names are {}.",
        and_list(Ladder::names()),
        and_list(ALIASES.iter().map(|(alias, own)| format!("{alias} ({own})")))
    )
}

impl Explain {
    fn explainer(&self, settings: &Settings) -> Explainer {
        let explainer = Explainer::new()
            .shortest(self.shortest)
            .goal(if self.next { Goal::Next } else { Goal::Solution })
            .matrix(self.matrix)
            .solver(settings.solver.clone());
        self.techniques.into_iter().fold(explainer, Explainer::techniques)
    }

    fn goal_for(&self, question: Question) -> Result<Option<Goal>, Refusal> {
        let Some(query) = &self.why else { return Ok(None) };
        match query.resolve(question.puzzle().shape(), question.symbols()) {
            Ok(goal) => Ok(Some(goal)),
            Err(cause) => Err(Refusal::new(question, format!("cannot explain {query}: {cause}"))),
        }
    }
}

impl Answering for Explain {
    type Findings = Explained;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Explained> {
        let goal = self.goal_for(question)?;
        let game = question.record.player_state();
        let (explanation, run) =
            self.explainer(context.settings).resume(question.puzzle(), game, goal);
        context.add(run);
        let status = status_of(&explanation);
        Ok(Report::new(question, status, Explained { explanation, is_brief: self.brief }))
    }
}

/// The steps on a puzzle, told in its own symbols. The JSON is a proof.
///
/// The status is `Solved`, `Partial`, `Stuck`, `Multiple`, `NoSolution`, `Mistake` or `Timeout`.
pub type ExplainReport<'a> = Report<'a, Explained>;

/// The findings of [`ExplainReport`].
#[derive(Clone, Debug)]
pub struct Explained {
    explanation: Explanation,
    is_brief: bool,
}

pub(super) fn status_of(explanation: &Explanation) -> Status {
    match explanation.outcome {
        _ if !explanation.mistakes.is_empty() => Status::Mistake,
        Outcome::Solved => Status::Solved,
        Outcome::Partial => Status::Partial,
        Outcome::Stuck => Status::Stuck,
        Outcome::Multiple => Status::Multiple,
        Outcome::NoSolution => Status::NoSolution,
        Outcome::Stopped(_) => Status::Timeout,
    }
}

impl ExplainReport<'_> {
    /// The steps and the player's mistakes, as data.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// The whole report as plain text, or its outline if [`Explain::brief`] was set.
    pub fn text(&self) -> String {
        self.write(false)
    }

    /// The text, with the colour codes of a terminal.
    pub fn coloured_text(&self) -> String {
        self.write(true)
    }

    fn write(&self, uses_colour: bool) -> String {
        let question = self.question();
        let write = if self.is_brief { brief::write } else { text::write };
        write(&self.explanation, title(question).as_deref(), question.symbols(), uses_colour)
    }

    /// The text of the step at `index`, from 0, with its picture and its chain if it needs them.
    pub fn step_text(&self, index: usize) -> Option<String> {
        text::step(&self.explanation, index, self.question().symbols())
    }

    /// A web page that steps through it, and needs no other file. The page shows implication
    /// matrices if [`Explain::matrix`] was set.
    pub fn html(&self) -> String {
        Self::html_of_all([self])
    }

    /// One web page for all of `reports`, with a menu of their puzzles.
    pub fn html_of_all<'r>(reports: impl IntoIterator<Item = &'r Self>) -> String
    where
        Self: 'r,
    {
        html::page(reports.into_iter().map(Self::html_block))
    }

    /// The puzzle's part of a page.
    pub(crate) fn html_block(&self) -> String {
        html::puzzle(
            &self.explanation,
            title(self.question()).as_deref(),
            self.question().symbols(),
        )
    }

    /// What [`Verify`](super::Verify) checks, without the way through JSON.
    pub fn proof(&self) -> Proof {
        proof(self.question(), &self.explanation)
    }
}

pub(super) fn proof(question: Question, explanation: &Explanation) -> Proof {
    let (name, symbols) = (question.name().map(str::to_owned), question.symbols().clone());
    Proof { name, symbols, ..Proof::from(explanation) }
}

/// Serializes `explanation` as a proof, followed by the fields that `more` adds.
pub(super) fn serialize_proof<S: Serializer>(
    question: Question,
    explanation: &Explanation,
    serializer: S,
    more: impl FnOnce(&mut Fields<S>),
) -> Result<S::Ok, S::Error> {
    let (puzzle, mut head) = (question.puzzle(), Head::of(question, status_of(explanation)));
    let without_marks;
    if explanation.is_resumed() {
        // The player's marks take the place of the puzzle's own.
        without_marks = puzzle.with_givens(puzzle.givens().clone());
        head.puzzle = Some(&without_marks);
    }
    head.serialize_with(serializer, |fields| {
        json::add_fields(fields, explanation, question.symbols());
        more(fields);
    })
}

pub(super) fn title(question: Question) -> Option<String> {
    let index = question.index;
    match (question.name(), question.records) {
        (Some(name), RecordCount::Many) => Some(format!("Puzzle {index}: {name}")),
        (None, RecordCount::Many) => Some(format!("Puzzle {index}")),
        (name, _) => name.map(str::to_owned),
    }
}

impl Findings for Explained {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_proof(report.question(), &report.explanation, serializer, |_| {})
    }
}
