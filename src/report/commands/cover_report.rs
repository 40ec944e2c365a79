//! What `cover` reports, and its text and JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::budget::Stop;
use crate::base::count::Count;
use crate::cover::{NamedProblem, OptionId};
use crate::report::Status;
use crate::write::dlx;
use crate::write::json::{Fields, write_line};

/// A solution, a count or a simpler problem, or why there is none. The status is `Solved`,
/// `Counted`, `Done`, `NoSolution` or `Timeout`, or `Invalid` if the engine or the simplification
/// that was asked for cannot take the problem.
#[derive(Clone, Debug)]
pub struct CoverReport {
    pub(super) status: Status,
    pub(super) result: CoverResult,
}

#[derive(Clone, Debug)]
pub(super) enum CoverResult {
    None,
    Solution(Chosen),
    Number {
        count: Count,
        is_exact: bool,
    },
    Simplified(Option<Box<NamedProblem>>),
    /// No solution but those that were reported costs less.
    Bound(u64),
    Refused(Stop),
}

#[derive(Clone, Debug)]
pub(super) struct Chosen {
    options: Vec<OptionId>,
    /// What each option is called, if the problem names any.
    names: Option<Vec<String>>,
    pub cost: Option<u64>,
}

impl CoverReport {
    pub(super) const SOLVED: Self = Self {
        status: Status::Solved,
        result: CoverResult::Solution(Chosen { options: Vec::new(), names: None, cost: None }),
    };

    /// Puts another solution into a report that has one. A long list reuses the memory of one report.
    pub(super) fn set_solution(
        &mut self,
        problem: &NamedProblem,
        options: &[OptionId],
    ) -> &mut Chosen {
        let CoverResult::Solution(chosen) = &mut self.result else { unreachable!("it is solved") };
        options.clone_into(&mut chosen.options);
        chosen.options.sort_unstable();
        let name = |&option| fmt::from_fn(|f| dlx::label(f, problem, option)).to_string();
        let has_names = !problem.option_names.is_empty();
        chosen.names = has_names.then(|| chosen.options.iter().map(name).collect());
        let cost = |option: &OptionId| problem.costs[option.index()];
        chosen.cost = (!problem.costs.is_empty()).then(|| options.iter().map(cost).sum());
        chosen
    }

    fn chosen(&self) -> Option<&Chosen> {
        let CoverResult::Solution(chosen) = &self.result else { return None };
        Some(chosen)
    }

    /// How the work ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The options of a solution, in rising order. The first option of the problem is 1.
    pub fn options(&self) -> Vec<usize> {
        let options = self.chosen().map_or(&[][..], |chosen| &chosen.options);
        options.iter().map(|option| option.index() + 1).collect()
    }

    /// The names of those options, if the problem names any. One with no name has its line.
    pub fn names(&self) -> Option<&[String]> {
        self.chosen()?.names.as_deref()
    }

    /// The cost of a solution, if the problem has costs or the cheapest were asked for.
    pub fn cost(&self) -> Option<u64> {
        self.chosen()?.cost
    }

    /// After a search for the cheapest has timed out: no solution that it has not reported costs less.
    pub fn bound(&self) -> Option<u64> {
        let CoverResult::Bound(bound) = self.result else { return None };
        Some(bound)
    }

    /// The number of solutions, if they were all counted.
    pub fn exact(&self) -> Option<&Count> {
        let CoverResult::Number { count, is_exact: true } = &self.result else { return None };
        Some(count)
    }

    /// The problem without the options and items that make no difference. It has the same number
    /// of solutions, but its options have new numbers.
    pub fn simplified(&self) -> Option<&NamedProblem> {
        let CoverResult::Simplified(problem) = &self.result else { return None };
        problem.as_deref()
    }

    /// The lines that the program prints. `problem` gives the options their names.
    pub fn text<'a>(&'a self, problem: impl Into<Option<&'a NamedProblem>>) -> impl fmt::Display {
        let problem = problem.into();
        fmt::from_fn(move |f| match (&self.result, self.status, problem) {
            (CoverResult::Solution(Chosen { options, cost, .. }), _, Some(problem)) => {
                for &option in options {
                    dlx::label(f, problem, option)?;
                    f.write_str("\n")?;
                }
                if options.is_empty() {
                    writeln!(f, "| no option")?;
                }
                cost.iter().try_for_each(|cost| writeln!(f, "| cost {cost}"))
            }
            (CoverResult::Bound(bound), status, _) => {
                writeln!(f, "{status}; any other solution costs at least {bound}")
            }
            (CoverResult::Refused(cause), ..) => writeln!(f, "{cause}"),
            (CoverResult::Number { count, is_exact }, Status::Counted, _) => {
                writeln!(f, "{count}{}", if *is_exact { "" } else { "+" })
            }
            (CoverResult::Simplified(Some(simpler)), ..) => write!(f, "{simpler}"),
            // Outside a comment, the status would read as a problem with one item.
            (CoverResult::Simplified(None), status, _) => writeln!(f, "| {status}"),
            (_, status, _) => writeln!(f, "{status}"),
        })
    }

    /// Appends the JSON and a line break, exactly as the program writes them.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        write_line(out, self);
    }
}

impl Serialize for CoverReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| {
            if self.status == Status::Solved {
                fields
                    .field("options", self.options())
                    .optional("names", self.names())
                    .optional("cost", self.cost());
                return;
            }
            fields.field("status", self.status);
            if let CoverResult::Number { count, is_exact } = &self.result {
                fields.field("count", count).field("complete", is_exact);
            }
            if let CoverResult::Refused(cause) = self.result {
                fields.field("error", cause.to_string());
            }
            fields.optional("bound", self.bound());
            fields.optional("problem", self.simplified().map(NamedProblem::to_string));
        })
    }
}
