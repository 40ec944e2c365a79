//! What `minimize`, `repair`, `harden` and `suggest` report: a draft, and the puzzle that was made of it.

use std::borrow::Cow;

use serde::Serializer;

use crate::grid::Candidate;
use crate::logic::step::Difficulty;
use crate::puzzle::record::Record;
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::report::{Findings, Head, Question, Report, Status};
use crate::setter::{Revision, givens_beyond};
use crate::write::json::{self, GridText};
use crate::write::{diagnosis, fpuzzles};

/// What a command sets out to make.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    Minimal,
    FewestChanges,
    /// With the rating that was reached, if it is known.
    Rated(Option<Difficulty>),
}

/// A puzzle made from a draft, or why there is none. The status is `Done`, `NoSolution`, `Timeout`
/// or, from [`Minimize`](super::Minimize) and [`Harden`](super::Harden), `Multiple`.
pub type RevisionReport<'a> = Report<'a, Revised>;

/// The findings of [`RevisionReport`].
#[derive(Clone, Debug)]
pub struct Revised {
    aim: Aim,
    result: Option<Puzzle>,
    is_proved: bool,
    /// The rules that the result lacks, if rules could go.
    removed_rules: Option<Vec<Rule>>,
    /// The rules that the draft lacks, if rules could come.
    added_rules: Option<Vec<Rule>>,
}

pub(super) fn revised(
    question: Question<'_>,
    aim: Aim,
    made: Result<Revision, Status>,
) -> RevisionReport<'_> {
    let is_proved = made.as_ref().is_ok_and(|revision| revision.is_proved);
    let status = match &made {
        Ok(revision) if revision.is_timed_out => Status::Timeout,
        Ok(_) => Status::Done,
        Err(status) => *status,
    };
    let result = made.ok().map(|revision| question.puzzle().with_givens(revision.result));
    let findings = Revised { aim, result, is_proved, removed_rules: None, added_rules: None };
    Report::new(question, status, findings)
}

/// The findings for a `result` whose rules may differ from the draft's.
pub(super) fn redrawn(question: Question, aim: Aim, result: Puzzle) -> Revised {
    let (old, new) = (question.puzzle().rules(), result.rules());
    let [removed_rules, added_rules] = [(old, new), (new, old)]
        .map(|(these, those)| (!new.is_empty()).then(|| rules_beyond(these, those)));
    Revised { aim, result: Some(result), is_proved: false, removed_rules, added_rules }
}

fn rules_beyond(these: &Rules, those: &Rules) -> Vec<Rule> {
    these.iter().filter(|&rule| !those.iter().any(|it| it == rule)).cloned().collect()
}

impl RevisionReport<'_> {
    /// This report, with only the `kept` rules in its result.
    pub(super) fn keeping(mut self, kept: Rules) -> Self {
        let removed = rules_beyond(self.question().puzzle().rules(), &kept);
        self.findings.removed_rules = Some(removed);
        self.findings.result = self.findings.result.take().and_then(|it| it.with_rules(kept).ok());
        self
    }

    /// The record of the draft, under the rules of the result, without the words and drawings of others.
    pub(crate) fn record_with_new_rules(&self) -> Cow<'_, Record> {
        let draft = self.question().record();
        match self.result() {
            Some(result) if self.has_new_rules() => {
                let mut record = draft.with_rules_of(result);
                if let Some(extras) = &mut record.extras {
                    fpuzzles::erase_drawings_of(self.removed_rules(), result.rules(), extras);
                }
                Cow::Owned(record)
            }
            _ => Cow::Borrowed(draft),
        }
    }

    fn has_new_rules(&self) -> bool {
        !self.removed_rules().is_empty() || !self.added_rules().is_empty()
    }

    /// The rules of the result that the draft does not have.
    pub fn added_rules(&self) -> &[Rule] {
        self.added_rules.as_deref().unwrap_or_default()
    }

    /// The rules of the draft that the result does not have.
    pub fn removed_rules(&self) -> &[Rule] {
        self.removed_rules.as_deref().unwrap_or_default()
    }

    /// The new puzzle, which has one solution. After a timeout it is the best so far, if there was
    /// any.
    pub fn result(&self) -> Option<&Puzzle> {
        self.result.as_ref()
    }

    /// The givens of the result that the draft does not have.
    pub fn added(&self) -> Vec<Candidate> {
        let Some(result) = self.result() else { return Vec::new() };
        givens_beyond(result.givens(), self.question().puzzle().givens())
    }

    /// The givens of the draft that the result does not have.
    pub fn removed(&self) -> Vec<Candidate> {
        let Some(result) = self.result() else { return Vec::new() };
        givens_beyond(self.question().puzzle().givens(), result.givens())
    }

    /// The changes in words, such as `removed r1c1=4; added r2c3=5`.
    pub fn changes(&self) -> String {
        let symbols = self.question().symbols();
        let (removed, added) = (self.removed(), self.added());
        diagnosis::changes((&removed, self.removed_rules()), (&added, self.added_rules()), symbols)
    }

    /// The rating of the result, from [`Harden`](super::Harden), or from a [`Suggest`](super::Suggest)
    /// with a rating. After a timeout there is none if the result is above the range asked for.
    pub fn rating(&self) -> Option<Difficulty> {
        match self.aim {
            Aim::Rated(rating) => rating,
            Aim::Minimal | Aim::FewestChanges => None,
        }
    }

    /// Whether the result is proved to be minimal or, for a repair, to take the fewest changes.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

impl Findings for Revised {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        // `rules` is read back together with `result`, so it must be those of the result.
        let record = report.record_with_new_rules();
        let mut head = Head::of(Question { record: &record, ..report.question() }, report.status());
        let Some(result) = report.result() else { return head.serialize_with(serializer, |_| {}) };
        if result.givens() != record.puzzle.givens() || report.has_new_rules() {
            // The draft's rating would be taken for that of the result.
            head.rating = None;
        }
        head.rating = report.rating().map(f64::from).or(head.rating);
        let claim = match report.aim {
            Aim::Minimal => Some("minimal"),
            Aim::FewestChanges => Some("fewest"),
            Aim::Rated(_) => None,
        };
        head.serialize_with(serializer, |fields| {
            fields
                .field("result", GridText(result.givens(), report.question().symbols()))
                .field("added", json::candidates(&report.added(), result.shape()))
                .field("removed", json::candidates(&report.removed(), result.shape()));
            let texts = |rules: &Vec<Rule>| Vec::from_iter(rules.iter().map(Rule::to_string));
            fields.optional("added_rules", report.findings.added_rules.as_ref().map(texts));
            fields.optional("removed_rules", report.findings.removed_rules.as_ref().map(texts));
            json::add_presentation(fields, &record);
            if let Some(claim) = claim {
                fields.field(claim, report.is_proved);
            }
        })
    }
}
