//! An automaton as a setter states it: on the values of digits, and for no board in particular.
//!
//! Its text is a list of clauses, as in `start a; accept b; a 1,3-5>a 9>b; b break>a`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::memo::Memo;
use super::tokens::excerpt;
use crate::base::limits;
use crate::grid::Shape;
use crate::model::Automaton;

const HIGHEST_VALUE: i32 = Shape::MAX_SIZE as i32;
const KEYWORDS: [&str; 2] = ["start", "accept"];

/// Some values of digits, and perhaps the break between two stretches, which is `None`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symbols(u128);

impl Symbols {
    pub const BREAK: Self = Self(1 << 127);

    /// The values from `low` to `high`, if they are in order and some board has them.
    pub fn range(low: i32, high: i32) -> Option<Self> {
        (0 <= low && low <= high && high <= HIGHEST_VALUE).then(|| Self((2 << high) - (1 << low)))
    }

    pub fn of(symbol: Option<i32>) -> Option<Self> {
        symbol.map_or(Some(Self::BREAK), |value| Self::range(value, value))
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Every value that is not one of these.
    pub fn other_values(self) -> Self {
        Self(!self.0 & ((2 << HIGHEST_VALUE) - 1))
    }

    pub fn meets(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn values(self) -> impl Iterator<Item = i32> {
        (0..=HIGHEST_VALUE).filter(move |value| self.0 >> value & 1 == 1)
    }

    fn parse(list: &str) -> Option<Self> {
        list.split(',').try_fold(Self::default(), |all, item| {
            let (low, high) = item.split_once('-').unwrap_or((item, item));
            Some(all.with(match item {
                "break" => Self::BREAK,
                _ => Self::range(low.parse().ok()?, high.parse().ok()?)?,
            }))
        })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = Vec::from_iter(self.values());
        let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [low, .., high] => format!("{low}-{high}"),
            _ => run[0].to_string(),
        });
        let pause = self.meets(Self::BREAK).then(|| "break".to_owned());
        f.write_str(&Vec::from_iter(runs.chain(pause)).join(","))
    }
}

/// A finite automaton, which may have several moves from one state on one symbol.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Machine {
    names: Vec<String>,
    starts: Vec<usize>,
    is_accepting: Vec<bool>,
    /// For each state, where it can move to, and on what.
    moves: Vec<Vec<(usize, Symbols)>>,
    /// Everything that some move is on.
    pub(super) symbols: Symbols,
    /// Its compiled form for the first board and length of line, which most of its lines share.
    pub(super) compiled: Memo<((Shape, usize), Arc<Automaton>)>,
}

impl Machine {
    /// The machine with these moves, each from a state, on a symbol, to a state. The states are
    /// numbered afresh, in the same order, without those that are never mentioned.
    pub fn new(
        starts: Vec<usize>,
        accepting: Vec<usize>,
        moves: impl IntoIterator<Item = (usize, Option<i32>, usize)>,
    ) -> Result<Self, String> {
        let checked = |(from, symbol, to)| Some((from, Symbols::of(symbol)?, to));
        let moves: Option<Vec<_>> = moves.into_iter().map(checked).collect();
        let moves = moves.ok_or("a move is on a digit that no board has")?;
        Self::of(&starts, &accepting, &moves, usize::to_string)
    }

    pub(super) fn of<State: Ord>(
        starts: &[State],
        accepting: &[State],
        moves: &[(State, Symbols, State)],
        name: impl Fn(&State) -> String,
    ) -> Result<Self, String> {
        let mut states = BTreeSet::new();
        for state in starts.iter().chain(accepting).chain(moves.iter().flat_map(|m| [&m.0, &m.2])) {
            states.insert(state);
            if states.len() > limits::RULE_STATES {
                return Err(format!(
                    "an automaton may have {} states at most",
                    limits::RULE_STATES
                ));
            }
        }
        let states = Vec::from_iter(states);
        let number = |state: &State| states.partition_point(|&other| other < state);
        let mut merged = vec![BTreeMap::<_, Symbols>::new(); states.len()];
        for (from, symbols, to) in moves {
            let all = merged[number(from)].entry(number(to)).or_default();
            *all = all.with(*symbols);
        }
        let mut is_accepting = vec![false; states.len()];
        accepting.iter().for_each(|state| is_accepting[number(state)] = true);
        Ok(Self {
            starts: Vec::from_iter(BTreeSet::from_iter(starts.iter().map(number))),
            is_accepting,
            symbols: moves.iter().fold(Symbols::default(), |all, &(_, on, _)| all.with(on)),
            compiled: Memo::default(),
            moves: merged.into_iter().map(Vec::from_iter).collect(),
            names: states.iter().map(|state| name(state)).collect(),
        })
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (mut lists, mut moves) = ([None, None], Vec::new());
        for clause in text.split(';') {
            let mut words = clause.split_whitespace();
            let Some(first) = words.next() else { continue };
            if let Some(list) = KEYWORDS.iter().position(|&keyword| keyword == first) {
                let states = words.map(parse_state).collect::<Result<Vec<_>, _>>()?;
                lists[list].get_or_insert_with(Vec::new).extend(states);
                continue;
            }
            let from = parse_state(first)?;
            for word in words {
                let parts = word.split_once('>');
                let Some((Some(symbols), to)) = parts.map(|(on, to)| (Symbols::parse(on), to))
                else {
                    let found = excerpt(word);
                    return Err(format!("expected a move such as 1,3-5>next, but found {found}"));
                };
                moves.push((from, symbols, parse_state(to)?));
            }
        }
        let [Some(starts), Some(accepting)] = lists else {
            return Err("expected the clauses `start STATES` and `accept STATES`".to_owned());
        };
        Self::of(&starts, &accepting, &moves, |&(_, name)| name.to_owned())
    }

    pub fn state_count(&self) -> usize {
        self.names.len()
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves.iter().map(Vec::len).sum()
    }

    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    pub fn accepts(&self, state: usize) -> bool {
        self.is_accepting[state]
    }

    /// The states that follow `state` on the digit of this value, or on a break.
    pub fn next(&self, state: usize, symbol: Option<i32>) -> impl Iterator<Item = usize> {
        self.next_on_any(state, Symbols::of(symbol).unwrap_or_default())
    }

    fn next_on_any(&self, state: usize, symbols: Symbols) -> impl Iterator<Item = usize> {
        self.moves[state].iter().filter(move |(_, on)| on.meets(symbols)).map(|&(to, _)| to)
    }

    /// Whether it accepts some word that takes one symbol from each of `choices`.
    pub(super) fn accepts_some(&self, choices: impl Iterator<Item = Symbols>) -> bool {
        let mut reached = self.starts.clone();
        for symbols in choices {
            let mut is_new = vec![true; self.state_count()];
            let next = reached.iter().flat_map(|&state| self.next_on_any(state, symbols));
            reached = next.filter(|&state| std::mem::take(&mut is_new[state])).collect();
        }
        reached.iter().any(|&state| self.accepts(state))
    }
}

/// A name with its length first, so that names which are numbers sort as numbers.
fn parse_state(name: &str) -> Result<(usize, &str), String> {
    let is_plain = |character: char| character.is_alphanumeric() || character == '_';
    if name.is_empty() || !name.chars().all(is_plain) || KEYWORDS.contains(&name) {
        let found = excerpt(name);
        return Err(format!(
            "expected a state, named by letters and digits but not `start` or `accept`, and found \
             {found}"
        ));
    }
    Ok((name.len(), name))
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = 0..self.state_count();
        f.write_str("start")?;
        self.starts.iter().try_for_each(|&state| write!(f, " {}", self.names[state]))?;
        f.write_str("; accept")?;
        for state in states.clone().filter(|&state| self.accepts(state)) {
            write!(f, " {}", self.names[state])?;
        }
        for state in states.filter(|&state| !self.moves[state].is_empty()) {
            write!(f, "; {}", self.names[state])?;
            self.moves[state]
                .iter()
                .try_for_each(|&(to, on)| write!(f, " {on}>{}", self.names[to]))?;
        }
        Ok(())
    }
}
