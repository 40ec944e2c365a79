//! Finds the cells of a puzzle among the other words of its line.

use super::alphabet::{could_hold, is_blank_cell, number};
use super::line::{Span, TextLine, is_blank, is_gap};
use super::split;
use crate::base::sort::ColdSort;
use crate::grid::Shape;
use crate::read::Hints;

/// The most cells that a row can have. More are a whole puzzle.
pub(crate) const WIDEST_ROW: usize = Shape::MAX_SIZE;

/// How many cells a puzzle or a row may lack or have too many, and still be known by its length.
pub(crate) const SLIPS: usize = 2;

/// No id or date has this many digits, so such a word is a puzzle that was cut short.
const LONGER_THAN_AN_ID: usize = 24;

/// In eighths of a word's characters: more than one stray character.
const SOME: usize = 1;
/// In eighths: a larger share of digits and dots than prose has.
const HALF: usize = 4;
/// In eighths: all the cells of a 4×4 but for two slips.
const NEARLY_ALL: usize = 7;

pub(crate) fn words(line: &TextLine) -> Vec<Span> {
    line.words(line.whole(), |c| is_gap(c) || matches!(c, '=' | '#' | '<' | '>'))
}

/// The cells of each thing among `words` that is a puzzle or a solution, or nearly one, in order.
pub(crate) fn puzzles(line: &TextLine, words: &[Span], hints: &Hints) -> Vec<Vec<Span>> {
    let is_alone = words.len() == 1;
    let mut found = Vec::new();
    if (words.len() >= 4 || line.chars.len() > WIDEST_ROW) && !is_header(line, words) {
        found = apart(line, words, hints);
    }
    let is_free = |word: &&Span| !found.iter().any(|cells| extent(cells).contains(&word.start));
    let packed =
        words.iter().filter(|word| is_packed_puzzle(&line[word], is_alone, hints)).filter(is_free);
    let packed: Vec<_> = packed.map(|word| split::characters([word])).collect();
    found.extend(packed);
    found.cold_sort_by_key(|cells| cells[0].start);
    // Beside a large puzzle, a small one is an id.
    if found.iter().any(|cells| cells.len() > WIDEST_ROW) {
        found.retain(|cells| cells.len() > WIDEST_ROW);
    }
    found
}

/// Whether `words` name the cells, as `r1c1,r1c2` and so on do.
fn is_header(line: &TextLine, words: &[Span]) -> bool {
    let Some(&[letter, _, ..]) = words.get(words.len() / 2).map(|word| &line[word]) else {
        return false;
    };
    let is_name = |word: &&Span| matches!(line[word], [first, .., '0'..='9'] if first == letter);
    letter.is_alphabetic() && words.iter().filter(is_name).count() > WIDEST_ROW
}

/// From the first of `spans` to the last.
pub(crate) fn extent(spans: &[Span]) -> Span {
    spans.first().zip(spans.last()).map_or(0..0, |(first, last)| first.start..last.end)
}

/// The puzzles that have gaps between their cells or their rows.
fn apart(line: &TextLine, words: &[Span], hints: &Hints) -> Vec<Vec<Span>> {
    let is_puzzle = |cells: &Vec<Span>| {
        is_more_than_a_row(cells.len(), hints) && split::look_like_cells(line, cells, hints)
    };
    let has_packed = words.iter().any(|word| word.len() > WIDEST_ROW);
    let whole = (!has_packed).then(|| whole_line(line, hints)).filter(is_puzzle);
    if whole
        .as_ref()
        .is_some_and(|cells| is_square(cells.len()) || cells.iter().any(Span::is_empty))
    {
        return Vec::from_iter(whole);
    }
    let mut found = Vec::new();
    let runs = runs(line, words).filter(|run| run.len() >= 3 && run[0].len() <= WIDEST_ROW);
    for mut cells in runs.map(|run| split::cells(line, extent(run), hints)).filter(is_puzzle) {
        // A puzzle can run straight on into its solution.
        let half = cells.len() / 2;
        if half > WIDEST_ROW && is_square(half) && cells.len() == 2 * half {
            found.push(cells.split_off(half));
        }
        found.push(cells);
    }
    match whole {
        Some(cells) if !found.iter().any(|cells| is_square(cells.len())) => vec![cells],
        _ => found,
    }
}

/// The cells of a line that holds nothing else, but perhaps a last delimiter.
fn whole_line(line: &TextLine, hints: &Hints) -> Vec<Span> {
    let mut cells = split::cells(line, line.whole(), hints);
    if cells.last().is_some_and(Span::is_empty) && is_square(cells.len() - 1) {
        cells.pop();
    }
    cells
}

/// The runs of words that could be cells, or groups of equally many cells. Groups of uneven length
/// are never joined, or a rating could make up for the cells that a puzzle lacks.
pub(crate) fn runs<'a>(line: &'a TextLine, words: &'a [Span]) -> impl Iterator<Item = &'a [Span]> {
    let is_cell = |word: &Span| {
        word.len() == 1 || number(&line[word]).is_some() || is_blank_cell(&line[word], 0)
    };
    words.chunk_by(move |left, right| left.len() == right.len() || is_cell(left) && is_cell(right))
}

fn is_more_than_a_row(count: usize, hints: &Hints) -> bool {
    count > WIDEST_ROW || hints.size().is_some_and(|size| count * 2 > size * size + size)
}

/// Whether `word` is a puzzle, or nearly one. A short word that is alone could be a row.
pub(crate) fn is_packed_puzzle(word: &[char], is_alone: bool, hints: &Hints) -> bool {
    let length = word.len();
    if length < Shape::MIN_SIZE.pow(2) - SLIPS {
        return false;
    }
    let size = hints.size().unwrap_or((length + SLIPS).isqrt());
    let is_near_square = length.abs_diff(size * size) <= SLIPS;
    let eighths =
        |test: &dyn Fn(char) -> bool| 8 * word.iter().filter(|&&c| test(c)).count() / length;
    let plain = eighths(&|c| c.is_ascii_digit() || is_blank(c));
    let in_range = || eighths(&|c| could_hold(c, size, hints.characters()));
    if length > WIDEST_ROW {
        return plain >= HALF
            || length == 81
            || in_range() >= NEARLY_ALL && (is_near_square || eighths(&is_blank) >= SOME);
    }
    if is_alone {
        return is_more_than_a_row(length, hints) && in_range() >= HALF;
    }
    let is_hash = hints.symbols.is_none()
        && eighths(&|c| matches!(c, '1'..='9')) >= SOME
        && eighths(&|c| c.is_ascii_hexdigit() && !c.is_ascii_digit()) >= SOME;
    let is_leader = word.iter().all(|&c| is_blank(c)) && length != size * size;
    let is_cut_short = length >= LONGER_THAN_AN_ID && plain >= NEARLY_ALL;
    (is_near_square && in_range() >= NEARLY_ALL || is_cut_short) && !is_hash && !is_leader
}

/// The cells of a row that stands among words, as in `Row 4: ..3.2.6..`.
pub(crate) fn row_in_prose(line: &TextLine) -> Option<Vec<Span>> {
    let words = words(line);
    let is_packed = |word: &&Span| {
        let is_dotted = line[word].iter().all(|&c| c.is_ascii_digit() || c == '.');
        word.len() == 9 && is_dotted && line[word].windows(2).any(|pair| pair == ['.'; 2])
    };
    let is_spaced = |run: &&[Span]| {
        let figures =
            run.iter().filter(|word| number(&line[word]).is_some() || line[word] == ['.']);
        run.len() >= 9
            && figures.count() == run.len()
            && run.iter().any(|word| matches!(line[word], ['.' | '0']))
    };
    let packed = words.iter().find(is_packed).map(|word| split::characters([word]));
    packed.or_else(|| runs(line, &words).find(is_spaced).map(<[_]>::to_vec))
}

/// Whether `word` is what a spreadsheet makes of a long number, such as `5.00130E+79`.
pub(crate) fn is_rounded(word: &[char]) -> bool {
    matches!(word, [mantissa @ .., '0'..='9', 'E' | 'e', '+', '1'..='9', '0'..='9']
        if mantissa.iter().all(|&c| c.is_ascii_digit() || c == '.' || c == ','))
}

pub(crate) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}
