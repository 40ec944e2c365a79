//! The table `words` of a book's file, which replaces texts of the book's language.

use super::file::Prose;
use super::tree::{Checked, Value};
use crate::base::language::{ENGLISH, Language, entries};
use crate::base::limits;
use crate::puzzle::Rule;

/// The key and the English of every text that a book may print.
fn english() -> Vec<(String, &'static str)> {
    let mut texts = Rule::english_texts();
    texts.extend(entries(ENGLISH).map(|(key, text)| (key.to_owned(), text)));
    texts
}

fn placeholders(text: &str) -> Vec<&str> {
    text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0)).collect()
}

pub(super) fn replace(language: &mut Language, table: Value, prose: Prose) -> Checked<()> {
    let english = english();
    let keys = Vec::from_iter(english.iter().map(|(key, _)| key.as_str()));
    for value in table.table(&keys)?.members() {
        let text = prose.line(value, limits::PHRASE_CHARACTERS)?;
        let (_, original) =
            english.iter().find(|(key, _)| key == value.key).expect("the key is known");
        if let Some(name) =
            placeholders(&text).iter().find(|it| !placeholders(original).contains(it))
        {
            return Err(
                value.mistake(format!("there is no {{{name}}} here; the English is {original:?}"))
            );
        }
        language.set(value.key, &text);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::super::tree;
    use super::*;
    use crate::base::language::LANGUAGES;
    use crate::write::print::Lettering;

    #[test]
    fn each_translation_has_every_text_with_the_same_placeholders() {
        let blanks = |text| BTreeSet::from_iter(placeholders(text));
        let wanted =
            BTreeMap::from_iter(english().into_iter().map(|(key, text)| (key, blanks(text))));
        for (code, file) in &LANGUAGES[1..] {
            assert!(file.lines().next().unwrap().contains("machine-made"));
            assert_eq!(entries(file).count(), wanted.len(), "{code}");
            for (key, text) in entries(file) {
                assert_eq!(Some(&blanks(text)), wanted.get(key), "{code}: {key}");
                assert_eq!(Lettering::standard().check(text), Ok(()), "{code}: {key}");
            }
        }
    }

    #[test]
    fn a_language_reads_the_same_as_toml() {
        for (code, file) in LANGUAGES {
            let root = tree::parse(file).ok().expect(code);
            let members = Value::root(&root).members().into_iter();
            assert!(
                members.map(|it| (it.key, it.text().ok().unwrap())).eq(entries(file)),
                "{code}"
            );
        }
    }
}
