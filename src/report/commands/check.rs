//! `check`: whether there is exactly one solution, and if not, why.

use std::time::Duration;
use web_time::Instant;

use serde::{Deserialize, Serializer};

use crate::base::budget::Stop;
use crate::base::engine::Engine;
use crate::puzzle::{Puzzle, Rule};
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Settings, Status,
    puzzles,
};
use crate::setter::{Ambiguity, Conflict, Redundancy};
use crate::solve::Verdict;
use crate::write::diagnosis::{self, DiagnosisText};
use crate::write::json::{self, Json};

/// Says whether a puzzle has exactly one solution, and if not, why. That solution is never shown.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Check {
    /// Also ask whether every clue and rule is needed
    #[cfg_attr(feature = "cli", arg(long))]
    pub minimal: bool,
    /// Leaves out the slow diagnosis, which [`CheckReport::diagnose`] can add later.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub without_diagnosis: bool,
}

impl Check {
    #[inline]
    fn conclude<'a>(
        &self,
        question: Question<'a>,
        verdict: Result<Verdict, Stop>,
        time_used: Duration,
        context: &mut Context,
    ) -> Answer<'a, Checked> {
        let status = match verdict {
            Ok(Verdict::Unique) if self.minimal => {
                return self.check_clues(question, time_used, context);
            }
            Ok(Verdict::Unique) => Status::Unique,
            Ok(Verdict::Multiple) => Status::Multiple,
            Ok(Verdict::NoSolution) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        let mut report = Report::new(question, status, Checked { diagnosis: None, time_used });
        if !self.without_diagnosis && status != Status::Unique {
            report.diagnose(context.settings);
        }
        Ok(report)
    }

    /// Looks for needless clues and rules in a puzzle that has one solution.
    fn check_clues<'a>(
        &self,
        question: Question<'a>,
        time_used: Duration,
        context: &mut Context,
    ) -> Answer<'a, Checked> {
        Refusal::of_marks(question, "--minimal")?;
        let mut run = context.settings.left_after(time_used).solver.start();
        let redundant = if context.settings.solver.can_batch(question.puzzle()) {
            Ok(Redundancy::in_batch(&mut run, question.puzzle()))
        } else {
            Redundancy::of(&mut run, question.puzzle())
        };
        context.add(run);
        let status = match &redundant {
            Ok(spare) if spare.is_empty() => Status::Unique,
            Ok(_) => Status::NotMinimal,
            Err(_) => Status::Timeout,
        };
        let diagnosis = redundant.ok().map(|spare| Box::new(Diagnosis::Redundant(spare)));
        Ok(Report::new(question, status, Checked { diagnosis, time_used }))
    }
}

impl Answering for Check {
    type Findings = Checked;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Checked> {
        context.check_engine(question)?;
        let threads = context.threads_for(question);
        let start = Instant::now();
        let verdict = context.search(|run| run.verdict_on_threads(question.puzzle(), threads));
        self.conclude(question, verdict, start.elapsed(), context)
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        settings.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        mut each: impl FnMut(Answer<'a, Checked>),
    ) {
        let counts = context.search(|run| run.count_each(&puzzles(questions), 2));
        for (&question, count) in questions.iter().zip(counts) {
            each(self.conclude(question, Ok(Verdict::of_count(count)), Duration::ZERO, context));
        }
    }
}

/// A verdict and its diagnosis. The status is `Unique`, `Multiple`, `NoSolution`, `NotMinimal` or
/// `Timeout`.
pub type CheckReport<'a> = Report<'a, Checked>;

/// The findings of [`CheckReport`].
#[derive(Clone, Debug)]
pub struct Checked {
    diagnosis: Option<Box<Diagnosis>>,
    /// How much of the time limit the verdict took.
    time_used: Duration,
}

#[derive(Clone, Debug)]
enum Diagnosis {
    Ambiguity(Ambiguity),
    Conflict(Conflict),
    /// The givens have a solution, but the pencil marks rule it out.
    Marks,
    Redundant(Redundancy),
}

impl CheckReport<'_> {
    /// Adds why the puzzle has no solution, or several, unless the report says so already. This
    /// search has the time that the verdict left, and never turns a verdict into a timeout.
    pub fn diagnose(&mut self, settings: &Settings) {
        if self.findings.diagnosis.is_some() {
            return;
        }
        let run = &mut settings.left_after(self.time_used).solver.engine(Engine::Auto).start();
        let puzzle = self.question().puzzle();
        let diagnosis = match self.status() {
            Status::Multiple => Ambiguity::of(run, puzzle).ok().flatten().map(Diagnosis::Ambiguity),
            Status::NoSolution => Conflict::of(run, puzzle)
                .ok()
                .map(|conflict| conflict.map_or(Diagnosis::Marks, Diagnosis::Conflict)),
            _ => None,
        };
        self.findings.diagnosis = diagnosis.map(Box::new);
    }

    /// What is wrong with the puzzle, in a sentence and often a drawing.
    pub fn diagnosis(&self) -> Option<DiagnosisText> {
        let (puzzle, symbols) = (self.question().puzzle(), self.question().symbols());
        Some(match self.diagnosis.as_deref()? {
            Diagnosis::Ambiguity(ambiguity) => diagnosis::ambiguity(ambiguity, puzzle, symbols),
            Diagnosis::Conflict(conflict) => diagnosis::conflict(conflict, puzzle, symbols),
            Diagnosis::Marks => diagnosis::marks(),
            Diagnosis::Redundant(spare) if spare.is_empty() => return None,
            Diagnosis::Redundant(spare) => diagnosis::redundant(spare, symbols),
        })
    }
}

impl Findings for Checked {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = report.question().puzzle();
        let clues = |givens| json::candidates(givens, puzzle.shape());
        let texts = |rules: &[Rule]| {
            (!puzzle.rules().is_empty()).then(|| Vec::from_iter(rules.iter().map(Rule::to_string)))
        };
        let has_fault = matches!(report.status(), Status::Multiple | Status::NoSolution);
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            match report.findings.diagnosis.as_deref() {
                Some(Diagnosis::Ambiguity(ambiguity)) => fields
                    .field("differences", Json(&ambiguity.open[..]))
                    .field("swap", Json(&ambiguity.swap[..]))
                    .field("complete", ambiguity.is_complete),
                Some(Diagnosis::Conflict(conflict)) => fields
                    .field("conflict", clues(&conflict.givens))
                    .optional("conflict_rules", texts(&conflict.rules))
                    .field("complete", conflict.is_minimal),
                Some(Diagnosis::Redundant(spare)) => fields
                    .field("redundant", clues(&spare.givens))
                    .optional("redundant_rules", texts(&spare.rules)),
                Some(Diagnosis::Marks) | None => {
                    fields.optional("complete", has_fault.then_some(false))
                }
            };
        })
    }
}
