//! The program's commands, for a Rust caller.
//!
//! Each command is a type that holds its options, such as [`Solve`]. Its
//! [`report`](Command::report) on a puzzle is a typed [`Report`], whose `Serialize` form is the
//! JSON that the program prints. A puzzle that the command cannot take gets a [`Refusal`].
//!
//! ```
//! use xsolve::Puzzle;
//! use xsolve::report::{Command, Report, Solve, Status};
//!
//! let puzzle: Puzzle = "3.2..........1.3".parse()?;
//! let report = Solve::new().report(&puzzle)?;
//! assert_eq!(report.status(), Status::Solved);
//! assert!(report.to_json().ends_with(r#""solution":"3421123443122143"}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod batch;
mod cause;
mod collection;
mod command;
mod head;
mod question;
mod refusal;
mod revision;
mod status;
mod summary;
mod task;

// One file for each command.
#[cfg(feature = "print")]
mod book;
mod candidates;
mod canon;
mod check;
mod convert;
mod count;
mod cover;
mod estimate;
mod explain;
mod generate;
mod harden;
mod hint;
mod minimize;
#[cfg(feature = "print")]
mod print;
mod rate;
mod repair;
mod solve;
mod verify;

pub use cause::PlainCause;
pub use collection::Collection;
pub use command::{Command, Report};
pub(crate) use command::{Costs, puzzles};
pub(crate) use head::Head;
pub use question::Question;
pub use refusal::Refusal;
pub use status::Status;
pub use summary::Summary;
pub(crate) use task::answer_task;

pub(crate) use crate::report::batch::RecordCount;
pub use crate::write::diagnosis::DiagnosisText;
#[cfg(feature = "print")]
pub use crate::write::print::{PageSize, PageSizeError};

#[cfg(feature = "print")]
pub use book::{Book, BookEntry, BookError, BookReport, BoundBook};
pub use candidates::{Candidates, CandidatesReport};
pub use canon::{Canon, CanonReport, Dedupe, DedupeReport};
pub use check::{Check, CheckReport};
pub use convert::{Convert, ConvertReport, TextFormat};
pub use count::{Count, CountReport};
pub use cover::{Cover, CoverCountReport, CoverReport};
pub use estimate::{Estimate, EstimateReport};
pub use explain::{Explain, ExplainReport};
pub use generate::{Generate, GenerateReport};
pub use harden::Harden;
pub use hint::{Hint, HintReport};
pub use minimize::Minimize;
#[cfg(feature = "print")]
pub use print::{Pages, Paper, PictureTooLarge, Print, PrintReport, Printable};
pub use rate::{Rate, RateReport};
pub use repair::Repair;
pub use revision::RevisionReport;
pub use solve::{Solve, SolveReport};
pub use verify::{Verify, VerifyReport};
