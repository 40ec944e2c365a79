//! Classic grids with their blanks counted off, as Sudoku Exchange, puzz.link and Solo write them.

use super::Draft;
use crate::grid::Shape;
use crate::puzzle::dialect::MAX_SIZE;
use crate::read::Hints;
use crate::read::error::FieldFault;

type Drafted<'a> = Result<Draft<'a>, FieldFault>;

/// Sudoku Exchange: a character in base 62 for each digit, whose tens count the blanks after it.
pub(super) fn exchange<'a>(code: &'a str, hints: &Hints) -> Drafted<'a> {
    let mut draft = Draft::new(9, code, hints)?;
    let mut numbers = Vec::new();
    for sign in code.chars() {
        let value = sign.to_digit(36).ok_or_else(|| draft.expected("letters and digits", code))?;
        let value = value + if sign.is_ascii_lowercase() { 26 } else { 0 };
        numbers.push(value as i32 % 10);
        numbers.extend((0..value / 10).map(|_| 0));
    }
    draft.add_numbers(&numbers)?;
    Ok(draft)
}

/// puzz.link: `9/9/` and then digits in base 16, with `-` before two of them, `.` for an unknown
/// digit, and `g` to `z` for 1 to 20 blanks.
pub(super) fn puzz_link<'a>(path: &'a str, hints: &Hints) -> Drafted<'a> {
    // This flag says that the puzzle has further rules, which the link does not hold.
    let plain = path.strip_prefix("v:/").unwrap_or(path);
    let parts = Vec::from_iter(plain.trim_end_matches('/').split('/'));
    let (size, code) = match parts[..] {
        [columns, rows, code] if columns == rows => rows.parse().ok().zip(Some(code)),
        _ => None,
    }
    .ok_or_else(|| {
        FieldFault::new(path, "expected a square grid after sudoku/, such as 9/9/h3j4")
    })?;
    let mut draft = Draft::new(size, path, hints)?;
    let (mut numbers, mut signs) = (Vec::new(), code.chars());
    while let Some(sign) = signs.next().filter(|_| numbers.len() <= MAX_SIZE * MAX_SIZE) {
        let mut next = || signs.next()?.to_digit(16);
        let value = match sign {
            'g'..='z' => {
                numbers.extend(('g'..=sign).map(|_| 0));
                continue;
            }
            '.' => Some(0),
            '-' => next().zip(next()).map(|(high, low)| 16 * high + low),
            _ => sign.to_digit(16),
        };
        numbers.push(value.ok_or_else(|| draft.expected("digits and letters", code))? as i32);
    }
    draft.add_numbers(&numbers)?;
    if plain != path {
        draft.leave_unread("variant", "v:".to_owned());
    }
    Ok(draft)
}

/// A game id of Solo: the boxes, `x` for diagonals, a colon, and then numbers, with `a` to `z` for
/// 1 to 26 blanks and `_` between two numbers.
pub(super) fn solo<'a>(id: &'a str, hints: &Hints) -> Option<Drafted<'a>> {
    let (kind, code) = id.split_once(':')?;
    let (rows, columns) = kind.trim_end_matches(['x', 'k']).split_once('x')?;
    let shape = Shape::new(rows.parse().ok()?, columns.parse().ok()?).ok()?;
    let is_sign = |sign| matches!(sign, '0'..='9' | 'a'..='z' | '_' | ',');
    if !code.chars().all(is_sign) || !code.contains(|sign| matches!(sign, 'a'..='z' | '_')) {
        return None;
    }
    let read = || {
        if kind.contains('k') {
            let cause = "xsolve reads no killer of Solo; list its cages under [Rules]";
            return Err(FieldFault::new(id, cause));
        }
        let hints = Hints { shape: hints.shape.or(Some(shape)), ..hints.clone() };
        let mut draft = Draft::new(shape.rows(), id, &hints)?;
        let mut numbers = Vec::new();
        for run in code.split_inclusive(|sign: char| !sign.is_ascii_digit()) {
            let number = run.trim_end_matches(|sign| matches!(sign, 'a'..='z' | '_'));
            if !number.is_empty() {
                numbers.push(draft.number(number)?);
            }
            numbers.extend(run[number.len()..].chars().flat_map(|last| 'a'..=last).map(|_| 0));
        }
        draft.add_numbers(&numbers)?;
        if kind.ends_with('x') {
            draft.switch_on("diagonals")?;
        }
        Ok(draft)
    };
    Some(read())
}
