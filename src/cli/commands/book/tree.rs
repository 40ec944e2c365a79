//! The values of a TOML file, each with its place, so that a mistake can be shown on its line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::sort::ColdSort;
use crate::read::ParseError;
use crate::write::words::and_list;

/// The keys at the top of a book's file.
pub(super) const BOOK_KEYS: [&str; 19] = [
    "version",
    "title",
    "subtitle",
    "author",
    "language",
    "paper",
    "paper-colour",
    "printer",
    "large-print",
    "stars",
    "seed",
    "font",
    "bold-font",
    "copyright",
    "before",
    "chapter",
    "after",
    "cover",
    "words",
];
/// Between double quotes, TOML takes the `\` of a Windows path for the start of an escape.
pub(super) const BACKSLASH_ADVICE: &str = "a text with a backslash needs 'single quotes' round it";
/// Where a table has more keys than this, a message names only the nearest.
const MOST_KEYS_LISTED: usize = 24;

pub(super) type Checked<T> = Result<T, Mistake>;

pub(super) struct Mistake {
    /// In bytes, from the start of the file.
    at: usize,
    cause: String,
}

impl Mistake {
    /// The mistake with its line of `text`, which is the whole file.
    pub fn in_text(self, text: &str) -> ParseError {
        let before = &text[..text.floor_char_boundary(self.at)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        ParseError {
            line: line_at(text, self.at),
            column: 1 + before[start..].chars().count(),
            cause: self.cause,
            remedy: None,
            text: text[start..].lines().next().unwrap_or_default().to_owned(),
            fields: Box::default(),
        }
    }
}

pub(super) fn line_at(text: &str, at: usize) -> u64 {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count() as u64
}

pub(super) fn parse(text: &str) -> Checked<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(line_at(text, at) as usize - 1).unwrap_or_default();
        let advice = if line.contains(['“', '”', '„', '‘', '«']) {
            "; a text needs straight quotes round it".to_owned()
        } else if line.contains('\\') {
            format!("; {BACKSLASH_ADVICE}")
        } else {
            String::new()
        };
        Mistake { at, cause: format!("{}{advice}", error.message()) }
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub key: &'a str,
    /// Where the key stands.
    pub at: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn root(value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key: "", at: 0, value }
    }

    pub fn mistake(self, cause: impl Display) -> Mistake {
        let lead = if self.key.is_empty() { String::new() } else { format!("{}: ", self.key) };
        Mistake { at: self.at, cause: format!("{lead}{cause}") }
    }

    /// The members of a table, in the order of the file. Any other value has none.
    pub fn members(self) -> Vec<Self> {
        let mut members = Vec::new();
        for (key, value) in self.value.get_ref().as_table().into_iter().flatten() {
            members.push(Self { key: key.get_ref(), at: key.span().start, value });
        }
        members.cold_sort_by_key(|member| member.at);
        members
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let values = self.value.get_ref().as_array().into_iter().flatten();
        values.map(move |value| Self { at: value.span().start, value, ..self })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.members().into_iter().find(|member| member.key == key)
    }

    /// Checks that this is a table, and that it has only `known` keys.
    pub fn table(self, known: &[&str]) -> Checked<Self> {
        if !self.value.get_ref().is_table() {
            return Err(self.mistake("expected a table of keys and values"));
        }
        let Some(Self { key, at, .. }) =
            self.members().into_iter().find(|it| !known.contains(&it.key))
        else {
            return Ok(self);
        };
        let key = String::from_iter(key.chars().take(60));
        let place = if self.key.is_empty() { String::new() } else { format!(" in {}", self.key) };
        let nearest = nearest(&key, known);
        let advice = if strsim::damerau_levenshtein(&key, nearest) <= 2
            || known.len() > MOST_KEYS_LISTED
        {
            format!("did you mean {nearest}?")
        } else if !self.key.is_empty() && BOOK_KEYS.contains(&&*key) {
            "a key of the whole book must stand above the first line in square brackets".to_owned()
        } else {
            format!("the nearest is {nearest}, of {}", and_list(known))
        };
        Err(Mistake { at, cause: format!("there is no key {key:?}{place}; {advice}") })
    }

    /// The tables that each start with `[[key]]`.
    pub fn tables(self, key: &str, known: &[&str]) -> Checked<Vec<Self>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        if list.value.get_ref().as_array().is_none() {
            return Err(list.mistake(format!("start each with [[{key}]], in double brackets")));
        }
        list.items().map(|table| table.table(known)).collect()
    }

    pub fn text(self) -> Checked<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.mistake("expected a text in quotes"))
    }

    /// A text, or a number as it was written.
    pub fn text_or_number(self) -> Checked<&'a str> {
        match self.value.get_ref().as_integer().filter(|number| number.radix() == 10) {
            Some(number) => Ok(number.as_str()),
            None => self.text(),
        }
    }

    pub fn switch(self) -> Checked<bool> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.mistake("expected true or false, with no quotes"))
    }

    pub fn number(self, range: RangeInclusive<u64>) -> Checked<u64> {
        let number = self.value.get_ref().as_integer();
        let number = number.and_then(|it| u64::from_str_radix(it.as_str(), it.radix()).ok());
        let (low, high) = (range.start(), range.end());
        let bound = if *high == u64::MAX { String::new() } else { format!(" to {high}") };
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.mistake(format!("expected a whole number from {low}{bound}, with no quotes"))
        })
    }

    /// The place among `choices` of the text of `key`, or 0 if this table has none.
    pub fn choice(self, key: &str, choices: &[&str]) -> Checked<usize> {
        let Some(value) = self.get(key) else { return Ok(0) };
        let text = value.text()?.trim();
        let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
        place.ok_or_else(|| value.mistake(format!("expected one of {}", choices.join(", "))))
    }

    /// The value as the JSON of an option.
    pub fn json(self) -> Checked<serde_json::Value> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Boolean(switch) => (*switch).into(),
            DeValue::Integer(_) => self.number(0..=u64::MAX)?.into(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Array(values) => {
                let values = values.iter().map(|value| Self { value, ..self }.json());
                values.collect::<Checked<Vec<_>>>()?.into()
            }
            _ => return Err(self.mistake("expected a text, a number, true or false")),
        })
    }
}

fn nearest<'a>(key: &str, known: &[&'a str]) -> &'a str {
    let key = key.to_lowercase();
    let distance = |known: &&str| strsim::damerau_levenshtein(&key, known);
    known.iter().copied().min_by_key(distance).unwrap_or_default()
}
