//! What was not read, and may stand for a rule. Readers only note it: the runner decides.

use std::collections::HashSet;

use super::variant::mentions_variant;
use crate::puzzle::record::{Record, Unread};
use crate::puzzle::{Puzzle, Rule};

/// The name of a part that names a variant, and says no more.
pub(super) const TITLE: &str = "title";

/// One part is enough to refuse a record, so more than these would only take up memory.
pub(super) const MAX_PARTS: usize = 16;

/// How many characters are kept of a part that every puzzle of a collection gets a copy of.
const SHARED_LENGTH: usize = 200;

/// A title seldom has this many words in a row.
const SENTENCE_WORDS: usize = 5;

/// The part called `name`, cut short since many records may share it.
pub(super) fn shared(name: &str, text: &str) -> Unread {
    let [name, text] = [name, text].map(|text| text.trim().chars().take(SHARED_LENGTH).collect());
    Unread { name, text }
}

pub(super) fn note(record: &mut Record, part: Unread) {
    if record.unread().len() < MAX_PARTS && !record.unread().contains(&part) {
        record.extras_mut().unread.push(part);
    }
}

/// Drops the parts that the rules of `record` account for, and adds a name that they do not.
pub(super) fn review(record: &mut Record) {
    let (Some(extras), puzzle) = (&mut record.extras, &record.puzzle) else { return };
    // Fog does not account for a title that names a variant.
    let is_plain = puzzle.shape().is_plain() && puzzle.rules().ask_nothing();
    extras.unread.retain(|part| match part.name.as_str() {
        TITLE => is_plain,
        _ => says_more(&part.text, puzzle),
    });
    // Wording that only says that the usual rules hold explains no sign.
    if !extras.unread.iter().any(|part| extras.wording.as_ref() == Some(&part.text)) {
        extras.wording_covers.clear();
    }
    if let Some(name) = &extras.name
        && is_plain
        && mentions_variant(name)
        && !extras.unread.iter().any(|part| part.text.contains(name))
    {
        extras.unread.push(shared(TITLE, name));
    }
}

/// Whether `text` runs on as a sentence does, and not as a title or a line of a log.
pub(super) fn is_sentence(text: &str) -> bool {
    let is_word =
        |word: &&str| word.trim_start_matches(['(', '"']).starts_with(char::is_alphabetic);
    let words = Vec::from_iter(text.split_whitespace());
    let is_numbered = |word: &&str| word.contains(char::is_numeric) || word.ends_with(':');
    // Chinese and Japanese have no spaces, and about two characters to a word.
    let unspaced = text.chars().filter(|c| ('\u{3040}'..='\u{9fff}').contains(c)).count() / 2;
    words.iter().filter(|word| is_word(word) && !is_numbered(word)).count() + unspaced
        >= SENTENCE_WORDS.max(3 * words.iter().filter(|word| is_numbered(word)).count() / 2 + 1)
}

/// Whether `prose` says anything but that the usual rules hold, and what xsolve itself writes for
/// the rules of `puzzle`.
pub(super) fn says_more(prose: &str, puzzle: &Puzzle) -> bool {
    if !prose.contains(char::is_alphabetic) || prose.starts_with(['[', '{']) {
        return true;
    }
    let worded = Vec::from_iter(puzzle.rules().iter().map(Rule::in_words));
    let own: HashSet<_> = worded.iter().flat_map(|words| sentences(words)).collect();
    sentences(prose).any(|sentence| !own.contains(sentence) && !is_usual(sentence, puzzle))
}

fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split(['.', '\n']).map(str::trim)
}

/// Whether `sentence` has only the words of the usual rules. None of them can deny or add a rule.
fn is_usual(sentence: &str, puzzle: &Puzzle) -> bool {
    const WORDS: &str = "normal standard classic usual regular ordinary traditional sudoku rule \
        apply applie fill place put enter complete solve the a an this following puzzle grid empty \
        cell with digit number from to through so such that each every all row column box boxe \
        block region and or in into of must contain appear has have exactly only once is are by";
    let mut sentence = sentence.to_lowercase();
    for phrase in ["without repeating", "without repetition", "without repeats", "no repeats"] {
        sentence = sentence.replace(phrase, " ");
    }
    let shape = puzzle.shape();
    let figures = [1, shape.digit_count(), shape.box_rows(), shape.box_columns()];
    let is_known = |word: &str| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        WORDS.split(' ').any(|own| own == word || own == singular)
            || word.split('x').all(|side| side.parse().is_ok_and(|side| figures.contains(&side)))
    };
    // Rows and columns without boxes make a Latin square.
    let mentions = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
    mentions(&["row", "column"]) == mentions(&["box", "block", "region"])
        && sentence.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).all(is_known)
}
