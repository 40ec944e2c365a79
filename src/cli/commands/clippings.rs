//! `xsolve convert -o 'out/{n}.svg'`: a file for each puzzle, and for each solution.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;

use super::print;
use crate::base::limits;
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::output::Output;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::batch::lock;
use crate::report::{Print, PrintOptions, PrintReport, Printed};
use crate::write::print::{Clipping, ClippingWidth};

#[derive(Args)]
#[command(next_help_heading = "Printing (pdf, svg and png)")]
pub(super) struct WidthOption {
    /// With -o 'out/{n}.svg', which gives a file for each grid: its width, such as 90mm, 3.5in or
    /// 1200px [default: 10mm for each cell]
    #[arg(long, value_name = "W")]
    width: Option<ClippingWidth>,
}

/// A name with `{n}` in it. Each further `n` adds a digit to the least length of the number.
struct NamePattern {
    before: String,
    digits: usize,
    after: String,
}

impl NamePattern {
    fn of(invocation: &Invocation) -> Option<Self> {
        Self::find(invocation.run.output.as_ref()?.to_str()?)
    }

    /// `name`, cut at its first `{n}`, `{nn}` or the like.
    fn find(name: &str) -> Option<Self> {
        name.match_indices("{n").find_map(|(start, _)| {
            let (before, rest) = (&name[..start], &name[start + 1..]);
            let after = rest.trim_start_matches('n');
            let digits = rest.len() - after.len();
            Some(Self {
                before: before.to_owned(),
                digits,
                after: after.strip_prefix('}')?.to_owned(),
            })
        })
    }
}

pub(super) fn are_asked_for(invocation: &Invocation) -> Result<bool> {
    let has_pattern = NamePattern::of(invocation).is_some();
    ensure!(
        has_pattern || invocation.options::<WidthOption>()?.width.is_none(),
        "--width is for a file for each grid; name those as in -o 'out/{{n}}.svg'"
    );
    Ok(has_pattern)
}

pub(super) fn run(
    invocation: &mut Invocation,
    options: &PrintOptions,
    format: Option<Format>,
) -> Result<Exit> {
    let (Some(names), Some(format @ (Format::Svg | Format::Png | Format::Pdf))) =
        (NamePattern::of(invocation), format)
    else {
        bail!(
            "a name with {{n}} gives a picture of each puzzle, so it needs the format svg, pdf or png"
        );
    };
    ensure!(
        NamePattern::find(&names.after).is_none(),
        "the name of the output can have only one {{n}}"
    );
    ensure!(
        options.paper.is_none() && options.per_page.is_none(),
        "a file for each grid has no --paper and no --per-page; give its size with --width"
    );
    let view = Clippings {
        names,
        format,
        width: invocation.options::<WidthOption>()?.width,
        inputs: invocation.inputs("inputs"),
        quiet: invocation.run.quiet,
        unshown: Mutex::default(),
        failure: OnceLock::new(),
    };
    // The view writes the files, and a document's format puts nothing on standard output.
    (invocation.run.output, invocation.run.format) = (None, Some(format));
    stream::print_reports(invocation, &Print { solutions: options.solutions }, &view)
}

struct Clippings {
    names: NamePattern,
    format: Format,
    width: Option<ClippingWidth>,
    inputs: Vec<Input>,
    quiet: bool,
    /// The number of the first puzzle with a rule that its picture does not show, and that rule.
    unshown: Mutex<Option<(u64, String)>>,
    /// After a file could not be written, no more are tried.
    failure: OnceLock<String>,
}

impl Clippings {
    fn save(&self, clipping: &Clipping, number: u64, suffix: &str) -> Result<()> {
        let bytes = match self.format {
            Format::Pdf => clipping.pdf(),
            Format::Png => clipping.png().with_context(|| {
                format!(
                    "a PNG has at most {} million pixels; lower --width",
                    limits::PNG_PIXELS / 1_000_000
                )
            })?,
            _ => clipping.svg().into_bytes(),
        };
        let NamePattern { before, digits, after } = &self.names;
        let name = format!("{before}{number:0digits$}{suffix}{after}");
        let path = Path::new(&name);
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.map_err(|error| anyhow!("cannot write to {name}: {}", message::cause(&error)))?;
        Ok(Output::save(path, &bytes, &self.inputs)?)
    }

    fn save_both(&self, report: &PrintReport) -> Result<()> {
        let (entry, number) = (report.to_printable().0, report.question().index());
        let puzzle = Clipping::new(&entry, None, self.width);
        self.save(&puzzle, number, "")?;
        if let Some(rule) = puzzle.unshown_rule {
            let mut first = lock(&self.unshown);
            *first = first.take().into_iter().chain([(number, rule)]).min();
        }
        let Some(Ok(solution)) = &entry.solution else { return Ok(()) };
        self.save(&Clipping::new(&entry, Some(solution), self.width), number, "-solution")
    }
}

impl View<Printed> for Clippings {
    fn text(&self, report: &PrintReport, _: &mut Reply) {
        if self.failure.get().is_none()
            && let Err(error) = self.save_both(report)
        {
            self.failure.get_or_init(|| error.to_string());
        }
    }

    fn notes(&self, report: &PrintReport, reply: &mut Reply) {
        print::warn(report, self.format, reply);
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        if let Some(failure) = self.failure.get() {
            bail!("{failure}");
        }
        if let Some((number, rule)) = lock(&self.unshown).take().filter(|_| !self.quiet) {
            message::print(&message::warning(format_args!(
                "a grid alone does not show every rule, so print those beside it. Puzzle {number} has this one: {rule}"
            )));
        }
        Ok(Vec::new())
    }
}
