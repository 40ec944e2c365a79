//! Compares xsolve's counts with those of Interactive Sudoku Solver (ISS), on random rules.
//!
//! One half of the check has both programs read the same ISS strings. The other half has xsolve
//! count under its own rules, and ISS count the strings that xsolve writes for them.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::dice::Dice;
use crate::runner::Runner;

/// Fails if the two programs give different counts for any puzzle that both accept.
pub fn run(xsolve: &str, peer: &str, cases: usize, seed: u64, folder: &Path) -> Result<()> {
    let (runner, input) = (Runner::new(folder), folder.join("cases.txt"));
    let answers = |command: &str, lines: &[String]| {
        fs::write(&input, lines.join("\n") + "\n")?;
        runner.time(&command.replace("{}", &input.to_string_lossy()))?;
        let answers =
            Vec::from_iter(fs::read_to_string(runner.output())?.lines().map(String::from));
        ensure!(answers.len() == lines.len(), "`{command}` skipped lines\n{}", runner.errors());
        Ok(answers)
    };
    let mut dice = Dice::new(seed);
    let strings = Vec::from_iter((0..cases).map(|_| dice.iss_string()));
    let records = Vec::from_iter((0..cases).map(|_| dice.record()));
    let count = format!("{xsolve} count {{}}");
    let written = answers(&format!("{xsolve} convert -f iss {{}}"), &records)?;
    let differences =
        compare("read", &strings, &answers(&count, &strings)?, &answers(peer, &strings)?)
            + compare("written", &records, &answers(&count, &records)?, &answers(peer, &written)?);
    ensure!(differences == 0, "{differences} counts differ");
    Ok(())
}

/// Prints a tally and each case whose counts differ, and returns how many do.
fn compare(title: &str, cases: &[String], ours: &[String], theirs: &[String]) -> usize {
    let [mut equal, mut solvable, mut different, mut only_ours, mut only_theirs] = [0; 5];
    for (case, (ours, theirs)) in cases.iter().zip(ours.iter().zip(theirs)) {
        match (ours.parse::<u64>(), theirs.parse::<u64>()) {
            (Ok(ours), Ok(theirs)) if ours == theirs => {
                equal += 1;
                solvable += usize::from(ours > 0);
            }
            (Ok(_), Ok(_)) => {
                different += 1;
                println!("xsolve {ours}, peer {theirs}: {case}");
            }
            (Ok(_), Err(_)) => only_ours += 1,
            (Err(_), Ok(_)) => only_theirs += 1,
            (Err(_), Err(_)) => {}
        }
    }
    println!(
        "{title}: {} cases, {equal} equal ({solvable} with solutions), {different} different, \
         {only_ours} counted only by xsolve, {only_theirs} only by the peer",
        cases.len()
    );
    // A peer that refuses everything has checked nothing.
    if equal == 0 { cases.len() } else { different }
}
