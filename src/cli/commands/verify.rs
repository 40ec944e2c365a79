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
            Ok(proof) => answer(&verify, &proof, index, &reply.source().to_owned(), reply),
            Err(error) => reply.bad_record(index, &error),
        }
    })
}

fn answer(verify: &Verify, proof: &Proof, index: u64, source: &str, reply: &mut Reply) {
    let mut costs = Costs::default();
    let report = verify.answer(proof, index, Some(source), &mut costs);
    if reply.is_json() {
        report.write_json(reply.out());
    } else {
        reply.line(report.reason().unwrap_or_else(|| report.status().to_string()));
    }
    if let (Status::Valid, Some(trusted)) = (report.status(), proof.taken_on_trust()) {
        let line = proof.line.unwrap_or_default();
        reply.tell(&message::note(format_args!(
            "{source}: line {line}: the proof relies on a player's {trusted}, which were not checked"
        )));
    }
    reply.add_costs(costs);
    reply.conclude(report.status());
}
