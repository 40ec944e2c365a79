//! `score`: how much of an answer is right.

use std::fmt;

use serde::{Deserialize, Serializer};

use crate::base::budget::Stop;
use crate::grid::{Candidate, Grid};
use crate::puzzle::Puzzle;
use crate::read::{answer_beside, last_grid};
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Settings, Status,
};
use crate::solve::Run;

/// Marks an answer against its puzzle. The answer is `played`, or else the field beside the puzzle
/// that is called `response`, `output`, `placed` or `answer`.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Score};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let report = Score { played: Some("3421 1234 4321 ....".into()) }.report(&puzzle)?;
/// assert_eq!((report.right(), report.wrong(), report.blank()), (8, 2, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Score {
    /// The answer, with or without the givens: a line or a file [default: the one beside the puzzle]
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRID"))]
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(value_parser = crate::report::values::file_name()))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    pub played: Option<String>,
}

impl Answering for Score {
    type Findings = Scored;

    const SCORES: bool = true;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Scored> {
        let Some(text) = self.played.as_deref().or_else(|| answer_beside(question.record)) else {
            let cause = "there is no answer to score: put it in a field called answer, placed, \
                         output or response, or give it with --played";
            return Err(Refusal::new(question, cause));
        };
        let (puzzle, found) = (question.puzzle(), last_grid(text, question.record));
        let (givens, symbols) = (puzzle.givens(), question.symbols());
        let answer = found.as_ref().unwrap_or(givens);
        let entered = Vec::from_iter(answer.filled().filter(|it| givens[it.cell].is_none()));
        let unscored = |status| Ok(Report::new(question, status, Scored::default()));
        let right = match context.search(|run| count_right(run, puzzle, &entered)) {
            Ok(Some(right)) => right,
            Ok(None) => return unscored(Status::NoSolution),
            Err(_) => return unscored(Status::Timeout),
        };
        let changed = givens.filled().find(|it| answer[it.cell].is_some_and(|own| own != it.digit));
        let reason = match (&found, changed) {
            (None, _) => Some("the answer holds no grid of this size".to_owned()),
            (_, Some(Candidate { cell, digit })) => {
                Some(format!("the answer changes the given {} in {cell}", symbols.name(digit)))
            }
            _ => None,
        };
        let wrong = entered.len() - right;
        let blank = givens.digits().iter().filter(|it| it.is_none()).count() - entered.len();
        let status = match (wrong, blank, &reason) {
            (0, 0, None) => Status::Correct,
            (0, _, None) => Status::Partial,
            _ => Status::Wrong,
        };
        Ok(Report::new(question, status, Scored { right, wrong, blank, reason }))
    }

    fn is_quick(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        settings.solver.can_batch(puzzle)
    }
}

/// How many of the `entered` digits are right, unless there is no solution. Among several
/// solutions, a digit is right if some solution has it and the right digits before it.
fn count_right(
    run: &mut Run,
    puzzle: &Puzzle,
    entered: &[Candidate],
) -> Result<Option<usize>, Stop> {
    let mut solutions = run.solutions(puzzle, 2)?;
    let is_unique = solutions.len() == 1;
    let Some(mut solution) = solutions.pop() else { return Ok(None) };
    let (mut kept, mut right) = (puzzle.givens().clone(), 0);
    let marks = puzzle.starting_marks();
    for &Candidate { cell, digit } in entered {
        if solution[cell] != Some(digit) {
            if is_unique || !marks[cell].contains(digit) {
                continue;
            }
            let mut tried: Grid = kept.clone();
            tried.set(cell, Some(digit));
            let Some(other) = run.first(&puzzle.limited_to(tried, &marks))? else { continue };
            solution = other;
        }
        kept.set(cell, Some(digit));
        right += 1;
    }
    Ok(Some(right))
}

/// The marks of an answer. The status is `Correct`, `Partial`, `Wrong`, `NoSolution` or `Timeout`.
/// It prints as `partial: 40 right, 0 wrong, 11 blank`.
pub type ScoreReport<'a> = Report<'a, Scored>;

/// The findings of [`ScoreReport`]. They count only the cells that the puzzle left open.
#[derive(Clone, Debug, Default)]
pub struct Scored {
    right: usize,
    wrong: usize,
    blank: usize,
    /// What is wrong with the answer, beside its digits.
    reason: Option<String>,
}

impl ScoreReport<'_> {
    /// The cells with the right digit.
    pub fn right(&self) -> usize {
        self.findings.right
    }

    /// The cells with a wrong digit.
    pub fn wrong(&self) -> usize {
        self.findings.wrong
    }

    /// The cells with no digit.
    pub fn blank(&self) -> usize {
        self.findings.blank
    }

    fn is_scored(&self) -> bool {
        !matches!(self.status(), Status::NoSolution | Status::Timeout)
    }
}

impl fmt::Display for ScoreReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scored { right, wrong, blank, reason } = &self.findings;
        write!(f, "{}", self.status())?;
        if self.is_scored() {
            write!(f, ": {right} right, {wrong} wrong, {blank} blank")?;
        }
        reason.iter().try_for_each(|reason| write!(f, "; {reason}"))
    }
}

impl Findings for Scored {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { right, wrong, blank, reason } = &report.findings;
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            if report.is_scored() {
                fields.field("right", right).field("wrong", wrong).field("blank", blank);
            }
            fields.optional("reason", reason.as_ref());
        })
    }
}
