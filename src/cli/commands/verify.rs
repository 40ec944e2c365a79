//! `xsolve verify`.

use std::ffi::OsString;

use anyhow::Result;
use clap::ValueHint;

use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::{RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply};
use crate::proof::Proof;
use crate::report::{Costs, Report, Status, Verify};

const FORMATS: &[Format] = &[Format::Line, Format::Json];

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(FORMATS)))]
pub(crate) struct Args {
    /// What `explain --format json` wrote, or - for standard input [default: -]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { files, timeout, run }: Args) -> Result<Exit> {
    let verify = Verify::new().solver(timeout.solver());
    stream::print_proofs(Input::list(&files), &run, FORMATS, |index, text, reply| {
        match text.parse() {
            Ok(proof) => answer(&verify, &proof, index, reply),
            Err(error) => reply.bad_record(index, &error),
        }
    })
}

fn answer(verify: &Verify, proof: &Proof, index: u64, reply: &mut Reply) {
    let source = reply.source().to_owned();
    let mut costs = Costs::default();
    let report = verify.answer(proof, index, Some(&source), &mut costs);
    if reply.is_json() {
        report.write_json(reply.out());
    } else {
        reply.line(report.reason().unwrap_or_else(|| report.status().to_string()));
    }
    if report.status() == Status::Valid {
        let line = proof.line.unwrap_or_default();
        for caveat in caveats(proof) {
            reply.tell(&message::note(format_args!("{source}: line {line}: {caveat}")));
        }
    }
    reply.add_costs(costs);
    reply.conclude(report.status());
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
