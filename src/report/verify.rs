//! `verify`: whether a proof holds.

use serde::{Serialize, Serializer};

use super::{Costs, Head, Report, Status};
use crate::proof::{self, Fault, Proof};
use crate::solve::Solver;
use crate::write::explanation::fault;

/// Checks proofs, with code that the techniques do not share.
///
/// ```
/// use xsolve::report::{Report, Status, Verify};
/// use xsolve::{Explainer, Proof, Puzzle};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let proof = Proof::from(&Explainer::new().explain(&puzzle));
/// assert_eq!(Verify::new().report(&proof).status(), Status::Valid);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verify {
    solver: Solver,
}

impl Verify {
    /// Checks each proof with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps to the time limit of `solver`, and asks it how many solutions a puzzle has.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver }
    }

    /// Checks one proof.
    pub fn report<'a>(&self, proof: &'a Proof) -> VerifyReport<'a> {
        self.answer(proof, 1, None, &mut Costs::default())
    }

    /// Checks the proof at `index` of all the inputs, and adds the work to `costs`.
    pub(crate) fn answer<'a>(
        &self,
        proof: &'a Proof,
        index: u64,
        source: Option<&'a str>,
        costs: &mut Costs,
    ) -> VerifyReport<'a> {
        let mut run = self.solver.start();
        let (status, fault) = match proof::first_fault(proof, &mut run) {
            Ok(None) => (Status::Valid, None),
            Ok(Some(fault)) => (Status::Wrong, Some(fault)),
            Err(_) => (Status::Timeout, None),
        };
        costs.add(run);
        VerifyReport { proof, index, source, status, fault }
    }
}

/// Whether a proof holds. Its status is `Valid`, `Wrong` or `Timeout`.
#[derive(Clone, Debug)]
pub struct VerifyReport<'a> {
    proof: &'a Proof,
    index: u64,
    source: Option<&'a str>,
    status: Status,
    fault: Option<Fault>,
}

impl<'a> VerifyReport<'a> {
    /// The proof. A valid one may still [take something on trust](Proof::taken_on_trust).
    pub fn proof(&self) -> &'a Proof {
        self.proof
    }

    /// The first thing that is wrong, in words.
    pub fn reason(&self) -> Option<String> {
        self.fault.map(|found| fault::describe(found, self.proof))
    }

    /// The position of the first wrong step, from 0, if it is a step that is wrong.
    pub fn wrong_step(&self) -> Option<usize> {
        match self.fault? {
            Fault::Step(position, _) => Some(position),
            Fault::Status(_) | Fault::Field(_) | Fault::Mistakes | Fault::Typos => None,
        }
    }
}

impl Report for VerifyReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for VerifyReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let proof = self.proof;
        let head = Head {
            source: self.source,
            line: proof.line,
            name: proof.name(),
            puzzle: Some(&proof.puzzle),
            symbols: &proof.symbols,
            ..Head::bare(self.index, self.status)
        };
        let unknown_steps = Vec::from_iter(proof.unknown_steps().map(|position| position + 1));
        head.serialize_with(serializer, |fields| {
            fields
                .field("relies_on_marks", proof.taken_on_trust().is_some())
                .optional("step", self.wrong_step().map(|position| position + 1))
                .optional("reason", self.reason())
                .optional("unknown_steps", (!unknown_steps.is_empty()).then_some(&unknown_steps));
        })
    }
}
