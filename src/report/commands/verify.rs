//! `verify`: whether a proof holds.

use std::ops::ControlFlow;

use serde::{Deserialize, Serializer};

use crate::proof::{self, Fault, Proof};
use crate::puzzle::record::Record;
use crate::read::proof::ProofText;
use crate::report::batch::Numbered;
use crate::report::{
    Answer, Context, Findings, Head, Origin, Refusal, Report, Settings, Status, Work,
};
use crate::write::explanation::fault;

/// Checks proofs, with code that the techniques do not share.
///
/// ```
/// use xsolve::report::{Status, Verify};
/// use xsolve::{Explainer, Proof, Puzzle};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let proof = Proof::from(&Explainer::new().explain(&puzzle));
/// assert_eq!(Verify::new().report(&proof).status(), Status::Valid);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Verify {}

impl Verify {
    /// Checks one proof, with the default settings.
    pub fn report(&self, proof: &Proof) -> VerifyReport<'static> {
        self.report_with(proof, &Settings::new())
    }

    /// Checks one proof, with these settings.
    pub fn report_with(&self, proof: &Proof, settings: &Settings) -> VerifyReport<'static> {
        check(proof.clone(), Origin::LONE, 1, &mut Context::new(settings))
    }
}

fn check(proof: Proof, origin: Origin, index: u64, context: &mut Context) -> VerifyReport<'static> {
    let (status, fault) = match context.search(|run| proof::first_fault(&proof, run)) {
        Ok(None) => (Status::Valid, None),
        Ok(Some(fault)) => (Status::Wrong, Some(fault)),
        Err(_) => (Status::Timeout, None),
    };
    let mut record = Record::from(proof.puzzle.clone());
    (record.line, record.symbols) = (proof.line.unwrap_or_default(), proof.symbols.clone());
    record.set_name(proof.name.clone());
    Report::new(origin.question(index, &record), status, Verified { proof, fault }).into_owned()
}

impl Work for Verify {
    type Record = ProofText;
    type Found = Verified;

    fn answer_records(
        &self,
        texts: &[Numbered<ProofText>],
        _: bool,
        origin: Origin,
        context: &mut Context,
        mut each: impl FnMut(Answer<Verified>) -> ControlFlow<()>,
    ) {
        for &Numbered { index, ref record } in texts {
            _ = each(match record.parse() {
                Ok(proof) => Ok(check(proof, origin, index, context)),
                Err(error) => Err(Refusal::unreadable(index, origin.source, *error)),
            });
        }
    }
}

/// Whether a proof holds. The status is `Valid`, `Wrong` or `Timeout`.
pub type VerifyReport<'a> = Report<'a, Verified>;

/// The findings of [`VerifyReport`].
#[derive(Clone, Debug)]
pub struct Verified {
    proof: Proof,
    fault: Option<Fault>,
}

impl VerifyReport<'_> {
    /// The proof. A valid one may still [take something on trust](Proof::taken_on_trust).
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The first thing that is wrong, in words.
    pub fn reason(&self) -> Option<String> {
        self.fault.map(|found| fault::describe(found, &self.proof))
    }

    /// The position of the first wrong step, from 0, if it is a step that is wrong.
    pub fn wrong_step(&self) -> Option<usize> {
        match self.fault? {
            Fault::Step(position, _) => Some(position),
            Fault::Status(_) | Fault::Field(_) | Fault::Mistakes | Fault::Typos => None,
        }
    }
}

impl Findings for Verified {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let (proof, head) = (&report.proof, Head::of(report.question(), report.status()));
        let unknown_steps = Vec::from_iter(proof.unknown_steps().map(|position| position + 1));
        head.serialize_with(serializer, |fields| {
            fields
                .field("relies_on_marks", proof.taken_on_trust().is_some())
                .optional("step", report.wrong_step().map(|position| position + 1))
                .optional("reason", report.reason())
                .optional("unknown_steps", (!unknown_steps.is_empty()).then_some(&unknown_steps));
        })
    }
}
