//! Classic puzzles as rows of an array, which go to the kernel with no record between.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::batch::lock;
use super::settings::Settings;
use super::status::Status;
use crate::base::budget::Budget;
use crate::base::threads::on_threads;
use crate::puzzle::lines::{AnswerLine, PlainLines};
use crate::solve::fast9;

/// The cells of a 9×9, row by row, with 0 for a blank.
pub type Row = [u8; 81];

/// How many rows a thread takes at a time.
const PIECE: usize = 1024;

/// Puts a solution in the place of each puzzle, or zeros if it has none, and says which. A row with
/// a number above 9 is `Invalid`. Of the `settings`, only the threads count.
///
/// ```
/// use xsolve::report::{self, Settings, Status};
///
/// let mut rows = [[0; 81], [1; 81]];
/// assert_eq!(report::solve_rows(&mut rows, &Settings::new()), [Status::Solved, Status::NoSolution]);
/// assert_eq!(report::check_rows(&rows, &Settings::new()), [Status::Unique, Status::Multiple]);
/// ```
pub fn solve_rows(rows: &mut [Row], settings: &Settings) -> Vec<Status> {
    let mut statuses = vec![Status::Invalid; rows.len()];
    let pieces = rows.chunks_mut(PIECE).zip(statuses.chunks_mut(PIECE));
    share_out(pieces, settings, |(rows, statuses)| {
        let mut answers = vec![[0; _]; rows.len()];
        search(rows, Some(&mut answers), &[Status::NoSolution, Status::Solved], statuses);
        for ((row, answer), &status) in rows.iter_mut().zip(&answers).zip(&*statuses) {
            let kept_bits = if status == Status::Solved { 0x0f } else { 0 };
            row.iter_mut().zip(answer).for_each(|(cell, sign)| *cell = sign & kept_bits);
        }
    });
    statuses
}

/// Whether each puzzle is `Unique`, `Multiple`, `NoSolution` or `Invalid`, as for [`solve_rows`].
pub fn check_rows(rows: &[Row], settings: &Settings) -> Vec<Status> {
    let mut statuses = vec![Status::Invalid; rows.len()];
    let pieces = rows.chunks(PIECE).zip(statuses.chunks_mut(PIECE));
    share_out(pieces, settings, |(rows, statuses)| {
        search(rows, None, &[Status::NoSolution, Status::Unique, Status::Multiple], statuses);
    });
    statuses
}

fn share_out<T>(
    pieces: impl ExactSizeIterator<Item = T> + Send,
    settings: &Settings,
    work: impl Fn(T) + Sync,
) {
    let threads = settings.threads_of_one_search().min(pieces.len());
    let pieces = Mutex::new(pieces);
    let take = || lock(&pieces).next();
    _ = on_threads(threads, &mut Budget::default(), &|_, _| {
        std::iter::from_fn(take).for_each(&work);
        Ok(ControlFlow::Continue(()))
    });
}

/// Sets the status of each good row by its number of solutions, up to the last of `by_count`.
fn search(
    rows: &[Row],
    answers: Option<&mut [AnswerLine]>,
    by_count: &[Status],
    statuses: &mut [Status],
) {
    let is_good = |row: &Row| row.iter().copied().fold(0, u8::max) <= 9;
    // The kernel loads whole vectors, so a spare line follows the last.
    let mut text = vec![[b'0'; 81]; rows.len() + 1];
    for (line, row) in text.iter_mut().zip(rows) {
        line.iter_mut().zip(row).for_each(|(sign, &number)| *sign += number.min(9));
    }
    let lines = PlainLines::new(text.into_flattened(), rows.len(), size_of::<Row>(), 1);
    let limit = by_count.len() as u64 - 1;
    let counts = fast9::search_lines(&lines, limit, answers, &mut Default::default());
    for ((status, row), count) in statuses.iter_mut().zip(rows).zip(counts) {
        if is_good(row) {
            *status = by_count[count as usize];
        }
    }
}
