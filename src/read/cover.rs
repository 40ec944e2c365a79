//! Tells the two forms of an exact-cover problem apart: DLX, and a matrix of 0s and 1s.

use std::io::{BufRead, BufReader, Read};

use super::decode::{self, Decoded};
use super::{ReadError, dlx, refusal, zero_one};
use crate::base::limits;
use crate::cover::{ItemId, NamedProblem};

/// A lone word that is longer than this, with no options, is a file of another kind.
const LONGEST_LONE_NAME: usize = 60;

impl NamedProblem {
    /// Reads a problem in Knuth's DLX format, or a matrix of 0s and 1s with an option in each row.
    /// Either may be gzipped. It stops at the first bad line.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        read(&mut BufReader::with_capacity(64 << 10, Decoded::new(source)?))
    }
}

fn read(source: &mut dyn BufRead) -> Result<NamedProblem, ReadError> {
    let mut head = Vec::new();
    let mut start = Read::take(&mut *source, limits::ZERO_ONE_BYTES);
    // A matrix shows itself by its second line, since the first may be a width or headings.
    let (mut lines, mut could_be_matrix) = (0, false);
    while lines < 2 && !could_be_matrix {
        let from = head.len();
        if start.read_until(b'\n', &mut head)? == 0 {
            break;
        }
        match head[from..].trim_ascii() {
            [] | [b'#', b' ', ..] => {}
            [b'|', ..] => break,
            [b'{'] | [b'{', b'"', ..] if lines == 0 => {
                let cause = "a JSON object is no exact-cover problem; give only the matrix, such \
                             as [[1,0],[0,1]], or start DLX with a comment such as `| DLX`";
                return Err(refusal(cause).into());
            }
            line => (lines, could_be_matrix) = (lines + 1, zero_one::could_start(line)),
        }
    }
    if !could_be_matrix {
        return with_options(dlx::read(&mut head.chain(source))?);
    }
    start.read_to_end(&mut head)?;
    if start.limit() == 0 {
        return dlx::read(&mut head.chain(source)).map_err(|error| {
            refusal(format!("a matrix is at most 64 MiB, and this is not DLX: {error}")).into()
        });
    }
    let matrix = zero_one::read(decode::text(&head, 1)?);
    let dlx = dlx::read(&mut &head[..]);
    match (dlx, matrix) {
        (Ok(dlx), Ok(_)) if dlx.matrix().option_count() > 0 => Err(refusal(
            "this could be DLX or a matrix of 0s and 1s; start DLX with a comment such as \
             `| DLX`, or write a matrix on one line as JSON, such as [[0,1],[1,0]]",
        )
        .into()),
        (_, Ok(matrix)) => Ok(matrix),
        (Ok(dlx), Err(_)) if dlx.matrix().option_count() > 0 || !has_brackets(&dlx) => {
            with_options(dlx)
        }
        // The reading that got further is the one that was meant.
        (Err(ReadError::Record(dlx)), Err(matrix)) if dlx.line > matrix.line.max(2) => {
            Err(dlx.into())
        }
        (_, Err(matrix)) => Err(matrix.into()),
    }
}

fn item_names(problem: &NamedProblem) -> impl Iterator<Item = &str> {
    (0..problem.matrix().item_count()).map(|item| problem.item_name(ItemId::new(item)))
}

fn has_brackets(problem: &NamedProblem) -> bool {
    item_names(problem).any(|name| name.contains(['[', '{', '<', ';']))
}

/// Refuses a lone line of another format, which would pass for items that nothing covers.
fn with_options(problem: NamedProblem) -> Result<NamedProblem, ReadError> {
    if problem.matrix().option_count() == 0
        && (has_brackets(&problem) || item_names(&problem).any(|it| it.len() > LONGEST_LONE_NAME))
    {
        let cause = "this line is no exact-cover problem; give DLX, with the items and then an \
                     option on each line, or only the rows of a matrix of 0s and 1s";
        return Err(refusal(cause).into());
    }
    Ok(problem)
}
