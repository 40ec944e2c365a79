//! Lines such as `variant: x`, which state the rules of the puzzles beside them.
//!
//! A statement belongs to the puzzle above it in the same paragraph, unless that had the same key
//! above it. Otherwise it leads, and holds until the next title. At the top of an input, in a
//! comment or set off by an empty line, it holds until the next statement.

use std::mem;

use crate::read::scan::line::TextLine;
use crate::read::variant::{self, Variant};
use crate::read::{Context, ParseError, Parsed, unread};

/// A value of more words than this is a sentence, and not the name of a variant.
const MAX_NAME_WORDS: usize = 5;

#[derive(Default)]
pub(super) struct Statements {
    leading: Variant,
    /// The keys of `leading`.
    keys: Vec<String>,
    /// The last line of `leading`, until a puzzle has taken it.
    unused: Option<TextLine>,
    is_for_whole_input: bool,
    has_had_puzzle: bool,
    /// Whether this paragraph has had a puzzle.
    follows_puzzle: bool,
    /// The last puzzle as it was read, and the statements below it so far.
    trailing: Option<(Parsed, Variant)>,
}

/// The key and the value of `text`, if they are about rules.
pub(super) fn parse(text: &str) -> Option<(&str, &str)> {
    let sign = memchr::memchr2(b':', b'=', text.as_bytes())?;
    let (key, value) = (&text[..sign], &text[sign + 1..]);
    let key = key.trim_matches([' ', '\t', '#', '%', '/', '*', '"']).trim_start_matches("- ");
    let value = value.split(" #").next()?.trim_matches([' ', '\t', ';', ',', '"', '\'']);
    let is_sentence = key.to_ascii_lowercase().starts_with("rule")
        && !(1..=MAX_NAME_WORDS).contains(&value.split_whitespace().count());
    // With blanks in it, the value is a puzzle and the key is its name.
    // With a tilde in it, the key is the start of an ISS string.
    if is_sentence || value.contains("..") || key.contains('~') || !variant::could_concern(key) {
        return None;
    }
    // The value is in the lines below, so all that is known is that there is one.
    let value = if matches!(value, "" | "[" | "{" | "[|" | "|") { "true" } else { value };
    Variant::default().note(key, value).then_some((key, value))
}

impl Statements {
    /// Whether a puzzle that comes now takes no rules.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.unused.is_none() && self.trailing.is_none() && self.leading.is_plain()
    }

    /// Notes a puzzle that takes no rules.
    #[inline]
    pub fn note_puzzle(&mut self) {
        (self.has_had_puzzle, self.follows_puzzle) = (true, true);
    }

    /// Gives `entry` the rules that lead it.
    pub fn apply(&mut self, entry: Parsed, context: &mut Context) -> Parsed {
        self.note_puzzle();
        (self.unused, self.trailing) = (None, None);
        if self.leading.is_plain() { entry } else { self.leading.apply(entry, context) }
    }

    /// Takes the statement on `line`. The puzzle above it must be the last in the queue.
    pub fn take(&mut self, line: &TextLine, key: &str, value: &str, context: &mut Context) {
        let is_comment = line.text.starts_with(['#', '%', '/']);
        let is_repeated = self.keys.iter().any(|own| own == key);
        if self.follows_puzzle && !is_comment && !is_repeated {
            let (original, mut variant) = self.trailing.take().unzip();
            variant.get_or_insert_default().note(key, value);
            return self.amend_last(line, original, variant.unwrap_or_default(), context);
        }
        if self.unused.is_none() || is_repeated {
            self.clear();
        }
        self.leading.note(key, value);
        self.keys.push(key.to_owned());
        self.unused = Some(line.clone());
        self.follows_puzzle = false;
        self.is_for_whole_input |= is_comment && !self.has_had_puzzle;
    }

    /// Takes the rules of a section that stands above its grid, under this `heading`.
    pub fn lead(&mut self, heading: TextLine, rules: Variant) {
        self.clear();
        (self.leading, self.unused, self.follows_puzzle) = (rules, Some(heading), false);
    }

    pub fn empty_line(&mut self) {
        self.follows_puzzle = false;
        self.is_for_whole_input |= self.unused.is_some() && !self.has_had_puzzle;
    }

    /// A new item of a YAML list starts, or a new document.
    pub fn new_item(&mut self) {
        self.follows_puzzle = false;
        if self.expire() {
            self.keys.clear();
        }
    }

    /// Takes a line of prose. It ends a leading statement, which may have been meant to go on.
    pub fn prose(&mut self, text: &str) {
        // A line such as `type: classic` leaves no doubt.
        let restates =
            text.split_once([':', '=']).is_some_and(|(key, _)| variant::could_concern(key));
        let had_rules = !self.leading.is_plain() && !restates;
        if self.expire() && had_rules {
            self.leading =
                Variant::unread(unread::shared(unread::TITLE, "the rules above the last title"));
        }
    }

    /// A statement that no puzzle has followed was meant for the one above.
    pub fn finish(&mut self, context: &mut Context) {
        if let Some(line) = self.unused.take().filter(|_| self.has_had_puzzle) {
            let variant = mem::take(&mut self.leading);
            self.amend_last(&line, None, variant, context);
        }
    }

    fn expire(&mut self) -> bool {
        let has_expired = self.unused.is_none() && !self.is_for_whole_input;
        if has_expired {
            self.leading = Variant::default();
        }
        has_expired
    }

    fn clear(&mut self) {
        (self.leading, self.is_for_whole_input) = (Variant::default(), false);
        self.keys.clear();
    }

    fn amend_last(
        &mut self,
        line: &TextLine,
        original: Option<Parsed>,
        variant: Variant,
        context: &mut Context,
    ) {
        if variant.is_plain() {
            return;
        }
        let Some(last) = context.take_last() else {
            return context.push(Err(ParseError::too_late(line.number)));
        };
        let original = original.unwrap_or(last);
        let amended = variant.apply(original.clone(), context);
        context.push(amended);
        self.trailing = Some((original, variant));
    }
}
