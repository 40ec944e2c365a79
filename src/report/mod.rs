//! The program's commands, for a Rust caller.
//!
//! Each command is a type that holds its options, such as [`Solve`]. Its
//! [`report`](Command::report) on a puzzle is a typed [`Report`], whose `Serialize` form is the
//! JSON that the program prints. A puzzle that the command cannot take gets a [`Refusal`].
//! [`Settings`] hold what all commands share, a [`Collection`] runs one on many puzzles, and [`run`]
//! runs one by name.
//!
//! ```
//! use xsolve::Puzzle;
//! use xsolve::report::{Command, Solve, Status};
//!
//! let puzzle: Puzzle = "3.2..........1.3".parse()?;
//! let report = Solve::new().report(&puzzle)?;
//! assert_eq!(report.status(), Status::Solved);
//! assert!(report.to_json().ends_with(r#""solution":"3421123443122143"}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub(crate) mod batch;
mod cause;
mod collection;
mod command;
mod head;
mod question;
mod reading;
mod refusal;
mod revision;
mod settings;
mod status;
mod summary;
mod table;
mod text_format;
pub(crate) mod values;
mod work;

// The commands.
#[cfg(feature = "print")]
mod book;
mod candidates;
mod canon;
mod check;
mod convert;
mod count;
mod cover;
mod explain;
mod generate;
mod generate_options;
mod harden;
mod hint;
mod minimize;
#[cfg(feature = "print")]
mod print;
mod rate;
mod repair;
mod solve;
mod verify;

pub use answer::{Answer, Findings, Report};
pub use cause::PlainCause;
pub use collection::Collection;
pub use command::{Boards, Command};
pub use question::Question;
pub use refusal::Refusal;
pub use settings::Settings;
pub use status::Status;
pub use summary::Summary;
pub use table::{COMMANDS, CommandInfo, RunError, run};
pub use text_format::TextFormat;
#[cfg(feature = "cli")]
pub(crate) use {
    command::Listed, generate::Series, question::RecordCount, reading::ReadOptions, work::Work,
};

pub use crate::write::diagnosis::DiagnosisText;
#[cfg(feature = "print")]
pub use crate::write::print::{PageSize, PageSizeError};

#[cfg(feature = "print")]
pub use book::{Book, BookEntry, BookError, BookReport, BoundBook, Graded};
pub use candidates::{Candidates, CandidatesReport, Settled};
pub use canon::{Canon, CanonReport, CanonicalForm, Dedupe, DedupeReport};
pub use check::{Check, CheckReport, Checked};
pub use convert::{Convert, ConvertReport, Converted};
pub use count::{Count, CountReport, Counted};
pub use cover::{Cover, CoverReport};
pub use explain::{Explain, ExplainReport, Explained};
pub use generate::{Generate, GenerateReport, NewPuzzle};
pub use generate_options::GenerateOptions;
pub use harden::Harden;
pub use hint::{Hint, HintReport, Hinted};
pub use minimize::Minimize;
#[cfg(feature = "print")]
pub use print::{Pages, PictureTooLarge, Print, PrintReport, Printable, Printed};
pub use rate::{Rate, RateReport, Rated};
pub use repair::Repair;
pub use revision::{Revised, RevisionReport};
pub use solve::{Solution, Solve, SolveReport};
pub use verify::{Verified, Verify, VerifyReport};
