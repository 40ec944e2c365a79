//! `xsolve solve`, `check`, `count` and `candidates`.

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Headway, Reply, View};
use crate::report::line_answer::LineAnswer;
use crate::report::{
    Candidates, CandidatesReport, Check, CheckReport, Checked, Count, CountReport, Counted,
    Refusal, Settled, Solution, Solve, SolveReport, Status,
};
use crate::write::{counts, text};

pub(super) fn solve(invocation: &mut Invocation) -> Result<Exit> {
    let solve: Solve = invocation.options()?;
    let is_numbers = invocation.run.format == Some(Format::Numbers);
    let view = SolveView { is_list: solve.all || solve.limit.is_some(), is_numbers };
    stream::print_reports(invocation, &solve, &view)
}

struct SolveView {
    is_list: bool,
    is_numbers: bool,
}

impl View<Solution> for SolveView {
    fn line_answer(&self) -> Option<LineAnswer> {
        (!self.is_list).then_some(LineAnswer::Solution)
    }

    #[inline]
    fn admit(&self, report: &SolveReport, _: &Reply) -> Result<(), Refusal> {
        if self.is_numbers { Refusal::of_zero_as_blank(report.question()) } else { Ok(()) }
    }

    #[inline]
    fn text(&self, report: &SolveReport, reply: &mut Reply) {
        match report.solution() {
            Some(solution) => reply.digits(report.question(), solution),
            None => reply.status(report.question(), report.status()),
        }
    }

    #[inline]
    fn notes(&self, report: &SolveReport, reply: &mut Reply) {
        if report.status() != Status::Solved {
            reply.note_plain_cause(report.question(), report.status());
        } else if !self.is_list {
            let settings = reply.settings;
            reply.remark(|| {
                report.finds_second_solution(settings).then(|| {
                    message::warning("the puzzle has more than one solution; --all lists them")
                })
            });
        }
    }
}

pub(super) fn check(invocation: &mut Invocation) -> Result<Exit> {
    // Text shows the diagnosis of a lone puzzle only, and that comes after the verdict.
    let without_diagnosis = invocation.format()? != Some(Format::Json);
    let check = Check { without_diagnosis, ..invocation.options()? };
    stream::print_reports(invocation, &check, &Verdicts { is_minimal_asked: check.minimal })
}

struct Verdicts {
    is_minimal_asked: bool,
}

impl View<Checked> for Verdicts {
    const DRAWS: bool = false;

    fn line_answer(&self) -> Option<LineAnswer> {
        (!self.is_minimal_asked).then_some(LineAnswer::Verdict)
    }

    #[inline]
    fn notes(&self, report: &CheckReport, reply: &mut Reply) {
        let is_explained = matches!(report.status(), Status::Unique | Status::Timeout)
            || reply.note_plain_cause(report.question(), report.status());
        if !is_explained && !reply.is_json() {
            let settings = reply.settings;
            reply.remark(|| {
                let mut report = report.clone();
                report.diagnose(settings);
                let diagnosis = report.diagnosis()?;
                Some(message::note(diagnosis.words()) + diagnosis.coloured_drawing())
            });
        }
    }
}

pub(super) fn count(invocation: &mut Invocation) -> Result<Exit> {
    stream::print_reports(invocation, &invocation.options::<Count>()?, &Counts)
}

struct Counts;

impl View<Counted> for Counts {
    const DRAWS: bool = false;

    fn headway(&self) -> Option<Headway> {
        Some(Headway::Solutions)
    }

    fn text(&self, report: &CountReport, reply: &mut Reply) {
        reply.line(report);
    }

    fn notes(&self, report: &CountReport, reply: &mut Reply) {
        if report.exact() == Some(crate::Count::default()) {
            reply.note_plain_cause(report.question(), Status::NoSolution);
        }
    }
}

pub(super) fn candidates(invocation: &mut Invocation) -> Result<Exit> {
    stream::print_reports(invocation, &invocation.options::<Candidates>()?, &PencilMarks)
}

struct PencilMarks;

impl View<Settled> for PencilMarks {
    fn text(&self, report: &CandidatesReport, reply: &mut Reply) {
        let (question, status) = (report.question(), report.status());
        let drawn = text::pencil_marks(question.puzzle(), report.remaining(), question.symbols());
        let counted = report.limit().map_or_else(String::new, |limit| {
            counts::table(report.remaining(), question.symbols(), &|candidate| {
                let count = report.count(candidate).unwrap_or_default();
                let may_be_more = count == limit || status == Status::Timeout;
                format!("{count}{}", if may_be_more { "+" } else { "" })
            })
        });
        reply.block(&match status {
            Status::Done => drawn + &counted,
            Status::Timeout => format!("{status}; these are not yet ruled out:\n{drawn}{counted}"),
            _ => format!("{status}\n"),
        });
    }
}
