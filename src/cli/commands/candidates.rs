//! `xsolve candidates`.

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::{Candidates, CandidatesReport, Report, Status};
use crate::write::text;

const FORMATS: &[Format] = &[Format::Pencil, Format::Json];

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, timeout, run }: Args) -> Result<Exit> {
    stream::print_reports(&input, &run, Candidates::new().solver(timeout.solver()), PencilMarks)
}

struct PencilMarks;

impl View<Candidates> for PencilMarks {
    const FORMATS: &[Format] = FORMATS;

    fn text(&self, report: &CandidatesReport, reply: &mut Reply) {
        let (question, status) = (report.question(), report.status());
        let drawn = text::pencil_marks(question.puzzle(), report.remaining(), question.symbols());
        reply.block(&match status {
            Status::Done => drawn,
            Status::Timeout => format!("{status}; these are not yet ruled out:\n{drawn}"),
            _ => format!("{status}\n"),
        });
    }

    fn notes(&self, report: &CandidatesReport, reply: &mut Reply) {
        if report.status() == Status::NoSolution {
            reply.note_plain_cause(report.question());
        }
    }
}
