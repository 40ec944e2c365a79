//! Finite automata that read the digits along a line.

use std::hash::Hash;

use crate::base::hash::Numbering;
use crate::base::limits;
use crate::grid::{Digit, DigitSet};

/// A non-deterministic automaton. It reads digits, and `None` for a *break* between two stretches.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    /// The states below this number are those that it starts in.
    pub start_count: usize,
    pub states: Vec<State>,
}

/// Where an automaton can go from one state.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub is_accepting: bool,
    /// Each next state once, with the digits that lead to it.
    pub moves: Vec<(usize, DigitSet)>,
    pub after_break: Vec<usize>,
}

impl Automaton {
    /// Numbers the states that `step` reaches from `starts`. The result is good for lines of up to
    /// `longest` symbols, so a state may hold a count that has no bound of its own.
    pub fn explore<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        digits: DigitSet,
        longest: usize,
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(&S, Option<Digit>) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, String> {
        let mut known = Numbering::<S>::from_iter(starts);
        let (start_count, mut states) = (known.len(), Vec::new());
        for depth in 0.. {
            let reached = known.len();
            if states.len() == reached {
                break;
            }
            for at in states.len()..reached {
                let from = known[at].clone();
                let mut state = State { is_accepting: accepts(&from), ..State::default() };
                let symbols = digits.into_iter().map(Some).chain([None]);
                for symbol in symbols.filter(|_| depth < longest) {
                    for next in step(&from, symbol) {
                        state.add_move(symbol, known.insert_full(next).0);
                    }
                }
                if known.len() > limits::AUTOMATON_STATES {
                    let most = limits::AUTOMATON_STATES;
                    return Err(format!("the rule needs an automaton of more than {most} states"));
                }
                states.push(state.with_moves_joined());
            }
        }
        Ok(Self { start_count, states })
    }

    /// Whether some path that reads all of `symbols` ends in an accepting state.
    pub fn accepts(&self, symbols: impl IntoIterator<Item = Option<Digit>>) -> bool {
        let mut reached = Vec::from_iter(0..self.start_count);
        for symbol in symbols {
            reached = reached.iter().flat_map(|&at| self.states[at].next(symbol)).collect();
            reached.sort_unstable();
            reached.dedup();
        }
        reached.iter().any(|&at| self.states[at].is_accepting)
    }

    /// The states that a line can be in before each of its places, and at its end, with the number
    /// of moves between them. An item of `line` says whether a digit is read, as opposed to a
    /// break. It stops early once there are more than `most` moves.
    pub fn reach(&self, line: impl Iterator<Item = bool>, most: usize) -> (Vec<Vec<usize>>, usize) {
        let (mut reached, mut moves) = (vec![Vec::from_iter(0..self.start_count)], 0);
        let mut last_reached = vec![usize::MAX; self.states.len()];
        for (at, is_digit) in line.enumerate() {
            let mut next = Vec::new();
            for state in reached[at].iter().flat_map(|&it| self.states[it].targets(is_digit)) {
                moves += 1;
                if std::mem::replace(&mut last_reached[state], at) != at {
                    next.push(state);
                }
            }
            reached.push(next);
            if moves > most {
                break;
            }
        }
        (reached, moves)
    }
}

impl State {
    /// The states that `symbol` leads to.
    pub fn next(&self, symbol: Option<Digit>) -> impl Iterator<Item = usize> {
        let taken =
            self.moves.iter().filter(move |it| symbol.is_some_and(|digit| it.1.contains(digit)));
        taken
            .map(|it| it.0)
            .chain(self.after_break.iter().copied().filter(move |_| symbol.is_none()))
    }

    /// The states that any digit leads to, or else those that a break does.
    fn targets(&self, is_digit: bool) -> impl Iterator<Item = usize> {
        let (moves, breaks) = match is_digit {
            true => (&self.moves[..], &[][..]),
            false => (&[][..], &self.after_break[..]),
        };
        moves.iter().map(|it| it.0).chain(breaks.iter().copied())
    }

    fn add_move(&mut self, symbol: Option<Digit>, next: usize) {
        match symbol {
            Some(digit) => self.moves.push((next, DigitSet::of(digit))),
            None => self.after_break.push(next),
        }
    }

    fn with_moves_joined(mut self) -> Self {
        self.moves.sort_unstable_by_key(|it| it.0);
        self.moves.dedup_by(|later, earlier| {
            let is_same_state = later.0 == earlier.0;
            if is_same_state {
                earlier.1 |= later.1;
            }
            is_same_state
        });
        self
    }
}
