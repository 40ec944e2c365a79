//! The commands, one to a file.

mod book;
mod candidates;
mod canon;
mod check;
mod completions;
mod convert;
mod count;
mod cover;
mod explain;
mod generate;
mod harden;
mod hint;
mod man;
mod minimize;
mod print;
mod ranges;
mod rate;
mod repair;
mod revising;
mod solve;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use super::status::Exit;

// Building the options of every command would slow the start-up. Since they are added late, a doc
// comment on a struct of options would replace the description of its command.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Print a solution, or all of them
    Solve(solve::Args),
    /// Say whether there is exactly one solution, without showing it
    Check(check::Args),
    /// Count the solutions
    Count(count::Args),
    /// Show the digits that some solution has in each cell
    Candidates(candidates::Args),
    /// Solve by logic, and give the reason for each step
    Explain(explain::Args),
    /// Show the way to the next digit, and the position to go on from
    Hint(hint::Args),
    /// Check each step of the JSON that explain or hint wrote
    Verify(verify::Args),
    /// Rate the difficulty on the Sudoku Explainer scale
    Rate(rate::Args),
    /// Make new puzzles
    Generate(generate::Args),
    /// Move clues to make a puzzle harder
    Harden(harden::Args),
    /// Make the fewest changes that leave one solution
    Repair(repair::Args),
    /// Remove the clues that are not needed
    Minimize(minimize::Args),
    /// Print the minimal lexicographic form, or drop equivalent puzzles
    Canon(canon::Args),
    /// Write puzzles in another format
    Convert(convert::Args),
    /// Make a book in PDF, ready for a print-on-demand service
    Book(book::Args),
    /// Solve an exact-cover problem in DLX format
    Cover(cover::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page, in roff
    Man,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Check(args) => check::run(args),
            Self::Count(args) => count::run(args),
            Self::Candidates(args) => candidates::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Rate(args) => rate::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Harden(args) => harden::run(args),
            Self::Repair(args) => repair::run(args),
            Self::Minimize(args) => minimize::run(args),
            Self::Canon(args) => canon::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Book(args) => book::run(args),
            Self::Cover(args) => cover::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man => man::run(),
        }
    }
}
