//! The answers to plain lines, which go from text to the kernel and back to text with no record or
//! report between.

use super::settings::{Context, Settings};
use super::status::Status;
use super::summary::Summary;
use crate::grid::{Grid, Shape};
use crate::puzzle::lines::{AnswerLine, PlainLines};
use crate::solve::fast9;

/// What a command prints for a plain 9×9, in the format `line`.
#[derive(Clone, Copy)]
pub(crate) enum LineAnswer {
    Solution,
    Verdict,
    Puzzle,
}

/// The answers to the lines that have a solution. Any other puzzle needs a report, which says why.
pub(crate) struct AnsweredLines {
    pub text: Vec<u8>,
    /// For each puzzle with no solution, its position and where in `text` its answer belongs.
    pub unsolvable: Vec<(usize, usize)>,
    pub summary: Summary,
}

/// The bytes of a grid on one line, with the line end.
const LINE: usize = size_of::<AnswerLine>();

impl LineAnswer {
    /// Whether `settings` let whole blocks of lines go to the kernel.
    pub fn suits(settings: &Settings) -> bool {
        settings.shard.is_whole()
            && settings.solver.can_batch(&Grid::empty(Shape::classic()).into())
    }

    pub fn answer(self, lines: &PlainLines, settings: &Settings) -> AnsweredLines {
        let mut context = Context::new(settings);
        let (text, unsolvable, summary) = Default::default();
        let mut answered = AnsweredLines { text, unsolvable, summary };
        match self {
            Self::Solution => answered.solve(lines, &mut context),
            Self::Verdict => answered.check(lines, &mut context),
            Self::Puzzle => answered.copy(lines),
        }
        answered.summary.stats = context.stats;
        answered
    }
}

impl AnsweredLines {
    fn solve(&mut self, lines: &PlainLines, context: &mut Context) {
        let mut answers = vec![[b'\n'; LINE]; lines.len()];
        let counts = context.search(|run| {
            run.in_kernel(|work| fast9::search_lines(lines, 1, Some(&mut answers), work))
        });
        if counts.contains(&0) {
            let mut kept = 0;
            for (position, &count) in counts.iter().enumerate() {
                if count == 0 {
                    self.unsolvable.push((position, kept * LINE));
                } else {
                    answers[kept] = answers[position];
                    kept += 1;
                }
            }
            answers.truncate(kept);
        }
        self.count(Status::Solved, answers.len());
        self.text = answers.into_flattened();
    }

    fn check(&mut self, lines: &PlainLines, context: &mut Context) {
        let counts =
            context.search(|run| run.in_kernel(|work| fast9::search_lines(lines, 2, None, work)));
        let (unique, multiple) = (Status::Unique.words(), Status::Multiple.words());
        self.text.reserve(counts.len() * (unique.len() + 1));
        for (position, &count) in counts.iter().enumerate() {
            if count == 0 {
                self.unsolvable.push((position, self.text.len()));
            } else {
                self.text.extend_from_slice(if count == 1 { unique } else { multiple }.as_bytes());
                self.text.push(b'\n');
            }
        }
        self.count(Status::Unique, counts.iter().filter(|&&count| count == 1).count());
        self.count(Status::Multiple, counts.iter().filter(|&&count| count > 1).count());
    }

    fn copy(&mut self, lines: &PlainLines) {
        let mut answers = vec![[b'\n'; LINE]; lines.len()];
        for (position, answer) in answers.iter_mut().enumerate() {
            for (written, &cell) in answer.iter_mut().zip(lines.cells::<81>(position)) {
                *written = if cell == b'0' { b'.' } else { cell };
            }
        }
        self.count(Status::Done, answers.len());
        self.text = answers.into_flattened();
    }

    fn count(&mut self, status: Status, lines: usize) {
        if lines > 0 {
            self.summary.add_many(status, lines as u64);
        }
    }
}
