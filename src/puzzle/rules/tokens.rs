//! The pieces of a rule's text: words, texts in quotes, and rules in brackets.

/// One piece of a rule.
#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// What stands between two quotes, with its escapes.
    Quoted(&'a str),
    /// What stands between two brackets.
    Bracketed(&'a str),
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ':' | ';')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Follows the quotes and brackets of a rule, which may come a line at a time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Enclosure {
    brackets: usize,
    is_quoted: bool,
    is_escaped: bool,
}

impl Enclosure {
    pub fn pass(&mut self, character: char) {
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match (character, self.is_quoted) {
            _ if was_escaped => {}
            ('\\', true) => self.is_escaped = true,
            ('"', _) => self.is_quoted = !self.is_quoted,
            ('(', false) => self.brackets += 1,
            (')', false) => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
    }

    pub fn is_quoted(self) -> bool {
        self.is_quoted
    }

    /// Whether a quote or a bracket has yet to be closed.
    pub fn is_open(self) -> bool {
        self.is_quoted || self.brackets > 0
    }
}

pub(super) fn split(text: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches(is_separator));
    while let Some(first) = rest.chars().next() {
        let end = match first {
            ')' => return Err("a ) closes no bracket".to_owned()),
            '"' | '(' => end_of_enclosure(rest)?,
            _ => rest.find(|it| is_separator(it) || "\"()".contains(it)).unwrap_or(rest.len()),
        };
        tokens.push(match first {
            '"' => Token::Quoted(&rest[1..end - 1]),
            '(' => Token::Bracketed(&rest[1..end - 1]),
            _ => Token::Word(&rest[..end]),
        });
        rest = rest[end..].trim_start_matches(is_separator);
    }
    Ok(tokens)
}

/// The place just after the partner of the quote or bracket that `text` starts with.
fn end_of_enclosure(text: &str) -> Result<usize, String> {
    let mut enclosure = Enclosure::default();
    for (at, character) in text.char_indices() {
        enclosure.pass(character);
        if !enclosure.is_open() {
            return Ok(at + 1);
        }
    }
    Err(format!("a {} is never closed", if enclosure.is_quoted { "quote" } else { "bracket" }))
}

/// The text that `escaped` stands for. Only a quote and a backslash have an escape.
pub(super) fn unquote(escaped: &str) -> String {
    let (mut text, mut characters) = (String::new(), escaped.chars().peekable());
    while let Some(character) = characters.next() {
        let meant = characters.next_if(|next| character == '\\' && matches!(next, '"' | '\\'));
        text.push(meant.unwrap_or(character));
    }
    text
}

pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The start of a word, for an error.
pub(super) fn excerpt(word: &str) -> String {
    format!("{:?}", String::from_iter(word.chars().take(40)))
}
