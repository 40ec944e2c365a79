//! Solves a file of puzzles on all cores, and prints a line for each, as `xsolve solve` does.

use std::error::Error;
use std::{env, io};

use xsolve::report::{Collection, Solve, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a file of puzzles")?;
    let summary =
        Collection::open(path)?.write(&Solve::new(), io::stdout(), |answer, out| match answer {
            Ok(report) => report.write_line(out),
            Err(refusal) => out.extend(format!("invalid: {refusal}\n").bytes()),
        })?;
    eprintln!("{} solved", summary.count(Status::Solved));
    Ok(())
}
