//! Splits a line into cells, and tells cells from prose.

use super::alphabet::{could_hold, is_blank_cell, number};
use super::line::{self, Line, Span, is_bar, is_blank, is_gap, is_markup, is_space, is_wrapping};
use crate::read::Hints;

/// The cells of `within`, however they are set apart. An empty span is an empty field.
pub(super) fn cells(line: &Line, within: Span, hints: &Hints) -> Vec<Span> {
    if let Some(fields) = delimited(line, within.clone(), hints) {
        return fields;
    }
    let words = words(line, within);
    if is_packed(line, &words, hints) { characters(&words) } else { words }
}

/// One cell for each character of `words`.
pub(super) fn characters(words: &[Span]) -> Vec<Span> {
    words.iter().cloned().flatten().map(|at| at..at + 1).collect()
}

/// The fields of a spreadsheet's row or a program's list, if each is one cell.
fn delimited(line: &Line, within: Span, hints: &Hints) -> Option<Vec<Span>> {
    let count = |delimiter| line[&within].iter().filter(|&&c| c == delimiter).count();
    let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| count(delimiter) >= 3)?;
    let mut fields = line.fields(within, |c| c == delimiter);
    for field in &mut fields {
        *field = line.trim(field.clone(), |c| is_space(c) || is_wrapping(c));
    }
    let filled: Vec<_> = fields.iter().filter(|field| !field.is_empty()).cloned().collect();
    let has_gap = |field: &Span| line[field].iter().any(|&c| is_gap(c));
    let has_groups = filled.iter().any(|field| field.len() > 2)
        && !filled.iter().all(|field| is_one_cell(&line[field], hints));
    (!filled.iter().any(has_gap) && !has_groups).then_some(fields)
}

/// The words of `within`. Commas join candidates in a row of over nine words, and else part words.
fn words(line: &Line, within: Span) -> Vec<Span> {
    let mut words = line.words(within.clone(), |c| is_gap(c) && c != ',');
    let has_loose_comma = |word: &Span| matches!(line[word], [',', ..] | [.., ',']);
    if words.len() <= 9 || words.iter().any(has_loose_comma) {
        words = line.words(within, is_gap);
    }
    words.retain(|word| line[word] != ['+']);
    words
}

/// Whether each character of `words` is a cell, as in `..3 .2. 6..`, rather than each word.
fn is_packed(line: &Line, words: &[Span], hints: &Hints) -> bool {
    if words.len() < 4 {
        return true;
    }
    let length = words[0].len();
    let is_even = words.iter().all(|word| word.len() == length);
    if is_even && length == 2 && words.len() > 9 {
        return false;
    }
    let odd_words = words.iter().filter(|word| !is_one_cell(&line[word], hints)).count();
    let has_blank = |word: &&Span| {
        word.len() > 1
            && line[word].iter().any(|&c| is_blank(c) && !hints.characters().contains(&c))
    };
    if is_even {
        odd_words > 0 || words.iter().filter(has_blank).count() > 1 && words.len() <= 8
    } else {
        odd_words * 2 > words.len() && words.iter().filter(has_blank).count() * 2 > words.len()
    }
}

/// Whether `word` is a symbol, a number, a blank, or a list of candidates in order.
pub(super) fn is_one_cell(word: &[char], hints: &Hints) -> bool {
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
pub(super) fn look_like_cells(line: &Line, cells: &[Span], hints: &Hints) -> bool {
    let size = hints.size().unwrap_or(match cells.len() {
        count @ ..=64 => count,
        count => (count + 1).isqrt(),
    });
    let named = hints.characters();
    let is_plain = |&c: &char| c.is_ascii_digit() || is_blank(c);
    let is_cell = |cell: &[char]| {
        cell.iter().all(is_plain)
            || is_blank_cell(cell, size)
            || cell.iter().all(|&c| {
                could_hold(c, size, named)
                    || matches!(c, ',' | 'u') && cell.len() > 1
                    || is_markup(c)
            }) && is_one_cell(cell, hints)
    };
    let is_word = |cell: &[char]| {
        cell.len() > 2 && cell.iter().all(|c| c.is_alphabetic()) && !is_one_cell(cell, hints)
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let slips = cells.iter().filter(|cell| !is_cell(&line[cell])).count();
    let is_framed = line.chars.iter().filter(|&&c| is_bar(c)).count() >= 3 && slips * 2 <= filled;
    (slips * 4 <= filled || is_framed)
        && !is_wordy(line, cells)
        && !cells.iter().any(|cell| is_word(&line[cell]))
}

/// Whether `cells` are the letters of words, though a large grid could hold each of them.
fn is_wordy(line: &Line, cells: &[Span]) -> bool {
    let is_letter = |cell: &Span| matches!(line[cell], [only] if only.is_alphabetic());
    let groups: Vec<_> = cells.chunk_by(|left, right| left.end == right.start).collect();
    let is_uneven = groups.iter().any(|group| group.len() != groups[0].len());
    let is_capitalised = |group: &[Span]| match line.chars[group[0].start..] {
        [first, second, third, ..] => {
            first.is_uppercase()
                && second.is_lowercase()
                && third.is_lowercase()
                && cells.len() < 26
        }
        _ => false,
    };
    let is_word = |group: &&[Span]| group.len() > 1 && group.iter().take(2).all(is_letter);
    groups.iter().copied().filter(is_word).any(|word| is_uneven || is_capitalised(word))
}
