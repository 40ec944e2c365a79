//! `xsolve generate`.

use std::iter;

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{Headway, Reply, Stream, View};
use crate::grid::Pattern;
use crate::puzzle::record::Record;
use crate::read::record_text;
use crate::report::batch::{Arrival, Opened};
use crate::report::{GenerateOptions, GenerateReport, NewPuzzle, Series, TextFormat};
use crate::setter::Generator;

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let (options, settings): (GenerateOptions, _) = (invocation.options()?, &invocation.settings);
    let pattern = options.pattern.as_ref().map(|_| read_pattern(&invocation.inputs("pattern")[0]));
    let generator = options.generator(pattern.transpose()?, settings).map_err(|it| anyhow!(it))?;
    admit(invocation.format()?, &generator)?;
    let generate = options.prepare(generator).map_err(|cause| anyhow!(cause))?;

    let stream = Stream::open(invocation, &[])?;
    let (series, count) = (generate.series(settings.shard.number), options.count.unwrap_or(1));
    let meter = stream.meter.clone();
    let watch = |taken| meter.set(taken, count);
    let requests = Opened::new(None, Arrival::Complete, Ok(series.requests(count, &watch)));
    let view = NewPuzzles { generator: generate.generator(), series: &series };
    stream.print(Box::new(iter::once(requests)), &series, &view)
}

fn read_pattern(input: &Input) -> Result<Pattern> {
    let text = input.open().and_then(record_text);
    let text = text.map_err(|error| anyhow!("--pattern {}", input.fault(&error)))?;
    text.parse().with_context(|| format!("--pattern {}", input.name()))
}

/// Refuses a format that could not hold the puzzles, before any is made.
fn admit(format: Option<Format>, generator: &Generator) -> Result<()> {
    let foreign = match format {
        Some(format @ (Format::Line | Format::Numbers)) if generator.draws_rules() => {
            bail!(
                "{} would lose the cages, regions or drawn clues; use --format grid or json",
                format.name()
            )
        }
        Some(Format::Iss) => TextFormat::Iss,
        Some(Format::Fpuzzles) => TextFormat::Fpuzzles,
        _ => return Ok(()),
    };
    foreign.admit((&Record::from(generator.blank()?)).into()).or_else(|refusal| bail!("{refusal}"))
}

struct NewPuzzles<'a> {
    generator: &'a Generator,
    series: &'a Series<'a>,
}

impl NewPuzzles<'_> {
    /// How near a failed search came, and with which givens if they alone are the puzzle.
    fn nearest(&self, report: &GenerateReport) -> Option<String> {
        let mut words = format!("the nearest {}", report.shortfall()?);
        if !self.generator.draws_rules() {
            words += &format!(": {}", report.question().symbols().line(report.nearest()?.givens()));
        }
        Some(words)
    }
}

impl View<NewPuzzle> for NewPuzzles<'_> {
    fn headway(&self) -> Option<Headway> {
        Some(Headway::BestSoFar)
    }

    fn text(&self, report: &GenerateReport, reply: &mut Reply) {
        match report.result() {
            Some(puzzle) => reply.puzzle(report.question(), puzzle),
            None => reply.status(report.question(), report.status()),
        }
    }

    fn notes(&self, report: &GenerateReport, reply: &mut Reply) {
        if let Some(nearest) = self.nearest(report) {
            reply.tell(&message::note(format_args!("puzzle {}: {nearest}", report.index())));
        }
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        let Some(trial) = self.series.failed_trial() else { return Ok(Vec::new()) };
        if let Some(nearest) = self.nearest(trial) {
            message::print(&message::note(nearest));
        }
        bail!(
            "no such puzzle turned up in {} s; widen the request, or allow longer with --timeout",
            self.generator.patience().unwrap_or_default().as_secs()
        )
    }
}
