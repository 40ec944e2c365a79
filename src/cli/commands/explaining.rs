//! `xsolve explain`, `hint` and `score`.

use anyhow::{Result, anyhow, bail};

use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::logic::explain::Outcome;
use crate::read::{is_moves, record_text};
use crate::report::{
    Explain, ExplainReport, Explained, Hint, HintReport, Hinted, Score, ScoreReport, Scored, Status,
};
use crate::write::explanation::html;

pub(super) fn explain(invocation: &mut Invocation) -> Result<Exit> {
    let is_page = invocation.format()? == Some(Format::Html);
    let mut explain: Explain = invocation.options()?;
    explain.matrix |= is_page;
    stream::print_reports(invocation, &explain, &ExplainView { is_page })
}

struct ExplainView {
    is_page: bool,
}

impl View<Explained> for ExplainView {
    fn text(&self, report: &ExplainReport, reply: &mut Reply) {
        if self.is_page {
            reply.line(report.html_block());
        } else if reply.uses_colour() {
            reply.block(&report.coloured_text());
        } else {
            reply.block(&report.text());
        }
    }

    fn notes(&self, report: &ExplainReport, reply: &mut Reply) {
        if !reply.is_json() && report.explanation().outcome() == Outcome::NoSolution {
            reply.note_plain_cause(report.question(), Status::NoSolution);
        }
    }

    fn prologue(&self) -> Vec<u8> {
        if self.is_page { html::prologue().into() } else { Vec::new() }
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        Ok(if self.is_page { html::EPILOGUE.into() } else { Vec::new() })
    }
}

pub(super) fn hint(invocation: &mut Invocation) -> Result<Exit> {
    let mut hint: Hint = invocation.options()?;
    if hint.played.as_deref().is_some_and(|played| !is_moves(played)) {
        hint.played = Some(played_text(invocation)?);
    }
    stream::print_reports(invocation, &hint, &HintView)
}

/// The text that `--played` stands for, as an INPUT would.
fn played_text(invocation: &Invocation) -> Result<String> {
    let input = invocation.inputs("played").remove(0);
    let is_stdin = |input: &Input| matches!(input, Input::Stdin);
    if is_stdin(&input) && invocation.inputs("inputs").iter().any(is_stdin) {
        bail!("the puzzle and --played cannot both come from standard input");
    }
    input.open().and_then(record_text).map_err(|error| anyhow!("--played {}", input.fault(&error)))
}

struct HintView;

impl View<Hinted> for HintView {
    fn text(&self, report: &HintReport, reply: &mut Reply) {
        reply.block(&if reply.uses_colour() { report.coloured_text() } else { report.text() });
    }

    fn notes(&self, report: &HintReport, reply: &mut Reply) {
        if !reply.is_json() {
            reply.note_plain_cause(report.question(), report.status());
        }
    }
}

pub(super) fn score(invocation: &mut Invocation) -> Result<Exit> {
    let played = invocation.options::<Score>()?.played.map(|_| played_text(invocation));
    stream::print_reports(invocation, &Score { played: played.transpose()? }, &ScoreView)
}

struct ScoreView;

impl View<Scored> for ScoreView {
    const DRAWS: bool = false;

    fn text(&self, report: &ScoreReport, reply: &mut Reply) {
        reply.line(report);
    }
}
