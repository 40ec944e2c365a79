//! How ISS packs an automaton into the key of an `NFA` item.
//!
//! The key is a header and then the moves of each state in turn. The start states come first, and
//! then the other accepting states. A *plain* state counts its moves, and gives the symbol and the
//! state of each. A *packed* state has a mask of its symbols, and one state for each.

use super::packing;

/// The width of each of the header's fields that gives a width or a number of symbols.
const FIELD: usize = 4;

/// A key has at most 16 bits for the number of a state.
const MAX_STATES: usize = 1 << 16;

/// An automaton on symbols from 0, which stand for the digits in order and then for a break.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Nfa {
    pub starts: Vec<usize>,
    pub accepting: Vec<usize>,
    /// Each is a state, a symbol and the next state.
    pub moves: Vec<(usize, usize, usize)>,
}

/// The number of bits in `largest`.
fn width(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

/// Takes a number of `width` bits from the front of `bits`.
fn take(bits: &mut &[bool], width: usize) -> Option<usize> {
    Some(bits.split_off(..width)?.iter().fold(0, |number, &bit| 2 * number + usize::from(bit)))
}

impl Nfa {
    /// The automaton in `key`, unless that is damaged.
    pub fn decode(key: &str) -> Option<Self> {
        let mut nfa = Self::default();
        if key.is_empty() {
            return Some(nfa);
        }
        let bits = Vec::from_iter(packing::bits_of(&packing::from_url_base_64(key)?));
        let bits = &mut &bits[..];
        let is_packed = take(bits, 2).filter(|&form| form < 2)? == 1;
        let (state_width, symbols) = (take(bits, FIELD)? + 1, take(bits, FIELD)? + 1);
        let (starts, others) = (take(bits, state_width)?, take(bits, state_width)?);
        let starts_accept = bits.split_off(..starts)?;
        nfa.starts.extend(0..starts);
        nfa.accepting.extend((0..starts).filter(|start| starts_accept[starts - 1 - start]));
        nfa.accepting.extend(starts..starts + others);
        let head_width = if is_packed { symbols } else { take(bits, FIELD)? };
        for state in 0.. {
            let Some(head) = take(bits, head_width).filter(|_| head_width > 0) else { break };
            if is_packed {
                for symbol in (0..symbols).filter(|symbol| head >> symbol & 1 == 1) {
                    nfa.moves.push((state, symbol, take(bits, state_width)?));
                }
            } else {
                for _ in 0..head {
                    nfa.moves.push((
                        state,
                        take(bits, width(symbols - 1))?,
                        take(bits, state_width)?,
                    ));
                }
            }
        }
        Some(nfa)
    }

    /// The key, unless the automaton is too large for ISS.
    pub fn encode(&self) -> Option<String> {
        let (accepts_nothing_read, others, states) = self.with_one_start();
        let symbols = self.moves.iter().map(|&(_, symbol, _)| symbol + 1).max().unwrap_or(1);
        let count_width = width(states.iter().map(Vec::len).max()?);
        if states.len() > MAX_STATES || symbols > 1 << FIELD || count_width >= 1 << FIELD {
            return None;
        }
        let is_packed = states.iter().all(|moves| moves.windows(2).all(|two| two[0].0 != two[1].0));
        let state_width = width(states.len() - 1).max(1);
        let mut bits = Vec::new();
        let mut put = |number: usize, width: usize| {
            bits.extend((0..width).rev().map(|place| number >> place & 1 == 1));
        };
        put(is_packed.into(), 2);
        put(state_width - 1, FIELD);
        put(symbols - 1, FIELD);
        put(1, state_width);
        put(others, state_width);
        put(accepts_nothing_read.into(), 1);
        if !is_packed {
            put(count_width, FIELD);
        }
        for moves in &states {
            if is_packed {
                put(moves.iter().map(|&(symbol, _)| 1 << symbol).sum(), symbols);
            } else {
                put(moves.len(), count_width);
            }
            for &(symbol, next) in moves {
                put(symbol, if is_packed { 0 } else { width(symbols - 1) });
                put(next, state_width);
            }
        }
        bits.resize(bits.len().next_multiple_of(8), false);
        Some(packing::to_url_base_64(bits))
    }

    /// The automaton as ISS numbers it, with a single start: whether that accepts, how many other
    /// states do, and the sorted moves of each state.
    fn with_one_start(&self) -> (bool, usize, Vec<Vec<(usize, usize)>>) {
        let named = self.moves.iter().flat_map(|&(from, _, to)| [from, to]);
        let count = named
            .chain(self.starts.iter().chain(&self.accepting).copied())
            .max()
            .map_or(0, |last| last + 1);
        let (mut is_start, mut accepts) = (vec![false; count], vec![false; count]);
        self.starts.iter().for_each(|&state| is_start[state] = true);
        self.accepting.iter().for_each(|&state| accepts[state] = true);
        // Several starts give their moves to a new one. A lone start is that state itself.
        let mut others = Vec::from_iter((0..count).filter(|&state| self.starts != [state]));
        others.sort_by_key(|&state| !accepts[state]);
        let mut numbers = vec![0; count];
        others.iter().zip(1..).for_each(|(&state, number)| numbers[state] = number);
        let mut states = vec![Vec::new(); others.len() + 1];
        for &(from, symbol, to) in &self.moves {
            states[numbers[from]].push((symbol, numbers[to]));
            if is_start[from] {
                states[0].push((symbol, numbers[to]));
            }
        }
        for moves in &mut states {
            moves.sort_unstable();
            moves.dedup();
        }
        let accepting = others.iter().filter(|&&state| accepts[state]).count();
        (self.starts.iter().any(|&state| accepts[state]), accepting, states)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn accepts(nfa: &Nfa, word: &[usize]) -> bool {
        let step = |states: Vec<usize>, &symbol: &usize| {
            let moves = nfa.moves.iter().filter(|it| states.contains(&it.0) && it.1 == symbol);
            moves.map(|it| it.2).collect()
        };
        word.iter().fold(nfa.starts.clone(), step).iter().any(|it| nfa.accepting.contains(it))
    }

    #[test]
    fn a_key_accepts_the_same_words_as_its_automaton() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..300 {
            let mut some = |most, below| -> Vec<usize> {
                (0..random.random_range(0..=most)).map(|_| random.random_range(0..below)).collect()
            };
            let moves = some(14, 48).into_iter().map(|it| (it / 12, it / 4 % 3, it % 4)).collect();
            let nfa = Nfa { starts: some(3, 4), accepting: some(3, 4), moves };
            let decoded = Nfa::decode(&nfa.encode().unwrap()).unwrap();
            for word in (0..20).map(|_| some(4, 3)) {
                assert_eq!(accepts(&decoded, &word), accepts(&nfa, &word), "{nfa:?} {word:?}");
                accepted += usize::from(accepts(&nfa, &word));
            }
        }
        assert!(accepted > 300);
    }
}
