//! Races whole commands against each other, and checks their answers.
//!
//! `docs/performance.md` describes the method. Nothing here uses the library, so a fault in
//! xsolve cannot hide itself.

mod answers;
mod collection;
mod cross_check;
mod dice;
mod runner;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::answers::Answers;
use crate::collection::Sample;
use crate::runner::Runner;

/// Times xsolve and its peers in turns on the same input.
///
/// In every command, {} stands for the input file and {xsolve} for the program. A command with
/// shell syntax in it is run by sh. Start one with NAME: and a space to name it in the table.
#[derive(Parser)]
struct Options {
    /// Arguments for xsolve, such as 'solve -j1 {}'. Repeat it to compare several
    #[arg(long, value_name = "ARGUMENTS", allow_hyphen_values = true)]
    run: Vec<String>,
    /// A peer's whole command line. Repeat it for each peer
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// The xsolve program to run
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_xsolve"))]
    xsolve: String,
    #[command(flatten)]
    sample: Sample,
    /// An untimed command to run first, such as one that converts the input for a peer
    #[arg(long, value_name = "COMMAND")]
    prepare: Option<String>,
    /// What each command must print, one line for each puzzle
    #[arg(long, requires = "input")]
    answers: Option<Answers>,
    /// Text that each command must print
    #[arg(long, value_name = "TEXT")]
    expect: Option<String>,
    /// Text that peers must print, in place of --answers and --expect
    #[arg(long, value_name = "TEXT")]
    peer_expect: Option<String>,
    /// Timed rounds, after one that checks answers and measures memory. With 0, that one is timed
    #[arg(long, value_name = "N", default_value_t = 5)]
    rounds: u16,
    /// Race nothing, but compare counts with this command, which prints for each ISS string in {}
    /// a line with its number of solutions, or with any word if it refuses the string
    #[arg(long, value_name = "COMMAND")]
    cross_check: Option<String>,
    /// How many random puzzles --cross-check reads, and how many it writes
    #[arg(long, value_name = "N", default_value_t = 2000)]
    cases: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Entrant {
    name: String,
    command: String,
    is_peer: bool,
    /// From the checked round. Timed rounds must repeat it.
    exit_code: i32,
    peak_kilobytes: Option<u64>,
    times: Vec<Duration>,
}

impl Entrant {
    fn new(text: &str, is_peer: bool, xsolve: &str, input: &Path) -> Self {
        let named = text.split_once(": ").filter(|(name, _)| !name.contains(' '));
        let (name, command) = named.unwrap_or((text, text));
        let command = if is_peer { command.to_owned() } else { format!("{{xsolve}} {command}") };
        Self {
            name: name.to_owned(),
            command: command.replace("{xsolve}", xsolve).replace("{}", &input.to_string_lossy()),
            is_peer,
            exit_code: 0,
            peak_kilobytes: None,
            times: Vec::new(),
        }
    }

    /// The fastest, median and slowest of its times, in seconds.
    fn spread(&self) -> [f64; 3] {
        let mut times = self.times.clone();
        times.sort();
        [0, times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64())
    }
}

fn main() -> Result<()> {
    // `cargo test --all-targets` and a bare `cargo bench` run this with a test harness's flags.
    let ours = |word: String| {
        ["--run", "--peer", "--cross-check", "--help"].iter().any(|f| word.starts_with(f))
    };
    if !std::env::args().any(ours) {
        eprintln!("Nothing to race. See `cargo bench --bench peers -- --help`.");
        return Ok(());
    }
    let options = Options::parse();
    let folder = tempfile::tempdir()?;
    if let Some(peer) = &options.cross_check {
        let (cases, seed) = (options.cases, options.sample.seed);
        return cross_check::run(&options.xsolve, peer, cases, seed, folder.path());
    }
    let (input, puzzles) = options.sample.write(folder.path())?;
    let runner = Runner::new(folder.path());
    let entrant = |text, is_peer| Entrant::new(text, is_peer, &options.xsolve, &input);

    if let Some(text) = &options.prepare {
        let (_, exit_code) = runner.time(&entrant(text, true).command)?;
        ensure!(exit_code == 0, "--prepare failed: {}", runner.errors());
    }
    let runs = options.run.iter().map(|text| entrant(text, false));
    let peers = options.peer.iter().map(|text| entrant(text, true));
    let mut entrants: Vec<_> = runs.chain(peers).collect();
    for entrant in &mut entrants {
        let (peak_kilobytes, (time, exit_code)) = runner.measure_memory(&entrant.command)?;
        (entrant.peak_kilobytes, entrant.exit_code) = (peak_kilobytes, exit_code);
        entrant.times.extend((options.rounds == 0).then_some(time));
        check(&options, entrant, &input, &runner.output())
            .with_context(|| format!("`{}` went wrong\n{}", entrant.command, runner.errors()))?;
    }
    for _ in 0..options.rounds {
        for entrant in &mut entrants {
            let (time, exit_code) = runner.time(&entrant.command)?;
            ensure!(exit_code == entrant.exit_code, "`{}` changed its exit code", entrant.command);
            entrant.times.push(time);
        }
    }
    print_table(&entrants, puzzles);
    Ok(())
}

fn check(options: &Options, entrant: &Entrant, input: &Path, output: &Path) -> Result<()> {
    // SAT solvers answer with exit codes 10 and 20. From 126 up, a shell is reporting a failure.
    let highest_code = if entrant.is_peer { 125 } else { 1 };
    ensure!(entrant.exit_code <= highest_code, "its exit code was {}", entrant.exit_code);
    if let Some(text) = options.peer_expect.as_ref().filter(|_| entrant.is_peer) {
        return answers::find(text, output);
    }
    if let Some(text) = &options.expect {
        answers::find(text, output)?;
    }
    options.answers.map_or(Ok(()), |answers| answers.check(input, output, options.sample.boxes))
}

/// The ratio is of medians, against the first entrant: above 1, the first is faster.
fn print_table(entrants: &[Entrant], puzzles: Option<usize>) {
    println!(" median ms    fastest    slowest  µs/puzzle   ratio  peak MB  command");
    for entrant in entrants {
        let [fastest, median, slowest] = entrant.spread().map(|seconds| seconds * 1e3);
        let ratio = entrant.spread()[1] / entrants[0].spread()[1];
        let each =
            puzzles.map_or("-".into(), |count| format!("{:.3}", median * 1e3 / count as f64));
        let peak =
            entrant.peak_kilobytes.map_or("-".into(), |kb| format!("{:.1}", kb as f64 / 1e3));
        let name = &entrant.name;
        println!(
            "{median:10.2} {fastest:10.2} {slowest:10.2} {each:>10} {ratio:7.2} {peak:>8}  {name}"
        );
    }
}
