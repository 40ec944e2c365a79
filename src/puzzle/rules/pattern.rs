//! A regular expression on digits, and the automaton with one state for each of its places.

use std::iter::Peekable;
use std::str::Chars;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::machine::{Machine, Symbols};
use super::memo::Memo;
use crate::base::limits;

/// A pattern that is well formed and within the limits.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern {
    /// It has no spaces.
    pub text: String,
    /// The digits that the text spells out, which the board must have.
    pub named: Symbols,
    pub places: usize,
    /// A short text can make a large machine, so none is made until the rules are fitted, where
    /// their total is limited.
    machine: Memo<Arc<Machine>>,
}

enum Node {
    OneOf(Symbols),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeated { node: Box<Node>, least: usize, most: Option<usize> },
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let text = String::from_iter(text.split_whitespace());
        let (node, named) = Parser::parse(&text)?;
        if node.places() > limits::RULE_PATTERN_PLACES {
            let most = limits::RULE_PATTERN_PLACES;
            return Err(format!("with its counts written out, the pattern has over {most} places"));
        }
        Ok(Self { text, named, places: node.places(), machine: Memo::default() })
    }

    pub fn machine(&self) -> &Arc<Machine> {
        self.machine.0.get_or_init(|| {
            Arc::new(Places::machine_of(&Parser::parse(&self.text).expect("it parsed before").0))
        })
    }
}

impl Node {
    /// An empty group counts too, since it takes time to repeat.
    fn places(&self) -> usize {
        match self {
            Self::OneOf(_) => 1,
            Self::Sequence(nodes) | Self::Choice(nodes) => {
                nodes.iter().map(Self::places).fold(0, usize::saturating_add).max(1)
            }
            Self::Repeated { node, least, most } => {
                node.places().saturating_mul(most.unwrap_or(*least).max(1))
            }
        }
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    named: Symbols,
}

impl Parser<'_> {
    fn parse(text: &str) -> Result<(Node, Symbols), String> {
        let mut parser = Parser { rest: text.chars().peekable(), named: Symbols::default() };
        let node = parser.choice(0)?;
        match parser.rest.next() {
            Some(_) => Err("a ) in the pattern closes no group".to_owned()),
            None => Ok((node, parser.named)),
        }
    }

    fn takes(&mut self, character: char) -> bool {
        self.rest.next_if_eq(&character).is_some()
    }

    fn expect(&mut self, character: char) -> Result<(), String> {
        if self.takes(character) { Ok(()) } else { Err(self.lack_of(&character.to_string())) }
    }

    fn lack_of(&mut self, expected: &str) -> String {
        let found = self.rest.peek().map_or("its end".to_owned(), |it| format!("{it:?}"));
        format!("expected {expected} in the pattern, but found {found}")
    }

    fn choice(&mut self, depth: usize) -> Result<Node, String> {
        if depth > limits::RULE_NESTING {
            return Err(format!("groups may nest {} deep at most", limits::RULE_NESTING));
        }
        let mut branches = Vec::new();
        while branches.is_empty() || self.takes('|') {
            let mut nodes = Vec::new();
            while self.rest.peek().is_some_and(|next| !matches!(next, '|' | ')')) {
                let node = self.atom(depth)?;
                nodes.push(match self.count()? {
                    Some((least, most)) => Node::Repeated { node: Box::new(node), least, most },
                    None => node,
                });
            }
            branches.push(Node::Sequence(nodes));
        }
        Ok(Node::Choice(branches))
    }

    fn atom(&mut self, depth: usize) -> Result<Node, String> {
        if self.takes('(') {
            let node = self.choice(depth + 1)?;
            return self.expect(')').map(|()| node);
        }
        Ok(Node::OneOf(if self.takes('.') {
            Symbols::default().other_values()
        } else if self.takes('[') {
            self.class()?
        } else {
            let value = self.value()?;
            self.range(value, value)?
        }))
    }

    fn class(&mut self) -> Result<Symbols, String> {
        let (is_negated, mut symbols) = (self.takes('^'), Symbols::default());
        loop {
            let low = self.value()?;
            let high = if self.takes('-') { self.value()? } else { low };
            symbols = symbols.with(self.range(low, high)?);
            if self.takes(']') {
                return Ok(if is_negated { symbols.other_values() } else { symbols });
            }
        }
    }

    fn range(&mut self, low: i32, high: i32) -> Result<Symbols, String> {
        let symbols = Symbols::range(low, high).ok_or_else(|| match low > high {
            true => format!("the range from {low} to {high} runs backwards"),
            false => format!("no board has the digit {high}"),
        })?;
        self.named = self.named.with(symbols);
        Ok(symbols)
    }

    fn value(&mut self) -> Result<i32, String> {
        if self.takes('<') {
            let value = self.number()?;
            return self.expect('>').map(|()| value.try_into().unwrap_or(i32::MAX));
        }
        let digit = self.rest.next_if(char::is_ascii_alphanumeric).and_then(|it| it.to_digit(36));
        digit.map(|value| value as i32).ok_or_else(|| self.lack_of("a digit"))
    }

    fn number(&mut self) -> Result<usize, String> {
        let digits =
            String::from_iter(std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)));
        if digits.is_empty() {
            return Err(self.lack_of("a number"));
        }
        Ok(digits.parse().unwrap_or(usize::MAX))
    }

    /// How often the last atom comes, at least and at most, if the pattern says.
    fn count(&mut self) -> Result<Option<(usize, Option<usize>)>, String> {
        Ok(Some(match self.rest.next_if(|next| "*+?{".contains(*next)) {
            None => return Ok(None),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => {
                let least = self.number()?;
                let most = match self.takes(',') {
                    false => Some(least),
                    true if self.rest.peek() == Some(&'}') => None,
                    true => Some(self.number()?),
                };
                self.expect('}')?;
                if let Some(most) = most.filter(|&most| most < least) {
                    return Err(format!("the count from {least} to {most} runs backwards"));
                }
                (least, most)
            }
        }))
    }
}

/// Glushkov's construction: each place of the pattern is a state, and place 0 is the start.
struct Places {
    symbols: Vec<Symbols>,
    followers: Vec<FixedBitSet>,
}

impl Places {
    fn machine_of(node: &Node) -> Machine {
        let size = node.places() + 1;
        let followers = vec![FixedBitSet::with_capacity(size); size];
        let mut places = Self { symbols: vec![Symbols::default()], followers };
        let whole = places.add(node);
        places.link(&[0], &whole.first);
        let accepting =
            Vec::from_iter(whole.last.into_iter().chain(whole.may_be_empty.then_some(0)));
        let symbols = &places.symbols;
        let moves = (0..size)
            .flat_map(|from| places.followers[from].ones().map(move |to| (from, symbols[to], to)));
        Machine::of(&[0], &accepting, &Vec::from_iter(moves), usize::to_string)
            .expect("a pattern has fewer places than an automaton may have states")
    }

    fn add(&mut self, node: &Node) -> Ends {
        match node {
            Node::OneOf(symbols) => {
                let place = self.symbols.len();
                self.symbols.push(*symbols);
                Ends { first: vec![place], last: vec![place], may_be_empty: false }
            }
            Node::Sequence(nodes) => nodes.iter().fold(Ends::EMPTY, |before, node| {
                let after = self.add(node);
                self.join(before, after)
            }),
            Node::Choice(nodes) => {
                let mut all = Ends { may_be_empty: false, ..Ends::EMPTY };
                for Ends { first, last, may_be_empty } in nodes.iter().map(|node| self.add(node)) {
                    all.first.extend(first);
                    all.last.extend(last);
                    all.may_be_empty |= may_be_empty;
                }
                all
            }
            // From the last copy back, so that `1{0,3}` is `(1(11?)?)?`, which has few moves.
            &Node::Repeated { ref node, least, most } => {
                let (copies, mut rest) = (most.unwrap_or(least.max(1)), Ends::EMPTY);
                for position in (0..copies).rev() {
                    let copy = self.add(node);
                    if most.is_none() && position + 1 == copies {
                        self.link(&copy.last, &copy.first);
                    }
                    rest = self.join(copy, rest);
                    rest.may_be_empty |= position >= least;
                }
                rest
            }
        }
    }

    fn join(&mut self, mut before: Ends, mut after: Ends) -> Ends {
        self.link(&before.last, &after.first);
        if before.may_be_empty {
            before.first.extend(after.first);
        }
        if after.may_be_empty {
            after.last.extend(before.last);
        }
        let may_be_empty = before.may_be_empty && after.may_be_empty;
        Ends { first: before.first, last: after.last, may_be_empty }
    }

    fn link(&mut self, lasts: &[usize], firsts: &[usize]) {
        let firsts = FixedBitSet::from_iter(firsts.iter().copied());
        lasts.iter().for_each(|&last| self.followers[last].union_with(&firsts));
    }
}

/// The places at which a match of a part of the pattern can start and end.
struct Ends {
    first: Vec<usize>,
    last: Vec<usize>,
    may_be_empty: bool,
}

impl Ends {
    const EMPTY: Self = Self { first: Vec::new(), last: Vec::new(), may_be_empty: true };
}
