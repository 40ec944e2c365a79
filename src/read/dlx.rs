//! Exact-cover problems in Knuth's DLX format: a line that names the items, then one for each
//! option. `docs/cover.md` has the rules.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::mem;

use super::decode;
use super::{ParseError, ReadError};
use crate::base::limits;
use crate::cover::{
    Bounds, Colour, Entry, ItemId, MatrixBuilder, NamedProblem, Numbering, OptionId, ProblemError,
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
        let items = parser.and(self.quoted_name()).map_or(self.text, |(_, rest)| rest);
        match items.split_ascii_whitespace().enumerate().find(starts_comment) {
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

    fn check_has_no_bar(&self, word: &str) -> Result<(), Box<ParseError>> {
        let Some(at) = word.find('|') else { return Ok(()) };
        Err(self.fault(&word[at..], "misplaced |").with_remedy(
            "one | parts the primary items from the secondary ones, a multiplicity is written \
             2:3|item, a cost is a whole number such as |5, and a comment after other words starts \
             with //",
        ))
    }

    /// The name in quotes with which an option starts, as in `"Monday, early": …`, and the rest.
    fn quoted_name(&self) -> Option<(&'a str, &'a str)> {
        let text = self.text.trim_ascii_start().strip_prefix(['"', '“'])?;
        let ends = ["\":", "”:"].into_iter().filter_map(|end| text.split_once(end));
        let (name, rest) = ends.min_by_key(|(name, _)| name.len())?;
        rest.starts_with([' ', '\t']).then_some((name, rest))
    }

    /// The item that `word` names in the first line, and its multiplicity.
    fn bounded_item(&self, word: &'a str) -> Result<(&'a str, Option<Bounds>), Box<ParseError>> {
        let Some((bounds, name)) = word.split_once('|').filter(|_| is_multiplicity(word)) else {
            return Ok((word, None));
        };
        let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
        let (Ok(least), Ok(most)) = (least.parse(), most.parse()) else {
            let cause = format!("a multiplicity is one number or two, each at most {}", u32::MAX);
            return Err(self.fault(word, cause));
        };
        Ok((name, Some(Bounds { least, most })))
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

/// `word`, with any bar in it as a word of its own, except that of a multiplicity.
fn split_at_bar(word: &str) -> impl Iterator<Item = &str> {
    let parts = match word.match_indices('|').nth(is_multiplicity(word).into()) {
        Some((at, bar)) => [&word[..at], bar, &word[at + 1..]],
        None => [word, "", ""],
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
    option_names: BTreeMap<OptionId, Box<str>>,
}

impl DlxParser {
    /// Starts from the line that names the items.
    fn new(line: &DlxLine) -> Result<Self, Box<ParseError>> {
        let (mut items, mut primary_count) = (Numbering::<Box<str>>::new(), None);
        let mut multiplicities = Vec::new();
        for word in line.words().flat_map(split_at_bar) {
            let (name, bounds) = line.bounded_item(word)?;
            multiplicities.extend(bounds.map(|it| (word, ItemId::new(items.len()), it)));
            if word == "|" && primary_count.is_none() {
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
        let mut builder = MatrixBuilder::new(primary_count, items.len() - primary_count);
        for (word, item, bounds) in multiplicities {
            builder.set_bounds(item, bounds).map_err(|it| line.fault(word, it.to_string()))?;
        }
        let (idle_lines, option_names) = (Vec::new(), BTreeMap::new());
        Ok(Self { builder, items, colours: Numbering::new(), idle_lines, option_names })
    }

    /// The name with which the option on `line` starts, as in `knight: …`, and the rest of the line.
    fn split_name<'a>(&self, line: &DlxLine<'a>) -> Option<(&'a str, &'a str)> {
        line.quoted_name().or_else(|| {
            let word = line.words().next()?;
            let name = word.strip_suffix(':').filter(|it| !it.is_empty() && !it.contains(':'))?;
            // After a secondary item, a colon is more likely to lack its colour.
            let item = self.items.find(name).map(ItemId::new);
            let could_be_name = item.is_none_or(|item| self.builder.matrix().is_primary(item));
            could_be_name.then(|| (name, &line.text[line.before(word).len() + word.len()..]))
        })
    }

    fn add_option(&mut self, line: &DlxLine) -> Result<(), Box<ParseError>> {
        let mut rest = line.text;
        if let Some((name, items)) = self.split_name(line) {
            if name.trim().is_empty() || name.contains(char::is_control) {
                return Err(line.fault(name, "a name needs some text, with no control character"));
            }
            let option = OptionId::new(self.builder.matrix().option_count());
            self.option_names.insert(option, name.into());
            rest = items;
        }
        let mut costs = Vec::new();
        for word in rest.split_ascii_whitespace() {
            if word.strip_prefix('|').is_some_and(is_number) {
                costs.push(word);
                continue;
            }
            if let Some((entry, cost)) = word.rsplit_once('|')
                && is_number(cost)
                && !entry.ends_with(':')
            {
                return Err(line.fault(&word[entry.len()..], "a cost needs a space before its |"));
            }
            // A colour may be any character, even a bar.
            line.check_has_no_bar(word.split(':').next().unwrap_or(word))?;
            self.add_entry(word).map_err(|cause| line.fault(word, cause))?;
        }
        self.builder.end_option();
        for word in costs {
            let added = self.builder.add_cost(word[1..].parse().unwrap_or(u64::MAX));
            added.map_err(|error| line.fault(word, error.to_string()))?;
        }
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
        let Self { builder, items, colours, idle_lines, option_names } = self;
        let (costs, items, colours) = (builder.costs(), items.into_names(), colours.into_names());
        let mut problem = NamedProblem::new(builder.into_matrix(), items, colours, idle_lines);
        (problem.costs, problem.option_names) = (costs, option_names);
        problem
    }
}
