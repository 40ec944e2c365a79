//! `suggest`: the clues that a draft could get next, or a few that finish it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};

use super::revision::{Aim, Revised, RevisionReport, redrawn};
use crate::base::budget::Stop;
use crate::grid::{Candidate, Shape};
use crate::logic::step::Difficulty;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Status, values,
};
use crate::setter::{Advice, ClueKinds, GenerateError, Suggesting, is_on_scale, patience};
use crate::solve::{Amount, Interval, Run};
use crate::write::diagnosis;
use crate::write::json::{self, Fields, Json};

/// Ranks new clues by the solutions that each leaves, or adds a few that leave one. Every clue fits
/// the draft's stored solution, if it has one. A draft that has pencil marks is refused.
///
/// Without a timeout it has a limit anyway: 20 seconds, and more from 16×16 up. The same draft and
/// seed give the same result within one release.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Suggest};
///
/// let draft: Puzzle = "3.2.............".parse()?;
/// let report = Suggest { with: Some("thermo".parse()?), ..Suggest::new() }.report(&draft)?;
/// assert!(report.suggestions()[0].rule().starts_with("thermo"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Suggest {
    /// The kinds of clue, such as thermo,arrow [default: those of the draft, or else given]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KINDS", long_help = values::kinds_help()))]
    #[serde(deserialize_with = "values::parsed")]
    pub with: Option<ClueKinds>,
    /// Add a few clues that leave one solution, and print the puzzle
    #[cfg_attr(feature = "cli", arg(long))]
    pub finish: bool,
    /// With --finish, the rating to aim for, such as 3-4.5 or hard
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH", requires = "finish"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_rating))]
    #[cfg_attr(feature = "cli", arg(long_help = values::RATING_HELP, allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::rating")]
    pub rating: Option<RangeInclusive<Difficulty>>,
    /// Another seed gives other clues
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
}

impl Suggest {
    fn search<'a>(
        &self,
        question: Question<'a>,
        suggesting: &Suggesting,
        run: &mut Run,
    ) -> Result<SuggestReport<'a>, Stop> {
        let solutions = suggesting.solutions(run)?;
        let (status, suggested) = match solutions.grids.len() {
            0 => (Status::NoSolution, Suggested::default()),
            _ if self.finish => {
                let nearest = suggesting.finish(run, &solutions, self.rating.clone())?;
                let is_met = nearest.distance.is_met();
                let shortfall = (!is_met).then(|| diagnosis::standing(&nearest));
                let aim = Aim::Rated(nearest.distance.rating());
                let finished = Some(redrawn(question, aim, nearest.puzzle));
                let status = if is_met { Status::Done } else { Status::Timeout };
                (status, Suggested { finished, shortfall, ..Suggested::default() })
            }
            1 => (Status::Unique, Suggested::default()),
            _ => {
                let ranked = suggesting.rank(run, &solutions)?.into_iter();
                let suggestions = ranked.map(|advice| Suggestion::of(question, advice)).collect();
                (Status::Done, Suggested { suggestions, ..Suggested::default() })
            }
        };
        Ok(Report::new(question, status, suggested))
    }
}

impl Answering for Suggest {
    type Findings = Suggested;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Suggested> {
        Refusal::of_marks(question, "suggest")?;
        if self.rating.is_some() && !self.finish {
            return Err(Refusal::new(question, "--rating needs --finish"));
        }
        if !self.rating.as_ref().is_none_or(is_on_scale) {
            return Err(Refusal::new(question, GenerateError::Rating));
        }
        let (draft, extras) = (question.puzzle(), question.record().extras.as_ref());
        let stored = extras.and_then(|extras| extras.stored_solution.as_ref());
        let suggesting = Suggesting::new(draft, self.with.as_ref(), stored, self.seed)
            .map_err(|cause| Refusal::new(question, cause))?;
        let mut run = context.settings.solver.start_or_time(Some(patience(draft.shape())));
        let report = self.search(question, &suggesting, &mut run);
        context.add(run);
        Ok(report.unwrap_or_else(|_| Report::new(question, Status::Timeout, Suggested::default())))
    }
}

/// The status is `Done`, `NoSolution`, `Timeout` or, if there is nothing left to suggest, `Unique`.
/// It is `Timeout` too if the finished puzzle misses the rating.
pub type SuggestReport<'a> = Report<'a, Suggested>;

/// The findings of [`SuggestReport`].
#[derive(Clone, Debug, Default)]
pub struct Suggested {
    suggestions: Vec<Suggestion>,
    finished: Option<Revised>,
    shortfall: Option<String>,
}

impl SuggestReport<'_> {
    /// The best clues that were found, best first. Each is to be added by itself.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.suggestions
    }

    /// With `finish`, the puzzle and what it gained. After a timeout it is the nearest, if any.
    pub fn finished(&self) -> Option<RevisionReport<'_>> {
        Some(Report::new(self.question(), self.status(), self.finished.clone()?))
    }

    /// How the finished puzzle misses the rating, in words such as `is rated 2.3`.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }
}

impl Findings for Suggested {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(finished) = report.finished() {
            return <Revised as Findings>::serialize(&finished, serializer);
        }
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            _ = fields.field("suggestions", report.suggestions())
        })
    }
}

/// A clue, and the solutions that the draft would have with it. It prints as `x r1c1 r1c2: 4`.
#[derive(Clone, Debug)]
pub struct Suggestion {
    rule: String,
    kind: &'static str,
    given: Option<(Candidate, Shape)>,
    solutions: Interval,
}

impl Suggestion {
    fn of(question: Question, Advice { kind, rule, given, solutions, .. }: Advice) -> Self {
        let given_text =
            given.map(|it| format!("{}={}", it.cell, question.symbols().name(it.digit)));
        let rule = rule.map(|rule| rule.to_string()).or(given_text).unwrap_or_default();
        Self { rule, kind, given: given.map(|it| (it, question.puzzle().shape())), solutions }
    }

    /// The rule as `--rule` takes it, or a given such as `r1c1=5`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The number of solutions, if they were all counted.
    pub fn exact(&self) -> Option<u64> {
        self.solutions.exact()
    }

    /// The number of solutions, and how far to trust it.
    fn count(&self) -> (Amount, &'static str) {
        match self.solutions.estimate {
            Some(count) if self.exact().is_some() => (count, "exact"),
            Some(estimate) => (estimate, "estimated"),
            None => (self.solutions.low, "at-least"),
        }
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exact(), self.solutions.estimate) {
            (Some(count), _) => write!(f, "{}: {count}", self.rule),
            (None, Some(estimate)) => write!(f, "{}: about {estimate}", self.rule),
            (None, None) => write!(f, "{}: {}+", self.rule, self.solutions.low),
        }
    }
}

impl Serialize for Suggestion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (count, accuracy) = self.count();
        Fields::object(serializer, |fields| {
            fields
                .field("rule", &self.rule)
                .field("kind", self.kind)
                .optional("given", self.given.map(|(given, shape)| json::candidate(given, shape)))
                .field("count", Json(count))
                .field("accuracy", accuracy);
        })
    }
}
