//! The commands, one to a file. Each has its options, its work and its findings.

#[cfg(feature = "print")]
mod book;
mod candidates;
mod canon;
mod check;
mod convert;
mod count;
mod cover;
mod cover_report;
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
mod revision;
mod score;
mod solve;
mod suggest;
mod verify;

#[cfg(feature = "print")]
pub use book::{Book, BookEntry, BookError, BookReport, BoundBook, Graded};
#[cfg(feature = "cli")]
pub(crate) use book::{ChapterOutline, ChapterRequest, Example};
pub use candidates::{Candidates, CandidatesReport, Settled};
pub use canon::{Canon, CanonReport, CanonicalForm, Dedupe, DedupeReport};
pub use check::{Check, CheckReport, Checked};
pub use convert::{Convert, ConvertReport, Converted};
pub use count::{Count, CountReport, Counted};
pub use cover::Cover;
pub use cover_report::CoverReport;
pub use explain::{Explain, ExplainReport, Explained};
#[cfg(feature = "cli")]
pub(crate) use generate::Series;
pub use generate::{Generate, GenerateReport, NewPuzzle};
pub use generate_options::GenerateOptions;
pub use harden::Harden;
pub use hint::{Hint, HintReport, Hinted};
pub use minimize::Minimize;
#[cfg(feature = "print")]
pub(crate) use print::PrintOptions;
#[cfg(feature = "print")]
pub use print::{Pages, PictureTooLarge, Print, PrintReport, Printable, Printed};
pub use rate::{Rate, RateReport, Rated};
pub use repair::Repair;
pub use revision::{Revised, RevisionReport};
pub use score::{Score, ScoreReport, Scored};
pub use solve::{Solution, Solve, SolveReport};
pub use suggest::{Suggest, SuggestReport, Suggested, Suggestion};
pub use verify::{Verified, Verify, VerifyReport};
