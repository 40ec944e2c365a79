//! The words that stand on a printed page, in each language.
//!
//! A language is a file of lines `key = "text"`. That is TOML, so a user can copy a line into a
//! book's file. But English is needed in builds that have no TOML parser, so these files keep to
//! one line for each text, and have no escapes.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

pub(crate) const ENGLISH: &str = include_str!("en.toml");

/// The code and the file of each language that is built in.
#[cfg(feature = "print")]
pub(crate) const LANGUAGES: [(&str, &str); 4] = [
    ("en", ENGLISH),
    ("de", include_str!("de.toml")),
    ("fr", include_str!("fr.toml")),
    ("es", include_str!("es.toml")),
];

/// The text of each key. A text may have placeholders, such as `{page}`.
#[derive(Clone, Default)]
pub(crate) struct Language(HashMap<String, String>);

impl Language {
    pub fn english() -> &'static Self {
        static LANGUAGE: LazyLock<Language> = LazyLock::new(|| Language::parse(ENGLISH));
        &LANGUAGE
    }

    pub fn parse(file: &str) -> Self {
        let mut language = Self::default();
        for (key, text) in entries(file) {
            language.set(key, text);
        }
        language
    }

    pub fn set(&mut self, key: &str, text: &str) {
        self.0.insert(key.to_owned(), text.to_owned());
    }

    /// The text of `key`, if there is one. English has none for the sentences of rules.
    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn text(&self, key: &str) -> &str {
        self.find(key).expect("every language has every key of English")
    }

    /// The text of `key`, with a value for each placeholder. Braces within a value stay as they are.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.text(key).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                let (_, value) = values.iter().find(|(known, _)| *known == name)?;
                Some(format!("{value}{rest}"))
            });
            text += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        text
    }

    /// `a`, `a and b`, or `a, b and c`.
    pub fn list(&self, things: &[String]) -> String {
        match things {
            [earlier @ .., last] if !earlier.is_empty() => {
                format!("{} {} {last}", earlier.join(", "), self.text("and"))
            }
            _ => things.concat(),
        }
    }
}

/// The keys and texts of a language's file.
pub(crate) fn entries(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = file.lines().filter_map(|line| line.split_once(" = "));
    pairs.map(|(key, quoted)| (key, &quoted[1..quoted.len() - 1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_with_braces_stays_text() {
        let values: [(&str, &dyn Display); 2] = [("first", &"{last}"), ("last", &9)];
        assert_eq!(Language::english().fill("cell-range", &values), "{last} to 9");
    }
}
