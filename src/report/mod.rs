//! The program's commands, for a Rust caller.
//!
//! Each command is a type that holds its options, such as [`Solve`]. Its
//! [`report`](Command::report) on a puzzle is a typed [`Report`], whose `Serialize` form is the
//! JSON that the program prints. A puzzle that the command cannot take gets a [`Refusal`].
//! [`Settings`] hold what all commands share, a [`Collection`] runs one on many puzzles, and
//! [`run`] runs one by name.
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
mod commands;
mod documents;
#[cfg(feature = "cli")]
pub(crate) mod fields;
mod head;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program prints lines"))]
pub(crate) mod line_answer;
pub(crate) mod link;
mod question;
mod read_back;
mod reading;
mod refusal;
mod request;
mod rows;
mod scene;
mod settings;
mod status;
mod summary;
mod table;
mod text_format;
mod unread;
pub(crate) mod values;
mod work;

pub use answer::{Answer, Findings, Report};
pub use cause::PlainCause;
pub use collection::Collection;
pub use command::{Boards, Command};
pub use commands::*;
pub use question::Question;
pub use refusal::Refusal;
pub use request::RunError;
pub use rows::{Row, check_rows, solve_rows};
pub use settings::Settings;
pub use status::Status;
pub use summary::Summary;
pub use table::{COMMANDS, CommandInfo, run, run_each};
pub use text_format::TextFormat;

use command::Answering;
#[cfg(feature = "print")]
pub(crate) use command::Listed;
use head::Head;
pub(crate) use question::RecordCount;
use question::puzzles;
pub(crate) use reading::ReadOptions;
use settings::Context;
use work::Origin;
pub(crate) use work::Work;

pub use crate::write::diagnosis::DiagnosisText;
#[cfg(feature = "print")]
pub use crate::write::print::{PageSize, PageSizeError};
