//! Exact-cover problems in Knuth's DLX format: a line that names the items, then one for each
//! option. `docs/cover.md` has the rules.

use std::io::{BufRead, Read};
use std::mem;

use super::decode;
use super::{ParseError, ReadError};
use crate::base::limits;
use crate::cover::{
    Colour, Entry, ItemId, MatrixBuilder, NamedProblem, Numbering, OptionId, ProblemError,
};

/// Reads up to the first bad line.
///
/// Knuth's programs know no `//` comments. So where the first line has `//`, the file is also read
/// their way, and that reading holds if it has no fault and the slashes recur in an option.
pub(super) fn read(source: &mut dyn BufRead) -> Result<NamedProblem, ReadError> {
    let mut commented: Result<Option<DlxParser>, Box<ParseError>> = Ok(None);
    let mut literal: Option<DlxParser> = None;
    let (mut is_first, mut slashes_recur) = (true, false);
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        match Read::take(&mut *source, limits::DLX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64
        {
            0 => break,
            limits::DLX_LINE_BYTES => {
                return Err(ParseError::new(number, 1, "a line is at most 1 GiB", "").into());
            }
            _ => {}
        }
        let text = decode::text(decode::without_mark(&bytes), number)?;
        let line = DlxLine { number, text: text.trim_ascii_end() };
        // Taken for a space, it would run the whole of an old Mac file into one line.
        if let Some(at) = line.text.find('\r') {
            let fault = line.fault(&line.text[at..], "a carriage return within a line");
            return Err(fault.with_remedy("save the file with LF or CRLF line ends").into());
        }
        if line.is_skipped() {
            continue;
        }
        if mem::take(&mut is_first) {
            literal = line.text.contains("//").then(|| DlxParser::new(&line).ok()).flatten();
        } else if let Some(parser) = &mut literal {
            slashes_recur |= line.text.contains("//");
            if parser.add_option(&line).is_err() {
                literal = None;
            }
        }
        commented = commented.and_then(|parser| add_commented_line(parser, line));
        if commented.is_err() && literal.is_none() {
            break;
        }
    }
    let no_items = || super::refusal("no line names the items; there must be a primary one");
    Ok(match literal {
        Some(parser) if slashes_recur => parser.finish(),
        _ => commented?.ok_or_else(no_items)?.finish(),
    })
}

fn add_commented_line(
    parser: Option<DlxParser>,
    line: DlxLine,
) -> Result<Option<DlxParser>, Box<ParseError>> {
    let line = line.without_comment(parser.as_ref());
    match parser {
        _ if line.is_skipped() => Ok(parser),
        Some(mut parser) => parser.add_option(&line).map(|()| Some(parser)),
        None => DlxParser::new(&line).map(Some),
    }
}

struct DlxLine<'a> {
    number: u64,
    text: &'a str,
}

impl<'a> DlxLine<'a> {
    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split_ascii_whitespace()
    }

    fn is_skipped(&self) -> bool {
        self.words().next().is_none_or(|word| word.starts_with('|'))
    }

    /// The line less any comment that starts with `//`. The name of an item may start so too.
    fn without_comment(self, parser: Option<&DlxParser>) -> Self {
        if !self.text.contains("//") {
            return self;
        }
        let starts_comment = |&(position, word): &(usize, &str)| match parser {
            _ if !word.starts_with("//") => false,
            Some(parser) => parser.items.find(word.split(':').next().unwrap_or(word)).is_none(),
            None => position == 0 || word == "//",
        };
        match self.words().enumerate().find(starts_comment) {
            Some((_, word)) => Self { text: self.before(word), ..self },
            None => self,
        }
    }

    /// The text before `word`, which is a part of the line.
    fn before(&self, word: &str) -> &'a str {
        &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()]
    }

    /// An error at `word`, which is a part of the line.
    fn fault(&self, word: &str, cause: impl Into<String>) -> Box<ParseError> {
        ParseError::new(self.number, self.before(word).chars().count() + 1, cause, self.text)
    }

    /// Refuses a word with a bar, naming what Knuth's other programs would take it for.
    fn check_has_no_bar(&self, word: &str) -> Result<(), Box<ParseError>> {
        let Some((before, after)) = word.split_once('|') else { return Ok(()) };
        let shown = shorten(word);
        Err(if before.is_empty() && is_number(after) {
            self.fault(word, format!("costs such as {shown} are not supported"))
        } else if is_multiplicity(word) {
            self.fault(word, format!("multiplicities such as {shown} are not supported"))
        } else {
            self.fault(&word[before.len()..], "misplaced |").with_remedy(
                "one | parts the primary items from the secondary ones, \
                 and a comment after other words starts with //",
            )
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit())
}

/// Whether `word` is like `2|item` or `2:3|item`.
fn is_multiplicity(word: &str) -> bool {
    word.split_once('|')
        .is_some_and(|(bounds, item)| bounds.split(':').all(is_number) && !item.is_empty())
}

/// `word`, with any bar in it as a word of its own.
fn split_at_bar(word: &str) -> impl Iterator<Item = &str> {
    let parts = match word.find('|') {
        Some(at) if !is_multiplicity(word) => [&word[..at], &word[at..=at], &word[at + 1..]],
        _ => [word, "", ""],
    };
    parts.into_iter().filter(|part| !part.is_empty())
}

fn shorten(name: &str) -> String {
    match name.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name.to_owned(),
    }
}

struct DlxParser {
    builder: MatrixBuilder,
    items: Numbering<Box<str>>,
    colours: Numbering<Box<str>>,
    idle_lines: Vec<u64>,
}

impl DlxParser {
    /// Starts from the line that names the items.
    fn new(line: &DlxLine) -> Result<Self, Box<ParseError>> {
        let (mut items, mut primary_count) = (Numbering::<Box<str>>::new(), None);
        for name in line.words().flat_map(split_at_bar) {
            if name == "|" && primary_count.is_none() {
                primary_count = Some(items.len());
                continue;
            }
            line.check_has_no_bar(name)?;
            if name.contains(':') {
                let fault = line.fault(name, format!("the item {} has a colon", shorten(name)));
                return Err(fault.with_remedy("the first line names the items, without colours"));
            } else if items.find(name).is_some() {
                return Err(line.fault(name, format!("item {} is named twice", shorten(name))));
            } else if items.add(name.into()) == limits::MATRIX_ENTRIES {
                return Err(line.fault(name, "a problem has at most 100 million items"));
            }
        }
        let primary_count = primary_count.unwrap_or(items.len());
        let builder = MatrixBuilder::new(primary_count, items.len() - primary_count);
        Ok(Self { builder, items, colours: Numbering::new(), idle_lines: Vec::new() })
    }

    fn add_option(&mut self, line: &DlxLine) -> Result<(), Box<ParseError>> {
        for word in line.words() {
            // A colour may be any character, even a bar.
            line.check_has_no_bar(word.split(':').next().unwrap_or(word))?;
            self.add_entry(word).map_err(|cause| line.fault(word, cause))?;
        }
        self.builder.end_option();
        let matrix = self.builder.matrix();
        if !matrix.has_primary(OptionId::new(matrix.option_count() - 1)) {
            self.idle_lines.push(line.number);
        }
        Ok(())
    }

    /// Adds `item` or `item:colour` to the present option, or says what is wrong with it.
    fn add_entry(&mut self, word: &str) -> Result<(), String> {
        let (name, colour_name) = match word.split_once(':') {
            Some(("", _)) => return Err("a colour has no item".into()),
            Some((name, colour_name)) => (name, Some(colour_name)),
            None => (word, None),
        };
        let Some(item) = self.items.find(name).map(ItemId::new) else {
            return Err(format!("unknown item {}", shorten(name)));
        };
        let colour = colour_name.map(|name| {
            Colour::new(self.colours.find(name).unwrap_or_else(|| self.colours.add(name.into())))
        });
        Err(match self.builder.add_entry(Entry { item, colour }) {
            Ok(()) if colour_name == Some("") => {
                format!("item {} has no colour after its colon", shorten(name))
            }
            Ok(()) => return Ok(()),
            Err(ProblemError::RepeatedItem) => {
                format!("item {} is in the option twice", shorten(name))
            }
            Err(ProblemError::ColouredPrimary) => {
                format!("primary item {} cannot have a colour", shorten(name))
            }
            Err(error) => error.to_string(),
        })
    }

    fn finish(self) -> NamedProblem {
        let Self { builder, items, colours, idle_lines } = self;
        NamedProblem::new(
            builder.into_matrix(),
            items.into_names(),
            colours.into_names(),
            idle_lines,
        )
    }
}
