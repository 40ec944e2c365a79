//! `check`: whether there is exactly one solution, and if not, why.

use std::num::NonZero;

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, RecordCount, Refusal, Report, Status, puzzles};
use crate::base::budget::Stop;
use crate::base::engine::Engine;
use crate::grid::{Candidate, Cell};
use crate::puzzle::{Puzzle, Rule};
use crate::setter::{Ambiguity, Conflict, Redundancy};
use crate::solve::{Solver, Verdict};
use crate::write::diagnosis::{self, DiagnosisText};
use crate::write::json::Json;

/// Says whether a puzzle has exactly one solution. It never shows that solution.
#[derive(Clone, Debug)]
pub struct Check {
    solver: Solver,
    minimal: bool,
    diagnoses: bool,
    threads: usize,
}

impl Default for Check {
    fn default() -> Self {
        Self { solver: Solver::new(), minimal: false, diagnoses: true, threads: 1 }
    }
}

impl Check {
    /// Checks each puzzle, and diagnoses one that has no solution or several.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Splits the hard search of a lone puzzle with sums among this many threads. In a collection
    /// each puzzle stays on one thread, since the other puzzles keep the rest busy.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// Also asks whether every clue and rule is needed.
    #[must_use]
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self }
    }

    /// Leaves out the diagnosis, which takes far longer than the verdict. It can still be had
    /// later, from [`diagnose`](Self::diagnose).
    #[must_use]
    pub fn without_diagnosis(self) -> Self {
        Self { diagnoses: false, ..self }
    }

    /// Adds to `report` why its puzzle has no solution, or several, unless it says so already.
    /// This search has its own time limit, so that it cannot turn a verdict into a timeout.
    pub fn diagnose(&self, report: &mut CheckReport) {
        if report.diagnosis.is_some() {
            return;
        }
        let run = &mut self.solver.clone().engine(Engine::Auto).start();
        let puzzle = report.question.puzzle;
        let diagnosis = match report.status {
            Status::Multiple => Ambiguity::of(run, puzzle).ok().flatten().map(Diagnosis::Ambiguity),
            Status::NoSolution => Conflict::of(run, puzzle)
                .ok()
                .map(|conflict| conflict.map_or(Diagnosis::Marks, Diagnosis::Conflict)),
            _ => None,
        };
        report.diagnosis = diagnosis.map(Box::new);
    }

    #[inline]
    fn conclude<'a>(
        &self,
        question: Question<'a>,
        verdict: Result<Verdict, Stop>,
        costs: &mut Costs,
    ) -> Result<CheckReport<'a>, Refusal> {
        let status = match verdict {
            Ok(Verdict::Unique) if self.minimal => return self.check_clues(question, costs),
            Ok(Verdict::Unique) => Status::Unique,
            Ok(Verdict::Multiple) => Status::Multiple,
            Ok(Verdict::NoSolution) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        let mut report = CheckReport { question, status, diagnosis: None };
        if self.diagnoses && status != Status::Unique {
            self.diagnose(&mut report);
        }
        Ok(report)
    }

    /// Looks for needless clues and rules in a puzzle that has one solution.
    fn check_clues<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<CheckReport<'a>, Refusal> {
        question.refuse_marks("--minimal")?;
        let mut run = self.solver.start();
        let redundant = if self.solver.can_batch(question.puzzle) {
            Ok(Redundancy::in_batch(&mut run, question.puzzle))
        } else {
            Redundancy::of(&mut run, question.puzzle)
        };
        costs.add(run);
        let status = match &redundant {
            Ok(spare) if spare.is_empty() => Status::Unique,
            Ok(_) => Status::NotMinimal,
            Err(_) => Status::Timeout,
        };
        let diagnosis = redundant.ok().map(|spare| Box::new(Diagnosis::Redundant(spare)));
        Ok(CheckReport { question, status, diagnosis })
    }
}

impl Command for Check {
    type Report<'a> = CheckReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<CheckReport<'a>, Refusal> {
        let mut run = start(&self.solver, question)?;
        let threads = if question.records == RecordCount::Many { 1 } else { self.threads };
        let verdict = run.verdict_on_threads(question.puzzle, threads);
        costs.add(run);
        self.conclude(question, verdict, costs)
    }

    #[inline]
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        self.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        mut each: impl FnMut(Result<CheckReport<'a>, Refusal>),
    ) {
        let mut run = self.solver.start();
        let counts = run.count_each(&puzzles(questions), 2);
        costs.add(run);
        for (&question, count) in questions.iter().zip(counts) {
            each(self.conclude(question, Ok(Verdict::of_count(count)), costs));
        }
    }
}

/// A verdict and its diagnosis. Its status is `Unique`, `Multiple`, `NoSolution`, `NotMinimal` or
/// `Timeout`.
#[derive(Clone, Debug)]
pub struct CheckReport<'a> {
    question: Question<'a>,
    status: Status,
    diagnosis: Option<Box<Diagnosis>>,
}

#[derive(Clone, Debug)]
enum Diagnosis {
    Ambiguity(Ambiguity),
    Conflict(Conflict),
    /// The givens have a solution, but the pencil marks rule it out.
    Marks,
    Redundant(Redundancy),
}

impl<'a> CheckReport<'a> {
    /// What was asked.
    #[inline]
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// With several solutions: the cells that do not hold the same digit in all of them.
    pub fn differences(&self) -> Option<&[Cell]> {
        let Diagnosis::Ambiguity(ambiguity) = self.diagnosis.as_deref()? else { return None };
        Some(&ambiguity.open)
    }

    /// With several solutions: a few cells in which two of them differ, and nowhere else.
    pub fn swap(&self) -> Option<&[Cell]> {
        let Diagnosis::Ambiguity(ambiguity) = self.diagnosis.as_deref()? else { return None };
        Some(&ambiguity.swap)
    }

    /// With no solution: givens that cannot stand together. The list is empty if the rules alone
    /// have no solution, and there is no list if the pencil marks are to blame.
    pub fn conflict(&self) -> Option<&[Candidate]> {
        let Diagnosis::Conflict(conflict) = self.diagnosis.as_deref()? else { return None };
        Some(&conflict.givens)
    }

    /// With no solution: the rules that the givens of the [`conflict`](Self::conflict) cannot stand
    /// with. The regions are taken for granted, as boxes are.
    pub fn conflict_rules(&self) -> Option<&[Rule]> {
        let Diagnosis::Conflict(conflict) = self.diagnosis.as_deref()? else { return None };
        Some(&conflict.rules)
    }

    /// Whether the [`differences`](Self::differences) are proved to be all that there are, or the
    /// [`conflict`](Self::conflict) is proved to need each of its givens and rules.
    pub fn is_complete(&self) -> bool {
        match self.diagnosis.as_deref() {
            Some(Diagnosis::Ambiguity(ambiguity)) => ambiguity.is_complete,
            Some(Diagnosis::Conflict(conflict)) => conflict.is_minimal,
            _ => false,
        }
    }

    /// After [`Check::minimal`]: the clues of which any one could go.
    pub fn redundant(&self) -> Option<&[Candidate]> {
        let Diagnosis::Redundant(spare) = self.diagnosis.as_deref()? else { return None };
        Some(&spare.givens)
    }

    /// After [`Check::minimal`]: the rules of which any one could go. The regions never can.
    pub fn redundant_rules(&self) -> Option<&[Rule]> {
        let Diagnosis::Redundant(spare) = self.diagnosis.as_deref()? else { return None };
        Some(&spare.rules)
    }

    /// What is wrong with the puzzle, in a sentence and often a drawing.
    pub fn diagnosis(&self) -> Option<DiagnosisText> {
        let (puzzle, symbols) = (self.question.puzzle, self.question.symbols());
        Some(match self.diagnosis.as_deref()? {
            Diagnosis::Ambiguity(ambiguity) => diagnosis::ambiguity(ambiguity, puzzle, symbols),
            Diagnosis::Conflict(conflict) => diagnosis::conflict(conflict, puzzle, symbols),
            Diagnosis::Marks => diagnosis::marks(),
            Diagnosis::Redundant(spare) if spare.is_empty() => return None,
            Diagnosis::Redundant(spare) => diagnosis::redundant(spare, symbols),
        })
    }
}

impl Report for CheckReport<'_> {
    #[inline]
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for CheckReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_fault = matches!(self.status, Status::Multiple | Status::NoSolution);
        let texts = |rules: Option<&[Rule]>| {
            let rules = rules.filter(|_| !self.question.puzzle.is_classic())?;
            Some(Vec::from_iter(rules.iter().map(Rule::to_string)))
        };
        Head::of(self.question, self.status).serialize_with(serializer, |fields| {
            fields
                .optional("differences", self.differences().map(Json))
                .optional("swap", self.swap().map(Json))
                .optional("conflict", self.conflict().map(Json))
                .optional("conflict_rules", texts(self.conflict_rules()))
                .optional("complete", has_fault.then(|| self.is_complete()))
                .optional("redundant", self.redundant().map(Json))
                .optional("redundant_rules", texts(self.redundant_rules()));
        })
    }
}
