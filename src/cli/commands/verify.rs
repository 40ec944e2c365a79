//! `xsolve verify`.

use std::ffi::OsString;

use anyhow::Result;
use clap::ValueHint;

use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{Reply, Stream, View};
use crate::proof::Proof;
use crate::read::proof::ProofReader;
use crate::report::{Status, Verified, Verify, VerifyReport};

#[derive(clap::Args)]
pub(super) struct Files {
    /// What `explain --format json` wrote, or - for standard input [default: -]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,
}

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let inputs = invocation.inputs("files");
    let stream = Stream::open(invocation, &inputs)?;
    let proofs = stream.readers(inputs, "proof", |bytes, _| ProofReader::open(bytes));
    stream.print(proofs, &Verify::new(), &ProofView)
}

struct ProofView;

impl View<Verified> for ProofView {
    fn text(&self, report: &VerifyReport, reply: &mut Reply) {
        reply.line(report.reason().unwrap_or_else(|| report.status().to_string()));
    }

    fn notes(&self, report: &VerifyReport, reply: &mut Reply) {
        if report.status() == Status::Valid {
            for caveat in caveats(report.proof()) {
                reply.tell(&message::note(format_args!(
                    "{}: {caveat}",
                    reply.place(report.question())
                )));
            }
        }
    }
}

/// What `valid` does not cover in this proof.
fn caveats(proof: &Proof) -> impl Iterator<Item = String> {
    let trusted = proof
        .taken_on_trust()
        .map(|trusted| format!("the proof relies on a player's {trusted}, which no step proves"));
    let mut unknown = proof.unknown_steps();
    let unknown = unknown.next().map(|first| {
        let others = match unknown.count() {
            0 => String::new(),
            count => format!(", and of {count} more,"),
        };
        format!(
            "the technique of step {}{others} is unknown, so its name and rating were not checked",
            first + 1
        )
    });
    trusted.into_iter().chain(unknown)
}
