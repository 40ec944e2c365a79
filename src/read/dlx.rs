//! Exact-cover problems in Knuth's DLX format: a line that names the items, then one for each
//! option. `docs/cover.md` has the rules.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};

use super::ParseError;
use super::decode::{self, Source};
use crate::cover::{Colour, Entry, ItemId, Matrix};

const MAX_LINE: u64 = 1 << 30;

/// A problem with the names that its file gave it.
pub(crate) struct Dlx {
    pub matrix: Matrix,
    pub items: Vec<Box<str>>,
    pub colours: Vec<Box<str>>,
    /// The lines of the options that have no primary item.
    pub idle_lines: Vec<u64>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DlxError {
    #[error(transparent)]
    Input(#[from] io::Error),
    #[error(transparent)]
    Line(#[from] Box<ParseError>),
}

pub(crate) fn read(source: Source) -> Result<Dlx, DlxError> {
    let mut source = BufReader::with_capacity(64 << 10, decode::open(source)?);
    decode::check_is_text(source.fill_buf()?)?;
    let mut parser: Option<Parser> = None;
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        match source.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => break,
            MAX_LINE => {
                return Err(ParseError::new(number, 1, "a line is at most 1 GiB", "").into());
            }
            _ => {}
        }
        let text = decode::to_str(decode::without_mark(&bytes));
        let line = Line { number, text: text.trim_ascii_end() };
        // Taken for a space, it would run the whole of an old Mac file into one line.
        if let Some(at) = line.text.find('\r') {
            let fault = line.fault(&line.text[at..], "a carriage return within a line");
            return Err(fault.with_remedy("save the file with LF or CRLF line ends").into());
        }
        if line.words().next().is_none_or(|word| word.starts_with('|')) {
            continue;
        }
        match &mut parser {
            Some(parser) => parser.add_option(&line)?,
            None => parser = Some(Parser::new(&line)?),
        }
    }
    let no_items = || super::refusal("no line names the items; there must be a primary one");
    Ok(parser.ok_or_else(no_items)?.finish())
}

struct Line<'a> {
    number: u64,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split_ascii_whitespace()
    }

    /// An error at `word`, which is a part of the line.
    fn fault(&self, word: &str, cause: impl Into<String>) -> Box<ParseError> {
        let before = &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()];
        ParseError::new(self.number, before.chars().count() + 1, cause, self.text)
    }

    /// Refuses a word with a bar, naming what Knuth's other programs would take it for.
    fn check_has_no_bar(&self, word: &str) -> Result<(), Box<ParseError>> {
        let Some((before, after)) = word.split_once('|') else { return Ok(()) };
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let shown = shorten(word);
        Err(if before.is_empty() && is_number(after) {
            self.fault(word, format!("costs such as {shown} are not supported"))
        } else if before.split(':').all(is_number) && !after.is_empty() {
            self.fault(word, format!("multiplicities such as {shown} are not supported"))
        } else {
            self.fault(&word[before.len()..], "misplaced |").with_remedy(
                "one | with spaces around it parts the primary items from the secondary ones, \
                 and a comment needs a line of its own",
            )
        })
    }
}

fn shorten(name: &str) -> String {
    match name.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name.to_owned(),
    }
}

/// Numbers names in the order of their first use.
#[derive(Default)]
struct Names(HashMap<Box<str>, u32>);

impl Names {
    fn find(&self, name: &str) -> Option<usize> {
        self.0.get(name).map(|&index| index as usize)
    }

    fn add(&mut self, name: &str) -> usize {
        self.0.insert(name.into(), self.0.len() as u32);
        self.0.len() - 1
    }

    fn into_list(self) -> Vec<Box<str>> {
        let mut list = vec![Box::default(); self.0.len()];
        self.0.into_iter().for_each(|(name, index)| list[index as usize] = name);
        list
    }
}

struct Parser {
    matrix: Matrix,
    items: Names,
    colours: Names,
    /// The last line on which each item stood.
    last_lines: Vec<u64>,
    idle_lines: Vec<u64>,
    entries: Vec<Entry>,
}

impl Parser {
    fn new(line: &Line) -> Result<Self, Box<ParseError>> {
        let (mut items, mut primary_count) = (Names::default(), None);
        for name in line.words() {
            if name == "|" && primary_count.is_none() {
                primary_count = Some(items.0.len());
                continue;
            }
            line.check_has_no_bar(name)?;
            if name.contains(':') {
                let fault = line.fault(name, format!("the item {} has a colon", shorten(name)));
                return Err(fault.with_remedy("the first line names the items, without colours"));
            } else if items.find(name).is_some() {
                return Err(line.fault(name, format!("item {} is named twice", shorten(name))));
            } else if items.add(name) == Matrix::MAX_ENTRIES {
                return Err(line.fault(name, "a problem has at most 100 million items"));
            }
        }
        let primary_count = primary_count.unwrap_or(items.0.len());
        Ok(Self {
            matrix: Matrix::new(primary_count, items.0.len() - primary_count),
            last_lines: vec![0; items.0.len()],
            items,
            colours: Names::default(),
            idle_lines: Vec::new(),
            entries: Vec::new(),
        })
    }

    fn add_option(&mut self, line: &Line) -> Result<(), Box<ParseError>> {
        for word in line.words() {
            let entry = self.entry(line, word)?;
            if self.matrix.entry_count() + self.entries.len() == Matrix::MAX_ENTRIES {
                return Err(line.fault(word, "a problem has at most 100 million entries"));
            }
            self.entries.push(entry);
        }
        if !self.entries.iter().any(|entry| self.matrix.is_primary(entry.item)) {
            self.idle_lines.push(line.number);
        }
        self.matrix.push(self.entries.drain(..));
        Ok(())
    }

    fn entry(&mut self, line: &Line, word: &str) -> Result<Entry, Box<ParseError>> {
        line.check_has_no_bar(word)?;
        let (name, colour) =
            word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
        let fault = |before, after| line.fault(word, format!("{before} {}{after}", shorten(name)));
        let item = match self.items.find(name) {
            Some(index) => ItemId::new(index),
            None if name.is_empty() => return Err(line.fault(word, "a colour has no item")),
            None => return Err(fault("unknown item", "")),
        };
        if std::mem::replace(&mut self.last_lines[item.index()], line.number) == line.number {
            return Err(fault("item", " is in the option twice"));
        }
        let colour = match colour {
            None => None,
            Some(_) if self.matrix.is_primary(item) => {
                return Err(fault("primary item", " cannot have a colour"));
            }
            Some("") => return Err(fault("item", " has no colour after its colon")),
            Some(name) => Some(self.colours.find(name).unwrap_or_else(|| self.colours.add(name))),
        };
        Ok(Entry { item, colour: colour.map(Colour::new) })
    }

    fn finish(self) -> Dlx {
        let Self { matrix, items, colours, idle_lines, .. } = self;
        Dlx { matrix, items: items.into_list(), colours: colours.into_list(), idle_lines }
    }
}
