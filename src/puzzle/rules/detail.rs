//! What a general rule has beside numbers and cells, and how that is read and written.

use std::sync::Arc;

use super::label::Label;
use super::machine::Machine;
use super::nest::{self, Nest};
use super::pattern::Pattern;
use super::syntax::{Arguments, Numbers, Places, Syntax};
use super::tokens::{self, Token, excerpt, quote, unquote};
use super::{Rule, RuleError};
use crate::base::language::Language;
use crate::base::limits;
use crate::grid::{Cell, Shape};

/// A longer automaton is no help to a player, so a sentence only counts its states.
const MOST_MOVES_IN_WORDS: usize = 30;
const ANCHORS: Syntax = Syntax(Numbers::None, Places::Set(1));

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    #[default]
    None,
    Pattern(Arc<Pattern>),
    Machine(Arc<Machine>),
    PatchSize(usize),
    Nest(Arc<Nest>),
}

/// The form of a rule whose text has more than numbers and cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `"PATTERN" CELLS`
    Pattern,
    /// `"MOVES" CELLS`
    Machine,
    /// `DIGITS [size N] [CELLS]`
    Patch,
    /// `(RULE) (RULE)`
    Branches,
    /// `CELLS (RULE)` or `everywhere (RULE)`
    Repeat,
    /// `"Name" "Wording" LOOK (RULE)`
    Labelled,
}

impl Form {
    /// Reads what follows the name of a rule that stands within `depth` others.
    pub fn parse(self, places: Places, text: &str, depth: usize) -> Result<Arguments, String> {
        let inner = |text: &str| match depth < limits::RULE_NESTING {
            true => Rule::parse_within(text, depth + 1).map_err(|error| error.to_string()),
            false => Err(nest::too_deep()),
        };
        let on_cells = |detail, cells| {
            let arguments = Syntax(Numbers::None, places).parse(&words(cells)?)?;
            Ok(Arguments { detail, ..arguments })
        };
        let (rules, anchors, label) = match (self, &tokens::split(text)?[..]) {
            (Self::Pattern, [Token::Quoted(text), cells @ ..]) => {
                return on_cells(Detail::Pattern(Arc::new(Pattern::new(text)?)), cells);
            }
            (Self::Machine, [Token::Quoted(text), cells @ ..]) => {
                return on_cells(Detail::Machine(Arc::new(Machine::parse(text)?)), cells);
            }
            (Self::Patch, tokens) => return parse_patch(&words(tokens)?),
            (Self::Branches, tokens) => {
                let branch = |token: &Token<'_>| match *token {
                    Token::Bracketed(text) => inner(text),
                    _ => Err(self.expected()),
                };
                (tokens.iter().map(branch).collect::<Result<_, _>>()?, None, None)
            }
            (Self::Repeat, [places @ .., Token::Bracketed(rule)]) if !places.is_empty() => {
                let anchors = match &words(places)?[..] {
                    [word] if word.eq_ignore_ascii_case("everywhere") => Vec::new(),
                    cells => ANCHORS.parse(cells)?.cells.to_vec(),
                };
                ([inner(rule)?].into(), Some(anchors), None)
            }
            (
                Self::Labelled,
                [
                    Token::Quoted(name),
                    Token::Quoted(wording),
                    Token::Word(look),
                    Token::Bracketed(rule),
                ],
            ) => {
                let label = Label::new(&unquote(name), &unquote(wording), look)?;
                ([inner(rule)?].into(), None, Some(label))
            }
            _ => return Err(self.expected()),
        };
        Nest::new(rules, anchors, label).into_arguments()
    }

    pub fn expected(self) -> String {
        let form = match self {
            Self::Pattern => "a pattern in quotes and then cells, such as \"1.*9\" r1c1 r1c2 r1c3",
            Self::Machine => {
                "an automaton in quotes and then cells, such as \"start a; accept b; a 1-3>b\" r1c1"
            }
            Self::Patch => "one or more digits, such as 1 2, and then perhaps a size and cells",
            Self::Branches => "rules in brackets, such as (odd r1c1) (odd r1c2)",
            Self::Repeat => "cells or `everywhere`, and then one rule in brackets",
            Self::Labelled => "a name and a wording in quotes, a look, and one rule in brackets",
        };
        format!("expected {form}")
    }
}

fn words<'a>(tokens: &[Token<'a>]) -> Result<Vec<&'a str>, String> {
    let word = |token: &Token<'a>| match *token {
        Token::Word(word) => Ok(word),
        Token::Quoted(text) => Err(format!("found {} in quotes, out of place", excerpt(text))),
        Token::Bracketed(text) => Err(format!("found {} in brackets, out of place", excerpt(text))),
    };
    tokens.iter().map(word).collect()
}

fn parse_patch(words: &[&str]) -> Result<Arguments, String> {
    let syntax = Syntax(Numbers::Digits, Places::Area);
    let Some(at) = words.iter().position(|word| word.eq_ignore_ascii_case("size")) else {
        return patch(syntax.parse(words)?, None);
    };
    let size = words.get(at + 1).and_then(|word| word.parse().ok());
    let size = size.ok_or("expected a number of cells after `size`")?;
    let numbers = Syntax(Numbers::Digits, Places::None).parse(&words[..at])?.numbers;
    let cells = Syntax(Numbers::None, Places::Area).parse(&words[at + 2..])?;
    patch(Arguments { numbers, ..cells }, Some(size))
}

fn patch(arguments: Arguments, size: Option<usize>) -> Result<Arguments, String> {
    if arguments.numbers.is_empty() {
        return Err(Form::Patch.expected());
    } else if size == Some(0) {
        return Err("a patch has at least one cell".to_owned());
    }
    Ok(Arguments { detail: size.map_or(Detail::None, Detail::PatchSize), ..arguments })
}

impl Detail {
    /// Its text in the rule.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::None => Vec::new(),
            Self::Pattern(pattern) => vec![quote(&pattern.text)],
            Self::Machine(machine) => vec![quote(&machine.to_string())],
            Self::PatchSize(size) => vec![format!("size {size}")],
            Self::Nest(nest) => {
                let label = nest.label.iter().flat_map(|Label { name, wording, look }| {
                    [quote(name), quote(wording), (*look).to_owned()]
                });
                let anchors = match nest.anchors.as_deref() {
                    Some([]) => vec!["everywhere".to_owned()],
                    anchors => anchors.into_iter().flatten().map(Cell::to_string).collect(),
                };
                let rules = nest.rules.iter().map(|rule| format!("({rule})"));
                label.chain(anchors).chain(rules).collect()
            }
        }
    }

    /// Its part of the sentence for a player, in a rule on `cells`.
    pub fn in_words(&self, cells: &str, language: &Language) -> String {
        let nest = match self {
            Self::None => return String::new(),
            Self::Pattern(pattern) => return pattern.text.clone(),
            Self::Machine(machine) if machine.move_count() > MOST_MOVES_IN_WORDS => {
                return language.fill("long-automaton", &[("count", &machine.state_count())]);
            }
            Self::Machine(machine) => return language.fill("automaton", &[("moves", machine)]),
            Self::PatchSize(1) => return format!(" {}", language.text("patch-of-one")),
            Self::PatchSize(size) => {
                return format!(" {}", language.fill("patch-of-several", &[("count", size)]));
            }
            Self::Nest(nest) => nest,
        };
        if let Some(label) = &nest.label {
            let place = if cells.is_empty() { String::new() } else { format!(" ({cells})") };
            return format!("{}{place}: {}", label.name, label.sentence());
        }
        let clause =
            |rule: &Rule| format!("[{}]", rule.in_language(language).trim_end_matches('.'));
        let clauses = Vec::from_iter(nest.rules.iter().map(clause)).join(", ");
        match nest.anchors.as_deref() {
            None if clauses.is_empty() => language.text("none").to_owned(),
            None => clauses,
            Some([]) => language.fill("moved-anywhere", &[("rules", &clauses)]),
            Some(anchors) => {
                let anchors = Vec::from_iter(anchors.iter().map(Cell::to_string)).join(", ");
                let first = nest.rules[0].cells()[0];
                language.fill(
                    "moved-to-cells",
                    &[("first", &first), ("cells", &anchors), ("rules", &clauses)],
                )
            }
        }
    }
}

impl Arguments {
    pub fn nest(&self) -> Option<&Nest> {
        if let Detail::Nest(nest) = &self.detail { Some(nest) } else { None }
    }

    pub fn copies(&self, shape: Shape) -> Arc<[Rule]> {
        self.nest().map_or_else(Arc::default, |nest| nest.copies(shape))
    }

    pub fn machine(&self) -> Option<&Arc<Machine>> {
        match &self.detail {
            Detail::Pattern(pattern) => Some(pattern.machine()),
            Detail::Machine(machine) => Some(machine),
            _ => None,
        }
    }

    pub fn patch_size(&self) -> Option<usize> {
        if let Detail::PatchSize(size) = self.detail { Some(size) } else { None }
    }
}

impl Rule {
    /// The digits of `cells`, in order, match `pattern`.
    pub(crate) fn regex(pattern: &str, cells: &[Cell]) -> Result<Self, RuleError> {
        let arguments = Pattern::new(pattern).and_then(|pattern| {
            let arguments = Syntax(Numbers::None, Places::List).accept(&[], cells)?;
            Ok(Arguments { detail: Detail::Pattern(Arc::new(pattern)), ..arguments })
        });
        Self::named("regex", arguments)
    }

    /// `machine` accepts the digits of `segments`, with a break between each and the next.
    pub(crate) fn automaton(
        machine: Arc<Machine>,
        segments: &[Vec<Cell>],
    ) -> Result<Self, RuleError> {
        let arguments = Syntax(Numbers::None, Places::Segments).accept_segments(&[], segments);
        Self::named(
            "automaton",
            arguments.map(|it| Arguments { detail: Detail::Machine(machine), ..it }),
        )
    }

    /// Those of `cells` that hold one of `digits` form one patch. No cells means the whole grid.
    pub(crate) fn connected(
        digits: &[i32],
        size: Option<usize>,
        cells: &[Cell],
    ) -> Result<Self, RuleError> {
        let arguments = Syntax(Numbers::Digits, Places::Area).accept(digits, cells);
        Self::named("connected", arguments.and_then(|arguments| patch(arguments, size)))
    }

    /// The automaton of an `automaton` or a `regex`.
    pub(crate) fn machine(&self) -> Option<&Arc<Machine>> {
        self.arguments().machine()
    }

    /// Whether [`in_words`](Self::in_words) says enough for a player to follow the rule.
    #[cfg(feature = "print")]
    pub(crate) fn is_told_in_full(&self) -> bool {
        match &self.arguments().detail {
            Detail::Machine(machine) => machine.move_count() <= MOST_MOVES_IN_WORDS,
            _ => self.label().is_some() || self.inner().iter().all(Self::is_told_in_full),
        }
    }

    /// The pattern of a `regex`.
    pub(crate) fn pattern(&self) -> Option<&str> {
        if let Detail::Pattern(it) = &self.arguments().detail { Some(&it.text) } else { None }
    }

    /// The cells, as the breaks among them cut them up.
    pub(crate) fn segments(&self) -> Vec<&[Cell]> {
        self.arguments().segments()
    }

    /// The rows of a `table`.
    pub(crate) fn tuples(&self) -> impl Iterator<Item = &[i32]> {
        self.arguments().tuples()
    }
}
