//! Splits a line into cells, and tells cells from prose.

use super::alphabet::{could_hold, is_blank_cell, number};
use super::line::{
    self, Span, TextLine, is_bar, is_blank, is_failed_formula, is_gap, is_markup, is_space,
    is_wrapping,
};
use crate::base::sort::ColdSort;
use crate::grid::Shape;
use crate::read::Hints;

/// The delimiters between the cells of the smallest row.
const MIN_DELIMITERS: usize = Shape::MIN_SIZE - 1;

/// A row of this many cells may use both cases as digits, so a capital is no sign of a word.
const LETTERS: usize = 26;

/// The cells of `within`, however they are set apart. An empty span is an empty field.
pub(crate) fn cells(line: &TextLine, within: Span, hints: &Hints) -> Vec<Span> {
    if let Some(fields) = delimited(line, within.clone(), hints) {
        return fields;
    }
    let words = words(line, within);
    if is_packed(line, &words, hints) { characters(&words) } else { words }
}

/// One cell for each character of `words`.
pub(crate) fn characters<'a>(words: impl IntoIterator<Item = &'a Span>) -> Vec<Span> {
    words.into_iter().cloned().flatten().map(|at| at..at + 1).collect()
}

/// The fields of a spreadsheet's row or a program's list, if each is one cell.
fn delimited(line: &TextLine, within: Span, hints: &Hints) -> Option<Vec<Span>> {
    let count = |delimiter| line[&within].iter().filter(|&&c| c == delimiter).count();
    let delimiter =
        ['\t', ';', ','].into_iter().find(|&delimiter| count(delimiter) >= MIN_DELIMITERS)?;
    let mut fields = line.fields(within, |c| c == delimiter);
    for field in &mut fields {
        *field = line.trim(field.clone(), |c| is_space(c) || is_wrapping(c));
        // Data frames write every number with a fraction.
        if let [whole @ .., '.', '0'] = &line[field]
            && number(whole).is_some()
        {
            field.end -= 2;
        }
    }
    let filled = || {
        fields
            .iter()
            .map(|field| &line[field])
            .filter(|text| !text.is_empty() && !is_failed_formula(text))
    };
    // A word such as `n/a` is one bad cell.
    let is_word = |text: &[char]| text.iter().all(|&c| c.is_alphabetic() || c == '/');
    let has_gap = filled().filter(|text| !is_word(text)).flatten().any(|&c| is_gap(c));
    let groups = filled().filter(|text| text.len() > 2 && !is_one_cell(text, hints)).count();
    (!has_gap && groups * 2 <= filled().count()).then_some(fields)
}

/// The words of `within`. Commas join candidates in a row of over nine words, and else part words.
fn words(line: &TextLine, within: Span) -> Vec<Span> {
    let mut words = line.words(within.clone(), |c| is_gap(c) && c != ',');
    let has_loose_comma = |word: &Span| matches!(line[word], [',', ..] | [.., ',']);
    if words.len() <= 9 || words.iter().any(has_loose_comma) {
        words = line.words(within, is_gap);
    }
    words.retain(|word| line[word] != ['+']);
    words
}

/// Whether each character of `words` is a cell, as in `..3 .2. 6..`, rather than each word.
fn is_packed(line: &TextLine, words: &[Span], hints: &Hints) -> bool {
    if words.len() < Shape::MIN_SIZE {
        return true;
    }
    let length = words[0].len();
    let is_even = words.iter().all(|word| word.len() == length);
    if is_even && (length == 1 || length == 2 && words.len() >= 9) {
        return false;
    }
    let texts = || words.iter().map(|word| &line[word]);
    let is_blank = |c: &char| is_blank(*c) && !hints.characters().contains(c);
    let mut groups = texts().filter(|text| !is_one_cell(text, hints));
    if !is_even {
        return groups.filter(|text| text.iter().any(is_blank)).count() * 2 > words.len();
    }
    // Lists of candidates share digits, and the groups of a row do not.
    let digits = texts().flatten().filter(|c| !is_blank(c)).map(std::slice::from_ref);
    groups.next().is_some() || !has_repeats(digits.collect())
}

pub(crate) fn has_repeats(mut items: Vec<&[char]>) -> bool {
    items.cold_sort();
    items.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether `word` is a symbol, a number, a blank, or a list of candidates in order.
pub(crate) fn is_one_cell(word: &[char], hints: &Hints) -> bool {
    if word.len() == 1 || is_blank_cell(word, 0) || number(word).is_some() || word.contains(&',') {
        return true;
    }
    let named = hints.characters();
    let rank = |&c: &char| match named.iter().position(|&own| line::plain(own, named) == c) {
        Some(index) => Some(index as u32),
        None => c.to_digit(19).filter(|&digit| digit > 0),
    };
    let word = word.strip_prefix(&['u']).unwrap_or(word);
    let mut ranks = word.iter().filter(|&&c| !is_markup(c)).map(rank);
    ranks.try_fold(None, |last, rank| (rank > last).then_some(rank)).flatten().is_some()
}

/// Whether `cells` were meant as a row or a puzzle, perhaps with a few slips, and are not prose.
pub(crate) fn look_like_cells(line: &TextLine, cells: &[Span], hints: &Hints) -> bool {
    let size = hints.size().unwrap_or(match cells.len() {
        count @ ..=Shape::MAX_SIZE => count,
        count => (count + 1).isqrt(),
    });
    let named = hints.characters();
    let is_plain = |&c: &char| c.is_ascii_digit() || is_blank(c);
    let is_cell = |cell: &[char]| {
        cell.iter().all(is_plain)
            || is_blank_cell(cell, size)
            || is_failed_formula(cell)
            || cell.iter().all(|&c| {
                could_hold(c, size, named)
                    || matches!(c, ',' | 'u') && cell.len() > 1
                    || is_markup(c)
            }) && is_one_cell(cell, hints)
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let slips = || cells.iter().map(|cell| &line[cell]).filter(|text| !is_cell(text));
    let is_ruled =
        line.chars.iter().filter(|&&c| is_bar(c) || matches!(c, ',' | ';' | '\t')).count()
            >= MIN_DELIMITERS;
    let is_word = |text: &[char]| text.len() > 2 && text.iter().all(|c| c.is_alphabetic());
    let has_few_slips = match slips().count() {
        0 => true,
        // Bars or delimiters are good evidence, so a bare majority of cells will do.
        count if is_ruled => count * 2 < filled,
        // Without them, allow one slip in the smallest row, and as many in proportion.
        count => count * 4 <= filled && !slips().any(is_word),
    };
    has_few_slips && !is_wordy(line, cells)
}

/// Whether `cells` are the letters of words, though a large grid could hold each of them.
fn is_wordy(line: &TextLine, cells: &[Span]) -> bool {
    let is_letter = |cell: &Span| matches!(line[cell], [only] if only.is_alphabetic());
    let groups: Vec<_> = cells.chunk_by(|left, right| left.end == right.start).collect();
    let is_uneven = groups.iter().any(|group| group.len() != groups[0].len());
    let is_capitalised = |group: &[Span]| match line.chars[group[0].start..] {
        [first, second, third, ..] => {
            first.is_uppercase()
                && second.is_lowercase()
                && third.is_lowercase()
                && cells.len() < LETTERS
        }
        _ => false,
    };
    let is_word = |group: &&[Span]| group.len() > 1 && group.iter().take(2).all(is_letter);
    groups.iter().copied().filter(is_word).any(|word| is_uneven || is_capitalised(word))
}
