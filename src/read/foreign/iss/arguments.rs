//! What stands between the tildes of an item: cells, numbers and names.

use percent_encoding::percent_decode_str;
use smallvec::SmallVec;

use super::Draft;
use crate::base::limits;
use crate::grid::Cell;
use crate::read::error::FieldFault;

/// The arguments or the cells of one item. A collection has millions, and nearly all are short.
pub(super) type Short<T> = SmallVec<[T; 16]>;

/// What stands between the tildes. They are so close that a plain loop beats a search for each.
pub(super) fn parts(item: &str) -> Short<&str> {
    let (mut parts, mut start) = (Short::new(), 0);
    for (at, _) in item.bytes().enumerate().filter(|&(_, byte)| byte == b'~') {
        parts.push(&item[start..at]);
        start = at + 1;
    }
    parts.push(&item[start..]);
    parts
}

/// The row or column, from 0, that one character in base 17 names.
pub(super) fn coordinate(sign: u8) -> Option<usize> {
    (char::from(sign).to_digit(17)? as usize).checked_sub(1)
}

pub(super) fn cell(draft: &Draft, text: &str) -> Result<Cell, FieldFault> {
    let found = match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        [b'V', ..] => return variable(draft, text),
        _ => None,
    };
    let found = found.and_then(|(row, column)| draft.shape().cell(row, column));
    let found = found.filter(|&cell| !draft.shape().is_extra(cell));
    found.ok_or_else(|| draft.expected("a cell of the grid, such as R1C1", text))
}

pub(super) fn cells(draft: &Draft, texts: &[&str]) -> Result<Short<Cell>, FieldFault> {
    texts.iter().map(|text| cell(draft, text)).collect()
}

/// The numbers in a list such as `1_2_-3`.
pub(super) fn numbers(draft: &Draft, list: &str) -> Result<Vec<i32>, FieldFault> {
    list.split_terminator('_').map(|text| draft.number(text)).collect()
}

/// The extra cell that a name such as `VL3` stands for. The only cell of a group has no number.
fn variable(draft: &Draft, text: &str) -> Result<Cell, FieldFault> {
    let (name, number) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let found = draft.groups.get(name).and_then(|group| match group[..] {
        [only] => number.is_empty().then_some(only),
        _ => group.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
    });
    found.ok_or_else(|| draft.expected("a cell that a Var item adds", text))
}

/// The lines that `arguments` list, each with its name, which may be empty. An empty argument
/// starts a line, and so does a name, which begins with `_` and lasts until the next.
pub(super) fn named_lines<'a>(arguments: &'a [&'a str]) -> Vec<(String, &'a [&'a str])> {
    let is_cell = |argument: &str| !argument.is_empty() && !argument.starts_with('_');
    let (mut lines, mut name) = (Vec::new(), String::new());
    for run in arguments.chunk_by(|one, next| is_cell(one) && is_cell(next)) {
        if let Some(encoded) = run[0].strip_prefix('_') {
            let decoded = percent_decode_str(encoded).decode_utf8_lossy();
            let words = decoded.split(|c: char| c.is_whitespace() || c.is_control());
            let whole = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            name = whole.chars().take(limits::RULE_NAME_CHARACTERS).collect();
        } else if is_cell(run[0]) {
            lines.push((name.clone(), run));
        }
    }
    lines
}
